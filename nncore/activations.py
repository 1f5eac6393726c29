"""What a unit does to its weighted sum: a = g(z), and the slope g′(z) that backpropagation needs.

Each slope is computed from a = g(z), which the forward pass has already paid for.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nncore.arrays import Array


@dataclass(frozen=True)
class Activation:
    name: str
    g: Callable[[Array], Array]  # z → a
    slope: Callable[[Array], Array]  # a → g′(z)
    kinked: bool = False  # whether g′ jumps at z = 0


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def sigmoid_slope(a: Array) -> Array:
    """g′(z), from a = g(z)."""
    return a * (1 - a)


def tanh(z: Array) -> Array:
    return np.tanh(z)


def tanh_slope(a: Array) -> Array:
    """g′(z), from a = g(z)."""
    return 1 - a**2


def relu(z: Array) -> Array:
    return np.maximum(z, 0)


def relu_slope(a: Array) -> Array:
    """g′(z) is 1 where z > 0, and 0 elsewhere."""
    return (a > 0).astype(a.dtype)


def linear(z: Array) -> Array:
    return z


def linear_slope(a: Array) -> Array:
    return np.ones_like(a)


def softmax(z: Array) -> Array:
    """g(z)ₖ = exp zₖ / Σⱼ exp zⱼ, down each column. Only an output layer uses it."""
    powers = np.exp(z - z.max(axis=0))  # the shift cancels, and keeps exp from overflowing
    return powers / powers.sum(axis=0)


ACTIVATIONS = {
    activation.name: activation
    for activation in [
        Activation("sigmoid", sigmoid, sigmoid_slope),
        Activation("tanh", tanh, tanh_slope),
        Activation("relu", relu, relu_slope, kinked=True),
        Activation("linear", linear, linear_slope),
    ]
}
