"""The pattern behind a game's values."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from . import _engine
from ._arguments import File, Reading, count, reading, within
from ._display import Figure, figure
from ._errors import InputError
from ._record import Printed, Record, field
from ._rules import Varying, varying

if TYPE_CHECKING:
    from typing_extensions import Unpack

_LANGUAGES = ["cpp", "python", "rust"]


class Pattern(Record):
    """A rule that the values follow. A field that its kind does not have is `None`."""

    kind: str = field()
    """Such as `periodic`."""
    of: str = field()
    """What follows it: `grundy`, `losing`, `outcome`, `score`, or an expression's `number`."""
    preperiod: int | None = field()
    """The least position from which the period holds."""
    period: int | None = field()
    """The least period."""
    saltus: int | None = field()
    """What the values gain over one period."""
    proved: bool = field()
    """False if it is a conjecture."""
    proved_below: int | None = field()
    """It is proved where each variable is below 2 to this power, unless that has no bound."""
    text: str = field()
    """The rule, as a person would write it."""
    formulas: list[str] = field(list, default=())
    """If it was fitted to a sample, its expression in the notation; or Left's and Right's."""
    proof: str | None = field()
    """Why it holds, if it is proved."""
    evidence: str | None = field()
    """What bears it out, if it is a conjecture."""
    automaton: dict[str, Any] | None = field()
    """If it is one, its `letters`, and for each state the `next` ones and the `outputs`."""
    explanation: str | None = field()
    """With `explain`, what was proved and how, or why not."""


def _shortcut(name: str, default: Any = None) -> Any:
    def get(survey: Survey) -> Any:
        return getattr(survey.pattern, name) if survey.pattern else default

    return property(get, doc=f"`pattern.{name}`, or `{default}` if no pattern was found.")


class Survey(Printed):
    """What `pattern` found. The pattern's own fields are its attributes too."""

    computed: int = field()
    """The last position that was computed, or the number of positions in a sample."""
    read: list[str] = field(list, default=())
    """For each file, a line that says what was read and what was skipped."""
    pattern: Pattern | None = field(Pattern)
    """The pattern, if one was found."""
    first_losing: list[list[int]] | None = field()
    """If none was found, the first positions that the second player wins."""
    commonest: list[list[float]] | None = field()
    """If none was found, the commonest values, each with its share of the positions."""
    shortest_losing: list[str] | None = field()
    """If none was found in a sample, the shortest inputs that the second player wins."""
    code: str | None = None
    """The pattern as one function, if `emit` named a language."""

    kind: str | None = _shortcut("kind")
    of: str | None = _shortcut("of")
    preperiod: int | None = _shortcut("preperiod")
    period: int | None = _shortcut("period")
    saltus: int | None = _shortcut("saltus")
    proved: bool = _shortcut("proved", False)
    proved_below: int | None = _shortcut("proved_below")
    text: str | None = _shortcut("text")
    formulas: list[str] | None = _shortcut("formulas")
    proof: str | None = _shortcut("proof")
    evidence: str | None = _shortcut("evidence")
    automaton: dict[str, Any] | None = _shortcut("automaton")
    explanation: str | None = _shortcut("explanation")

    def plot(self, file: File | None = None) -> Figure:
        """The states of a pattern that is an automaton, also saved in an SVG or PNG `file`."""
        automaton = self.automaton
        if automaton is None:
            raise InputError("only a pattern that is an automaton is drawn")
        return figure(lambda path: _engine.plot_automaton(automaton, path), file)


def pattern(
    source: Varying,
    *,
    to: float | None = None,
    like: str | Iterable[str] = (),
    where: str | None = None,
    emit: Literal["cpp", "python", "rust"] | None = None,
    checkpoint: File | None = None,
    explain: bool = False,
    **options: Unpack[Reading],
) -> Survey:
    """Finds the pattern in the values of a position as its free variables vary.

    >>> found = pattern("kayles(n)")
    >>> found.preperiod, found.period, found.proved
    (71, 12, True)

    Args:
        source: Any definitions, then a position or an integer expression with free variables; a
            code such as `"0.77"`; or a function from integers to a position, such as an
            `impartial` game.
        to: Look this far, or until a pattern is proved. The default is about ten seconds' worth.
        like: Examples such as `"a = [3, 1, 4]"`, each of which makes a free variable a list, a
            string or a tree of that shape.
        where: A condition that says which inputs can occur.
        emit: The language in which to write the pattern, as the result's `code`. With no pattern
            that is a `LimitError`.
        checkpoint: A file that keeps the values of a take-and-break game from run to run.
        explain: Tell what was proved and how, as the result's `explanation`.
        options: `misere`, `proved_only`, `rules`, `allow_read` and more (see `Reading`);
            `timeout`, `max_memory`, `threads` and `progress` (see `Limits`).
    """
    text, how = varying(source), reading(options)
    if emit is not None and emit not in _LANGUAGES:
        raise InputError(f"emit must be one of {_LANGUAGES}, not {emit!r}")
    looking = {
        "to": None if to is None else count("to", to),
        "checkpoint": checkpoint,
        "like": [like] if isinstance(like, str) else list(like),
        "condition": where,
        "emit": emit,
        "explain": bool(explain),
    }
    (fields, shown), code = within(
        options, lambda limits: _engine.pattern(text, how, looking, limits)
    )
    if "commonest" in fields:
        fields["commonest"] = [list(pair) for pair in fields["commonest"]]
    survey = Survey(fields, shown)
    survey.code = code
    return survey
