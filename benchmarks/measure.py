"""What the benchmarks share: the program under test, timing a process, and printing a table."""

import os
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTPLAY = os.environ.get("OUTPLAY", str(ROOT / "target/release/outplay"))


@dataclass(frozen=True)
class Run:
    """One whole process: its wall time, its peak memory and its stdout."""

    seconds: float
    megabytes: float
    output: str


def run(command: Sequence[str]) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return Run(seconds, usage.ru_maxrss * 1024 / 1e6, output)


def best_of(repeats: int, command: Sequence[str]) -> Run:
    return min((run(command) for _ in range(repeats)), key=lambda one: one.seconds)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")
