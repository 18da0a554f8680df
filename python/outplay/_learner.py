"""One player's learner, for your own loop."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import count, loading, within
from ._errors import InputError
from ._learn import Settings, engine_settings
from ._record import floats
from ._smooth import Box, Simplex, engine_set
from ._strategic import Game, laid_out, load


class Learner:
    """One player who learns: it takes the gradient of its payoff, and gives its next strategy.

    It pickles with all its state.

    >>> pennies = np.array([[1.0, -1.0], [-1.0, 1.0]])
    >>> row, column = Learner(2, start=[0.9, 0.1], smoothness=2), Learner(2, smoothness=2)
    >>> x, y = row.strategy, column.strategy
    >>> for _ in range(1000):
    ...     x, y = row.step(pennies @ y), column.step(-x @ pennies)
    >>> x.round(6).tolist()
    [0.5, 0.5]

    Args:
        choices: What the player picks from: a number of actions, a `Simplex` or a `Box`. With
            `player` it is a whole game instead, on which the defaults are then measured.
        player: The learner's place in that game, counted from 0.
        smoothness: The most that gradients change for each unit that the profile moves. The
            default rate and strength are derived from it. It is 1 unless given or measured.
        start: The first strategy. The default is the centre.
        noise: The noise that gradients will carry. It sets the default schedule: none is added.

    The other settings are those of `learn`, with one value each.
    """

    def __init__(
        self,
        choices: int | Simplex | Box | Game,
        *,
        player: int | None = None,
        algorithm: str | None = None,
        update: str | None = None,
        regularizer: str | None = None,
        divergence: str | None = None,
        order: float | None = None,
        rate: float | None = None,
        strength: float | None = None,
        interval: int | str | None = None,
        schedule: str | None = None,
        noise: float | None = None,
        smoothness: float | None = None,
        start: ArrayLike | None = None,
    ) -> None:
        settings = engine_settings(
            algorithm=algorithm,
            update=update,
            regularizer=regularizer,
            divergence=divergence,
            order=order,
            rate=rate,
            strength=strength,
            interval=interval,
            schedule=schedule,
            noise=noise,
            smoothness=smoothness,
        )
        for name in (name for name, values in settings.items() if len(values) > 1):
            raise InputError(f"a learner has one {name}; `learn` compares several")
        given: Any = choices
        if player is None:
            seat: Any = engine_set(given)
        else:
            loaded = within({}, lambda limits: load(given, None, loading({}, 0), limits))
            seat = loaded, count("player", player)
        first = None if start is None else floats(laid_out(start)).ravel().tolist()
        self._inner = _engine.Learner(seat, settings, first)

    def step(self, gradient: ArrayLike) -> NDArray[np.float64]:
        """Takes one step, given the gradient of the payoff at `strategy`, and gives the next one.

        A gradient of the wrong length, or one that is not finite, raises `InputError` and leaves
        the learner as it was.
        """
        return self._inner.step(floats(gradient).ravel())

    @property
    def strategy(self) -> NDArray[np.float64]:
        """The strategy to play now, as a new array."""
        return self._inner.strategy()

    @property
    def steps(self) -> int:
        """How many steps it has taken."""
        return self._inner.steps()

    @property
    def settings(self) -> Settings:
        """Its settings, with the defaults filled in."""
        return Settings(self._inner.settings())

    @property
    def slingshot(self) -> NDArray[np.float64] | None:
        """The strategy toward which it is pulled, if its algorithm has one. It may be assigned."""
        return self._inner.slingshot()

    @slingshot.setter
    def slingshot(self, strategy: ArrayLike) -> None:
        self._inner.set_slingshot(floats(strategy).ravel().tolist())

    def __getstate__(self) -> Any:
        return self._inner.state()

    def __setstate__(self, state: Any) -> None:
        self._inner = _engine.Learner.restore(state)

    def __repr__(self) -> str:
        return f"<Learner: {self.settings.algorithm} at {self.strategy} after {self.steps} steps>"
