"""Using a model: on a typed row, on a second file, and away from this page."""

import weakref
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

import nncore as nn
from nncore import exports
from nncore.data.lists import shortened
from nncore.data.preparing.encoding import Categories, Encoder, Scale
from nncore.data.reading.formats import File
from nncore.formulas.text import _, plain
from nncore.messages import Message
from nncore.models.model import Predictions
from nncore.translation import Locale, locale
from ui import jobs
from ui.data import controls, session, tables
from ui.data.analysis import Analysis
from ui.data.session import Answered, Session
from ui.jobs.memory_queue import BYTES_PER_BYTE
from ui.settings import MODEL
from ui.shell import escape
from ui.shell.uploads import uploader

MOST_TYPED = 60  # columns


def model_in_use(visitor: Session, analysis: Analysis) -> nn.Model:
    """The model that predicts and is exported: the one trained above, or one that was loaded."""
    if visitor.saved:
        name = shortened(visitor.saved[0])
        options = {False: _("The model trained above"), True: _("The saved model {file}", file=name)}
        controls.select(
            _("Predict with, and export"),
            "data_model_in_use",
            options,
            visitor.uses_saved,
            session.use_saved,
            width=360,
        )
        st.query_params.pop(MODEL.name, None)
        if visitor.uses_saved:
            st.query_params[MODEL.name] = "saved"  # so that a reload can tell if it has gone
    elif st.query_params.get(MODEL.name) == "saved":
        st.warning(_("The model that was loaded is no longer here. Until you load it again, the one above is in use."))
    visitor.model = visitor.saved[1] if visitor.saved and visitor.uses_saved else analysis.model
    return visitor.model


def predict(visitor: Session, model: nn.Model) -> None:
    typed, brought = st.columns(2, gap="large")
    with typed:
        _typed_row(visitor, model)
    with brought:
        uploader(_("Or predict every row of a file"), "data_rows", session.bring_rows)
        if visitor.rows:
            asked = model, visitor.rows, locale()
            if not visitor.answered or visitor.answered.asked != asked:
                need = 2 * BYTES_PER_BYTE * visitor.rows.size
                visitor.answered = jobs.run(partial(_answer, *asked), _("Reading…"), need)
            _file_of_rows(visitor.rows, visitor.answered)


def _typed_row(visitor: Session, model: nn.Model) -> None:
    inputs, answer = {encoder.column: encoder for encoder in model.recipe.inputs}, st.container()
    shown = list(inputs)
    if len(shown) > MOST_TYPED:
        label, key = (
            _("Columns to type. The others keep their median, or their first label."),
            f"data.typed.{hash(tuple(shown))}",
        )
        shown = st.multiselect(label, shown, shown[:3], key=key, max_selections=MOST_TYPED, placeholder=_("Column"))
    row = {
        name: each.labels[0] if isinstance(each, Categories) else _as_cell(each, each.median)
        for name, each in inputs.items()
    }
    with st.container(horizontal=True, height=300 if len(shown) > 12 else "content", border=False):
        row |= {name: _field(inputs[name], model.recipe.columns) for name in shown}
    if visitor.typed is None or visitor.typed[:2] != (model, row):  # every rerun asks again, and a wide row is slow
        visitor.typed = model, row, model.predictions(pd.DataFrame([row]), plain)
    found = visitor.typed[2]
    cells = [found.frame[name].tolist()[0] for name in found.answers] if found.answered[0] else []
    shares = cells[len(model.recipe.outputs) :]
    for encoder, value in zip(model.recipe.outputs, cells, strict=False):
        count = len(encoder.labels) if isinstance(encoder, Categories) else 0
        sure, shares = _("probability {share:.1%}", share=max(shares[:count])) if count else "", shares[count:]
        parts = map(escape.html, (encoder.column, tables.rounded(value), sure))
        answer.html('<p class="data-answer"><span>{}</span> <b>{}</b> <span>{}</span></p>'.format(*parts))
    tables.notes(found.frame[found.remarks].tolist() if found.remarks else [], [])


