"""The two runs for a page's settings, and what they show."""

from dataclasses import dataclass, replace

from nncore.formulas.latex import latex
from nncore.formulas.text import plain
from nncore.problems.problem import Problem
from nncore.scenes.training.pictures import Pictures
from nncore.scenes.training.symmetry import first_weight, symmetry_scene
from nncore.training.measured_run import MeasuredRun
from nncore.training.plan import Edit
from nncore.training.symmetry import Findings, Half, explain
from ui import jobs
from ui.settings import ALPHA
from ui.settings.configuration import Configuration
from ui.settings.setup import Values
from ui.shell import escape, runs

DEFAULTS: Values = {ALPHA: 3.0}
NUDGE = 1e-12


@dataclass(frozen=True)
class View:
    chosen: Configuration
    constant: float
    guard: bool
    nudge: bool


def compare(view: View) -> tuple[bytes, str, str]:
    """For `jobs.start`: the scene; the rest of its explanation, in Markdown; and how a weight was drawn, in LaTeX."""
    problem = view.chosen.data.load()
    pictures = Pictures(problem, view.chosen.start(problem), jobs.tick)

    def packed(alike: MeasuredRun, random: MeasuredRun, found: Findings | None = None) -> bytes:
        scene = symmetry_scene(pictures, alike, random, view.constant, view.nudge or not view.guard, found)
        return replace(scene, lineage=runs.lineage(view), growing=not found).pack()

    alike, random = runs.together(trainings(view), packed)
    found = findings(problem, alike, random)
    explanation = escape.markdown(" ".join(map(plain, found.sentences[1:])))
    start = first_weight(random.measured[0].network, view.chosen.spread or None)
    return packed(alike, random, found), explanation, latex(start)


def findings(problem: Problem, *pair: MeasuredRun) -> Findings:
    return explain(problem, *(Half(done.measured, done.conclusion(problem)) for done in pair))


def trainings(view: View) -> list[runs.Training]:
    """From the constant, and from a random start. Each is cached apart, since several settings change only one."""
    plan = replace(
        view.chosen.plan,
        edits=(Edit(0, 1, 1, 1, view.constant + NUDGE),) * view.nudge,
        keep_clones=view.guard,
        precision="float64" if view.nudge or not view.guard else "auto",
    )
    alike = replace(view.chosen, constant=view.constant, spread=0.0, plan=plan)
    return [runs.Training(alike, runs=2), runs.Training(view.chosen, runs=2)]
