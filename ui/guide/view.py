"""The card above a page. Its number is in the URL, so a link or a reload keeps the place."""

from collections.abc import Callable
from urllib.parse import parse_qsl

import streamlit as st

from nncore.formulas.text import _
from ui.guide.cards import CARDS, Card
from ui.settings import EVERY_PAGE, GUIDE
from ui.settings.setup import Setup

PLACE = "backprop_lab_guide"  # the card to come back to: in the session, and in a cookie for later visits
REMEMBER = "<script>document.cookie = '%s=%d; Path=/; Max-Age=15552000; SameSite=Lax';</script>"


def target(number: int) -> tuple[str, dict[str, str]]:
    """The path and the query of a card, counted from 1."""
    path, _mark, query = CARDS[number - 1][1].link.partition("?")
    kept = {name: text for name, text in st.query_params.items() if name in EVERY_PAGE}
    return path, kept | dict(parse_qsl(query)) | {GUIDE.name: str(number)}


def invitation(page_at: Callable[[str], st.Page]) -> None:
    earlier = {str(number): number for number in range(1, len(CARDS))}.get(str(st.context.cookies.get(PLACE)), 1)
    number = st.session_state.get(PLACE, earlier)
    path, query = target(number)
    label = _("Start here") if number == 1 else _("Carry on with the guide")
    with st.container(key="start_here", width="content"):
        st.page_link(page_at(path), label=label, icon=":material/play_arrow:", query_params=query)


def show(here: str, page_at: Callable[[str], st.Page]) -> None:
    place, setup = st.container(key="guide"), Setup(GUIDE)  # always there, or the page below would be mounted afresh
    if not (number := setup[GUIDE]):
        return
    (chapter, card), is_last, is_away = CARDS[number - 1], number == len(CARDS), target(number)[0] != here
    st.session_state[PLACE] = 1 if is_last else number
    with place:
        with st.container(horizontal=True, vertical_alignment="center", key=f"spot_{'' if is_away else card.spot}"):
            st.markdown(f"**{_(chapter)}**  \n:gray[{number} / {len(CARDS)}]", width=115)
            st.markdown(_(card.text), width="stretch")
            moves = {
                number - 1: st.button(_("Back"), disabled=number == 1, key="guide_back"),
                number: is_away and st.button(_("Show me"), key="guide_show"),
                number + 1: not is_last and st.button(_("Next"), type="primary", key="guide_next"),
            }
            st.button(
                "",
                icon=":material/close:",
                help=_("Leave the guide"),
                type="tertiary",
                key="guide_leave",
                on_click=setup.reset,
                args=(GUIDE,),
            )
        if card.answers:
            _question(card, number)
        st.html(REMEMBER % (PLACE, st.session_state[PLACE]), unsafe_allow_javascript=True)
    for to in (to for to, is_pressed in moves.items() if is_pressed):
        path, query = target(to)
        st.switch_page(page_at(path), query_params=query)


def _question(card: Card, number: int) -> None:
    texts = [_(answer.text) for answer in card.answers]
    with st.container(horizontal=True, vertical_alignment="center", key="guide_question"):
        at = st.pills(
            _("Your answer"),
            range(len(texts)),
            format_func=texts.__getitem__,
            key=f"guide.{number}",
            label_visibility="collapsed",
        )
        if at is not None:
            answer = card.answers[at]
            st.markdown(f"{':green[**✓**]' if answer.is_right else ':red[**✗**]'} {_(answer.reply)}", width="stretch")
