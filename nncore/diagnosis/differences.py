"""The numerical gradient of a large network, many times sooner than by the loop in `numerical`.

Moving Θᵢⱼ⁽ˡ⁾ by ε changes only zᵢ⁽ˡ⁺¹⁾, by ε aⱼ⁽ˡ⁾. So the forward pass resumes from there, for many
weights side by side, and skips the examples whose aⱼ⁽ˡ⁾ is 0. Nothing here uses the backward pass.
It never adds J up, so the loop itself always measures some weights of each layer, and all of a small network.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nncore.activations import ACTIVATIONS
from nncore.arrays import Array, Indices, Mask
from nncore.cost_function import CostFunction, Passes
from nncore.forward import ByLayer
from nncore.numerical import central_difference, numerical_gradient
from nncore.unroll import places, unroll

CHUNK = 16_000  # numbers in flight at once: few enough to stay in the processor's cache
LARGE_INPUT = 10
LOOP_WORK = 10_000_000  # weights checked × weights × examples, up to which the loop does them all
PASS_OVERHEAD = 20_000  # what a pass costs however small it is, in the same measure


class Slopes(NamedTuple):
    values: Array
    at_kink: Mask  # ±ε straddles a corner of J, where a secant says nothing about the tangent


def nudges(base: Passes, epsilon: float) -> Array:
    """How far to move each weight: by ε, or by less if it multiplies so large an input that z would leap."""
    largest = {l: np.abs(base.a[l]).max(axis=1) for l in base.Theta}
    shrink = unroll(np.broadcast_to(largest[l] / LARGE_INPUT, Theta.shape) for l, Theta in base.Theta.items())
    return epsilon / np.maximum(shrink, 1)


def measure(
    f: CostFunction, base: Passes, indices: Indices, epsilon: Array, progress: Callable[[float], object] | None = None
) -> Slopes:
    """∂J/∂θ at each of `indices`, each with its own ε, around the weights of `base`."""
    theta, (layer, _, column) = unroll(base.Theta.values()), places(f.net.sizes)[indices].T
    is_small = len(indices) * (len(theta) * f.y.shape[1] + PASS_OVERHEAD) <= LOOP_WORK
    slopes, at_kink = Slopes(np.zeros(len(indices)), np.zeros(len(indices), bool))
    if not is_small or _kinked(f):  # the loop cannot see a kink
        slopes, at_kink = _slopes_of_the_loss(f, base, indices, epsilon, progress)
    weights, share = theta[indices], f.lam / f.m * (column > 0)
    if not is_small:
        slopes += share * central_difference(lambda step: f.penalty.size(weights + step), epsilon).slope
    if f.penalty.kinked:
        at_kink |= (share > 0) & (np.abs(weights) < epsilon)

    looped = np.arange(len(indices)) if is_small else _witnesses(layer, column, weights)
    slopes[looped] = numerical_gradient(f.J, theta, indices[looped], epsilon[looped])
    return Slopes(slopes, at_kink)


def _kinked(f: CostFunction) -> list[int]:
    return [l for l, name in f.net.functions.items() if name in ACTIVATIONS and ACTIVATIONS[name].kinked]


def _witnesses(layer: Indices, column: Indices, weights: Array) -> Indices:
    """In each layer, the largest bias and the two largest weights: a penalty that is off shows most there."""
    largest = np.argsort(-np.abs(weights), kind="stable")
    groups = [(layer == l) & ((column == 0) == is_bias) for l in np.unique(layer) for is_bias in (True, False)]
    return np.concatenate([largest[group[largest]][: 1 + k % 2] for k, group in enumerate(groups)])


def _slopes_of_the_loss(
    f: CostFunction, base: Passes, indices: Indices, epsilon: Array, progress: Callable[[float], object] | None
) -> Slopes:
    slopes, at_kink = np.zeros(len(indices)), np.zeros(len(indices), bool)
    layer, row, column = places(f.net.sizes)[indices].T
    for l in base.Theta:
        weights = np.flatnonzero(layer == l)
        group = max(1, CHUNK // (f.y.shape[1] * (1 + sum(f.net.sizes[min(l + 1, len(f.net.sizes) - 1) :]))))
        for start in range(0, len(weights), group):
            some = weights[start : start + group]
            a = base.a[l][column[some]]
            which, example = np.nonzero(a)
            found = _nudge_sums(f, base, l + 1, row[some][which] - 1, example, a[a != 0], epsilon[some][which])
            slopes[some] = np.bincount(which, found.values, len(some)) / f.m
            at_kink[some[which[found.at_kink]]] = True
            if progress:
                progress(float(some[-1] + 1) / len(indices))
    return Slopes(slopes, at_kink)


def _nudge_sums(
    f: CostFunction, base: Passes, l: int, unit: Indices, example: Indices, a: Array, epsilon: Array
) -> Slopes:
    """For many (unit of layer l, example) pairs at once: the slope of that loss, as a weight on `a` moves that z."""
    L = len(f.net.sizes)
    whole = min(l + 1, L)  # the first layer that has to be recomputed whole
    z, before, y = base.z[l][unit, example], base.z[whole].take(example, axis=1), f.y.take(example, axis=1)
    onward = base.Theta[l].take(unit + 1, axis=1) if l < L else None
    sums: list[ByLayer] = []

    def losses(step: Array) -> Array:
        moved = z + step * a
        if onward is None:
            after = before.copy()
            after[unit, np.arange(len(unit))] = moved
        else:
            after = before + onward * (f.net.g[l](moved) - base.a[l][unit + 1, example])
        each, later = f.losses_from(base.Theta, whole, after, y)
        sums.append(later | {l: moved[np.newaxis]})
        return each

    slopes, at_kink = central_difference(losses, epsilon).slope.sum(axis=0), np.zeros(len(unit), bool)
    for k in (k for k in _kinked(f) if k >= l):
        at_kink |= ((sums[0][k] > 0) != (sums[1][k] > 0)).any(axis=0)
    return Slopes(slopes, at_kink)
