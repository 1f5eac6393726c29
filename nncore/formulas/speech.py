"""Formulas and sentences in words, for a screen reader, which cannot see what stands above or below what."""

from nncore.formulas.sentences import Written, fill
from nncore.formulas.text import _
from nncore.formulas.tree import (
    TRANSPOSE,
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
from nncore.messages import N_, Message
from nncore.translation import locale, translate

_SIGNS = {  # it knows the others
    **dict.fromkeys(["", "×", "·"], N_("times")),
    "⊙": N_("times, entry by entry,"),
    "/": N_("divided by"),
    "−": N_("minus"),
    ":=": N_("becomes"),
    "and": ";",
}


def speech(written: Written) -> str:
    match written:
        case Quantity():
            return speech(locale().notation.symbol(written))
        case Symbol(letter, above, below):
            name = " ".join([letter, *(below.split(",") if "," in below else below)])
            return _("{symbol} upper {index}", symbol=name, index=above.strip("()[]")) if above else name
        case Number(text=shown) | Words(text=shown):
            return shown
        case Operation(left, sign, right):
            return f"{speech(left)} {translate(_SIGNS.get(sign, sign))} {speech(right)}"
        case Message():
            return fill(written, speech)
        case Letter():
            return speech(Symbol(str(written)))
        case Negative(inner):
            return "−" + speech(inner)
        case Fraction(top, bottom):
            return _("the fraction {top} over {bottom},", top=speech(top), bottom=speech(bottom))
        case Power(base, exponent) if exponent == TRANSPOSE:
            return _("{matrix} transposed", matrix=speech(base.inner if isinstance(base, Fenced) else base))
        case Power(base, exponent):
            return _("{base} to the power {exponent}", base=speech(base), exponent=speech(exponent))
        case Call(function, argument):
            return f"{speech(function)} {speech(argument)}"
        case Fenced(inner, "||"):
            return _("the absolute value of {inner}", inner=speech(inner))
        case Fenced(Operation() as inner):
            return _("open bracket {inner} close bracket", inner=speech(inner))
        case Sum(body, below, above) if below:
            limits = " … ".join(speech(limit) for limit in (below, above) if limit)
            return _("the sum over {limits} of {terms}", limits=limits, terms=speech(body))
        case Sum(body):
            return _("the sum of {terms}", terms=speech(body))
        case Marked(inner, "dropped"):
            return _("{entry}, dropped", entry=speech(inner))
        case Fenced(inner) | Marked(inner):
            return speech(inner)
    raise TypeError(written)
