"""The steps of the update, and a look at the iterations that follow it."""

from collections.abc import Callable

import numpy as np

from nncore.arrays import Array
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import apart, worked
from nncore.formulas.numbers import num, number, result
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Formula, becomes, call, equal, joined
from nncore.messages import Message
from nncore.network import Network
from nncore.optimizers import descent_step, gradient_descent
from nncore.problems.worked import WORKED
from nncore.scenes.markup import button
from nncore.scenes.panels import Plot, Point, Series
from nncore.scenes.stepper.calculations import Update, update
from nncore.scenes.stepper.figures import Term, equation, matrix
from nncore.scenes.stepper.gradient_steps import followed_entry, row_labels
from nncore.scenes.stepper.lesson import Lesson
from nncore.trace import backprop, cost
from nncore.training.budget import steps_within
from nncore.training.run import BLOWN_UP, Run
from nncore.training.train import train
from nncore.unroll import unroll

AHEAD = (1, 2, 3, 10, 30, 100, 300)  # the numbers of updates after which to show the network


def descend(lesson: Lesson) -> None:
    done = update(lesson.trace, lesson.plan.alpha)
    lesson.phase(_("Update"))
    for l in range(lesson.L - 1, 0, -1):
        _update_layer(lesson, l, done.after)
    if lesson.problem.train.Y is WORKED["mazur"].examples.Y:
        _where_mazur_parts(lesson, done)


def _is_plain(lesson: Lesson) -> bool:
    return lesson.plan.optimizer == "gd" and (lesson.plan.batch_size or lesson.m) >= lesson.m


def _update_layer(lesson: Lesson, l: int, after: Network) -> None:
    (i, j), alpha = followed_entry(lesson, l), lesson.plan.alpha
    old, D, new = lesson.net.Theta[l], lesson.trace.D[l], after.Theta[l]
    at, digits = {"row": i - 1, "column": j}, apart(old[i - 1, j], new[i - 1, j], most=5)

    def rule(weight: Formula, alpha: Formula, slope: Formula) -> Formula:
        return weight - alpha * slope

    operands = [(old[i - 1, j], "plain"), (alpha, "plain"), (D[i - 1, j], "delta")]
    lesson.step(
        f"update{l}",
        Message("Each weight takes a small step against its gradient.")
        if _is_plain(lesson)
        else Message("This is the step that plain descent would take. The run that you came from used its own rule."),
        becomes(s.Theta(l), rule(s.Theta(l), s.alpha, s.D(l))),
        becomes(s.Theta(l, i, j), worked(rule, operands, new[i - 1, j], unlike=old[i - 1, j])),
        equation(
            lambda weights, slopes: descent_step(weights, slopes, alpha),
            Term(s.Theta(l), old, marks=at),
            f"− {plain(s.alpha)}",
            Term(s.D(l), D, "delta", at),
            Term(s.Theta(l), new, marks=at),
            digits=digits,
        ),
        code=[descent_step],
        labels=row_labels(lesson, l, i, new),
        label_digits=digits,
        weights=lesson.graph.on_edges(unroll([*lesson.net.thetas[: l - 1], *after.thetas[l - 1 :]])),
        asks="labels",
    )


def _where_mazur_parts(lesson: Lesson, done: Update) -> None:
    his, ours = (cost(net, *lesson.problem.train, lesson.plan.lam) for net in (done.with_biases_kept, done.after))
    lesson.step(
        "biases",
        Message("Here the numbers part: Mazur updates no biases. The notes update column 0 too, as we do."),
        Message("Biases kept: {cost}", cost=equal(s.J, number(his, digits=6))),
        Message("Biases updated: {cost}", cost=equal(s.J, result(ours, digits=6))),
        [matrix(s.Theta(l), theta, column=0) for l, theta in done.after.Theta.items()],
        code=[update, descent_step],
        lit=[edge for edge in lesson.graph.edges if not edge[2]],
    )


def look_ahead(lesson: Lesson, progress: Callable[[], object]) -> None:
    """Plain descent from here on, shown at a few iterations."""
    plan, (X, Y), e = lesson.plan, lesson.problem.train, lesson.e
    runs: list[Run] = []
    costs = np.array([lesson.trace.cost])
    for updates in AHEAD:
        if runs and (runs[-1].outcome == "diverged" or updates > steps_within(lesson.net.sizes, len(X))):
            break
        start, steps = runs[-1].network if runs else lesson.net, updates + 1 - len(costs)
        runs.append(train(start, X, Y, plan.lam, "gd", steps, plan.alpha, penalty=plan.penalty))
        costs = np.append(costs, runs[-1].costs[1:])
        progress()
        if costs[-1] > BLOWN_UP * max(costs[0], 1):
            break

    lesson.phase(_("Repeat"))
    before = 0
    for updates, run in zip(AHEAD, runs, strict=False):
        now = before + run.steps
        lesson.show_board(backprop(run.network, X[[e]], Y[[e]]), 0, e + 1, costs[now], now)
        _iteration(lesson, f"after{updates}", costs, before, now, run.outcome == "diverged")
        before = now


def _iteration(lesson: Lesson, name: str, costs: Array, before: int, now: int, diverged: bool) -> None:
    made, digits = lesson.plan.steps, apart(costs[before], costs[now], 5)
    if diverged:
        say = Message("The next step makes {J} blow up. Try a smaller learning rate {α}.")
    elif num(costs[now], digits) == num(costs[before], digits):
        say = Message("{J} has not moved: the gradient is too small to change anything.")
    elif costs[now] > costs[before]:
        say = Message("{J} went up: the steps overshoot the valley. Try a smaller learning rate {α}.")
    elif now == 1:
        say = Message("With the new weights, {J} is lower. That was one iteration.")
    elif (np.diff(costs[before : now + 1]) > 1e-12 * costs[before]).any():
        say = Message("{J} is lower, but some steps on the way raised it. Updates so far: {count}.", count=made + now)
    else:
        say = Message("The same again, and {J} keeps falling. Updates so far: {count}.", count=made + now)
    onward = _is_plain(lesson) and lesson.links.iteration(made + now)
    shown = costs[: max(now + 1, 4)] if now < 10 else costs[: now + 1]
    lesson.step(
        name,
        say,
        Message("forward → {δ} → {Δ} → {D} → update, and again"),
        joined(":", s.J, joined("→", number(costs[before], digits=digits), result(costs[now], digits=digits))),
        Plot(
            _("updates"),
            plain(call(s.J, s.Theta)),
            [Series(made + np.arange(now + 1), costs[: now + 1], "ink")],
            [Point(made + now, costs[now], "forward", num(costs[now]))],
            x_range=[made, made + max(len(shown) - 1, 1)],
            y_range=[shown.min(), shown.max()],
            whole_x=True,
        ),
        code=[gradient_descent, descent_step],
        cost=True,
        question=False,
        action=button(_("Step through iteration {iteration}", iteration=made + now + 1), onward) if onward else "",
    )
