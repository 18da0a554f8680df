"""Prints the table of docs/language.md: typed rules against hand-written C++.

    python3 benchmarks/rules.py [GAME...]

It runs target/release/outplay, or the program that OUTPLAY names, and needs g++.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import OUTPLAY, Run, runs, table

FOLDER = Path(__file__).resolve().parent / "rules"
RULES = FOLDER / "brute.game"
REPEATS = 3


def solve(position: str) -> Run:
    command = [OUTPLAY, "solve", "--rules", str(RULES), position, "--json", "--threads", "1"]
    return runs(REPEATS, command)[0]


def main() -> None:
    games = re.findall(r"^# (\S.*?)  \|  (\w+) (\d+)$", RULES.read_text(), re.MULTILINE)
    rows, ratios = [], []
    with tempfile.TemporaryDirectory() as folder:
        brute = f"{folder}/brute"
        subprocess.run(["g++", "-O2", "-o", brute, FOLDER / "brute.cpp"], check=True)
        for position, name, size in games:
            if sys.argv[1:] and name not in sys.argv[1:]:
                continue
            theirs, ours = runs(REPEATS, [brute, name, size])[0], solve(position)
            if int(theirs.output) != json.loads(ours.output)["grundy"]:
                sys.exit(f"{position}: the values differ")
            ratios.append(theirs.seconds / ours.seconds)
            seconds = [f"{run.seconds:.3f}" for run in (theirs, ours)]
            memory = [f"{run.megabytes:.0f}" for run in (theirs, ours)]
            rows.append([f"`{name}`", *seconds, f"{ratios[-1]:.1f}", *memory])
    table(["Game", "C++, s", "outplay, s", "Times as fast", "C++, MB", "outplay, MB"], rows)
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.1f} times as fast.")
    start, tiny = runs(REPEATS, [OUTPLAY, "--version"])[0], solve("queen(3, 7)")
    print(
        f"A tiny problem takes {tiny.seconds * 1e3:.1f} ms; --version, {start.seconds * 1e3:.1f}."
    )


if __name__ == "__main__":
    main()
