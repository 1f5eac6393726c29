"""The course's notation as HTML, for the player. A symbol has the same colour wherever it stands."""

import math
from collections.abc import Iterable
from functools import lru_cache

ROLES = dict.fromkeys("xzah", "forward") | dict.fromkeys("δΔD", "delta")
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


def paint(html: str, role: str) -> str:
    return f'<span class="{role}">{html}</span>'


@lru_cache(maxsize=4096)
def sym(letter: str, layer: object = None, *index: object) -> str:
    """`sym("Θ", 2, 1, 0)` is Θ₁₀⁽²⁾, with its superscript above its subscript."""
    below = ("," if any(len(str(part)) > 1 for part in index) else "").join(map(str, index))
    above = "" if layer is None else f"({layer})"
    if above and below:
        scripts = f"<span class=scripts><span>{above}</span><span>{below}</span></span>"
    else:
        scripts = f"<sup>{above}</sup>" if above else f"<sub>{below}</sub>" if below else ""
    return paint(f"<var>{letter}</var>{scripts}", f"sym {ROLES.get(letter, 'plain')}")


def factor(value: float, role: str = "plain", digits: int = 4) -> str:
    """A number inside a product or a sum: in brackets if it is negative."""
    return paint(f"({num(value, digits)})" if value < 0 else num(value, digits), role)


def result(value: float | str, role: str = "plain", digits: int = 3) -> str:
    """What a step computes. "Predict first" hides it."""
    return paint(value if isinstance(value, str) else num(value, digits), f"result {role}")


def frac(top: object, bottom: object) -> str:
    return f"<span class=frac><span>{top}</span><span>{bottom}</span></span>"


def total(terms: Iterable[str], more: bool = False) -> str:
    """Terms joined by +, each kept on one line; `more` adds an ellipsis for those left out."""
    return " + ".join([*(paint(term, "term") for term in terms), *["⋯"] * more])


def transposed(html: str) -> str:
    return f"({html})<sup>T</sup>"
