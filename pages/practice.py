"""/practice: whether you can do it by hand."""

from functools import partial

import streamlit as st

from nncore.formulas.text import _
from nncore.scenes.practice import sheets
from nncore.translation import in_this_locale
from ui.practice import quiz
from ui.settings import SEED, TOPIC, VARIANTS, WORKING
from ui.settings.setup import Setup
from ui.shell import page, player

setup = Setup(SEED, TOPIC, WORKING, VARIANTS)
seed, topic = setup[SEED], setup[TOPIC]
with page.header(_("Practice")):
    st.button(_("New numbers"), icon=":material/casino:", on_click=setup.write, args=(quiz.new_numbers(seed),))
    with st.popover(_("Print"), icon=":material/print:"):
        first = st.number_input(_("First variant"), SEED.low, SEED.high, seed, key=f"first variant.{seed}")
        setup.widget(VARIANTS)
        seeds = range(first, first + setup[VARIANTS])
        for label, make, name in [
            (_("Download the sheets"), sheets.exercises, "exercises.html"),
            (_("Download the answer key"), sheets.answer_key, "answer-key.html"),
        ]:
            file = in_this_locale(partial(quiz.printed, make, seeds))
            st.download_button(label, file, name, "text/html", on_click="ignore", width="stretch")

scene = quiz.picture(seed, topic, setup[WORKING])
player.show(scene, setup, on={"answers": quiz.remember})

page.prose()
st.markdown(
    _(
        "This is variant {seed}. Each exercise gives what it needs from the earlier ones, so start anywhere. "
        "A wrong answer that comes from a known mistake is told which.",
        seed=seed,
    )
)
