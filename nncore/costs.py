"""What a prediction costs, and what large weights cost.

A cost owns the output layer: its function h = g(z), its loss, and its error δ⁽ᴸ⁾ = ∂loss/∂z.
Arrays are (K, m): a row an output, a column an example.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nncore.activations import linear, sigmoid, softmax
from nncore.inputs import Array


@dataclass(frozen=True)
class Cost:
    name: str
    output: Callable[[Array, Array], Array]  # (z, out) → h
    loss: Callable[[Array, Array, Array, Array], Array]  # (z, h, y, out) → each output's loss
    error: Callable[[Array, Array, Array], Array]  # (h, y, out) → δ⁽ᴸ⁾


def logistic_loss(z: Array, h: Array, y: Array, out: Array) -> Array:
    """−[y log h + (1 − y) log(1 − h)], which equals log(1 + exp(−|z|)) − min(yz, yz − z).

    The second form stays exact when h rounds to 0 or 1, so nothing needs clipping.
    """
    np.log1p(np.exp(np.negative(np.abs(z, out), out), out), out)
    yz = y * z
    out -= np.minimum(yz, yz - z)
    return out


def softmax_loss(z: Array, h: Array, y: Array, out: Array) -> Array:
    """−y log h, where −log hₖ = log Σⱼ exp zⱼ − zₖ, and the largest hⱼ is too large to round to 0."""
    np.subtract(z.max(axis=0), z, out)
    out -= np.log(h.max(axis=0))
    out *= y
    return out


def squared_loss(z: Array, h: Array, y: Array, out: Array) -> Array:
    """½ (h − y)²"""
    np.square(np.subtract(h, y, out), out)
    out *= 0.5
    return out


def plain_error(h: Array, y: Array, out: Array) -> Array:
    """δ⁽ᴸ⁾ = a⁽ᴸ⁾ − y. When a loss is matched to its output function, g′ cancels."""
    return np.subtract(h, y, out)


def damped_error(h: Array, y: Array, out: Array) -> Array:
    """δ⁽ᴸ⁾ = (a⁽ᴸ⁾ − y) ⊙ g′(z⁽ᴸ⁾). Squared error does not cancel the sigmoid's slope."""
    return np.multiply(h - y, h * (1.0 - h), out)


COSTS = {
    cost.name: cost
    for cost in [
        Cost("logistic", sigmoid, logistic_loss, plain_error),
        Cost("softmax", softmax, softmax_loss, plain_error),
        Cost("squared", linear, squared_loss, plain_error),
        Cost("squared-sigmoid", sigmoid, squared_loss, damped_error),
    ]
}


@dataclass(frozen=True)
class Penalty:
    """What one weight adds to J, before the factor λ/m."""

    name: str
    size: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    kinked: bool = False


PENALTIES = {
    "l2": Penalty("l2", size=lambda w: 0.5 * w * w, slope=lambda w: w),
    "l1": Penalty("l1", size=np.abs, slope=np.sign, kinked=True),
}
