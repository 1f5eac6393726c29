"""The mistakes that students make in backpropagation. Each swaps some of the rules in `imitation` for wrong ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from nncore.activations import ACTIVATIONS, Activation, sigmoid, sigmoid_slope
from nncore.arrays import Array
from nncore.diagnosis.imitation import Layer, Rules
from nncore.messages import Message


@dataclass(frozen=True)
class Mistake:
    forms: tuple[Rules, ...]  # the usual form first
    what: Message
    fix: Message
    fitted: tuple[Callable[[float], Rules], ...] = ()  # forms with a factor of unknown size, in which they are linear


def _wrong_end_dropped(at: Layer) -> Array:
    return (at.forward.Theta[at.l].T @ at.delta)[:-1]


def _shifted_slope(bias_slope: float, at: Layer) -> Array:
    """The notes' code first multiplies by [1; g′(z)], and then drops an entry. a ⊙ (1 − a) has 0 for that 1."""
    return np.vstack([np.full_like(at.a[:1], bias_slope), at.activation.slope(at.a)])[:-1]


def _slope_of(other: Activation, is_from_z: bool, at: Layer) -> Array:
    return other.slope(other.g(at.z) if is_from_z else at.a)


def _by_h(at: Layer) -> Array:
    """The output's error before g′. Only squared error has one."""
    cost, miss = at.forward.cost, at.h - at.forward.y
    if not cost.name.startswith("squared"):
        return cost.error(at.h, at.forward.y)
    one = np.ones((1, 1))
    return 2 * cost.loss(one, one, 0 * one) * miss  # with its ½ or without


def _by_logistic_h(at: Layer) -> Array:
    """∂cost/∂h, which some courses work out before they multiply by g′."""
    return _by_h(at) / (at.h * (1 - at.h) if at.forward.cost.name == "logistic" else 1)


def _twice_through_g(at: Layer) -> Array:
    is_damped = at.forward.cost.name.startswith("squared") and at.forward.cost.output is sigmoid
    return _by_h(at) * sigmoid_slope(sigmoid(at.h)) if is_damped else at.forward.cost.error(at.h, at.forward.y)


def _raw(at: Layer) -> Array:
    return at.W.T @ (_raw(at.above) if at.above else _by_h(at))


def _diagonal(at: Layer) -> Array:
    cost, h, y = at.forward.cost, at.h, at.forward.y
    if cost.output.__name__ != "softmax":
        return cost.error(h, y)
    return -y * (1 - h) if cost.name == "softmax" else _by_h(at) * h * (1 - h)


def _against_label(first: int, at: Layer) -> Array:
    y = at.forward.y
    return at.forward.cost.error(at.h, y if len(y) == 1 else np.broadcast_to(y.argmax(axis=0) + first, y.shape))


def _updated(slope: Callable[[Layer], Array], step: float) -> Rules:
    return {"carried": lambda at: (at.W - step * slope(at)).T @ at.delta}


def _scaled(rules: tuple[str, ...], factor: float) -> Rules:
    return dict.fromkeys(rules, lambda at: factor)


def _mean(at: Layer) -> Array:
    return at.weight_sum / at.weighting.m


def _whole_decay(at: Layer) -> float:
    return at.weighting.decay * at.weighting.m


_SUMMED: Rules = {"weight_divisor": lambda at: 1, "bias_divisor": lambda at: 1}
_OF_A: Rules = {"slope": lambda at: at.activation.slope(at.activation.g(at.a))}

