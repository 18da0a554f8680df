"""Game trees that functions describe."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from ._arguments import count, is_real
from ._errors import InputError, LimitError
from ._record import Record, field

State = TypeVar("State")

MOST_NODES = 5_000_000
DEEPEST = 10_000


class InfoSet(Record):
    """What an information set and its actions are called."""

    label: str = field()
    actions: list[str] = field(list)


class Tree(Generic[State]):
    """A game tree, for `nash` and `learn`. It is walked once, when it is made.

    >>> import outplay
    >>> hide_and_guess = Tree(
    ...     "",
    ...     player=lambda sides: len(sides) if len(sides) < 2 else None,
    ...     infoset=lambda sides: "start",
    ...     actions=lambda sides: {side: sides + side for side in "HT"},
    ...     payoffs=lambda sides: (-1, 1) if sides[0] == sides[1] else (1, -1),
    ... )
    >>> outplay.nash(hide_and_guess).value
    0.0

    Args:
        root: The first state, which may be anything.
        player: Who acts in a state: a number from 0, `"chance"`, or `None` once play is over.
        infoset: All that this player knows. States with equal results look alike to them.
        actions: The name of each action with the state that it leads to, as a dictionary or as
            pairs. For chance, pairs of a probability and a state.
        payoffs: What each player gets in a state where play is over. `Fraction`s stay exact.
    """

    efg: str
    """The tree as the text of one of Gambit's `.efg` files."""

    def __init__(
        self,
        root: State,
        *,
        player: Callable[[State], int | str | None],
        infoset: Callable[[State], Hashable],
        actions: Callable[[State], Mapping[Any, State] | Iterable[tuple[Any, State]]],
        payoffs: Callable[[State], Iterable[Any]],
    ) -> None:
        writer, pending = _Writer(), [(root, 0)]
        while pending:
            state, depth = pending.pop()
            if depth > DEEPEST:
                raise InputError(f"play has not ended after {DEEPEST:,} moves")
            if len(writer.lines) >= MOST_NODES:
                raise LimitError(f"the tree has over {MOST_NODES:,} nodes")
            mover = player(state)
            if mover is None:
                writer.leaf(list(payoffs(state)))
                continue
            given = actions(state)
            pairs = list(given.items() if isinstance(given, Mapping) else given)
            if not pairs:
                raise InputError(f"{state!r} has no action, so its player should be None")
            if mover == "chance":
                writer.chance([probability for probability, _ in pairs])
            else:
                names = [str(name) for name, _ in pairs]
                writer.decision(count("a player", mover), infoset(state), names)
            pending += [(child, depth + 1) for _, child in reversed(pairs)]
        self.efg = writer.text()


class _Writer:
    """Writes the nodes of an `.efg` file, each before its children."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.players = 0
        self.numbers = itertools.count(1)
        self.infosets: dict[tuple[int, Hashable], tuple[int, list[str]]] = {}

    def leaf(self, payoffs: list[Any]) -> None:
        self.players = self.players or len(payoffs)
        paid = " ".join(_number("a payoff", payoff) for payoff in payoffs)
        self.lines.append(f't "" {next(self.numbers)} "" {{ {paid} }}')

    def chance(self, probabilities: list[Any]) -> None:
        listed = " ".join(f'"" {_number("a probability", p)}' for p in probabilities)
        self.lines.append(f'c "" {next(self.numbers)} "" {{ {listed} }} 0')

    def decision(self, player: int, infoset: Hashable, names: list[str]) -> None:
        number, known = self.infosets.setdefault((player, infoset), (next(self.numbers), names))
        if known != names:
            raise InputError(f"the information set {infoset!r} has the actions {known} and {names}")
        listed = " ".join(map(_quoted, names))
        self.lines.append(f'p "" {player + 1} {number} {_quoted(str(infoset))} {{ {listed} }} 0')

    def text(self) -> str:
        for player in (player for player, _ in self.infosets if player >= self.players):
            raise InputError(f"player {player} moves, but there are {self.players} payoffs")
        names = '"" ' * self.players
        return "\n".join([f'EFG 2 R "" {{ {names}}} ""', *self.lines, ""])


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _number(what: str, number: Any) -> str:
    if not is_real(number):
        raise InputError(f"{what} must be a number, not {number!r}")
    return str(number + 0)
