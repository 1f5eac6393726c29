"""/backprop: how δ flows back, adds up to Δ, and becomes D."""

import streamlit as st

from nncore.formulas import symbols as s
from nncore.formulas.latex import latex
from nncore.formulas.notation import NOTES
from nncore.formulas.text import _
from nncore.formulas.tree import Marked, call, derivative, equal
from nncore.scenes.stepper import octave
from nncore.translation import writing
from ui.shell import page, player
from ui.steppers import controls, scenes


@writing(notation=NOTES)
def where_the_notes_mislead() -> None:
    st.markdown(_("The “intuition” formulas leave out g′(z). Without it, the gradient is wrong:"))
    collected = s.Theta(2, 1, 2) * s.delta(3, 1) + s.Theta(2, 2, 2) * s.delta(3, 2)
    st.latex(latex(equal(s.delta(2, 2), collected * Marked(call(s.slope, s.z(2, 2)), "stressed"))))
    st.markdown(_("δ is called the error of a, but it is the derivative of one example's cost by z:"))
    st.latex(latex(equal(s.delta(s.l, s.j), derivative(s.cost, s.z(s.l, s.j)))))


def loop_and_matrices() -> None:
    st.markdown(
        _(
            "Both turn each label into a one-hot vector, such as 2 into [0; 1; 0], and both give the same Δ. "
            "The last two products add up over the examples, which is what the loop did."
        )
    )
    for column, code in zip(st.columns(2), (octave.LOOP, octave.MATRICES), strict=True):
        column.code(code, "matlab")


title = _("Backpropagation")
setup, view = controls.header(title)
scene = scenes.backprop(view)
player.show(scene, setup)

page.prose()
st.markdown(
    _(
        "**{δ}** belongs to one unit and one example: how fast that example's cost changes with the unit's {z}. "
        "**{Δ}** adds up {δ}·{a} over the examples, one entry for each weight. **{D}** comes from it, with the "
        "penalty's pull: the gradient of {J}. "
        "Point at a unit or an edge to see what it is; click an edge or an input to change it."
    )
)
page.aside(_("Two places where the lecture notes mislead"), where_the_notes_mislead)
page.aside(_("The notes' loop in Octave, beside the matrix form"), loop_and_matrices)
page.sharing(scene, title, "backprop.html")
