"""The steps of the forward pass."""

from functools import partial
from operator import mul

import numpy as np

from nncore.activations import ACTIVATIONS
from nncore.arrays import Array
from nncore.costs import COSTS
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import digits_for, worked
from nncore.formulas.numbers import MOST_TERMS, num, short, vector
from nncore.formulas.text import plain
from nncore.formulas.tree import Fenced, Formula, Marked, both, call, equal, joined, total
from nncore.forward import Function, add_bias, forward
from nncore.messages import Message
from nncore.scenes.panels import Matrix, Plot, Point, Series
from nncore.scenes.stepper.calculations import activation_curve
from nncore.scenes.stepper.figures import Term, equation, matrix
from nncore.scenes.stepper.lesson import Lesson


def products(*factors: Formula, more: bool) -> Formula:
    """a × b + c × d + ⋯"""
    return total(map(mul, factors[::2], factors[1::2]), more)


def inputs(lesson: Lesson) -> None:
    a = lesson.trace.a[1][lesson.e]
    lesson.with_value = {(1, 0), *lesson.layer(1)}
    lesson.step(
        "inputs",
        Message("The first layer is the example itself, with a bias unit on top that is always 1."),
        equal(s.a(1), Fenced(joined(";", 1, s.x), "[]")),
        equal(s.a(1), vector(a, "forward")),
        [matrix(s.x, a[1:], "forward"), "→", matrix(s.a(1), a, "forward", row=0)],
        code=[add_bias],
        focus=lesson.with_value,
    )


def layer_in_detail(lesson: Lesson, l: int) -> None:
    """From layer l − 1 to layer l: z and then a, unit by unit or all at once, and the new bias unit."""
    is_softmax, at_once = _g(lesson, l).__name__ == "softmax", not lesson.by_unit or lesson.graph.elided(l)
    for i in lesson.graph.shown[l] if lesson.by_unit else ():
        _weighted_sum(lesson, l, i)
        if not is_softmax:
            _activation(lesson, l, i)
    if at_once:
        _product(lesson, l)
    if at_once or is_softmax:
        _activations(lesson, l)
    if l < lesson.L:
        a = lesson.trace.a[l][lesson.e]
        lesson.with_value.add((l, 0))
        lesson.step(
            f"a{l}.0",
            Message("Layer {l} gets its own bias unit before it feeds the next layer.", l=l),
            equal(s.a(l, 0), 1),
            equal(s.a(l), vector(a, "forward")),
            [matrix(call(s.g, s.z(l)), a[1:], "forward"), "→", matrix(s.a(l), a, "forward", row=0)],
            code=[add_bias],
            focus=[(l, 0)],
        )


def layer_at_once(lesson: Lesson, l: int) -> None:
    """From layer l − 1 to layer l in a single step."""
    lesson.with_value |= {*lesson.layer(l), *[(l, 0)] * (l < lesson.L)}
    lesson.step(
        f"a{l}",
        Message("Each unit of layer {l} takes a weighted sum of the layer before, and applies {g} to it.", l=l),
        both(equal(s.z(l), s.Theta(l - 1) * s.a(l - 1)), equal(s.a(l), call(s.g, s.z(l)))),
        _through_g(lesson, l, asks_z=True),
        [*_product_figure(lesson, l), "→", matrix(call(s.g, s.z(l)), _units(lesson, l), "forward", result=True)],
        code=[forward, _g(lesson, l)],
        lit=lesson.edges(l - 1),
        focus=lesson.layer(l),
        flow="forward",
        asks="value",
    )


def _units(lesson: Lesson, l: int) -> Array:
    return lesson.trace.a[l][lesson.e, int(l < lesson.L) :]


def _g(lesson: Lesson, l: int) -> Function:
    return COSTS[lesson.net.cost].output if l == lesson.L else ACTIVATIONS[lesson.net.activation].g


def _through_g(lesson: Lesson, l: int, asks_z: bool) -> Formula:
    z, a, g = lesson.trace.z[l][lesson.e], _units(lesson, l), _g(lesson, l)
    some = slice(None if g.__name__ == "softmax" else MOST_TERMS)
    count, digits = digits_for(g, [z[some]], a[some], most=7, write=short)
    sums = vector(z, "forward", count or 3)
    through = call(s.g, Marked(sums, "result") if asks_z else sums)
    return joined("=" if count else "≈", through, Marked(vector(a, "forward", digits), "result"))


