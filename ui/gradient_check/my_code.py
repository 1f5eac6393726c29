"""Check my code: a snippet to run, a box for what it prints, and the diagnosis."""

import streamlit as st

from nncore import InputError
from nncore.data.limits import MAX_UNPACKED_BYTES
from nncore.diagnosis.assignments import ASSIGNMENTS, Assignment
from nncore.diagnosis.printout import MAX_CHARACTERS
from nncore.diagnosis.submission import read_submission
from nncore.diagnosis.verdict import mark
from nncore.formulas.text import _, plain
from nncore.scenes.gradient_check.verdicts import judgement_scene, specimen_scene
from ui import jobs
from ui.gradient_check import table
from ui.settings import CODE, PROBLEM
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import escape, player

PASTED, UPLOADS = "gradient.pasted", "gradient.uploads"


def show(setup: Setup, _chosen: Configuration) -> None:
    assignment = ASSIGNMENTS[setup[PROBLEM]]
    left, right = st.columns([19, 22], gap="medium")
    with left:
        _snippet(setup, assignment)
    with right:
        given = _hand_in()
        if not given:
            player.show(_specimen(setup[PROBLEM]), key="example")
            return
        try:
            sizes, is_file = assignment.network.sizes, isinstance(given, bytes)
            judged = jobs.run(
                lambda: mark(assignment, read_submission(given, sizes)), need=MAX_UNPACKED_BYTES * is_file
            )
        except InputError as error:
            st.error(escape.markdown(plain(error.message)), icon=":material/error:")
            return
        player.show(judgement_scene(judged).pack(), key="code")
    table.show(judged.check, _("Your gradient"))


def _snippet(setup: Setup, assignment: Assignment) -> None:
    st.subheader(_("1. Run this with your own cost function"), anchor=False)
    with st.container(horizontal=True):
        setup.widget(PROBLEM, label_visibility="collapsed")
        setup.widget(CODE, label_visibility="collapsed")
    octave = setup[CODE] == "octave"
    code, name = (assignment.octave, "check_gradient.m") if octave else (assignment.numpy, "check_gradient.py")
    st.code(code, "matlab" if octave else "python", wrap_lines=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(_("Download"), code, name, on_click="ignore", icon=":material/download:")
        st.caption(_("Your code stays with you. Only numbers are read here, and they never go into the link."))


def _hand_in() -> str | bytes:
    """What was pasted or uploaded, whichever came last."""

    def paste() -> None:
        st.session_state[UPLOADS] = st.session_state.get(UPLOADS, 0) + 1  # a new key empties the uploader

    st.subheader(_("2. Paste what it prints"), anchor=False)
    box, buttons = st.columns([2, 1])
    with box:
        text = st.text_area(
            _("Your gradient"),
            key=PASTED,
            height=96,
            max_chars=5 * MAX_CHARACTERS,
            placeholder=_("A column, a row, or the matrices one after another. J is optional."),
            on_change=paste,
            label_visibility="collapsed",
            persist_state="session",
        )
    with buttons:
        st.button(_("Check"), type="primary", width="stretch")  # leaving the box is what sends its text
        with st.popover(_("Upload a file"), icon=":material/upload:", width="stretch"):
            file = st.file_uploader(
                _("A .mat, .npy, CSV or text file"),
                key=f"{UPLOADS}.{st.session_state.get(UPLOADS, 0)}",
                max_upload_size=1,
                on_change=lambda: st.session_state.update({PASTED: ""}),
            )
    return (file.getvalue() or b"\n") if file else text.rstrip()  # an empty file gets a message too


@jobs.cached
def _specimen(problem: str) -> bytes:
    return specimen_scene(ASSIGNMENTS[problem]).pack()
