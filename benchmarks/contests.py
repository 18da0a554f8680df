"""Prints the table of docs/lists.md: how many contest problems are answered at full size.

    python3 benchmarks/contests.py [NAME ...]

Each large case of each problem in the tests is solved with conjectures allowed, in at most ten
seconds. It runs target/release/outplay, or the program that OUTPLAY names. A wrong answer makes it
fail.
"""

import json
import sys
from collections import Counter

from measure import ROOT
from patterns import LIMIT, Json, has_integer_arguments, run, verdict

FILES = ["problems", "more-problems", "scores"]
KINDS = ["integers", "lists, strings and trees", "points"]
RESULTS = ["exact", "by a pattern", "by a list formula", "unanswered", "WRONG"]


def kind(problem: Json) -> str:
    if " gain " in problem["rules"]:
        return KINDS[2]
    return KINDS[0 if has_integer_arguments(problem) else 1]


def result(problem: Json) -> tuple[str, float]:
    """The worst result on its large cases, and the seconds of the slowest."""
    results, slowest = [], 0.0
    for case in problem["big_cases"]:
        answer, seconds = run("solve", problem, case["position"], LIMIT, "--conjecture")
        found, slowest = verdict(case, answer), max(slowest, seconds)
        if answer is None or found == "WRONG":
            return found, slowest
        is_of_lists = " items" in answer["method"]
        results.append(0 if answer["proved"] else 2 if is_of_lists else 1)
    return RESULTS[max(results)], slowest


def main() -> int:
    counts: Counter[tuple[str, str]] = Counter()
    for file in FILES:
        for line in (ROOT / f"crates/outplay/tests/data/{file}.jsonl").read_text().splitlines():
            problem = {"misere": False, **json.loads(line)}
            if problem["big_cases"] and problem["name"] in (sys.argv[1:] or [problem["name"]]):
                found, seconds = result(problem)
                counts[kind(problem), found] += 1
                print(f"{problem['name']}: {found}, {seconds:.1f} s", flush=True)
    print(f"\n| Kind | {' | '.join(RESULTS)} |\n|---{'|---' * len(RESULTS)}|")
    for own in KINDS:
        print(f"| {own} | {' | '.join(str(counts[own, found]) for found in RESULTS)} |")
    return int(any(found == "WRONG" for _, found in counts))


if __name__ == "__main__":
    sys.exit(main())
