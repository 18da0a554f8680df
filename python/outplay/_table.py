"""Values or outcomes over a range of positions."""

from __future__ import annotations

import html
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _engine
from ._arguments import File, Reading, count, listed, reading, within
from ._display import Figure, figure, html_image, html_table
from ._errors import Error, InputError
from ._record import Record, field
from ._rules import Varying, varying
from ._value import wrapped

if TYPE_CHECKING:
    from typing_extensions import Unpack

SHOWN = 1000
"""The most cells that a notebook shows as a grid, and not as a plot."""
PER_ROW = 20
OF_VALUES = ("value", "temperature", "mean")
"""The tables whose cells are `Value`s."""


class Axis(Record):
    """One free variable, and its range."""

    name: str = field()
    to: int = field()
    """Its last value."""

    @property
    def from_(self) -> int:
        """Its first value."""
        return int(self._fields["from"])

    def _range(self) -> range:
        return range(self.from_, self.to + 1)


class Table:
    """What `table` found. It prints as the command's text, and numpy takes it for its `values`."""

    position: str
    read: list[str]
    """For each file, a line that says what was read and what was skipped."""
    axes: list[Axis]
    """The free variables, in order of first appearance."""
    of: str
    """What the cells hold: `grundy`, `value`, `temperature`, `mean`, `outcome`, `score`, or an
    expression's `number`."""
    values: NDArray[Any]
    """The cells, with an axis for each variable: integers, `Value`s or letters. It is a masked
    array if some positions are errors. Index 0 stands for the axis's first value."""
    proved: bool
    """False if some cell rests on a conjecture."""
    first_error: Error | None
    """Why the first masked cell has no value."""

    def __init__(self, found: dict[str, Any], lists_losing: bool) -> None:
        self.position, self.of, self.proved = found["position"], found["of"], found["proved"]
        self.axes, self.first_error = [Axis(axis) for axis in found["axes"]], found["first_error"]
        self.read = found["read"]
        self._lists_losing = lists_losing
        cells = _from_engine(self.of, found["cells"])
        if found["empty"] is not None:
            cells = np.ma.MaskedArray(cells, found["empty"])
        self.values = cells.reshape([len(axis._range()) for axis in self.axes])

    @property
    def losing(self) -> NDArray[Any]:
        """The positions that the second player wins: a row of the variables' values for each."""
        return _signed(self._restored().losing()).reshape(-1, len(self.axes))

    def plot(self, file: File | None = None) -> Figure:
        """A scatter of one axis or a heat map of two, also saved in an SVG or PNG `file`."""
        return figure(self._restored().plot, file)

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints for it, as dictionaries and lists."""
        return self._restored().fields()

    def _restored(self) -> _engine.Table:
        cells = _for_engine(self.of, np.asarray(self.values).ravel())
        axes = [(axis.name, axis.from_, axis.to) for axis in self.axes]
        about = (self.position, axes, self.proved, self._lists_losing)
        return _engine.Table(about, self.of, cells, np.ma.getmaskarray(self.values).ravel())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if self.first_error:
            raise InputError("some cells have no value: use `values`, in which they are masked")
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Table) else NotImplemented

    def __str__(self) -> str:
        return self._restored().text()

    def __repr__(self) -> str:
        doubt = "" if self.proved else ", not proved"
        return f"<Table of {self.of} for {self._extent()}{doubt}>"

    def _extent(self) -> str:
        ranges = (f"{axis.name} in {axis.from_}..{axis.to}" for axis in self.axes)
        return ", ".join([self.position, *ranges])

    def _repr_html_(self) -> str:
        note = repr(self)[1:-1]
        if self._lists_losing and len(losing := self.losing) <= SHOWN // PER_ROW:
            headings = ["losing", *(axis.name for axis in self.axes)]
            return html_table(headings, ([i, *at] for i, at in enumerate(losing)), note)
        if self.values.size > SHOWN or len(self.axes) > 2:
            if len(self.axes) <= 2:
                return f"{html_image(self.plot())}<p>{html.escape(note)}</p>"
            text = str(self) if self.values.size <= SHOWN else str(self.values)
            return f"<pre>{html.escape(text)}</pre><p>{html.escape(note)}</p>"
        cells, first = self.values.tolist(), self.axes[0]
        if len(self.axes) == 1:
            starts = range(0, len(cells), PER_ROW)
            rows = [[first.from_ + at, *cells[at : at + PER_ROW]] for at in starts]
            offsets = (f"+{i}" for i in range(min(PER_ROW, len(cells))))
            return html_table([first.name, *offsets], rows, note)
        rows = [[at, *row] for at, row in zip(first._range(), cells, strict=True)]
        return html_table(
            [f"{first.name} \\ {self.axes[1].name}", *self.axes[1]._range()], rows, note
        )


def _from_engine(of: str, cells: Any) -> NDArray[Any]:
    """The engine's `cells` as a flat array. Numbers come as a list if one is past `int64`."""
    if of in OF_VALUES:
        return np.fromiter(map(wrapped, cells), dtype=object)
    if of in ("number", "score"):
        return np.asarray(cells, object if isinstance(cells, list) else None)
    return _signed(cells) if of == "grundy" else cells.view("U1")


def _for_engine(of: str, cells: NDArray[Any]) -> Any:
    """The inverse of `_from_engine`."""
    if of in OF_VALUES:
        return [value._form for value in cells]
    if of in ("number", "score"):
        return cells.tolist() if cells.dtype == object else cells
    return cells.view(np.uint64 if of == "grundy" else np.uint32)


def _signed(numbers: NDArray[np.uint64]) -> NDArray[Any]:
    """The same memory as signed integers if all fit, since differences of those do not wrap."""
    return numbers if numbers.max(initial=0) >= 2**63 else numbers.view(np.int64)


def table(
    source: Varying,
    *,
    to: float | Iterable[float] = 20,
    from_: float | Iterable[float] = 0,
    of: Literal["value", "outcome", "temperature", "mean"] = "value",
    outcomes: bool = False,
    losing: bool = False,
    **options: Unpack[Reading],
) -> Table:
    """Tabulates a position as its free variables vary.

    >>> table("kayles(n)", to=7).values
    array([0, 1, 2, 3, 1, 4, 3, 2])
    >>> table("wythoff(a, b)", to=(1, 2)).losing.tolist()
    [[0, 0], [1, 2]]

    Args:
        source: Any definitions, then a position or an integer expression with free variables; a
            code such as `"0.77"`; or a function from integers to a position, such as an
            `impartial` game.
        to: The last value of all axes, or of each. It is included.
        from_: The first value of all axes, or of each.
        of: What to tabulate of each position.
        outcomes: Tabulate who wins and not values, which can be much quicker.
        losing: The same, and show the table as its list of losing positions.
        options: `misere`, `proved_only`, `rules`, `allow_read` and more (see `Reading`);
            `timeout`, `max_memory`, `threads` and `progress` (see `Limits`).
    """
    first = [count("from_", bound) for bound in listed(from_)]
    last = [count("to", bound) for bound in listed(to)]
    text, how, losing = varying(source), reading(options), bool(losing)
    if of not in (*OF_VALUES, "outcome"):
        raise InputError(f"of must be value, outcome, temperature or mean, not {of!r}")
    outcomes = bool(outcomes) or losing or of == "outcome"
    query = {"first": first, "last": last, "outcomes": outcomes, "of": of}
    return Table(within(options, lambda limits: _engine.table(text, how, query, limits)), losing)
