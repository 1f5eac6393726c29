"""A flat picture of the input space: where each example lies, and what the network computes everywhere."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from nncore.arrays import Array
from nncore.network import Network


class Projection(ABC):
    train_points: Array  # (m, 2)
    test_points: Array
    low: Array  # the picture's lower left corner
    high: Array
    variance_shown: float | None = None  # set when the picture is only a slice of the space

    def grid(self, side: int) -> Array:
        """The centres of side × side cells, row by row from the top left."""
        across = (np.arange(side) + 0.5) / side
        return self.low + np.column_stack([np.tile(across, side), np.repeat(1 - across, side)]) * (self.high - self.low)

    @abstractmethod
    def activations(self, net: Network, points: Array) -> dict[int, Array]:
        """What each unit after the input layer computes at `points`."""

    @abstractmethod
    def inputs(self, points: Array) -> Array:
        """The x that each point stands for."""


class FeatureProjection(Projection):
    """The inputs are functions of a point, such as x₁² or sin x₂, so the picture is exact."""

    def __init__(
        self, train_points: Array, test_points: Array, reach: float, features: Callable[[Array], Array]
    ) -> None:
        self.train_points, self.test_points, self._features = train_points, test_points, features
        self.high = np.full(2, max(reach, np.abs(train_points).max(), np.abs(test_points).max()))
        self.low = -self.high

    def inputs(self, points: Array) -> Array:
        return self._features(points)

    def activations(self, net: Network, points: Array) -> dict[int, Array]:
        return net.activations(self.inputs(points))


class SliceProjection(Projection):
    """One or two inputs are drawn as they are. More are cut through their mean, along the two directions in
    which the examples vary most; an example is then projected, and may lie far above or below the picture."""

    def __init__(self, train_X: Array, test_X: Array) -> None:
        n = train_X.shape[1]
        self._origin, self._axes = np.zeros(n), np.eye(n, 2)
        if n > 2:
            self._origin = train_X.mean(axis=0, dtype=np.float64)
            centred = train_X[:: 1 + len(train_X) // 1000] - self._origin
            for _ in range(20):  # subspace iteration: two principal axes, for far less than a full SVD
                self._axes = np.linalg.qr(centred.T @ (centred @ self._axes) + 1e-9 * np.vander(np.arange(n), 2))[0]
            self.variance_shown = (
                float(np.sum((centred @ self._axes) ** 2) / np.sum(centred**2)) if centred.any() else 1
            )
        self.train_points, self.test_points = ((X - self._origin) @ self._axes for X in (train_X, test_X))
        everything = np.vstack([self.train_points, self.test_points])
        margin = np.maximum(0.08 * np.ptp(everything, axis=0), 0.3)
        self.low, self.high = everything.min(axis=0) - margin, everything.max(axis=0) + margin

    def inputs(self, points: Array) -> Array:
        return self._origin + points @ self._axes.T

    def activations(self, net: Network, points: Array) -> dict[int, Array]:
        """x is linear in the point, so the map folds into Θ⁽¹⁾ and leaves a network with two inputs."""
        bias, weights = net.thetas[0][:, 0], net.thetas[0][:, 1:]
        folded = np.column_stack([bias + weights @ self._origin, weights @ self._axes])
        return Network([folded, *net.thetas[1:]], net.activation, net.cost).activations(points)
