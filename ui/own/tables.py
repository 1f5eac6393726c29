"""Rows and notes as HTML, in which every name and cell is only text."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd
import streamlit as st

import nncore as nn
from nncore.data.words import label
from nncore.messages import Message
from ui import escape
from ui.i18n import N_, _, say, translate

ROWS = 40
COLUMNS = 40
NOTES = 30
USES = {
    "number": N_("number"),
    "category": N_("category"),
    "empty": N_("left out: empty"),
    "constant": N_("left out: constant"),
    "row number": N_("left out: row number"),
    "identifier": N_("left out: identifier"),
    "date": N_("left out: date"),
    "text": N_("left out: free text"),
    "copy": N_("left out: copies the target"),
    "chosen": N_("left out"),
}

Tags = Mapping[str, tuple[str, str]]  # a column's name → its CSS class, and the word below its name


def show(frame: pd.DataFrame, lines: Iterable[int], tags: Tags, first: Sequence[str] = ()) -> None:
    """The top left corner of a frame, with the columns `first` moved to the front."""
    names = [*first, *(name for name in frame.columns if name not in first)][:COLUMNS]
    kinds = [tags.get(name, ("", ""))[0] for name in names]
    head = "".join(
        f'<th class="{kind}">{escape.html(name[:200])}<small>{escape.html(tags.get(name, ("", ""))[1])}</small></th>'
        for name, kind in zip(names, kinds, strict=True)
    )
    body = "".join(
        f'<tr><td class="line">{line}</td>'
        + "".join(f'<td class="{kind}">{_cell(cell, kind)}</td>' for cell, kind in zip(row, kinds, strict=True))
        for line, row in zip(lines, frame.iloc[:ROWS][names].itertuples(index=False, name=None), strict=False)
    )
    rest = ""
    if len(frame) > ROWS or frame.shape[1] > COLUMNS:
        shown = _("Showing {rows} rows and {columns} columns.", rows=min(ROWS, len(frame)), columns=len(names))
        rest = f"<p>{escape.html(shown)}</p>"
    corner = f'<th class="line">{escape.html(_("line"))}<small></small></th>'
    st.html(f'<div class="own-table" tabindex="0"><table><tr>{corner}{head}</tr>{body}</table>{rest}</div>')


def roles(data: nn.Dataset) -> Tags:
    tags = {name: (use.role, translate(USES[use.reason or use.role])) for name, use in data.uses.items()}
    return tags | {data.target: ("target", _("target"))}


def notes(sentences: Sequence[str], messages: Sequence[Message], warnings: Sequence[Message] = ()) -> None:
    items = [("warning", say(warning)) for warning in warnings]
    items += [("", text) for text in [*sentences, *map(say, messages[:NOTES])]]
    if len(messages) > NOTES:
        items.append(("", _("And {count:,} more notes.", count=len(messages) - NOTES)))
    if items:
        listing = "".join(f'<li class="{kind}">{escape.html(text)}</li>' for kind, text in items)
        st.html(f'<ul class="own-notes" tabindex="0">{listing}</ul>')


def rounded(value: object) -> str:
    """An answer, without the digits that mean nothing."""
    if isinstance(value, float):
        return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
    return str(value)


def _cell(value: object, kind: str) -> str:
    if value is None or value != value:
        return '<span class="gap">–</span>'
    return escape.html((rounded(value) if kind == "answer" else label(value))[:200])