def _product_figure(lesson: Lesson, l: int, i: int | None = None) -> list[Matrix | str]:
    row = {} if i is None else {"row": i - 1}
    return equation(
        np.matmul,
        Term(s.Theta(l - 1), lesson.net.thetas[l - 2], marks=row),
        "×",
        Term(s.a(l - 1), lesson.trace.a[l - 1][lesson.e], "forward", {"column": 0 if row else None}),
        Term(s.z(l), lesson.trace.z[l][lesson.e], "forward", {"known": i, **row}),
    )


def _weighted_sum(lesson: Lesson, l: int, i: int) -> None:
    theta, a, z = lesson.net.thetas[l - 2][i - 1], lesson.trace.a[l - 1][lesson.e], lesson.trace.z[l][lesson.e]
    sources = [0, *lesson.graph.shown[l - 1]]
    terms, more = sources[:MOST_TERMS], len(a) > len(sources[:MOST_TERMS])
    factors = [each for j in terms for each in [(theta[j], "plain"), (a[j], "forward")]]
    lesson.step(
        f"z{l}.{i}",
        Message("Unit {i} of layer {l} multiplies each incoming value by its weight, and adds them up.", i=i, l=l),
        equal(s.z(l, i), total((s.Theta(l - 1, i, j) * s.a(l - 1, j) for j in terms[:4]), len(a) > 4)),
        equal(s.z(l, i), worked(partial(products, more=more), factors, z[i - 1], "forward", partial=more)),
        _product_figure(lesson, l, i),
        code=[forward],
        labels={(l - 1, i, j): theta[j] for j in sources},
        focus=[(l, i)],
        flow="forward",
        sums={(l, k): z[k - 1] for k in lesson.graph.shown[l] if k <= i and (l, k) not in lesson.with_value},
        asks="value",
    )


def _activation(lesson: Lesson, l: int, i: int) -> None:
    z, a, name = lesson.trace.z[l][lesson.e, i - 1], _units(lesson, l)[i - 1], _g(lesson, l).__name__
    lesson.with_value.add((l, i))
    curve = Series(*activation_curve(name, z), "forward")
    lesson.step(
        f"a{l}.{i}",
        Message("The sum goes through {g}. This is the network's prediction, {h}({x}).")
        if l == lesson.L
        else Message("The sum goes through {g}, and the unit passes the result on."),
        equal(*[s.h.at(i)] * (l == lesson.L), s.a(l, i), call(s.g, s.z(l, i)), rules.activation(name, s.z(l, i))),
        equal(s.a(l, i), worked(partial(rules.activation, name), [(z, "forward")], a, "forward")),
        Plot(plain(s.z), plain(call(s.g, s.z)), [curve], [Point(z, a, "forward", num(a))]),
        code=[_g(lesson, l), forward],
        focus=[(l, i)],
        asks="value",
    )


def _product(lesson: Lesson, l: int) -> None:
    z = lesson.trace.z[l][lesson.e]
    lesson.step(
        f"z{l}",
        Message("One matrix product gives the weighted sums of all {count} units of layer {l}.", count=len(z), l=l),
        equal(s.z(l), s.Theta(l - 1) * s.a(l - 1)),
        equal(s.z(l), Marked(vector(z, "forward"), "result")),
        _product_figure(lesson, l),
        code=[forward],
        lit=lesson.edges(l - 1),
        focus=lesson.layer(l),
        flow="forward",
        sums={(l, i): z[i - 1] for i in lesson.graph.shown[l]},
        asks="value",
    )


def _activations(lesson: Lesson, l: int) -> None:
    z, a, g = lesson.trace.z[l][lesson.e], _units(lesson, l), _g(lesson, l)
    lesson.with_value |= {*lesson.layer(l)}
    lesson.step(
        f"a{l}",
        Message("The sums go through {g}. This is the network's prediction, {h}({x}).")
        if l == lesson.L
        else Message("The sums go through {g}, one by one."),
        equal(*[s.h] * (l == lesson.L), s.a(l), call(s.g, s.z(l)), rules.activation(g.__name__, s.z(l))),
        _through_g(lesson, l, asks_z=False),
        [matrix(s.z(l), z, "forward"), "→", matrix(call(s.g, s.z(l)), a, "forward", result=True)],
        code=[g, forward],
        focus=lesson.layer(l),
        asks="value",
    )
