"""Runs a grid of APMD settings over many seeds on a Dask cluster, and ranks them by mean gap."""

import itertools
import statistics
from typing import Any

import outplay
import resumable

GRID: dict[str, list[Any]] = {
    "divergence": ["euclidean", "kl", "reverse-kl"],
    "strength": [0.1, 1.0],
    "interval": [10, 100, 1000],
}


def trial(task: dict[str, Any]) -> dict[str, Any]:
    """Runs on a worker. A task is the keywords of one call."""
    [run] = outplay.learn(**task, threads=1, progress=False).runs
    return {"gap": run.gap, "diverged_at": run.diverged_at}


def main() -> None:
    parser = resumable.parser(__doc__, "apmd-grid.jsonl")
    parser.add_argument("--game", default="random[3, 10]", help="default: random[3, 10]")
    parser.add_argument("--noise", type=float, default=0.1, help="default: 0.1")
    parser.add_argument("--steps", type=float, default=1e5, help="default: 1e5")
    parser.add_argument("--seeds", type=int, default=100, help="default: 100")
    flags = parser.parse_args()
    shared = {"game": flags.game, "noise": flags.noise, "steps": int(flags.steps)}
    tasks = (
        {**shared, **dict(zip(GRID, settings)), "seed": seed}
        for seed in range(flags.seeds)
        for settings in itertools.product(*GRID.values())
    )

    gaps: dict[tuple[Any, ...], list[float]] = {}
    for task, result in resumable.run(trial, tasks, flags):
        gap = float("inf") if result["diverged_at"] else result["gap"]
        gaps.setdefault(tuple(task[name] for name in GRID), []).append(gap)
    print(*(f"{name:12}" for name in GRID), "mean gap  worst")
    for settings, found in sorted(gaps.items(), key=lambda item: statistics.fmean(item[1])):
        cells = (f"{value!s:12}" for value in settings)
        print(*cells, f"{statistics.fmean(found):.2e}  {max(found):.2e}")


if __name__ == "__main__":
    main()
