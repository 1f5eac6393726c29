"""/forward: how x becomes h(x), and h(x) becomes J(Θ)."""

import streamlit as st

from nncore.formulas import rules
from nncore.formulas.latex import latex
from nncore.formulas.notation import NOTES
from nncore.formulas.text import _
from nncore.translation import writing
from ui.shell import page, player
from ui.steppers import controls, scenes


@writing(notation=NOTES)
def whole_cost() -> None:
    st.latex(latex(rules.whole_cost()))
    st.markdown(
        _(
            "It is the cost of logistic regression, once for each of the K outputs; the notes write log for ln. "
            "In the first sum i counts "
            "examples; in the second it counts rows of Θ. There j starts at 1, which leaves out the biases."
        )
    )


title = _("Forward propagation")
setup, view = controls.header(title)
scene = scenes.forward(view)
player.show(scene, setup)

page.prose()
st.markdown(
    _(
        "Each unit takes a weighted sum **{z}** of the layer before it, and passes on **{a} = {g}({z})**. "
        "The last layer is the prediction **{h}({x})**. "
        "Point at a unit or an edge to see what it is; click an edge or an input to change it."
    )
)
page.aside(_("The notes' cost function in full"), whole_cost)
page.sharing(scene, title, "forward.html")
