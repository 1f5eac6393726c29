"""/gradient-check: how to know that D is right, and what is wrong when it is not."""

from nncore.formulas.text import _
from ui.gradient_check import controls, my_code, views
from ui.settings import CHECK_VIEW

VIEWS = {
    "slope": views.one_weight,
    "all": views.every_weight,
    "plant": views.plant_a_bug,
    "find": views.find_the_bug,
    "code": my_code.show,
}

setup, chosen = controls.header(_("Gradient check"))
VIEWS[setup[CHECK_VIEW]](setup, chosen)
