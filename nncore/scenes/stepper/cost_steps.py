"""The steps from h(x) to J(Θ)."""

import numpy as np

from nncore.arrays import Array
from nncore.cost_function import CostFunction
from nncore.costs import mean_loss, weight_cost
from nncore.formulas import symbols as s
from nncore.formulas.numbers import num, number, operand
from nncore.formulas.text import _, plain
from nncore.formulas.tree import call, equal
from nncore.messages import Message
from nncore.practice import predictions
from nncore.scenes.panels import Plot, Point, Series
from nncore.scenes.stepper import reasons
from nncore.scenes.stepper.calculations import loss_curve
from nncore.scenes.stepper.figures import Term, drawn, equation, matrix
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


def example_cost(lesson: Lesson, by_unit: bool) -> None:
    trace, e, L = lesson.trace, lesson.e, lesson.L
    losses, line = trace.losses[e], lesson.working.example_cost(e)
    for k in lesson.graph.shown[L] if by_unit or len(losses) == 1 else ():
        _output_cost(lesson, k)
    if len(losses) > 1:
        h, y = matrix(s.h, trace.a[L][e], "forward"), matrix(s.y, trace.Y[e], "neutral")
        say = Message("The example's cost is the sum over its {K} outputs.", K=len(losses))
        lesson.step(
            "cost.all",
            _one_hot(trace.Y[e]) + say if _is_one_hot(trace.Y) else say,
            line.in_symbols,
            line.numbers,
            [h, y, "→", matrix(s.cost.at(s.k), losses, "neutral")],
            why=reasons.loss(lesson),
            prediction=predictions.loss(lesson.working, None, e),
            code=[lesson.net.cost_rules.loss],
            focus=lesson.layer(L),
        )


def _is_one_hot(Y: Array) -> bool:
    return bool(np.isin(Y, (0, 1)).all() and (Y.sum(axis=1) == 1).all())


def _one_hot(y: Array) -> Message:
    return Message("Class {k} becomes a one-hot {y}: 1 in place {k}, and 0 elsewhere.", k=int(y.argmax()) + 1)


def _output_cost(lesson: Lesson, k: int) -> None:
    line, target = lesson.working.loss(k, lesson.e), operand(number(lesson.trace.Y[lesson.e, k - 1], digits=4))
    lesson.step(
        f"cost.{k}",
        Message("Output {k} should be {target}. The further it is from that, the more it costs.", k=k, target=target),
        line.in_symbols,
        line.numbers,
        loss_plot(lesson, k),
        why=reasons.loss(lesson),
        prediction=predictions.loss(lesson.working, k, lesson.e),
        code=[lesson.net.cost_rules.loss],
        focus=[(lesson.L, k)],
    )


def whole_cost(lesson: Lesson) -> None:
    """The mean, the penalty and their sum: those of them that have anything to do."""
    if not lesson.working.is_single or lesson.working.divisor > 1:
        _mean(lesson)
    if lesson.working.is_penalised:
        _penalty(lesson)
        _sum(lesson)


def _mean(lesson: Lesson) -> None:
    trace, line, row = lesson.trace, lesson.working.mean_cost(), lesson.e
    h, y = matrix(s.h, trace.a[lesson.L], "forward", row=row), matrix(s.y, trace.Y, "neutral", row=row)
    say = {
        "examples": Message("Every example goes through the same network. Take the mean of their costs."),
        "none": Message("Every example goes through the same network. Add up their costs."),
        "outputs": Message("Take the mean of the costs, over the outputs as well as the examples."),
    }
    lesson.step(
        "mean",
        say[lesson.net.convention.average],
        line.rule if lesson.working.is_penalised else line.in_symbols,
        line.numbers,
        [h, y, "→", matrix(s.cost.at(example=s.i), trace.losses.sum(axis=1), "neutral", row=row)],
        why=reasons.mean(lesson),
        prediction=predictions.mean_cost(lesson.working),
        code=[mean_loss],
    )


def _penalty(lesson: Lesson) -> None:
    line, out = lesson.working.weight_cost(), {"out_column": 0} if lesson.has_bias_column else {}
    if not lesson.has_bias_column:
        say = Message("Large weights cost extra, in proportion to λ. Biases never do.")
    elif lesson.plan.lam:
        say = Message("Large weights cost extra. Column 0 holds the biases, and is left out.")
    else:
        say = Message("Large weights would cost extra, all but the biases in column 0. Here λ = 0, so they are free.")
    lesson.step(
        "penalty",
        say,
        line.rule,
        line.numbers,
        [drawn(lesson.part(s.Theta, l, theta, "signed"), **out) for l, theta in lesson.net.Theta.items()],
        why=reasons.penalty(),
        prediction=predictions.weight_cost(lesson.working),
        code=[weight_cost],
        lit=[edge for edge in lesson.graph.edges if edge[2]],
        dropped=[(l, 0) for l in range(1, lesson.L)],
    )


def _sum(lesson: Lesson) -> None:
    trace, line = lesson.trace, lesson.working.whole_cost()
    labels = [*lesson.working.cost_names(), s.J]
    values = [trace.mean_loss, trace.weight_cost, trace.cost]
    mean, weights, J = (Term(label, np.array([value]), "neutral") for label, value in zip(labels, values, strict=True))
    lesson.step(
        "J",
        Message("That is {J}({Θ}): one number that says how bad these weights are. Training makes it small.")
        if lesson.m == lesson.working.m
        else Message("That is {J} for this example alone, since this update uses no other."),
        equal(call(s.J, s.Theta), line.rule),
        line.in_numbers,
        equation(np.add, mean, "+", weights, J, digits=4),
        why=reasons.slopes(),
        prediction=predictions.Prediction(s.J, trace.cost, []),
        code=[CostFunction.forward],
        cost=True,
    )
