"""Prints the tables of docs/learning.md.

    python3 benchmarks/learning.py [paper] [choices] [defaults] [outliers] [speed]

It runs target/release/outplay, or the program that OUTPLAY names. `speed` also runs the numpy
learner in peers/apmd.py.
"""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import OUTPLAY, PEERS, table

GAMES = ["biased_rps", "random[3,10]", "random[3,50]"]
DIVERGENCES = (
    "euclidean,kl,reverse-kl,symmetric-kl,chi-squared,"
    "hellinger,jensen-shannon,itakura-saito,alpha,renyi"
)

Run = dict[str, Any]


def learn(arguments: str) -> list[Run]:
    """The runs of one `outplay learn` command."""
    command = [OUTPLAY, "learn", "--json", *arguments.split()]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    runs: list[Run] = json.loads(output)["runs"]
    return runs


def gap(run: Run) -> str:
    """The last gap, to two digits."""
    return "diverged" if "diverged_at" in run else figure(run["gap"])


def figure(value: float) -> str:
    return f"{value:.2g}" if value >= 0.001 else f"{value:.0e}".replace("e-0", "e-")


def paper() -> None:
    """The published settings, then our defaults, with full and with noisy feedback."""
    rows = []
    for feedback, noise, rate, stretch in [("full", 0, 0.1, 1), ("noisy", 0.1, 0.01, 10)]:
        entropic = f"--rate {rate} --strength 0.1 --interval {100 * stretch}"
        methods = {
            "MWU": f"--algorithm mwu --rate {rate}",
            "OMWU": f"--algorithm omwu --rate {rate}",
            "OGD": f"--algorithm ogd --rate {rate}",
            "APMD, KL": f"--divergence kl {entropic}",
            "APMD, reverse KL": f"--divergence reverse-kl {entropic}",
            "APMD, Euclidean": f"--rate {rate} --strength 1 --interval {20 * stretch}",
            "APMD, our defaults": "",
        }
        for name, flags in methods.items():
            runs = [learn(f"{game} {flags} --noise {noise} --trials 10")[0] for game in GAMES]
            rows.append([feedback, name, *map(gap, runs)])
    table(["Feedback", "Method", *(f"`{game}`" for game in GAMES)], rows)


def choices() -> None:
    """Every sound pairing of a regularizer with a divergence."""
    pairings = f"--regularizer euclidean,entropy,log-barrier --divergence {DIVERGENCES}"
    rps, random = "biased_rps --trials 10", "random[3,10] --trials 10"
    columns = {}
    for name, game in [("RPS", rps), ("Random", random)]:
        columns[name] = learn(f"{game} --steps 1e4 {pairings}")
    for name, game in [("RPS", rps), ("Random", random)]:
        columns[f"{name}, noisy"] = learn(f"{game} --noise 0.1 {pairings}")
    rows = (
        [runs[0]["settings"]["regularizer"], runs[0]["settings"]["divergence"], *map(gap, runs)]
        for runs in zip(*columns.values(), strict=True)
    )
    table(["Regularizer", "Divergence", *columns], rows)


def defaults() -> None:
    """A million steps with no other setting."""
    rows = []
    for game in ["biased_rps", "random[3,50]", "biased_rps --noise 0.1"]:
        last = learn(f"{game} --steps 1e6 --trials 20")[0]["trace"][-1]
        rows.append([f"`{game}`", figure(last["gap"]), figure(last["range"][1])])
    table(["Game", "Mean gap", "Worst gap"], rows)


def outliers() -> None:
    """Matrices of 2 to 8 actions a side, in which one to three payoffs are 100 to a million."""
    rng, divergences, games = random.Random(18), ["euclidean", "kl", "reverse-kl"], 300
    reached = [0] * len(divergences)
    for _ in range(games):
        height, width = rng.randint(2, 8), rng.randint(2, 8)
        matrix = [[round(rng.uniform(-1, 1), 3) for _ in range(width)] for _ in range(height)]
        for _ in range(rng.randint(1, 3)):
            rng.choice(matrix)[rng.randrange(width)] = rng.choice([-1, 1]) * 10 ** rng.randint(2, 6)
        runs = learn(f"{str(matrix).replace(' ', '')} --divergence {','.join(divergences)}")
        reached = [count + (run["gap"] < 1e-6) for count, run in zip(reached, runs, strict=True)]
    table(divergences, [[f"{count} of {games}" for count in reached]])


def our_speed(game: str, steps: int) -> float:
    """Steps a second of the whole process, with the settings that the baseline has."""
    began = time.perf_counter()
    learn(
        f"{game} --divergence kl --rate 0.1 --strength 0.1 --interval 100"
        f" --steps {steps} --threads 1"
    )
    return steps / (time.perf_counter() - began)


def numpy_speed(actions: int) -> float:
    """Steps a second of the baseline's loop alone."""
    one_thread = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, str(PEERS / "apmd.py"), str(actions)]
    return float(subprocess.check_output(command, env=one_thread))


def speed() -> None:
    """The best of five runs of each, taken in turn."""
    rows = []
    for game, actions, steps in [("biased_rps", 3, 5_000_000), ("random[3,50]", 50, 1_000_000)]:
        ours = theirs = 0.0
        for _ in range(5):
            ours = max(ours, our_speed(game, steps))
            theirs = max(theirs, numpy_speed(actions))
        rows.append([f"`{game}`", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.0f}"])
    table(["Game", "outplay, steps/s", "numpy, steps/s", "Ratio"], rows)


TABLES: dict[str, Callable[[], None]] = {
    make.__name__: make for make in (paper, choices, defaults, outliers, speed)
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(TABLES):
        sys.exit(__doc__)
    if not Path(OUTPLAY).exists():
        sys.exit(f"{OUTPLAY} is not there: run `cargo build --release` first")
    for chosen in sys.argv[1:] or TABLES:
        TABLES[chosen]()
