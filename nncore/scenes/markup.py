"""Pieces of HTML that several scenes use. A verdict always has a sign as well as a colour."""

import json
from html import escape

from nncore.formulas.html import html
from nncore.formulas.text import _
from nncore.messages import Message
from nncore.scenes.panels import Settings

SIGNS = {"right": "✓", "wrong": "✗", "unclear": "?"}


def sentence(template: str, /, **values: object) -> str:
    """Translated, with its formulas typeset and its other values escaped."""
    return html(Message(template, **values))


def button(label: str, settings: Settings, title: str = "") -> str:
    """An exported file leaves it out."""
    named = f' title="{escape(title)}" aria-label="{escape(title)}"' if title else ""
    return f'<button class=chip data-set="{escape(json.dumps(settings))}"{named}>{label}</button>'


def weight_picker(name: str, before: Settings, after: Settings) -> str:
    """A weight's `name` between the buttons that lead to its neighbours."""
    return button("‹", before, _("Previous weight")) + name + button("›", after, _("Next weight"))


def option(name: str, label: str, settings: Settings, chosen: bool = False, sign: str = "") -> str:
    """A row in a list of choices. Its `name` lets it keep the keyboard's focus when the scene is redrawn."""
    state = f'name="{name}" aria-pressed={str(chosen).lower()} data-set="{escape(json.dumps(settings))}"'
    return f"<button class=option {state}><span>{label}</span>{sign}</button>"


def badge(outcome: str) -> str:
    return f'<span class="badge is-{outcome}">{SIGNS[outcome]}</span>'


def headline(outcome: str, title: str, *details: str) -> str:
    return f"<div class=headline role=status>{badge(outcome)}<b>{title}</b><p>{' '.join(details)}</p></div>"


def stat(label: str, value: str) -> str:
    return f"<span class=stat><small>{label}</small><b>{value}</b></span>"
