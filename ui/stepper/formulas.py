"""How each activation and each cost is written, in symbols or with numbers put in, and how a line is worked."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ui.arithmetic import apart, digits_for
from ui.notation import factor, frac, result

# The losses as written below, from h. The lecture's own work from z. These only choose how many digits to show.
LOSS: dict[str, Callable[..., Any]] = {
    "logistic": lambda h, y: -(y * np.log(h) + (1 - y) * np.log(1 - h)),
    "softmax": lambda h, y: -y * np.log(h),
    **dict.fromkeys(["squared", "squared-sigmoid"], lambda h, y: (h - y) ** 2 / 2),
}


def worked(
    write: Callable[..., str],
    rule: Callable[..., Any] | None,
    operands: Sequence[tuple[float, str]],
    value: float,
    role: str = "plain",
    digits: int = 3,
    unlike: float | None = None,
) -> str:
    """A line with its numbers put in, and its result, to as many digits as make it work on a calculator.

    `write` and `rule` take the `operands`, each given with its colour: the one as HTML, and the other as numbers.
    A line that leaves terms out has no rule. The result gets the digits that tell it from the number it is `unlike`.
    """
    digits = digits if unlike is None else apart(value, unlike, digits)
    count, digits = (
        digits_for(rule, [number for number, _ in operands], value, digits) if rule else (digits + 1, digits)
    )
    if count is None:
        return result(value, role, digits)
    return f"{write(*(factor(number, colour, count) for number, colour in operands))} = {result(value, role, digits)}"


def g(name: str, z: str) -> str:
    """An activation, or an output function, applied to `z`."""
    return {
        "sigmoid": frac(1, f"1 + exp(−{z})"),
        "tanh": f"tanh({z})",
        "relu": f"max({z}, 0)",
        "linear": z,
        "softmax": frac(f"exp({z})", "Σ exp(<var>z</var>)"),
    }[name]


def slope(name: str, a: str) -> str:
    """g′(z), written with a = g(z)."""
    return {"sigmoid": f"{a} (1 − {a})", "tanh": f"(1 − {a}²)", "relu": f"[{a} &gt; 0]", "linear": "1"}[name]


def loss(name: str, h: str, y: str) -> str:
    if name == "logistic":
        return f"−[{y} ln {h} + (1 − {y}) ln(1 − {h})]"
    return f"−{y} ln {h}" if name == "softmax" else f"½ ({h} − {y})²"


def output_error(name: str, a: str, y: str) -> str:
    return f"({a} − {y}) × {slope('sigmoid', a)}" if name == "squared-sigmoid" else f"{a} − {y}"
