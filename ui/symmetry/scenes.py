"""The two runs for a page's settings, and what they show."""

from dataclasses import dataclass, replace

import nncore as nn
from nncore.formulas.latex import latex
from nncore.formulas.text import plain
from nncore.scenes.training.pictures import Pictures, frame_count
from nncore.scenes.training.symmetry import first_weight, symmetry_scene
from nncore.training.measured_run import MeasuredRun, part_of, train_and_measure
from nncore.training.plan import Edit, edited
from nncore.training.symmetry import Findings, Half, explain
from ui import jobs
from ui.settings import ALPHA
from ui.settings.configuration import Configuration, measured_run
from ui.settings.setup import Values
from ui.shell import escape

DEFAULTS: Values = {ALPHA: 3.0}
NUDGE = 1e-12


@dataclass(frozen=True)
class View:
    chosen: Configuration
    constant: float
    guard: bool
    nudge: bool


@jobs.cached
def compare(view: View) -> tuple[bytes, str, str]:
    """The scene; the rest of its explanation, in Markdown; and how a random weight was drawn, in LaTeX."""
    alike, random = runs(view)
    pictures = Pictures(view.chosen.data.load(), alike.run.network, jobs.tick)
    found, gaps = findings(view), view.nudge or not view.guard
    cause, *others = found.sentences
    scene = symmetry_scene(pictures, alike, random, view.constant, gaps, found.headline, cause)
    start = first_weight(random.measured[0].network, view.chosen.spread or None)
    return scene.pack(), escape.markdown(" ".join(map(plain, others))), latex(start)


def findings(view: View) -> Findings:
    problem = view.chosen.data.load()
    return explain(problem, *(Half(done.measured, done.conclusion(problem)) for done in runs(view)))


def runs(view: View) -> tuple[MeasuredRun, MeasuredRun]:
    """Each is cached apart, since several settings change only one of them."""
    return _from_constant(replace(view, chosen=replace(view.chosen, spread=0.0))), measured_run(view.chosen, 1, 2)


@jobs.shared
def _from_constant(view: View) -> MeasuredRun:
    problem = view.chosen.data.load()
    net = view.chosen.start(problem)
    net = nn.Network.constant(net.sizes, view.constant, net.activation, net.cost)
    if view.nudge:
        net = edited(net, [Edit(0, 1, 1, 1, view.constant + NUDGE)])
    precision = "float64" if view.nudge or not view.guard else "auto"
    plan = replace(view.chosen.affordable(problem, runs=2), keep_clones=view.guard, precision=precision)
    return train_and_measure(net, problem, plan, frame_count(problem, net.sizes), part_of(jobs.tick, 0, 2))
