"""Who wins a position, what it is worth, and how to win."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from . import _engine
from ._arguments import File, Reading, count, lasting, reading, within
from ._display import Figure
from ._errors import InputError
from ._record import Printed, Record, each, field, fraction
from ._rules import Position, terms_of
from ._value import Value

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Move(Record):
    """A winning move, or in play for points a best one."""

    player: str = field()
    """Who makes it: `first`, `left` or `right`."""
    to: str | None = field()
    """The whole position after it, unless that is too long to write."""
    gain: int | None = field()
    """The points that it gives the mover, in play for points."""
    text: str = field()
    """The move in words."""


def _walls(walls: dict[str, list[list[str]]]) -> dict[str, list[tuple[Fraction, Fraction]]]:
    return {
        player: [(fraction(tax), fraction(stop)) for tax, stop in corners]
        for player, corners in walls.items()
    }


class Answer(Printed):
    """What `solve` found. A field that does not apply to the position is `None`."""

    position: str = field()
    read: list[str] = field(list, default=())
    """For each file, a line that says what was read and what was skipped."""
    outcome: str = field()
    """`N` if the first player wins, `P` the second, `L` Left, `R` Right; `D` for a draw."""
    value: Value | None = field(Value)
    """What it is worth, unless only the outcome is known."""
    grundy: int | None = field()
    """The Grundy value of an impartial position."""
    genus: str | None = field()
    """With `explain` in misère play, its genus, as in `4^146`."""
    score: int | None = field()
    """In play for points, the starter's less the other's."""
    length: int | None = field()
    """With `length`, the moves in all when the winner hurries and the loser stalls."""
    left_first: str | None = field()
    """How Left fares by starting a partizan position: `win`, `loss` or `draw`."""
    right_first: str | None = field()
    left_score: int | None = field()
    """In a partizan game for points, Left's less Right's when Left starts."""
    right_score: int | None = field()
    left_length: int | None = field()
    """The `length` of a partizan game that Left starts."""
    right_length: int | None = field()
    mean: Fraction | None = field(fraction)
    temperature: Fraction | None = field(fraction)
    left_stop: Fraction | None = field(fraction)
    right_stop: Fraction | None = field(fraction)
    thermograph: dict[str, list[tuple[Fraction, Fraction]]] | None = field(_walls)
    """For `left` and `right`, the tax and the stop at the foot of that wall and at each bend."""
    birthday: int | None = field(int)
    """Given with `explain`, as is `atomic_weight`."""
    atomic_weight: Value | None = field(Value)
    proved: bool = field()
    """False if the answer rests on a conjecture, which `method` then names."""
    method: str = field()
    more_moves: bool = field()
    """Whether `moves` may be incomplete."""
    moves: list[Move] = field(each(Move))
    working: list[dict[str, Any]] = field(list, default=())
    """With `explain`, the headings, sentences, tables and graph that show why."""
    explanation: list[str] = field(list, default=())
    """The same steps as lines of text."""
    tried: list[dict[str, Any]] = field(list, default=())
    """With `explain`, the methods that were tried, in order."""

    def plot(self, file: File | None = None) -> Figure:
        """The thermograph of the value, also saved in an SVG or PNG `file` if one is named."""
        if self.value is None:
            raise InputError("only the outcome is known, so there is no thermograph")
        return self.value.plot(file)


def solve(
    source: str | Position | Value,
    *,
    anti_sg: bool = False,
    max_moves: int | Literal["all"] = 10,
    outcome_only: bool = False,
    length: bool = False,
    explain: bool = False,
    **options: Unpack[Reading],
) -> Answer:
    """Solves a position in the notation, or one of games that are `impartial` or `partizan`.

    >>> solve("nim(3, 4, 5)").grundy
    2
    >>> solve("nim(1, 1)", misere=True).outcome
    'N'

    Args:
        source: Any definitions, and then a position.
        anti_sg: The last mover loses, and play ends once every part has Grundy value 0.
        max_moves: How many winning moves to list at most.
        outcome_only: Tell only who wins, which can be much quicker.
        length: Also count the moves in all, when the winner hurries and the loser stalls.
        explain: Fill in `working`, `explanation` and `tried`.
        options: `misere`, `proved_only`, `rules`, `allow_read` and more (see `Reading`);
            `timeout`, `max_memory`, `threads` and `progress` (see `Limits`).
    """
    asking = _asking(anti_sg, max_moves, outcome_only, length, explain, options)
    position = source if isinstance(source, str) else terms_of(source)
    how = reading(options)
    return Answer(*within(options, lambda limits: _engine.solve(position, how, asking, limits)))


def solve_each(
    sources: Iterable[str],
    *,
    anti_sg: bool = False,
    max_moves: int | Literal["all"] = 10,
    outcome_only: bool = False,
    length: bool = False,
    explain: bool = False,
    **options: Unpack[Reading],
) -> Iterator[Answer]:
    """Solves each source when its answer is asked for, as `solve` does, but keeps its tables for
    as long as the sources have the same definitions.

    >>> rules = "f(n) = { f(n - k*k) for k in 1..isqrt(n) }"
    >>> [answer.grundy for answer in solve_each(f"{rules}; f({n})" for n in (29, 25, 20))]
    [5, 3, 0]

    If a source raises an error, the iterator can still go on with the next.

    Args:
        sources: Texts in the notation: any definitions, and then a position.
        options: As for `solve`, like the other keywords. The limits hold for each source afresh,
            and `progress` may only be a function.
    """
    if isinstance(sources, str):
        raise TypeError("sources must be several texts, not one: use `solve` for that")
    asking = _asking(anti_sg, max_moves, outcome_only, length, explain, options)
    batch = _engine.Batch(reading(options), asking, lasting(options))

    def answer(source: str) -> Answer:
        if not isinstance(source, str):
            raise TypeError(f"each source must be a text in the notation, not {source!r}")
        return Answer(*batch.solve(source))

    return map(answer, sources)


def _asking(
    anti_sg: bool,
    max_moves: int | Literal["all"],
    outcome_only: bool,
    length: bool,
    explain: bool,
    options: Reading,
) -> dict[str, Any]:
    """The keywords of `solve`, checked and put as the engine takes them."""
    if anti_sg and options.get("misere"):
        raise InputError("misere and anti_sg are different ways to play: choose one")
    return {
        "anti_sg": bool(anti_sg),
        "max_moves": 2**64 - 1 if max_moves == "all" else count("max_moves", max_moves),
        "outcome_only": bool(outcome_only),
        "length": bool(length),
        "explain": bool(explain),
    }
