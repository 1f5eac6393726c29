"""/backprop: how δ flows back, adds up to Δ, and becomes D."""

import streamlit as st

from ui.i18n import _
from ui.shell import page, player
from ui.stepper import controls, lessons

title = _("Backpropagation")
setup, view = controls.header(title)
scene = lessons.backprop(view)
player.show(scene, setup)

page.prose()
st.markdown(
    _(
        "**δ** belongs to one unit and one example: how fast that example's cost changes with the unit's z. "
        "**Δ** adds up δ·a over the examples, one entry for each weight. **D** is its mean, plus the penalty's pull: "
        "the gradient of J. Point at a unit or an edge to see what it is; click an edge or an input to change it."
    )
)
with st.expander(_("Two places where the lecture notes mislead")):
    st.markdown(_("The “intuition” formulas leave out g′(z). Without it, the gradient is wrong:"))
    st.latex(
        r"\delta_2^{(2)} = \left(\Theta_{12}^{(2)} \delta_1^{(3)} + \Theta_{22}^{(2)} \delta_2^{(3)}\right)"
        r"\boxed{g'(z_2^{(2)})}"
    )
    st.markdown(_("δ is called the error of a, but it is the derivative of one example's cost by z:"))
    st.latex(r"\delta_j^{(l)} = \frac{\partial\, \mathrm{cost}}{\partial z_j^{(l)}}")
page.sharing(scene, title, "backprop.html")
