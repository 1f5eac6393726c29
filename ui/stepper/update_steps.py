"""The steps of the update, and a look at the iterations that follow it."""

import numpy as np

import nncore as nn
from nncore.optimizers import descent_step, gradient_descent
from nncore.training.plan import steps_within
from nncore.training.run import BLOWN_UP
from nncore.unroll import unroll
from nncore.views import Update, update
from ui import jobs, scene
from ui.arithmetic import apart
from ui.i18n import _
from ui.notation import num, result, sym
from ui.scene import Spec
from ui.settings import EDIT, EDIT_X, ITERATION, STEP
from ui.stepper.formulas import worked
from ui.stepper.gradient_steps import row_labels, spotlight
from ui.stepper.lesson import Lesson, Term

AHEAD = (1, 2, 3, 10, 30, 100, 300)  # the numbers of updates after which to show the network
AHEAD_WORK = 1.2e9  # examples × weights × updates


def descend(lesson: Lesson, mazur: bool) -> None:
    done = update(lesson.trace, lesson.training.alpha)
    lesson.phase(_("Update"))
    for l in range(lesson.L - 1, 0, -1):
        _update_layer(lesson, l, done.after)
    if mazur:
        _where_mazur_parts(lesson, done)
    _look_ahead(lesson)


def _is_plain(lesson: Lesson) -> bool:
    return lesson.training.optimizer == "gd" and (lesson.training.batch_size or lesson.m) >= lesson.m


def _update_layer(lesson: Lesson, l: int, after: nn.Network) -> None:
    (i, j), alpha = spotlight(lesson, l), lesson.training.alpha
    old, D, new = lesson.net.thetas[l - 1], lesson.trace.D[l], after.thetas[l - 1]
    at: Spec = {"row": i - 1, "column": j}
    digits = apart(old[i - 1, j], new[i - 1, j], most=5)
    lesson.step(
        _("Each weight takes a small step against its gradient.")
        if _is_plain(lesson)
        else _("This is the step that plain descent would take. The run that you came from used its own rule."),
        f"{sym('Θ', l)} := {sym('Θ', l)} − {sym('α')} {sym('D', l)}",
        f"{sym('Θ', l, i, j)} := "
        + worked(
            "{} − {} × {}".format,
            lambda weight, alpha, slope: weight - alpha * slope,
            [(old[i - 1, j], "plain"), (alpha, "plain"), (D[i - 1, j], "delta")],
            new[i - 1, j],
            unlike=old[i - 1, j],
        ),
        lesson.equation(
            lambda weights, slopes: weights - alpha * slopes,
            Term(sym("Θ", l), old, marks=at),
            "− α",
            Term(sym("D", l), D, "delta", at),
            Term(sym("Θ", l), new, marks=at),
            digits=digits,
        ),
        code=[descent_step],
        labels=row_labels(lesson, l, i, new),
        label_digits=digits,
        weights=lesson.drawing.on_edges(unroll([*lesson.net.thetas[: l - 1], *after.thetas[l - 1 :]])),
        asks="labels",
    )


def _where_mazur_parts(lesson: Lesson, done: Update) -> None:
    his, ours = (
        nn.cost(net, *lesson.problem.train, lesson.training.lam) for net in (done.with_biases_kept, done.after)
    )
    lesson.step(
        _("Here the numbers part: Mazur updates no biases. The notes update column 0 too, as we do."),
        _("Biases kept: {J}", J=f"{sym('J')} = {num(his, 6)}"),
        _("Biases updated: {J}", J=f"{sym('J')} = {result(ours, digits=6)}"),
        [lesson.matrix(sym("Θ", l), theta, column=0) for l, theta in enumerate(done.after.thetas, start=1)],
        code=[update, descent_step],
        lit=[edge for edge in lesson.drawing.edges if not edge[2]],
    )


def _look_ahead(lesson: Lesson) -> None:
    """Plain descent from here on, shown at a few iterations."""
    training, (X, Y), e = lesson.training, lesson.problem.train, lesson.e
    runs: list[nn.Run] = []
    costs = np.array([lesson.trace.cost])
    for updates in AHEAD:
        if runs and (runs[-1].outcome == "diverged" or updates > steps_within(AHEAD_WORK, lesson.net.sizes, len(X))):
            break
        start, steps = runs[-1].network if runs else lesson.net, updates + 1 - len(costs)
        runs.append(nn.train(start, X, Y, training.lam, "gd", steps, training.alpha, penalty=training.penalty))
        costs = np.append(costs, runs[-1].costs[1:])
        jobs.tick()
        if costs[-1] > BLOWN_UP * max(costs[0], 1):
            break

    lesson.phase(_("Repeat"))
    before = 0
    for run in runs:
        now = before + run.steps
        lesson.show_board(nn.backprop(run.network, X[[e]], Y[[e]]), 0, e + 1, costs[now], now)
        _iteration(lesson, costs, before, now, run.outcome == "diverged")
        before = now


def _iteration(lesson: Lesson, costs: np.ndarray, before: int, now: int, diverged: bool) -> None:
    made = lesson.training.steps
    digits, action = apart(costs[before], costs[now], 5), ""
    if diverged:
        say = _("The next step makes J blow up. Try a smaller learning rate α.")
    elif num(costs[now], digits) == num(costs[before], digits):
        say = _("J has not moved: the gradient is too small to change anything.")
    elif costs[now] > costs[before]:
        say = _("J went up: the steps overshoot the valley. Try a smaller learning rate α.")
    elif now == 1:
        say = _("With the new weights, J is lower. That was one iteration.")
    elif (np.diff(costs[before : now + 1]) > 1e-12 * costs[before]).any():
        say = _("J is lower, but some steps on the way raised it. Updates so far: {count}.", count=made + now)
    else:
        say = _("The same again, and J keeps falling. Updates so far: {count}.", count=made + now)
    if _is_plain(lesson) and made + now <= ITERATION.high:
        settings = {ITERATION.name: str(made + now), STEP.name: "1"}
        for setting, edits in [(EDIT, lesson.training.edits), (EDIT_X, lesson.training.input_edits)]:
            settings[setting.name] = setting.format(tuple(edit for edit in edits if edit.step <= made))
        action = scene.button(_("Step through iteration {iteration}", iteration=made + now + 1), settings)
    shown = costs[: max(now + 1, 4)] if now < 10 else costs[: now + 1]
    lesson.step(
        say,
        _("forward → δ → Δ → D → update, and again"),
        f"{sym('J')}: {num(costs[before], digits)} → {result(costs[now], digits=digits)}",
        plot={
            "x": _("updates"),
            "y": "J(Θ)",
            "wholeX": True,
            "xRange": [made, made + max(len(shown) - 1, 1)],
            "yRange": [shown.min(), shown.max()],
            "series": [{"x": made + np.arange(now + 1), "y": costs[: now + 1], "color": "ink"}],
            "marks": [{"x": made + now, "y": costs[now], "color": "forward", "label": num(costs[now])}],
        },
        code=[gradient_descent, descent_step],
        cost=True,
        question=False,
        action=action,
    )
