"""Formulas as LaTeX, for math mode."""

import re
import unicodedata

from nncore.formulas import tree
from nncore.formulas.sentences import Written, fill
from nncore.messages import Message
from nncore.translation import locale

_COMMANDS = {
    **{"Θ": "Theta", "θ": "theta", "Δ": "Delta", "δ": "delta", "α": "alpha", "λ": "lambda", "ε": "varepsilon"},
    **{"×": "times", "·": "cdot", "⊙": "odot", "≈": "approx", "≥": "ge", "∂": "partial", "⋯": "cdots", "∞": "infty"},
    **{"η": "eta", "σ": "sigma", "Σ": "Sigma", "∇": "nabla", "ŷ": "hat{y}", "…": "dots", "⋮": "vdots"},
    **{"→": "to", "←": "leftarrow", "⇒": "Rightarrow"},
}
_MATH = str.maketrans({sign: f"\\{command} " for sign, command in _COMMANDS.items()} | {"−": "-", "′": "'"})
_SIGNS = {"": r"\,", ",": r",\ ", ";": r";\ ", "and": r",\quad "}
_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {sign: f"$\\{command}$" for sign, command in _COMMANDS.items()}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "−": "-"}
)


def inline(formula: Written) -> str:
    """Between dollars, which Markdown takes for mathematics only with no space inside them."""
    return f"${latex(formula).strip()}$"


def prose(message: Message) -> str:
    """For text mode."""
    return fill(message, lambda part: prose(part) if isinstance(part, Message) else f"${latex(part)}$", _escaped)


def _escaped(words: str) -> str:
    return words.translate(_ESCAPES)


def latex(formula: Written) -> str:
    match formula:
        case Message():
            return rf"\text{{{prose(formula)}}}"
        case tree.Quantity():
            return latex(locale().notation.symbol(formula))
        case tree.Symbol(letter, above, below):
            name = rf"\mathrm{{{letter}}}" if letter.isascii() and len(letter) > 2 else letter
            return (name + f"_{{{below}}}" * bool(below) + f"^{{{above}}}" * bool(above)).translate(_MATH)
        case tree.Number(text=shown):
            plain = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"^{{{unicodedata.normalize('NFKC', power[0])}}}", shown)
            return plain.translate(_MATH)
        case tree.Words(text=shown):
            return shown.translate(_MATH) if shown in _COMMANDS else rf"\text{{{_escaped(shown)}}}"
        case tree.Operation(left, sign, right):
            return latex(left) + _SIGNS.get(sign, f" {sign.translate(_MATH).strip()} ") + latex(right)
        case tree.Letter():
            return latex(tree.Symbol(str(formula)))
        case tree.Negative(inner):
            return "-" + latex(inner)
        case tree.Fraction(top, bottom):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"
        case tree.Power(base, exponent):
            raised = r"\mathsf{T}" if exponent == tree.TRANSPOSE else latex(exponent)
            return f"{{{latex(base)}}}^{{{raised}}}"
        case tree.Call(tree.Words(text=name), argument) if name.isalpha():
            return rf"\operatorname{{{name}}}{latex(argument)}"
        case tree.Call(function, argument):
            return latex(function) + latex(argument)
        case tree.Fenced(inner, brackets):
            body = latex(inner)
            is_tall = re.search(r"\\(frac|sum)", body)
            return rf"\left{brackets[0]}{body}\right{brackets[1]}" if is_tall else brackets[0] + body + brackets[1]
        case tree.Sum(body, below, above):
            limits = (f"{place}{{{latex(limit)}}}" for place, limit in [("_", below), ("^", above)] if limit)
            return rf"\sum{''.join(limits)} {latex(body)}"
        case tree.Table(rows):
            body = r" \\ ".join(" & ".join(map(latex, row)) for row in rows)
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        case tree.Marked(inner, mark):
            return {"result": "{}", "stressed": r"\boxed{{{}}}", "dropped": r"\underbrace{{{}}}_{{\times}}"}[
                mark
            ].format(latex(inner))
    raise TypeError(formula)
