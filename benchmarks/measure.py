"""What the benchmarks share: the program under test, timing a process, and printing a table."""

import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "benchmarks/peers"
OUTPLAY = os.environ.get("OUTPLAY", str(ROOT / "target/release/outplay"))

# A child's peak memory starts at its parent's, so a small process stands between.
WATCHER = """
import os, sys, time
started = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - started, used.ru_utime + used.ru_stime, peak / 1e6, file=sys.stderr)
sys.exit(status != 0)
"""


@dataclass(frozen=True, order=True)
class Run:
    """One whole process. Runs sort by their processor time."""

    seconds: float
    elapsed: float
    megabytes: float
    output: str


def run(command: Sequence[str]) -> Run:
    watched = [sys.executable, "-S", "-I", "-c", WATCHER, *command]
    done = subprocess.run(watched, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed; is it built?\n{done.stderr}")
    elapsed, seconds, megabytes = map(float, done.stderr.split()[-3:])
    return Run(seconds, elapsed, megabytes, done.stdout)


def runs(repeats: int, command: Sequence[str]) -> list[Run]:
    """The quickest comes first."""
    return sorted(run(command) for _ in range(repeats))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    heading(*headings)
    for cells in rows:
        row(*cells)
