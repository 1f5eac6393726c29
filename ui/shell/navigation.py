"""What happens around every page: language, navigation, the remembered URL, and errors."""

import json
from copy import copy
from functools import cache

import streamlit as st

from nncore import InputError
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.text import _
from nncore.messages import N_
from nncore.translation import Locale, closest, using, writing
from ui import jobs
from ui.guide import view as guide
from ui.settings import DATA, EVERY_PAGE, LANGUAGE_NAME, NET, NOTATION, PLAYERS_OWN, TYPED, UPLOAD, data_choice
from ui.settings.setup import Setup
from ui.shell import assets, capacity, page, startup, visitors

PAGES = {  # URL path: the name in the menu
    "": N_("Home"),
    "why": N_("Why"),
    "forward": N_("Forward"),
    "backprop": N_("Backprop"),
    "unrolling": N_("Unrolling"),
    "gradient-check": N_("Gradient check"),
    "symmetry": N_("Symmetry"),
    "train": N_("Train"),
    "digits": N_("Digits"),
    "practice": N_("Practice"),
    "problem": N_("Your problem"),
    "code": N_("Your code"),
    "data": N_("Your data"),
    "homework": N_("Homework"),
}
TAKE_DATA = ("forward", "backprop", "gradient-check", "symmetry", "train")
TAKE_PROBLEM = ("why", "gradient-check", "unrolling", "train")  # besides the steppers


def page_at(path: str) -> st.Page:
    return copy(_page(path, _(PAGES[path])))  # Streamlit marks the one that it is to run


@cache  # or every rerun would ask the file system about every page
def _page(path: str, title: str) -> st.Page:
    script = assets.ROOT / "pages" / f"{path.replace('-', '_') or 'home'}.py"
    return st.Page(script, title=title, url_path=path or None, default=not path)


@jobs.drawing()
def run() -> None:
    with using(Locale(_language())):
        current = st.navigation([page_at(path) for path in PAGES], position="top")
        st.set_page_config(f"{current.title} · Backprop Lab", assets.files()["icon.svg"], layout="wide")
        if not capacity.admits():
            capacity.waiting_room()
            return
        visitors.current()  # on any page, they are still here
        _restore_url(current.url_path)
        with writing(notation=NOTATIONS[Setup(NOTATION)[NOTATION]]):
            _run_page(current)


def lead_with(link: str) -> None:
    """A typed problem that is new to this visitor follows them to the other pages."""
    if st.session_state.get("typed") != link:
        st.session_state["typed"] = link
        st.session_state.setdefault("urls", {})["forward"] = {DATA.name: TYPED, NET.name: link}
        lead_from_stepper(link)


def lead_from_stepper(link: str) -> None:
    """So does what they change of it in a stepper."""
    if st.session_state.get("stepped") != link:
        st.session_state["stepped"] = link
        urls = st.session_state.setdefault("urls", {})
        urls |= {path: {DATA.name: TYPED, NET.name: link} for path in TAKE_PROBLEM} | {"problem": {NET.name: link}}


def _run_page(current: st.Page) -> None:
    said = {"upload": _("Upload"), "refused": _("The file was not uploaded.")}
    words = "".join(f":root {{ --lab-{name}: {json.dumps(text, ensure_ascii=False)}; }}" for name, text in said.items())
    style, script = (assets.files()[name] for name in ("streamlit.css", "early.js"))
    st.html(f"<style>{words}{style}</style>")
    st.container(key="early").html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    st.session_state["has header"] = False
    jobs.place_progress_bar()
    guide.show(current.url_path, page_at)
    try:
        if current.url_path == "data":
            startup.await_libraries()
        current.run()
    except InputError as error:
        page.ensure_header(current.title)
        page.error(error)
        if link := st.query_params.get(NET.name):
            st.page_link(
                page_at("problem"), label=_("Edit the problem"), icon=":material/edit:", query_params={NET.name: link}
            )
    except data_choice.Gone:
        _upload_is_gone(current.title)
    finally:
        startup.warm_up()


def _upload_is_gone(title: str) -> None:
    """No other data takes its place unasked: it could be taken for the visitor's own."""
    page.ensure_header(title)
    st.warning(data_choice.gone(), icon=":material/hourglass_disabled:")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(_("Use bundled data"), on_click=Setup(DATA).reset, args=(DATA,))
        st.page_link(page_at("data"), label=_("Upload a table"), icon=":material/upload:")


def _language() -> str:
    """The link's language, or else the one that this visitor had, or else their browser's."""
    asked = st.query_params.get(LANGUAGE_NAME)
    code = st.session_state["language"] = (
        closest(asked) or st.session_state.get("language") or closest(st.context.locale) or "en"
    )
    if asked and not closest(asked):
        del st.query_params[LANGUAGE_NAME]
        with using(Locale(code)):
            st.toast(_("The language in this link is not available."))
    return code


def _restore_url(path: str) -> None:
    """A page that is opened by a link with no setup in it, as the menu's are, gets back the one it was left with.

    The two steppers are two views of one setup, so they share theirs.
    """
    urls, url = st.session_state.setdefault("urls", {}), st.query_params.to_dict()
    previous, carried = st.session_state.get("visit", (path, {}))
    place = "forward" if path == "backprop" else path
    if path != previous:
        fresh = {DATA.name: UPLOAD} if path in TAKE_DATA and data_choice.has_upload() else {}
        url = carried | ({} if url.keys() - PLAYERS_OWN - {NOTATION.name} else urls.get(place, fresh)) | url
        if url:
            st.query_params.from_dict(url)
    if url.get(DATA.name) == TYPED and NET.name in url:
        lead_with(url[NET.name])
    urls[place] = {name: text for name, text in url.items() if name not in EVERY_PAGE | PLAYERS_OWN}
    st.session_state["visit"] = path, {name: url[name] for name in url.keys() & EVERY_PAGE}
