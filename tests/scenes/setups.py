"""The steppers' scenes, from the settings of a link."""

from nncore.scenes.stepper.lesson import Shown
from nncore.scenes.stepper.lessons import backprop_scene, forward_scene
from ui.settings.configuration import Configuration
from ui.settings.fields import Changes
from ui.settings.setup import Setup
from ui.steppers import controls

BUILDERS = {"forward": forward_scene, "backprop": backprop_scene}


def shown(changes, preset="pencil"):
    setup = Setup(*controls.SETTINGS, defaults=controls.PRESETS[preset]).changed(Changes.split(changes))
    chosen = Configuration.of(setup)
    problem = chosen.data.load()
    net = chosen.plan.run(chosen.start(problem), problem).network
    return Shown(net, problem, chosen.plan, 1, setup[controls.s.DETAIL] == "unit")
