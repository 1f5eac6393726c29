"""The settings that /forward and /backprop share."""

import numpy as np
import streamlit as st

from nncore.formulas.symbols import Theta
from nncore.formulas.text import _, plain
from nncore.training.plan import Edit
from nncore.translation import writing
from ui import jobs
from ui import settings as s
from ui.settings import configuration, data_choice
from ui.settings.configuration import Configuration
from ui.settings.data_choice import DataChoice
from ui.settings.setup import Setup, Values
from ui.settings.widgets import controlled
from ui.shell import navigation, page
from ui.steppers.scenes import View, editor_link, problem_of, trained

PRESETS: dict[str, Values] = {
    "pencil": {s.DATA: "pencil", s.HIDDEN: (2,), s.LAMBDA: 0.03},
    "xor": {s.DATA: "xor-table", s.HIDDEN: (2,), s.ALPHA: 3.0},
    "notes": {s.DATA: "pencil", s.HIDDEN: (2, 2)},
    "mazur": {s.DATA: "mazur", s.HIDDEN: (2,), s.COST: "squared-sigmoid", s.ALPHA: 0.5},
    "deep": {s.DATA: "circle", s.HIDDEN: (3,) * 6, s.DETAIL: "layer"},
    "digits": {s.DATA: "digits", s.HIDDEN: (25,), s.DETAIL: "layer", s.LAMBDA: 1.0},
}
SETTINGS = (
    s.STEPPER_PRESET,
    *configuration.DATA_SETTINGS,
    *configuration.NETWORK_SETTINGS,
    *configuration.TRAINING_SETTINGS,
    s.EXAMPLE,
    s.DETAIL,
    s.ITERATION,
    s.EDIT_X,
)


def header(title: str) -> tuple[Setup, View]:
    setup = Setup(*SETTINGS, presets=PRESETS)
    chosen = Configuration.of(setup, needs_targets=False)
    m = _rows(chosen.data)
    if setup[s.EXAMPLE] > m:
        setup.refuse(s.EXAMPLE, str(setup[s.EXAMPLE]))
    view = View(chosen, setup[s.EXAMPLE], setup[s.DETAIL] == "unit")
    if (typed := chosen.data.typed()) and (link := editor_link(chosen)):
        navigation.lead_from_stepper(link)
    with page.header(title):
        setup.preset_widget(s.STEPPER_PRESET, s.DATA, s.HIDDEN, width=215)
        if st.button("", icon=":material/edit:", help=_("Edit this problem, or type in your own")):
            link = editor_link(chosen)
            st.switch_page(navigation.page_at("problem"), query_params={s.NET.name: link} if link else None)
        setup.widget(s.DETAIL, label_visibility="collapsed")
        if m > 1 and not (chosen.data.typed() and chosen.plan.batch_size == 1):
            setup.widget(s.EXAMPLE, max_value=m, width=195)
        if box := page.settings():
            network, data, numbers = box.tabs([_("Network"), _("Data"), _("Edit a number")], width=400)
            with network:
                _network_widgets(setup)
            with data:
                data_choice.picker(setup)
                configuration.data_widgets(setup)
            with numbers:
                _editor(setup, view)
    untargeted = _("With no targets, this is the forward pass alone.") * bool(typed and typed.Y is None)
    page.notice(data_choice.sampling(chosen.data), _shortfall(chosen), untargeted)
    return setup, view


def _shortfall(chosen: Configuration) -> str:
    """Why fewer updates were made than were asked for, if so."""
    run, asked = trained(chosen), chosen.plan.steps
    if run.steps == asked:
        return ""
    why = _("That is the most for a network and data of this size.") if run.outcome == "finished" else plain(run.reason)
    return _("Only {made:,} of the {asked:,} updates were made.", made=run.steps, asked=asked) + " " + why


@jobs.shared
def _rows(data: DataChoice) -> int:
    return len(data.load().train.X)


def _network_widgets(setup: Setup) -> None:
    with st.container(horizontal=True):
        for setting in (s.HIDDEN, s.ACTIVATION):
            setup.widget(setting)
    setup.widget(s.COST)
    with st.container(horizontal=True, gap="medium"):
        for number in (s.ALPHA, s.LAMBDA):
            setup.widget(number)
    with st.container(horizontal=True):
        for whole in (s.SEED, s.ITERATION):
            setup.widget(whole)


def _editor(setup: Setup, view: View) -> None:
    """Reaches every weight and input by keyboard, also those that the diagram elides."""
    run = trained(view.chosen)
    sizes, steps = run.network.sizes, run.steps
    st.caption(_("Click an edge or an input in the diagram, or name any entry here."))
    with st.container(horizontal=True):
        with writing(sizes):
            names = ["x", *(plain(Theta(l)) for l in range(1, len(sizes)))]
        l = st.selectbox("l", range(len(sizes)), 1, names.__getitem__, width=100)
        i = st.number_input("i", 1, sizes[l], width=130) if l else view.example
        j = st.number_input("j", int(not l), sizes[max(l - 1, 0)], 1, width=130)

    def apply(value: float) -> None:
        setting = s.EDIT if l else s.EDIT_X
        setup.set({setting: (*setup[setting], Edit(steps, l, i, j, value))})

    now = run.network.thetas[l - 1][i - 1, j] if l else _inputs(view)[j - 1]
    wiring = controlled("edit.value", float(np.clip(now, -s.EDIT.largest, s.EDIT.largest)), apply)
    st.number_input(_("Value"), -s.EDIT.largest, s.EDIT.largest, step=0.1, format="%g", **wiring)
    if setup[s.EDIT] or setup[s.EDIT_X]:
        st.button(_("Undo all edits"), on_click=setup.set, args=({s.EDIT: (), s.EDIT_X: ()},))


@jobs.shared
def _inputs(view: View) -> list[float]:
    return problem_of(view.chosen).train.X[view.example - 1].tolist()
