"""The steps of the forward pass."""

import numpy as np

from nncore.arrays import Array
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import digits_for
from nncore.formulas.numbers import MOST_TERMS, num, short, vector
from nncore.formulas.text import plain
from nncore.formulas.tree import Fenced, Formula, Marked, both, call, equal, joined
from nncore.forward import add_bias, forward
from nncore.messages import Message
from nncore.practice import predictions
from nncore.scenes.panels import Matrix, Plot, Point, Series
from nncore.scenes.stepper import reasons
from nncore.scenes.stepper.calculations import activation_curve
from nncore.scenes.stepper.figures import Term, equation, matrix
from nncore.scenes.stepper.lesson import Lesson


def inputs(lesson: Lesson) -> None:
    a, has_bias = lesson.inputs_of(1, lesson.e), lesson.has_bias_column
    lesson.with_value = {(1, 0), *lesson.layer(1)}
    lesson.step(
        "inputs",
        Message("The first layer is the example itself, with a bias unit on top that is always 1.")
        if has_bias
        else Message("The inputs are the example itself."),
        equal(s.a(1), Fenced(joined(";", 1, s.x), "[]") if has_bias else s.x),
        equal(s.a(1), vector(a, "forward")),
        [matrix(s.x, a[1:], "forward"), "→", matrix(s.a(1), a, "forward", row=0)]
        if has_bias
        else [matrix(s.x, a, "forward")],
        why=reasons.bias() if lesson.net.bias != "none" else (),
        code=[add_bias],
        focus=lesson.with_value if has_bias else lesson.layer(1),
    )


def layer_in_detail(lesson: Lesson, l: int) -> None:
    """From layer l − 1 to layer l: z and then a, unit by unit or all at once, and the new bias unit."""
    is_softmax, at_once = lesson.net.g[l].__name__ == "softmax", not lesson.by_unit or lesson.graph.elided(l)
    for i in lesson.graph.shown[l] if lesson.by_unit else ():
        _weighted_sum(lesson, l, i)
        if not is_softmax:
            _activation(lesson, l, i)
    if at_once:
        _product(lesson, l)
    if at_once or is_softmax:
        _activations(lesson, l)
    lesson.with_value.add((l, 0))
    if l < lesson.L and lesson.has_bias_column:
        a = lesson.trace.a[l][lesson.e]
        lesson.step(
            f"a{l}.0",
            Message("Layer {l} gets its own bias unit before it feeds the next layer.", l=l),
            equal(s.a(l, 0), 1),
            equal(s.a(l), vector(a, "forward")),
            [matrix(call(s.g, s.z(l)), a[1:], "forward"), "→", matrix(s.a(l), a, "forward", row=0)],
            why=reasons.bias(),
            code=[add_bias],
            focus=[(l, 0)],
        )


def layer_at_once(lesson: Lesson, l: int) -> None:
    """From layer l − 1 to layer l in a single step."""
    lesson.with_value |= {*lesson.layer(l), (l, 0)}
    lesson.step(
        f"a{l}",
        Message(
            "Each unit of {layer} takes a weighted sum of the layer before, and applies {g} to it.",
            layer=lesson.notation.layer(l),
        ),
        both(equal(s.z(l), rules.weighted_sums(lesson.net, l)), equal(s.a(l), call(s.g, s.z(l)))),
        _through_g(lesson, l, asks_z=True),
        [*_product_figure(lesson, l), "→", matrix(call(s.g, s.z(l)), _units(lesson, l), "forward", result=True)],
        why=reasons.activation(lesson, l),
        prediction=predictions.activation(lesson.working, l, lesson.graph.shown[l][0], lesson.e),
        code=[forward, lesson.net.g[l]],
        lit=lesson.edges(l - 1),
        focus=lesson.layer(l),
        flow="forward",
        asks="value",
    )


def _units(lesson: Lesson, l: int) -> Array:
    return lesson.trace.a[l][lesson.e, int(l < lesson.L) :]


def _through_g(lesson: Lesson, l: int, asks_z: bool) -> Formula:
    z, a, g = lesson.trace.z[l][lesson.e], _units(lesson, l), lesson.net.g[l]
    some = slice(None if g.__name__ == "softmax" else MOST_TERMS)
    count, digits = digits_for(g, [z[some]], a[some], most=7, write=short)
    sums = vector(z, "forward", count or 3)
    through = call(s.g, Marked(sums, "result") if asks_z else sums)
    return joined("=" if count else "≈", through, Marked(vector(a, "forward", digits), "result"))


