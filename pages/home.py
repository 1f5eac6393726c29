"""/: the six-step recipe for training a network, each step a way into its page."""

import streamlit as st

from nncore.formulas import symbols as s
from nncore.formulas.latex import latex
from nncore.formulas.text import _
from nncore.formulas.tree import Formula
from nncore.scenes.training.welcome import welcome_scene
from ui import jobs
from ui.shell import invitation, navigation, page, player


@jobs.cached
def welcome() -> bytes:
    return welcome_scene().pack()


def math(*formulas: Formula) -> str:
    return ", ".join(f"${latex(formula)}$" for formula in formulas)


with page.header("Backprop Lab"):
    invitation.button()
player.show(welcome())

RECIPE = [
    ("symmetry", None, _("Start at random"), _("Small random weights, so that no two units are alike.")),
    ("forward", "start", _("Go forward"), _("From x, layer by layer, to the prediction h(x).")),
    ("forward", "cost", _("Measure the cost"), _("J(Θ) says how wrong the predictions are.")),
    ("backprop", "start", _("Go back"), _("δ flows backwards, and gives the gradient D.")),
    ("gradient-check", "0", _("Check D"), _("Compare it with a numerical slope. Then stop checking.")),
    ("train", None, _("Minimise J"), _("Follow D downhill, step after step.")),
]
with st.container(key="recipe", horizontal=True):
    for number, (path, step, name, gist) in enumerate(RECIPE, start=1):
        with st.container(border=True, gap=None, height="stretch"):
            start = {"step": step} if step else None
            st.page_link(navigation.page_at(path), label=f"**:primary[{number}]&ensp;{name}**", query_params=start)
            st.caption(gist)

page.prose()
notation, rules = st.columns([3, 2], gap="large")
with notation:
    st.header(_("The notation"), anchor=False)
    meanings = {
        math(s.L, s.size.at(s.l)): _("The number of layers, and of units in layer l without its bias unit"),
        math(s.m, s.K): _("The number of examples, and of outputs"),
        math(s.Theta(s.l)): _("The weights from layer l to the next. Column 0 holds the biases"),
        f":blue[{math(s.z(s.l), s.a(s.l))}]": _("A layer's weighted sums, and its activations a = g(z)"),
        f":orange[{math(s.delta(s.l))}]": _("One example's error: a number for each unit"),
        f":orange[{math(s.Delta(s.l))}]": _("δ times a, summed over the examples: a number for each weight"),
        f":orange[{math(s.D(s.l))}]": _("Δ averaged, plus the penalty's pull: the gradient of J"),
    }
    st.table(meanings, border="horizontal")
with rules:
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
