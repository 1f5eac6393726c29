"""/gradient-check: how to know that D is right, and what is wrong when it is not."""

from contextlib import nullcontext

from nncore.formulas.text import _
from nncore.translation import writing
from ui.gradient_check import controls, my_code, views
from ui.settings import CHECK_VIEW
from ui.shell import page

VIEWS = {
    "slope": views.one_weight,
    "all": views.every_weight,
    "plant": views.plant_a_bug,
    "find": views.find_the_bug,
    "code": my_code.show,
}

setup, chosen = controls.header(_("Gradient check"))
view = setup[CHECK_VIEW]
with (
    writing(chosen.data.load().sizes(chosen.hidden)),
    nullcontext() if view in ("slope", "all") else page.in_the_notes(),
):
    VIEWS[view](setup, chosen)
