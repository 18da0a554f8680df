"""Learners side by side on one game."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._arguments import Allowance, File, Loading, count, is_real, listed, loading, within
from ._display import Figure, figure, html_image, html_table
from ._errors import InputError
from ._record import Record, by_infoset, each, field, floats
from ._strategic import Game, Payoffs, load, profile
from ._tree import InfoSet

if TYPE_CHECKING:
    from typing_extensions import Unpack

Names: TypeAlias = str | Iterable[str] | None
Numbers: TypeAlias = float | Iterable[float] | None


class Settings(Record):
    """All that decides a learner's steps. One that its algorithm does not have is `None`."""

    algorithm: str = field()
    update: str = field()
    regularizer: str = field()
    divergence: str | None = field()
    order: float | None = field()
    rate: float | None = field()
    """The rate of the first step."""
    strength: float | None = field()
    interval: int | str | None = field()
    interval_grows: bool = field(default=False)
    """Whether the interval lengthens as the rate decays."""
    schedule: str = field()
    decay_steps: float | None = field()
    """After t steps a decaying rate is divided by 1 + t / `decay_steps`."""
    noise: float = field()
    feedback: str = field()
    alternate: bool = field()
    average: bool = field()


class TracePoint(Record):
    """The gap after so many steps."""

    step: int = field()
    gap: float = field()
    """The mean over the trials."""
    range: tuple[float, float] | None = field(tuple)
    """The least and the greatest gap, where there are several trials."""


class Run(Record):
    """One learner's results, over all trials."""

    label: str = field()
    """The algorithm, and the settings that tell this run from the others."""
    settings: Settings = field(Settings)
    strategies: list[Any] = field(each(by_infoset(floats)))
    """What each player played last, or on average, in the first trial: an array, or in a tree a
    list of them, one for each information set."""
    gap: float = field()
    """The mean over the trials of the gap of that profile."""
    best_gap: float = field()
    """The least such mean along the trace."""
    converged: bool = field()
    trace: list[TracePoint] = field(each(TracePoint))
    """The gap along the way, spaced logarithmically."""
    diverged_at: int | None = field()
    """The first step at which a trial overflowed, and stopped."""
    diverged_trials: int = field()
    """How many did. The other fields leave them out, unless all did."""


class Comparison(Record):
    """What `learn` found. In a notebook it displays as a table and a plot."""

    runs: list[Run] = field(each(Run))
    """One for each sound combination of settings."""
    steps: int = field()
    trials: int = field()
    monotone: bool = field()
    """False if the game was shown not to be monotone. Then nothing is promised of any learner."""
    skipped: list[str] = field(list)
    """Each reason for which combinations were left out."""
    infosets: list[list[InfoSet]] = field(each(each(InfoSet)), default=())
    """In a tree, each player's information sets."""

    def __init__(self, state: tuple[Any, ...]) -> None:
        self._fields, self._state = state[0], state

    def csv(self) -> str:
        """The trace of every trial, with the columns `run`, `trial`, `step` and `gap`."""
        return _engine.comparison_csv(self._state)

    def plot(self, file: File | None = None) -> Figure:
        """The gap against the steps, also saved in an SVG or PNG `file` if one is named."""
        return figure(functools.partial(_engine.plot_comparison, self._state, False), file)

    def plot_path(self, file: File | None = None) -> Figure:
        """The paths of players with three actions. It needs `learn(..., paths=True)`."""
        if not self._state[1][0]["players"]:
            raise InputError("no paths were recorded: ask for them with learn(..., paths=True)")
        return figure(functools.partial(_engine.plot_comparison, self._state, True), file)

    def _repr_html_(self) -> str:
        def row(run: Run) -> list[object]:
            settings, gap = run.settings, f"{run.gap:.1e}"
            gap = "diverged" if run.diverged_trials == self.trials else gap
            rate, strength = (it and f"{it:.3g}" for it in (settings.rate, settings.strength))
            return [run.label, rate, strength, settings.interval, gap]

        headings = ["", "rate", "strength", "interval", f"gap at {self.steps:,}"]
        note = f"Each gap is the mean of {self.trials} trials." if self.trials > 1 else ""
        return html_table(headings, map(row, self.runs), note) + html_image(self.plot())


