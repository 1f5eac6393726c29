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
from nncore.scenes.panels import Matrix
from nncore.scenes.scene import Scene
from nncore.scenes.stepper import (
    backward_steps,
    cost_steps,
    forward_steps,
    gradient_steps,
    later_steps,
    reasons,
    update_steps,
)
from nncore.scenes.stepper.figures import drawn, matrix
from nncore.scenes.stepper.lesson import Lesson, Shown
from nncore.translation import writing


def forward_scene(shown: Shown) -> Scene:
    """From x to J."""
    with writing(shown.net.sizes, decimals=shown.typed and shown.typed.decimals):
        lesson = Lesson(shown)
        lesson.phase(_("Start"))
        _prediction(lesson)
        forward_steps.inputs(lesson)
        for l in range(2, lesson.L + 1):
            lesson.phase(plain(lesson.notation.heading(l)))
            forward_steps.layer_in_detail(lesson, l)
        if lesson.has_targets:
            lesson.phase(_("Cost"))
            cost_steps.example_cost(lesson, lesson.by_unit)
            cost_steps.whole_cost(lesson)
        return lesson.scene()


def backprop_scene(shown: Shown, progress: Callable[[], object] = lambda: None) -> Scene:
    """From x to the update, and on to later iterations. With no targets, there is only the way forward."""
    if shown.typed and shown.typed.Y is None:
        return forward_scene(shown)
    with writing(shown.net.sizes, decimals=shown.typed and shown.typed.decimals):
        lesson = Lesson(shown)
        lesson.phase(_("Forward"))
        _overview(lesson)
        _there(lesson)
        lesson.phase(_("{δ} flows back"))
        _back(lesson)
        with writing(decimals=None):  # these two steps are about small differences
            if lesson.L > 2:
                backward_steps.sizes(lesson)
            backward_steps.meaning(lesson)
        if not lesson.working.is_single:
            lesson.phase(_("{Δ} adds up"))
            gradient_steps.accumulate(lesson, _another_example if lesson.typed else Lesson.show_example)
        if lesson.typed:
            cost_steps.whole_cost(lesson)
        lesson.phase(plain(s.D))
        gradient_steps.gradient(lesson)
        update_steps.descend(lesson)
        if lesson.typed:
            update_steps.later_updates(lesson, lesson.typed)
        else:
            later_steps.look_ahead(lesson, progress)
        return lesson.scene()


def _there(lesson: Lesson) -> None:
    in_detail, lesson.with_delta = bool(lesson.typed) and lesson.by_unit, set()
    forward_steps.inputs(lesson)
    for l in range(2, lesson.L + 1):
        (forward_steps.layer_in_detail if in_detail else forward_steps.layer_at_once)(lesson, l)
    cost_steps.example_cost(lesson, in_detail)


def _back(lesson: Lesson) -> None:
    backward_steps.output_error(lesson)
    for l in range(lesson.L - 1, 1, -1):
        backward_steps.hidden_error(lesson, l)
    if lesson.typed and lesson.typed.input_slopes:
        backward_steps.carry_back(lesson, 1)


def _another_example(lesson: Lesson, row: int) -> None:
    """There and back again, a layer at a time."""
    before = lesson.e, lesson.by_unit, lesson.suffix
    lesson.e, lesson.by_unit, lesson.suffix = row, False, f".example{row + 1}"
    lesson.show_example(row)
    _there(lesson)
    _back(lesson)
    lesson.e, lesson.by_unit, lesson.suffix = before


def _prediction(lesson: Lesson) -> None:
    trace, L, e, parts = lesson.trace, lesson.L, lesson.e, 2 + lesson.has_targets
    x, h = trace.a[1][e, 1:], trace.a[L][e]
    lesson.with_value = set(lesson.graph.units)
    lesson.step(
        "start",
        Message("An example goes in at the left, and a prediction comes out at the right. Press → to follow it."),
        joined("→", *[s.x, call(s.h, s.x), call(s.J, s.Theta)][:parts]),
        joined("→", *[vector(x, "forward"), vector(h, "forward"), number(trace.cost, digits=4)][:parts]),
        cost_steps.loss_plot(lesson, int(trace.losses[e].argmax()) + 1)
        if lesson.has_targets
        else [matrix(s.x, x, "forward"), "→", matrix(s.h, h, "forward")],
        why=reasons.slopes(),
        code=[CostFunction.forward, forward],
        lit=lesson.graph.edges,
        labels=lesson.weights(lesson.net),
        flow="forward",
        cost=True,
    )


def _overview(lesson: Lesson) -> None:
    """The whole story in one picture."""
    trace, L, e = lesson.trace, lesson.L, lesson.e
    lesson.with_value = set(lesson.graph.units)
    lesson.with_delta = {(l, i) for l, i in lesson.graph.units if l > 1 and i}
    signed, names = lesson.working.signed, [s.delta, *[s.Delta] * (not lesson.working.is_single), s.D]
    chain: list[Matrix | str] = [matrix(s.delta(2), signed(trace.delta[2][e]), "delta")]
    for name, values in [(s.Delta, signed(trace.Delta[1])), (s.D, trace.D[1])]:
        chain += ["→", drawn(lesson.part(name, 1, values, "delta"))] * (name in names)
    lesson.step(
        "start",
        Message(
            "{values} flow forward. Then the {error} flows back and tells each weight how to change. Press → to begin.",
            values=Words(_("Values"), "forward"),
            error=Words(_("error {δ}"), "delta"),
        ),
        joined("⇒", joined("→", s.x, s.a, s.h), joined("→", *names), s.Theta - s.alpha * s.D),
        both(
            equal(s.h, vector(trace.a[L][e], "forward")), equal(s.delta(L), vector(signed(trace.delta[L][e]), "delta"))
        ),
        chain if L <= 4 else backward_steps.sizes_plot(lesson),
        why=reasons.slopes(),
        code=[CostFunction.passes, backward],
        labels=lesson.weights(lesson.net),
        lit=lesson.graph.edges,
        flow="both",
        cost=True,
    )