COURSE_MISTAKES = {  # those that the course's exercise invites, and that the gradient check's lessons plant
    "bias-regularized": Mistake(
        ({"bias_pull": lambda at: at.weighting.penalty.slope(at.b)},),
        Message("The biases got the λ term too"),
        Message("Biases are not penalised. Leave them out of the λ term: in a matrix that holds them, that column."),
    ),
    "penalty-not-averaged": Mistake(
        ({"decay": _whole_decay},),
        Message("λ{Θ} was added instead of λ{Θ}/m"),
        Message("Divide the λ term by m, as you do {Δ}."),
    ),
    "penalty-missing": Mistake(
        ({"decay": lambda at: 0},),
        Message("The λ term was left out"),
        Message("With a penalty, {D} needs λ{Θ}/m for every weight but the biases."),
    ),
    "not-averaged": Mistake(
        (_SUMMED, {**_SUMMED, "decay": _whole_decay}),
        Message("{Δ} was not divided by m"),
        Message("{J} is a mean over the examples, so divide {Δ} by m after the loop."),
    ),
    "derivative-missing": Mistake(
        ({"slope": lambda at: 1},),
        Message("{g′} was left out of the hidden {δ}"),
        Message("Multiply {Θ}ᵀ{δ} by {g′}({z}), entry by entry. The lecture's “intuition” formulas leave this out."),
    ),
    "derivative-of-activation": Mistake(
        (_OF_A, {**_OF_A, "output_error": _twice_through_g}),
        Message("{g′}({a}) was used instead of {g′}({z})"),
        Message("Give the derivative function {z}, not {a}: it applies {g} itself."),
    ),
    "derivative-at-output": Mistake(
        ({"output_error": lambda at: at.forward.cost.error(at.h, at.forward.y) * at.h * (1 - at.h)},),
        Message("The output {δ} was multiplied by {g′}"),
        Message("With this cost {g′} cancels at the output, and {δ} is just {a} − {y}."),
    ),
    "wrong-column-dropped": Mistake(
        (
            {"carried": _wrong_end_dropped},
            {"carried": _wrong_end_dropped, "slope": partial(_shifted_slope, 1)},
            {"carried": _wrong_end_dropped, "slope": partial(_shifted_slope, 0)},
        ),
        Message("The last entry of {Θ}ᵀ{δ} was dropped instead of the first"),
        Message("The bias unit comes first. Keep entries 2:end in Octave, or 1: in NumPy."),
    ),
    "last-example-only": Mistake(
        ({"weight_sum": lambda at: np.outer(at.delta[:, -1], at.a[:, -1]), "bias_sum": lambda at: at.delta[:, -1]},),
        Message("{Δ} was overwritten in the loop"),
        Message("Set {Δ} to zero once, before the loop, and add each example's {δ}{a}ᵀ to it."),
    ),
    "row-major": Mistake(
        ({"order": lambda at: "C"},),
        Message("{D} was unrolled by rows"),
        Message('Unroll column by column: D(:) in Octave, or D.ravel(order="F") in NumPy.'),
    ),
    "sign-flipped": Mistake(
        ({"output_error": lambda at: -at.forward.cost.error(at.h, at.forward.y)},),
        Message("The output {δ} was {y} − {a}"),
        Message("Use {a} − {y}. The minus sign belongs to the update, {Θ} − {α}{D}."),
    ),
}