def engine_settings(**settings: Any) -> dict[str, list[Any]]:
    """Each setting as a list of plain numbers or names."""

    def plain(name: str, value: Any) -> Any:
        if name in ("alternate", "average"):
            if not isinstance(value, bool | np.bool_):
                raise TypeError(f"{name} must be True or False, or a list of them, not {value!r}")
            return bool(value)
        if isinstance(value, str):
            return value
        if not is_real(value):
            raise TypeError(f"{name} must be a name or a number, or a list of them, not {value!r}")
        return count(name, value, least=1) if name == "interval" else float(value)

    lists = {name: [plain(name, it) for it in listed(given)] for name, given in settings.items()}
    for name in (name for name in lists if not lists[name] and settings[name] is not None):
        raise InputError(f"the list of values for {name} is empty")
    return lists


def learn(
    game: Game,
    second: Payoffs | None = None,
    *,
    algorithm: Names = None,
    update: Names = None,
    regularizer: Names = None,
    divergence: Names = None,
    order: Numbers = None,
    rate: Numbers = None,
    strength: Numbers = None,
    interval: int | str | Iterable[int | str] | None = None,
    schedule: Names = None,
    noise: Numbers = None,
    feedback: Names = None,
    alternate: bool | Iterable[bool] | None = None,
    average: bool | Iterable[bool] | None = None,
    steps: float | None = None,
    trials: int = 1,
    seed: int = 0,
    start: Iterable[Any] | str | None = None,
    paths: bool = False,
    **options: Unpack[Loading],
) -> Comparison:
    """Lets every player of a game learn, once for each combination of the settings listed.

    A setting that is left out is derived from the game.

    >>> apmd, mwu = learn("biased_rps", algorithm=["apmd", "mwu"], steps=2000).runs
    >>> apmd.gap < 1e-9, mwu.gap > 0.1
    (True, True)

    Args:
        game: Any game that `nash` takes.
        second: The column player's matrix, if the game is not zero-sum.
        algorithm: `apmd` (the default), `gabp`, `md`, `mwu`, `omwu`, `ogd`, `aog`, `rm+`,
            `cfr+`, `dcfr`, `pcfr+` or `fictitious`.
        update: `md` or `ftrl`.
        regularizer: `euclidean`, `entropy` or `log-barrier`.
        divergence: `euclidean`, `kl`, `reverse-kl`, `symmetric-kl`, `chi-squared`, `hellinger`,
            `jensen-shannon`, `itakura-saito`, `alpha` or `renyi`.
        order: That of an alpha or Rényi divergence.
        rate: The step size. Once given, it is constant unless `schedule` says otherwise.
        strength: How hard the slingshot pulls.
        interval: The steps between two moves of the slingshot, or `never`.
        schedule: `adaptive`, `constant` or `decaying`.
        noise: The standard deviation of the noise in each coordinate of a gradient.
        feedback: `full` for the gradient, or `bandit` for the payoff of one sampled play.
        alternate: Whether the players move in turn.
        average: Whether the average strategy is reported, and not the last.
        steps: Steps in each trial: 100,000 by default.
        trials: How often to run each learner, with new noise and a new random game or start.
        seed: The seed of everything random.
        start: Each player's first strategy, or `uniform`.
        paths: Record what `plot_path` draws.
        options: `header`, `index`, `totals` and `bimatrix` (see `Loading`); `timeout`,
            `max_memory`, `threads` and `progress` (see `Limits`).
    """
    names = {"algorithm": algorithm, "update": update, "regularizer": regularizer}
    pull = {"divergence": divergence, "order": order, "strength": strength, "interval": interval}
    seen = {"noise": noise, "feedback": feedback, "alternate": alternate, "average": average}
    settings = engine_settings(**names, **pull, **seen, rate=rate, schedule=schedule)
    if isinstance(start, str) and start != "uniform":
        raise InputError(f"start is `uniform` or a strategy for each player, not {start!r}")
    length = None if steps is None else count("steps", steps, least=1)
    how = loading(options, seed)
    plan = (length, count("trials", trials, least=1), how["seed"], bool(paths))

    def work(allowance: Allowance) -> Any:
        first = None if start is None else isinstance(start, str) or profile(start)
        return _engine.learn(load(game, second, how, allowance), settings, plan, first, allowance)

    state, faults = within(options, work)
    comparison = Comparison(state)
    for fault in [*faults, *(f"skipped, since {reason}" for reason in comparison.skipped)]:
        warnings.warn(fault, RuntimeWarning, stacklevel=2)
    return comparison


def gap(game: Game, strategies: Iterable[ArrayLike], *, seed: int = 0) -> float:
    """How far `strategies`, one for each player, are from an equilibrium of `game`.

    For mixed strategies that is the sum of what the players could gain by deviating alone.

    >>> gap([[1, -1], [-1, 1]], [[1, 0], [1, 0]])
    2.0
    """
    loaded = within({}, lambda limits: load(game, None, loading({}, seed), limits))
    return _engine.gap(loaded, profile(strategies))
