"""The settings that /forward and /backprop share."""

import streamlit as st

from nncore.experiment import Edit
from nncore.unroll import layout_name
from ui import layout, model, sources, work
from ui import settings as s
from ui.i18n import _
from ui.model import Model
from ui.setup import Setup, Values
from ui.sources import Source
from ui.stepper.lessons import View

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
    *model.DATA_SETTINGS,
    *model.NETWORK_SETTINGS,
    *model.TRAINING_SETTINGS,
    s.EXAMPLE,
    s.DETAIL,
    s.ITERATION,
    s.EDIT_X,
)


def header(title: str) -> tuple[Setup, View]:
    setup = Setup(*SETTINGS, presets=PRESETS)
    chosen = Model.of(setup)
    m, inputs, outputs, left_out = _shape(chosen.source)
    if setup[s.EXAMPLE] > m:
        setup.refuse(s.EXAMPLE, str(setup[s.EXAMPLE]))
    with layout.header(title):
        setup.preset_widget(s.STEPPER_PRESET, s.DATA, s.HIDDEN, width=215)
        setup.widget(s.DETAIL, label_visibility="collapsed")
        setup.widget(s.EXAMPLE, max_value=m, width=195)
        with st.popover(_("Settings"), icon=":material/tune:"):
            network, data, numbers = st.tabs([_("Network"), _("Data"), _("Edit a number")], width=400)
            with network:
                _network_widgets(setup)
            with data:
                sources.picker(setup)
                model.data_widgets(setup)
                if left_out:
                    st.caption(_("These pages use a random {count:,} of the training rows.", count=m))
            with numbers:
                _editor(setup, [inputs, *chosen.hidden, outputs])
    return setup, View(chosen, setup[s.EXAMPLE], setup[s.DETAIL] == "unit", setup[s.EDIT_X])


@work.cached
def _shape(source: Source) -> tuple[int, int, int, int]:
    problem = source.load()
    return len(problem.train.X), problem.train.X.shape[1], problem.train.Y.shape[1], problem.rows_left_out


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


def _editor(setup: Setup, sizes: list[int]) -> None:
    """Reaches every weight and input by keyboard, also those that the diagram elides."""

    def apply() -> None:
        l, i, j, value = (st.session_state[f"edit.{name}"] for name in ("l", "i", "j", "value"))
        if l == 0 and 1 <= j <= sizes[0]:
            setup.set({s.EDIT_X: (*setup[s.EDIT_X], Edit(0, 0, setup[s.EXAMPLE], j, value))})
        elif l and i <= sizes[l] and j <= sizes[l - 1]:
            setup.set({s.EDIT: (*setup[s.EDIT], Edit(setup[s.ITERATION], l, i, j, value))})
        else:
            st.toast(_("There is no such entry in a {layout} network.", layout=layout_name(sizes)))

    st.caption(_("Click an edge or an input in the diagram, or name any entry here. For x, give only j."))
    with st.form("edit", border=False):
        with st.container(horizontal=True):
            st.selectbox("l", range(len(sizes)), 1, lambda l: f"Θ({l})" if l else "x", key="edit.l")
            st.number_input("i", 1, key="edit.i")
            st.number_input("j", 0, value=1, key="edit.j")
        st.number_input(_("Value"), -s.EDIT.largest, s.EDIT.largest, 0.0, 0.1, "%g", key="edit.value")
        st.form_submit_button(_("Set"), on_click=apply)
    if setup[s.EDIT] or setup[s.EDIT_X]:
        st.button(_("Undo all edits"), on_click=setup.set, args=({s.EDIT: (), s.EDIT_X: ()},))
