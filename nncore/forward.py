"""Forward propagation: from x to h(x).

As in the notes, an example is a column vector. A batch of m examples is m columns side by side,
so z = Θa holds as written for one example or for all. Dictionaries are keyed by the layer number l.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import DTypeLike

from nncore.activations import Activation
from nncore.costs import Cost
from nncore.inputs import Array
from nncore.unroll import parameter_count, roll


class Forward:
    """Room for m examples to go through a network. It is made once and reused for every step of training."""

    def __init__(self, sizes: Sequence[int], activation: Activation, cost: Cost, m: int, dtype: DTypeLike) -> None:
        self.sizes, self.activation, self.cost, self.m = sizes, activation, cost, m
        self.L = L = len(sizes)
        s = dict(enumerate(sizes, start=1))

        self.theta = np.zeros(parameter_count(sizes), dtype)  # every weight, unrolled
        self.Theta = dict(enumerate(roll(self.theta, sizes), start=1))  # the same memory, as matrices

        self.z = {l: np.empty((s[l], m), dtype) for l in range(2, L + 1)}
        self.a = {l: np.empty((s[l] + 1, m), dtype) for l in range(2, L)}
        self.a[1] = np.empty((s[1] + 1, m), dtype, order="F")  # each example in one piece, as in X
        for a in self.a.values():
            a[0] = 1  # the bias unit
        self.a[L] = self.h = np.empty((s[L], m), dtype)
        self.units = {l: self.a[l][1:] for l in range(1, L)} | {L: self.h}  # a⁽ˡ⁾ without the bias unit

    def set_inputs(self, X: Array) -> None:
        """a⁽¹⁾ = x, below the bias unit a₀ = 1. X has a row an example."""
        self.units[1][:] = X.T

    def activate(self, l: int) -> None:
        """a⁽ˡ⁾ = g(z⁽ˡ⁾)"""
        g = self.cost.output if l == self.L else self.activation.g
        g(self.z[l], self.units[l])

    def forward(self, start: int = 1) -> Array:
        """z⁽ˡ⁺¹⁾ = Θ⁽ˡ⁾a⁽ˡ⁾ and a⁽ˡ⁺¹⁾ = g(z⁽ˡ⁺¹⁾), from layer `start` to h = a⁽ᴸ⁾."""
        for l in range(start, self.L):
            self.Theta[l].dot(self.a[l], out=self.z[l + 1])
            self.activate(l + 1)
        return self.h
