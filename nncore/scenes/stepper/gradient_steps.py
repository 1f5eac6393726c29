"""The steps from δ to the gradient: Δ, example by example, and then D."""

from collections.abc import Callable
from html import escape

import numpy as np

from nncore import backward
from nncore.arrays import Array
from nncore.costs import without_biases
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.numbers import result
from nncore.formulas.text import _, plain
from nncore.formulas.tree import DOTS, Fenced, Sum, becomes, derivative, equal
from nncore.messages import Message
from nncore.practice import predictions
from nncore.scenes.graph import Edge
from nncore.scenes.panels import Listing, Matrix
from nncore.scenes.stepper import octave, reasons
from nncore.scenes.stepper.calculations import looped_Delta
from nncore.scenes.stepper.figures import drawn, matrix
from nncore.scenes.stepper.lesson import Lesson

MOST_EXAMPLES = 4  # that get steps of their own
MOST_WEIGHTS = 30  # likewise


def followed_entry(lesson: Lesson, l: int) -> tuple[int, int]:
    """The entry (i, j) of layer l's matrices to follow in the formulas: one that this example moves a lot."""
    moved = np.abs(lesson.trace.Delta_of(l, lesson.e))
    return max(((i, j) for _l, i, j in lesson.edges(l) if j), key=lambda at: moved[at[0] - 1, at[1]])


def entries(lesson: Lesson, l: int) -> dict[str, tuple[int, int]]:
    """Those that get a step, by its name's ending: all of a small typed problem, and otherwise one of each matrix."""
    columns, (i, j) = lesson.working.columns(l, learned=True), followed_entry(lesson, l)
    if lesson.typed and lesson.by_unit and len(lesson.graph.edges) <= MOST_WEIGHTS:
        return {f"{l}.{i}.{j}": (i, j) for _l, i, j in lesson.edges(l) if j in columns}
    return {f"{l}": (i, j)} | ({f"{l}.biases": (i, 0)} if 0 in columns and not lesson.has_bias_column else {})


def row_labels(lesson: Lesson, l: int, i: int, values: Array, last: int | None = None) -> dict[Edge, float]:
    """For the edges into unit i that are learned, as far as the `last` if they are being taken one by one."""
    columns = lesson.working.columns(l, learned=True)[: None if last is None else last + (lesson.net.bias == "learned")]
    return {(l, i, j): values[i - 1, j] for j in lesson.graph.sources[l] if j in columns}


def accumulate(lesson: Lesson, turn_to: Callable[[Lesson, int], object]) -> None:
    """`turn_to` shows each further example."""
    order = [lesson.e, *(row for row in range(lesson.m) if row != lesson.e)]
    layers = list(range(lesson.L - 1, 0, -1))
    for turn, row in enumerate(order[:MOST_EXAMPLES]):
        if turn:
            turn_to(lesson, row)
        for l in layers if not turn or len(layers) <= 2 or lesson.typed else [1]:
            _add_example(lesson, l, order[:turn], row)
    lesson.show_example(lesson.e)
    _matrix_form(lesson, order)


def _add_example(lesson: Lesson, l: int, earlier: list[int], row: int) -> None:
    trace, (i, j), Delta, signed = lesson.trace, followed_entry(lesson, l), s.Delta(l), lesson.working.signed
    before, after = (signed(looped_Delta(trace, l, rows)) for rows in (earlier, [*earlier, row]))
    delta, a = signed(trace.delta[l + 1][row]), lesson.inputs_of(l, row)
    numbers = worked(
        lambda so_far, delta, a: so_far + delta * a,
        [(before[i - 1, j], "plain"), (delta[i - 1], "delta"), (trace.a[l][row, j], "forward")],
        after[i - 1, j],
        "delta",
        unlike=before[i - 1, j],
    )
    summed = lesson.part(s.Delta, l, after, "delta", i, j)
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
            matrix(s.a(l).T, a[np.newaxis], "forward", column=summed.marks["column"]),
            "⇒",
            drawn(summed, result=True),
        ],
        why=reasons.share(lesson, l, i, j, row),
        prediction=predictions.accumulated(lesson.working, l, i, j, row, before[i - 1, j]),
        code=[looped_Delta, type(trace).Delta_of],
        labels=row_labels(lesson, l, i, after),
        focus=[(l + 1, i), (l, j)],
        tone="delta",
        asks="labels",
    )


