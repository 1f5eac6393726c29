"""/gradient-check: how to know that D is right, and what is wrong when it is not."""

from ui.checking import controls, find, overview, own_code, plant, slope
from ui.i18n import _
from ui.settings import CHECK_VIEW

VIEWS = {"slope": slope, "all": overview, "plant": plant, "find": find, "code": own_code}

setup, model = controls.header(_("Gradient check"))
VIEWS[setup[CHECK_VIEW]].show(setup, model)
