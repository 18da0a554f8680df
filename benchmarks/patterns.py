"""Prints the table of docs/patterns.md: how many contest problems are answered far beyond a table.

    python3 benchmarks/patterns.py [NAME ...]

Each problem whose large cases have only integer arguments is solved at each of them: by default,
which needs a proof, and failing that with conjectures allowed. Each problem that has no known
pattern is searched for one, and a conjecture must then survive a table that goes three times as
far. It runs target/release/outplay, or the program that OUTPLAY names, on the file
that PROBLEMS names or else the one in the tests. A wrong answer or conjecture makes it fail.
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


def run(
    command: str, problem: Json, position: str, limit: float, *flags: str
) -> tuple[Json | None, float]:
    """What one command prints, unless it refuses or is too slow, and the seconds that it took."""
    arguments = [OUTPLAY, command, "--json", f"{problem['rules']}\n{position}", *flags]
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


def solve(problem: Json, *flags: str) -> tuple[str, float]:
    """The worst verdict on its large cases, and the seconds of the slowest."""
    cases = problem["big_cases"]
    runs = [run("solve", problem, case["position"], LIMIT, *flags) for case in cases]
    verdicts = {verdict(case, got) for case, (got, _) in zip(cases, runs, strict=True)}
    worst = next(v for v in ["WRONG", "unanswered", "outcome only", "right"] if v in verdicts)
    return worst, max(seconds for _, seconds in runs)


def solve_all(problems: list[Json]) -> int:
    """Prints a row for each problem and the counts, and gives the number that are wrong."""
    print("| Problem | Kind | Result | Basis | Slowest case |\n|---|---|---|---|---|")
    rows: list[tuple[str, str, float]] = []
    for problem in problems:
        basis, (result, seconds) = "proved", solve(problem)
        if result == "unanswered":
            basis, (result, seconds) = "conjectured", solve(problem, "--conjecture")
        name, kind = problem["name"], problem["pattern_kind"]
        shown = "" if result == "unanswered" else basis
        print(f"| {name} | {kind} | {result} | {shown} | {seconds:.2f} s |", flush=True)
        rows.append((basis, result, seconds))
    print()
    for wanted in ["proved", "conjectured"]:
        right = [
            seconds
            for basis, result, seconds in rows
            if basis == wanted and result in ("right", "outcome only")
        ]
        quick = sum(seconds <= 1 for seconds in right)
        print(f"{len(right)} of {len(rows)} {wanted}, {quick} of them within a second")
    wrong = sum(result == "WRONG" for _, result, _ in rows)
    print(f"{wrong} wrong\n")
    return wrong


def status(problem: Json, survey: Json) -> str:
    if survey["pattern"]["proved"]:
        return "proved"
    bound = str(3 * survey["computed"])
    again, _ = run("pattern", problem, problem["position"], 60 * LIMIT, "--to", bound)
    holds = again and again["pattern"] and again["pattern"]["text"] == survey["pattern"]["text"]
    return f"a conjecture that holds up to {bound}" if holds else "UNCONFIRMED"


def search_all(problems: list[Json]) -> int:
    """Prints what is found where no pattern is known, and gives how many finds did not last."""
    unconfirmed = 0
    for problem in problems:
        survey, _ = run("pattern", problem, problem["position"], 3 * LIMIT)
        found = "none"
        if survey and survey["pattern"]:
            standing = status(problem, survey)
            unconfirmed += standing == "UNCONFIRMED"
            found = f"{survey['pattern']['text']} ({standing})"
        print(f"{problem['name']}: {found}", flush=True)
    print(f"\n{unconfirmed} unconfirmed on {len(problems)} problems with no known pattern")
    return unconfirmed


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
