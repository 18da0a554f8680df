"""Combinatorial games of your own, written as generators of their moves."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from typing import Any, Generic, ParamSpec, TypeAlias

from ._arguments import is_real
from ._value import Value

P = ParamSpec("P")

Term: TypeAlias = tuple["str | tuple[Rules[...], tuple[Any, ...]]", bool]
"""A source in the notation, or rules with their arguments; and whether it is negated."""

Option: TypeAlias = tuple[tuple[Term, ...], int]
"""The terms that a move leaves, and the points that it gains."""

Summand: TypeAlias = "Position | str | Value | int"


class Position:
    """A sum of games, as calling a function marked `impartial` or `partizan` gives.

    `+` adds another, a source in the notation or a `Value`; `-` swaps the players' roles; and
    `3 * g` is three copies. `0` is the position with no move, so `sum` works.
    """

    __slots__ = ("_terms",)

    def __init__(self, terms: tuple[Term, ...] = ()) -> None:
        self._terms = terms

    def __add__(self, other: Summand) -> Position:
        return Position(self._terms + terms_of(other))

    def __radd__(self, other: Summand) -> Position:
        return Position(terms_of(other) + self._terms)

    def __neg__(self) -> Position:
        return Position(tuple((part, not negated) for part, negated in self._terms))

    def __sub__(self, other: Summand) -> Position:
        return self + -Position(terms_of(other))

    def __rsub__(self, other: Summand) -> Position:
        return other + -self

    def __mul__(self, copies: int) -> Position:
        return Position((self if copies >= 0 else -self)._terms * abs(copies))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return self._terms == other._terms if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._terms)

    def __reduce__(self) -> tuple[type[Position], tuple[tuple[Term, ...]]]:
        return Position, (self._terms,)

    def __repr__(self) -> str:
        def written(part: str | tuple[Rules[...], tuple[Any, ...]], negated: bool) -> str:
            text = repr(part) if isinstance(part, str) else part[0]._write(part[1])
            return f"-({text})" if negated else text

        return " + ".join(written(*term) for term in self._terms) or "0"


def terms_of(position: object) -> tuple[Term, ...]:
    """The terms of anything that stands for a position."""
    if isinstance(position, Position):
        return position._terms
    if isinstance(position, str | Value):
        return ((str(position), False),)
    if is_real(position) and position == 0:
        return ()
    if isinstance(position, Rules):
        raise TypeError(f"{position.__name__} is a game: call it to get one of its positions")
    raise TypeError(
        f"{position!r} is not a position: call a game, as in f(n - 1), and add parts with +; "
        "for a number, write Value(n)"
    )


Varying: TypeAlias = "str | Callable[..., Summand]"
"""A source in the notation that has free variables, or a function from integers to a position."""


def varying(
    source: Varying,
) -> str | tuple[str, list[str], Callable[[list[int]], tuple[Term, ...]]]:
    """`source` as the engine takes it. A function's variables are its parameters with no default."""
    if isinstance(source, str):
        return source
    if not callable(source):
        raise TypeError(
            f'expected a source in the notation, such as "kayles(n)" or "0.77", or a function '
            f"from integers to a position, not {source!r}"
        )
    names = [
        name
        for name, parameter in inspect.signature(source).parameters.items()
        if parameter.default is parameter.empty
        and parameter.kind <= parameter.POSITIONAL_OR_KEYWORD
    ]
    name = getattr(source, "__name__", "")
    return name if name.isidentifier() else "game", names, lambda values: terms_of(source(*values))


