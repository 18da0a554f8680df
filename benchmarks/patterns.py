"""Prints the table of docs/patterns.md: how many contest problems are answered far beyond a table.

    python3 benchmarks/patterns.py [NAME ...]

Each problem whose large cases have only integer arguments is solved at each of them. Each problem
that has no known pattern is searched for one. It runs target/release/outplay, or the program that
OUTPLAY names, on the file that PROBLEMS names or else the one in the tests. A wrong answer makes
it fail.
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from measure import OUTPLAY, ROOT

PROBLEMS = Path(os.environ.get("PROBLEMS", ROOT / "crates/outplay/tests/data/problems.jsonl"))

# Seconds that one case may take.
LIMIT = 10

Json = dict[str, Any]


def run(command: str, problem: Json, position: str, limit: float) -> tuple[Json | None, float]:
    """What one command prints, unless it refuses or is too slow, and the seconds that it took."""
    arguments = [OUTPLAY, command, "--json", f"{problem['rules']}\n{position}"]
    arguments += ["--misere"] if problem["misere"] else []
    started = time.perf_counter()
    try:
        done = subprocess.run(arguments, capture_output=True, timeout=limit, check=False)
    except subprocess.TimeoutExpired:
        return None, limit
    return json.loads(done.stdout) if done.returncode == 0 else None, time.perf_counter() - started


def has_integer_arguments(problem: Json) -> bool:
    """Whether its position has no list or string, other than a list of games to add."""
    return not any(re.search(r'(?<!sum\()\[|"', case["position"]) for case in problem["big_cases"])


def verdict(case: Json, answer: Json | None) -> str:
    if answer is None:
        return "unanswered"
    if any(
        key in case and answer.get(key, case[key]) != case[key]
        for key in case.keys() - {"position"}
    ):
        return "WRONG"
    return "right" if "grundy" in answer or "grundy" not in case else "outcome only"


def solve_all(problems: list[Json]) -> int:
    """Prints a row for each problem and a count, and gives the number that are wrong."""
    print("| Problem | Kind | Result | Proved | Slowest case |\n|---|---|---|---|---|")
    right = quick = wrong = 0
    for problem in problems:
        runs = [run("solve", problem, case["position"], LIMIT) for case in problem["big_cases"]]
        verdicts = {
            verdict(case, got) for case, (got, _) in zip(problem["big_cases"], runs, strict=True)
        }
        result = next(v for v in ["WRONG", "unanswered", "outcome only", "right"] if v in verdicts)
        proved = "yes" if all(got and got["proved"] for got, _ in runs) else "no"
        slowest = max(seconds for _, seconds in runs)
        print(
            f"| {problem['name']} | {problem['pattern_kind']} | {result} | {proved} | {slowest:.2f} s |",
            flush=True,
        )
        right += result == "right"
        quick += result == "right" and slowest <= 1
        wrong += result == "WRONG"
    print(f"\n{right} of {len(problems)} right, {quick} of them within a second; {wrong} wrong\n")
    return wrong


def search_all(problems: list[Json]) -> int:
    """Prints what is found where no pattern is known, and gives the number of conjectures."""
    conjectures = 0
    for problem in problems:
        survey, _ = run("pattern", problem, problem["position"], 3 * LIMIT)
        pattern = survey and survey["pattern"]
        conjectures += bool(pattern and not pattern["proved"])
        status = pattern and ("proved" if pattern["proved"] else "CONJECTURE")
        print(
            f"{problem['name']}: " + (f"{pattern['text']} ({status})" if pattern else "none"),
            flush=True,
        )
    print(f"\n{conjectures} conjectures on {len(problems)} problems with no known pattern")
    return conjectures


def main() -> int:
    problems = [json.loads(line) for line in PROBLEMS.read_text().splitlines()]
    problems = [
        problem for problem in problems if problem["name"] in (sys.argv[1:] or [problem["name"]])
    ]
    wrong = solve_all([p for p in problems if p["big_cases"] and has_integer_arguments(p)])
    false = search_all([p for p in problems if p["pattern_kind"] == "none"])
    return int(wrong + false > 0)


if __name__ == "__main__":
    sys.exit(main())
