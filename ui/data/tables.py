"""Rows and notes as HTML, in which every name and cell is only text."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

import nncore as nn
from nncore.data.lists import cut_lists, label
from nncore.formulas.text import _, plain
from nncore.messages import N_, Message
from ui.shell import escape

ROWS = 40
COLUMNS = 40
LONGEST_LIST = 50_000  # characters; a longer one is downloaded instead
ROLES = {"number": N_("number"), "category": N_("category")}
USES = {
    "empty": N_("left out: empty"),
    "constant": N_("left out: constant"),
    "row number": N_("left out: row number"),
    "identifier": N_("left out: identifier"),
    "date": N_("left out: date"),
    "text": N_("left out: free text"),
    "copy": N_("left out: copies the target"),
    "target": N_("left out: another target"),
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
    st.html(f'<div class="data-table" tabindex="0"><table><tr>{corner}{head}</tr>{body}</table>{rest}</div>')


def roles(data: nn.Dataset) -> Tags:
    words = {
        name: USES[use.reason] if use.reason else ROLES.get(use.role, N_("date")) for name, use in data.uses.items()
    }
    tags = {name: (data.uses[name].role, _(word)) for name, word in words.items()}
    return tags | dict.fromkeys(data.targets, ("target", _("target")))


def title(text: str, detail: str = "") -> None:
    st.html(f'<p class="data-title">{escape.html(text)} <span>{escape.html(detail)}</span></p>')


def openable(message: Message) -> str:
    """As HTML. A message that lists only the first few things opens to show them all."""
    text, whole = escape.html(plain(message)), in_full(message, LONGEST_LIST)
    rest = _("That is only the start. Download the notes for all of it.") if len(whole) > LONGEST_LIST else ""
    opened = f"<div>{escape.html(whole)} <b>{escape.html(rest)}</b></div>"
    return f"<details><summary>{text}</summary>{opened}</details>" if whole else text


def notes(sentences: Sequence[str], messages: Sequence[Message], key: str = "") -> None:
    items = [f"<li>{item}</li>" for item in [*map(escape.html, sentences), *map(openable, messages)]]
    if items:
        st.html(f'<ul class="data-notes" tabindex="0">{"".join(items)}</ul>')
    if any(len(in_full(message, LONGEST_LIST)) > LONGEST_LIST for message in messages):
        said = [(plain(message), message) for message in messages]
        st.download_button(
            _("Download the notes"),
            lambda: "".join(f"{text}\n{in_full(message)}\n" for text, message in said),
            "notes.txt",
            key=f"data_notes.{key}",
            on_click="ignore",
            icon=":material/download:",
        )
        st.caption(_("The notes quote cells of your file."))


def in_full(message: Message, most: float = math.inf) -> str:
    """The lists of which a message shows only a part, a line each. They stop once they pass `most` characters."""
    parts, length = [], 0
    for listing in cut_lists(message):
        for at, item in enumerate(listing.items()):
            parts.append((", " if at else "\n") + item)
            if (length := length + len(parts[-1])) > most + 1:
                return "".join(parts)[1:]
    return "".join(parts)[1:]


def rounded(value: object) -> str:
    """An answer, without the digits that mean nothing."""
    if isinstance(value, float):
        return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
    return str(value)


def _cell(value: Any, kind: str) -> str:
    if pd.isna(value) or value == "":
        return '<span class="gap">–</span>'
    return escape.html((rounded(value) if kind == "answer" else label(value))[:200])
