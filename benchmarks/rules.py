"""Prints the tables of docs/language.md and docs/scores.md: typed rules against C++ and built-ins.

    python3 benchmarks/rules.py [NAME...]

A NAME is a game of brute.game, wide.game or scores.game, `partizan` or `queries`. It runs
target/release/outplay, or the program that OUTPLAY names, and needs g++. For the portable
executor, build with `--no-default-features --features cli`.
"""

import json
import random
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import OUTPLAY, ROOT, Run, heading, row, runs

FOLDER = Path(__file__).resolve().parent / "rules"
REPEATS = 3
QUERIES = 2000
COLUMNS = ["C++, s", "outplay, s", "Times as fast", "C++, MB", "outplay, MB"]

# The first query leads to nearly all positions of cards.game.
DRAWN = ([1, 2, 2, 2, 3, 4, 4, 4], [1, 1, 2, 3, 3, 3, 4, 4])

# The examples split the board into regions, as the built-in games do.
EXAMPLES = [
    ("domineering", 'dominoes(board("......|......|......|......"))', "domineering(4, 6)"),
    ("clobber", 'stones(["xo" * 14])', 'clobber("xo" * 14)'),
]


def is_wanted(name: str) -> bool:
    return not sys.argv[1:] or name in sys.argv[1:]


def command(rules: Path, *words: str) -> list[str]:
    return [OUTPLAY, "solve", "--rules", str(rules), *words, "--json", "--threads", "1"]


def solve(rules: Path, *words: str) -> Run:
    return runs(REPEATS, command(rules, *words))[0]


def against_cpp(name: str, folder: str) -> list[float]:
    """Prints a row for each game of NAME.game, and gives how many times as fast each is."""
    rules, program, ratios = FOLDER / f"{name}.game", f"{folder}/{name}", []
    subprocess.run(["g++", "-O2", "-o", program, FOLDER / f"{name}.cpp"], check=True)
    comment = r"^# (\S.*?\))((?: --\S+)*)  \|  (\w+) (\d+)$"
    for position, flags, game, size in re.findall(comment, rules.read_text(), re.MULTILINE):
        if not is_wanted(game):
            continue
        theirs = runs(REPEATS, [program, game, size])[0]
        ours = solve(rules, position, *flags.split())
        answer = json.loads(ours.output)
        found = answer.get("grundy", answer.get("score", answer["outcome"]))
        if theirs.output.strip() != str(found):
            sys.exit(f"{position}: the answers differ")
        ratios.append(theirs.seconds / ours.seconds)
        seconds = [f"{run.seconds:.3f}" for run in (theirs, ours)]
        memory = [f"{run.megabytes:.0f}" for run in (theirs, ours)]
        row(f"`{game}`", *seconds, f"{ratios[-1]:.2f}", *memory)
    return ratios


def against_built_in_games() -> None:
    rules = FOLDER / "partizan.game"
    pairs = re.findall(r"^# (\S.*?)  \|  (.*)$", rules.read_text(), re.MULTILINE)
    cases = [(rules, typed, built_in) for typed, built_in in pairs]
    cases += [(ROOT / f"examples/{name}.game", own, built_in) for name, own, built_in in EXAMPLES]
    heading("Game", "Rule", "Built in, s", "Typed, s", "Times as slow")
    for file, position, built_in in cases:
        theirs, ours = solve(file, built_in), solve(file, position)
        if json.loads(theirs.output)["value"] != json.loads(ours.output)["value"]:
            sys.exit(f"{position}: the values differ")
        seconds = [f"{run.seconds:.3f}" for run in (theirs, ours)]
        names = [f"`{call.partition('(')[0]}`" for call in (built_in, position)]
        row(*names, *seconds, f"{ours.seconds / theirs.seconds:.1f}")


def many_queries(folder: str) -> None:
    chance = random.Random(1)
    hands = (sorted(chance.choices(range(5), k=8)) for _ in range(2 * QUERIES))
    lines = [f"cards({a}, {b})\n" for a, b in [DRAWN, *zip(hands, hands, strict=True)]]
    solver = shlex.join(command(FOLDER / "cards.game", "-"))
    print()
    for count in (1, QUERIES):
        file = Path(folder) / "queries"
        file.write_text("".join(lines[:count]))
        run = runs(REPEATS, ["sh", "-c", f"exec {solver} < {shlex.quote(str(file))}"])[0]
        print(f"{count} of the positions of cards.game take {run.seconds:.2f} s.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        heading("Game", *COLUMNS)
        ratios = {f"{name}.game": against_cpp(name, folder) for name in ("brute", "wide")}
        ratios["all"] = [ratio for own in ratios.values() for ratio in own]
        print()
        for name, own in ratios.items():
            if own:
                mean, worst = statistics.geometric_mean(own), min(own)
                print(f"{name}: {mean:.2f} times as fast (geometric mean), {worst:.2f} at worst.")
        heading("Game for points", *COLUMNS)
        against_cpp("scores", folder)
        if is_wanted("partizan"):
            against_built_in_games()
        if is_wanted("queries"):
            many_queries(folder)
    start = runs(REPEATS, [OUTPLAY, "--version"])[0]
    tiny = solve(FOLDER / "brute.game", "queen(3, 7)")
    print(
        f"A tiny problem takes {tiny.seconds * 1e3:.1f} ms; --version, {start.seconds * 1e3:.1f}."
    )


if __name__ == "__main__":
    main()