def _product_figure(lesson: Lesson, l: int, i: int | None = None) -> list[Matrix | str]:
    theta, z = lesson.net.Theta[l - 1], lesson.trace.z[l][lesson.e]
    weights = lesson.part(s.Theta, l - 1, theta, "signed", i)
    a = Term(s.a(l - 1), lesson.inputs_of(l - 1, lesson.e), "forward", {"column": i and 0})
    sums = Term(s.z(l), z, "forward", {"known": i, "row": i and i - 1})
    if not rules.adds_biases(lesson.net):
        return equation(np.matmul, weights, "×", a, sums)
    biases = lesson.part(s.Theta, l - 1, theta, "signed", i, 0)
    return equation(lambda W, a, b: W @ a + b, weights, "×", a, "+", biases, sums)


def _weighted_sum(lesson: Lesson, l: int, i: int) -> None:
    theta, z, sources = lesson.net.Theta[l - 1][i - 1], lesson.trace.z[l][lesson.e], lesson.graph.sources[l - 1]
    lesson.step(
        f"z{l}.{i}",
        Message(
            "{unit} multiplies each incoming value by its weight, and adds them up.", unit=lesson.notation.unit(l, i)
        ),
        lesson.working.z(l, i, lesson.e, sources[:4]).in_symbols,
        lesson.working.z(l, i, lesson.e, sources[: None if lesson.typed else MOST_TERMS]).in_numbers,
        _product_figure(lesson, l, i),
        why=reasons.weighted_sum(lesson, l, i),
        prediction=predictions.weighted_sum(lesson.working, l, i, lesson.e),
        code=[forward],
        labels={(l - 1, i, j): theta[j] for j in sources},
        focus=[(l, i)],
        flow="forward",
        sums={(l, k): z[k - 1] for k in lesson.graph.shown[l] if k <= i and (l, k) not in lesson.with_value},
        asks="value",
    )


def _activation(lesson: Lesson, l: int, i: int) -> None:
    z, a, line = lesson.trace.z[l][lesson.e, i - 1], _units(lesson, l)[i - 1], lesson.working.a(l, i, lesson.e)
    lesson.with_value.add((l, i))
    curve = Series(*activation_curve(lesson.net.functions[l], z), "forward")
    lesson.step(
        f"a{l}.{i}",
        Message("The sum goes through {g}. This is the network's prediction, {h}({x}).")
        if l == lesson.L
        else Message("The sum goes through {g}, and the unit passes the result on."),
        equal(*[s.h.at(i)] * _names_h(lesson, l), line.in_symbols),
        line.in_numbers,
        Plot(plain(s.z), plain(call(s.g, s.z)), [curve], [Point(z, a, "forward", num(a))]),
        why=reasons.activation(lesson, l),
        prediction=predictions.activation(lesson.working, l, i, lesson.e),
        code=[lesson.net.g[l], forward],
        focus=[(l, i)],
        asks="value",
    )


def _names_h(lesson: Lesson, l: int) -> bool:
    """Whether this layer's a has a second name, as the prediction."""
    return l == lesson.L and plain(s.h)[0] != plain(s.a)[0]


def _product(lesson: Lesson, l: int) -> None:
    z = lesson.trace.z[l][lesson.e]
    lesson.step(
        f"z{l}",
        Message(
            "One matrix product gives the weighted sums of all {count} units of {layer}.",
            count=len(z),
            layer=lesson.notation.layer(l),
        ),
        equal(s.z(l), rules.weighted_sums(lesson.net, l)),
        equal(s.z(l), Marked(vector(z, "forward"), "result")),
        _product_figure(lesson, l),
        why=reasons.weighted_sum(lesson, l, 1),
        prediction=predictions.weighted_sum(lesson.working, l, lesson.graph.shown[l][0], lesson.e),
        code=[forward],
        lit=lesson.edges(l - 1),
        focus=lesson.layer(l),
        flow="forward",
        sums={(l, i): z[i - 1] for i in lesson.graph.shown[l]},
        asks="value",
    )


def _activations(lesson: Lesson, l: int) -> None:
    z, a, g = lesson.trace.z[l][lesson.e], _units(lesson, l), lesson.net.g[l]
    lesson.with_value |= {*lesson.layer(l)}
    lesson.step(
        f"a{l}",
        Message("The sums go through {g}. This is the network's prediction, {h}({x}).")
        if l == lesson.L
        else Message("The sums go through {g}, one by one."),
        equal(*[s.h] * _names_h(lesson, l), s.a(l), call(s.g, s.z(l)), rules.activation(g.__name__, s.z(l))),
        _through_g(lesson, l, asks_z=False),
        [matrix(s.z(l), z, "forward"), "→", matrix(call(s.g, s.z(l)), a, "forward", result=True)],
        why=reasons.activation(lesson, l),
        prediction=predictions.activation(lesson.working, l, lesson.graph.shown[l][0], lesson.e),
        code=[g, forward],
        focus=lesson.layer(l),
        asks="value",
    )
