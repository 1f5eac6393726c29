"""The shape that every page has: one row of title and controls, the picture, and then the prose."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from nncore.formulas.text import _
from nncore.scenes import export
from nncore.translation import languages, locale
from ui.settings import DATA, LANGUAGE_NAME, PRESENT, UPLOAD, data_choice
from ui.settings.setup import Setup


def presenting() -> bool:
    return Setup(PRESENT)[PRESENT]


@contextmanager
def header(title: str) -> Iterator[None]:
    """The page's first row. Draw its few controls inside; the presenter view hides them."""
    general = Setup(PRESENT)
    with st.container(key="header", horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False, width="stretch")
        yield
        menus = st.session_state.get("language menus", 0)

        def choose(code: str) -> None:
            st.session_state["language menus"] = menus + 1  # a menu with a new key is a closed one
            general.write({LANGUAGE_NAME: code})

        with st.popover("", icon=":material/translate:", key=f"languages_{menus}", help=_("Language")):
            for code, name in languages().items():
                st.button(name, type="tertiary", on_click=choose, args=(code,))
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


def notice(*sentences: str) -> None:
    """A line above the picture, for what it cannot show. Empty sentences are left out."""
    place = st.container(key="notice")  # always there, or the player below would be mounted afresh
    if text := " ".join(filter(None, sentences)):
        place.caption(text)


def prose() -> None:
    """Call this below the picture: the presenter view ends here."""
    if presenting():
        st.stop()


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
