"""Numbers as they are shown."""

import math
from collections.abc import Callable

import numpy as np

from nncore.formulas.tree import DOTS, Fenced, Formula, Marked, Number, Role, Table, Words, joined
from nncore.translation import locale, writing

MOST_TERMS = 5  # of a sum or a vector that are written out
ToNumber = Callable[[float, Role], Number]

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def num(value: float, digits: int = 3) -> str:
    """A number as plain text, with a true minus sign and no trailing zeros.

    Where the locale fixes the decimals, `digits` beyond four add to them, and a rounded number keeps its zeros.
    One of up to four digits, as typed ones mostly are, is then never rounded.
    """
    if not math.isfinite(value):
        return "∞"
    if value == 0:
        return "0"
    if (decimals := locale().decimals) is not None and abs(value) < 1e14:
        room = 14 - math.floor(math.log10(max(abs(value), 1)))  # of the digits that a float holds
        text = f"{value:z.{min(max(decimals + max(digits - 4, 0), _ending(value, 4)), room)}f}"
        is_exact = "." in text and math.isclose(float(text), value, rel_tol=1e-13)
        return (text.rstrip("0").rstrip(".") if is_exact else text).replace("-", "−")
    if 1e-4 <= abs(value) < 1e5:
        text = f"{value:.{max(0, digits - 1 - math.floor(math.log10(abs(value))))}f}"
        return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")
    mantissa, exponent = f"{value:.{max(digits - 2, 0)}e}".split("e")
    return mantissa.replace("-", "−") + "·10" + str(int(exponent)).translate(_RAISED)


def _ending(value: float, digits: int) -> int:
    """The decimals of a number that ends within so many digits, and otherwise 0."""
    ends = abs(value) >= 1e-9 and math.isclose(float(f"{value:.{digits}g}"), value, rel_tol=1e-13)
    return len(np.format_float_positional(value, digits, fractional=False, trim="-").partition(".")[2]) * ends


def roughly(value: float, digits: int) -> str:
    """As `num`, but a large number loses its further digits too: 72000, and not 71541."""
    return num(float(f"{value:.{digits}g}"), digits)


def value_of(text: str) -> float:
    """What `num` wrote, as a calculator would take it."""
    return float(text.replace("·10", "e").replace("∞", "inf").translate(_LOWERED))


def short(value: float, digits: int = 3) -> str:
    """For a unit or a matrix cell, where by default there is room for about six characters."""
    return num(value, digits if abs(value) >= 0.1 else digits - 1)


def compact(value: float) -> str:
    """For the inside of a unit, where more than four decimals would not fit."""
    if abs(value) >= 1000:
        return writing(decimals=None)(short)(value)
    return short(value) if (locale().decimals or 0) <= 4 else writing(decimals=4)(short)(value)


def score(value: float, percent: bool) -> str:
    """An accuracy, or a measure such as R² that has no floor."""
    return f"{value:.1%}" if percent else num(value) if value <= -10 else f"{value:z.3f}".replace("-", "−")


def number(value: float, role: Role = "plain", digits: int = 3) -> Number:
    return Number(value, num(value, digits), role)


def as_given(value: float, role: Role = "plain") -> Number:
    """One that a problem states, whole if it has up to ten digits."""
    with writing(decimals=max(locale().decimals or 0, _ending(value, 10))):
        return number(value, role)


def operand(shown: Number) -> Formula:
    """Inside a product or a sum, a negative number has brackets."""
    return Fenced(shown) if shown.value < 0 else shown


def result(value: float, role: Role = "plain", digits: int = 3) -> Formula:
    return Marked(number(value, role, digits), "result")


def vector(values: np.ndarray, role: Role, digits: int = 3) -> Fenced:
    entries = [Number(value, short(value, digits), role) for value in values[:MOST_TERMS].tolist()]
    return Fenced(joined(",", *entries, *[DOTS] * (len(values) > MOST_TERMS)), "[]")


def table(values: np.ndarray, role: Role = "plain", most: int = 10, write: ToNumber = number) -> Table:
    """A vector is a column. A matrix with more than `most` rows or columns shows its corner."""
    values = values.reshape(len(values), -1)
    down, across = (size if size <= most else MOST_TERMS for size in values.shape)
    rows = [[write(value, role) for value in row] for row in values[:down, :across].tolist()]
    more: list[Formula] = [DOTS] * (across < values.shape[1])
    return Table((*((*row, *more) for row in rows), *[(Words("⋮"),) * (across + len(more))] * (down < len(values))))
