"""The widgets that override what was worked out from a file: how it is read, the target, and each column's role."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

import nncore as nn
from nncore.data.words import listed
from ui import escape
from ui.i18n import N_, _, say, translate
from ui.own.session import Request, Session
from ui.own.study import Choices, File, Study
from ui.settings import OWN
from ui.widgets import controlled

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK",
    "big5": "Big5",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
}
SEPARATORS = {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), "|": N_("Pipe"), " ": N_("Spaces")}
HEADERS = {True: N_("Column names"), False: N_("Data")}
DECIMALS = {".": "1,234.5", ",": "1.234,5"}
TASKS = {"classification": N_("Classes"), "regression": N_("An amount")}
ROLES = {"number": N_("Number"), "category": N_("Category"), "ignore": N_("Leave out")}
AUTOMATIC = ""


def _select(
    label: str, key: str, options: Mapping[Any, str], value: Any, apply: Callable[[Any], None], **more: Any
) -> None:
    """A select box that always shows `value`, and reports a change."""
    wiring = controlled(key, value, apply, options)
    st.selectbox(label, list(options), format_func=options.__getitem__, **wiring, **more)


def reading(key: str, file: File, table: nn.Table | None, apply: Callable[[File], None]) -> None:
    """The options of `read_table`, each beside what the reader found."""

    def option(label: str, name: str, options: Mapping[Any, str]) -> None:
        chosen, found = getattr(file, name), getattr(table, name, None)
        automatic = _("Automatic")
        if chosen is None and found is not None:
            automatic = _("Automatic: {found}", found=options.get(found, found))

        def change(value: Any) -> None:
            changes: dict[str, Any] = {name: None if value == AUTOMATIC else value}
            apply(replace(file, **changes))

        value = AUTOMATIC if chosen is None else chosen
        _select(label, f"{key}.{name}", {AUTOMATIC: automatic, **options}, value, change, width=215)

    with st.container(horizontal=True, width=450):
        sheets = table.sheets if table else [file.sheet] if file.sheet else []
        if sheets:
            option(_("Sheet"), "sheet", {name: name for name in sheets})
        else:
            option(_("Encoding"), "encoding", ENCODINGS)
            option(_("Separator"), "separator", {mark: translate(name) for mark, name in SEPARATORS.items()})
        option(_("First row"), "header", {has: translate(name) for has, name in HEADERS.items()})
        option(_("Decimal mark"), "decimal", DECIMALS)


def question(session: Session, source: str, study: Study) -> None:
    """What to predict, and as what."""

    def choose(**changes: Any) -> None:
        session.ask(Request(source, study.file, replace(study.choices, **changes), study.data.table))

    columns = {name: name for name in study.data.table.names}
    tasks = {task: translate(name) for task, name in TASKS.items()}
    _select(
        _("Predict"), "own_target", columns, study.data.target, lambda name: choose(target=name, task=None), width=235
    )
    _select(_("as"), "own_task", tasks, study.data.task, lambda task: choose(task=task), width=155)


def settings(session: Session, source: str, study: Study) -> None:
    data = study.data
    with st.container(horizontal=True, width=450):
        name = st.selectbox(_("Column"), list(data.uses), key="own_column", width=215)

        def assign(role: str) -> None:
            roles = tuple((dict(study.choices.roles) | {name: role}).items())
            session.ask(
                Request(source, study.file, replace(study.choices, target=data.target, roles=roles), data.table)
            )

        roles = {role: translate(text) for role, text in ROLES.items()}
        _select(_("Role"), "own_role", roles, data.uses[name].role, assign, width=215)
    if source == OWN:
        reading("own.reading", study.file, data.table, session.upload)
    st.caption(_("CSV, TSV, text, .xlsx or .mat, up to 200 MB and 60 million cells. Uploads are never stored on disk."))


def failure(session: Session) -> None:
    """Why the last request failed, and the means to put it right."""
    request = session.request
    if request is None or request.error is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        text = _("{file}: {problem} Nothing was changed.", file=listed([request.file.name]), problem=say(request.error))
        st.error(escape.markdown(text), icon=":material/error:")
        if request.source == OWN:
            with st.popover(_("Read it another way")):
                reading("own.failed", request.file, request.table, session.upload)
                if request.table:
                    _select(
                        _("Predict"),
                        "own.failed.target",
                        {name: name for name in request.table.names},
                        request.choices.target,
                        lambda name: session.ask(Request(OWN, request.file, Choices(name), request.table)),
                    )
        st.button("", icon=":material/close:", help=_("Dismiss"), type="tertiary", on_click=session.ask, args=(None,))
