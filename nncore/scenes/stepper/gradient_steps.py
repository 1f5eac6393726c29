"""The steps from δ to the gradient: Δ, example by example, and then D."""

import numpy as np

from nncore import backward
from nncore.arrays import Array
from nncore.costs import without_biases
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.numbers import result
from nncore.formulas.tree import DOTS, Fenced, Formula, Sum, becomes, call, derivative, equal, of
from nncore.messages import Message
from nncore.scenes.graph import Edge
from nncore.scenes.stepper.calculations import looped_Delta
from nncore.scenes.stepper.figures import matrix
from nncore.scenes.stepper.lesson import Lesson

MOST_EXAMPLES = 4  # that get steps of their own


def followed_entry(lesson: Lesson, l: int) -> tuple[int, int]:
    """The entry (i, j) of layer l's matrices to follow in the formulas: one that this example moves a lot."""
    moved = np.abs(lesson.trace.Delta_of(l, lesson.e))
    return max(((i, j) for _l, i, j in lesson.edges(l) if j), key=lambda at: moved[at[0] - 1, at[1]])


def row_labels(lesson: Lesson, l: int, i: int, values: Array) -> dict[Edge, float]:
    return {(l, i, j): values[i - 1, j] for j in [0, *lesson.graph.shown[l]]}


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
    trace, (i, j), Delta = lesson.trace, followed_entry(lesson, l), s.Delta(l)
    before, after = looped_Delta(trace, l, earlier), looped_Delta(trace, l, [*earlier, row])
    delta, a = trace.delta[l + 1][row], trace.a[l][row]
    numbers = worked(
        lambda so_far, delta, a: so_far + delta * a,
        [(before[i - 1, j], "plain"), (delta[i - 1], "delta"), (a[j], "forward")],
        after[i - 1, j],
        "delta",
        unlike=before[i - 1, j],
    )
    lesson.step(
        f"sum{l}.{row + 1}",
        Message(
            "Example {example} goes forward and back in the same way, and adds its share to {Delta}.",
            example=row + 1,
            Delta=Delta,
        )
        if earlier
        else Message(
            "{Delta} starts at 0. Each weight adds the {δ} at its end times the {a} at its start.", Delta=Delta
        ),
        becomes(Delta, Delta + s.delta(l + 1) * s.a(l).T),
        becomes(s.Delta(l, i, j), numbers),
        [
            matrix(s.delta(l + 1), delta, "delta", row=i - 1),
            "×",
            matrix(s.a(l).T, a[np.newaxis], "forward", column=j),
            "⇒",
            matrix(Delta, after, "delta", row=i - 1, column=j, result=True),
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
    deltas, inputs = (Fenced(column * DOTS, "[]") for column in (s.delta(l + 1), s.a(l)))
    lesson.step(
        "product",
        Message(
            "That is the loop over all m = {m} examples. One matrix product gives the same {Δ}, and so the same {D}.",
            m=lesson.m,
        ),
        equal(s.Delta(l), Sum(s.delta(l + 1) * s.a(l).T, equal(s.i, 1), s.m), deltas * inputs.T),
        Message("Largest difference: {gap}", gap=result(float(np.abs(looped - trace.Delta[l]).max()), digits=2)),
        [
            matrix(Message("{Delta} by the loop", Delta=s.Delta(l)), looped, "delta"),
            "=",
            matrix(Message("{Delta} by the product", Delta=s.Delta(l)), trace.Delta[l], "delta", result=True),
        ],
        code=[backward.accumulate, looped_Delta],
        lit=lesson.edges(l),
        tone="delta",
    )


def gradient(lesson: Lesson, l: int) -> None:
    trace, (i, j), lam, theta = lesson.trace, followed_entry(lesson, l), lesson.plan.lam, lesson.net.Theta[l]

    def rule(Delta: Formula, lam: Formula, weight: Formula, m: Formula | None = None) -> Formula:
        return (
            1 / (m or of(lesson.m)) * (Delta + lam * (weight if lesson.plan.penalty == "l2" else call("sign", weight)))
        )

    operands = [(trace.Delta[l][i - 1, j], "delta"), (lam, "plain"), (theta[i - 1, j], "plain")]
    lesson.step(
        f"D{l}",
        Message("Average over the examples, and add the penalty's pull outside column 0. {D} is the gradient of {J}.")
        if lam
        else Message("Average over the examples. With λ = 0 that is all: {D} is the gradient of {J}."),
        equal(s.D(l), rule(s.Delta(l), s.lam, s.Theta(l), s.m), derivative(s.J, s.Theta(l))),
        equal(s.D(l, i, j), worked(rule, operands, trace.D[l][i - 1, j], "delta")),
        [
            matrix(s.Delta(l), trace.Delta[l], "delta", row=i - 1, column=j),
            *[matrix(s.Theta(l), theta, row=i - 1, column=j, out_column=0)] * bool(lam),
            "→",
            matrix(s.D(l), trace.D[l], "delta", row=i - 1, column=j, result=True),
        ],
        code=[backward.gradient, without_biases] if lam else [backward.gradient],
        labels=row_labels(lesson, l, i, trace.D[l]),
        tone="delta",
        asks="labels",
    )
