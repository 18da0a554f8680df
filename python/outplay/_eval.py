"""The value of any expression."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any

from . import _engine
from ._arguments import Reading, reading, within

if TYPE_CHECKING:
    from typing_extensions import Unpack


def eval(source: str, **options: Unpack[Reading]) -> Any:
    """The value of an expression in the notation: an `int`, a `str`, a `Value` or a list of such.

    >>> eval('[n for n in 0..9 if outcome(bash[3](n)) == "P"]')
    [0, 4, 8]
    >>> eval("temperature({3|0})")
    Value('3/2')

    A condition is 1 or 0. A value that rests on a conjecture, as `proved_only=False` allows,
    comes with a `RuntimeWarning`.

    Args:
        source: Any definitions, and then an expression.
        options: `misere`, `proved_only`, `rules`, `allow_read` and more (see `Reading`);
            `timeout`, `max_memory`, `threads` and `progress` (see `Limits`).
    """
    how = reading(options)
    value, proved = within(options, lambda limits: _engine.eval(source, how, limits))
    if not proved:
        warnings.warn("the value rests on a conjecture, and is not proved", RuntimeWarning, 2)
    return value
