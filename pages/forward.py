"""/forward: how x becomes h(x), and h(x) becomes J(Θ)."""

import streamlit as st

from ui.i18n import _
from ui.shell import page, player
from ui.stepper import controls, lessons

title = _("Forward propagation")
setup, view = controls.header(title)
scene = lessons.forward(view)
player.show(scene, setup)

page.prose()
st.markdown(
    _(
        "Each unit takes a weighted sum **z** of the layer before it, and passes on **a = g(z)**. The last layer is "
        "the prediction **h(x)**. Point at a unit or an edge to see what it is; click an edge or an input to change it."
    )
)
with st.expander(_("The cost function in full")):
    st.latex(
        r"J(\Theta) = -\frac1m \sum_{i=1}^{m} \sum_{k=1}^{K} \left[ y_k^{(i)} \ln h_k^{(i)}"
        r" + (1 - y_k^{(i)}) \ln (1 - h_k^{(i)}) \right]"
        r" + \frac{\lambda}{2m} \sum_{l=1}^{L-1} \sum_{i=1}^{s_{l+1}} \sum_{j=1}^{s_l} \left(\Theta_{ij}^{(l)}\right)^2"
    )
    st.markdown(
        _(
            "It is the cost of logistic regression, once for each of the K outputs; the notes write log for ln. "
            "In the first sum i counts "
            "examples; in the second it counts rows of Θ. There j starts at 1, which leaves out the biases."
        )
    )
page.sharing(scene, title, "forward.html")
