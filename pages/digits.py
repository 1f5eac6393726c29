"""/digits: the course's own exercise, 400-25-10."""

from dataclasses import replace

import streamlit as st

from nncore.formulas.text import _
from ui import jobs
from ui import settings as s
from ui.digits import learning, views
from ui.settings import configuration
from ui.settings.setup import Setup
from ui.shell import page, player

setup = Setup(
    *(s.DIGITS_VIEW, s.EXAMPLE, s.WIDTH, s.OPTIMIZER, s.ALPHA, s.LAMBDA, s.BATCH, s.STEPS, s.SEED),
    defaults=learning.DEFAULTS,
)
chosen, view = replace(configuration.Configuration.of(setup), hidden=(setup[s.WIDTH],)), setup[s.DIGITS_VIEW]

title = _("The course's digits")
with page.header(title):
    if view == "draw":
        count = len(views.examples_for(chosen).X)
        if setup[s.EXAMPLE] > count:
            setup.refuse(s.EXAMPLE, str(setup[s.EXAMPLE]))
        setup.widget(s.EXAMPLE, max_value=count, width=195)
    setup.widget(s.DIGITS_VIEW, label_visibility="collapsed")
    loaded = views.weights_uploader()
    if box := page.settings():
        with box.container(width=340):
            configuration.optimizer_widget(setup)
            configuration.rate_widget(setup)
            for setting in (s.WIDTH, s.LAMBDA, s.STEPS):
                setup.widget(setting)
            configuration.batch_widget(setup)
            setup.widget(s.SEED)
if loaded:
    views.summary(loaded)

if view == "learn":
    found = jobs.start(learning.learn, chosen)
    trained = jobs.follow(found, lambda preview: player.show(preview, setup), _("Training…"))
    player.show(trained.scene, setup)
    page.prose()
    st.markdown(_("Each tile is one hidden unit's 400 weights, drawn as a picture: green where it looks for ink."))
    st.markdown(trained.remark)
    page.sharing(trained.scene, title, "digits.html")
else:
    net = loaded.network if loaded else jobs.cached(learning.learn)(chosen).network
    examples = views.examples_for(chosen)
    if view == "draw":
        views.drawing(setup, net, examples)
    else:
        views.mistakes(net, examples)
    page.prose()
    st.markdown(
        _("These are your weights, on all 5,000 digits.")
        if loaded
        else _("This is the network from the random start, on digits that it was not trained on.")
    )
st.caption(_("The digits are from MNIST, by Yann LeCun and Corinna Cortes (CC BY-SA 3.0), shrunk to 20×20."))
