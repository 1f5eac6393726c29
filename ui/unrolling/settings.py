"""The settings of /unrolling."""

from ui.i18n import N_
from ui.kinds import Choice, Layers

VIEW = Choice(
    "view",
    N_("View"),
    "columns",
    {"columns": N_("By columns"), "rows": N_("By rows: a bug"), "optimiser": N_("In the optimiser")},
    buttons=True,
    resets=("step",),
)
LAYOUT = Layers(
    "layout",
    N_("Layer sizes"),
    (10, 10, 10, 1),
    most_layers=6,
    most_units=1000,
    least_layers=2,
    help=N_("Units in each layer, such as 400-25-10. Up to 6 layers."),
    resets=("step",),
)
