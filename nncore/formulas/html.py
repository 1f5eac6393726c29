"""Formulas and sentences as HTML, for the player. `formulas.css` sets it."""

from functools import lru_cache
from html import escape

from nncore.formulas import tree
from nncore.formulas.notation import Notation
from nncore.formulas.sentences import Written, fill, spelled
from nncore.formulas.speech import speech
from nncore.messages import Message
from nncore.translation import locale

_MARKS = {"result": "<span class=result>{}</span>", "stressed": "<mark>{}</mark>", "dropped": "<s>{}</s>"}


def html(written: Written) -> str:
    match written:
        case tree.Quantity():
            return _quantity(written, locale().notation)
        case tree.Number(text=shown, role=role) | tree.Words(text=shown, role=role):
            return escape(shown) if role == "plain" else f"<span class={role}>{escape(shown)}</span>"
        case tree.Operation(left, sign, right):
            line = html(left) + escape(spelled(sign)) + html(right)
            return f"<span class=term>{line}</span>" if sign in tree.PRODUCTS and "+" not in line else line
        case Message():
            return fill(written, html, escape)
        case tree.Symbol(letter, above, below, role):
            above, below = escape(above), escape(below)
            scripts = f"<sup>{above}</sup>" if above else f"<sub>{below}</sub>" if below else ""
            if above and below:
                scripts = f"<span class=scripts><span>{above}</span><span>{below}</span></span>"
            upright = " class=upright" * (letter == "θ")  # whose italic looks like another letter, ϑ
            return f'<span class="sym {role}"><var{upright}>{escape(letter)}</var>{scripts}</span>'
        case tree.Letter():
            return html(tree.Symbol(str(written)))
        case tree.Negative(inner):
            return "−" + html(inner)
        case tree.Fraction(top, bottom):
            return f"<span class=frac><span>{html(top)}</span><span>{html(bottom)}</span></span>"
        case tree.Power(base, exponent):
            return f"{html(base)}<sup>{html(exponent)}</sup>"
        case tree.Call(function, tree.Fenced(tree.Quantity()) as argument):
            return f"<span class=term>{html(function)}{html(argument)}</span>"
        case tree.Call(function, argument):
            return html(function) + spelled("") * (not isinstance(argument, tree.Fenced)) + html(argument)
        case tree.Fenced(inner, brackets):
            return brackets[0] + html(inner) + brackets[1]
        case tree.Sum(body, below, above):
            first, last = (f"<span>{html(limit) if limit else ''}</span>" for limit in (below, above))
            return f"<span class=sigma>{last}<span>Σ</span>{first}</span>{html(body)}"
        case tree.Table(rows):
            cells = "".join(f"<span>{html(cell)}</span>" for row in rows for cell in row)
            return f'<span class=table style="--columns:{len(rows[0])}">{cells}</span>'
        case tree.Marked(inner, mark):
            return _MARKS[mark].format(html(inner))
    raise TypeError(written)


def typeset(written: Written) -> str:
    """A formula that stands by itself, with what a screen reader is to say of it."""
    return f'<span role=math aria-label="{escape(speech(written))}">{html(written)}</span>'


@lru_cache(maxsize=4096)
def _quantity(quantity: tree.Quantity, notation: Notation) -> str:
    return html(notation.symbol(quantity))