def _matrix_form(lesson: Lesson, order: list[int]) -> None:
    trace, l = lesson.trace, lesson.L - 1
    looped, product = (
        lesson.part(s.Delta, l, lesson.working.signed(Delta), "delta")
        for Delta in (looped_Delta(trace, l, order), trace.Delta[l])
    )
    deltas, inputs = (Fenced(column * DOTS, "[]") for column in (s.delta(l + 1), s.a(l)))
    lesson.step(
        "product",
        Message(
            "That is the loop over all m = {m} examples. One matrix product gives the same {Δ}, and so the same {D}.",
            m=lesson.m,
        ),
        equal(s.Delta(l), Sum(s.delta(l + 1) * s.a(l).T, equal(s.i, 1), s.m), deltas * inputs.T),
        Message("Largest difference: {gap}", gap=result(float(np.abs(looped.values - product.values).max()), digits=2)),
        [
            matrix(Message("{Delta} by the loop", Delta=s.Delta(l)), looped.values, "delta"),
            "=",
            matrix(Message("{Delta} by the product", Delta=s.Delta(l)), product.values, "delta", result=True),
        ],
        why=reasons.mean(lesson),
        code=[
            Listing(_("Octave: the notes' loop"), escape(octave.LOOP)),
            Listing(_("Octave: the matrix form"), escape(octave.MATRICES)),
            backward.accumulate,
            looped_Delta,
        ],
        lit=lesson.edges(l),
        tone="delta",
    )


def gradient(lesson: Lesson) -> None:
    for l in range(lesson.L - 1, 0, -1):
        for name, (i, j) in entries(lesson, l).items():
            _gradient(lesson, f"D{name}", l, i, j, one_by_one=name.count(".") == 2)


def _gradient(lesson: Lesson, name: str, l: int, i: int, j: int, one_by_one: bool) -> None:
    trace, working, lam, line = lesson.trace, lesson.working, lesson.plan.lam, lesson.working.gradient(l, i, j)
    D, rule = lesson.part(s.D, l, trace.D[l], "delta", i, j), working.whole_gradient(l, biases=not j)
    slope = derivative(s.J, s.Theta(l) if j else s.Theta(l, s.EVERY, 0))
    figure: list[Matrix | str] = [drawn(lesson.part(s.Delta, l, working.signed(trace.Delta[l]), "delta", i, j))]
    if working.is_single:
        figure = [matrix(s.delta(l + 1), working.signed(trace.delta[l + 1][0]), "delta", row=i - 1)]
        if j or lesson.has_bias_column:
            figure += ["×", matrix(s.a(l).T, lesson.inputs_of(l, 0)[np.newaxis], "forward", column=D.marks["column"])]
    if lam and (j or lesson.has_bias_column):
        out = 0 if lesson.has_bias_column else None
        figure.append(drawn(lesson.part(s.Theta, l, lesson.net.Theta[l], "signed", i, j), out_column=out))
    lesson.step(
        name,
        _about_gradient(lesson, j),
        line.in_symbols
        if one_by_one
        else equal(s.D(l) if j else s.D(l, s.EVERY, 0), rule, *[slope] * ("∂" not in plain(s.D))),
        line.in_numbers,
        [
            *figure,
            "→",
            drawn(D, result=True, out_column=0 if lesson.has_bias_column and lesson.net.bias == "fixed" else None),
        ],
        why=reasons.gradient(lesson, l, i, j),
        prediction=predictions.gradient(lesson.working, l, i, j),
        code=[backward.gradient, without_biases] if lam else [backward.gradient],
        labels=row_labels(lesson, l, i, trace.D[l], j if one_by_one else None),
        focus=[(l + 1, i), (l, j)] * one_by_one,
        tone="delta",
        asks="labels",
    )


def _about_gradient(lesson: Lesson, j: int) -> Message:
    working, lam = lesson.working, lesson.plan.lam
    if lesson.has_bias_column and not lesson.typed:
        return (
            Message(
                "Average over the examples, and add the penalty's pull outside column 0. {D} is the gradient of {J}."
            )
            if lam
            else Message("Average over the examples. With λ = 0 that is all: {D} is the gradient of {J}.")
        )
    if not working.is_single:
        say = Message("The slope of {J} against each weight comes from the sum over the examples.")
    elif j:
        say = Message("A weight's slope comes from the {δ} at its end, times the {a} at its start.")
    else:
        say = Message("A bias has 1 for its input, so its slope comes from {δ} alone.")
    return say + Message("The penalty adds its pull.") if lam and j else say
