"""Using a model: on a typed row, on a second file, and away from this page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

import nncore as nn
from nncore import exports
from nncore.data.encoding import Scale
from nncore.messages import Message
from nncore.model import Predictions
from ui import escape, work
from ui.i18n import _, say
from ui.own import controls, tables
from ui.own.study import File, Study
from ui.uploads import uploader

MOST_TYPED = 60  # columns


@dataclass
class Desk:
    """What a visitor has brought to one study. Another study starts with a clear desk."""

    token: str
    loaded: tuple[str, nn.Model] | None = None
    model_error: Message | None = None
    file: File | None = None
    table: nn.Table | None = None
    answers: Predictions | Message | None = None  # None until they are worked out
    typed: tuple[nn.Model, dict[str, Any], Predictions] | None = None

    def answer(self, model: nn.Model, row: dict[str, Any]) -> Predictions:
        """Keeps the last answer, since every rerun asks again and a wide row is slow to encode."""
        if self.typed is None or self.typed[:2] != (model, row):
            self.typed = model, row, model.predictions(pd.DataFrame([row]))
        return self.typed[2]

    def bring(self, file: File) -> None:
        self.file, self.table, self.answers = file, None, None

    def load(self, file: File | None) -> None:
        try:
            self.loaded = (file.name, nn.load_model(file.content)) if file else None
            self.model_error = self.answers = None
        except nn.InputError as error:
            self.model_error = error.message


def desk_for(study: Study) -> Desk:
    key = "own.desk"
    if key not in st.session_state or st.session_state[key].token != study.token:
        st.session_state[key] = Desk(study.token)
    return st.session_state[key]


def predict(study: Study, desk: Desk) -> None:
    model = study.model
    if desk.loaded:
        name, model = desk.loaded
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(escape.markdown(_("Predictions come from the saved model {file}.", file=name)))
            st.button(_("Use the model above"), on_click=desk.load, args=(None,))
    typed, brought = st.columns(2, gap="large")
    with typed:
        _typed_row(model, desk, f"own.typed.{study.token}.{id(model)}")
    with brought:
        uploader(_("Or predict every row of a file"), "own_rows", lambda name, content: desk.bring(File(name, content)))
        if desk.file:
            _file_of_rows(model, desk, desk.file)


def _typed_row(model: nn.Model, desk: Desk, key: str) -> None:
    inputs, answer = {encoder.column: encoder for encoder in model.recipe.inputs}, st.container()
    row = {name: each.median if isinstance(each, Scale) else each.labels[0] for name, each in inputs.items()}
    shown = list(inputs)
    if len(shown) > MOST_TYPED:
        label = _("Columns to type. The others keep their median, or their first label.")
        shown = st.multiselect(label, shown, shown[:3], key=key, max_selections=MOST_TYPED, placeholder=_("Column"))
    with st.container(horizontal=True, height=300 if len(shown) > 12 else "content", border=False):
        for name in shown:
            encoder, label, field = inputs[name], escape.markdown(name), f"{key}.{name}"
            if isinstance(encoder, Scale):
                row[name] = st.number_input(label, value=encoder.median, format="%g", key=field, width=170)
            else:
                row[name] = st.selectbox(label, encoder.labels, key=field, width=170)
    frame, names, notes = desk.answer(model, row)
    value, *shares = frame[names].iloc[0]
    sure = _("probability {share:.1%}", share=max(shares)) if shares else ""
    parts = map(escape.html, (model.recipe.output.column, tables.rounded(value), sure))
    answer.html('<p class="own-answer"><span>{}</span> <b>{}</b> <span>{}</span></p>'.format(*parts))
    tables.notes([], notes)


def _file_of_rows(model: nn.Model, desk: Desk, file: File) -> None:
    if desk.answers is None:
        try:
            desk.table = desk.table or work.run(file.read, _("Reading…"), heavy=file.is_large)
            desk.answers = work.run(partial(model.predictions, desk.table), heavy=file.is_large)
        except nn.InputError as error:
            desk.answers = error.message
    answers = desk.answers
    with st.container(horizontal=True):
        if isinstance(answers, Predictions):
            content = partial(exports.to_csv, answers.frame)
            _download(_("Download predictions"), content, "predictions.csv", "text/csv", type="primary")
        with st.popover(_("Read it another way")):
            controls.reading("own.rows", file, desk.table, desk.bring)
    if isinstance(answers, Message):
        st.error(escape.markdown(_("{file}: {problem}", file=file.name, problem=say(answers))), icon=":material/error:")
    elif desk.table:
        tags = dict.fromkeys(answers.answers, ("answer", ""))
        tables.show(answers.frame, desk.table.lines, tags, answers.answers[:4])
        tables.notes([_("{file}: {rows:,} rows predicted.", file=file.name, rows=len(answers.frame))], answers.notes)


def take_away(study: Study, desk: Desk) -> None:
    model = study.model
    saving, loading = st.columns(2, gap="large")
    with saving:
        for label, about, make, name, mime in [
            (_("Model"), _("To load here later."), nn.save_model, "model.json", "application/json"),
            (_("Weights"), _("Theta1, Theta2, … for Octave."), exports.to_mat, "weights.mat", None),
            (_("Script"), _("The same predictions with NumPy alone."), exports.to_script, "model.py", "text/x-python"),
        ]:
            with st.container(horizontal=True, vertical_alignment="center"):
                _download(label, partial(make, model), name, mime, width=150)
                st.caption(about)
    with loading:
        uploader(
            _("Load a saved model, to predict with"), "own_model", lambda name, content: desk.load(File(name, content))
        )
        if desk.model_error:
            st.error(escape.markdown(say(desk.model_error)), icon=":material/error:")
        elif desk.loaded:
            st.success(escape.markdown(_("Predictions come from the saved model {file}.", file=desk.loaded[0])))


def _download(label: str, content: Callable[[], Any], name: str, mime: str | None, **more: Any) -> None:
    st.download_button(label, content, name, mime, on_click="ignore", icon=":material/download:", **more)
