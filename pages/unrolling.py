"""/unrolling: how matrices become one vector, and back."""

import streamlit as st

from nncore import InputError
from nncore.practice.unrolling import numpy_calls, octave_calls
from ui import escape
from ui.i18n import _, say
from ui.settings import LAYOUT, UNROLLING_VIEW
from ui.settings.setup import Setup
from ui.shell import page, player
from ui.unrolling import loop, ribbon

title, setup = _("Unrolling"), Setup(UNROLLING_VIEW, LAYOUT)
with page.header(title):
    setup.widget(UNROLLING_VIEW, label_visibility="collapsed")
    setup.widget(LAYOUT, label_visibility="collapsed", icon=":material/hub:", width=170)
sizes, view, scene = setup[LAYOUT], setup[UNROLLING_VIEW], None
try:
    scene = loop.picture(sizes) if view == "optimiser" else ribbon.picture(sizes, view == "rows")
    player.show(scene, setup)
except InputError as error:  # too large to draw, but the calls below are still of use
    st.info(escape.markdown(say(error.message)))

page.prose()
st.markdown(
    _(
        "Optimisers take one vector, so the matrices are laid end to end. Octave goes down the columns; NumPy goes "
        'along the rows unless you say order="F". Either order works if you keep to it. Mixing them raises no '
        "error, and scrambles the weights."
    )
)
octave, numpy = st.columns(2)
octave.subheader("Octave / MATLAB", anchor=False)
octave.code(octave_calls(sizes), "matlab")
numpy.subheader("NumPy", anchor=False)
numpy.code(numpy_calls(sizes), "python")
if scene:
    page.sharing(scene, title, "unrolling.html")
