"""The shape that every page has: one row of title and controls, the picture, and then the prose."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nncore import InputError
from nncore.formulas.notation import NOTES
from nncore.formulas.symbols import Theta
from nncore.formulas.text import _, plain
from nncore.scenes import export
from nncore.translation import languages, locale, writing
from ui import jobs
from ui.settings import DATA, LANGUAGE_NAME, NOTATION, PRESENT, UPLOAD, data_choice
from ui.settings.setup import Setup
from ui.shell import escape


def presenting() -> bool:
    return Setup(PRESENT)[PRESENT]


@contextmanager
def header(title: str) -> Iterator[None]:
    """The page's first row. Draw its few controls inside; the presenter view hides them."""
    general, st.session_state["has header"] = Setup(PRESENT, NOTATION), True
    with st.container(key="header", horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False, width="stretch")
        yield
        notations = {name: _(title) for name, title in NOTATION.options.items()}
        _menu(general, NOTATION.name, notations, label=plain(Theta), help=_("Notation"))
        _menu(general, LANGUAGE_NAME, languages(), label="", icon=":material/translate:", help=_("Language"))
        st.button(
            "", icon=":material/co_present:", help=_("Presenter view"), on_click=general.set, args=({PRESENT: True},)
        )
    if general[PRESENT]:
        with st.container(key="presenting"):
            st.button(
                "",
                icon=":material/close:",
                help=_("Leave the presenter view"),
                type="tertiary",
                shortcut="Esc",
                on_click=general.set,
                args=({PRESENT: False},),
            )


def ensure_header(title: str) -> None:
    """For a page that failed, perhaps before it had drawn its own."""
    if not st.session_state.get("has header"):
        with header(title):
            pass


def _menu(setup: Setup, name: str, options: Mapping[str, str], **looks: Any) -> None:
    key = f"menu_{name}"
    st.menu_button(
        options=list(options),
        format_func=options.__getitem__,
        key=key,
        on_click=lambda: setup.write({name: st.session_state[key]}),
        **looks,
    )


def settings(**options: Any) -> DeltaGenerator | None:
    """The place for a page's further controls, while it is open. Drawing them is a third of the work of a rerun."""
    box = st.popover(_("Settings"), icon=":material/tune:", key="settings", on_change="rerun", **options)
    return box if box.open else None


def error(raised: InputError) -> None:
    st.error(escape.markdown(plain(raised.message)), icon=":material/error:")


@contextmanager
def in_the_notes(*notices: str) -> Iterator[None]:
    """For what is about the course's own code, and so keeps its notation."""
    notice(_("This view is about the course's code, and keeps its notation.") * (locale().notation != NOTES), *notices)
    with writing(notation=NOTES):
        yield


def notice(*sentences: str) -> None:
    """A line above the picture, for what it cannot show. Empty sentences are left out."""
    place = st.container(key="notice")  # always there, or the player below would be mounted afresh
    if text := " ".join(filter(None, sentences)):
        place.caption(text)


def aside(label: str, draw: Callable[[], object]) -> None:
    """An expander that is filled when it is opened. Code and formulas take the browser longer to load than the page."""
    box = st.expander(label, key=f"aside.{draw.__name__}", on_change="rerun")
    if box.open:
        with box:
            draw()


def prose() -> None:
    """Call this below the picture: the presenter view ends here."""
    if presenting():
        st.stop()


def download(label: str, make: Callable[[], str | bytes], name: str, disabled: bool = False) -> None:
    """A button whose file is made when it is pressed, in turn with other visitors' work."""
    st.download_button(
        label, partial(jobs.run, make), name, on_click="ignore", icon=":material/download:", disabled=disabled
    )


def sharing(scene: bytes, title: str, file_name: str) -> None:
    """How to take the player away: as a link, or as a file."""
    own = st.query_params.get(DATA.name) == UPLOAD and data_choice.has_upload()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            _("Download this player"),
            partial(export.html_file, scene, title, locale().language),
            file_name,
            "text/html",
            on_click="ignore",
            icon=":material/download:",
            help=_("One HTML file that works with no server and no network."),
        )
        st.caption(
            _("The address bar holds this setup, but never your data. The downloaded file does show part of it.")
            if own
            else _("The address bar holds this whole setup: copy it to come back to this very step.")
        )
