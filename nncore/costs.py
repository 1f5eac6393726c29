"""What a prediction costs, and what large weights cost.

A cost owns the output layer: its function h = g(z), its loss, and its error δ⁽ᴸ⁾ = ∂loss/∂z.
Arrays are (K, m): a row an output, a column an example.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from nncore.activations import linear, sigmoid, sigmoid_slope, softmax
from nncore.arrays import Array


@dataclass(frozen=True)
class Cost:
    name: str
    output: Callable[[Array], Array]  # z → h
    loss: Callable[[Array, Array, Array], Array]  # (z, h, y) → each output's loss
    error: Callable[[Array, Array], Array]  # (h, y) → δ⁽ᴸ⁾


def logistic_loss(z: Array, h: Array, y: Array) -> Array:
    """−[y ln h + (1 − y) ln(1 − h)]. With h = g(z) put in, that is ln(1 + exp z) − yz.

    Written with z, it stays exact when h rounds to 0 or 1. Taking max(z, 0) out of the logarithm stops an overflow.
    """
    return np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z)))


def softmax_loss(z: Array, h: Array, y: Array) -> Array:
    """−y ln h. A tiny h would round to 0, so ln h is counted down from the largest h, which cannot."""
    ln_h = np.log(h.max(axis=0)) + (z - z.max(axis=0))
    return -y * ln_h


def squared_loss(z: Array, h: Array, y: Array) -> Array:
    return (h - y) ** 2 / 2


def plain_error(h: Array, y: Array) -> Array:
    """δ⁽ᴸ⁾ = a⁽ᴸ⁾ − y. When a loss is matched to its output function, g′ cancels."""
    return h - y


def damped_error(h: Array, y: Array) -> Array:
    """δ⁽ᴸ⁾ = (a⁽ᴸ⁾ − y) ⊙ g′(z⁽ᴸ⁾). Squared error does not cancel the sigmoid's slope."""
    return (h - y) * sigmoid_slope(h)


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
    "l2": Penalty("l2", size=lambda w: w**2 / 2, slope=lambda w: w),
    "l1": Penalty("l1", size=np.abs, slope=np.sign, kinked=True),
}


def mean_loss(losses: Array, m: int) -> float:
    """(1/m) Σᵢ Σₖ loss, over examples and outputs."""
    return float(losses.sum()) / m


def weight_cost(Thetas: Iterable[Array], lam: float, m: int, penalty: Penalty) -> float:
    """(λ/m) Σ Θ²/2, without column 0. An L1 penalty takes |Θ| as a weight's size."""
    if lam == 0:
        return 0.0
    return lam / m * sum(float(penalty.size(Theta[:, 1:]).sum()) for Theta in Thetas)


def without_biases(Theta: Array) -> Array:
    """A copy with 0 in column 0."""
    weights = Theta.copy()
    weights[:, 0] = 0
    return weights
