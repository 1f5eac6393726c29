"""The steps of the backward pass: δ, layer by layer, and what δ means."""

import numpy as np

from nncore import backward
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import digits_for, worked
from nncore.formulas.numbers import MOST_TERMS, num, number, roughly, short, vector
from nncore.formulas.text import _, plain
from nncore.formulas.tree import DOTS, Fenced, Marked, Number, both, call, derivative, equal, joined
from nncore.messages import Message
from nncore.numerical import central_difference
from nncore.practice import predictions
from nncore.scenes.panels import Matrix, Plot, Point, Series
from nncore.scenes.stepper import reasons
from nncore.scenes.stepper.calculations import loss_around, loss_slope
from nncore.scenes.stepper.figures import Term, drawn, equation
from nncore.scenes.stepper.lesson import Lesson
from nncore.trace import mean_sizes
from nncore.training.conclusions import VANISHED

NUDGE = 1e-3


def output_error(lesson: Lesson) -> None:
    trace, e, L, net = lesson.trace, lesson.e, lesson.L, lesson.net
    a, y, delta, is_plain = (
        trace.a[L][e],
        trace.Y[e],
        lesson.working.signed(trace.delta[L][e]),
        rules.is_plain_miss(net),
    )
    if not is_plain:
        say = Message("The error starts at the output. It is the slope of the cost there, times the unit's own slope.")
    elif lesson.notation.sign > 0:
        say = Message("The error starts at the output: what the network said, minus what it should have said.")
    else:
        say = Message("The error starts at the output: what the network should have said, minus what it said.")
    one_by_one = lesson.typed and lesson.by_unit and len(a) > 1
    for k in lesson.graph.shown[L] if one_by_one else [int(np.abs(delta).argmax()) + 1]:
        said, wanted, result = (
            Term(*each, {"row": k - 1})
            for each in [(s.a(L), a, "forward"), (s.y, y, "neutral"), (s.delta(L), delta, "delta")]
        )
        left, right = [said, wanted][:: lesson.notation.sign]
        figure, units = equation(np.subtract, left, "−", right, result), [(L, k)] if one_by_one else lesson.layer(L)
        lesson.with_delta |= {*units}
        lesson.step(
            f"delta{L}.{k}" if one_by_one else f"delta{L}",
            say,
            equal(s.delta(L), rules.output_error(net, [s.a(L)], [s.y], sign="⊙")),
            lesson.working.output_error(k, e).in_numbers,
            figure if is_plain else [drawn(left), "−", drawn(right), "→", drawn(result, result=True)],
            why=reasons.output_error(lesson, k),
            prediction=predictions.output_error(lesson.working, k, e),
            code=[backward.output_error, net.cost_rules.error],
            focus=units,
            asks="delta",
        )


def hidden_error(lesson: Lesson, l: int) -> None:
    carry_back(lesson, l)
    for j in lesson.graph.shown[l] if lesson.by_unit else ():
        _unit_error(lesson, l, j)
    if not lesson.by_unit or lesson.graph.elided(l):
        _layer_error(lesson, l)


def carry_back(lesson: Lesson, l: int) -> None:
    """As far as layer l, which may be the inputs."""
    trace, e, signed, drops = lesson.trace, lesson.e, lesson.working.signed, lesson.has_bias_column
    back, out = (
        signed(backward.carry_back(lesson.net.Theta[l], trace.delta[l + 1][e])),
        {"out_row": 0 if drops else None},
    )
    shares = [*[Marked(Number(back[0], short(back[0]), "delta"), "dropped")] * drops, vector(back[1:], "delta").inner]
    if l == 1:
        say = Message("One step further gives the slope of the cost against each input, which has no {g} to pass.")
    elif drops:
        say = Message("{δ} flows back along the same edges. The bias unit's share is dropped: no weight leads into it.")
    else:
        say = Message("{δ} flows back along the same edges.")
    lesson.step(
        f"back{l}",
        say,
        rules.carried_back(l) if drops and l > 1 else equal(s.by_a(l), rules.carried_back(l)),
        equal(rules.carried_back(l), Marked(Fenced(joined(",", *shares), "[]"), "result")),
        equation(
            np.matmul,
            Term(s.Theta(l).T, lesson.net.Theta[l].T[int(not drops) :], marks=out),
            "×",
            Term(s.delta(l + 1), signed(trace.delta[l + 1][e]), "delta"),
            Term(rules.carried_back(l), back[int(not drops) :], "delta", out),
        ),
        why=reasons.carry_back(lesson, l),
        prediction=predictions.carried_back(lesson.working, l, lesson.graph.shown[l][0], e),
        code=[backward.carry_back, backward.hidden_error] if l > 1 else [backward.carry_back],
        lit=[edge for edge in lesson.edges(l) if drops or edge[2]],
        focus=lesson.layer(l + 1),
        flow="delta",
        dropped=[(l, 0)] * drops,
    )


def _slope_figure(lesson: Lesson, l: int, j: int | None = None) -> list[Matrix | str]:
    trace, e, signed, row = lesson.trace, lesson.e, lesson.working.signed, {"row": j and j - 1}
    return equation(
        np.multiply,
        Term(rules.carried_back(l), signed(trace.back[l][e, 1:]), "delta", row),
        "⊙",
        Term(call(s.slope, s.z(l)), trace.slope[l][e], "forward", row),
        Term(s.delta(l), signed(trace.delta[l][e]), "delta", {"known": j, **row}),
    )


