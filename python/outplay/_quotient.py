"""The misère quotient of a heap game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _engine
from ._arguments import Reading, count, reading, within
from ._record import Printed, field
from ._rules import Varying, varying

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Quotient(Printed):
    """What `quotient` found."""

    order: int = field()
    """How many elements it has."""
    p_positions: int = field()
    """How many of those stand for P-positions."""
    heaps: int = field()
    """It tells the outcome of every sum of heaps up to this one."""
    complete: bool = field()
    """Whether it does so for heaps of every size."""
    period: int | None = field()
    """If it is complete, how many heaps their images take to repeat."""
    preperiod: int | None = field()
    """The first heap from which they do."""
    presentation: str = field()
    """Its generators and relations."""
    p_elements: list[str] = field(list)
    """The elements that stand for P-positions."""
    elements: list[str] = field(list)
    """The image of each heap, from 0 up."""
    stopped: str | None = field()
    """The limit that it met before its last heap, if it met one."""

    def __repr__(self) -> str:
        heaps = "all heaps" if self.complete else f"heaps up to {self.heaps}"
        return f"<Quotient of order {self.order} for {heaps}>"


def quotient(game: Varying, *, to: float | None = None, **options: Unpack[Reading]) -> Quotient:
    """Finds the misère quotient of a heap game, and verifies it.

    >>> quotient("kayles")
    <Quotient of order 40 for all heaps>

    Args:
        game: A code such as `"0.77"`; a name; any definitions, then a position with one variable;
            or a function from an integer to a position, such as an `impartial` game.
        to: The last heap. Without it, heaps are added until a period is proved or a limit is met.
        options: `rules` and more (see `Reading`); `timeout`, `max_memory` and `progress` (see
            `Limits`).
    """
    last = None if to is None else count("to", to)
    text, how = varying(game), reading(options)
    return Quotient(*within(options, lambda limits: _engine.quotient(text, how, last, limits)))
