"""A game against the engine."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _engine
from ._arguments import Reading, lasting, reading
from ._errors import InputError
from ._record import Record, field
from ._rules import Position, terms_of
from ._solve import Move

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._value import Value


class Hint(Record):
    """A best move."""

    text: str = field()
    """The move in words."""
    to: str = field()
    """The whole position after it."""
    fate: str = field()
    """How the game goes for the player who makes it: `win`, `draw` or `loss`."""
    lead: int | None = field()
    """In play for points, how many more than the opponent that player then has at the end."""
    proved: bool = field()
    """False if that rests on a conjecture."""


def _side(is_left: bool) -> str:
    return "left" if is_left else "right"


class Match:
    """A game in progress, as `play` gives. It prints as its position and a picture of it."""

    def __init__(self, game: _engine.Match) -> None:
        self._game = game

    @property
    def position(self) -> str:
        """The present position."""
        return self._game.position()

    @property
    def mover(self) -> str:
        """Whose turn it is: `left` or `right`, in an impartial game too."""
        return _side(self._game.mover())

    @property
    def winner(self) -> str | None:
        """Who has won, once the game is over and not drawn."""
        is_left = self._game.winner()
        return None if is_left is None else _side(is_left)

    @property
    def result(self) -> str | None:
        """How the game has gone for the `mover`, once it is over: `win`, `loss` or `draw`."""
        return self._game.result()

    @property
    def ending(self) -> str | None:
        """The `result`, if the rules declare it. It is `None` if the mover just has no move."""
        return self._game.ending()

    @property
    def points(self) -> tuple[int, int] | None:
        """What Left and Right have gained so far, if the game is played for points."""
        return self._game.points()

    def moves(self) -> list[str]:
        """The words of the mover's first 1,000 moves in each part, and at most 10,000."""
        return self._game.moves()

    def hint(self) -> Hint:
        """A move that wins if any does, else one that draws, and else the hardest to answer."""
        (text, to, _), fate, lead, proved = self._game.hint()
        fields = {"text": text, "to": to, "fate": fate, "proved": proved}
        return Hint(fields if lead is None else {**fields, "lead": lead})

    def move(self, text: str | None = None) -> Move:
        """Makes the move that has these words or leads to this position, or else the best one."""
        player = self.mover
        words, to, gain = self._game.play(text)
        fields = {"player": player, "to": to, "text": words}
        return Move(fields if gain is None else {**fields, "gain": gain})

    def undo(self) -> bool:
        """Takes back the mover's last move and the reply to it, and says whether there was one."""
        return self._game.undo()

    def __str__(self) -> str:
        return "\n".join([self.position, *self._game.drawing()])

    def __repr__(self) -> str:
        return f"<Match at {self.position}, {self.mover} to move>"


def play(
    source: str | Position | Value,
    *,
    starter: Literal["left", "right"] = "left",
    **options: Unpack[Reading],
) -> Match:
    """Starts a game, in which you or the engine may make any move.

    >>> game = play("nim(2, 3)")
    >>> game.move().to
    'nim(2, 2)'
    >>> game.move("nim(0, 2)").text
    'take 2 from heap 1'
    >>> game.hint().fate
    'win'

    Args:
        source: Any definitions and then a position, or a position of games that are `impartial`
            or `partizan`.
        starter: Who moves first.
        options: `misere`, `proved_only`, `rules`, `allow_read` and more (see `Reading`); the
            limits of each call (see `Limits`), of which `progress` may only be a function.
    """
    if starter not in ("left", "right"):
        raise InputError(f'starter must be "left" or "right", not {starter!r}')
    position = source if isinstance(source, str) else terms_of(source)
    how = reading(options)
    is_left = starter == "left"
    return Match(_engine.Match(position, is_left, how, lasting(options)))
