"""J over two weights while the others stand still, and gradient descent on it."""

from typing import NamedTuple

import numpy as np

from nncore.arrays import Array
from nncore.cost_function import CostFunction
from nncore.optimizers import gradient_descent
from nncore.validation import refuse_overflow

STEPS, SIDE = 30, 41
FURTHEST = 100  # that descent is followed from its start


class Landscape(NamedTuple):
    points: Array  # (steps + 1, 2): where descent goes
    costs: Array
    gradients: Array
    axes: Array  # (2, SIDE): the two weights' values across a square that holds the points
    J: Array  # (SIDE, SIDE), with a row for each value of the second weight


@np.errstate(all="ignore")
def landscape(f: CostFunction, pair: list[int], alpha: float) -> Landscape:
    """`pair` are two positions in the unrolled weights."""
    start = f.net.to_vector()

    def moved(point: Array) -> Array:
        theta = start.copy()
        theta[pair] = point
        return theta

    def objective(point: Array) -> tuple[float, Array]:
        J, D = f(moved(point))
        return J, D[pair]

    def report(point: Array, J: float) -> bool:
        if is_near := bool(np.isfinite(J) and np.abs(point - start[pair]).max() <= FURTHEST):
            visited.append(point)
        return is_near and len(visited) <= STEPS

    refuse_overflow(*f(start))
    visited: list[Array] = []
    gradient_descent(objective, start[pair], report, alpha)
    points = np.array(visited)
    middle, reach = (points.max(axis=0) + points.min(axis=0)) / 2, max(1.5, 0.85 * np.ptp(points, axis=0).max())
    axes = middle[:, None] + np.linspace(-reach, reach, SIDE)
    J = np.array([[f.J(moved(np.array([u, v]))) for u in axes[0]] for v in axes[1]])
    costs, gradients = map(np.array, zip(*map(objective, points), strict=True))
    return Landscape(points, costs, gradients, axes, J)
