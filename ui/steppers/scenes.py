"""The lessons for a page's settings."""

from contextlib import suppress
from dataclasses import dataclass, replace

import nncore as nn
from nncore.problems.draft import Draft
from nncore.problems.problem import Problem
from nncore.problems.typed import TypedProblem
from nncore.scenes.panels import Settings
from nncore.scenes.stepper.lesson import Links, Shown
from nncore.scenes.stepper.lessons import backprop_scene, forward_scene
from nncore.training.plan import edited, with_inputs
from ui import jobs
from ui.settings import EDIT, EDIT_X, ITERATION, STEP, UPLOAD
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
    return forward_scene(_shown(view)).pack()


@jobs.cached
def backprop(view: View) -> bytes:
    return backprop_scene(_shown(view), progress=jobs.tick).pack()


def _shown(view: View) -> Shown:
    run = trained(view.chosen)
    plan = replace(view.chosen.plan, steps=run.steps)

    def iteration(updates: int) -> Settings | None:
        edits = {EDIT: plan.edits, EDIT_X: plan.input_edits}
        made = {each.name: each.format(tuple(e for e in edits[each] if e.step <= plan.steps)) for each in edits}
        return {ITERATION.name: str(updates), STEP.name: "inputs", **made} if updates <= ITERATION.high else None

    links = Links(EDIT.and_one(plan.edits, "{l}_{i}"), EDIT_X.and_one(plan.input_edits, "0_{example}"), iteration)
    if typed := view.chosen.data.typed():
        typed = replace(typed, alpha=plan.alpha, lam=plan.lam, per_example=plan.batch_size == 1)
    return Shown(run.network, problem_of(view.chosen), plan, view.example, view.by_unit, links, typed)


@jobs.shared
def editor_link(chosen: Configuration) -> str | None:
    """What is on show, as a problem to edit, if it is small enough. An upload never travels in a link."""
    data, plan, problem = chosen.data, chosen.plan, problem_of(chosen)
    typed, is_edited = data.typed(), plan.edits or plan.input_edits
    if data.name == UPLOAD or (typed and not is_edited and (typed.alpha, typed.lam) == (plan.alpha, plan.lam)):
        return data.link or None
    net, (X, Y) = edited(chosen.start(problem), (edit for edit in plan.edits if not edit.step)), problem.train
    typed = typed or TypedProblem(net, X, Y)
    with suppress(nn.InputError):
        return Draft.of(replace(typed, network=net, X=X, alpha=plan.alpha, lam=plan.lam)).link()
    return None
