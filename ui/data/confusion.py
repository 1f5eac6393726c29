"""Which classes are taken for which: as a chart while they are few, and as a list and a table when they are many."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from nncore.formulas.text import _
from ui.shell import charts, escape

MOST_CHARTED = 10  # classes
LABEL_WIDTH = 42  # characters along the chart's foot
LISTED = 6


def card(counts: NDArray[np.intp], classes: Sequence[str], height: int) -> None:
    if fits_chart(classes):
        charts.confusion(counts, _short_names(classes), height)
        return
    wrong, names = counts * ~np.eye(len(counts), dtype=bool), _names(classes, 22)
    worst = [divmod(int(at), len(counts)) for at in np.argsort(-wrong, axis=None, kind="stable")[:LISTED]]
    rows = "".join(
        f"<div>{names[true]}<em>→</em>{names[said]}<b>{wrong[true, said]:,}</b>"
        f'<i style="width:{wrong[true, said] / wrong.max():.0%}"></i></div>'
        for true, said in worst
        if wrong[true, said]
    )
    lead = _("The commonest, true → predicted. All are under Mistakes, below.") if rows else _("Every row is right.")
    st.html(f'<div class="data-pairs"><p>{escape.html(lead)}</p>{rows}</div>')


def fits_chart(classes: Sequence[str]) -> bool:
    return len(classes) <= MOST_CHARTED and len(set(_short_names(classes))) == len(classes)


def _short_names(classes: Sequence[str], width: int = 0) -> list[str]:
    """Names that are too long lose the words that they all start with, and then their middle."""
    width = width or max(LABEL_WIDTH // len(classes), 10)
    words = [re.findall(r"[^\s_-]+[\s_-]*|[\s_-]+", name) for name in classes]
    shared = len(list(takewhile(lambda same: len(set(same)) == 1, zip(*(each[:-1] for each in words), strict=False))))
    if shared and max(map(len, classes)) > width:
        classes = ["…" + "".join(each[shared:]) for each in words]
    return [name if len(name) <= width else f"{name[: width * 2 // 3]}…{name[-(width // 4) :]}" for name in classes]


def _names(classes: Sequence[str], width: int) -> list[str]:
    """As HTML, with the whole name on hover."""
    pairs = zip(classes, _short_names(classes, width), strict=True)
    return [f'<span title="{escape.html(name[:300])}">{escape.html(short)}</span>' for name, short in pairs]


def table(counts: NDArray[np.intp], classes: Sequence[str]) -> None:
    """The whole matrix. It scrolls under its names, and a column has the number of its row."""
    names = _names(classes, 40)

    def cell(true: int, said: int) -> str:
        if not (count := counts[true, said]):
            return "<td></td>"
        kind, share = "right" if true == said else "wrong", count / counts[true].sum()
        return f'<td class="{kind}" style="--share:{share:.2f}">{count}</td>'

    def row(true: int) -> str:
        cells = "".join(cell(true, said) for said in range(len(classes)))
        return f"<tr><th><small>{true + 1}</small>{names[true]}</th>{cells}</tr>"

    head = "".join(f'<th title="{escape.html(name[:300])}">{k}</th>' for k, name in enumerate(classes, start=1))
    body = "".join(map(row, range(len(classes))))
    corner = escape.html(_("True ↓, predicted →"))
    st.html(f'<div class="data-matrix" tabindex="0"><table><tr><th>{corner}</th>{head}</tr>{body}</table></div>')
