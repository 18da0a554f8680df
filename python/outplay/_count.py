"""How many positions have each outcome."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _arguments, _engine
from ._arguments import Reading, listed, reading, within
from ._record import Printed, field, fraction
from ._rules import Varying, varying

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _integers(counts: dict[str, str]) -> dict[str, int]:
    return {outcome: int(fraction(digits)) for outcome, digits in counts.items()}


class Count(Printed):
    """What `count` found."""

    counts: dict[str, int] = field(_integers)
    """The counts of `P` and `N`, and of `L`, `R` and `D` where they occur."""
    proved: bool = field()
    """False if it rests on a conjecture."""
    method: str = field()
    """How they were found."""
    read: list[str] = field(list, default=())
    """For each file, a line that says what was read and what was skipped."""

    def __repr__(self) -> str:
        # Python refuses to write an integer of thousands of digits.
        counts = ", ".join(f"{name}={digits}" for name, digits in self._fields["counts"].items())
        return f"<Count of {counts}{'' if self.proved else ', not proved'}>"


def count(
    source: Varying,
    *,
    to: float | Iterable[float] = 20,
    from_: float | Iterable[float] = 0,
    where: str | None = None,
    sum: str | None = None,
    copies: float | None = None,
    unordered: bool = False,
    mod: float | None = None,
    **options: Unpack[Reading],
) -> Count:
    """Counts the positions of each outcome as the free variables of a position vary.

    >>> count("nim(n, 2*n, 3*n)", from_=1, to=2**30).counts["P"]
    2178309

    Args:
        source: Any definitions, then a position with free variables; a code such as `"0.77"`; or
            a function from integers to a position, such as an `impartial` game.
        to: The last value of all variables, or of each. It is included.
        from_: The first value of all variables, or of each.
        where: A condition in the notation. Only the points at which it holds count.
        sum: An expression in the notation to add up, in place of 1.
        copies: Count the sums of so many positions, each drawn from the box.
        unordered: Count sums that differ only in their order as one.
        mod: Give the remainders of the counts by this.
        options: `misere`, `proved_only`, `rules`, `allow_read` and more (see `Reading`);
            `timeout`, `max_memory`, `threads` and `progress` (see `Limits`).
    """
    for name, expression in (("where", where), ("sum", sum)):
        if not isinstance(expression, str | None):
            raise TypeError(f"{name} must be a text in the notation, not {expression!r}")
    query = {
        "first": [_arguments.count("from_", bound) for bound in listed(from_)],
        "last": [_arguments.count("to", bound) for bound in listed(to)],
        "condition": where,
        "summand": sum,
        "copies": None if copies is None else _arguments.count("copies", copies),
        "unordered": bool(unordered),
        "modulus": None if mod is None else _arguments.count("mod", mod, least=1),
    }
    text, how = varying(source), reading(options)
    return Count(*within(options, lambda limits: _engine.count(text, how, query, limits)))
