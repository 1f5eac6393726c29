"""/why: the chain rule, and how backpropagation follows from it."""

import streamlit as st

from nncore.formulas.text import _
from ui.settings import NET, OTHER_WEIGHT, STEP, WEIGHT, WHY_VIEW
from ui.settings.setup import Setup
from ui.shell import page, player
from ui.why import scenes

title, setup = _("Why it works"), Setup(WHY_VIEW, NET, WEIGHT, OTHER_WEIGHT)
view = setup[WHY_VIEW]
own = setup[NET] if view in scenes.TAKE_PROBLEM and not setup.is_default(NET) else None
scene = scenes.scene(view, own, setup[WEIGHT], setup[OTHER_WEIGHT])
with page.header(title):
    if own:
        st.button(_("Use our example"), on_click=setup.set, args=({NET: NET.default, WEIGHT: 0, OTHER_WEIGHT: 0},))
    setup.widget(WHY_VIEW, label_visibility="collapsed", wrap=True, also=lambda view: {STEP: "start"})
page.notice(
    _("This is your problem's first example. {J} is its cost alone, with no penalty.") * bool(own and view == "paths")
)
player.show(scene, setup, key=view)

page.prose()
st.markdown(
    _(
        "A slope says how much one number changes when another is nudged. Slopes along a path multiply, and paths add "
        "up. Backpropagation is those two facts, worked in an order that repeats nothing. A problem that you have "
        "typed in appears under “Any weight” and “The surface”."
    )
)
page.sharing(scene, title, "why.html")
