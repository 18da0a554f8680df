"""The built-in games."""

from typing import overload

from . import _engine
from ._record import Record, field


class BuiltinGame(Record):
    """A game that the notation knows by name."""

    name: str = field()
    notation: str = field()
    """How it is written."""
    rules: str = field()
    example: str = field()
    """A position to try."""


@overload
def games() -> list[BuiltinGame]: ...
@overload
def games(name: str) -> BuiltinGame: ...
def games(name: str | None = None) -> list[BuiltinGame] | BuiltinGame:
    """All built-in games, or the one of this `name`.

    >>> games("wythoff").name
    'wythoff'
    """
    found = _engine.games(name)
    return [BuiltinGame(game) for game in found] if name is None else BuiltinGame(found)
