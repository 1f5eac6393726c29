"""Small problems with round numbers, for following with a pencil."""

from dataclasses import dataclass

import numpy as np

from nncore.arrays import Examples
from nncore.network import Network


@dataclass(frozen=True)
class Worked:
    examples: Examples
    networks: tuple[Network, ...]  # one for each layout that has round weights


def _examples(X: list[list[float]], Y: list[list[float]]) -> Examples:
    return Examples(np.array(X, dtype=np.float64), np.array(Y, dtype=np.float64))


WORKED = {
    "pencil": Worked(
        _examples([[1, 2], [2, -1], [-1, 1]], [[1], [0], [0]]),
        (
            Network([[[0.1, 0.4, -0.5], [-0.3, 0.2, 0.6]], [[0.2, 0.9, -0.7]]]),
            Network([[[0.1, 0.4, -0.5], [-0.3, 0.2, 0.6]], [[0.3, 1.2, -0.8], [-0.4, -1, 1.5]], [[0.2, 1.4, -1.1]]]),
        ),
    ),
    "xor-table": Worked(
        _examples([[0, 1], [1, 0], [1, 1], [0, 0]], [[1], [1], [0], [0]]),
        (Network([[[-0.5, 2, 1.8], [-1.5, 0.8, 1]], [[-0.2, 1.5, -1.6]]]),),
    ),
    # Matt Mazur, "A Step by Step Backpropagation Example" (2015)
    "mazur": Worked(
        _examples([[0.05, 0.1]], [[0.01, 0.99]]),
        (
            Network(
                [[[0.35, 0.15, 0.2], [0.35, 0.25, 0.3]], [[0.6, 0.4, 0.45], [0.6, 0.5, 0.55]]], cost="squared-sigmoid"
            ),
        ),
    ),
}
