"""The smallest network that has a hidden unit, 1-1-1, and what a nudge of its first weight does along it."""

from math import prod
from typing import NamedTuple

import numpy as np

from nncore.activations import sigmoid_slope
from nncore.arrays import Array
from nncore.network import Network
from nncore.trace import Trace, backprop


class Chain(NamedTuple):
    """With sigmoid units, no biases, and J = ½(h − y)²."""

    x: float = 2
    first: float = 0.2
    second: float = 2
    y: float = 0

    def trace(self, nudge: float = 0) -> Trace:
        net = Network([[[0, self.first + nudge]], [[0, self.second]]], cost="squared-sigmoid", bias="none")
        return backprop(net, [[self.x]], [[self.y]])

    def values(self, nudge: float = 0) -> Array:
        """Θ → z → a → z → h → J"""
        t = self.trace(nudge)
        return np.array([self.first + nudge, t.z[2][0, 0], t.a[2][0, 1], t.z[3][0, 0], t.a[3][0, 0], t.cost])

    def factors(self) -> list[float]:
        """By which each of those five links multiplies a small change."""
        values = self.values()
        slopes = sigmoid_slope(values[[2, 4]])
        return [self.x, slopes[0], self.second, slopes[1], values[4] - self.y]

    def slope(self) -> float:
        return prod(self.factors())
