"""What a gradient check found, in sentences; and the marking of a student's submission."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nncore.diagnosis.assignments import Assignment
from nncore.diagnosis.gradcheck import GradientCheck, LayerVerdict, check_gradient
from nncore.diagnosis.submission import Submission
from nncore.messages import Message
from nncore.trace import Trace, backprop

MOST_COLUMNS = 6  # more are counted, not listed


@dataclass(frozen=True)
class Judgement:
    check: GradientCheck
    outcome: Literal["right", "wrong", "unclear"]  # unclear: too few digits to tell
    advice: list[Message]
    cost_is_wrong: bool  # whatever the outcome, which speaks of the gradient


def mark(assignment: Assignment, submission: Submission) -> Judgement:
    """Judges a gradient as closely as its printed digits allow."""
    problem = (assignment.network, *assignment.examples, assignment.lam)
    check = check_gradient(*problem, submission.gradient, uncertainty=submission.rounding)
    exact = check_gradient(*problem)
    hidden = set(check.blind_spots) - set(exact.blind_spots)
    blurred = bool(hidden) or any(layer.verdict == "unclear" for layer in check.layers)

    advice = []
    if (check.passed and blurred) or (len(check.candidates) > 1 and blurred):
        advice.append(Message("Print more digits: format long in Octave or MATLAB, grad.tolist() in NumPy."))
    elif check.passed and exact.blind_spots:
        advice.append(Message("With λ = 0, a mistake in the λ term cannot show. Check a problem with λ > 0 too."))
    elif not submission.gradient.any():
        advice.append(Message("Every entry is 0: the gradient was never filled in."))
    elif not check.passed and not check.candidates:
        advice.append(Message("If there are two mistakes, fix the last wrong layer first: the others depend on it."))
    if submission.second_column:
        advice.append(Message("Of the two columns, the right one was taken as your gradient, as the course prints it."))
    cost_is_right = True
    if submission.cost is not None:
        cost_is_right, finding = judge_cost(assignment, submission.cost, submission.cost_rounding)
        advice.append(finding)
    return Judgement(
        check, "wrong" if not check.passed else "unclear" if blurred else "right", advice, not cost_is_right
    )


def judge_cost(assignment: Assignment, given: float, rounding: float) -> tuple[bool, Message]:
    """Whether J is right and, if one known slip explains it, which."""
    trace = backprop(assignment.network, *assignment.examples, assignment.lam)
    J = trace.cost

    def gives(value: float) -> bool:
        return abs(given - value) <= rounding + 1e-6 * abs(value)

    causes = [cause for value, cause in cost_slips(trace, assignment.lam) if gives(value)]
    if gives(J):
        return True, Message("{J} is right.")
    if len(causes) == 1:
        return False, Message(
            "{J} should be {cost:.6f}, not {given:.7g}. {cause}", cost=J, given=given, cause=causes[0]
        )
    return False, Message("{J} should be {cost:.6f}, not {given:.7g}.", cost=J, given=given)


def cost_slips(trace: Trace, lam: float) -> list[tuple[float, Message]]:
    """What J comes to after each of the usual slips."""
    loss, penalty, m = trace.mean_loss, trace.weight_cost, len(trace.Y)
    with_biases = lam / (2 * m) * float(np.sum(trace.network.to_vector() ** 2))
    return [
        (loss, Message("The penalty was left out.")),
        (loss + with_biases, Message("The biases were penalised too.")),
        (loss + 2 * penalty, Message("The penalty was divided by m instead of 2m.")),
        (loss + m * m * penalty, Message("The penalty was multiplied by m, as λ/2*m does. Write λ/(2*m).")),
        (m * loss + penalty, Message("The sum over the examples was not divided by m.")),
        (penalty - loss, Message("The minus sign before the sum is missing.")),
        (loss / np.log(10) + penalty, Message("The logarithm was taken to base 10. Use ln.")),
    ]


def describe(layer: LayerVerdict, columns: int) -> Message:
    """One layer's verdict: which of its `columns` are off, and by what ratio."""
    if layer.verdict == "right":
        return Message("Right at every entry judged.")
    if layer.verdict == "unclear":
        return Message("Nothing is off, but a small error would not show here.")
    wrong = layer.wrong_columns
    if len(wrong) == columns:
        where = Message("Wrong in every column.")
    elif wrong == list(range(1, columns)):
        where = Message("Wrong in every column but column 0.")
    elif len(wrong) == 1:
        where = Message("Wrong in column {j} only.", j=wrong[0])
    elif len(wrong) <= MOST_COLUMNS:
        where = Message("Wrong in columns {columns}.", columns=", ".join(map(str, wrong)))
    else:
        where = Message("Wrong in {count} columns.", count=len(wrong))
    if layer.ratio is not None:
        return Message("{where} The ratio is always {ratio:.4g}.", where=where, ratio=layer.ratio)
    if layer.ratios is None:
        return where
    return Message(
        "{where} Ratios run from {low:.4g} to {high:.4g}.", where=where, low=layer.ratios[0], high=layer.ratios[1]
    )
