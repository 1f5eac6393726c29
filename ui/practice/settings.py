"""The settings of /practice."""

from ui.i18n import N_
from ui.kinds import Choice, Switch, Whole

TOPIC = Choice(
    "topic",
    N_("Exercise"),
    "a",
    {
        "a": N_("Activation a"),
        "cost": N_("Cost J"),
        "output-delta": N_("Output δ"),
        "hidden-delta": N_("Hidden δ"),
        "sum": N_("Sum Δ"),
        "gradient": N_("Gradient D"),
        "bias-gradient": N_("D of a bias"),
        "numerical": N_("Numerical gradient"),
        "shape": N_("Shape of Θ"),
        "index": N_("Unrolled index"),
    },
    resets=("working",),
)
WORKING = Switch("working", N_("Show the working"), False)
VARIANTS = Whole("variants", N_("Variants, one to a page"), 4, 1, 60)
