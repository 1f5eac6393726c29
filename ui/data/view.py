"""/data from top to bottom. It is a function because Streamlit keeps a script's globals, and with them the table."""

import time
from typing import Any

import streamlit as st

from nncore.data.lists import shortened
from nncore.formulas.text import _
from ui import jobs
from ui.data import controls, predicting, results, session, style
from ui.data.analysis import Analysis
from ui.data.session import Request, Session
from ui.settings import DATA, SAMPLE, UPLOAD, data_choice
from ui.settings.setup import Setup
from ui.shell import escape, navigation, page, visitors
from ui.shell.uploads import uploader

PATIENCE = 0.7  # seconds for which the old page stays as it is, before it offers to stop the work


def show() -> None:
    st.html(style.sheet())
    visitor = session.current()
    deadline = time.monotonic() + PATIENCE
    while (job := visitor.advance()) and _ends_by(deadline, job):
        pass
    if visitor.uploaded and SAMPLE.name not in st.query_params:
        st.query_params[SAMPLE.name] = UPLOAD  # so that a reload can tell if the upload has gone
    setup = Setup(SAMPLE, defaults={SAMPLE: UPLOAD} if visitor.uploaded else None)
    source = setup[SAMPLE]
    analysis = visitor.shown(source)

    _header(visitor, setup, analysis)
    with st.container(key="data_status", horizontal=True, vertical_alignment="center"):
        bar = _status(visitor, source, analysis, busy=job is not None)
    with st.container(key="data_failure"):
        controls.failure(visitor.request)
        if not analysis and not visitor.request:
            st.warning(data_choice.gone(), icon=":material/hourglass_disabled:")
    if analysis:
        results.picture(source, analysis)
        results.what_was_read(analysis)
        if not page.presenting():
            _below(visitor, source, analysis)
    if job:
        while (request := visitor.pending) and (job := visitor.advance()):
            job.wait(_doing(request), bar=bar)
        st.rerun()


@jobs.waiting()
def _ends_by(deadline: float, job: jobs.Job[Any]) -> bool:
    return job.done.wait(max(deadline - time.monotonic(), 0))


def _header(visitor: Session, setup: Setup, analysis: Analysis | None) -> None:
    source = setup[SAMPLE]
    with page.header(_("Your data")):
        uploader(_("Upload a table"), "data_file", session.upload, label_visibility="collapsed")
        offered = [name for name in SAMPLE.options if name != UPLOAD or visitor.uploaded or source == UPLOAD]
        setup.widget(SAMPLE, options=offered, label_visibility="collapsed", width=205)
        if analysis:
            controls.question(source, analysis, disabled=visitor.awaits_new_file)
            if box := page.settings(disabled=visitor.awaits_new_file):
                with box:
                    controls.settings(source, analysis)


def _status(visitor: Session, source: str, analysis: Analysis | None, busy: bool) -> Any:
    """One line: the work under way, or else the guess and what is being kept. Gives the place for a progress bar."""
    if busy:
        bar = st.container(key="data_progress").empty()
        st.button(_("Stop"), icon=":material/stop:", key="data_stop", on_click=session.stop)
        return bar
    if analysis:
        controls.guess(source, analysis)
    if visitor.holds_files:
        st.space("stretch")
        st.button(
            _("Remove my files"),
            icon=":material/delete:",
            type="tertiary",
            help=_(
                "They are kept in memory for this browser alone, until {minutes} minutes after you leave.",
                minutes=visitors.AWAY_MINUTES,
            ),
            on_click=session.remove_everything,
        )
    return None


def _doing(request: Request) -> str:
    name = shortened(request.file.name)
    return escape.markdown(_("Training on {file}…", file=name) if request.table else _("Reading {file}…", file=name))


def _below(visitor: Session, source: str, analysis: Analysis) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            _("Upload any table with a row for each example. It then works on the other pages too.")
            if source != UPLOAD
            else _("Your data now works on the other pages too, for you alone."),
            width="content",
        )
        st.page_link(
            navigation.page_at("backprop"),
            label=_("Step one of its rows through backpropagation"),
            icon=":material/arrow_forward:",
            query_params={DATA.name: source},
        )
    with st.container():
        model = predicting.model_in_use(visitor, analysis)
    predict, worst, save = st.tabs([_("Predict"), _("Mistakes"), _("Save and load")], key="data_tab", on_change="rerun")
    with predict:  # always, since it holds what was typed
        predicting.predict(visitor, model)
    if worst.open:
        with worst:
            results.mistakes(analysis)
    if save.open:
        with save:
            predicting.take_away(visitor, model)
