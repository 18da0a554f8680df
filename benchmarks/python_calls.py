"""Prints the table of docs/python.md: what a small `solve` costs in Python and in Rust.

    pip install . && python benchmarks/python_calls.py

The Rust figure is the time that the example `repeat` takes for its further calls.
"""

import subprocess
import timeit

import outplay
from measure import ROOT, runs

SOURCES = ["nim(3, 4, 5)", "wythoff(3, 7) + kayles(20)", "{2|-1} + ^*"]
CALLS, ROUNDS = 5000, 10
REPEAT = str(ROOT / "target/release/examples/repeat")


def microseconds(source: str) -> tuple[float, float]:
    """The time of one call in Rust and in Python, each in its best round."""
    none, many = (runs(ROUNDS, [REPEAT, source, str(calls)])[0].elapsed for calls in (0, CALLS))
    python = min(timeit.repeat(lambda: outplay.solve(source).outcome, number=CALLS, repeat=ROUNDS))
    return (many - none) / CALLS * 1e6, python / CALLS * 1e6


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--example", "repeat"], cwd=ROOT, check=True)
    print("| `solve` | Rust | Python | Python adds |\n|---|---|---|---|")
    for source in SOURCES:
        rust, python = microseconds(source)
        times = " | ".join(f"{time:.1f} µs" for time in [rust, python, python - rust])
        cell = source.replace("|", "\\|")
        print(f"| `{cell}` | {times} |")


if __name__ == "__main__":
    main()
