"""The lessons for a page's settings."""

from dataclasses import dataclass, replace

import nncore as nn
from nncore.problems.problem import Problem
from nncore.scenes.panels import Settings
from nncore.scenes.stepper.lesson import Links
from nncore.scenes.stepper.lessons import backprop_scene, forward_scene
from nncore.training.plan import Plan, with_inputs
from ui import jobs
from ui.settings import EDIT, EDIT_X, ITERATION, STEP
from ui.settings.configuration import Configuration


@dataclass(frozen=True)
class View:
    chosen: Configuration
    example: int  # from 1
    by_unit: bool


@jobs.shared
def trained(chosen: Configuration) -> nn.Run:
    """The updates before the one shown. They are the same for every example, and on both pages."""
    problem = chosen.data.load()
    return chosen.affordable(problem).run(chosen.start(problem), problem, progress=lambda share, _run: jobs.tick(share))


def problem_of(chosen: Configuration) -> Problem:
    """With the inputs as they are in the iteration shown."""
    return with_inputs(chosen.data.load(), chosen.plan.input_edits, trained(chosen).steps)


@jobs.cached
def forward(view: View) -> bytes:
    return forward_scene(*_arguments(view)).pack()


@jobs.cached
def backprop(view: View) -> bytes:
    return backprop_scene(*_arguments(view), progress=jobs.tick).pack()


def _arguments(view: View) -> tuple[nn.Network, Problem, Plan, int, bool, Links]:
    run = trained(view.chosen)
    plan = replace(view.chosen.plan, steps=run.steps)

    def iteration(updates: int) -> Settings | None:
        edits = {EDIT: plan.edits, EDIT_X: plan.input_edits}
        made = {each.name: each.format(tuple(e for e in edits[each] if e.step <= plan.steps)) for each in edits}
        return {ITERATION.name: str(updates), STEP.name: "inputs", **made} if updates <= ITERATION.high else None

    links = Links(EDIT.and_one(plan.edits, "{l}_{i}"), EDIT_X.and_one(plan.input_edits, "0_{example}"), iteration)
    return run.network, problem_of(view.chosen), plan, view.example, view.by_unit, links
