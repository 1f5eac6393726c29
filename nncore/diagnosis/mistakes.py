"""The mistakes that students make in backpropagation. Each swaps one of the `Rules` for a wrong one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from nncore.arrays import Array
from nncore.backward import Rules
from nncore.costs import without_biases
from nncore.messages import Message


def wrong_end_dropped(Theta: Array, delta: Array, slope: Array, bias_slope: float) -> Array:
    """The notes' code first multiplies by [1; g′(z)], and then drops an entry. a ⊙ (1 − a) has 0 for that 1."""
    padded = np.vstack([np.full_like(slope[:1], bias_slope), slope])
    return (Theta.T @ delta * padded)[:-1]


def unroll_by_rows(matrices: Iterable[Array]) -> Array:
    return np.concatenate([matrix.ravel(order="C") for matrix in matrices])


@dataclass(frozen=True)
class Mistake:
    forms: tuple[Rules, ...]  # the usual form first
    what: Message
    fix: Message


MISTAKES = {
    "bias-regularized": Mistake(
        (Rules(gradient=lambda Delta, pull, lam, m: (Delta + lam * pull) / m),),
        Message("The biases got the λ term too"),
        Message("Column 0 holds the biases, which are not penalised. Set it to zero in the λ term."),
    ),
    "penalty-not-averaged": Mistake(
        (Rules(gradient=lambda Delta, pull, lam, m: Delta / m + lam * without_biases(pull)),),
        Message("λ{Θ} was added instead of λ{Θ}/m"),
        Message("Divide the λ term by m, as you do {Δ}."),
    ),
    "penalty-missing": Mistake(
        (Rules(gradient=lambda Delta, pull, lam, m: Delta / m),),
        Message("The λ term was left out"),
        Message("{J} includes the penalty, so {D} must too: add λ{Θ}/m to every column but column 0."),
    ),
    "not-averaged": Mistake(
        (
            Rules(gradient=lambda Delta, pull, lam, m: Delta + lam * without_biases(pull) / m),
            Rules(gradient=lambda Delta, pull, lam, m: Delta + lam * without_biases(pull)),
        ),
        Message("{Δ} was not divided by m"),
        Message("{J} is a mean over the examples, so divide {Δ} by m after the loop."),
    ),
    "derivative-missing": Mistake(
        (Rules(slope=lambda activation, a: np.ones_like(a[1:])),),
        Message("{g′} was left out of the hidden {δ}"),
        Message("Multiply {Θ}ᵀ{δ} by {g′}({z}), entry by entry. The lecture's “intuition” formulas leave this out."),
    ),
    "derivative-of-activation": Mistake(
        (Rules(slope=lambda activation, a: activation.slope(activation.g(a[1:]))),),
        Message("{g′}({a}) was used instead of {g′}({z})"),
        Message("Give the derivative function {z}, not {a}: it applies {g} itself."),
    ),
    "derivative-at-output": Mistake(
        (Rules(output_error=lambda cost, h, y: cost.error(h, y) * h * (1 - h)),),
        Message("The output {δ} was multiplied by {g′}"),
        Message("With this cost {g′} cancels at the output, and {δ} is just {a} − {y}."),
    ),
    "wrong-column-dropped": Mistake(
        (
            Rules(hidden_error=lambda Theta, delta, slope: (Theta.T @ delta)[:-1] * slope),
            Rules(hidden_error=partial(wrong_end_dropped, bias_slope=1)),
            Rules(hidden_error=partial(wrong_end_dropped, bias_slope=0)),
        ),
        Message("The last entry of {Θ}ᵀ{δ} was dropped instead of the first"),
        Message("The bias unit comes first. Keep entries 2:end in Octave, or 1: in NumPy."),
    ),
    "last-example-only": Mistake(
        (Rules(accumulate=lambda delta, a: np.outer(delta[:, -1], a[:, -1])),),
        Message("{Δ} was overwritten in the loop"),
        Message("Set {Δ} to zero once, before the loop, and add each example's {δ}{a}ᵀ to it."),
    ),
    "row-major": Mistake(
        (Rules(unroll=unroll_by_rows),),
        Message("{D} was unrolled by rows"),
        Message('Unroll column by column: D(:) in Octave, or D.ravel(order="F") in NumPy.'),
    ),
    "sign-flipped": Mistake(
        (Rules(output_error=lambda cost, h, y: -cost.error(h, y)),),
        Message("The output {δ} was {y} − {a}"),
        Message("Use {a} − {y}. The minus sign belongs to the update, {Θ} − {α}{D}."),
    ),
}
