"""The course's handwritten digits: 20×20 pictures, unrolled column by column into 400 inputs.

As in the course, outputs 1 to 9 stand for themselves and output 10 for the digit 0.
"""

from collections.abc import Sequence
from itertools import count, takewhile
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from nncore.arrays import Array, Examples
from nncore.data.reading.files import FileLike
from nncore.data.reading.files import load as unpacked
from nncore.messages import InputError
from nncore.network import Network
from nncore.validation import numbers

SIDE = 20
MNIST_SIDE = 28
DIGITS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)  # what each output stands for
PEN = 2.6  # the usual width of a stroke in MNIST, in its pixels
MAX_POINTS = 2000
MAX_WEIGHTS = 500_000


def shrink(images: Array) -> Array:
    """MNIST's 28×28 pictures as the course's 20×20: antialiased bicubic weights (a = −0.5), edge pixels repeated."""
    pixels = np.arange(-4, MNIST_SIDE + 4)
    centres = (np.arange(SIDE) + 0.5) * MNIST_SIDE / SIDE - 0.5
    d = np.abs(centres[:, np.newaxis] - pixels) * SIDE / MNIST_SIDE
    kernel = np.select([d <= 1, d <= 2], [(1.5 * d - 2.5) * d * d + 1, -0.5 * (d - 1) * (d - 2) ** 2])
    weights = kernel @ np.eye(MNIST_SIDE)[pixels.clip(0, MNIST_SIDE - 1)]
    weights /= weights.sum(axis=1, keepdims=True)
    return weights @ images @ weights.T


def as_inputs(images: Array) -> Array:
    """(m, 20, 20) → (m, 400)"""
    return images.transpose(0, 2, 1).reshape(len(images), -1)


def as_pictures(X: Array) -> Array:
    """(m, 400) → (m, 20, 20). Rows of Θ⁽¹⁾ without column 0 are pictures too."""
    return X.reshape(-1, SIDE, SIDE).transpose(0, 2, 1)


def from_strokes(strokes: Sequence[ArrayLike]) -> Array:
    """A drawing as one row of X. A stroke is a list of (x, y) in any unit, with y downwards.

    As in MNIST, the ink is fitted into 20×20, and its centre of mass put in the middle of 28×28.
    The pen is as wide as MNIST's whatever the size of the drawing.
    """
    lines = [numbers(stroke, "stroke", ndim=2) for stroke in strokes]
    if not lines or any(line.shape[1] != 2 for line in lines) or sum(map(len, lines)) > MAX_POINTS:
        raise InputError("A drawing needs between 1 and {limit:,} points.", limit=MAX_POINTS)
    starts = np.vstack(lines)
    ends = np.vstack([np.vstack([line[1:], line[-1:]]) for line in lines])
    low, high = starts.min(axis=0), starts.max(axis=0)
    scale = (20 - PEN) / max((high - low).max(), 1e-9)
    starts, ends = ((points - (low + high) / 2) * scale for points in (starts, ends))

    pixels = np.indices((MNIST_SIDE, MNIST_SIDE))[::-1].reshape(2, -1).T - MNIST_SIDE / 2  # (x, y) from the middle
    ink = _ink(pixels, starts, ends)
    ink = _ink(pixels + ink @ pixels / ink.sum(), starts, ends)
    return as_inputs(shrink(ink.reshape(1, MNIST_SIDE, MNIST_SIDE)))


def _ink(pixels: Array, starts: Array, ends: Array) -> Array:
    """How much of each pixel the pen covers, from its distance to the nearest segment."""
    along, offset = ends - starts, pixels[:, np.newaxis] - starts
    share = ((offset * along).sum(axis=2) / np.maximum((along**2).sum(axis=1), 1e-12)).clip(0, 1)
    distance = np.linalg.norm(offset - share[..., np.newaxis] * along, axis=2).min(axis=1)
    return (PEN / 2 + 0.5 - distance).clip(0, 1)


def read_weights(source: FileLike) -> Network:
    """The network in a .mat file that holds Theta1, Theta2, …, as the course's ex4weights.mat does."""
    from nncore.data.reading import matlab  # which needs more than NumPy

    found = {name.lower(): matrix for name, matrix in matlab.matrices(unpacked(source)).items()}
    thetas = [found[name] for name in takewhile(found.__contains__, (f"theta{l}" for l in count(1)))]
    if len(thetas) < 2:
        raise InputError("The file needs matrices named Theta1 and Theta2.")
    if thetas[0].shape[1] != SIDE**2 + 1 or len(thetas[-1]) != len(DIGITS):
        raise InputError(
            "Theta1 needs 401 columns and the last matrix 10 rows, but the shapes are {shapes}.",
            shapes=", ".join("×".join(map(str, theta.shape)) for theta in thetas),
        )
    if sum(theta.size for theta in thetas) > MAX_WEIGHTS:
        raise InputError("The file has more than {limit:,} weights.", limit=MAX_WEIGHTS)
    return Network(thetas)


def load(path: Path) -> Examples:
    """The course's data from a file of MNIST's own 28×28 bytes, which take less room than the 20×20 floats."""
    with np.load(path) as stored:
        X = as_inputs(shrink(stored["pixels"] / 255))
        return Examples(X, (stored["digits"][:, np.newaxis] == DIGITS).astype(np.float64))
