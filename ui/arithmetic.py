"""How many digits to show, so that a line of arithmetic works on a calculator to its last one."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ui.notation import num, value_of

MOST_DIGITS = 15  # that a float holds
Writer = Callable[[float, int], str]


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
    result: ArrayLike,
    digits: int = 3,
    most: int = MOST_DIGITS,
    write: Writer = num,
) -> Digits:
    """Works the `rule` from the operands as they would be shown, with more and more digits, until it gives the result.

    A result that lies right between two roundings is shown with a digit more.
    """

    def shown(values: ArrayLike, count: int) -> Any:
        flat = [value_of(write(value, count)) for value in np.ravel(values).tolist()]
        return np.reshape(flat, np.shape(values))[()]

    wanted = {count: shown(result, count) for count in (digits, digits + 1)}
    for count in range(digits, most + 1):
        worked = rule(*(shown(operand, count) for operand in operands))
        for places in [digits] if count <= digits + 2 else wanted:
            if np.isfinite(worked).all() and np.array_equal(shown(worked, places), wanted[places]):
                return Digits(count, places)
    return Digits(None, digits)
