"""Numbers as they are shown."""

import math

import numpy as np

from nncore.formulas.tree import DOTS, Fenced, Formula, Marked, Number, Role, joined

MOST_TERMS = 5  # of a sum or a vector that are written out

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def num(value: float, digits: int = 3) -> str:
    """A number as plain text, with a true minus sign and no trailing zeros."""
    if not math.isfinite(value):
        return "∞"
    if value == 0:
        return "0"
    if 1e-4 <= abs(value) < 1e5:
        text = f"{value:.{max(0, digits - 1 - math.floor(math.log10(abs(value))))}f}"
        return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")
    mantissa, exponent = f"{value:.{max(digits - 2, 0)}e}".split("e")
    return mantissa.replace("-", "−") + "·10" + str(int(exponent)).translate(_RAISED)


def roughly(value: float, digits: int) -> str:
    """As `num`, but a large number loses its further digits too: 72000, and not 71541."""
    return num(float(f"{value:.{digits}g}"), digits)


def value_of(text: str) -> float:
    """What `num` wrote, as a calculator would take it."""
    return float(text.replace("·10", "e").replace("∞", "inf").translate(_LOWERED))


def short(value: float, digits: int = 3) -> str:
    """For a unit or a matrix cell, where by default there is room for about six characters."""
    return num(value, digits if abs(value) >= 0.1 else digits - 1)


def score(value: float, percent: bool) -> str:
    """An accuracy, or a measure such as R² that has no floor."""
    return f"{value:.1%}" if percent else num(value) if value <= -10 else f"{value:z.3f}".replace("-", "−")


def number(value: float, role: Role = "plain", digits: int = 3) -> Number:
    return Number(value, num(value, digits), role)


def operand(shown: Number) -> Formula:
    """Inside a product or a sum, a negative number has brackets."""
    return Fenced(shown) if shown.value < 0 else shown


def result(value: float, role: Role = "plain", digits: int = 3) -> Formula:
    return Marked(number(value, role, digits), "result")


def vector(values: np.ndarray, role: Role, digits: int = 3) -> Fenced:
    entries = [Number(value, short(value, digits), role) for value in values[:MOST_TERMS].tolist()]
    return Fenced(joined(",", *entries, *[DOTS] * (len(values) > MOST_TERMS)), "[]")
