"""Prints the tables of docs/boards.md.

    python3 benchmarks/outcomes.py [boards] [cram] [threads] [frontier]

It runs target/release/outplay, or the program that OUTPLAY names. `boards` builds
peers/outcomes.cpp with g++, and `cram` installs igsolve, both under target/.
"""

import json
import os
import statistics
import subprocess
import sys

from measure import OUTPLAY, PEERS, ROOT, Run, heading, row, run, runs

BOARDS = {
    "domineering": ["6x6", "7x7", "6x8", "4x13", "7x8"],
    "clobber": ["3x6", "4x5", "2x13", "3x8", "4x6"],
    "nogo": ["4x4", "2x9", "4x5", "1x22", "3x7"],
}
CRAM = ["5x7", "4x9", "3x13"]
SHARED = ["domineering(8, 8)", "clobber(4, 6)", "nogo(4, 5)", "cram(5, 7)"]
FRONTIER = [
    "domineering(7, 9)",
    "clobber(5, 5)",
    "clobber(4, 7)",
    "clobber(1, 44)",
    "nogo(1, 30)",
    "cram(6, 7)",
]


def solve(position: str, *flags: str, threads: int = 1, repeats: int = 3) -> Run:
    """The run whose elapsed time is in the middle."""
    command = [OUTPLAY, "solve", position, "--json", f"--threads={threads}", "--timeout=600"]
    return sorted(runs(repeats, [*command, *flags]), key=lambda one: one.elapsed)[repeats // 2]


def compared(name: str, ours: Run, theirs: float) -> float:
    ratio = theirs / ours.seconds
    row(name, f"{ours.seconds:.3f} s", f"{theirs:.2f} s", f"{ratio:.1f}")
    return ratio


def boards() -> None:
    peer = str(ROOT / "target/outcomes-peer")
    build = ["g++", "-O2", "-march=native", "-o", peer, str(PEERS / "outcomes.cpp")]
    subprocess.run(build, check=True)
    heading("Board", "outplay", "C++", "Times as fast")
    ratios = []
    for game, sizes in BOARDS.items():
        for rows, columns in (size.split("x") for size in sizes):
            position = f"{game}({rows}, {columns})"
            ours, theirs = solve(position, "--outcome-only"), run([peer, game, rows, columns])
            answer = json.loads(ours.output)
            if [answer["left_first"], answer["right_first"]] != theirs.output.split()[:2]:
                sys.exit(f"the outcomes of {position} differ")
            ratios.append(compared(f"`{position}`", ours, theirs.seconds))
    row("Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}")


def cram() -> None:
    peer = ROOT / "target/igsolve"
    if not peer.is_dir():
        install = ["cargo", "install", "--quiet", "--root", str(peer), "igsolve@0.1.2"]
        subprocess.run(install, check=True, env={**os.environ, "RUSTFLAGS": "-Ctarget-cpu=native"})
    heading("Board", "outplay", "`igs`", "Times as fast")
    for rows, columns in (size.split("x") for size in CRAM):
        position = f"cram({rows}, {columns})"
        ours = solve(position)
        command = [str(peer / "bin/igsolve"), "--method=lvb", "--tt=hash-map", "cram"]
        ways = [(rows, columns), (columns, rows)]
        theirs = min(runs(3, [*command, f"--rows={a}", f"--cols={b}"])[1] for a, b in ways)
        if f"Nimber of initial position: {json.loads(ours.output)['grundy']}" not in theirs.output:
            sys.exit(f"the nimbers of {position} differ")
        compared(f"`{position}`", ours, theirs.seconds)


def threads() -> None:
    heading("Board", "One thread", "Two threads", "Times as fast")
    for position in SHARED:
        one, two = (solve(position, "--outcome-only", threads=count, repeats=5) for count in (1, 2))
        if one.output != two.output:
            sys.exit(f"the answers for {position} differ")
        times = (f"{found.elapsed:.2f} s" for found in (one, two))
        row(f"`{position}`", *times, f"{one.elapsed / two.elapsed:.2f}")


def frontier() -> None:
    heading("Board", "Outcome", "Time", "Memory")
    for position in FRONTIER:
        found = solve(position, "--outcome-only", repeats=1)
        outcome = json.loads(found.output)["outcome"]
        row(f"`{position}`", outcome, f"{found.elapsed:.1f} s", f"{found.megabytes:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (boards, cram, threads, frontier)}
    for name in sys.argv[1:] or parts:
        parts[name]()
