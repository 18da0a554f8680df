"""A progress bar for notebooks and terminals."""

import sys
import time
from collections.abc import Callable
from typing import Any, TypeAlias

OnProgress: TypeAlias = Callable[[str, int, int | None], object]

QUIET = 0.3
"""Seconds of work before a bar is shown, and between two drawings of it."""
WIDTH = 30


class Bar:
    """A bar that appears once work has gone on for a while, and leaves nothing behind."""

    _due: float | None = None
    _handle: Any = None
    _written = 0

    def __init__(self, wanted: bool | None) -> None:
        """`None` asks for a bar only where someone is watching."""
        self._wanted = wanted

    def update(self, unit: str, done: int, total: int | None) -> None:
        """Shows that `done` of `total` `unit` are done."""
        now = time.monotonic()
        self._due = self._due or now + QUIET
        if now < self._due or self._wanted is False:
            return
        self._due = now + QUIET
        text = f"{done:,} of {total:,} {unit}" if total else f"{done:,} {unit}"
        if in_notebook():
            value = f' value="{done}" max="{total}"' if total else ""
            self._show({"text/html": f"<progress{value}></progress> {text}", "text/plain": text})
        elif sys.stderr and (self._wanted or sys.stderr.isatty()):
            filled = "#" * (WIDTH * min(done, total) // total) if total else ""
            self._write(f"[{filled:{WIDTH}}] {text}" if total else text)

    def close(self) -> None:
        """Takes the bar away."""
        if self._handle:
            self._show({"text/html": "", "text/plain": ""})
        if self._written:
            self._write("")

    def _show(self, bundle: dict[str, str]) -> None:
        if self._handle:
            self._handle.update(bundle, raw=True)
        else:
            self._handle = sys.modules["IPython.display"].display(bundle, raw=True, display_id=True)

    def _write(self, line: str) -> None:
        print(f"\r{line:{self._written}}", end="\r", file=sys.stderr, flush=True)
        self._written = len(line)


def in_notebook() -> bool:
    """Whether this process is the kernel of a notebook."""
    return "IPython.display" in sys.modules and hasattr(
        sys.modules["IPython"].get_ipython(), "kernel"
    )
