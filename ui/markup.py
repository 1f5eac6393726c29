"""Pieces of HTML for pages that pass judgement. A verdict always has a sign as well as a colour."""

import json
import re
import unicodedata

from nncore.messages import Message
from ui import escape
from ui.i18n import say
from ui.notation import sym
from ui.scene import Spec

SIGNS = {"right": "✓", "wrong": "✗", "unclear": "?"}

_SYMBOL = re.compile(r"(?<![A-Za-z])([ΘδΔDazxh])(?![A-Za-z])([₀-₉]*)(?:⁽([^⁾]+)⁾)?")


def typeset(formula: str) -> str:
    """A plain formula such as δ₁⁽²⁾, in the notation's colours. «These» marks stress a part of it."""

    def symbol(match: re.Match[str]) -> str:
        letter, below, above = (unicodedata.normalize("NFKC", part or "") for part in match.groups())
        return sym(letter, above or None, *below)

    return _SYMBOL.sub(symbol, formula).replace("«", "<mark>").replace("»", "</mark>")


def sentence(message: Message) -> str:
    return re.sub(r"(?<= )-(?=\d)", "−", escape.html(say(message)))


def panel(area: str, html: str | list[str]) -> Spec:
    """A text panel that a stylesheet can find by the name of its area."""
    wrapped = [f"<div data-area={area}>{piece}</div>" for piece in ([html] if isinstance(html, str) else html)]
    return {"type": "text", "area": area, "html": wrapped[0] if isinstance(html, str) else wrapped}


def badge(outcome: str) -> str:
    return f'<span class="badge is-{outcome}">{SIGNS[outcome]}</span>'


def headline(outcome: str, title: str, *details: str) -> str:
    return f"<div class=headline role=status>{badge(outcome)}<b>{title}</b><p>{' '.join(details)}</p></div>"


def option(name: str, label: str, settings: dict[str, str], chosen: bool = False, sign: str = "") -> str:
    """A row in a list of choices. Its `name` lets it keep the keyboard's focus when the scene is redrawn."""
    state = f'name="{name}" aria-pressed={str(chosen).lower()} data-set="{escape.html(json.dumps(settings))}"'
    return f"<button class=option {state}><span>{label}</span>{sign}</button>"
