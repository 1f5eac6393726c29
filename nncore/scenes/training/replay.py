"""A run that was made elsewhere, from its own record."""

import numpy as np

from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.numbers import num
from nncore.formulas.text import _, plain
from nncore.problems.problem import Problem
from nncore.scenes.drawing import Drawing
from nncore.scenes.markup import stat
from nncore.scenes.panels import Panel, Series, Text
from nncore.scenes.scene import Scene
from nncore.scenes.training import charts
from nncore.scenes.training.pictures import MOST_FRAMES, Pictures
from nncore.training.run import Run
from nncore.translation import writing

MOST_POINTS = 1000  # of the cost curve


def replay_scene(run: Run, problem: Problem | None) -> Scene:
    """A frame for each snapshot. With the examples, the units have their pictures."""
    snapshots = [run.snapshots[at] for at in _spread(len(run.snapshots), MOST_FRAMES)]
    times, networks = [each.step for each in snapshots], [each.network for each in snapshots]
    kept, costs = _spread(len(run.costs), MOST_POINTS), np.interp(times, run.cost_steps, run.costs)
    status = [stat(_("Step"), str(step)) + stat(plain(s.J), num(J)) for step, J in zip(times, costs, strict=True)]
    hint = _("Train with snapshots=60 to see the way there.") * (len(times) <= 2 < run.steps)
    panels: list[Panel] = [
        Text("status", status),
        charts.cost_curves(_("Cost"), [Series(run.cost_steps[kept], run.costs[kept], "forward")]),
        Text("ending", f"{html(run.reason)} <small>{hint}</small>"),
    ]
    with writing(run.network.sizes):
        if problem:
            pictures = Pictures(problem, run.network)
            panels += [pictures.neurons("neurons", networks), pictures.surface("surface", networks)]
        else:
            panels.append(Text("neurons", [Drawing(net).svg() for net in networks]))
    return Scene("replay", panels, len(times), fps=20, start=len(times) - 1, times=times, captions=status)


def _spread(count: int, most: int) -> list[int]:
    return np.unique(np.linspace(0, count - 1, most).round().astype(int)).tolist()
