"""The course's handwritten digits: 20×20 pictures, unrolled column by column into 400 inputs.

As in the course, outputs 1 to 9 stand for themselves and output 10 for the digit 0.
"""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from nncore.inputs import Array, Examples, numbers
from nncore.messages import InputError

SIDE = 20
MNIST_SIDE = 28
DIGITS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)  # what each output stands for


def resampling(before: int, after: int) -> Array:
    """The (after, before) matrix of antialiased bicubic weights (a = −0.5), with edge pixels repeated."""
    squeeze = min(after / before, 1.0)
    margin = int(2 / squeeze) + 2
    pixels = np.arange(-margin, before + margin)
    centres = (np.arange(after) + 0.5) * before / after - 0.5
    d = np.abs(centres[:, np.newaxis] - pixels) * squeeze
    kernel = np.select([d <= 1, d <= 2], [(1.5 * d - 2.5) * d * d + 1, -0.5 * (d - 1) * (d - 2) ** 2])
    weights = kernel @ np.eye(before)[pixels.clip(0, before - 1)]
    return weights / weights.sum(axis=1, keepdims=True)


def shrink(images: Array) -> Array:
    """MNIST's 28×28 pictures as the course's 20×20."""
    weights = resampling(MNIST_SIDE, SIDE)
    return weights @ images @ weights.T


def as_inputs(images: Array) -> Array:
    """(m, 20, 20) → (m, 400)"""
    return images.transpose(0, 2, 1).reshape(len(images), -1)


def as_pictures(X: Array) -> Array:
    """(m, 400) → (m, 20, 20). Rows of Θ⁽¹⁾ without column 0 are pictures too."""
    return X.reshape(-1, SIDE, SIDE).transpose(0, 2, 1)


def from_drawing(ink: ArrayLike) -> Array:
    """A drawing (0 for paper, 1 for ink) as one row of X.

    As MNIST did, fit the ink into 20×20 and put its centre of mass in the middle of 28×28.
    """
    ink = numbers(ink, "ink", ndim=2)
    rows, columns = np.nonzero(ink > 0.1)
    if not len(rows):
        raise InputError("The drawing is empty.")
    ink = ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    height, width = (max(1, round(side * 20 / max(ink.shape))) for side in ink.shape)
    small = (resampling(len(ink), height) @ ink @ resampling(ink.shape[1], width).T).clip(0, 1)
    centre = (np.indices(small.shape) * small).sum(axis=(1, 2)) / small.sum()
    top, left = np.round(MNIST_SIDE / 2 - centre).astype(int).clip(0, MNIST_SIDE - np.array(small.shape))
    image = np.zeros((1, MNIST_SIDE, MNIST_SIDE))
    image[0, top : top + height, left : left + width] = small / small.max()
    return as_inputs(shrink(image))


def load(path: Path) -> Examples:
    """The course's data from a file of MNIST's own 28×28 bytes, which take less room than the 20×20 floats."""
    with np.load(path) as stored:
        X = as_inputs(shrink(stored["pixels"] / 255))
        return Examples(X, (stored["digits"][:, np.newaxis] == DIGITS).astype(np.float64))
