"""The controls of /gradient-check."""

import streamlit as st

from nncore.formulas.text import _
from ui import settings as s
from ui.settings import configuration, data_choice
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup, Values
from ui.shell import page

SETTINGS = (
    s.CHECK_VIEW,
    s.WEIGHT,
    s.BUG,
    s.CASE,
    s.GUESS,
    *configuration.DATA_SETTINGS,
    *configuration.NETWORK_SETTINGS,
)
DEFAULTS: Values = {s.DATA: "pinwheel", s.POINTS: 40, s.SPLIT: 50, s.HIDDEN: (4,), s.LAMBDA: 0.1, s.ALPHA: 0.5}


def header(title: str) -> tuple[Setup, Configuration]:
    setup = Setup(*SETTINGS, s.LAMBDA, s.PENALTY, s.ALPHA, defaults=DEFAULTS)
    chosen = Configuration.of(setup)
    with page.header(title):
        setup.widget(s.CHECK_VIEW, label_visibility="collapsed", wrap=True)
        if box := page.settings():
            network, data = box.tabs([_("Network"), _("Data")], width=400)
            with network:
                _network_widgets(setup)
            with data:
                data_choice.picker(setup)
                configuration.data_widgets(setup)
    return setup, chosen


def _network_widgets(setup: Setup) -> None:
    with st.container(horizontal=True):
        setup.widget(s.HIDDEN)
        setup.widget(s.ACTIVATION)
    setup.widget(s.COST)
    with st.container(horizontal=True, gap="medium"):
        setup.widget(s.LAMBDA)
        configuration.spread_widget(setup)
    with st.container(horizontal=True, gap="medium"):
        setup.widget(s.SEED)
        if setup[s.CHECK_VIEW] == "slope":
            setup.widget(s.WEIGHT)
        if setup[s.CHECK_VIEW] == "plant":
            setup.widget(s.ALPHA)
