"""Points in a square, in shapes that a small network can be watched learning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from nncore.arrays import Array
from nncore.validation import choice, number, whole

REACH = 3.0  # the square runs from −3 to 3

Drawn = tuple[Array, NDArray[np.number]]  # points (m, 2), and each one's class or value


def _polar(radius: Array, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def circle(rng: Generator, m: int) -> Drawn:
    """A disc inside a ring. The disc has 3 points in 8, since balanced classes would hide the symmetry lesson."""
    inside = np.arange(m) % 8 < 3
    radius = np.where(inside, 1.25 * np.sqrt(rng.random(m)), rng.uniform(1.8, 2.6, m))
    return _polar(radius, rng.uniform(0, 2 * np.pi, m)), inside.astype(int)


def xor(rng: Generator, m: int) -> Drawn:
    points = rng.uniform(0.15, 2.6, (m, 2)) * rng.choice([-1, 1], (m, 2))
    return points, (points.prod(axis=1) < 0).astype(int)


def gaussians(rng: Generator, m: int) -> Drawn:
    y = np.arange(m) % 2
    return rng.normal(2.0 * y[:, np.newaxis] - 1, 0.45, (m, 2)), y


def moons(rng: Generator, m: int) -> Drawn:
    y = np.arange(m) % 2
    arc = _polar(rng.normal(1.7, 0.1, m), rng.uniform(0, np.pi, m)) - np.array([0.85, 0.4])
    return arc * (1 - 2 * y[:, np.newaxis]), y


def _arms(rng: Generator, m: int, arms: int, turns: float, start: float) -> Drawn:
    y, along = np.arange(m) % arms, rng.uniform(start, 1, m)
    return _polar(2.7 * along, 2 * np.pi * (turns * along + y / arms)), y


def spiral(rng: Generator, m: int) -> Drawn:
    return _arms(rng, m, arms=2, turns=1.75, start=0.04)


def pinwheel(rng: Generator, m: int) -> Drawn:
    points, y = _arms(rng, m, arms=3, turns=0.6, start=0.12)
    return points + rng.normal(0, 0.11, (m, 2)), y


def blobs(rng: Generator, m: int) -> Drawn:
    y = np.arange(m) % 5
    return rng.normal(_polar(np.full(m, 1.8), 2 * np.pi * y / 5), 0.33), y


def slope(rng: Generator, m: int) -> Drawn:
    points = rng.uniform(-2.8, 2.8, (m, 2))
    return points, points.sum(axis=1) / 4


def hills(rng: Generator, m: int) -> Drawn:
    points = rng.uniform(-2.8, 2.8, (m, 2))
    return points, np.cos(1.4 * points[:, 0]) * np.sin(points[:, 1])


@dataclass(frozen=True)
class Shape:
    draw: Callable[[Generator, int], Drawn]
    classes: int  # 0 for a surface to fit


SHAPES = {
    "circle": Shape(circle, 2),
    "xor": Shape(xor, 2),
    "gaussians": Shape(gaussians, 2),
    "moons": Shape(moons, 2),
    "spiral": Shape(spiral, 2),
    "pinwheel": Shape(pinwheel, 3),
    "blobs": Shape(blobs, 5),
    "slope": Shape(slope, 0),
    "hills": Shape(hills, 0),
}


@dataclass(frozen=True)
class Feature:
    name: str
    of: Callable[[Array, Array], Array]


FEATURES = {
    "x1": Feature("x₁", lambda x1, x2: x1),
    "x2": Feature("x₂", lambda x1, x2: x2),
    "x1x1": Feature("x₁²", lambda x1, x2: x1 * x1),
    "x2x2": Feature("x₂²", lambda x1, x2: x2 * x2),
    "x1x2": Feature("x₁x₂", lambda x1, x2: x1 * x2),
    "sin1": Feature("sin 2x₁", lambda x1, x2: np.sin(2 * x1)),
    "sin2": Feature("sin 2x₂", lambda x1, x2: np.sin(2 * x2)),
}


def features_of(points: Array, features: Sequence[str]) -> Array:
    """The network's inputs for each point: (m, 2) → (m, len(features))."""
    return np.column_stack([choice(FEATURES, name, "features").of(*points.T) for name in features])


def generate(name: str, m: int = 400, noise: float = 0.0, seed: int = 0) -> tuple[Array, Array]:
    """m points in random order, and their Y. `noise` is the standard deviation by which each point is moved."""
    shape, rng = choice(SHAPES, name, "shape"), np.random.default_rng(whole(seed, "seed", 0))
    points, y = shape.draw(rng, whole(m, "m", 1))
    points = points + number(noise, "noise") * rng.normal(size=points.shape)
    Y = np.eye(shape.classes)[y.astype(int)] if shape.classes > 2 else y[:, np.newaxis].astype(np.float64)
    order = rng.permutation(m)
    return points[order], Y[order]
