"""The settings of /gradient-check."""

import streamlit as st

from nncore import MISTAKES
from ui import layout, model, sources
from ui import settings as s
from ui.i18n import N_, _
from ui.kinds import Choice, Whole
from ui.model import Model
from ui.setup import Setup, Values

NONE, REVEAL = "none", "reveal"
_MISTAKES = {name: mistake.what.template for name, mistake in MISTAKES.items()}

VIEW = Choice(
    "view",
    N_("View"),
    "slope",
    {
        "slope": N_("One weight"),
        "all": N_("Every weight"),
        "plant": N_("Plant a bug"),
        "find": N_("Find the bug"),
        "code": N_("Check my code"),
    },
    buttons=True,
    resets=("step",),
)
WEIGHT = Whole(
    "weight",
    N_("Weight"),
    0,
    0,
    10_000_000,
    help=N_("Its position in the unrolled vector, from 1. With 0, the page picks one."),
)
BUG = Choice("bug", N_("Bug"), "derivative-of-activation", {NONE: N_("No bug")} | _MISTAKES)
CASE = Whole("case", N_("Case"), 1, 1, 999_999, resets=("guess",))
GUESS = Choice("guess", N_("Your answer"), NONE, {NONE: N_("No answer yet"), REVEAL: N_("Show the answer")} | _MISTAKES)
PROBLEM = Choice(
    "problem",
    N_("Problem"),
    "small",
    {
        "small": N_("Small: 2-4-3, λ = 2"),
        "course": N_("The course's 3-5-3, λ = 3"),
        "course-0": N_("The course's 3-5-3, λ = 0"),
    },
)
LANGUAGE = Choice("code", N_("Code"), "octave", {"octave": "Octave / MATLAB", "numpy": "NumPy"}, buttons=True)

SETTINGS = (VIEW, WEIGHT, BUG, CASE, GUESS, PROBLEM, LANGUAGE, *model.DATA_SETTINGS, *model.NETWORK_SETTINGS)
DEFAULTS: Values = {s.DATA: "pinwheel", s.POINTS: 40, s.SPLIT: 50, s.HIDDEN: (4,), s.LAMBDA: 0.1, s.ALPHA: 0.5}


def header(title: str) -> tuple[Setup, Model]:
    setup = Setup(*SETTINGS, s.LAMBDA, s.PENALTY, s.ALPHA, defaults=DEFAULTS)
    chosen = Model.of(setup)
    with layout.header(title):
        setup.widget(VIEW, label_visibility="collapsed", wrap=True)
        with st.popover(_("Settings"), icon=":material/tune:", disabled=setup[VIEW] == "code"):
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
        if setup[VIEW] == "slope":
            setup.widget(WEIGHT)
        if setup[VIEW] == "plant":
            setup.widget(s.ALPHA)
