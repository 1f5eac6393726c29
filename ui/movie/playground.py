"""The controls of /train, and the showing of a run that may still be going."""

from dataclasses import replace
from textwrap import shorten
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from ui import jobs
from ui import settings as s
from ui.i18n import _, language, translate
from ui.movie import training
from ui.movie.experiments import EXPERIMENTS, PRESETS
from ui.movie.training import Showing
from ui.settings import configuration, data_choice
from ui.settings.configuration import Configuration
from ui.settings.fields import Changes, Setting
from ui.settings.setup import Setup
from ui.shell import page, player

SHARED: tuple[Setting[Any], ...] = (
    *configuration.DATA_SETTINGS,
    *configuration.NETWORK_SETTINGS,
    *configuration.TRAINING_SETTINGS,
)  # with /backprop
RUN = (*SHARED, s.STEPS)


def controls(title: str) -> tuple[Setup, Showing]:
    setup = Setup(s.TRAIN_PRESET, s.TRAIN_VIEW, s.PIN, *RUN, presets=PRESETS)
    showing = _showing(setup)
    with page.header(title):
        setup.preset_widget(s.TRAIN_PRESET, *RUN, width=225)
        setup.widget(s.TRAIN_VIEW, label_visibility="collapsed")
        _pin_button(setup)
        with st.popover(_("Settings"), icon=":material/tune:"):
            data, network = st.tabs([_("Data"), _("Network")], width=400)
            with data:
                configuration.data_widgets(setup)
                setup.widget(s.SEED)
            with network:
                setup.widget(s.HIDDEN)
                setup.widget(s.COST)
                configuration.spread_widget(setup)
                setup.widget(s.PENALTY)
    with st.container(key="controls", horizontal=True):
        data_choice.picker(setup)
        setup.widget(s.ACTIVATION)
        configuration.optimizer_widget(setup)
        configuration.rate_widget(setup, listed=True)
        setup.widget(s.LAMBDA, listed=True, disabled=setup[s.TRAIN_VIEW] == "sweep")
        configuration.batch_widget(setup, listed=True)
        setup.widget(s.STEPS, listed=True)
    return setup, showing


def _pin_button(setup: Setup) -> None:
    changes = Changes.join(setup.changes(RUN))
    st.button(
        _("Unpin") if setup[s.PIN] else _("Pin this run"),
        icon=":material/keep_off:" if setup[s.PIN] else ":material/keep:",
        help=_("A pinned run stays on the cost chart, and beside the picture, while you change something."),
        on_click=setup.set,
        args=({s.PIN: "" if setup[s.PIN] else changes},),
    )


def _showing(setup: Setup) -> Showing:
    chosen = Configuration.of(setup)
    showing, experiment = Showing(chosen, urlencode(setup.texts(SHARED))), EXPERIMENTS[setup[s.TRAIN_PRESET]]
    if all(map(setup.is_default, (*RUN, s.PIN))):  # with any other setup, its words may no longer be true
        showing = replace(showing, lead=f"<p><b>{translate(experiment.question)}</b> {translate(experiment.look)}</p>")
    other = setup.changed(Changes.split(setup[s.PIN]))
    if not setup[s.PIN] or (other[s.DATA] == s.UPLOAD and not data_choice.has_upload()):
        return showing
    pinned = Configuration.of(other)
    differing = [setting for setting in RUN if other[setting] != setup[setting]]
    ours, theirs = (
        shorten(", ".join(each.describe(side[each]) for each in differing), 30, placeholder=" …")
        for side in (setup, other)
    )
    name = _("pinned: {differences}", differences=theirs) if differing else _("pinned")
    return replace(showing, name=ours, pinned=pinned, pinned_name=name)


def show_run(setup: Setup, showing: Showing) -> bytes:
    """Shows the movie. While it is still being made, plays what there is and reruns for more."""
    state = st.session_state
    if state.get("stopped", (None,))[0] != (showing, language()):
        state.pop("stopped", None)
    found: Any = state["stopped"][1] if "stopped" in state else jobs.start(training.film, showing)
    job = found if isinstance(found, jobs.Job) else None
    draft = None
    if job and not job.wait(_("Training…"), until=lambda: job.draft is not None):
        draft = job.draft
    scene: bytes = draft[0] if draft else job.result() if job else found

    def stop(_step: object) -> None:
        if job and job.draft:
            state["stopped"] = (showing, language()), job.draft[1]

    player.show(scene, setup, on={"stop": stop, "resume": lambda _step: state.pop("stopped", None)})
    if job and draft:
        job.wait(_("Training…"), until=lambda: job.draft is not draft)
        st.rerun()
    return scene
