"""How good predictions are. Y and h are (m, K); two classes share a single output."""

import numpy as np
from numpy.typing import NDArray

from nncore.inputs import Array


def class_of(h: Array) -> NDArray[np.intp]:
    """The class of each row, counted from 0: the largest output, or h > 0.5 for a single one."""
    return h.argmax(axis=1) if h.shape[1] > 1 else (h[:, 0] > 0.5).astype(np.intp)


def probabilities(h: Array) -> Array:
    """A column for each class, even where two share one output. Each row adds up to 1."""
    return h / np.maximum(h.sum(axis=1, keepdims=True), 1e-300) if h.shape[1] > 1 else np.hstack([1 - h, h])


def accuracy(h: Array, Y: Array) -> float:
    """The share of rows whose class is right."""
    return float(np.mean(class_of(h) == class_of(Y)))


def r_squared(h: Array, Y: Array) -> float:
    """The share of Y's variance that h explains; 0 when Y does not vary."""
    variance = np.sum((Y - Y.mean(axis=0)) ** 2)
    return float(1 - np.sum((h - Y) ** 2) / variance) if variance else 0.0


def placements(scores: Array, member: NDArray[np.bool_]) -> Array:
    """For each row, the share of the other side's rows against which it is ranked rightly, ties counting half.

    A member of the class should score higher. The mean over either side is the area under the ROC curve.
    """

    def share_below(others: Array) -> Array:
        others = np.sort(others)
        return (others.searchsorted(scores, "left") + others.searchsorted(scores, "right")) / (2 * len(others))

    return np.where(member, share_below(scores[~member]), 1 - share_below(scores[member]))


def confusion(h: Array, Y: Array) -> NDArray[np.intp]:
    """Counts of rows, by true class (down) and predicted class (across)."""
    classes = max(Y.shape[1], 2)
    return np.bincount(class_of(Y) * classes + class_of(h), minlength=classes**2).reshape(classes, classes)
