"""Formulas and sentences as plain text, in the visitor's language: for a chart's labels, and for the page."""

from nncore.formulas.sentences import Written, fill, spelled
from nncore.formulas.tree import (
    Call,
    Fenced,
    Fraction,
    Letter,
    Marked,
    Negative,
    Number,
    Operation,
    Power,
    Quantity,
    Sum,
    Symbol,
    Words,
)
from nncore.messages import Message
from nncore.translation import locale

_ABOVE = str.maketrans("0123456789+−()ilLT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱˡᴸᵀ")
_BELOW = str.maketrans("0123456789+−ijkl", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗ")


def plain(written: Written) -> str:
    """It may quote the user's text, so escape it where it is shown."""
    match written:
        case Message():
            return fill(written, plain)
        case Quantity():
            return plain(locale().notation.symbol(written))
        case Symbol(letter, above, below):
            return letter + below.translate(_BELOW) + above.translate(_ABOVE)
        case Number(text=shown) | Words(text=shown):
            return shown
        case Operation(left, sign, right):
            return plain(left) + spelled(sign) + plain(right)
        case Letter():
            return plain(Symbol(str(written)))
        case Negative(inner):
            return "−" + plain(inner)
        case Fraction(top, bottom):
            return "/".join(plain(Fenced(part) if isinstance(part, Operation) else part) for part in (top, bottom))
        case Power(base, exponent):
            return plain(base) + plain(exponent).translate(_ABOVE)
        case Call(function, argument):
            return (
                plain(function) + " " * (function == Words("ln") and not isinstance(argument, Fenced)) + plain(argument)
            )
        case Fenced(inner, brackets):
            return brackets[0] + plain(inner) + brackets[1]
        case Sum(body):
            return "Σ " + plain(body)
        case Marked(inner):
            return plain(inner)
    raise TypeError(written)


def _(template: str, /, **values: object) -> str:
    """A sentence, with its `{values}` filled in."""
    return fill(Message(template, **values), plain)
