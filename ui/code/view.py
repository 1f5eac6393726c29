"""Check my code: a snippet to run, a box for what it prints, and the diagnosis."""

from contextlib import suppress
from html import escape

import streamlit as st

from nncore import InputError
from nncore.data.limits import MAX_UNPACKED_BYTES
from nncore.diagnosis.assignments import ASSIGNMENTS
from nncore.diagnosis.diagnose import diagnose
from nncore.diagnosis.printout import MAX_CHARACTERS
from nncore.diagnosis.report import Report
from nncore.diagnosis.snippets import SAVING, SNIPPETS
from nncore.diagnosis.submission import MAX_BYTES, read_variables, workspace
from nncore.formulas.notation import NOTATIONS, NOTES
from nncore.formulas.text import _
from nncore.scenes.gradient_check.reports import report_scene, specimen_scene
from nncore.translation import locale, writing
from ui import jobs
from ui.gradient_check import table
from ui.settings import CODE, OWN_NETWORK, PROBLEM
from ui.settings.setup import Setup
from ui.shell import page, player, uploads

PASTED, FILE = "code.pasted", "code.file"
MOST_ROWS = 5_000  # of the table of all weights


def show() -> None:
    setup = Setup(CODE, PROBLEM)
    is_own = setup[CODE] == OWN_NETWORK
    with page.header(_("Check my code")):
        setup.widget(CODE, label_visibility="collapsed", wrap=True)
    left, right = st.columns([19, 22], gap="medium")
    with left:
        _saving() if is_own else _snippet(setup)
    with right:
        if not (given := _hand_in(is_own)):
            player.show(_specimen(), key="example")
            return
        try:
            problem = None if is_own else setup[PROBLEM]
            report = jobs.run(
                lambda: _diagnosis(given, problem), need=MAX_UNPACKED_BYTES * (is_own or isinstance(given, bytes))
            )
        except InputError as error:
            page.error(error)
            return
        notation = NOTATIONS[report.notation] if locale().notation.name == NOTES.name else locale().notation
        with writing(notation=notation):
            player.show(report_scene(report, _way_to_the_step(report)).pack(), key="code")
    if len(report.check.indices) <= MOST_ROWS:
        table.show(report.check, _("Your gradient"), _("Right gradient"))


def _diagnosis(given: str | bytes, problem: str | None) -> Report:
    if problem:
        return ASSIGNMENTS[problem].diagnose(read_variables(given), jobs.tick)
    return diagnose(**workspace(read_variables(given)), progress=jobs.tick)


def _way_to_the_step(report: Report) -> str:
    with suppress(InputError):  # the network is too large for the steppers' editor
        if report.difference:
            address = escape(report.link(locale().notation.name).removeprefix("/"))
            return f'<button class=chip data-open="{address}">{_("See this step done right")} →</button>'
    return ""


def _snippet(setup: Setup) -> None:
    snippet = SNIPPETS[setup[CODE]]
    st.subheader(_("1. Run this with your own cost function"), anchor=False)
    code = snippet.code(ASSIGNMENTS[setup[PROBLEM]])
    with st.container(horizontal=True):
        setup.widget(PROBLEM, label_visibility="collapsed")
        st.download_button(_("Download"), code, snippet.file_name, on_click="ignore", icon=":material/download:")
    st.markdown(_(snippet.contract))
    st.code(code, snippet.language, wrap_lines=True)
    st.caption(_("Your code stays with you. Only numbers are read here, and they never go into the link."))


def _saving() -> None:
    st.subheader(_("1. Save or print your own variables"), anchor=False)
    st.markdown(
        _(
            "Any fully connected network will do, arranged in any usual way. Name the weights `W1`, `b1`, … or "
            "`Theta1`, …; their gradients `dW1`, `db1`, …, `D1`, … or `grad`; and the examples `X` and `Y`. Add `J` "
            "and `lam`. With `Z1`, `A1`, `dZ1`, … too, the first wrong array is found."
        )
    )
    for language, code in SAVING:
        st.code(code, language, wrap_lines=True)
    st.caption(_("Your code stays with you. Only numbers are read here, and only “See this step” puts them in a link."))


def _hand_in(is_own: bool) -> str | bytes:
    """What was pasted or uploaded, whichever came last."""
    st.subheader(_("2. Upload or paste them") if is_own else _("2. Paste what it prints"), anchor=False)
    box, buttons = st.columns([2, 1])
    with box:
        text = st.text_area(
            _("Your gradient"),
            key=PASTED,
            height=96,
            max_chars=2 * MAX_CHARACTERS,
            placeholder="W1 = [[0.1, 0.2], …" if is_own else _("All that it printed, prompts and all. J is optional."),
            on_change=_forget_file,
            label_visibility="collapsed",
            persist_state="session",
        )
    with buttons:
        st.button(_("Check"), type="primary", width="stretch", key="code_check")  # leaving the box sends its text
        with st.popover(_("Upload a file"), icon=":material/upload:", width="stretch"):
            label = _("A .mat, .npz, .npy, CSV or text file")
            uploads.uploader(label, "code_file", _keep_file, max_upload_size=MAX_BYTES // 10**6)
    if not (file := st.session_state.get(FILE)):
        return text.rstrip()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(file[0], width="stretch")
        st.button(_("Remove"), on_click=_forget_file, type="tertiary", icon=":material/close:")
    return file[1] or b"\n"  # an empty file gets a message too


def _keep_file(name: str, content: bytes) -> None:
    st.session_state[FILE] = name[:80], content


def _forget_file() -> None:
    st.session_state.pop(FILE, None)


@jobs.cached
def _specimen() -> bytes:
    return specimen_scene(ASSIGNMENTS["small"]).pack()
