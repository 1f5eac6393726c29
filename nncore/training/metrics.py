"""How good predictions are. Y and h are (m, K); two classes share a single output."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nncore.arrays import Array
from nncore.messages import InputError


def class_of(h: Array) -> NDArray[np.intp]:
    """The class of each row, counted from 0: the largest output, or h > 0.5 for a single one."""
    return h.argmax(axis=1) if h.shape[1] > 1 else (h[:, 0] > 0.5).astype(np.intp)


def probabilities(h: Array) -> Array:
    """A column for each class, even where two share one output. Each row adds up to 1."""
    return h / np.maximum(h.sum(axis=1, keepdims=True), 1e-300) if h.shape[1] > 1 else np.hstack([1 - h, h])


def accuracy(h: ArrayLike, Y: ArrayLike) -> float:
    """The share of rows whose class is right."""
    h, Y = _alike(h, Y, classes=True)
    return float(np.mean(class_of(h) == class_of(Y)))


def r_squared(h: ArrayLike, Y: ArrayLike) -> float:
    """The share of Y's variance that h explains; 0 when Y does not vary."""
    h, Y = _alike(h, Y, classes=False)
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


def confusion(h: ArrayLike, Y: ArrayLike) -> NDArray[np.intp]:
    """Counts of rows, by true class (down) and predicted class (across)."""
    h, Y = _alike(h, Y, classes=True)
    classes = max(Y.shape[1], 2)
    return np.bincount(class_of(Y) * classes + class_of(h), minlength=classes**2).reshape(classes, classes)


def _alike(h: ArrayLike, Y: ArrayLike, classes: bool) -> tuple[Array, Array]:
    """Both as (m, K). NumPy would broadcast other shapes against each other, and give a number that means nothing."""
    try:
        h, Y = (
            part.reshape(-1, 1) if part.ndim == 1 else part for part in (np.asarray(h, float), np.asarray(Y, float))
        )
    except TypeError, ValueError:
        raise InputError("{name} must hold only real numbers, in rows of equal length.", name="h, Y") from None
    is_labels = Y.ndim == 2 and Y.shape[1] == 1 and Y.size > 0 and (Y.min() < 0 or Y.max() > 1)
    if classes and (is_labels or (h.ndim == Y.ndim == 2 and Y.shape[1] == 1 < h.shape[1])):
        raise InputError("Y holds labels. Give it one-hot rows, or 0 and 1 for a single output.")
    if h.shape != Y.shape or h.ndim != 2 or not h.size:
        raise InputError("h and Y must both be (m, K), but are {h} and {Y}.", h=h.shape, Y=Y.shape)
    return h, Y
