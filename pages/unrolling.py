"""/unrolling: how matrices become one vector, and back."""

import streamlit as st

from nncore import InputError
from nncore.formulas.text import _, plain
from nncore.practice.unrolling import lookup, numpy_calls, octave_calls
from nncore.problems.draft import written
from nncore.scenes.unrolling.loop import loop_scene
from nncore.scenes.unrolling.ribbon import ribbon_scene
from ui import jobs
from ui.settings import ENTRY, LAYOUT, NET, UNROLLING_VIEW
from ui.settings.data_choice import typed_in
from ui.settings.setup import Setup
from ui.shell import escape, page, player


@jobs.cached
def picture(sizes: tuple[int, ...], view: str, place: tuple[int, ...]) -> bytes:
    return (loop_scene(sizes) if view == "optimiser" else ribbon_scene(sizes, view == "rows", place)).pack()


title, setup = _("Unrolling"), Setup(UNROLLING_VIEW, LAYOUT, ENTRY, NET)
typed = None if setup.is_default(NET) else typed_in(setup[NET]).network
if typed:
    setup.change_default(LAYOUT, typed.sizes)
with page.header(title):
    setup.widget(UNROLLING_VIEW, label_visibility="collapsed")
    setup.widget(LAYOUT, label_visibility="collapsed", icon=":material/hub:", width=170)
    setup.widget(ENTRY, label_visibility="collapsed", icon=":material/search:", placeholder=_(ENTRY.label), width=170)
sizes, view, place, scene, found = setup[LAYOUT], setup[UNROLLING_VIEW], setup[ENTRY], None, ""
try:
    found = lookup(sizes, *place) if place else ""
except InputError as error:
    page.error(error)
    place = ()
if found and view == "optimiser":
    st.code(found, None)
try:
    is_unbiased = bool(typed and typed.bias == "none" and typed.sizes == sizes)
    with page.in_the_notes(_("Your problem has no biases, so their places hold 0.") * is_unbiased):
        scene = picture(sizes, view, place)
    player.show(scene, setup, key="player" + ENTRY.format(place))
except InputError as error:  # too large to draw, but the calls below are still of use
    st.info(escape.markdown(plain(error.message)))
    if found:
        st.code(found, None)

page.prose()
st.markdown(
    _(
        "Optimisers take one vector, so the matrices are laid end to end. Octave goes down the columns; NumPy goes "
        'along the rows unless you say order="F". Either order works if you keep to it. Mixing them raises no '
        "error, and scrambles the weights."
    )
)
if typed and typed.sizes == sizes:
    st.markdown(_("Your problem's weights, unrolled:"))
    st.code(f"thetaVec = [{'; '.join(map(written, typed.to_vector()))}];", "matlab", wrap_lines=True)
octave, numpy = st.columns(2)
octave.subheader("Octave / MATLAB", anchor=False)
octave.code(octave_calls(sizes), "matlab")
numpy.subheader("NumPy", anchor=False)
numpy.code(numpy_calls(sizes), "python")
if scene:
    page.sharing(scene, title, "unrolling.html")
