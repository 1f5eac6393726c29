"""/symmetry: why Θ = 0 fails, beside a random start."""

from dataclasses import replace

import streamlit as st

from nncore.formulas.text import _
from ui import jobs
from ui import settings as s
from ui.settings import configuration, data_choice
from ui.settings.setup import Setup
from ui.shell import page, player
from ui.symmetry.scenes import DEFAULTS, View, compare

setup = Setup(
    *configuration.DATA_SETTINGS,
    *(s.WIDTH, s.DEPTH, s.ACTIVATION, s.SPREAD, s.CONSTANT, s.GUARD, s.NUDGE),
    *(s.OPTIMIZER, s.ALPHA, s.LAMBDA, s.STEPS),
    defaults=DEFAULTS,
)
chosen = replace(configuration.Configuration.of(setup), hidden=(setup[s.WIDTH],) * setup[s.DEPTH])

title = _("Why not start from zero?")
with page.header(title):
    data_choice.picker(setup, label_visibility="collapsed", width=160)
    setup.widget(s.WIDTH, width=235)
    if box := page.settings():
        start, learning, data = box.tabs([_("Network"), _("Training"), _("Data")], width=400)
        with start:
            configuration.spread_widget(setup)
            for setting in (s.CONSTANT, s.DEPTH, s.ACTIVATION, s.GUARD, s.NUDGE):
                setup.widget(setting)
        with learning:
            configuration.optimizer_widget(setup)
            configuration.rate_widget(setup)
            for number in (s.LAMBDA, s.STEPS):
                setup.widget(number)
        with data:
            configuration.data_widgets(setup)
            setup.widget(s.SEED)
page.notice(data_choice.sampling(chosen.data))

found = jobs.start(compare, View(chosen, setup[s.CONSTANT], setup[s.GUARD], setup[s.NUDGE]))
scene, explanation, draw = jobs.follow(found, lambda preview: player.show(preview, setup), _("Training…"))
player.show(scene, setup)

page.prose()
st.markdown(explanation)
st.markdown(
    _("The random start draws each weight anew. rand lies between 0 and 1, so the weight lies between −ε and ε:")
)
st.markdown(f"${draw}$")  # inline, where a narrow screen can break it
st.caption(
    _(
        "In exact arithmetic clones stay clones for ever. A computer rounds each row of a matrix product a little "
        "differently, and that can split them, so this page gives clones one shared gradient. In the settings you can "
        "switch that off, or nudge one weight by 10⁻¹² and watch the gap grow."
    )
)
page.sharing(scene, title, "symmetry.html")
