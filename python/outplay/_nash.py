"""Nash equilibria."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import Allowance, Loading, listed, loading, within
from ._display import html_table
from ._errors import InputError
from ._record import Record, by_infoset, each, field, floats, fraction
from ._smooth import SmoothGame
from ._strategic import Game, Payoffs, exact_json, laid_out, load
from ._tree import InfoSet

if TYPE_CHECKING:
    from typing_extensions import Unpack

SHOWN = 12
"""The most actions of a player, and the most equilibria, that a notebook shows."""


class Profile(Record):
    """A strategy for each player, with what they earn."""

    strategies: list[Any] = field(each(by_infoset(floats)))
    """Each player's array of probabilities, or the point picked. In a tree it is a list of arrays,
    one for each information set."""
    payoffs: NDArray[np.float64] = field(floats)
    """What each player expects. It is empty for a `SmoothGame`."""
    gap: float = field()
    """The sum of what each player could gain by deviating alone: 0 at an exact equilibrium."""
    exact: list[list[Any]] | None = field(each(by_infoset(each(fraction))))
    """The strategies as `Fraction`s, where exact arithmetic confirmed them."""
    exact_payoffs: list[Fraction] | None = field(each(fraction))

    def _cells(self) -> list[str]:
        def written(numbers: Iterable[Any]) -> str:
            texts = [str(n) if len(str(n)) <= 12 else f"{float(n):.6g}" for n in numbers]
            return ", ".join(texts[:SHOWN] + ["..."] * (len(texts) > SHOWN))

        lists = [*map(laid_out, self.exact or self.strategies), self.exact_payoffs or self.payoffs]
        return [*map(written, lists), f"{self.gap:.2g}"]


class Assessment(Profile):
    """How far a profile is from equilibrium."""

    gains: NDArray[np.float64] = field(floats)
    """What each player could gain by deviating alone."""
    best_responses: list[int] = field(list, default=())
    """An action, counted from 0, that gains each player that much."""
    exact_gap: Fraction | None = field(fraction)


class Equilibria(Record):
    """What `nash` found."""

    read: list[str] = field(list, default=())
    """For each file of the game, a line that says what was read and what was skipped."""
    method: str = field()
    complete: bool = field()
    """Whether these are all the extreme equilibria."""
    value: float | None = field()
    """What the first player gets, in a game of two whose payoffs have a constant sum."""
    continuum: bool | None = field()
    """Whether there are infinitely many equilibria. It is known when the list is complete."""
    convex_sets: list[list[int]] = field(each(list), default=())
    """Groups of equilibria, by their places in the list, whose mixtures are equilibria too."""
    infosets: list[list[InfoSet]] = field(each(each(InfoSet)), default=())
    """In a tree, each player's information sets, in the order of their strategies."""
    equilibria: list[Profile] = field(each(Profile))
    """At least one."""

    def _repr_html_(self) -> str:
        players = [f"player {i}" for i in range(len(self.equilibria[0].strategies))]
        rows = ([i, *found._cells()] for i, found in enumerate(self.equilibria[:SHOWN]))
        extent = "is complete" if self.complete else "may be incomplete"
        continuum = ", with a continuum of mixtures" if self.continuum else ""
        note = f"{len(self.equilibria)} found by {self.method}; the list {extent}{continuum}."
        return html_table(["", *players, "payoffs", "gap"], rows, note)


@overload
def nash(
    game: Game,
    second: Payoffs | None = None,
    *,
    all: bool = False,
    gap: float | None = None,
    seed: int = 0,
    **options: Unpack[Loading],
) -> Equilibria: ...
@overload
def nash(
    game: Payoffs,
    second: Payoffs | None = None,
    *,
    check: Iterable[Any],
    seed: int = 0,
    **options: Unpack[Loading],
) -> Assessment: ...
def nash(
    game: Game,
    second: Payoffs | None = None,
    *,
    all: bool = False,
    gap: float | None = None,
    check: Iterable[Any] | None = None,
    seed: int = 0,
    **options: Unpack[Loading],
) -> Equilibria | Assessment:
    """Finds Nash equilibria, each with its gap.

    >>> nash([[0, -1, 2], [1, 0, -1], [-2, 1, 0]]).equilibria[0].exact[0]
    [Fraction(1, 4), Fraction(1, 2), Fraction(1, 4)]

    Args:
        game: The row player's matrix of a zero-sum game; an array of shape `(players, actions of
            the first, ...)`; `{"edges": [{"players": [0, 1], "matrix": ...}]}` for a polymatrix
            game; a `Tree`; a `SmoothGame`; or what the command takes: a name, a file or a typed
            matrix. Integers and `Fraction`s are taken exactly.
        second: The column player's matrix, if the game is not zero-sum.
        all: List every extreme equilibrium of a two-player game, or of a small game of more.
        gap: Stop the search of a tree once it is under this: 1e-9 of the payoffs' range by default.
        check: A strategy for each player. The result is then its `Assessment`.
        seed: The seed of a game such as `"random[2, 10]"`.
        options: `header`, `index`, `totals` and `bimatrix` (see `Loading`); `timeout`,
            `max_memory`, `threads` and `progress` (see `Limits`).
    """
    if all and check is not None:
        raise InputError("`all` lists equilibria, and `check` assesses one profile: choose one")
    if isinstance(game, SmoothGame) and (all or check is not None or gap is not None):
        raise InputError("`all`, `gap` and `check` need payoffs; `outplay.gap` takes a SmoothGame")

    how = loading(options, seed)

    def work(allowance: Allowance) -> Equilibria | Assessment:
        loaded = load(game, second, how, allowance)
        if check is None:
            return Equilibria(_engine.nash(loaded, bool(all), gap, allowance))
        given = (
            check
            if isinstance(check, str)
            else exact_json([listed(laid_out(mix)) for mix in check])
        )
        return Assessment(_engine.check(loaded, given))

    return within(options, work)
