"""The slope of J measured with no calculus: (J(θ + εeᵢ) − J(θ − εeᵢ)) / 2ε.

Moving Θᵢⱼ⁽ˡ⁾ by ε changes only zᵢ⁽ˡ⁺¹⁾, by ε aⱼ⁽ˡ⁾. So the forward pass resumes from there, for many
weights side by side, and skips the examples whose aⱼ⁽ˡ⁾ is 0. Nothing here uses the backward pass.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nncore.backward import Backprop
from nncore.forward import Forward
from nncore.inputs import Array
from nncore.unroll import places, unroll

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

CHUNK = 16_000  # numbers in flight at once: few enough to stay in the processor's cache
LARGE_INPUT = 10


class Slopes(NamedTuple):
    values: Array
    at_kink: Flags  # ±ε straddles a corner of J, where a secant says nothing about the tangent


def nudges(base: Backprop, epsilon: float) -> Array:
    """How far to move each weight: by ε, or by less if it multiplies so large an input that z would leap."""
    largest = {l: np.abs(base.a[l]).max(axis=1) for l in base.Theta}
    shrink = unroll(np.broadcast_to(largest[l] / LARGE_INPUT, Theta.shape) for l, Theta in base.Theta.items())
    return epsilon / np.maximum(shrink, 1)


def central_differences(
    base: Backprop, indices: Indices, epsilon: Array, progress: Callable[[float], object] | None = None
) -> Slopes:
    """∂J/∂θ at each of `indices`, each with its own ε. `base` has done its forward pass, and is left as it is."""
    rise, at_kink = np.zeros(len(indices)), np.zeros(len(indices), bool)
    layer, row, column = places(base.sizes)[indices].T
    for l in range(1, base.L):
        nudger = Nudger(base, l + 1)
        weights = np.flatnonzero(layer == l)
        group = max(1, nudger.width // base.m)
        for start in range(0, len(weights), group):
            some = weights[start : start + group]
            a = base.a[l][column[some]]
            which, example = np.nonzero(a)
            rises, kinked = nudger.rise(row[some][which] - 1, example, (epsilon[some, np.newaxis] * a)[a != 0])
            rise[some] = np.bincount(which, rises, len(some)) / base.m
            at_kink[some[which[kinked]]] = True
            if progress:
                progress(float(some[-1] + 1) / len(indices))

    theta, weight = base.theta[indices], base.lam / base.m * base.penalized[indices]
    rise += weight * (base.penalty.size(theta + epsilon) - base.penalty.size(theta - epsilon))
    if base.penalty.kinked:
        at_kink |= (weight > 0) & (np.abs(theta) < epsilon)
    return Slopes(rise / (2 * epsilon), at_kink)


class Nudger:
    """Moves one z of layer l at a time, in many (unit, example) pairs at once, and sees what the loss does."""

    def __init__(self, base: Backprop, l: int) -> None:
        self.base, self.l = base, l
        self.first = min(l + 1, base.L)  # the first layer that has to be recomputed whole
        self.sizes = (1, *base.sizes[self.first - 1 :])  # the rest of the network; its layer 2 is `first`
        self.width = max(1, CHUNK // sum(self.sizes))
        self.rest = self.room(0)

    def room(self, pairs: int) -> Forward:
        """The rest of the network, with a column for each pair."""
        rest = Forward(self.sizes, self.base.activation, self.base.cost, pairs, np.float64)
        rest.Theta.update({k: self.base.Theta[k + self.first - 2] for k in range(2, rest.L)})
        return rest

    def rise(self, unit: Indices, example: Indices, step: Array) -> tuple[Array, Flags]:
        """The example's loss with z + step, less its loss with z − step; and whether a kink lies between."""
        base, l = self.base, self.l
        rest = self.rest = self.rest if self.rest.m == len(unit) else self.room(len(unit))
        z, a = base.z[l][unit, example], base.units[l][unit, example]
        before, y = base.z[self.first].take(example, axis=1), base.y.take(example, axis=1)
        onward = base.Theta[l].take(unit + 1, axis=1) if l < base.L else None

        losses, sides = [], []
        for moved in (z + step, z - step):
            if onward is None:
                rest.z[2][:] = before
                rest.z[2][unit, np.arange(len(unit))] = moved
            else:
                np.multiply(onward, base.activation.g(moved, np.empty_like(z)) - a, out=rest.z[2])
                rest.z[2] += before
            rest.activate(2)
            rest.forward(start=2)
            losses.append(base.cost.loss(rest.z[rest.L], rest.h, y, np.empty_like(y)))
            if base.activation.kinked and l < base.L:
                sides.append(np.vstack([moved, *(rest.z[k] for k in range(2, rest.L))]) > 0)
        kinked = (sides[0] != sides[1]).any(axis=0) if sides else np.zeros(len(unit), bool)
        return np.subtract(*losses).sum(axis=0), kinked
