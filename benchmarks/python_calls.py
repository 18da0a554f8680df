"""Prints the table of docs/python.md: what a small `solve` costs in Python and in Rust.

    pip install . && python benchmarks/python_calls.py

Both figures come from the same machine code: the extension times the library's own `solve`.
"""

import timeit

import outplay
from outplay import _engine

SOURCES = ["nim(3, 4, 5)", "wythoff(3, 7) + kayles(20)", "{2|-1} + ^*"]
CALLS, ROUNDS = 500, 40


def microseconds(source: str) -> tuple[float, float]:
    """The time of one call in Rust and in Python, each in its best round."""
    timer = timeit.Timer(lambda: outplay.solve(source).outcome)
    rounds = [(_engine.time_solve(source, CALLS), timer.timeit(CALLS)) for _ in range(ROUNDS)]
    rust, python = (min(seconds) / CALLS * 1e6 for seconds in zip(*rounds))
    return rust, python


def main() -> None:
    print("| `solve` | Rust | Python | Python adds |\n|---|---|---|---|")
    for source in SOURCES:
        rust, python = microseconds(source)
        times = " | ".join(f"{time:.1f} µs" for time in [rust, python, python - rust])
        cell = source.replace("|", "\\|")
        print(f"| `{cell}` | {times} |")


if __name__ == "__main__":
    main()