def _unit_error(lesson: Lesson, l: int, j: int) -> None:
    targets, unit = lesson.graph.shown[l + 1], lesson.notation.unit(l, j)
    lesson.with_delta.add((l, j))
    line = lesson.working.hidden_error(l, j, lesson.e, targets[: MOST_TERMS - 2])
    lesson.step(
        f"delta{l}.{j}",
        Message("{unit} collects the errors that it fed, and scales them by its own slope {g′}.", unit=unit),
        line.in_symbols,
        line.in_numbers,
        _slope_figure(lesson, l, j),
        why=reasons.hidden_error(lesson, l, j),
        prediction=predictions.hidden_error(lesson.working, l, j, lesson.e),
        code=[backward.hidden_error, lesson.net.hidden[l].slope],
        labels={(l, i, j): lesson.net.Theta[l][i - 1, j] for i in targets},
        focus=[(l, j)],
        flow="delta",
        asks="delta",
    )


def _layer_error(lesson: Lesson, l: int) -> None:
    lesson.with_delta |= {*lesson.layer(l)}
    layer, delta = lesson.notation.layer(l), lesson.working.signed(lesson.trace.delta[l][lesson.e])
    lesson.step(
        f"delta{l}",
        Message(
            "Each unit of {layer} scales its share by its own slope {g′}. A flat unit passes little back.", layer=layer
        ),
        both(equal(s.delta(l), rules.hidden_error(l)), equal(s.slope, rules.slope(lesson.net.functions[l], s.a(l)))),
        equal(s.delta(l), Marked(vector(delta, "delta"), "result")),
        _slope_figure(lesson, l),
        why=reasons.hidden_error(lesson, l, 1),
        prediction=predictions.hidden_error(lesson.working, l, lesson.graph.shown[l][0], lesson.e),
        code=[backward.hidden_error, lesson.net.hidden[l].slope],
        focus=lesson.layer(l),
        asks="delta",
    )


def _sizes(lesson: Lesson) -> dict[int, float]:
    """Of the example on show, whose δ the diagram holds."""
    return mean_sizes({l: delta[lesson.e] for l, delta in lesson.trace.delta.items()})


def sizes_plot(lesson: Lesson) -> Plot:
    sizes = {lesson.notation.number(l): size for l, size in _sizes(lesson).items()}
    return Plot(
        _("layer"),
        _("Mean |{δ}| of each layer's units"),
        [Series(np.array([*sizes]), np.array([*sizes.values()]), "delta")],
        [Point(l, size, "delta", num(size, 2)) for l, size in sizes.items()],
        x_range=[min(sizes) - 1.4, max(sizes) + 0.4],
        whole_x=True,
        log_y=any(sizes.values()),
    )


def sizes(lesson: Lesson) -> None:
    L, size, layer = lesson.L, _sizes(lesson), lesson.notation.layer(2)
    vanishes = size[L] > VANISHED * size[2]
    ends = (size[L], size[2]) if vanishes else (size[2], size[L])
    count, digits = digits_for(np.divide, ends, ends[0] / (ends[1] or 1), 2, write=roughly)
    ratio = roughly(ends[0] / (ends[1] or 1), digits)
    if not size[2]:
        say = Message("No error at all reaches {layer}, so this example cannot change the first weights.", layer=layer)
    elif vanishes:
        say = Message(
            "The gradient vanishes: {δ} is {times} times smaller in {layer} than at the output.",
            layer=layer,
            times=ratio,
        )
    else:
        say = Message(
            "On its way back to {layer}, the mean size of {δ} is multiplied by {factor}.", layer=layer, factor=ratio
        )
    lesson.step(
        "sizes",
        say,
        joined("←", Fenced(s.delta(2), "||"), DOTS, Fenced(s.delta(L), "||")),
        joined("←", *(Number(value, roughly(value, count or 2), "delta") for value in size.values())),
        sizes_plot(lesson),
        why=reasons.sizes(lesson),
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
    if lesson.notation.sign < 0:
        say += Message("This notation gives it the opposite sign.")
    if abs(slope - delta) > 0.01 * abs(delta):
        say += Message("Here that fails: the change drowns in rounding, or the nudge crosses a kink.")
    digits = 4 if num(slope, 4) == num(delta, 4) else 3
    curve = Series(z + far, loss_around(trace, e, l, i, far), "ink")
    tangent = Series(z + near, here + delta * near, "delta", _("slope {δ}") * (lesson.notation.sign > 0), dash=[7, 4])
    lesson.step(
        "slope",
        say,
        equal(
            lesson.notation.signed(s.delta(l, i)),
            derivative(s.cost, s.z(l, i)),
            number(delta, "delta", digits),
        ),
        worked(
            lambda up, down: rules.secant(up - down, number(NUDGE)),
            [(up, "plain"), (down, "plain")],
            slope,
            "delta",
            digits,
        ),
        Plot(plain(s.z), _("Cost of this example"), [curve, tangent], [Point(z, here, "delta")]),
        why=reasons.meaning(),
        code=[central_difference, loss_slope, loss_around],
        question=False,
        lit=[edge for edge in lesson.graph.edges if edge[2] and (edge[0] > l or (edge[0], edge[2]) == (l, i))],
        focus=[(l, i)],
        flow="forward",
    )
