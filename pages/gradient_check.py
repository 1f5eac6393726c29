"""/gradient-check: how to know that D is right, and what is wrong when it is not."""

from contextlib import nullcontext

import streamlit as st

from nncore.formulas.text import _
from nncore.translation import writing
from ui.gradient_check import controls, views
from ui.settings import CHECK_VIEW
from ui.shell import navigation, page

VIEWS = {
    "slope": views.one_weight,
    "all": views.every_weight,
    "plant": views.plant_a_bug,
    "find": views.find_the_bug,
}

if st.query_params.get(CHECK_VIEW.name, "").lower() == "code":  # the link that the first release gave out
    query = {name: text for name, text in st.query_params.items() if name != CHECK_VIEW.name}
    st.switch_page(navigation.page_at("code"), query_params=query)
setup, chosen = controls.header(_("Gradient check"))
view = setup[CHECK_VIEW]
with (
    writing(chosen.data.load().sizes(chosen.hidden)),
    nullcontext() if view in ("slope", "all") else page.in_the_notes(),
):
    VIEWS[view](setup, chosen)
