"""How good predictions are. Y and h are (m, K); two classes share a single output."""

import numpy as np
from numpy.typing import NDArray

from nncore.inputs import Array


def class_of(h: Array) -> NDArray[np.intp]:
    """The class of each row, counted from 0: the largest output, or h > 0.5 for a single one."""
    return h.argmax(axis=1) if h.shape[1] > 1 else (h[:, 0] > 0.5).astype(np.intp)


def accuracy(h: Array, Y: Array) -> float:
    """The share of rows whose class is right."""
    return float(np.mean(class_of(h) == class_of(Y)))


def r_squared(h: Array, Y: Array) -> float:
    """The share of Y's variance that h explains; 0 when Y does not vary."""
    variance = np.sum((Y - Y.mean(axis=0)) ** 2)
    return float(1 - np.sum((h - Y) ** 2) / variance) if variance else 0.0


def confusion(h: Array, Y: Array) -> NDArray[np.intp]:
    """Counts of rows, by true class (down) and predicted class (across)."""
    classes = max(Y.shape[1], 2)
    return np.bincount(class_of(Y) * classes + class_of(h), minlength=classes**2).reshape(classes, classes)
