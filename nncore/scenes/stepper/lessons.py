"""The two lessons, forward and backward, each as a list of steps."""

from collections.abc import Callable

from nncore.backward import backward
from nncore.cost_function import CostFunction
from nncore.formulas import symbols as s
from nncore.formulas.numbers import number, vector
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Words, both, call, equal, joined
from nncore.forward import forward
from nncore.messages import Message
from nncore.network import Network
from nncore.problems.problem import Problem
from nncore.scenes.panels import Matrix
from nncore.scenes.scene import Scene
from nncore.scenes.stepper import backward_steps, cost_steps, forward_steps, gradient_steps, update_steps
from nncore.scenes.stepper.figures import matrix
from nncore.scenes.stepper.lesson import Lesson, Links
from nncore.training.plan import Plan

NO_LINKS = Links()


def forward_scene(
    net: Network, problem: Problem, plan: Plan, example: int = 1, by_unit: bool = True, links: Links = NO_LINKS
) -> Scene:
    """From x to J. `net` is the network after the `plan`'s steps, and `example` counts from 1."""
    lesson = Lesson(net, problem, plan, example, by_unit, links)
    trace, L, e = lesson.trace, lesson.L, lesson.e
    lesson.with_value = set(lesson.graph.units)
    lesson.phase(_("Start"))
    lesson.step(
        "start",
        Message("An example goes in at the left, and a prediction comes out at the right. Press → to follow it."),
        joined("→", s.x, call(s.h, s.x), call(s.J, s.Theta)),
        joined(
            "→", vector(trace.a[1][e, 1:], "forward"), vector(trace.a[L][e], "forward"), number(trace.cost, digits=4)
        ),
        cost_steps.loss_plot(lesson, int(trace.losses[e].argmax()) + 1),
        code=[CostFunction.forward, forward],
        lit=lesson.graph.edges,
        flow="forward",
        cost=True,
    )
    forward_steps.inputs(lesson)
    for l in range(2, L + 1):
        lesson.phase(_("Layer {l}", l=l))
        forward_steps.layer_in_detail(lesson, l)
    lesson.phase(_("Cost"))
    if by_unit and net.sizes[-1] > 1:
        for k in lesson.graph.shown[L]:
            cost_steps.output_cost(lesson, k)
    cost_steps.example_cost(lesson)
    cost_steps.mean_cost(lesson)
    cost_steps.penalty(lesson)
    cost_steps.whole_cost(lesson)
    return lesson.scene()


def backprop_scene(
    net: Network,
    problem: Problem,
    plan: Plan,
    example: int = 1,
    by_unit: bool = True,
    links: Links = NO_LINKS,
    progress: Callable[[], object] = lambda: None,
) -> Scene:
    """From x to the update, and on to later iterations."""
    lesson = Lesson(net, problem, plan, example, by_unit, links)
    L = lesson.L
    lesson.phase(_("Forward"))
    _overview(lesson)
    lesson.with_delta = set()
    forward_steps.inputs(lesson)
    for l in range(2, L + 1):
        forward_steps.layer_at_once(lesson, l)
    cost_steps.example_cost(lesson)

    lesson.phase(_("{δ} flows back"))
    backward_steps.output_error(lesson)
    for l in range(L - 1, 1, -1):
        backward_steps.hidden_error(lesson, l)
    if L > 2:
        backward_steps.sizes(lesson)
    backward_steps.meaning(lesson)

    lesson.phase(_("{Δ} adds up"))
    gradient_steps.accumulate(lesson)
    lesson.phase(plain(s.D))
    for l in range(L - 1, 0, -1):
        gradient_steps.gradient(lesson, l)
    update_steps.descend(lesson)
    update_steps.look_ahead(lesson, progress)
    return lesson.scene()


def _overview(lesson: Lesson) -> None:
    """The whole story in one picture."""
    trace, L, e = lesson.trace, lesson.L, lesson.e
    lesson.with_value = set(lesson.graph.units)
    lesson.with_delta = {(l, i) for l, i in lesson.graph.units if l > 1 and i}
    chain: list[Matrix | str] = [matrix(s.delta(2), trace.delta[2][e], "delta")]
    chain += ["→", matrix(s.Delta(1), trace.Delta[1], "delta"), "→", matrix(s.D(1), trace.D[1], "delta")]
    lesson.step(
        "start",
        Message(
            "{values} flow forward. Then the {error} flows back and tells each weight how to change. Press → to begin.",
            values=Words(_("Values"), "forward"),
            error=Words(_("error {δ}"), "delta"),
        ),
        joined("⇒", joined("→", s.x, s.a, s.h), joined("→", s.delta, s.Delta, s.D), s.Theta - s.alpha * s.D),
        both(equal(s.h, vector(trace.a[L][e], "forward")), equal(s.delta(L), vector(trace.delta[L][e], "delta"))),
        chain if L <= 4 else backward_steps.sizes_plot(lesson),
        code=[CostFunction.passes, backward],
        lit=lesson.graph.edges,
        flow="both",
        cost=True,
    )
