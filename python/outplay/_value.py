"""The values of partizan games, as a type to calculate with."""

from __future__ import annotations

import contextlib
import math
import numbers
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from ._arguments import File
from ._display import Figure, figure
from ._engine import Form
from ._errors import InputError
from ._record import fraction

Operand: TypeAlias = "Value | Fraction | float"

FLOAT_BITS = 40
"""The most significant bits of a float that is taken for the fraction that it equals."""


class Value:
    """The canonical form of a game that always ends, in normal play.

    It is made from its notation, or from a number whose denominator is a power of two. The order
    is partial: of two confused values neither is greater, less or equal. A value is equal to the
    number that it is, and to a text that reads as it.

    >>> switch = Value("{2|-1}")
    >>> switch + Value("^*") > -2
    True
    >>> switch + switch, switch.temperature
    (Value('1'), Fraction(3, 2))
    """

    __slots__ = ("_form",)
    _form: Form

    def __init__(self, value: Operand | str = 0) -> None:
        form = Form(value) if isinstance(value, str) else _form_of(value)
        if form is None:
            raise TypeError(f"a value is made from a text or a number, not {value!r}")
        self._form = form

    @staticmethod
    def from_options(left: Iterable[Operand | str], right: Iterable[Operand | str]) -> Value:
        """The value of `{ left | right }`."""
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError("each player's options are a list, not one text")
        forms = ([Value(option)._form for option in side] for side in (left, right))
        return wrapped(Form.from_options(*forms))

    @property
    def outcome(self) -> str:
        """Who wins: `L`, `R`, `N` for the first player or `P` for the second."""
        return self._form.outcome()

    @property
    def left_options(self) -> list[Value]:
        """Left's options in the canonical form."""
        return [wrapped(form) for form in self._form.options(True)]

    @property
    def right_options(self) -> list[Value]:
        """Right's options in the canonical form."""
        return [wrapped(form) for form in self._form.options(False)]

    @property
    def number(self) -> Fraction | None:
        """The number that it is, if it is one."""
        return fraction(str(self)) if self._form.is_number() else None

    @property
    def grundy(self) -> int | None:
        """The size of the Nim heap that it equals, if there is one."""
        return self._form.nimber()

    @property
    def mean(self) -> Fraction:
        """What one copy is worth in a sum of many."""
        return fraction(self._form.mean().text())

    @property
    def temperature(self) -> Fraction:
        """The tax on moves above which nobody wants to move."""
        return fraction(self._form.temperature().text())

    @property
    def left_stop(self) -> Fraction:
        """The number at which best play stops when Left starts."""
        return fraction(self._form.stop(True).text())

    @property
    def right_stop(self) -> Fraction:
        """The number at which best play stops when Right starts."""
        return fraction(self._form.stop(False).text())

    @property
    def birthday(self) -> int:
        """The day on which it is born."""
        return int(self._form.birthday().text())

    @property
    def atomic_weight(self) -> Value | None:
        """How many ups it is worth beside a large Nim heap, or `None` if it is not all-small."""
        weight = self._form.atomic_weight()
        return None if weight is None else wrapped(weight)

    def cool(self, tax: Operand | str) -> Value:
        """The game in which each move costs `tax`."""
        return wrapped(self._form.cool(Value(tax)._form))

    def is_confused_with(self, other: Operand | str) -> bool:
        """Whether the first player wins the difference of the two."""
        return self._form.compare(Value(other)._form) is None

    def plot(self, file: File | None = None) -> Figure:
        """Its thermograph, also saved in an SVG or PNG `file` if one is named."""
        return figure(self._form.plot, file)

    def _with(self, other: object, operation: Callable[[Form, Form], Any]) -> Any:
        form = _form_of(other)
        return NotImplemented if form is None else operation(self._form, form)

    def __add__(self, other: Operand) -> Value:
        total: Value = self._with(other, lambda g, h: wrapped(g.add(h)))
        return total

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Value:
        difference: Value = self._with(other, lambda g, h: wrapped(g.add(h.negative())))
        return difference

    def __rsub__(self, other: Operand) -> Value:
        return (-self).__add__(other)

    def __neg__(self) -> Value:
        return wrapped(self._form.negative())

    def __mul__(self, copies: int) -> Value:
        if not isinstance(copies, numbers.Integral):
            return NotImplemented
        total, term = Value(), self if copies >= 0 else -self
        for bit in f"{abs(copies):b}":
            total = total + total + term if bit == "1" else total + total
        return total

    __rmul__ = __mul__

    def _is(self, other: object, *signs: int) -> bool:
        answer: bool = self._with(other, lambda g, h: g.compare(h) in signs)
        return answer

    def __lt__(self, other: Operand) -> bool:
        return self._is(other, -1)

    def __le__(self, other: Operand) -> bool:
        return self._is(other, -1, 0)

    def __gt__(self, other: Operand) -> bool:
        return self._is(other, 1)

    def __ge__(self, other: Operand) -> bool:
        return self._is(other, 1, 0)

    def __eq__(self, other: object) -> bool:
        with contextlib.suppress(InputError):
            form = Form(other) if isinstance(other, str) else _form_of(other)
            return NotImplemented if form is None else self._form == form
        return False

    def __hash__(self) -> int:
        return hash(self.number if self._form.is_number() else self._form)

    def __bool__(self) -> bool:
        return self._form.nimber() != 0

    def __float__(self) -> float:
        if self.number is None:
            raise InputError(f"{self} is not a number")
        return float(self.number)

    def __str__(self) -> str:
        return self._form.text()

    def __repr__(self) -> str:
        return f"Value({str(self)!r})"

    def __reduce__(self) -> tuple[type[Value], tuple[str]]:
        return Value, (str(self),)


def wrapped(form: Form) -> Value:
    """The value that has this canonical form."""
    value = object.__new__(Value)
    value._form = form
    return value


def _form_of(value: object) -> Form | None:
    if isinstance(value, Value):
        return value._form
    if isinstance(value, float):
        # A float that needs nearly all its bits, such as 0.1, stands for some other fraction.
        if not math.isfinite(value) or (
            not value.is_integer() and value.as_integer_ratio()[0].bit_length() > FLOAT_BITS
        ):
            raise InputError(f"{value!r} is not plainly dyadic: give it as a Fraction if it is")
        value = Fraction(value)
    if isinstance(value, numbers.Rational):
        # `str` refuses an integer of thousands of digits, and `Decimal` has no such limit.
        parts = (Decimal(int(part)) for part in (value.numerator, value.denominator))
        return Form("/".join(map(str, parts)).removesuffix("/1"))
    return None
