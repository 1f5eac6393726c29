"""/practice: whether you can do it by hand."""

from functools import partial

import streamlit as st

from nncore.formulas.text import _
from nncore.practice.exercises import topics_for
from nncore.translation import in_this_locale
from ui.practice import form, quiz
from ui.settings import QUESTIONS, SEED, TOPIC, VARIANTS, WORKING
from ui.settings.setup import Setup
from ui.shell import page, player

setup = Setup(SEED, TOPIC, WORKING, VARIANTS, *form.SETTINGS)
seed, chosen = setup[SEED], form.form_of(setup)
topics = topics_for(chosen, [*setup[QUESTIONS], *[setup[TOPIC]] * (not setup.is_default(TOPIC))])
topic = setup[TOPIC] if setup[TOPIC] in topics else topics[0]
with page.header(_("Practice")):
    st.button(_("New numbers"), icon=":material/casino:", on_click=setup.write, args=(quiz.new_numbers(seed),))
    with st.popover(_("Print"), icon=":material/print:"):
        first = st.number_input(_("First variant"), SEED.low, SEED.high, seed, key=f"first variant.{seed}")
        setup.widget(VARIANTS)
        seeds = range(first, first + setup[VARIANTS])
        for label, is_key, name in [
            (_("Download the sheets"), False, "exercises.html"),
            (_("Download the answer key"), True, "answer-key.html"),
        ]:
            file = in_this_locale(partial(quiz.printed, is_key, seeds, chosen, topics))
            st.download_button(label, file, name, "text/html", on_click="ignore", width="stretch")
    if box := page.settings():
        with box.container(width=560):
            setup.widget(QUESTIONS)
            form.network_widgets(setup)

scene = quiz.picture(seed, chosen, topics, topic, setup[WORKING])
player.show(scene, setup, on={"answers": quiz.remember})

page.prose()
st.markdown(
    _(
        "This is variant {seed}. Each exercise gives what it needs from the earlier ones, so start anywhere. "
        "A wrong answer that comes from a known mistake is told which.",
        seed=seed,
    )
)
