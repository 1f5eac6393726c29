"""The slope of J measured with no calculus, as the notes' gradient check does. Nothing here knows of δ."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nncore.arrays import Array


class Difference(NamedTuple):
    above: Any
    below: Any
    slope: Any


def central_difference(f: Callable[[Any], Any], epsilon: Any) -> Difference:
    """The slope of f at 0, from its values a little to each side."""
    above, below = f(epsilon), f(-epsilon)
    return Difference(above, below, (above - below) / (2 * epsilon))


def nudged(J: Callable[[Array], float], theta: Array, i: int, step: float) -> float:
    """J(θ + step·eᵢ)"""
    moved = theta.copy()
    moved[i] += step
    return J(moved)


def numerical_gradient(
    J: Callable[[Array], float], theta: Array, indices: Iterable[int], epsilons: Iterable[float]
) -> Array:
    """(J(θ + εeᵢ) − J(θ − εeᵢ)) / 2ε, for one weight after another. Each takes two whole forward passes: it is slow."""
    pairs = zip(indices, epsilons, strict=True)
    return np.array([central_difference(partial(nudged, J, theta, i), epsilon).slope for i, epsilon in pairs])
