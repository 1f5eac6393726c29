"""/homework from top to bottom. The homework is the session's alone, and is in no link."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from nncore import InputError
from nncore.data.limits import MAX_UNPACKED_BYTES
from nncore.data.spelling import inert
from nncore.formulas.text import _, plain
from nncore.homework.answers import LARGEST
from nncore.homework.class_picture import class_scene
from nncore.homework.homework import Homework, new_homework
from nncore.homework.marks import Marks
from nncore.homework.saving import load_homework, save_homework
from nncore.practice.exercises import HOMEWORK
from nncore.practice.variants import Form
from nncore.scenes.panels import Text
from nncore.scenes.practice import sheets
from nncore.scenes.scene import Scene
from nncore.translation import locale
from ui import jobs
from ui.practice import form
from ui.settings import HOMEWORK_VIEW, QUESTIONS
from ui.settings.setup import Setup
from ui.shell import escape, page, player, uploads


@dataclass
class Session:
    homework: Homework | None = None
    is_saved: bool = False
    answers: bytes | None = None  # waiting to be marked
    marks: Marks | None = None
    refusal: InputError | None = None


def _session() -> Session:
    return st.session_state.setdefault("homework", Session())


def show() -> None:
    setup, session = Setup(HOMEWORK_VIEW, *form.SETTINGS, defaults={QUESTIONS: HOMEWORK}), _session()
    with page.header(_("Homework")):
        setup.widget(HOMEWORK_VIEW, label_visibility="collapsed")
    if session.refusal:
        page.error(session.refusal)
        session.refusal = None
    _setting(setup) if setup[HOMEWORK_VIEW] == "set" else _marking()


def _setting(setup: Setup) -> None:
    session, (left, right) = _session(), st.columns([11, 10], gap="large")
    with left:
        setup.widget(QUESTIONS)
        form.network_widgets(setup)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            students = st.text_area(
                _("Class list"),
                key="homework.students",
                placeholder=_("A line for each student: an identifier, and a name if you like"),
                height=124,
                persist_state="session",
            )
            with st.container(width=210):
                title = st.text_input(_("Title"), key="homework.title", max_chars=100, persist_state="session")
                is_asked = st.button(_("Make the homework"), type="primary", key="homework_make", width="stretch")
        try:
            chosen, questions = form.form_of(setup), setup[QUESTIONS]
            if is_asked:
                session.homework = jobs.run(
                    lambda: new_homework(students, chosen, questions, title, locale(), jobs.tick)
                )
                session.is_saved, session.marks = False, None
        except InputError as error:
            page.error(error)
            return
    with right:
        if session.homework:
            _files(session.homework, students)
        else:
            st.caption(_("A sheet will look like this, in the notation and the language chosen at the top right."))
            player.show(_specimen(chosen, questions), key="specimen")


@jobs.cached
def _specimen(chosen: Form, questions: tuple[str, ...]) -> bytes:
    homework = new_homework(["–"], chosen, questions, "", locale(), jobs.tick)
    with homework.writing():
        return Scene(
            "on-paper specimen-sheet", [Text("only", sheets.exercise_page(homework.spare_sheet("")).body)]
        ).pack()


def _summary(homework: Homework) -> None:
    counts = _(
        "{students:,} students, {questions} questions",
        students=len(homework.students),
        questions=len(homework.questions),
    )
    st.markdown(f"**{escape.markdown(homework.title)}** · {counts}")


def _files(homework: Homework, students: str) -> None:
    session = _session()
    _summary(homework)
    st.subheader(_("1. Keep the homework file"), anchor=False)
    st.markdown(
        _(
            "It holds the secret from which the numbers come. You need it to mark, the server keeps no copy, and "
            "students must not see it."
        )
    )
    with st.container(horizontal=True):
        st.download_button(
            _("Homework file"),
            save_homework(homework),
            "homework.json",
            on_click=_note_saved,
            icon=":material/key:",
            type="secondary" if session.is_saved else "primary",
            key="homework_save",
        )
        if st.button(_("Add new students from the list"), help=_("Those who have a variant keep it.")):
            session.homework = jobs.run(lambda: homework.with_students(students, jobs.tick))
            session.is_saved &= session.homework == homework
            st.rerun()
    download = partial(page.download, disabled=not session.is_saved)
    st.subheader(_("2. Hand it out"), anchor=False)
    with st.container(horizontal=True):
        download(_("Sheets to print"), homework.sheets, "sheets.html")
        download(_("A file for each student"), homework.sheets_zip, "sheets.zip")
        download(_("Table for the answers"), homework.answer_form, "answers.csv")
    st.caption(_("Or let your platform draw the variants and mark them:"))
    with st.container(horizontal=True):
        download("Moodle XML", homework.moodle, "moodle.xml")
        download("Canvas QTI", homework.qti, "canvas.zip")
    st.subheader(_("3. For you"), anchor=False)
    with st.container(horizontal=True):
        download(_("Worked key"), homework.key, "key.html")
        download(_("Key as CSV"), homework.key_csv, "key.csv")


def _note_saved() -> None:
    _session().is_saved = True


def _marking() -> None:
    session, (left, right) = _session(), st.columns(2)
    with left:
        uploads.uploader(_("1. Your homework file"), "homework_file", _load, max_upload_size=1)
    with right:
        label = _("2. The answers: a row for each student, and columns Q1, Q2, …")
        uploads.uploader(label, "homework_answers", _take_answers, max_upload_size=LARGEST // 10**6)
    if not (homework := session.homework):
        st.caption(
            _("The answers are here. They will be marked once the homework file is too.") * bool(session.answers)
        )
        return
    if answers := session.answers:
        try:
            session.marks = jobs.run(lambda: homework.mark(answers, jobs.tick), need=MAX_UNPACKED_BYTES)
        except InputError as error:
            page.error(error)
        session.answers = None
    if not (marks := session.marks):
        _summary(homework)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="stretch"):
            _summary(homework)
        page.download(_("Marks as CSV"), marks.csv, "marks.csv")
        page.download(_("Feedback to print"), marks.feedback, "feedback.html")
        page.download(_("A file for each student"), marks.feedback_zip, "feedback.zip")
    player.show(class_scene(marks).pack(), key="class")
    page.prose()
    if marks.notes:
        st.info("\n".join(f"- {escape.markdown(plain(note))}" for note in marks.notes), icon=":material/fact_check:")
    st.dataframe(marks.frame().map(_inert), hide_index=True)


def _inert(cell: object) -> object:
    """The table's own CSV button would leave a formula live."""
    return inert(cell) if isinstance(cell, str) else cell


def _load(_name: str, content: bytes) -> None:
    session = _session()
    try:
        session.homework, session.is_saved, session.marks = load_homework(content), True, None
    except InputError as error:
        session.refusal = InputError("{problem}", problem=error.message)


def _take_answers(_name: str, content: bytes) -> None:
    _session().answers = content or b"\n"
