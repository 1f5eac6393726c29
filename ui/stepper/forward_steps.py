"""The steps of the forward pass."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nncore.activations import ACTIVATIONS
from nncore.costs import COSTS
from nncore.forward import Function, add_bias, forward
from nncore.views import activation_curve
from ui.arithmetic import digits_for
from ui.i18n import _
from ui.notation import num, paint, result, short, sym, total
from ui.scene import Spec
from ui.stepper import formulas
from ui.stepper.formulas import worked
from ui.stepper.lesson import Lesson, Term

MOST_TERMS = 5


def listed(values: np.ndarray, role: str, answer: bool = False, digits: int = 3) -> str:
    """A vector inside a formula."""
    text = (
        "["
        + ", ".join(
            [*(short(value, digits) for value in values[:MOST_TERMS].tolist()), *["…"] * (len(values) > MOST_TERMS)]
        )
        + "]"
    )
    return result(text, role) if answer else paint(text, role)


def products(factors: Sequence[str], more: bool) -> str:
    """a × b + c × d + ⋯"""
    return total((f"{a} × {b}" for a, b in zip(factors[::2], factors[1::2], strict=True)), more)


def inputs(lesson: Lesson) -> None:
    a = lesson.trace.a[1][lesson.e]
    lesson.known = {(1, 0), *lesson.layer(1)}
    lesson.step(
        _("The first layer is the example itself, with a bias unit on top that is always 1."),
        f"{sym('a', 1)} = [1; {sym('x')}]",
        f"{sym('a', 1)} = {listed(a, 'forward')}",
        [lesson.matrix(sym("x"), a[1:], "forward"), "→", lesson.matrix(sym("a", 1), a, "forward", row=0)],
        code=[add_bias],
        focus=lesson.known,
    )


def layer_in_detail(lesson: Lesson, l: int) -> None:
    """From layer l − 1 to layer l: z and then a, unit by unit or all at once, and the new bias unit."""
    if lesson.by_unit:
        for _l, i in lesson.layer(l):
            _weighted_sum(lesson, l, i)
            if _function(lesson, l) != "softmax":
                _activation(lesson, l, i)
    if not lesson.by_unit or lesson.drawing.elided(l):
        _product(lesson, l)
    if not lesson.by_unit or lesson.drawing.elided(l) or _function(lesson, l) == "softmax":
        _activations(lesson, l)
    if l < lesson.L:
        a = lesson.trace.a[l][lesson.e]
        lesson.known.add((l, 0))
        lesson.step(
            _("Layer {l} gets its own bias unit before it feeds the next layer.", l=l),
            f"{sym('a', l, 0)} = 1",
            f"{sym('a', l)} = {listed(a, 'forward')}",
            [
                lesson.matrix(f"g({sym('z', l)})", a[1:], "forward"),
                "→",
                lesson.matrix(sym("a", l), a, "forward", row=0),
            ],
            code=[add_bias],
            focus=[(l, 0)],
        )


def layer_at_once(lesson: Lesson, l: int) -> None:
    """From layer l − 1 to layer l in a single step."""
    lesson.known |= {*lesson.layer(l), *[(l, 0)] * (l < lesson.L)}
    a = _units(lesson, l)
    lesson.step(
        _("Each unit of layer {l} takes a weighted sum of the layer before, and applies g to it.", l=l),
        f"{sym('z', l)} = {sym('Θ', l - 1)} {sym('a', l - 1)},&emsp;{sym('a', l)} = g({sym('z', l)})",
        _through_g(lesson, l, asks_z=True),
        [*_product_figure(lesson, l), "→", lesson.matrix(f"g({sym('z', l)})", a, "forward", result=True)],
        code=[forward, _g(lesson, l)],
        lit=lesson.edges(l - 1),
        focus=lesson.layer(l),
        flow="forward",
        asks="value",
    )


def _units(lesson: Lesson, l: int) -> np.ndarray:
    return lesson.trace.a[l][lesson.e, int(l < lesson.L) :]


def _g(lesson: Lesson, l: int) -> Function:
    return COSTS[lesson.net.cost].output if l == lesson.L else ACTIVATIONS[lesson.net.activation].g


def _function(lesson: Lesson, l: int) -> str:
    return _g(lesson, l).__name__


def _through_g(lesson: Lesson, l: int, asks_z: bool) -> str:
    z, a, name = lesson.trace.z[l][lesson.e], _units(lesson, l), _function(lesson, l)
    some = slice(None if name == "softmax" else MOST_TERMS)
    count, digits = digits_for(_g(lesson, l), [z[some]], a[some], most=7, write=short)
    return f"g({listed(z, 'forward', asks_z, count or 3)}) {'=' if count else '≈'} {listed(a, 'forward', True, digits)}"


def _product_figure(lesson: Lesson, l: int, i: int | None = None) -> list[Spec | str]:
    row: Spec = {} if i is None else {"row": i - 1}
    return lesson.equation(
        np.matmul,
        Term(sym("Θ", l - 1), lesson.net.thetas[l - 2], marks=row),
        "×",
        Term(sym("a", l - 1), lesson.trace.a[l - 1][lesson.e], "forward", {"column": 0 if row else None}),
        Term(sym("z", l), lesson.trace.z[l][lesson.e], "forward", {"known": i, **row}),
    )


def _sums(lesson: Lesson, l: int, units: list[int]) -> list[tuple[int, str]]:
    """z, to stand in for a in units that have not applied g yet."""
    return [(lesson.drawing.units[l, i], short(lesson.trace.z[l][lesson.e, i - 1])) for i in units]


def _weighted_sum(lesson: Lesson, l: int, i: int) -> None:
    theta, a = lesson.net.thetas[l - 2][i - 1], lesson.trace.a[l - 1][lesson.e]
    sources = [0, *lesson.drawing.shown[l - 1]]
    terms, more = sources[:MOST_TERMS], len(a) > len(sources[:MOST_TERMS])
    numbers = worked(
        lambda *factors: products(factors, more),
        None if more else lambda *factors: np.dot(factors[::2], factors[1::2]),
        [each for j in terms for each in [(theta[j], "plain"), (a[j], "forward")]],
        lesson.trace.z[l][lesson.e, i - 1],
        "forward",
    )
    lesson.step(
        _("Unit {i} of layer {l} multiplies each incoming value by its weight, and adds them up.", i=i, l=l),
        f"{sym('z', l, i)} = " + total((sym("Θ", l - 1, i, j) + sym("a", l - 1, j) for j in terms[:4]), len(a) > 4),
        f"{sym('z', l, i)} = {numbers}",
        _product_figure(lesson, l, i),
        code=[forward],
        labels={(l - 1, i, j): theta[j] for j in sources},
        focus=[(l, i)],
        flow="forward",
        sums=_sums(lesson, l, [k for k in lesson.drawing.shown[l] if k <= i and (l, k) not in lesson.known]),
        asks="value",
    )


def _activation(lesson: Lesson, l: int, i: int) -> None:
    z, a, name = lesson.trace.z[l][lesson.e, i - 1], _units(lesson, l)[i - 1], _function(lesson, l)
    lesson.known.add((l, i))
    x, y = activation_curve(name, z)
    output = f"{sym('h', None, i)} = " if l == lesson.L else ""
    lesson.step(
        _("The sum goes through g. This is the network's prediction, h(x).")
        if output
        else _("The sum goes through g, and the unit passes the result on."),
        f"{output}{sym('a', l, i)} = g({sym('z', l, i)}) = {formulas.g(name, sym('z', l, i))}",
        f"{sym('a', l, i)} = " + worked(partial(formulas.g, name), _g(lesson, l), [(z, "forward")], a, "forward"),
        plot={
            "x": "z",
            "y": "g(z)",
            "series": [{"x": x, "y": y, "color": "forward"}],
            "marks": [{"x": z, "y": a, "color": "forward", "label": num(a)}],
        },
        code=[_g(lesson, l), forward],
        focus=[(l, i)],
        asks="value",
    )


def _product(lesson: Lesson, l: int) -> None:
    lesson.step(
        _(
            "One matrix product gives the weighted sums of all {count} units of layer {l}.",
            count=lesson.net.sizes[l - 1],
            l=l,
        ),
        f"{sym('z', l)} = {sym('Θ', l - 1)} {sym('a', l - 1)}",
        f"{sym('z', l)} = {listed(lesson.trace.z[l][lesson.e], 'forward', answer=True)}",
        _product_figure(lesson, l),
        code=[forward],
        lit=lesson.edges(l - 1),
        focus=lesson.layer(l),
        flow="forward",
        sums=_sums(lesson, l, lesson.drawing.shown[l]),
        asks="value",
    )


def _activations(lesson: Lesson, l: int) -> None:
    z, a, name = lesson.trace.z[l][lesson.e], _units(lesson, l), _function(lesson, l)
    lesson.known |= {*lesson.layer(l)}
    output = f"{sym('h')} = " if l == lesson.L else ""
    lesson.step(
        _("The sums go through g. This is the network's prediction, h(x).")
        if output
        else _("The sums go through g, one by one."),
        f"{output}{sym('a', l)} = g({sym('z', l)}) = {formulas.g(name, sym('z', l))}",
        _through_g(lesson, l, asks_z=False),
        [lesson.matrix(sym("z", l), z, "forward"), "→", lesson.matrix(f"g({sym('z', l)})", a, "forward", result=True)],
        code=[_g(lesson, l), forward],
        focus=lesson.layer(l),
        asks="value",
    )
