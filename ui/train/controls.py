"""The controls of /train."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from textwrap import shorten
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from nncore.formulas.text import _
from nncore.translation import locale
from ui import settings as s
from ui.settings import configuration, data_choice
from ui.settings.configuration import Configuration
from ui.settings.fields import Changes, Setting
from ui.settings.setup import Setup
from ui.shell import page
from ui.train.experiments import EXPERIMENTS, PRESETS
from ui.train.scenes import View

SHARED: tuple[Setting[Any], ...] = (
    *configuration.DATA_SETTINGS,
    *configuration.NETWORK_SETTINGS,
    *configuration.TRAINING_SETTINGS,
)  # with /backprop
RUN = (*SHARED, s.STEPS)
Widgets = dict[Setting[Any], Callable[[], None]]


def header(title: str) -> tuple[Setup, View]:
    setup = Setup(s.TRAIN_PRESET, s.TRAIN_VIEW, s.PIN, *RUN, presets=PRESETS)
    view = _view(setup)
    training: Widgets = {
        s.OPTIMIZER: partial(configuration.optimizer_widget, setup),
        s.ALPHA: partial(configuration.rate_widget, setup, listed=True),
        s.LAMBDA: partial(setup.widget, s.LAMBDA, listed=True, disabled=setup[s.TRAIN_VIEW] == "sweep"),
        s.BATCH: partial(configuration.batch_widget, setup, listed=True),
        s.STEPS: partial(setup.widget, s.STEPS, listed=True),
    }
    network: Widgets = {each: partial(setup.widget, each) for each in (s.HIDDEN, s.ACTIVATION, s.COST, s.PENALTY)}
    knob = EXPERIMENTS[setup[s.TRAIN_PRESET]].knob
    with page.header(title):
        setup.preset_widget(s.TRAIN_PRESET, *RUN, width=225)
        data_choice.picker(setup, label_visibility="collapsed", width=150)
        with st.container(key="knob", width=235):
            (training | network)[knob]()
        if box := page.settings():
            with box.container(horizontal=True):
                setup.widget(s.TRAIN_VIEW, label_visibility="collapsed")
                _pin_button(setup)
            tabs = box.tabs([_("Training"), _("Network"), _("Data")], width=400)
            for tab, widgets in zip(tabs, (training, network), strict=False):
                with tab:
                    for draw in (draw for setting, draw in widgets.items() if setting is not knob):
                        draw()
            with tabs[1]:
                configuration.spread_widget(setup)
            with tabs[2]:
                configuration.data_widgets(setup)
                setup.widget(s.SEED)
    return setup, view


def _pin_button(setup: Setup) -> None:
    changes = Changes.join(setup.changes(RUN))
    st.button(
        _("Unpin") if setup[s.PIN] else _("Pin this run"),
        icon=":material/keep_off:" if setup[s.PIN] else ":material/keep:",
        help=_("A pinned run stays on the cost chart, and beside the picture, while you change something."),
        on_click=setup.set,
        args=({s.PIN: "" if setup[s.PIN] else changes},),
    )


def _view(setup: Setup) -> View:
    chosen = Configuration.of(setup)
    shared = [each for each in SHARED if each is not s.NET or chosen.data.link]
    view, experiment = (
        View(chosen, urlencode(setup.texts(shared) | {s.NOTATION.name: locale().notation.name})),
        EXPERIMENTS[setup[s.TRAIN_PRESET]],
    )
    if all(map(setup.is_default, (*RUN, s.PIN))):  # with any other setup, its words may no longer be true
        view = replace(view, lead=f"<p><b>{_(experiment.question)}</b> {_(experiment.look)}</p>")
    other = setup.changed(Changes.split(setup[s.PIN]))
    if not setup[s.PIN] or (other[s.DATA] == s.UPLOAD and not data_choice.has_upload()):
        return view
    pinned = Configuration.of(other)
    differing = [setting for setting in RUN if other[setting] != setup[setting]]
    ours, theirs = (
        shorten(", ".join(each.describe(side[each]) for each in differing), 30, placeholder=" …")
        for side in (setup, other)
    )
    name = _("pinned: {differences}", differences=theirs) if differing else _("pinned")
    return replace(view, name=ours, pinned=(pinned, name))
