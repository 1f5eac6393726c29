"""The steps of the backward pass: δ, layer by layer, and what δ means."""

from functools import partial

import numpy as np

from nncore import backward
from nncore.activations import ACTIVATIONS
from nncore.costs import COSTS
from nncore.numerical import central_difference
from nncore.trace import mean_sizes
from nncore.training.conclusions import VANISHED
from nncore.views import loss_around, loss_slope
from ui.arithmetic import digits_for
from ui.i18n import _
from ui.notation import frac, num, paint, result, roughly, short, sym, total, transposed
from ui.scene import Spec
from ui.stepper import formulas
from ui.stepper.formulas import worked
from ui.stepper.forward_steps import MOST_TERMS, listed, products
from ui.stepper.lesson import Lesson, Term

NUDGE = 1e-3


def output_error(lesson: Lesson) -> None:
    trace, e, L, cost = lesson.trace, lesson.e, lesson.L, lesson.net.cost
    k = int(np.abs(trace.delta[L][e]).argmax())
    a, y, delta = trace.a[L][e], trace.Y[e], trace.delta[L][e]

    def rule(a: float, y: float) -> float:
        return (a - y) * (a * (1 - a) if cost == "squared-sigmoid" else 1)

    numbers = worked(
        partial(formulas.output_error, cost), rule, [(a[k], "forward"), (y[k], "plain")], delta[k], "delta"
    )
    terms = [
        Term(*each, {"row": k})
        for each in [(sym("a", L), a, "forward"), (sym("y"), y, "neutral"), (sym("δ", L), delta, "delta")]
    ]
    figure = lesson.equation(rule, terms[0], "−", terms[1], terms[2])
    lesson.felt = {*lesson.layer(L)}
    lesson.step(
        _("The error starts at the output. With squared error on a sigmoid, the sigmoid's slope stays in it.")
        if cost == "squared-sigmoid"
        else _("The error starts at the output: what the network said, minus what it should have said."),
        f"{sym('δ', L)} = {formulas.output_error(cost, sym('a', L), sym('y'))}",
        f"{sym('δ', L, k + 1)} = {numbers}",
        [*figure[:3], "→", figure[4]] if cost == "squared-sigmoid" else figure,
        code=[backward.output_error, COSTS[cost].error],
        focus=lesson.layer(L),
        asks="delta",
    )


def hidden_error(lesson: Lesson, l: int) -> None:
    _carry_back(lesson, l)
    if lesson.by_unit:
        for _l, j in lesson.layer(l):
            _unit_error(lesson, l, j)
    if not lesson.by_unit or lesson.drawing.elided(l):
        _layer_error(lesson, l)


def _carried(l: int) -> str:
    return f"{transposed(sym('Θ', l))}{sym('δ', l + 1)}"


def _carry_back(lesson: Lesson, l: int) -> None:
    trace, e = lesson.trace, lesson.e
    back = trace.back[l][e]
    lesson.step(
        _("δ flows back along the same edges. The bias unit's share is dropped: no weight leads into it."),
        _carried(l),
        f"= [<s>{result(short(back[0]), 'delta')}</s>, {listed(back[1:], 'delta', answer=True).replace('[', '', 1)}",
        lesson.equation(
            np.matmul,
            Term(transposed(sym("Θ", l)), lesson.net.thetas[l - 1].T, marks={"outRow": 0}),
            "×",
            Term(sym("δ", l + 1), trace.delta[l + 1][e], "delta"),
            Term(_carried(l), back, "delta", {"outRow": 0}),
        ),
        code=[backward.carry_back, backward.hidden_error],
        lit=lesson.edges(l),
        focus=lesson.layer(l + 1),
        flow="delta",
        dropped=[lesson.drawing.units[l, 0]],
    )


def _slope_figure(lesson: Lesson, l: int, j: int | None = None) -> list[Spec | str]:
    trace, e, row = lesson.trace, lesson.e, {} if j is None else {"row": j - 1}
    return lesson.equation(
        np.multiply,
        Term(_carried(l), trace.back[l][e, 1:], "delta", row),
        "⊙",
        Term(f"g′({sym('z', l)})", trace.slope[l][e], "forward", row),
        Term(sym("δ", l), trace.delta[l][e], "delta", {"known": j, **row}),
    )


def _unit_error(lesson: Lesson, l: int, j: int) -> None:
    trace, e, theta = lesson.trace, lesson.e, lesson.net.thetas[l - 1][:, j]
    targets = lesson.drawing.shown[l + 1]
    terms = targets[: MOST_TERMS - 2]
    more = len(theta) > len(terms)
    symbols = total((sym("Θ", l, i, j) + sym("δ", l + 1, i) for i in terms), more)
    name = lesson.net.activation
    numbers = worked(
        lambda a, *factors: f"({products(factors, more)}) × {paint(formulas.slope(name, a), 'term')}",
        None if more else lambda a, *factors: np.dot(factors[::2], factors[1::2]) * ACTIVATIONS[name].slope(a),
        [(trace.a[l][e, j], "forward")]
        + [each for i in terms for each in [(theta[i - 1], "plain"), (trace.delta[l + 1][e, i - 1], "delta")]],
        trace.delta[l][e, j - 1],
        "delta",
    )
    lesson.felt.add((l, j))
    lesson.step(
        _("Unit {j} of layer {l} collects the errors that it fed, and scales them by its own slope g′.", j=j, l=l),
        f"{sym('δ', l, j)} = ({symbols}) · g′({sym('z', l, j)})",
        f"{sym('δ', l, j)} = {numbers}",
        _slope_figure(lesson, l, j),
        code=[backward.hidden_error, ACTIVATIONS[lesson.net.activation].slope],
        labels={(l, i, j): theta[i - 1] for i in targets},
        focus=[(l, j)],
        flow="delta",
        asks="delta",
    )


