"""The steps from δ to the gradient: Δ, example by example, and then D."""

import numpy as np

from nncore import backward
from nncore.arrays import Array
from nncore.costs import without_biases
from nncore.views import looped_Delta
from ui.i18n import _
from ui.notation import frac, result, sym, transposed
from ui.stepper.formulas import worked
from ui.stepper.lesson import Edge, Lesson

MOST_EXAMPLES = 4  # that get steps of their own


def spotlight(lesson: Lesson, l: int) -> tuple[int, int]:
    """The entry (i, j) of layer l's matrices to follow in the formulas: one that this example moves a lot."""
    moved = np.abs(lesson.trace.Delta_of(l, lesson.e))
    return max(((i, j) for _l, i, j in lesson.edges(l) if j), key=lambda at: moved[at[0] - 1, at[1]])


def row_labels(lesson: Lesson, l: int, i: int, matrix: Array) -> dict[Edge, float]:
    return {(l, i, j): matrix[i - 1, j] for j in [0, *lesson.drawing.shown[l]]}


def accumulate(lesson: Lesson) -> None:
    order = [lesson.e, *(row for row in range(lesson.m) if row != lesson.e)]
    layers = list(range(lesson.L - 1, 0, -1))
    for turn, row in enumerate(order[:MOST_EXAMPLES]):
        if turn:
            lesson.show_example(row)
        for l in layers if not turn or len(layers) <= 2 else [1]:
            _add_example(lesson, l, order[:turn], row)
    lesson.show_example(lesson.e)
    _matrix_form(lesson, order)


def _add_example(lesson: Lesson, l: int, earlier: list[int], row: int) -> None:
    trace, (i, j) = lesson.trace, spotlight(lesson, l)
    before, after = looped_Delta(trace, l, earlier), looped_Delta(trace, l, [*earlier, row])
    delta, a = trace.delta[l + 1][row], trace.a[l][row]
    lesson.step(
        _(
            "Example {example} goes forward and back in the same way, and adds its share to {Delta}.",
            example=row + 1,
            Delta=sym("Δ", l),
        )
        if earlier
        else _("{Delta} starts at 0. Each weight adds the δ at its end times the a at its start.", Delta=sym("Δ", l)),
        f"{sym('Δ', l)} := {sym('Δ', l)} + {sym('δ', l + 1)}{transposed(sym('a', l))}",
        f"{sym('Δ', l, i, j)} := "
        + worked(
            "{} + {} × {}".format,
            lambda so_far, delta, a: so_far + delta * a,
            [(before[i - 1, j], "plain"), (delta[i - 1], "delta"), (a[j], "forward")],
            after[i - 1, j],
            "delta",
            unlike=before[i - 1, j],
        ),
        [
            lesson.matrix(sym("δ", l + 1), delta, "delta", row=i - 1),
            "×",
            lesson.matrix(transposed(sym("a", l)), a[np.newaxis], "forward", column=j),
            "⇒",
            lesson.matrix(sym("Δ", l), after, "delta", row=i - 1, column=j, result=True),
        ],
        code=[looped_Delta, type(trace).Delta_of],
        labels=row_labels(lesson, l, i, after),
        focus=[(l + 1, i), (l, j)],
        tone="delta",
        asks="labels",
    )


def _matrix_form(lesson: Lesson, order: list[int]) -> None:
    trace, l = lesson.trace, lesson.L - 1
    looped = looped_Delta(trace, l, order)
    lesson.step(
        _(
            "That is the loop over all m = {m} examples. One matrix product gives the same Δ, and so the same D.",
            m=lesson.m,
        ),
        f"{sym('Δ', l)} = Σ<sub>i</sub> {sym('δ', l + 1)}{transposed(sym('a', l))}"
        f" = [{sym('δ', l + 1)} ⋯] [{sym('a', l)} ⋯]<sup>T</sup>",
        _("Largest difference: {gap}", gap=result(float(np.abs(looped - trace.Delta[l]).max()), digits=2)),
        [
            lesson.matrix(_("{Delta} by the loop", Delta=sym("Δ", l)), looped, "delta"),
            "=",
            lesson.matrix(_("{Delta} by the product", Delta=sym("Δ", l)), trace.Delta[l], "delta", result=True),
        ],
        code=[backward.accumulate, looped_Delta],
        lit=lesson.edges(l),
        tone="delta",
    )


def gradient(lesson: Lesson, l: int) -> None:
    trace, (i, j), lam = lesson.trace, spotlight(lesson, l), lesson.training.lam
    theta = lesson.net.thetas[l - 1]
    pull = "{}" if lesson.training.penalty == "l2" else "sign({})"
    penalty = [lesson.matrix(sym("Θ", l), theta, row=i - 1, column=j, outColumn=0)] if lam else []
    lesson.step(
        _("Average over the examples, and add the penalty's pull outside column 0. D is the gradient of J.")
        if lam
        else _("Average over the examples. With λ = 0 that is all: D is the gradient of J."),
        f"{sym('D', l)} = {frac(1, sym('m'))} ({sym('Δ', l)} + {sym('λ')} {pull.format(sym('Θ', l))})"
        f" = {frac('∂' + sym('J'), '∂' + sym('Θ', l))}",
        f"{sym('D', l, i, j)} = "
        + worked(
            lambda Delta, lam, weight: f"{frac(1, lesson.m)} ({Delta} + {lam} × {pull.format(weight)})",
            lambda Delta, lam, weight: (Delta + lam * (weight if pull == "{}" else np.sign(weight))) / lesson.m,
            [(trace.Delta[l][i - 1, j], "delta"), (lam, "plain"), (theta[i - 1, j], "plain")],
            trace.D[l][i - 1, j],
            "delta",
        ),
        [
            lesson.matrix(sym("Δ", l), trace.Delta[l], "delta", row=i - 1, column=j),
            *penalty,
            "→",
            lesson.matrix(sym("D", l), trace.D[l], "delta", row=i - 1, column=j, result=True),
        ],
        code=[backward.gradient, without_biases] if lam else [backward.gradient],
        labels=row_labels(lesson, l, i, trace.D[l]),
        tone="delta",
        asks="labels",
    )
