"""Formulas and sentences in words, for a screen reader, which cannot see what stands above or below what."""

from nncore.formulas import tree
from nncore.formulas.sentences import Written, fill
from nncore.formulas.text import _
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
        case tree.Quantity():
            return speech(locale().notation.symbol(written))
        case tree.Symbol(letter, above, below):
            name = " ".join([letter, *(below.split(",") if "," in below else below)])
            return _("{symbol} upper {index}", symbol=name, index=above.strip("()[]")) if above else name
        case tree.Number(text=shown) | tree.Words(text=shown):
            return shown
        case tree.Operation(left, sign, right):
            return f"{speech(left)} {translate(_SIGNS.get(sign, sign))} {speech(right)}"
        case Message():
            return fill(written, speech)
        case tree.Letter():
            return speech(tree.Symbol(str(written)))
        case tree.Negative(inner):
            return "−" + speech(inner)
        case tree.Fraction(top, bottom):
            return _("the fraction {top} over {bottom},", top=speech(top), bottom=speech(bottom))
        case tree.Power(base, exponent) if exponent == tree.TRANSPOSE:
            return _("{matrix} transposed", matrix=speech(base.inner if isinstance(base, tree.Fenced) else base))
        case tree.Power(base, exponent):
            return _("{base} to the power {exponent}", base=speech(base), exponent=speech(exponent))
        case tree.Call(function, argument):
            return f"{speech(function)} {speech(argument)}"
        case tree.Fenced(inner, "||"):
            return _("the absolute value of {inner}", inner=speech(inner))
        case tree.Fenced(tree.Operation() as inner):
            return _("open bracket {inner} close bracket", inner=speech(inner))
        case tree.Sum(body, below, above) if below:
            limits = " … ".join(speech(limit) for limit in (below, above) if limit)
            return _("the sum over {limits} of {terms}", limits=limits, terms=speech(body))
        case tree.Sum(body):
            return _("the sum of {terms}", terms=speech(body))
        case tree.Table(rows):
            return "; ".join(", ".join(map(speech, row)) for row in rows)
        case tree.Marked(inner, "dropped"):
            return _("{entry}, dropped", entry=speech(inner))
        case tree.Fenced(inner) | tree.Marked(inner):
            return speech(inner)
    raise TypeError(written)
