"""The steps from h(x) to J(Θ)."""

from functools import partial

import numpy as np

from nncore.cost_function import CostFunction
from nncore.costs import COSTS, mean_loss, weight_cost
from nncore.views import loss_curve, penalty_sum
from ui.i18n import _
from ui.notation import factor, frac, num, sym, total
from ui.scene import Spec
from ui.stepper import formulas
from ui.stepper.formulas import worked
from ui.stepper.forward_steps import MOST_TERMS
from ui.stepper.lesson import Lesson, Term


def loss_plot(lesson: Lesson, k: int) -> Spec:
    trace, e = lesson.trace, lesson.e
    x, y = loss_curve(trace, e, k)
    h, loss = trace.a[lesson.L][e, k - 1], trace.losses[e, k - 1]
    return {
        "x": "h",
        "y": _("Cost of each possible h, when y = {y}", y=num(trace.Y[e, k - 1])),
        "series": [{"x": x, "y": y, "color": "ink"}],
        "marks": [{"x": h, "y": loss, "color": "forward", "label": f"h = {num(h)} → {num(loss)}"}],
    }


def output_cost(lesson: Lesson, k: int) -> None:
    trace, e, cost = lesson.trace, lesson.e, lesson.net.cost
    h, y = trace.a[lesson.L][e, k - 1], trace.Y[e, k - 1]
    lesson.step(
        _("Output {k} should be {y}. The further it is from that, the more it costs.", k=k, y=factor(y)),
        f"{sym('cost', None, k)} = {formulas.loss(cost, sym('h', None, k), sym('y', None, k))}",
        worked(
            partial(formulas.loss, cost), formulas.LOSS[cost], [(h, "forward"), (y, "plain")], trace.losses[e, k - 1]
        ),
        plot=loss_plot(lesson, k),
        code=[COSTS[cost].loss],
        focus=[(lesson.L, k)],
    )


def _sum(terms: np.ndarray, value: float, over: int | None = None) -> str:
    """A sum, or with `over` a mean."""
    more = len(terms) > MOST_TERMS
    return worked(
        lambda *shown: f"{frac(1, over)} ({total(shown, more)})" if over else total(shown, more),
        None if more else lambda *shown: sum(shown) / (over or 1),
        [(term, "plain") for term in terms[:MOST_TERMS]],
        value,
    )


def example_cost(lesson: Lesson) -> None:
    trace, e, L = lesson.trace, lesson.e, lesson.L
    losses = trace.losses[e]
    if len(losses) == 1:
        output_cost(lesson, 1)
        return
    lesson.step(
        _("The example's cost is the sum over its {K} outputs.", K=len(losses)),
        f"{sym('cost')} = Σ<sub>k</sub> {formulas.loss(lesson.net.cost, sym('h', None, 'k'), sym('y', None, 'k'))}",
        _sum(losses, losses.sum()),
        [
            lesson.matrix(sym("h"), trace.a[L][e], "forward"),
            lesson.matrix(sym("y"), trace.Y[e], "neutral"),
            "→",
            lesson.matrix(sym("cost", None, "k"), losses, "neutral"),
        ],
        code=[COSTS[lesson.net.cost].loss],
        focus=lesson.layer(L),
    )


def mean_cost(lesson: Lesson) -> None:
    trace, m = lesson.trace, lesson.m
    costs = trace.losses.sum(axis=1)
    lesson.step(
        _("Every example goes through the same network. Take the mean of their costs."),
        f"{frac(1, sym('m'))} Σ<sub>i</sub> {sym('cost', 'i')}",
        _sum(costs, trace.mean_loss, over=m),
        [
            lesson.matrix(sym("h"), trace.a[lesson.L], "forward", row=lesson.e),
            lesson.matrix(sym("y"), trace.Y, "neutral", row=lesson.e),
            "→",
            lesson.matrix(sym("cost", "i"), costs, "neutral", row=lesson.e),
        ],
        code=[mean_loss],
    )


def penalty(lesson: Lesson) -> None:
    lam, kind, thetas = lesson.training.lam, lesson.training.penalty, lesson.net.thetas
    two, size = ("2", f"({sym('Θ', 'l', 'i', 'j')})²") if kind == "l2" else ("", f"|{sym('Θ', 'l', 'i', 'j')}|")
    lesson.step(
        _("Large weights cost extra. Column 0 holds the biases, and is left out.")
        if lam
        else _("Large weights would cost extra, all but the biases in column 0. Here λ = 0, so they are free."),
        f"{frac(sym('λ'), two + sym('m'))} Σ<sub>l</sub> Σ<sub>i</sub> Σ<sub>j ≥ 1</sub> {size}",
        worked(
            lambda lam, weights: f"{frac(lam, ('2 × ' if two else '') + str(lesson.m))} × {weights}",
            lambda lam, weights: lam / ((2 if two else 1) * lesson.m) * weights,
            [(lam, "plain"), (penalty_sum(lesson.net, kind), "plain")],
            lesson.trace.weight_cost,
        ),
        [lesson.matrix(sym("Θ", l), theta, outColumn=0) for l, theta in enumerate(thetas, start=1)],
        code=[weight_cost],
        lit=[edge for edge in lesson.drawing.edges if edge[2]],
        dropped=[lesson.drawing.units[l, 0] for l in range(1, lesson.L)],
    )


def whole_cost(lesson: Lesson) -> None:
    trace = lesson.trace
    parts = [(_("mean cost"), trace.mean_loss), (_("penalty"), trace.weight_cost), (sym("J"), trace.cost)]
    mean, weights, J = (Term(label, np.array([value]), "neutral") for label, value in parts)
    terms = [(trace.mean_loss, "plain"), (trace.weight_cost, "plain")]
    lesson.step(
        _("That is J(Θ): one number that says how bad these weights are. Training makes it small."),
        f"{sym('J')}({sym('Θ')}) = {_('mean cost')} + {_('penalty')}",
        f"{sym('J')} = " + worked("{} + {}".format, np.add, terms, trace.cost, digits=4, unlike=trace.mean_loss),
        lesson.equation(np.add, mean, "+", weights, J, digits=4),
        code=[CostFunction.forward],
        cost=True,
    )
