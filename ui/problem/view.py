"""/problem from top to bottom: the editor, or the worked solution."""

from functools import partial
from html import escape
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from nncore.formulas.text import _
from nncore.problems.draft import LONGEST_LINK, MOST_LAYERS, MOST_UNITS, MOST_WEIGHTS, RANGES, Draft
from nncore.problems.gallery import GALLERY
from nncore.scenes.editor.editor import editor_scene
from nncore.scenes.editor.grids import with_pastes
from nncore.scenes.markup import button
from nncore.scenes.panels import Text
from nncore.scenes.scene import Scene
from nncore.solutions.solution import Solution
from nncore.translation import Locale, in_this_locale, locale, using, writing
from ui import jobs
from ui.settings import DATA, NET, NOTATION, PROBLEM_PRESET, PROBLEM_VIEW, TYPED
from ui.settings.setup import Setup, Values
from ui.shell import navigation, page, player

PRESETS: dict[str, Values] = {"start": {}, "empty": {NET: Draft().link()}}
PRESETS |= {name: {NET: published.link} for name, published in GALLERY.items()}
TURN, MINE = "problem.turn", "problem.mine"  # of the session: the browser's last sending, and the link that it made


def show() -> None:
    setup = _setup()
    link, preset = setup[NET], setup[PROBLEM_PRESET]
    with page.header(_("Your problem")):
        if setup[PROBLEM_VIEW] == "solution":
            _downloads(link)
        if (mine := st.session_state.get(MINE, link)) != link:
            st.button(_("Back to what I typed"), icon=":material/undo:", on_click=setup.set, args=({NET: mine},))
        setup.preset_widget(PROBLEM_PRESET, NET, width=270, also=_its_notation)
        setup.widget(PROBLEM_VIEW, label_visibility="collapsed")
    is_published = preset in GALLERY and setup.is_default(NET)
    page.notice(_("Source: {credit}.", credit=GALLERY[preset].credit) if is_published else "")
    if setup[PROBLEM_VIEW] == "solution":
        player.show(_paper(link), setup, key="solution")
        return
    _editing(_header_state(setup), locale())
    page.prose()
    st.markdown(
        _(
            "Tab or Enter goes from box to box. A box takes a number or a fraction, or a whole matrix pasted from "
            "NumPy, Octave or a spreadsheet. An empty weight is 0. Leave the targets empty for the forward pass alone. "
            "The problem is in the address bar, and follows you to the other pages."
        )
    )
    limits = {"layers": MOST_LAYERS, "units": MOST_UNITS, "weights": MOST_WEIGHTS}
    st.caption(
        _("The editor holds up to {layers} layers of {units} units, and {weights} weights in all.", **limits)
        + " "
        + _("The editor holds up to {most} examples.", most=RANGES["m"][1])
    )


def _setup() -> Setup:
    setup = Setup(PROBLEM_PRESET, PROBLEM_VIEW, NET, presets=PRESETS)
    if setup[NET] != NET.default:
        navigation.lead_with(setup[NET])
    if not setup.is_default(NET):
        st.session_state[MINE] = setup[NET]
    return setup


def _header_state(setup: Setup) -> tuple[object, ...]:
    return setup[PROBLEM_VIEW], setup.is_default(NET), st.session_state.get(MINE, setup[NET]) == setup[NET]


@st.fragment
def _editing(header_state: tuple[object, ...], written_in: Locale) -> None:
    """A key press reruns this alone, unless it has put the header out of date."""
    with using(written_in):
        if _header_state(setup := _setup()) != header_state:
            st.rerun()
        scene = jobs.run(partial(_editor, setup[NET], st.session_state.get(TURN, 0)))
        player.show(scene, setup, key="editor", on={"type": in_this_locale(partial(_take, setup))})


def _its_notation(preset: str) -> Values:
    return {NOTATION: GALLERY[preset].notation} if preset in GALLERY else {}


def _editor(link: str, turn: int) -> bytes:
    draft = Draft.from_link(link)
    query = {DATA.name: TYPED, NET.name: link, NOTATION.name: locale().notation.name, "step": "start"}
    path = "backprop" if draft["y1.1"].strip() else "forward"
    stepping = f'<button class=chip data-open="{escape(f"{path}?{urlencode(query)}")}">{_("Step through it")}</button>'
    return editor_scene(draft, turn, stepping + button(_("Worked solution"), {PROBLEM_VIEW.name: "solution"})).pack()


def _take(setup: Setup, sent: Any) -> None:
    """Puts what the browser has in its boxes into the URL."""
    match sent:
        case {"texts": dict(texts), "turn": int(turn), "typing": typing}:
            draft = Draft.of_boxes(texts)
            if len(draft.link()) <= LONGEST_LINK:
                with writing(draft.read().sizes):
                    draft = with_pastes(draft, typing)[0]
            if len(link := draft.link()) > LONGEST_LINK:
                st.toast(_("That is too much text for a link. It stays in its box, but has not been read."))
                return
            st.session_state[TURN], st.session_state[MINE] = turn, link
            setup.set({NET: link})


def _downloads(link: str) -> None:
    if problem := Draft.from_link(link).read().problem:
        solution = Solution(problem, locale())
        for label, write, name in [
            ("LaTeX", solution.latex, "solution.tex"),
            ("Markdown", solution.markdown, "solution.md"),
        ]:
            page.download(label, write, name)


@jobs.cached
def _paper(link: str) -> bytes:
    worked = Solution(Draft.from_link(link).problem(), locale()).html()
    printing = f"<p class=actions><button class=chip data-print>{_('Print, or save as PDF')}</button></p>"
    return Scene("paper", [Text("only", printing + worked)]).pack()
