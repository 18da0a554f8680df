"""The keywords that several functions share, checked and put as the engine takes them."""

import numbers
import os
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypedDict, TypeVar

from ._errors import InputError
from ._progress import Bar, OnProgress

T = TypeVar("T")

File: TypeAlias = str | os.PathLike[str]
Allowance: TypeAlias = tuple[int | None, float | None, int | None, OnProgress | None]


class Limits(TypedDict, total=False):
    """The keywords that all long work takes."""

    timeout: float | None
    """Seconds after which to stop. Without it, work with no end in sight gives up after a
    count of steps that takes about 20."""
    max_memory: float | None
    """Bytes that the work may hold. The default is four fifths of what is free."""
    threads: int | None
    """How many threads to use at most. The default is one for each core."""
    progress: bool | OnProgress | None
    """Whether slow work shows a bar, which by default it does in a notebook or on a terminal;
    or a function that is called with `(unit, done, total)` about twenty times a second."""


class Layout(Limits, total=False):
    """The keywords that settle how a file is read, where it could be read in two ways."""

    header: bool | None
    """Whether the first line below any titles is a header: counts, sizes or the columns' labels."""
    index: bool | None
    """Whether the first column only numbers or labels the rows."""
    totals: bool | None
    """Whether to leave out a last row or column that sums up the others."""


class Loading(Layout, total=False):
    """The keywords of every function that loads a game in strategic form."""

    bimatrix: bool | None
    """Whether two blocks of rows, or cells such as `4,1`, are two players' payoffs."""


class Reading(Layout, total=False):
    """The keywords of every function that reads the notation."""

    rules: File | Iterable[File]
    """`.game` files whose definitions the source may use."""
    misere: bool
    """Whether the last mover loses."""
    proved_only: bool
    """Whether to raise `LimitError` rather than give a conjecture. It is true by default, but for
    `pattern`."""
    allow_read: bool
    """Whether the source may open files with `read`. By default it may not."""


def is_real(number: object) -> bool:
    """Whether it is a number of Python's or numpy's, and not a truth value."""
    return isinstance(number, numbers.Real) and not isinstance(number, bool)


def count(name: str, number: Any, least: int = 0) -> int:
    """`number` as a whole number of 64 bits. It may be written as a float, such as `1e6`."""
    if type(number) is not int and not is_real(number):
        raise TypeError(f"{name} must be a whole number, not {number!r}")
    if not least <= number < 2**64 or int(number) != number:
        raise InputError(f"{name} must be a whole number from {least} to 2**64 - 1, not {number!r}")
    return int(number)


def listed(given: Any) -> list[Any]:
    """The items of a collection, or a list of the one thing given. `None` is no item."""
    is_one = isinstance(given, str) or getattr(given, "ndim", None) == 0
    if isinstance(given, Iterable) and not is_one:
        return [*given]
    return [] if given is None else [given]


def stated(keywords: Any, *names: str) -> dict[str, bool | None]:
    """Takes `names` out of `keywords`. Each is true, false, or not said."""
    given = {name: keywords.pop(name, None) for name in names}
    return {name: None if value is None else bool(value) for name, value in given.items()}


def loading(keywords: Loading, seed: Any) -> dict[str, Any]:
    """Takes the keywords that say how to load a game out of `keywords`."""
    return {
        "seed": count("seed", seed),
        **stated(keywords, "header", "index", "totals", "bimatrix"),
    }


def reading(keywords: Reading) -> dict[str, Any]:
    """Takes the keywords that say how to read a source out of `keywords`."""
    return {
        "rules": listed(keywords.pop("rules")) if "rules" in keywords else [],
        "misere": bool(keywords.pop("misere", False)),
        "allow_read": bool(keywords.pop("allow_read", False)),
        **stated(keywords, "header", "index", "totals", "proved_only"),
    }


def lasting(limits: Limits) -> Allowance:
    """`limits` for work that goes on over many calls, and so shows no progress bar."""
    threads, timeout = limits.pop("threads", None), limits.pop("timeout", None)
    memory, progress = limits.pop("max_memory", None), limits.pop("progress", None)
    for name in limits:
        raise TypeError(f"unexpected keyword argument {name!r}")
    if timeout is not None and not is_real(timeout):
        raise TypeError(f"timeout must be a number of seconds, not {timeout!r}")
    if timeout is not None and not timeout >= 0:
        raise InputError(f"timeout must be at least 0 seconds, not {timeout!r}")
    return (
        None if threads is None else count("threads", threads, least=1),
        timeout,
        None if memory is None else count("max_memory", memory),
        progress if callable(progress) else None,
    )


def within(limits: Limits, work: Callable[[Allowance], T]) -> T:
    """Runs `work` under `limits`, and takes away its progress bar afterwards."""
    progress = limits.get("progress")
    allowance = lasting(limits)
    if callable(progress):
        return work(allowance)
    bar = Bar(progress)
    try:
        return work((*allowance[:3], bar.update))
    finally:
        bar.close()
