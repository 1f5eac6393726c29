"""Matrices to one vector and back, column by column, as Octave's `[Theta1(:); Theta2(:)]`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nncore.messages import InputError


def shapes(sizes: Sequence[int]) -> list[tuple[int, int]]:
    """Θ⁽ˡ⁾ is s_{l+1} × (s_l + 1): a row for each unit it feeds, and column 0 for the bias."""
    return [(right, left + 1) for left, right in pairwise(sizes)]


def parameter_count(sizes: Sequence[int]) -> int:
    return sum(rows * columns for rows, columns in shapes(sizes))


def layout_name(sizes: Sequence[int]) -> str:
    """Such as 400-25-10."""
    return "-".join(map(str, sizes))


def unroll(matrices: Iterable[NDArray[Any]]) -> NDArray[Any]:
    """Θ⁽¹⁾'s columns one after another, then Θ⁽²⁾'s, and so on."""
    return np.concatenate([matrix.ravel("F") for matrix in matrices])


def roll(vector: NDArray[Any], sizes: Sequence[int]) -> list[NDArray[Any]]:
    """The matrices in `vector`. They are views: writing to one writes to the vector."""
    spans = _spans(tuple(sizes))
    if len(vector) != spans[-1][0].stop:
        raise InputError(
            "The layout {layout} has {expected} weights, but the vector has {count}.",
            layout=layout_name(sizes),
            expected=parameter_count(sizes),
            count=len(vector),
        )
    return [vector[span].reshape(shape, order="F") for span, shape in spans]


@lru_cache(maxsize=256)  # training asks at every step
def _spans(sizes: tuple[int, ...]) -> list[tuple[slice, tuple[int, int]]]:
    """Where each matrix lies in the vector, and its shape."""
    ends = accumulate((rows * columns for rows, columns in shapes(sizes)), initial=0)
    return [(slice(*edges), shape) for edges, shape in zip(pairwise(ends), shapes(sizes), strict=True)]


def places(sizes: Sequence[int]) -> NDArray[np.intp]:
    """(l, i, j) of every entry of the vector, as the notes count: l and i from 1, j from 0."""
    blocks = []
    for l, (rows, columns) in enumerate(shapes(sizes), start=1):
        j, i = np.divmod(np.arange(rows * columns), rows)
        blocks.append(np.column_stack([np.full_like(i, l), i + 1, j]))
    return np.vstack(blocks)