class Rules(Generic[P]):
    """A game that is written in Python. Calling it gives a `Position`, and plays no move."""

    __name__: str
    __qualname__: str
    has_scores = False

    def __init__(self, moves: Callable[P, Iterable[Any]], is_partizan: bool) -> None:
        self.is_partizan, self._moves = is_partizan, moves
        self._signature = inspect.signature(moves)
        kinds = {parameter.kind for parameter in self._signature.parameters.values()}
        if kinds & {inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.VAR_KEYWORD}:
            raise TypeError("the parameters of a game may not be keyword-only")
        self._arity = len(self._signature.parameters)
        self.__name__ = self.__qualname__ = "game"
        functools.update_wrapper(self, moves, updated=())
        if inspect.isfunction(moves) and moves.__globals__.get(moves.__name__) is not moves:
            # This object takes the function's name, so say where pickle can find the function.
            moves.__qualname__ += "._moves"

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> Position:
        given: tuple[Any, ...] = arguments
        if keywords or len(given) != self._arity:
            bound = self._signature.bind(*arguments, **keywords)
            bound.apply_defaults()
            given = bound.args
        try:
            hash(given)
        except TypeError as error:
            advice = "use a tuple for a list, and a frozenset for a set"
            raise TypeError(f"{self._write(given)} cannot be hashed ({error}): {advice}") from None
        return Position((((self, given), False),))

    def __repr__(self) -> str:
        kind = "partizan" if self.is_partizan else "impartial"
        return f"<{kind} game {self.__name__}{self._signature}>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        """Pickles as a function does: by name, or under cloudpickle by value if it has none."""
        module = sys.modules.get(self.__module__) if self.__module__ != "__main__" else None
        if getattr(module, self.__qualname__, None) is self:
            return str(self.__qualname__)
        return _blank, (), vars(self)

    def _options(self, arguments: tuple[Any, ...], is_left: bool) -> Iterator[Option]:
        """The terms and the gain of each option of one player, for the engine."""
        moves: Callable[..., Iterable[Any] | None] = self._moves
        options = moves(*arguments)
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise TypeError(f"{self._write(arguments)} must yield its options, not {options!r}")
        if self.is_partizan:
            options = self._of_player(options, "left" if is_left else "right")
        return map(self._scored if self.has_scores else lambda to: (terms_of(to), 0), options)

    def _scored(self, move: Any) -> Option:
        match move:
            case (option, Integral() as gain):
                return terms_of(option), int(gain)
            case _:
                raise TypeError(
                    f"{self.__name__} is played for points, and yields {move!r}: expected a "
                    "position, and then the whole number that the move gains"
                )

    def _of_player(self, moves: Iterable[Any], wanted: str) -> Iterator[Any]:
        for move in moves:
            match move:
                case ("left" | "right" | "both" as player, option):
                    if player in (wanted, "both"):
                        yield option
                case ("left" | "right" | "both" as player, option, gain) if self.has_scores:
                    if player in (wanted, "both"):
                        yield option, gain
                case _:
                    raise TypeError(
                        f"{self.__name__} is partizan, and yields {move!r}: expected a pair of "
                        '"left", "right" or "both", and a position'
                    )

    def _write(self, arguments: tuple[Any, ...]) -> str:
        return f"{self.__name__}({', '.join(map(repr, arguments))})"


def _blank() -> Rules[...]:
    return object.__new__(Rules)


def impartial(moves: Callable[P, Iterable[Summand | tuple[Summand, int]]]) -> Rules[P]:
    """Makes a game of a generator that yields the position after each move.

    The arguments may be anything hashable. A call of the game only names a position, so play may
    be far deeper than Python's recursion limit. The generator may be run more than once for a
    position, and must yield the same each time.

    >>> from outplay import solve
    >>> @impartial
    ... def halve(n):
    ...     for k in range(1, n // 2 + 1):
    ...         yield halve(n - k)
    >>> solve(halve(10) + "nim(2)").grundy
    7
    """
    return Rules(moves, is_partizan=False)


def partizan(
    moves: Callable[P, Iterable[tuple[str, Summand] | tuple[str, Summand, int]]],
) -> Rules[P]:
    """Like `impartial`, for a generator that yields who may move with each position.

    That is `"left"`, `"right"` or `"both"`.

    >>> from outplay import solve
    >>> @partizan
    ... def stalk(edges):
    ...     for height, colour in enumerate(edges):
    ...         yield {"b": "left", "r": "right", "g": "both"}[colour], stalk(edges[:height])
    >>> solve(stalk("brb")).value
    Value('3/4')
    """
    return Rules(moves, is_partizan=True)


def scoring(game: Rules[P]) -> Rules[P]:
    """Makes an `impartial` or `partizan` game one for points: each move also yields its gain, last.

    >>> from outplay import solve
    >>> @scoring
    ... @impartial
    ... def row(coins):
    ...     if coins:
    ...         yield row(coins[1:]), coins[0]
    ...         yield row(coins[:-1]), coins[-1]
    >>> solve(row((4, 5, 1, 3))).score
    3
    """
    if not isinstance(game, Rules):
        raise TypeError("write @scoring above @impartial or @partizan")
    game.has_scores = True
    return game
