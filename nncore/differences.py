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
from nncore.unroll import places

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

CHUNK = 40_000  # numbers in flight at once: few enough to stay in the processor's cache


class Slopes(NamedTuple):
    values: Array
    at_kink: Flags  # ±ε straddles a corner of J, where a secant says nothing about the tangent


def central_differences(
    base: Backprop, indices: Indices, epsilon: float, progress: Callable[[float], object] | None = None
) -> Slopes:
    """∂J/∂θ at each of `indices`. `base` has done its forward pass, and is left as it is."""
    slopes, at_kink = np.zeros(len(indices)), np.zeros(len(indices), bool)
    layer, row, column = places(base.sizes)[indices].T
    for l in range(1, base.L):
        nudger = Nudger(base, l + 1)
        weights = np.flatnonzero(layer == l)
        group = max(1, 4 * nudger.width // base.m)
        for start in range(0, len(weights), group):
            some = weights[start : start + group]
            a = base.a[l][column[some]]
            which, example = np.nonzero(a)
            rise, kinked = nudger.rise(row[some][which] - 1, example, epsilon * a[which, example])
            slopes[some] = np.bincount(which, rise, len(some)) / (base.m * 2 * epsilon)
            at_kink[some[which[kinked]]] = True
            if progress:
                progress(float(some[-1] + 1) / len(indices))

    theta, weight = base.theta[indices], base.lam / base.m * base.penalized[indices]
    slopes += weight * (base.penalty.size(theta + epsilon) - base.penalty.size(theta - epsilon)) / (2 * epsilon)
    if base.penalty.kinked:
        at_kink |= (weight > 0) & (np.abs(theta) < epsilon)
    return Slopes(slopes, at_kink)


class Nudger:
    """Moves one z of layer l at a time, in many (unit, example) pairs at once, and sees what the loss does."""

    def __init__(self, base: Backprop, l: int) -> None:
        self.base, self.l = base, l
        self.first = min(l + 1, base.L)  # the first layer that has to be recomputed whole
        self.sizes = (1, *base.sizes[self.first - 1 :])  # the rest of the network; its layer 2 is `first`
        self.width = max(1, CHUNK // sum(self.sizes))

    def rise(self, unit: Indices, example: Indices, step: Array) -> tuple[Array, Flags]:
        """The example's loss with z + step, less its loss with z − step; and whether a kink lies between."""
        rise, kinked = np.empty(len(unit)), np.zeros(len(unit), bool)
        for start in range(0, len(unit), self.width):
            part = slice(start, start + self.width)
            up, up_z = self.losses(unit[part], example[part], step[part])
            down, down_z = self.losses(unit[part], example[part], -step[part])
            rise[part] = (up - down).sum(axis=0)
            if self.base.activation.kinked:
                for above, below in zip(up_z, down_z, strict=True):
                    kinked[part] |= ((above > 0) != (below > 0)).any(axis=0)
        return rise, kinked

    def losses(self, unit: Indices, example: Indices, step: Array) -> tuple[Array, list[Array]]:
        """Each output's loss after the nudge, a column a pair; and the hidden z that it passed through."""
        base, l = self.base, self.l
        rest = Forward(self.sizes, base.activation, base.cost, len(unit), np.float64)
        rest.Theta.update({k: base.Theta[k + self.first - 2] for k in range(2, rest.L)})
        rest.z[2] = base.z[self.first].take(example, axis=1)
        z = base.z[l][unit, example] + step
        if l == base.L:
            rest.z[2][unit, np.arange(len(unit))] = z
        else:
            change = base.activation.g(z, np.empty_like(z)) - base.units[l][unit, example]
            rest.z[2] += base.Theta[l].take(unit + 1, axis=1) * change
        rest.activate(2)
        rest.forward(start=2)
        losses = base.cost.loss(rest.z[rest.L], rest.h, base.y.take(example, axis=1), np.empty_like(rest.h))
        return losses, [z[np.newaxis], *(rest.z[k] for k in range(2, rest.L))] if l < base.L else []
