"""/gradient-check: how to know that D is right, and what is wrong when it is not."""

from ui.checking import find, overview, own_code, plant, settings, slope
from ui.i18n import _

VIEWS = {"slope": slope, "all": overview, "plant": plant, "find": find, "code": own_code}

setup, model = settings.header(_("Gradient check"))
VIEWS[setup[settings.VIEW]].show(setup, model)
