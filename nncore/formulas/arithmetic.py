"""How many digits to show, so that a line of arithmetic works on a calculator to its last one."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nncore.formulas.numbers import num, number, operand, result, value_of
from nncore.formulas.tree import Call, Fenced, Formula, Fraction, Negative, Number, Operation, Power, Role, Words, equal
from nncore.translation import locale

MOST_DIGITS = 15  # that a float holds
Writer = Callable[[float, int], str]

_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(["", "×", "·"], np.multiply),
    **{"+": np.add, "−": np.subtract, "/": np.divide, ">": np.greater, ",": lambda *pair: pair},
}
_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "exp": np.exp,
    "ln": np.log,
    "tanh": np.tanh,
    "max": max,
    "sign": np.sign,
}


class Digits(NamedTuple):
    operands: int | None  # None if no number of them will do, as when 1 − h has rounded to 0
    result: int


def apart(one: float, other: float, least: int = 3, most: int = MOST_DIGITS) -> int:
    """The digits that show two numbers to differ, with one to spare; `least` if not even the `most` do."""
    differ = {digits: num(one, digits) != num(other, digits) for digits in range(least - 1, most + 1)}
    return next((d for d in range(least, most + 1) if differ[d] and (differ[d - 1] or d == most)), least)


@np.errstate(all="ignore")
def digits_for(
    rule: Callable[..., Any],
    operands: Sequence[ArrayLike],
    answer: ArrayLike,
    digits: int = 3,
    most: int = MOST_DIGITS,
    write: Writer = num,
) -> Digits:
    """Works the `rule` from the operands as they would be shown, with more and more digits, until it gives the answer.

    An answer that lies right between two roundings is shown with a digit more.
    """

    def shown(values: ArrayLike, count: int) -> Any:
        flat = [value_of(write(value, count)) for value in np.ravel(values).tolist()]
        return np.reshape(flat, np.shape(values))[()]

    wanted = {count: shown(answer, count) for count in (digits, digits + 1)}
    for count in range(digits, most + 1):
        found = rule(*(shown(each, count) for each in operands))
        for places in [digits] if count <= digits + 2 else wanted:
            if np.isfinite(found).all() and np.array_equal(shown(found, places), wanted[places]):
                return Digits(count, places)
    return Digits(None, digits)


def calculate(formula: Formula) -> Any:
    """What a calculator makes of a line of numbers."""
    match formula:
        case Number(value):
            return value
        case Operation(left, sign, right):
            return _OPERATIONS[sign](calculate(left), calculate(right))
        case Negative(inner):
            return -calculate(inner)
        case Fraction(top, bottom):
            return np.divide(calculate(top), calculate(bottom))
        case Power(base, exponent):
            return calculate(base) ** calculate(exponent)
        case Call(Words(name), argument):
            return _FUNCTIONS[name](calculate(argument))
        case Fenced(inner):
            return calculate(inner)
    raise TypeError(formula)


def worked(
    line: Callable[..., Formula],
    operands: Sequence[tuple[float, Any]],
    value: float,
    role: Role = "plain",
    digits: int = 3,
    unlike: float | None = None,
    partial: bool = False,
) -> Formula:
    """The `line` with its operands (each with its role) put in, and its `value`, to digits that work on a calculator.

    A `partial` line leaves terms out, and cannot. The value gets the digits that tell it from the one it is `unlike`.
    """

    def rule(*values: float) -> Any:
        return calculate(line(*(Number(each, "") for each in values)))

    if unlike is not None and locale().decimals is None:
        digits = apart(value, unlike, digits)
    count, digits = (digits + 1, digits) if partial else digits_for(rule, [each for each, _ in operands], value, digits)
    shown = line(*(operand(number(*each, count or digits)) for each in operands))
    if count is None or isinstance(shown.inner if isinstance(shown, Fenced | Negative) else shown, Number):
        return result(value, role, digits)
    return equal(shown, result(value, role, digits))