def _field(encoder: Encoder, columns: tuple[str, ...]) -> Any:
    """A widget for one input. Its key is the column's, so what was typed outlasts another language or another model."""
    label, options = (
        escape.markdown(encoder.column),
        dict[str, Any](
            key=f"data.typed.{hash((columns, *encoder.names, type(encoder), getattr(encoder, 'style', None)))}",
            width=170,
        ),
    )
    if isinstance(encoder, Categories):
        return st.selectbox(label, [*encoder.labels, *[""] * encoder.is_flag], **options)
    if encoder.style.date is not None:
        return st.text_input(label, _as_cell(encoder, encoder.median), **options)
    label += escape.markdown(f" ({encoder.style.unit})") if encoder.style.unit else ""
    return _as_cell(encoder, st.number_input(label, value=encoder.median, format="%g", **options))


def _as_cell(encoder: Scale, value: float) -> Any:
    """A number on the encoder's own scale, written so that it can mean nothing else."""
    if encoder.style.date == "":
        return str(timedelta(minutes=round(1440 * value)))
    if encoder.style.date:
        return str(date(1970, 1, 1) + timedelta(float(np.clip(value, -700_000, 2_900_000))))
    return f"{value:.12e}%" if encoder.style.unit == "%" else value


def _answer(model: nn.Model, rows: File, wording: Locale) -> Answered:
    table = None
    try:
        table = model.read(rows)
        return Answered((model, rows, wording), table, model.predictions(table, plain))
    except nn.InputError as error:
        return Answered((model, rows, wording), table, error.message)


def _file_of_rows(rows: File, answered: Answered) -> None:
    found, table = answered.outcome, answered.table
    with st.container(horizontal=True):
        if isinstance(found, Predictions) and table:
            separator, decimal = (";", table.decimal or ".") if table.separator == ";" else (",", ".")
            write = partial(exports.to_csv, separator=separator, decimal=decimal)
            _download(_("Download predictions"), write, found.frame, "predictions.csv", "text/csv", type="primary")
            if exports.fits_xlsx(found.frame):
                about = _("A spreadsheet opens 007 in a CSV file as 7. In a workbook it stays as written.")
                _download(".xlsx", exports.to_xlsx, found.frame, "predictions.xlsx", None, help=about)
        with st.popover(_("Read it another way")):
            controls.reading("data.rows", rows, table, session.read_rows_as)
        st.button(
            "", icon=":material/close:", help=_("Remove this file"), type="tertiary", on_click=session.remove_rows
        )
    if isinstance(found, Predictions):
        st.caption(_("The download holds every row of your file, beside its answer."))
    if isinstance(found, Message):
        st.error(escape.markdown(_("{file}: {problem}", file=rows.name, problem=plain(found))), icon=":material/error:")
        return
    remarks = [found.remarks] if found.remarks else []
    tables.show(found.frame, found.lines, dict.fromkeys(found.answers, ("answer", "")), found.answers[:4] + remarks)
    count = _(
        "{file}: {count:,} of {rows:,} rows answered.",
        file=rows.name,
        count=found.answered.sum(),
        rows=len(found.frame),
    )
    tables.notes([count], found.notes, "rows")


def take_away(visitor: Session, model: nn.Model) -> None:
    saving, loading = st.columns(2, gap="large")
    with saving:
        for label, about, make, name, mime in [
            (_("Model"), _("To load here later."), nn.save_model, "model.json", "application/json"),
            (_("Weights"), _("Theta1, Theta2, … for Octave."), exports.to_mat, "weights.mat", None),
            (_("Script"), _("The same predictions with NumPy alone."), exports.to_script, "model.py", "text/x-python"),
        ]:
            with st.container(horizontal=True, vertical_alignment="center"):
                _download(label, make, model, name, mime, width=150)
                st.caption(about)
        st.caption(_("These files hold no rows, but they do hold the data's column names, categories and scales."))
    with loading:
        uploader(_("Load a saved model, to predict with"), "data_model", session.load_model)
        if visitor.model_error:
            st.error(escape.markdown(plain(visitor.model_error)), icon=":material/error:")


def _download(
    label: str, make: Callable[[Any], Any], subject: object, name: str, mime: str | None, **more: Any
) -> None:
    """The button outlives its visitor, so it must not keep their data alive."""
    found = weakref.ref(subject)
    st.download_button(label, lambda: make(found()), name, mime, on_click="ignore", icon=":material/download:", **more)
