"""The two lessons, /forward and /backprop, each as a list of steps."""

from dataclasses import dataclass, replace

import nncore as nn
from nncore.backward import backward
from nncore.cost_function import CostFunction
from nncore.forward import forward as forward_pass
from nncore.problems.problem import Problem
from nncore.training.plan import with_inputs
from ui import jobs
from ui.i18n import _
from ui.notation import num, paint, sym
from ui.scene import Spec
from ui.settings.configuration import Configuration
from ui.stepper import backward_steps, cost_steps, forward_steps, gradient_steps, update_steps
from ui.stepper.forward_steps import listed
from ui.stepper.lesson import Lesson


@dataclass(frozen=True)
class View:
    model: Configuration
    example: int  # from 1
    by_unit: bool


@jobs.cached
def trained(model: Configuration) -> nn.Run:
    """The updates before the one shown. They are the same for every example, and on both pages."""
    problem = model.source.load()
    return model.affordable(problem).run(model.start(problem), problem, progress=lambda share, _run: jobs.tick(share))


def problem_of(model: Configuration) -> Problem:
    """With the inputs as they are in the iteration shown."""
    return with_inputs(model.source.load(), model.training.input_edits, trained(model).steps)


def open_lesson(view: View) -> Lesson:
    run = trained(view.model)
    return Lesson(
        run.network, problem_of(view.model), replace(view.model.training, steps=run.steps), view.example, view.by_unit
    )


@jobs.cached
def forward(view: View) -> bytes:
    lesson = open_lesson(view)
    trace, L, e = lesson.trace, lesson.L, lesson.e
    lesson.known = set(lesson.drawing.units)
    lesson.phase(_("Start"))
    lesson.step(
        _("An example goes in at the left, and a prediction comes out at the right. Press → to follow it."),
        f"{sym('x')} → {sym('h')}({sym('x')}) → {sym('J')}({sym('Θ')})",
        f"{listed(trace.a[1][e, 1:], 'forward')} → {listed(trace.a[L][e], 'forward')} → {num(trace.cost, 4)}",
        plot=cost_steps.loss_plot(lesson, int(trace.losses[e].argmax()) + 1),
        code=[CostFunction.forward, forward_pass],
        lit=lesson.drawing.edges,
        flow="forward",
        cost=True,
    )
    forward_steps.inputs(lesson)
    for l in range(2, L + 1):
        lesson.phase(_("Layer {l}", l=l))
        forward_steps.layer_in_detail(lesson, l)
    lesson.phase(_("Cost"), link="cost")
    if lesson.by_unit and lesson.net.sizes[-1] > 1:
        for k in lesson.drawing.shown[L]:
            cost_steps.output_cost(lesson, k)
    cost_steps.example_cost(lesson)
    cost_steps.mean_cost(lesson)
    cost_steps.penalty(lesson)
    cost_steps.whole_cost(lesson)
    return lesson.pack()


@jobs.cached
def backprop(view: View) -> bytes:
    lesson = open_lesson(view)
    L = lesson.L
    lesson.phase(_("Forward"))
    _overview(lesson)
    lesson.felt = set()
    forward_steps.inputs(lesson)
    for l in range(2, L + 1):
        forward_steps.layer_at_once(lesson, l)
    cost_steps.example_cost(lesson)

    lesson.phase(_("δ flows back"))
    backward_steps.output_error(lesson)
    for l in range(L - 1, 1, -1):
        backward_steps.hidden_error(lesson, l)
    if L > 2:
        backward_steps.sizes(lesson)
    backward_steps.meaning(lesson)

    lesson.phase(_("Δ adds up"))
    gradient_steps.accumulate(lesson)
    lesson.phase("D")
    for l in range(L - 1, 0, -1):
        gradient_steps.gradient(lesson, l)
    update_steps.descend(lesson, mazur=view.model.source.name == "mazur")
    return lesson.pack()


def _overview(lesson: Lesson) -> None:
    """The whole story in one picture."""
    trace, L, e = lesson.trace, lesson.L, lesson.e
    lesson.known = set(lesson.drawing.units)
    lesson.felt = {(l, i) for l, i in lesson.known if l > 1 and i}
    chain: list[Spec | str] = [
        lesson.matrix(sym("δ", 2), trace.delta[2][e], "delta"),
        "→",
        lesson.matrix(sym("Δ", 1), trace.Delta[1], "delta"),
        "→",
        lesson.matrix(sym("D", 1), trace.D[1], "delta"),
    ]
    lesson.step(
        _(
            "{values} flow forward. Then the {error} flows back and tells each weight how to change. Press → to begin.",
            values=paint(_("Values"), "forward"),
            error=paint(_("error δ"), "delta"),
        ),
        f"{sym('x')} → {sym('a')} → {sym('h')}&ensp;⇒&ensp;{sym('δ')} → {sym('Δ')} → {sym('D')}&ensp;⇒&ensp;"
        f"{sym('Θ')} − {sym('α')}{sym('D')}",
        f"{sym('h')} = {listed(trace.a[L][e], 'forward')},&emsp;{sym('δ', L)} = {listed(trace.delta[L][e], 'delta')}",
        chain if L <= 4 else (),
        plot=backward_steps.sizes_plot(lesson) if L > 4 else None,
        code=[CostFunction.passes, backward],
        lit=lesson.drawing.edges,
        flow="both",
        cost=True,
    )
