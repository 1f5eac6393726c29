"""The steps of the backward pass: δ, layer by layer, and what δ means."""

from functools import partial

import numpy as np

from nncore import backward
from nncore.activations import ACTIVATIONS
from nncore.costs import COSTS
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import digits_for, worked
from nncore.formulas.numbers import MOST_TERMS, num, number, roughly, short, vector
from nncore.formulas.text import _, plain
from nncore.formulas.tree import DOTS, Fenced, Marked, Number, both, call, derivative, equal, joined, total
from nncore.messages import Message
from nncore.numerical import central_difference
from nncore.scenes.panels import Matrix, Plot, Point, Series
from nncore.scenes.stepper.calculations import loss_around, loss_slope
from nncore.scenes.stepper.figures import Term, equation
from nncore.scenes.stepper.forward_steps import products
from nncore.scenes.stepper.lesson import Lesson
from nncore.trace import mean_sizes
from nncore.training.conclusions import VANISHED

NUDGE = 1e-3


def output_error(lesson: Lesson) -> None:
    trace, e, L, cost = lesson.trace, lesson.e, lesson.L, lesson.net.cost
    k, is_damped = int(np.abs(trace.delta[L][e]).argmax()), cost == "squared-sigmoid"
    a, y, delta, rule = trace.a[L][e], trace.Y[e], trace.delta[L][e], partial(rules.output_error, cost)
    left, right, result = (
        Term(*each, {"row": k}) for each in [(s.a(L), a, "forward"), (s.y, y, "neutral"), (s.delta(L), delta, "delta")]
    )
    figure = equation(COSTS[cost].error, left, "−", right, result)
    lesson.with_delta = {*lesson.layer(L)}
    lesson.step(
        f"delta{L}",
        Message("The error starts at the output. With squared error on a sigmoid, the sigmoid's slope stays in it.")
        if is_damped
        else Message("The error starts at the output: what the network said, minus what it should have said."),
        equal(s.delta(L), rule(s.a(L), s.y)),
        equal(s.delta(L, k + 1), worked(rule, [(a[k], "forward"), (y[k], "plain")], delta[k], "delta")),
        [*figure[:3], "→", figure[4]] if is_damped else figure,
        code=[backward.output_error, COSTS[cost].error],
        focus=lesson.layer(L),
        asks="delta",
    )


def hidden_error(lesson: Lesson, l: int) -> None:
    _carry_back(lesson, l)
    for j in lesson.graph.shown[l] if lesson.by_unit else ():
        _unit_error(lesson, l, j)
    if not lesson.by_unit or lesson.graph.elided(l):
        _layer_error(lesson, l)


def _carry_back(lesson: Lesson, l: int) -> None:
    trace, e = lesson.trace, lesson.e
    back = trace.back[l][e]
    shares = joined(",", Marked(Number(back[0], short(back[0]), "delta"), "dropped"), vector(back[1:], "delta").inner)
    lesson.step(
        f"back{l}",
        Message("{δ} flows back along the same edges. The bias unit's share is dropped: no weight leads into it."),
        rules.carried_back(l),
        equal(rules.carried_back(l), Marked(Fenced(shares, "[]"), "result")),
        equation(
            np.matmul,
            Term(s.Theta(l).T, lesson.net.Theta[l].T, marks={"out_row": 0}),
            "×",
            Term(s.delta(l + 1), trace.delta[l + 1][e], "delta"),
            Term(rules.carried_back(l), back, "delta", {"out_row": 0}),
        ),
        code=[backward.carry_back, backward.hidden_error],
        lit=lesson.edges(l),
        focus=lesson.layer(l + 1),
        flow="delta",
        dropped=[(l, 0)],
    )


def _slope_figure(lesson: Lesson, l: int, j: int | None = None) -> list[Matrix | str]:
    trace, e, row = lesson.trace, lesson.e, {} if j is None else {"row": j - 1}
    return equation(
        np.multiply,
        Term(rules.carried_back(l), trace.back[l][e, 1:], "delta", row),
        "⊙",
        Term(call(s.slope, s.z(l)), trace.slope[l][e], "forward", row),
        Term(s.delta(l), trace.delta[l][e], "delta", {"known": j, **row}),
    )


def _unit_error(lesson: Lesson, l: int, j: int) -> None:
    trace, e, theta, name = lesson.trace, lesson.e, lesson.net.Theta[l][:, j], lesson.net.activation
    targets = lesson.graph.shown[l + 1]
    terms = targets[: MOST_TERMS - 2]
    more = len(theta) > len(terms)
    collected = Fenced(total((s.Theta(l, i, j) * s.delta(l + 1, i) for i in terms), more))
    factors = [each for i in terms for each in [(theta[i - 1], "plain"), (trace.delta[l + 1][e, i - 1], "delta")]]
    numbers = worked(
        lambda a, *factors: Fenced(products(*factors, more=more)).times("×", rules.slope(name, a)),
        [(trace.a[l][e, j], "forward"), *factors],
        trace.delta[l][e, j - 1],
        "delta",
        partial=more,
    )
    lesson.with_delta.add((l, j))
    lesson.step(
        f"delta{l}.{j}",
        Message(
            "Unit {j} of layer {l} collects the errors that it fed, and scales them by its own slope {g′}.", j=j, l=l
        ),
        equal(s.delta(l, j), collected.times("·", call(s.slope, s.z(l, j)))),
        equal(s.delta(l, j), numbers),
        _slope_figure(lesson, l, j),
        code=[backward.hidden_error, ACTIVATIONS[name].slope],
        labels={(l, i, j): theta[i - 1] for i in targets},
        focus=[(l, j)],
        flow="delta",
        asks="delta",
    )


