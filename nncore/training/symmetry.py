"""What a constant start shows beside a random one, from measurements of the two runs alone."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from nncore.messages import Message
from nncore.problems.problem import Problem
from nncore.trace import backprop
from nncore.training.clones import fate
from nncore.training.conclusions import CLEAR, Conclusion, has_learned
from nncore.training.measurements import Measurement

ROUNDING = 1e-10  # a gradient below this is zero but for rounding, or for the nudge

Cause = Literal["overflowed", "cancelled", "zero weights", "dead", "saturated", "slow", "woken", "clones", "split"]
Comparison = Literal["overshoots", "works", "fails", "neither"]


class Half(NamedTuple):
    measured: Sequence[Measurement]
    conclusion: Conclusion


class Findings(NamedTuple):
    cause: Cause
    comparison: Comparison
    headline: Message
    sentences: list[Message]


def explain(problem: Problem, alike: Half, random: Half) -> Findings:
    cause, headline, why = _constant_start(problem, alike)
    comparison, sentences = _compare(problem, alike, random, cause)
    return Findings(cause, comparison, headline, [*why, *sentences])


def _constant_start(problem: Problem, half: Half) -> tuple[Cause, Message, list[Message]]:
    start, end = half.measured[0].network, half.measured[-1].network
    if half.conclusion.ending == "overflowed":
        return "overflowed", Message("The constant start diverged."), [half.conclusion.finding]
    outcome, trace, L = fate(start, end), backprop(start, *problem.train), len(start.sizes)
    from_zero, no_gradient = np.abs(start.to_vector()).max() < ROUNDING, np.abs(trace.gradient).max() < ROUNDING
    if outcome == "split":
        why = Message(
            "Their balance is unstable, so training blew up a tiny difference, from a nudge or from rounding. "
            "That depends on luck; a random start does it at once."
        )
        return "split", Message("The clones split."), [why]

    headline = {
        "frozen": Message("Nothing moved."),
        "biases": Message("Only the output biases moved."),
        "outputs": Message("Only the output layer moved."),
        "clones": Message("The hidden units moved, but as clones."),
    }[outcome]
    silent = max(each.delta_sizes[2] for each in half.measured) < ROUNDING
    if from_zero and no_gradient and abs(half.measured[-1].cost / half.measured[0].cost - 1) < 1e-3:
        why = Message(
            "The examples' pulls cancel, so the gradient at {Θ} = 0 is zero but for rounding. "
            "Start every weight at another number to see clones that do move."
        )
        return "cancelled", headline if outcome == "frozen" else Message("Only rounding moved the weights."), [why]
    if from_zero and silent and start.activation != "sigmoid":
        why = Message(
            "This activation gives g(0) = 0, so the hidden units send nothing forward, and the zero weights send no "
            "{δ} back. The network can learn no more than the average answer."
        )
        return "zero weights", headline, [why]
    if silent and not from_zero:
        if start.activation == "relu" and any((trace.z[l] <= 0).all() for l in range(2, L)):
            why = Message(
                "A whole layer of ReLUs is dead: z < 0 for every example, so {g′} = 0 and no {δ} gets through."
            )
            return "dead", headline, [why]
        if start.activation in ("sigmoid", "tanh") and min(trace.slope[l].mean() for l in range(2, L)) < 0.01:
            why = Message(
                "The hidden units are saturated: z is so far from 0 that {g′} vanishes, and no {δ} gets through."
            )
            return "saturated", headline, [why]
    if outcome != "clones":
        return "slow", headline, [Message("No hidden unit's weight changed by more than a millionth.")]

    why = Message(
        "Units with the same weights compute the same a, get the same {δ}, and so take the same step. "
        "However many there are, they do the work of one."
    )
    if from_zero and no_gradient:
        woken = Message(
            "The gradient at {Θ} = 0 is zero here. They woke only because training blew up a rounding error or a nudge."
        )
        return "woken", headline, [why, woken]
    if from_zero and _wakes_backwards(half.measured):
        order = Message(
            "From {Θ} = 0 the layers wake one a step, from the output backwards: press Home and then → to see it."
        )
        return "clones", headline, [why, order]
    return "clones", headline, [why]


def _wakes_backwards(measured: Sequence[Measurement]) -> bool:
    """Whether, after k steps, just the last k matrices have moved."""
    count = len(measured[0].network.thetas)
    early = measured[1 : count + 1]
    return [each.step for each in early] == list(range(1, count + 1)) and all(
        (np.abs(theta).max() > ROUNDING) == (count - l <= each.step)
        for each in early
        for l, theta in enumerate(each.network.thetas)
    )


def _compare(problem: Problem, alike: Half, random: Half, cause: Cause) -> tuple[Comparison, list[Message]]:
    ours, theirs = alike.measured[-1], random.measured[-1]
    if alike.conclusion.overshoots or random.conclusion.overshoots:
        said = []
        if alike.conclusion.overshoots and cause != "overflowed":
            said.append(Message("The constant start: {finding}", finding=alike.conclusion.finding))
        if random.conclusion.overshoots:
            said.append(Message("The random start: {finding}", finding=random.conclusion.finding))
        return "overshoots", [*said, Message("The steps overshoot the valley. Try a smaller learning rate {α}.")]
    ends = Message(
        "The constant start ends at {J} = {alike:#.4g}, and the random one at {J} = {random:#.4g}.",
        alike=ours.cost,
        random=theirs.cost,
    )
    if has_learned(problem, ours):
        works = Message("On this data the constant start works all the same: the work of one unit is enough.")
        return "works", [Message("So the constant start learns in the end.") if cause == "split" else works, ends]
    if CLEAR * theirs.cost < ours.cost:
        return "fails", [ends]
    neither = Message(
        "So the random start is little or no better: more units do not help here, or the run is too short."
    )
    return "neither", [ends, neither]
