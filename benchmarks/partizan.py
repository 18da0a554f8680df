"""Prints the tables of docs/partizan.md.

    python3 benchmarks/partizan.py [domineering [ROWSxCOLUMNS ...]] [games] [trees]

It runs target/release/outplay, or the program that OUTPLAY names. `domineering` also builds and
runs the driver for the `cgt` crate in peers/cgt-driver.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence

from measure import OUTPLAY, PEERS, ROOT, Run, heading, row, run, runs

BOARDS = ["5x5", "2x16", "3x10", "4x7"]
POSITIONS = [
    "domineering(5, 6)",
    'clobber("xoxo|oxox|xoxo|oxox")',
    "nogo(3, 5)",
    'amazons("x...|....|...o")',
    'toads_and_frogs("TTTTTT....FFFFFF")',
]


def solve(position: str) -> Run:
    """The middle one of three runs."""
    return runs(3, [OUTPLAY, "solve", position, "--json", "--threads=1", "--timeout=600"])[1]


def build_peer() -> str:
    target = ROOT / "target/cgt-driver"
    build = ["cargo", "build", "--release", "--examples", "--quiet", "--target-dir", str(target)]
    subprocess.run(build, cwd=PEERS / "cgt-driver", check=True)
    return str(target / "release/examples/cgt-driver")


def domineering(boards: Sequence[str]) -> None:
    peer = build_peer()
    heading("Board", "outplay", "Memory", "`cgt`", "Memory", "Times as fast")
    ratios = []
    for board in boards:
        rows, columns = board.split("x")
        ours = solve(f"domineering({rows}, {columns})")
        cells = [board, f"{ours.seconds:.3f} s", f"{ours.megabytes:.0f} MB"]
        theirs = run([peer, rows, columns])
        difference = f"{json.loads(ours.output)['value']} - ({theirs.output.strip()})"
        if json.loads(solve(difference).output)["value"] != "0":
            sys.exit(f"the values of {board} differ")
        ratios.append(theirs.seconds / ours.seconds)
        row(
            *cells,
            f"{theirs.seconds:.1f} s",
            f"{theirs.megabytes:.0f} MB",
            f"{ratios[-1]:.0f}",
        )
    row("Geometric mean", "", "", "", "", f"{statistics.geometric_mean(ratios):.0f}")


def games() -> None:
    heading("Position", "Time", "Memory")
    for position in POSITIONS:
        found = solve(position)
        shown = position.replace("|", "\\|")
        row(f"`{shown}`", f"{found.seconds:.2f} s", f"{found.megabytes:.0f} MB")


def trees() -> None:
    """Random blue-red trees, in which each edge stands on one of the three before it."""
    heading("Edges", "Time", "Memory")
    draw = random.Random(1)
    for size in [10**4, 10**5, 10**6]:
        with tempfile.NamedTemporaryFile("w", suffix=".txt") as file:
            for top in range(1, size + 1):
                foot = draw.randrange(max(top - 3, 0), top)
                file.write(f"{foot}-{top}:{draw.choice(['blue', 'red'])}\n")
            file.flush()
            position = f'hackenbush(read("{file.name}"))'
            found = run([OUTPLAY, "solve", position, "--json", "--max-moves", "1"])
        row(f"{size:,}", f"{found.seconds:.2f} s", f"{found.megabytes:.0f} MB")


def main() -> None:
    wanted = sys.argv[1:] or ["domineering", "games", "trees"]
    if "domineering" in wanted:
        domineering([word for word in wanted if word[0].isdigit()] or BOARDS)
    if "games" in wanted:
        games()
    if "trees" in wanted:
        trees()


if __name__ == "__main__":
    main()
