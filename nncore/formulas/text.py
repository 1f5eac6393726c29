"""Formulas and sentences as plain text, in the visitor's language: for a chart's labels, and for the page."""

from nncore.formulas import tree
from nncore.formulas.sentences import Written, fill, spelled
from nncore.messages import Message
from nncore.translation import locale

_ABOVE = str.maketrans("0123456789+−()ilLT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱˡᴸᵀ")
_BELOW = str.maketrans("0123456789+−ijkl", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗ")


def plain(written: Written) -> str:
    """It may quote the user's text, so escape it where it is shown."""
    match written:
        case Message():
            return fill(written, plain)
        case tree.Quantity():
            return plain(locale().notation.symbol(written))
        case tree.Symbol(letter, above, below):
            return letter + below.translate(_BELOW) + above.translate(_ABOVE)
        case tree.Number(text=shown) | tree.Words(text=shown):
            return shown
        case tree.Operation(left, sign, right):
            return plain(left) + spelled(sign) + plain(right)
        case tree.Letter():
            return plain(tree.Symbol(str(written)))
        case tree.Negative(inner):
            return "−" + plain(inner)
        case tree.Fraction(top, bottom):
            return "/".join(
                plain(tree.Fenced(part) if isinstance(part, tree.Operation) else part) for part in (top, bottom)
            )
        case tree.Power(base, exponent):
            return plain(base) + plain(exponent).translate(_ABOVE)
        case tree.Call(function, argument):
            return (
                plain(function)
                + " " * (function == tree.Words("ln") and not isinstance(argument, tree.Fenced))
                + plain(argument)
            )
        case tree.Fenced(inner, brackets):
            return brackets[0] + plain(inner) + brackets[1]
        case tree.Sum(body):
            return "Σ " + plain(body)
        case tree.Table(rows):
            return "[" + "; ".join(", ".join(map(plain, row)) for row in rows) + "]"
        case tree.Marked(inner):
            return plain(inner)
    raise TypeError(written)


def _(template: str, /, **values: object) -> str:
    """A sentence, with its `{values}` filled in."""
    return fill(Message(template, **values), plain)
