"""The picture: how well the network does, how it learnt, where it errs, and what it was given."""

import numpy as np
import pandas as pd
import streamlit as st

from nncore.unroll import layout_name
from ui import charts, colors, escape
from ui.i18n import _
from ui.own import tables
from ui.own.study import Study

HEIGHT = 235
POINTS = 2000  # drawn at most
WORST = 10


def picture(study: Study) -> None:
    with st.container(key="own_picture"):
        cards = st.columns(3, border=True, gap="small")
    for card, draw in zip(cards, (_scores, _curves, _confusion if study.data.classes else _scatter), strict=True):
        with card:
            draw(study)


def _title(text: str, detail: str = "") -> None:
    st.html(f'<p class="own-title">{escape.html(text)} <span>{escape.html(detail)}</span></p>')


def _scores(study: Study) -> None:
    result, classes, count = study.result, bool(study.data.classes), len(study.data.test_rows)
    _title(_("Accuracy") if classes else _("R²"), _("on {count:,} rows that it never saw", count=count))
    rivals = [
        (_("Network {layout}", layout=layout_name(study.model.network.sizes)), result.score),
        (_("Linear model"), result.linear_score),
        (_("Always the commonest class") if classes else _("Always the mean"), result.constant_score),
    ]
    bars = "".join(
        f"<div><span>{escape.html(name)}</span><b>{_score(score, classes)}</b>"
        f'<i><i style="width:{max(score, 0):.1%}"></i></i></div>'
        for name, score in rivals
    )
    st.html(f'<div class="own-scores">{bars}<p>{escape.html(_verdict(study))}</p></div>')


def _score(score: float, classes: bool) -> str:
    return f"{score:.1%}" if classes else "&lt; −9" if score < -9 else f"{score:z.3f}".replace("-", "−")


def _verdict(study: Study) -> str:
    result = study.result
    if len(study.data.test_rows) < 10:
        return _("So few test rows cannot tell the models apart.")
    if result.score <= max(result.constant_score, 0):
        return _("The network found nothing in these columns that predicts the target.")
    if abs(result.score - result.linear_score) <= result.margin:
        return _("Network and linear model are too close to call.")
    if result.score > result.linear_score:
        return _("The hidden units pay off: the network beats the linear model.")
    return _("The linear model does better here: hidden units do not help.")


def _curves(study: Study) -> None:
    history = study.model.history
    assert history is not None
    _title(_("Cost J"), _("with λ = {lam:g}, chosen by validation", lam=history.lam))
    lines = [
        charts.line(history.steps, history.train_costs, _("Training rows"), colors.FORWARD),
        charts.line(history.steps, history.test_costs, _("Test rows"), colors.NEUTRAL, "dash"),
    ]
    charts.show(lines, _("Step"), "J", HEIGHT, yaxis_rangemode="tozero")


def _confusion(study: Study) -> None:
    counts = study.result.confusion
    assert counts is not None
    _title(_("Mistakes"), _("{wrong:,} of {count:,}", wrong=counts.sum() - counts.trace(), count=counts.sum()))
    charts.confusion(counts, study.data.classes, HEIGHT)


def _scatter(study: Study) -> None:
    result = study.result
    _title(_("Predicted against true"), study.data.target)
    some = np.unique(np.linspace(0, len(result.true) - 1, POINTS).astype(int))
    true, predicted = result.true.to_numpy()[some], result.predicted.to_numpy()[some]
    ends = [true.min(), true.max()]
    marker = {"color": colors.FORWARD, "size": 6, "opacity": 0.6}
    points = {"type": "scatter", "mode": "markers", "x": true, "y": predicted, "marker": marker, "name": ""}
    diagonal = charts.line(ends, ends, "", colors.NEUTRAL, "dash")
    charts.show([diagonal, points], _("True"), _("Predicted"), HEIGHT, showlegend=False)


def what_was_read(study: Study) -> None:
    data, table = study.data, study.data.table
    rows, notes = st.columns([2, 1], gap="small")
    with rows:
        tables.show(table.frame, table.lines, tables.roles(data), [data.target])
    with notes:
        read = _(
            "{file}: {rows:,} rows, {columns:,} columns.",
            file=study.file.name,
            rows=len(table.frame),
            columns=table.frame.shape[1],
        )
        split = _(
            "{train:,} rows were used to train, and {test:,} kept aside to test.",
            train=len(data.train_rows),
            test=len(data.test_rows),
        )
        unnamed = [] if table.header else [_("The file has no header, so its columns are numbered.")]
        tables.notes([read, *unnamed, split], table.notes + data.notes, data.warnings)


def worst_rows(study: Study) -> None:
    data, worst = study.data, study.result.worst(WORST)
    rows = data.test_rows[worst]
    frame = data.table.frame.iloc[rows].reset_index(drop=True)
    # A line break is in no column's name, so these two cannot clash with one.
    answer, miss = _("predicted") + "\n", (_("P(wrong)") if data.classes else _("off by")) + "\n"
    added = {answer: study.result.predicted.iloc[worst].to_numpy(), miss: study.result.miss[worst]}
    st.caption(_("The test rows that the network got most wrong. A slip in the data often shows up here."))
    tags = {**tables.roles(data), answer: ("answer", ""), miss: ("answer", "")}
    tables.show(
        pd.concat([frame, pd.DataFrame(added)], axis=1), data.table.lines[rows], tags, [data.target, answer, miss]
    )
