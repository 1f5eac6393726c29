"""The two runs for a page's settings, and what they show."""

from dataclasses import dataclass, replace

import nncore as nn
from nncore.formulas.text import plain
from nncore.scenes.training.pictures import Pictures, frame_count
from nncore.scenes.training.symmetry import symmetry_scene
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
def compare(view: View) -> tuple[bytes, str]:
    """The scene, and its explanation in Markdown."""
    alike, random = runs(view)
    pictures = Pictures(view.chosen.data.load(), alike.run.network, jobs.tick)
    scene, found = symmetry_scene(pictures, alike, random, view.constant, view.nudge or not view.guard), findings(view)
    headline, *sentences = (escape.markdown(plain(each)) for each in (found.headline, *found.sentences))
    return scene.pack(), f"**{headline}** {' '.join(sentences)}"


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
