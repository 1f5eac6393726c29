"""The controls of /gradient-check."""

import streamlit as st

from ui import layout, model, sources
from ui import settings as s
from ui.i18n import _
from ui.model import Model
from ui.setup import Setup, Values

SETTINGS = (
    s.CHECK_VIEW,
    s.WEIGHT,
    s.BUG,
    s.CASE,
    s.GUESS,
    s.PROBLEM,
    s.CODE,
    *model.DATA_SETTINGS,
    *model.NETWORK_SETTINGS,
)
DEFAULTS: Values = {s.DATA: "pinwheel", s.POINTS: 40, s.SPLIT: 50, s.HIDDEN: (4,), s.LAMBDA: 0.1, s.ALPHA: 0.5}


def header(title: str) -> tuple[Setup, Model]:
    setup = Setup(*SETTINGS, s.LAMBDA, s.PENALTY, s.ALPHA, defaults=DEFAULTS)
    chosen = Model.of(setup)
    with layout.header(title):
        setup.widget(s.CHECK_VIEW, label_visibility="collapsed", wrap=True)
        with st.popover(_("Settings"), icon=":material/tune:", disabled=setup[s.CHECK_VIEW] == "code"):
            network, data = st.tabs([_("Network"), _("Data")], width=400)
            with network:
                _network_widgets(setup)
            with data:
                sources.picker(setup)
                model.data_widgets(setup)
    return setup, chosen


def _network_widgets(setup: Setup) -> None:
    with st.container(horizontal=True):
        setup.widget(s.HIDDEN)
        setup.widget(s.ACTIVATION)
    setup.widget(s.COST)
    with st.container(horizontal=True, gap="medium"):
        setup.widget(s.LAMBDA)
        model.spread_widget(setup)
    with st.container(horizontal=True, gap="medium"):
        setup.widget(s.SEED)
        if setup[s.CHECK_VIEW] == "slope":
            setup.widget(s.WEIGHT)
        if setup[s.CHECK_VIEW] == "plant":
            setup.widget(s.ALPHA)
