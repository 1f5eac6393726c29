"""/: the six-step recipe for training a network, each step a way into its page."""

import streamlit as st

from ui.i18n import _
from ui.movie.welcome import welcome
from ui.shell import invitation, navigation, page, player

with page.header("Backprop Lab"):
    invitation.button()
player.show(welcome())

RECIPE = [
    ("symmetry", _("Start at random"), _("Small random weights, so that no two units are alike.")),
    ("forward", _("Go forward"), _("From x, layer by layer, to the prediction h(x).")),
    ("forward", _("Measure the cost"), _("J(Θ) says how wrong the predictions are.")),
    ("backprop", _("Go back"), _("δ flows backwards, and gives the gradient D.")),
    ("gradient-check", _("Check D"), _("Compare it with a numerical slope. Then stop checking.")),
    ("train", _("Minimise J"), _("Follow D downhill, step after step.")),
]
with st.container(key="recipe", horizontal=True):
    for number, (path, name, gist) in enumerate(RECIPE, start=1):
        with st.container(border=True, gap=None, height="stretch"):
            start = (
                {"step": "cost" if number == 3 else "0"} if path in ("forward", "backprop", "gradient-check") else None
            )
            st.page_link(navigation.page_at(path), label=f"**:primary[{number}]&ensp;{name}**", query_params=start)
            st.caption(gist)

page.prose()
notation, rules = st.columns([3, 2], gap="large")
with notation:
    st.header(_("The notation"), anchor=False)
    meanings = {
        "$L$, $s_l$": _("The number of layers, and of units in layer l without its bias unit"),
        "$m$, $K$": _("The number of examples, and of outputs"),
        r"$\Theta^{(l)}$": _("The weights from layer l to the next. Column 0 holds the biases"),
        ":blue[$z^{(l)}$, $a^{(l)}$]": _("A layer's weighted sums, and its activations a = g(z)"),
        r":orange[$\delta^{(l)}$]": _("One example's error: a number for each unit"),
        r":orange[$\Delta^{(l)}$]": _("δ times a, summed over the examples: a number for each weight"),
        ":orange[$D^{(l)}$]": _("Δ averaged, plus the penalty's pull: the gradient of J"),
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