MISTAKES = COURSE_MISTAKES | {
    "updated-too-early": Mistake(
        (),
        Message("The weights were updated before {δ} went back through them"),
        Message("Work out every layer's gradient with the old weights, and only then update any."),
        fitted=(partial(_updated, lambda at: at.dW), partial(_updated, _mean)),
    ),
    "gradient-for-weights": Mistake(
        ({"carried": lambda at: at.dW.T @ at.delta}, {"carried": lambda at: _mean(at).T @ at.delta}),
        Message("{δ} went back through the gradient instead of the weights"),
        Message("The error travels along the same weights as the values did: use {Θ}, not {D}."),
    ),
    "transpose-missing": Mistake(
        ({"carried": lambda at: (at.W if len(at.W) == len(at.a) else at.W.T) @ at.delta},),
        Message("{δ} went back through the weights without the transpose"),
        Message("Use the transpose of the matrix that went forward. In a square layer, no shape error warns of this."),
    ),
    "delta-averaged": Mistake(
        ({"carried": lambda at: at.W.T @ at.delta / at.weighting.m},),
        Message("The hidden {δ} was divided by m too"),
        Message("Divide by m once on the way to each gradient: not in {δ} as well."),
    ),
    "bias-not-averaged": Mistake(
        ({"bias_divisor": lambda at: 1},),
        Message("The biases' gradient was not divided by m"),
        Message("Take the mean of {δ} over the examples, as you do for the weights."),
    ),
    "bias-averaged-twice": Mistake(
        ({"bias_divisor": lambda at: at.weighting.m**2},),
        Message("The biases' gradient was divided by m twice"),
        Message("A mean has its 1/m already. Use the mean, or the sum divided by m, but not both."),
    ),
    "bias-summed-over-units": Mistake(
        ({"bias_sum": lambda at: np.full(len(at.b), at.delta.sum())},),
        Message("The biases' gradient was summed over the units too"),
        Message("Each unit has its own bias. Give the sum its axis, so that it runs over the examples alone."),
    ),
    "bias-from-weights": Mistake(
        (
            {"bias_sum": lambda at: at.weight_sum.sum(axis=1)},
            {"bias_sum": lambda at: at.dW.sum(axis=1)},
            {"bias_sum": lambda at: at.dW.sum(axis=1) * at.weighting.m},
        ),
        Message("The biases' gradient was summed from the weights' gradient"),
        Message("A bias has 1 for its input, so its gradient is summed from {δ} itself."),
    ),
    "derivative-formula-on-z": Mistake(
        ({"slope": lambda at: at.activation.slope(at.z)}, {"slope": lambda at: at.z * (1 - at.z)}),
        Message("The formula for {g′} was given {z} instead of {a}"),
        Message("This formula expects {a} = {g}({z}). Give it {a}, or have it apply {g} first."),
    ),
    "wrong-derivative": Mistake(
        tuple(
            {"slope": partial(_slope_of, ACTIVATIONS[name], is_from_z)}
            for name in ("sigmoid", "tanh", "relu")
            for is_from_z in (False, True)[name == "relu" :]  # a sigmoid's a is never negative
        ),
        Message("Another activation's {g′} was used"),
        Message("Each layer needs the slope of the function that it applied on the way forward."),
    ),
    "derivative-is-function": Mistake(
        ({"slope": lambda at: at.a},),
        Message("{g} was used instead of {g′}"),
        Message("On the way back, a unit scales the error by its slope, not by its value."),
    ),
    "output-derivative-missing": Mistake(
        ({"output_error": _by_h}, {"output_error": _by_logistic_h}),
        Message("{g′} was left out of the output {δ}"),
        Message("That is the slope of the cost against {a}. Multiply it by the output's {g′}({z})."),
    ),
    "raw-error": Mistake(
        ({"carried": _raw},),
        Message("The error went back without the {g′} of the layers above"),
        Message("Send back {δ}, which has its layer's {g′} in it, and not the error from before that factor."),
    ),
    "upstream-missing": Mistake(
        ({"carried": lambda at: np.ones_like(at.a)},),
        Message("The hidden {δ} was {g′} alone"),
        Message("{g′} only scales the error that comes back. Multiply it by {Θ}ᵀ{δ}."),
    ),
    "softmax-diagonal": Mistake(
        ({"output_error": _diagonal},),
        Message("Only the diagonal of the softmax's Jacobian was used"),
        Message("Each {z} moves every output. Under cross-entropy, all those paths add up to {a} − {y}."),
    ),
    "labels-not-one-hot": Mistake(
        tuple({"output_error": partial(_against_label, first)} for first in (0, 1)),
        Message("The label itself was subtracted from every output"),
        Message("Turn each label into a one-hot vector first: 1 for its class, and 0 elsewhere."),
    ),
    "z-for-a": Mistake(
        ({"weight_sum": lambda at: at.delta @ at.z.T},),
        Message("{δ} was multiplied by {z} instead of {a}"),
        Message("A weight multiplies the {a} of the layer before, so that is the factor in its slope."),
    ),
    "penalty-scaled": Mistake(
        (),
        Message("The λ term is off by a constant factor"),
        Message("The slope of a square brings a 2, which cancels the ½ in the penalty. The term is added."),
        fitted=(lambda factor: {"decay": lambda at: factor * at.weighting.decay},),
    ),
    "penalty-of-ones": Mistake(
        ({"bias_pull": lambda at: 1},),
        Message("λ/m was added to each bias's gradient"),
        Message("In the λ term, put zeros in the biases' place, not ones."),
    ),
    "scaled": Mistake(
        (),
        Message("It is right but for a constant factor"),
        Message("Look for a stray 2, ½, m, minus sign or learning rate, or for a gradient that was never reset to 0."),
        fitted=tuple(
            partial(_scaled, rules) for rules in [("weight_scale", "bias_scale"), ("weight_scale",), ("bias_scale",)]
        ),
    ),
}
