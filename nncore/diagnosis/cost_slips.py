"""The mistakes that students make in J."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nncore.activations import softmax
from nncore.arrays import Array
from nncore.costs import Cost, plain_error
from nncore.messages import Message


class Terms(NamedTuple):
    """Of the right J, which is the first two."""

    loss: float
    penalty: float
    whole_penalty: float  # with the biases in it
    m: float
    has_logarithm: bool = True


class Slip(NamedTuple):
    name: str
    J: Callable[[Terms], float]
    what: Message
    needs_m: bool = False  # in the penalty


SLIPS = [
    Slip("cost-penalty-missing", lambda t: t.loss, Message("The penalty was left out.")),
    Slip("cost-bias-penalized", lambda t: t.loss + t.whole_penalty, Message("The biases were penalised too.")),
    Slip(
        "cost-penalty-doubled",
        lambda t: t.loss + 2 * t.penalty,
        Message("The penalty was divided by m instead of 2m."),
        True,
    ),
    Slip(
        "cost-penalty-times-m",
        lambda t: t.loss + t.m * t.m * t.penalty,
        Message("The penalty was multiplied by m, as λ/2*m does. Write λ/(2*m)."),
        True,
    ),
    Slip(
        "cost-not-averaged",
        lambda t: t.m * t.loss + t.penalty,
        Message("The sum over the examples was not divided by m."),
    ),
    Slip("cost-sign-flipped", lambda t: t.penalty - t.loss, Message("The minus sign before the sum is missing.")),
    Slip(
        "cost-log10",
        lambda t: t.loss / math.log(10) ** t.has_logarithm + t.penalty,
        Message("The logarithm was taken to base 10. Use ln."),
    ),
]

WRONG_AXIS = "softmax-wrong-axis"
COST_MISTAKES = {slip.name: slip.what for slip in SLIPS} | {
    WRONG_AXIS: Message("The softmax was taken along the wrong axis. Each example's outputs should add up to 1.")
}


def _cross_entropy(z: Array, h: Array, y: Array) -> Array:
    return -y * np.log(np.maximum(h, np.finfo(float).tiny))


WRONG_SOFTMAXES = [  # over the examples, and over everything
    Cost("softmax", output, _cross_entropy, plain_error)
    for output in (lambda z: softmax(z.T).T, lambda z: softmax(z.ravel()).reshape(z.shape))
]
