"""The widgets that override what was worked out from a file: how it is read, the target, and each column's role."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

import nncore as nn
from nncore.data.lists import listed, shortened
from nncore.data.reading.formats import File
from nncore.formulas.text import _, plain
from nncore.messages import N_
from ui.data import session
from ui.data.analysis import Analysis
from ui.settings import UPLOAD
from ui.settings.widgets import controlled
from ui.shell import escape

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK",
    "cp950": "Big5",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    **{f"cp{page}": f"Windows-{page}" for page in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258, 874)},
    "iso-8859-2": "ISO-8859-2",
    "mac-roman": "Mac Roman",
}
SEPARATORS = {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), "|": N_("Pipe"), " ": N_("Spaces")}
HEADERS = {True: N_("Column names"), False: N_("Data")}
DECIMALS = {".": "1,234.5", ",": "1.234,5"}
TASKS = {"classification": N_("Classes"), "regression": N_("An amount")}
ROLES = {
    "number": N_("Number"),
    "category": N_("Category"),
    "date": N_("Date"),
    "day first": N_("Date, day first"),
    "month first": N_("Date, month first"),
    "ignore": N_("Leave out"),
}
TEST_SHARES = {share: f"{share:.0%}" for share in (0.0, 0.1, 0.2, 0.3, 0.5)}
AUTOMATIC = ""


def select(
    label: str, key: str, options: Mapping[Any, str], value: Any, apply: Callable[[Any], None], **more: Any
) -> None:
    """A select box that always shows `value`, and reports a change."""
    wiring = controlled(key, value, apply, options)
    st.selectbox(label, list(options), format_func=options.__getitem__, **wiring, **more)


def _or_automatic(
    label: str, key: str, options: Mapping[Any, str], chosen: Any, found: Any, apply: Callable[[Any], None]
) -> None:
    automatic = _("Automatic")
    if chosen is None and found is not None:
        automatic = _("Automatic: {found}", found=options.get(found, found))
    shown = AUTOMATIC if chosen is None else chosen
    select(
        label,
        key,
        {AUTOMATIC: automatic, **options},
        shown,
        lambda new: apply(None if new == AUTOMATIC else new),
        width=215,
    )


def _translated(words: Mapping[Any, str]) -> dict[Any, str]:
    return {value: _(word) for value, word in words.items()}


def reading(
    key: str, file: File, table: nn.Table | None, apply: Callable[[dict[str, Any]], None], sheets: Sequence[str] = ()
) -> None:
    """The options of `read_table`, each beside what the reader found."""
    sheets = table.sheets if table else sheets or list(filter(None, [file.sheet]))
    fields: dict[str, tuple[str, Mapping[Any, str]]] = {}
    if sheets:
        fields["sheet"] = _("Sheet"), {name: name for name in sheets}
    if not table or table.encoding:
        fields |= {"encoding": (_("Encoding"), ENCODINGS), "separator": (_("Separator"), _translated(SEPARATORS))}
    if not table or table.file:
        fields |= {"header": (_("First row"), _translated(HEADERS)), "decimal": (_("Decimal mark"), DECIMALS)}
    with st.container(horizontal=True, width=450):
        for name, (label, options) in fields.items():
            change = partial(lambda name, value: apply({name: value}), name)
            _or_automatic(label, f"{key}.{name}", options, getattr(file, name), getattr(table, name, None), change)


def _choose_targets(source: str | None, names: Sequence[str]) -> None:
    session.revise(source, targets=tuple(names), task=None)


def question(source: str, analysis: Analysis, disabled: bool) -> None:
    """What to predict, and as what."""
    data = analysis.data
    options: dict[tuple[str, ...], str] = {(name,): name for name in data.table.names}
    options = options if len(data.targets) == 1 else {data.recipe.targets: ", ".join(data.targets)} | options
    choose = partial(_choose_targets, source)
    select(_("Predict"), "data_target", options, data.recipe.targets, choose, width=235, disabled=disabled)
    select(
        _("as"),
        "data_task",
        _translated(TASKS),
        data.task,
        lambda task: session.revise(source, task=task),
        width=155,
        disabled=disabled,
    )


def guess(source: str, analysis: Analysis) -> None:
    """Says so if the target is only a guess, with the runners-up beside it."""
    data = analysis.data
    if data.runners_up is None:
        return
    text = _("The target is a guess: {target}. Or predict", target=shortened(", ".join(data.targets), 40))
    st.html(f'<p class="data-guess">{escape.html(text)}</p>', width="content")
    for at, names in enumerate(data.runners_up):
        label = escape.markdown(shortened(", ".join(names), 24))
        st.button(label, key=f"data_runner_up_{at}", on_click=_choose_targets, args=(source, names))


def settings(source: str, analysis: Analysis) -> None:
    data, table = analysis.data, analysis.data.table
    with st.container(horizontal=True, width=450):
        name = st.selectbox(_("Column"), list(data.uses), key="data_column", width=215, persist_state="page")
        select(
            _("Role"),
            "data_role",
            _translated(ROLES),
            data.uses[name].role,
            lambda role: session.revise(source, roles={name: role}),
            width=215,
        )
        st.multiselect(
            _("Targets"),
            table.names,
            help=_("Each target gets outputs of its own. One-hot columns make one target together."),
            width=215,
            **controlled("data_targets", data.targets, partial(_choose_targets, source), table.names),
        )
        shares = (
            analysis.choices.test_share,
            f"{len(data.test_rows) / (len(data.test_rows) + len(data.train_rows)):.0%}",
        )
        _or_automatic(
            _("Test rows"), "data_share", TEST_SHARES, *shares, lambda share: session.revise(source, test_share=share)
        )
    if source == UPLOAD:
        reading("data.reading", analysis.file, table, partial(session.revise, UPLOAD))
        _literal(list(table.literal), [name for name, is_literal in table.literal.items() if is_literal])
    st.caption(
        _("Text, a workbook, ARFF, .mat or a zip, up to 200 MB. Uploads are never stored on disk."),
        width=446,
    )


def _literal(doubtful: list[str], literal: list[str]) -> None:
    def change(names: list[str]) -> None:
        session.revise(UPLOAD, {"literal": {name: name in names for name in doubtful}})

    if doubtful:
        st.multiselect(
            _("Take these columns as written"),
            doubtful,
            help=_("Then NA is a label, a code such as −200 is a number, and 0.12 among percentages is 0.12%."),
            placeholder=_("None"),
            width=446,
            **controlled("data_literal", literal, change, doubtful),
        )


def failure(request: session.Request | None) -> None:
    """Why the last request failed, and the means to put it right."""
    if request is None or request.error is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        text = _(
            "{file}: {problem} Nothing was changed.", file=listed([request.file.name]), problem=plain(request.error)
        )
        if request.stopped:
            st.info(escape.markdown(text), icon=":material/stop:")
            st.button(_("Try again"), on_click=session.revise, args=(None,))
        else:
            st.error(escape.markdown(text), icon=":material/error:")
        if request.source == UPLOAD:
            with st.popover(_("Read it another way")):
                reading("data.failed", request.file, request.table, partial(session.revise, None), request.sheets)
                if request.table:
                    names = {(name,): name for name in request.table.names}
                    target = request.choices.targets if request.choices.targets in names else None
                    select(_("Predict"), "data.failed.target", names, target, partial(_choose_targets, None))
        st.button("", icon=":material/close:", help=_("Dismiss"), type="tertiary", on_click=session.dismiss)