def _layer_error(lesson: Lesson, l: int) -> None:
    lesson.with_delta |= {*lesson.layer(l)}
    rule = rules.carried_back(l).times("⊙", call(s.slope, s.z(l)))
    lesson.step(
        f"delta{l}",
        Message("Each unit of layer {l} scales its share by its own slope {g′}. A flat unit passes little back.", l=l),
        both(equal(s.delta(l), rule), equal(s.slope, rules.slope(lesson.net.activation, s.a(l)))),
        equal(s.delta(l), Marked(vector(lesson.trace.delta[l][lesson.e], "delta"), "result")),
        _slope_figure(lesson, l),
        code=[backward.hidden_error, ACTIVATIONS[lesson.net.activation].slope],
        focus=lesson.layer(l),
        asks="delta",
    )


def _sizes(lesson: Lesson) -> dict[int, float]:
    """Of the example on show, whose δ the diagram holds."""
    return mean_sizes({l: delta[lesson.e] for l, delta in lesson.trace.delta.items()})


def sizes_plot(lesson: Lesson) -> Plot:
    sizes = _sizes(lesson)
    return Plot(
        _("layer"),
        _("Mean |{δ}| of each layer's units"),
        [Series(np.array([*sizes]), np.array([*sizes.values()]), "delta")],
        [Point(l, size, "delta", num(size, 2)) for l, size in sizes.items()],
        x_range=[0.6, lesson.L + 0.4],
        whole_x=True,
        log_y=any(sizes.values()),
    )


def sizes(lesson: Lesson) -> None:
    L, size = lesson.L, _sizes(lesson)
    vanishes = size[L] > VANISHED * size[2]
    ends = (size[L], size[2]) if vanishes else (size[2], size[L])
    count, digits = digits_for(np.divide, ends, ends[0] / (ends[1] or 1), 2, write=roughly)
    ratio = roughly(ends[0] / (ends[1] or 1), digits)
    if not size[2]:
        say = Message("No error at all reaches layer 2, so this example cannot change the first weights.")
    elif vanishes:
        say = Message("The gradient vanishes: {δ} is {times} times smaller in layer 2 than at the output.", times=ratio)
    else:
        say = Message("On its way back to layer 2, the size of {δ} is multiplied by {factor}.", factor=ratio)
    lesson.step(
        "sizes",
        say,
        joined("←", Fenced(s.delta(2), "||"), DOTS, Fenced(s.delta(L), "||")),
        joined("←", *(Number(value, roughly(value, count or 2), "delta") for value in size.values())),
        sizes_plot(lesson),
        code=[backward.backward],
        lit=[edge for edge in lesson.graph.edges if edge[0] > 1 and edge[2]],
        flow="delta",
    )


def meaning(lesson: Lesson) -> None:
    """δ is ∂cost/∂z: nudge one z, and see."""
    trace, e, l = lesson.trace, lesson.e, 2
    i = max(lesson.graph.shown[l], key=lambda i: abs(trace.delta[l][e, i - 1]))
    z, delta, here = trace.z[l][e, i - 1], trace.delta[l][e, i - 1], trace.losses[e].sum()
    up, down, slope = loss_slope(trace, e, l, i, NUDGE)
    far, near = np.linspace(-4, 4, 81), np.array([-1.5, 1.5])
    say = Message(
        "{δ} is the slope of this example's cost against {z}, not against {a}. Nudge {sum} by ±{nudge} and measure it.",
        sum=s.z(l, i),
        nudge=num(NUDGE),
    )
    if abs(slope - delta) > 0.01 * abs(delta):
        say += Message("Here that fails: the change drowns in rounding, or the nudge crosses a kink.")
    digits = 4 if num(slope, 4) == num(delta, 4) else 3
    curve = Series(z + far, loss_around(trace, e, l, i, far), "ink")
    tangent = Series(z + near, here + delta * near, "delta", _("slope {δ}"), dash=[7, 4])
    lesson.step(
        "slope",
        say,
        equal(s.delta(l, i), derivative(s.cost, s.z(l, i)), number(delta, "delta", digits)),
        worked(
            lambda up, down: rules.secant(up - down, number(NUDGE)),
            [(up, "plain"), (down, "plain")],
            slope,
            "delta",
            digits,
        ),
        Plot(plain(s.z), _("Cost of this example"), [curve, tangent], [Point(z, here, "delta")]),
        code=[central_difference, loss_slope, loss_around],
        question=False,
        lit=[edge for edge in lesson.graph.edges if edge[2] and (edge[0] > l or (edge[0], edge[2]) == (l, i))],
        focus=[(l, i)],
        flow="forward",
    )
