"""What a unit does to its weighted sum: a = g(z), and the slope g′(z) that backpropagation needs.

Every function writes into `out`, as NumPy's own do, so that training allocates nothing.
Each slope is computed from a = g(z), which the forward pass has already paid for.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nncore.inputs import Array

# The number 1 in each precision. On small arrays, converting Python's 1.0 takes as long as the sum itself.
ONE = {np.dtype(kind): np.ones((), kind) for kind in (np.float32, np.float64)}


@dataclass(frozen=True)
class Activation:
    name: str
    g: Callable[[Array, Array], Array]  # (z, out) → a
    slope: Callable[[Array, Array], Array]  # (a, out) → g′(z)
    kinked: bool = False  # whether g′ jumps at z = 0


def sigmoid(z: Array, out: Array) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ)"""
    one = ONE[out.dtype]
    np.exp(np.negative(z, out), out)
    return np.divide(one, np.add(one, out, out), out)


def sigmoid_slope(a: Array, out: Array) -> Array:
    """g′(z) = a (1 − a)"""
    return np.multiply(a, np.subtract(ONE[out.dtype], a, out), out)


def tanh(z: Array, out: Array) -> Array:
    """g(z) = tanh z"""
    return np.tanh(z, out)


def tanh_slope(a: Array, out: Array) -> Array:
    """g′(z) = 1 − a²"""
    return np.subtract(ONE[out.dtype], np.square(a, out), out)


def relu(z: Array, out: Array) -> Array:
    """g(z) = max(z, 0)"""
    return z.clip(0.0, np.inf, out)


def relu_slope(a: Array, out: Array) -> Array:
    """g′(z) = 1 where z > 0, and 0 elsewhere"""
    return np.greater(a, 0.0, out)


def linear(z: Array, out: Array) -> Array:
    """g(z) = z"""
    return np.positive(z, out)


def linear_slope(a: Array, out: Array) -> Array:
    """g′(z) = 1"""
    out.fill(1.0)
    return out


def softmax(z: Array, out: Array) -> Array:
    """g(z)ₖ = exp zₖ / Σⱼ exp zⱼ, down each column. Only an output layer uses it."""
    np.exp(np.subtract(z, z.max(axis=0), out), out)
    out /= out.sum(axis=0)
    return out


ACTIVATIONS = {
    activation.name: activation
    for activation in [
        Activation("sigmoid", sigmoid, sigmoid_slope),
        Activation("tanh", tanh, tanh_slope),
        Activation("relu", relu, relu_slope, kinked=True),
        Activation("linear", linear, linear_slope),
    ]
}
