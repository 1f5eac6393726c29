"""The settings that /practice and /homework share: the questions, and the network that they are about."""

import streamlit as st

from nncore.formulas.text import _
from nncore.practice.variants import Form
from ui import settings as s
from ui.settings.data_choice import typed_in
from ui.settings.setup import Setup

NETWORK = (s.SHEET_LAYOUT, s.ACTIVATION, s.COST, s.BIAS, s.EXAMPLES, s.PENALISED)
SETTINGS = (s.QUESTIONS, *NETWORK, s.DECIMALS, s.NET)


def form_of(setup: Setup) -> Form:
    if not setup.is_default(s.NET):
        return Form.near(typed_in(setup[s.NET]), setup[s.DECIMALS])
    cost = "logistic" if setup[s.COST] == "softmax" and setup[s.SHEET_LAYOUT][-1] == 1 else setup[s.COST]
    kind = setup[s.ACTIVATION], cost, setup[s.BIAS]
    return Form(setup[s.SHEET_LAYOUT], *kind, setup[s.EXAMPLES], setup[s.PENALISED], setup[s.DECIMALS])


def network_widgets(setup: Setup) -> None:
    if not setup.is_default(s.NET):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.markdown(_("The numbers stay near those of your typed problem."), width="stretch")
            st.button(_("Choose a network instead"), on_click=setup.reset, args=(s.NET,))
            setup.widget(s.DECIMALS, listed=True, width=100)
        return
    with st.container(horizontal=True):
        setup.widget(s.SHEET_LAYOUT, width=120)
        setup.widget(s.ACTIVATION, width=130)
        setup.widget(s.COST, help=None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setup.widget(s.BIAS, width=150)
        for setting in (s.EXAMPLES, s.DECIMALS):
            setup.widget(setting, listed=True, width=95)
        setup.widget(s.PENALISED)
    if link := st.session_state.get("typed"):
        st.button(_("Vary the problem that I typed"), icon=":material/edit:", on_click=setup.set, args=({s.NET: link},))
