"""The steps from h(x) to J(Θ)."""

from functools import partial
from operator import add

import numpy as np

from nncore.arrays import Array
from nncore.cost_function import CostFunction
from nncore.costs import COSTS, mean_loss, weight_cost
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.numbers import MOST_TERMS, num, number, operand
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Fenced, Formula, Sum, Words, call, equal, joined, of, total
from nncore.messages import Message
from nncore.scenes.panels import Plot, Point, Series
from nncore.scenes.stepper.calculations import loss_curve, penalty_sum
from nncore.scenes.stepper.figures import Term, equation, matrix
from nncore.scenes.stepper.lesson import Lesson


def loss_plot(lesson: Lesson, k: int) -> Plot:
    trace, e = lesson.trace, lesson.e
    h, loss = trace.a[lesson.L][e, k - 1], trace.losses[e, k - 1]
    return Plot(
        plain(s.h),
        _("Cost of each possible {h}, when {y} = {target}", target=num(trace.Y[e, k - 1])),
        [Series(*loss_curve(trace, e, k), "ink")],
        [Point(h, loss, "forward", f"{plain(s.h)} = {num(h)} → {num(loss)}")],
    )


def output_cost(lesson: Lesson, k: int) -> None:
    trace, e, loss = lesson.trace, lesson.e, partial(rules.loss, lesson.net.cost)
    h, y = trace.a[lesson.L][e, k - 1], trace.Y[e, k - 1]
    target = operand(number(y, digits=4))
    lesson.step(
        f"cost.{k}",
        Message("Output {k} should be {target}. The further it is from that, the more it costs.", k=k, target=target),
        equal(s.cost.at(k), loss(s.h.at(k), s.y.at(k))),
        worked(loss, [(h, "forward"), (y, "plain")], trace.losses[e, k - 1]),
        loss_plot(lesson, k),
        code=[COSTS[lesson.net.cost].loss],
        focus=[(lesson.L, k)],
    )


def _sum(terms: Array, value: float, over: int | None = None) -> Formula:
    """A sum, or with `over` a mean."""
    more = len(terms) > MOST_TERMS
    return worked(
        lambda *shown: (1 / of(over)) * Fenced(total(shown, more)) if over else total(shown, more),
        [(term, "plain") for term in terms[:MOST_TERMS]],
        value,
        partial=more,
    )


def example_cost(lesson: Lesson) -> None:
    trace, e, L = lesson.trace, lesson.e, lesson.L
    losses = trace.losses[e]
    if len(losses) == 1:
        output_cost(lesson, 1)
        return
    lesson.step(
        "cost.all",
        Message("The example's cost is the sum over its {K} outputs.", K=len(losses)),
        equal(s.cost, Sum(rules.loss(lesson.net.cost, s.h.at(s.k), s.y.at(s.k)), s.k)),
        _sum(losses, losses.sum()),
        [
            matrix(s.h, trace.a[L][e], "forward"),
            matrix(s.y, trace.Y[e], "neutral"),
            "→",
            matrix(s.cost.at(s.k), losses, "neutral"),
        ],
        code=[COSTS[lesson.net.cost].loss],
        focus=lesson.layer(L),
    )


def mean_cost(lesson: Lesson) -> None:
    trace, costs = lesson.trace, lesson.trace.losses.sum(axis=1)
    lesson.step(
        "mean",
        Message("Every example goes through the same network. Take the mean of their costs."),
        1 / s.m * Sum(s.cost.at(example=s.i), equal(s.i, 1), s.m),
        _sum(costs, trace.mean_loss, over=lesson.m),
        [
            matrix(s.h, trace.a[lesson.L], "forward", row=lesson.e),
            matrix(s.y, trace.Y, "neutral", row=lesson.e),
            "→",
            matrix(s.cost.at(example=s.i), costs, "neutral", row=lesson.e),
        ],
        code=[mean_loss],
    )


def penalty(lesson: Lesson) -> None:
    lam, kind, weight = lesson.plan.lam, lesson.plan.penalty, s.Theta(s.l, s.i, s.j)
    size = weight**2 if kind == "l2" else Fenced(weight, "||")

    def share(lam: Formula, m: Formula) -> Formula:
        return lam / (2 * m if kind == "l2" else m)

    lesson.step(
        "penalty",
        Message("Large weights cost extra. Column 0 holds the biases, and is left out.")
        if lam
        else Message("Large weights would cost extra, all but the biases in column 0. Here λ = 0, so they are free."),
        share(s.lam, s.m) * Sum(Sum(Sum(size, joined("≥", s.j, 1)), s.i), s.l),
        worked(
            lambda lam, weights: share(lam, of(lesson.m)) * weights,
            [(lam, "plain"), (penalty_sum(lesson.net, kind), "plain")],
            lesson.trace.weight_cost,
        ),
        [matrix(s.Theta(l), theta, out_column=0) for l, theta in lesson.net.Theta.items()],
        code=[weight_cost],
        lit=[edge for edge in lesson.graph.edges if edge[2]],
        dropped=[(l, 0) for l in range(1, lesson.L)],
    )


def whole_cost(lesson: Lesson) -> None:
    trace = lesson.trace
    parts = {Words(_("mean cost")): trace.mean_loss, Words(_("penalty")): trace.weight_cost, s.J: trace.cost}
    mean, weights, J = (Term(label, np.array([value]), "neutral") for label, value in parts.items())
    terms = [(trace.mean_loss, "plain"), (trace.weight_cost, "plain")]
    lesson.step(
        "J",
        Message("That is {J}({Θ}): one number that says how bad these weights are. Training makes it small."),
        equal(call(s.J, s.Theta), total(list(parts)[:2])),
        equal(s.J, worked(add, terms, trace.cost, digits=4, unlike=trace.mean_loss)),
        equation(np.add, mean, "+", weights, J, digits=4),
        code=[CostFunction.forward],
        cost=True,
    )
