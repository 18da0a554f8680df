"""Looks for the period of every three-digit octal game, 0.001 to 0.777, on a Dask cluster."""

from typing import Any

import outplay
import resumable


def survey(task: dict[str, Any]) -> dict[str, Any]:
    """Runs on a worker, which has other tasks for its other cores."""
    return outplay.pattern(task["code"], to=task["to"], threads=1, progress=False).to_dict()


def main() -> None:
    parser = resumable.parser(__doc__, "octal-survey.jsonl")
    parser.add_argument("--to", type=float, default=1e5, help="the last heap (default: 1e5)")
    flags = parser.parse_args()
    tasks = ({"code": f"0.{code:03o}", "to": int(flags.to)} for code in range(1, 8**3))
    results = resumable.run(survey, tasks, flags)

    patterns = {task["code"]: result["pattern"] for task, result in results}
    periodic = {code: found for code, found in patterns.items() if found and "period" in found}
    proved = {code: found for code, found in periodic.items() if found["proved"]}
    print(f"{len(proved)} of {len(patterns)} games are proved periodic by heap {int(flags.to)}")
    for code in sorted(proved, key=lambda code: -proved[code]["period"])[:10]:
        print(f"{code}: period {proved[code]['period']} from {proved[code]['preperiod']}")
    print("open:", *(code for code in patterns if code not in proved))


if __name__ == "__main__":
    main()
