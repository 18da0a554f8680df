"""Results: the fields of the command's JSON, as attributes."""

import copy
import reprlib
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 200


class Field:
    """An attribute that is made from its JSON when it is first asked for."""

    def __init__(self, read: Callable[[Any], Any] | None, default: Any) -> None:
        self.read, self.default = read, default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, record: "Record | None", owner: type | None = None) -> Any:
        if record is None:
            return self
        value = record._fields.get(self.name, self.default)
        if self.read and value is not None:
            value = self.read(value)
        record.__dict__[self.name] = value
        return value


def field(read: Callable[[Any], Any] | None = None, default: Any = None) -> Any:
    """Declares a field. One that the JSON leaves out has the `default`."""
    return Field(read, default)


def each(read: Callable[[Any], Any]) -> Callable[[Any], list[Any]]:
    """The reader of a list whose items are read by `read`."""
    return lambda items: [read(item) for item in items]


def floats(numbers: Any) -> NDArray[np.float64]:
    """`numbers` as an array that the engine can borrow. It is copied only if it must be."""
    array = np.asarray(numbers)
    if array.dtype.kind == "c":
        raise TypeError("expected real numbers, not complex ones")
    return np.require(array, np.float64, ["C", "A"])


def by_infoset(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The reader of a strategy, which in a tree has a list for each information set."""
    return lambda items: each(read)(items) if items and isinstance(items[0], list) else read(items)


def fraction(text: str) -> Fraction:
    """The exact number that `text` writes."""
    # `Fraction` refuses a text of thousands of digits, and `Decimal` has no such limit.
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))


class Record:
    """A result. It pickles, and is equal to another that has the same fields."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints for it, as dictionaries and lists."""
        return copy.deepcopy(self._fields)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name not in self._fields:
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
            return self._fields[name]

    def __eq__(self, other: object) -> bool:
        return self._fields == other._fields if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        fields = (f"{name}={_brief.repr(getattr(self, name))}" for name in self._fields)
        return f"{type(self).__name__}({', '.join(fields)})"


class Printed(Record):
    """A result that prints, and displays in a notebook, as the command's text."""

    def __init__(self, fields: dict[str, Any], text: str) -> None:
        self._fields, self._text = fields, text

    def __str__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._text)
