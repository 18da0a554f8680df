"""From the ways to give a game with payoffs to the engine's own."""

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Allowance, File, count
from ._engine import Strategic
from ._errors import InputError
from ._record import floats
from ._smooth import SmoothGame, engine_game
from ._tree import Tree

Payoffs: TypeAlias = File | ArrayLike | Mapping[str, Any] | list[list[Any]] | Tree[Any]
Game: TypeAlias = Payoffs | SmoothGame


def load(game: Game, second: Payoffs | None, how: dict[str, Any], limits: Allowance) -> Any:
    """The game of the row player's payoffs, and of the column player's if they are given."""
    if isinstance(game, SmoothGame):
        if second is not None:
            raise InputError(
                "a SmoothGame has all the players' payoffs, and takes no second matrix"
            )
        return engine_game(game)
    first = _payoffs(game, how, limits)
    # Another seed, or two random matrices would be the same.
    other = {**how, "seed": (how["seed"] + 1) % 2**64}
    return first if second is None else first.against(_payoffs(second, other, limits))


def _payoffs(game: Payoffs, how: dict[str, Any], limits: Allowance) -> Strategic:
    if isinstance(game, str):
        return Strategic.load(game, how, limits)
    if isinstance(game, os.PathLike):
        return Strategic.file(game, how, limits)
    if isinstance(game, Tree):
        try:
            return Strategic.read(game.efg, limits)
        except InputError as error:
            # Its place is in a text that the user did not write.
            raise InputError(error.message) from None
    if isinstance(game, Mapping):
        return _polymatrix(game, limits)
    array = _array(game)
    if array.ndim == 2:
        if _is_rounded(array):
            return Strategic.read(exact_json(array.tolist()), limits)
        return Strategic.zero_sum(floats(array))
    if array.ndim < 2 or len(array) != array.ndim - 1:
        raise InputError(
            f"payoffs of shape {array.shape} are no game: give a matrix, or an array of shape "
            "(players, actions of the first, actions of the second, ...)"
        )
    players, *actions = array.shape
    if _is_rounded(array):
        names, sizes = '"" ' * players, " ".join(map(str, actions))
        entries = " ".join(map(str, array.ravel(order="F").tolist()))
        return Strategic.read(f'NFG 1 R "" {{ {names}}} {{ {sizes} }}\n{entries}', limits)
    return Strategic.table(actions, floats(array).reshape(players, -1))


def _polymatrix(game: Mapping[str, Any], limits: Allowance) -> Strategic:
    try:
        edges = [([*edge["players"]], edge["matrix"]) for edge in game["edges"]]
    except (KeyError, TypeError):
        shape = '{"edges": [{"players": [0, 1], "matrix": [[1, -1], [-1, 1]]}]}'
        raise InputError(f"a polymatrix game is {shape}") from None
    edges = [([count("a player", p) for p in pair], _array(matrix)) for pair, matrix in edges]
    if any(len(pair) != 2 or matrix.ndim != 2 for pair, matrix in edges):
        raise InputError("each edge has two players and a matrix")
    if not any(_is_rounded(matrix) for _, matrix in edges):
        return Strategic.polymatrix([(pair, floats(matrix)) for pair, matrix in edges])
    exact = [{"players": pair, "matrix": matrix.tolist()} for pair, matrix in edges]
    return Strategic.read(exact_json({"edges": exact}), limits)


def _array(payoffs: Any) -> NDArray[Any]:
    if np.ma.is_masked(payoffs):
        raise InputError("some payoffs are masked")
    try:
        array = np.asarray(payoffs)
    except ValueError:
        raise InputError("the rows of the payoffs are not all equally long") from None
    # numpy makes floats of a list that has a huge integer.
    is_lossy = array.dtype.kind == "f" and isinstance(payoffs, list | tuple) and _is_huge(array)
    return np.asarray(payoffs, dtype=object) if is_lossy else array


def _is_huge(array: NDArray[Any]) -> bool:
    return max(float(array.max(initial=0)), -float(array.min(initial=0))) >= 2**53


def _is_rounded(array: NDArray[Any]) -> bool:
    """Whether floats could lose something of it: it holds fractions, texts or huge integers."""
    return array.dtype.kind in "OU" or (array.dtype.kind in "iu" and _is_huge(array))


def exact_json(data: Any) -> str:
    """`data` as JSON in which a fraction is a text such as `"1/3"`."""
    return json.dumps(data, default=lambda it: it.tolist() if hasattr(it, "tolist") else str(it))


def profile(strategies: Any) -> list[list[float]]:
    """A list of numbers for each player, of whom one who picks a number may give it bare."""
    return [floats(laid_out(strategy)).ravel().tolist() for strategy in strategies]


def laid_out(strategy: Any) -> Any:
    """A strategy, with its lists laid end to end if it has one for each information set."""
    is_nested = isinstance(strategy, list | tuple) and all(np.ndim(part) == 1 for part in strategy)
    return [p for part in strategy for p in part] if is_nested else strategy
