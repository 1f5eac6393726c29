"""/: the six-step recipe for training a network, each step a way into its page."""

import streamlit as st

from nncore.formulas.text import _
from nncore.scenes.training.welcome import welcome_scene
from ui import jobs
from ui.guide import view as guide
from ui.home.dictionary import dictionary
from ui.shell import invitation, navigation, page, player


@jobs.cached
def welcome() -> bytes:
    return welcome_scene().pack()


with page.header("Backprop Lab"):
    invitation.button()
    guide.invitation(navigation.page_at)
    st.page_link(navigation.page_at("problem"), label=_("Type in your textbook's problem"), icon=":material/edit:")
player.show(welcome())

RECIPE = [
    ("symmetry", None, _("Start at random"), _("Small random weights, so that no two units are alike.")),
    ("forward", "start", _("Go forward"), _("From {x}, layer by layer, to the prediction {h}({x}).")),
    ("forward", "cost", _("Measure the cost"), _("{J}({Θ}) says how wrong the predictions are.")),
    ("backprop", "start", _("Go back"), _("{δ} flows backwards, and gives the gradient {D}.")),
    ("gradient-check", "0", _("Check {D}"), _("Compare it with a numerical slope. Then stop checking.")),
    ("train", None, _("Minimise {J}"), _("Follow {D} downhill, step after step.")),
]
with st.container(key="recipe", horizontal=True):
    for number, (path, step, name, gist) in enumerate(RECIPE, start=1):
        with st.container(border=True, gap=None, height="stretch"):
            start = {"step": step} if step else None
            st.page_link(navigation.page_at(path), label=f"**:primary[{number}]&ensp;{name}**", query_params=start)
            st.caption(gist)

page.prose()
st.header(_("Four notations"), anchor=False)
st.markdown(_("Books write the same things in different ways. The first button at the top right switches every page."))
st.container(key="dictionary").markdown(dictionary())
st.header(_("Choosing a layout"), anchor=False)
st.markdown(
    _(
        "- One input for each feature.\n"
        "- One output for each class; two classes can share one.\n"
        "- At least one hidden layer.\n"
        "- If there are several, make them equally wide.\n"
        "- More hidden units usually fit better, and cost more time."
    )
)
