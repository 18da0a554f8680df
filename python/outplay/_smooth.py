"""Games of your own in which players pick points, given by the gradients of their payoffs."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import count
from ._errors import InputError
from ._record import floats


@dataclass(frozen=True)
class Simplex:
    """The probability distributions over this many actions."""

    actions: int


@dataclass(frozen=True)
class Box:
    """The vectors between `low` and `high`. Two numbers make an interval."""

    low: float | Sequence[float] | NDArray[Any]
    high: float | Sequence[float] | NDArray[Any]


@dataclass(frozen=True)
class SmoothGame:
    """A game that `nash`, `learn` and `gap` take, and that should be monotone.

    `gradient` is called with an array for each player's strategy. It returns, for each player, the
    gradient of that player's payoff in their own strategy. Each player maximises.

    >>> from outplay import nash
    >>> def gradient(x, y):  # x maximises (x - 1)(y - 2), and y minimises it
    ...     return y - 2, 1 - x
    >>> found = nash(SmoothGame(gradient, [Box(-5, 5), Box(-5, 5)]))
    >>> np.round(found.equilibria[0].strategies, 6).tolist()
    [[1.0], [2.0]]
    """

    gradient: Callable[..., Iterable[ArrayLike]]
    sets: Sequence[Simplex | Box | int]
    """What each player picks from. A number stands for a `Simplex`."""


def engine_set(choices: Simplex | Box | int) -> int | list[tuple[float, float]]:
    """A set as the engine takes it: a number of actions, or the bounds of each coordinate."""
    if isinstance(choices, Box):
        low, high = np.broadcast_arrays(floats(choices.low), floats(choices.high))
        return list(zip(low.ravel().tolist(), high.ravel().tolist(), strict=True))
    actions = choices.actions if isinstance(choices, Simplex) else choices
    if count("the number of actions", actions) > 10**8:
        raise InputError(f"a player has at most 10**8 actions, not {actions}")
    return int(actions)


def engine_game(game: SmoothGame) -> tuple[list[Any], Callable[[Any], NDArray[np.float64]]]:
    """The sets of `game`, and its gradient as a function of all strategies laid end to end."""
    sets = [engine_set(choices) for choices in game.sets]
    sizes = [choices if isinstance(choices, int) else len(choices) for choices in sets]
    places = [slice(*ends) for ends in itertools.pairwise(itertools.accumulate([0, *sizes]))]

    def flat(profile: NDArray[np.float64]) -> NDArray[np.float64]:
        given = game.gradient(*[profile[place] for place in places])
        if not isinstance(given, Iterable):
            raise InputError(f"the gradient returns one array for each player, not {given!r}")
        gradients = [floats(gradient).ravel() for gradient in given]
        if (lengths := [len(gradient) for gradient in gradients]) != sizes:
            raise InputError(f"the players' gradients have lengths {lengths}, and not {sizes}")
        return np.concatenate(gradients)

    return sets, flat
