"""The picture: how well the network does, how it learned, where it errs, and what it was given."""

import numpy as np
import pandas as pd
import streamlit as st

from nncore.data.preparing.encoding import Categories
from nncore.formulas.text import _
from nncore.scenes import colors
from ui.data import confusion, score_card, tables
from ui.data.analysis import Analysis
from ui.shell import charts

HEIGHT = 235
POINTS = 2000  # drawn at most
WORST = 10
SHOWN_TARGET = "data_shown_target"


def picture(source: str, analysis: Analysis) -> None:
    with st.container(key="data_picture"):
        scores, curves, errors = st.columns(3, border=True, gap="small")
    with scores:
        score_card.draw(source, analysis)
    with curves:
        _curves(analysis)
    with errors:
        _errors(analysis)


def _curves(analysis: Analysis) -> None:
    history = analysis.model.history
    assert history is not None
    how = (
        _("with λ = {lam:g}, chosen by validation", lam=history.lam)
        if history.validated
        else _("with λ = {lam:g}", lam=history.lam)
    )
    tables.title(_("Cost J"), how)
    lines = [charts.line(history.steps, history.train_costs, _("Training rows"), colors.FORWARD)]
    if history.test_costs:
        lines.append(charts.line(history.steps, history.test_costs, _("Test rows"), colors.NEUTRAL, "dash"))
    charts.show(lines, _("Step"), "J", HEIGHT, yaxis_rangemode="tozero", showlegend=True)


def _shown_target(analysis: Analysis) -> int:
    names = list(analysis.result.true.columns)
    return names.index(name) if (name := st.session_state.get(SHOWN_TARGET)) in names else 0


def _errors(analysis: Analysis) -> None:
    result, outputs, heading, height = analysis.result, analysis.data.recipe.outputs, st.container(), HEIGHT
    if len(outputs) > 1:
        st.selectbox(_("Target"), list(result.true.columns), key=SHOWN_TARGET, label_visibility="collapsed")
        height -= 44
    at = _shown_target(analysis)
    if isinstance(output := outputs[at], Categories):
        counts = result.confusions[at]
        with heading:
            tables.title(
                _("Mistakes"), _("{wrong:,} of {count:,}", wrong=counts.sum() - counts.trace(), count=counts.sum())
            )
        confusion.card(counts, output.labels, height)
        return
    with heading:
        tables.title(_("Predicted against true"), output.column)
    some = np.unique(np.linspace(0, len(result.true) - 1, POINTS).astype(int))
    true, predicted = (frame[output.column].to_numpy()[some] for frame in (result.true, result.predicted))
    ends = [true.min(), true.max()]
    marker = {"color": colors.FORWARD, "size": 6, "opacity": 0.6}
    points = {"type": "scatter", "mode": "markers", "x": true, "y": predicted, "marker": marker, "name": ""}
    diagonal = charts.line(ends, ends, "", colors.NEUTRAL, "dash")
    charts.show([diagonal, points], _("True"), _("Predicted"), height, showlegend=False)


def what_was_read(analysis: Analysis) -> None:
    data, table, history = analysis.data, analysis.data.table, analysis.model.history
    assert history is not None
    rows, notes = st.columns([2, 1], gap="small")
    with rows:
        tables.show(table.frame, table.lines, tables.roles(data), data.targets)
    with notes:
        size = {"rows": len(table.frame), "columns": table.frame.shape[1]}
        said = [_("{file}: {rows:,} rows, {columns:,} columns.", file=analysis.file.name, **size)]
        if not table.header:
            said.append(_("The file has no header, so its columns are numbered."))
        if analysis.result.tested:
            parts = {"train": len(data.train_rows), "test": len(data.test_rows)}
            said.append(_("{train:,} rows were used to train, and {test:,} kept aside to test.", **parts))
        if history.rows < len(data.train_rows):
            said.append(_("The network saw a random {count:,} of the training rows.", count=history.rows))
        tables.notes(said, table.notes + data.notes)


def mistakes(analysis: Analysis) -> None:
    data, result, worst = analysis.data, analysis.result, analysis.result.worst(WORST)
    rows = result.rows[worst]
    frame = data.table.frame.iloc[rows].reset_index(drop=True)
    # A line break is in no column's name, so these cannot clash with one.
    added = {
        _("predicted {target}", target=name) + "\n": said.to_numpy()[worst] for name, said in result.predicted.items()
    }
    if data.task == "classification":
        added[_("P(wrong)") + "\n"] = result.miss[worst]
    elif len(added) == 1:
        added[_("off by") + "\n"] = (result.predicted - result.true).abs().to_numpy()[worst, 0]
    st.caption(_("The rows that the network got most wrong. A slip in the data often shows up here."))
    tags = {**tables.roles(data), **dict.fromkeys(added, ("answer", ""))}
    tables.show(pd.concat([frame, pd.DataFrame(added)], axis=1), data.table.lines[rows], tags, [*data.targets, *added])
    output = data.recipe.outputs[at := _shown_target(analysis)]
    if isinstance(output, Categories) and not confusion.fits_chart(output.labels):
        confusion.table(result.confusions[at], output.labels)
