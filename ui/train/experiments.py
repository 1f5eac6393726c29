"""The one-click experiments of /train: each a setup, a question, and what to look for."""

from dataclasses import dataclass
from typing import Any

from nncore.messages import N_
from ui import settings as s
from ui.settings.fields import Setting
from ui.settings.setup import Values


@dataclass(frozen=True)
class Experiment:
    question: str
    look: str
    values: Values
    knob: Setting[Any] = s.ALPHA  # the one setting to have at hand


_TANH: Values = {s.ACTIVATION: "tanh", s.ALPHA: 0.3}
_ADAM: Values = {s.ACTIVATION: "tanh", s.OPTIMIZER: "adam", s.ALPHA: 0.03, s.HIDDEN: (8, 8)}

EXPERIMENTS = {
    "first": Experiment(
        N_("How do straight lines make a circle?"),
        N_("Watch each unit of the first layer pick a line, and the later ones combine them."),
        {**_TANH, s.HIDDEN: (4, 3), s.STEPS: 500},
    ),
    "spiral": Experiment(
        N_("Can it learn the spiral from x₁ and x₂ alone?"),
        N_("Watch the second layer bend the first layer's lines into arcs."),
        {**_ADAM, s.DATA: "spiral", s.POINTS: 600, s.STEPS: 500},
    ),
    "rate": Experiment(
        N_("Do larger steps learn faster?"),
        N_("Compare the cost with the pinned run, whose {α} is a hundred times smaller."),
        {**_TANH, s.HIDDEN: (4, 3), s.ALPHA: 30.0, s.STEPS: 300, s.PIN: "alpha:0.3"},
    ),
    "few": Experiment(
        N_("Can two lines enclose a circle?"),
        N_("See where the boundary stays open, and then add a unit."),
        {**_TANH, s.HIDDEN: (2,), s.ALPHA: 1.0, s.PIN: "hidden:4"},
    ),
    "overfit": Experiment(
        N_("Is a training cost of 0 a good thing?"),
        N_("Watch the test cost turn upwards, and then raise λ to 1, as in the pinned run."),
        {**_ADAM, s.DATA: "moons", s.POINTS: 200, s.NOISE: 0.5, s.SPLIT: 60, s.STEPS: 500, s.PIN: "lambda:1"},
        s.LAMBDA,
    ),
    "vanish": Experiment(
        N_("Why do six sigmoid layers learn nothing?"),
        N_("See how small {δ} is in the early layers, and then switch to tanh."),
        {s.HIDDEN: (4,) * 6, s.ALPHA: 0.3, s.PIN: "activation:tanh"},
        s.ACTIVATION,
    ),
    "race": Experiment(
        N_("Why does the course hand D to fminunc?"),
        N_("Both runs use the same gradient. Compare how far each gets in 100 steps."),
        {s.DATA: "moons", s.HIDDEN: (6,), s.STEPS: 100, s.PIN: "optimizer:lbfgs"},
        s.OPTIMIZER,
    ),
}
PRESETS = {name: experiment.values for name, experiment in EXPERIMENTS.items()}