def _layer_error(lesson: Lesson, l: int) -> None:
    lesson.felt |= {*lesson.layer(l)}
    slope = formulas.slope(lesson.net.activation, sym("a", l))
    lesson.step(
        _("Each unit of layer {l} scales its share by its own slope g′. A flat unit passes little back.", l=l),
        f"{sym('δ', l)} = {_carried(l)} ⊙ g′({sym('z', l)}),&emsp;{paint('g′ = ' + slope, 'term')}",
        f"{sym('δ', l)} = {listed(lesson.trace.delta[l][lesson.e], 'delta', answer=True)}",
        _slope_figure(lesson, l),
        code=[backward.hidden_error, ACTIVATIONS[lesson.net.activation].slope],
        focus=lesson.layer(l),
        asks="delta",
    )


def _sizes(lesson: Lesson) -> dict[int, float]:
    """Of the example on show, whose δ the diagram holds."""
    return mean_sizes({l: delta[lesson.e] for l, delta in lesson.trace.delta.items()})


def sizes_plot(lesson: Lesson) -> Spec:
    sizes = _sizes(lesson)
    return {
        "x": _("layer"),
        "y": _("Mean |δ| of each layer's units"),
        "logY": any(sizes.values()),
        "xRange": [0.6, lesson.L + 0.4],
        "wholeX": True,
        "series": [{"x": list(sizes), "y": list(sizes.values()), "color": "delta"}],
        "marks": [{"x": l, "y": size, "color": "delta", "label": num(size, 2)} for l, size in sizes.items()],
    }


def sizes(lesson: Lesson) -> None:
    L, size = lesson.L, _sizes(lesson)
    vanishes = size[L] > VANISHED * size[2]
    ends = (size[L], size[2]) if vanishes else (size[2], size[L])
    ratio = ends[0] / (ends[1] or 1)
    count, digits = digits_for(np.divide, ends, ratio, 2, write=roughly)
    if not size[2]:
        say = _("No error at all reaches layer 2, so this example cannot change the first weights.")
    elif vanishes:
        say = _(
            "The gradient vanishes: δ is {times} times smaller in layer 2 than at the output.",
            times=roughly(ratio, digits),
        )
    else:
        say = _(
            "On its way back to layer 2, the size of δ is multiplied by {factor}.",
            factor=roughly(ratio, digits),
        )
    lesson.step(
        say,
        f"|{sym('δ', 2)}| &ensp;←&ensp;⋯&ensp;←&ensp; |{sym('δ', L)}|",
        " ← ".join(paint(roughly(value, count or 2), "delta term") for value in size.values()),
        plot=sizes_plot(lesson),
        code=[backward.backward],
        lit=[edge for edge in lesson.drawing.edges if edge[0] > 1 and edge[2]],
        flow="delta",
    )


def meaning(lesson: Lesson) -> None:
    """δ is ∂cost/∂z: nudge one z, and see."""
    trace, e, l = lesson.trace, lesson.e, 2
    i = max(lesson.drawing.shown[l], key=lambda i: abs(trace.delta[l][e, i - 1]))
    z, delta, here = trace.z[l][e, i - 1], trace.delta[l][e, i - 1], trace.losses[e].sum()
    up, down, slope = loss_slope(trace, e, l, i, NUDGE)
    far, near = np.linspace(-4, 4, 81), np.array([-1.5, 1.5])
    say = _(
        "δ is the slope of this example's cost against z, not against a. Nudge {z} by ±{nudge} and measure it.",
        z=sym("z", l, i),
        nudge=num(NUDGE),
    )
    if abs(slope - delta) > 0.01 * abs(delta):
        say += " " + _("Here that fails: the change drowns in rounding, or the nudge crosses a kink.")
    digits = 4 if num(slope, 4) == num(delta, 4) else 3
    lesson.step(
        say,
        f"{sym('δ', l, i)} = {frac('∂ ' + sym('cost'), '∂' + sym('z', l, i))} = {paint(num(delta, digits), 'delta')}",
        worked(
            lambda up, down: frac(f"{up} − {down}", f"2 × {num(NUDGE)}"),
            lambda up, down: (up - down) / (2 * NUDGE),
            [(up, "plain"), (down, "plain")],
            slope,
            "delta",
            digits,
        ),
        plot={
            "x": "z",
            "y": _("Cost of this example"),
            "series": [
                {"x": z + far, "y": loss_around(trace, e, l, i, far), "color": "ink"},
                {"x": z + near, "y": here + delta * near, "color": "delta", "dash": [7, 4], "name": _("slope δ")},
            ],
            "marks": [{"x": z, "y": here, "color": "delta"}],
        },
        code=[central_difference, loss_slope, loss_around],
        question=False,
        lit=[edge for edge in lesson.drawing.edges if edge[2] and (edge[0] > l or (edge[0], edge[2]) == (l, i))],
        focus=[(l, i)],
        flow="forward",
    )
