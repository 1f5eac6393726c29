"""Matrices to one vector and back, column by column, as Octave's `[Theta1(:); Theta2(:)]`."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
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
    return np.concatenate([matrix.ravel(order="F") for matrix in matrices])


def roll(vector: NDArray[Any], sizes: Sequence[int]) -> list[NDArray[Any]]:
    """The matrices in `vector`. They are views: writing to one writes to the vector."""
    if len(vector) != parameter_count(sizes):
        raise InputError(
            "The layout {layout} has {expected} weights, but the vector has {count}.",
            layout=layout_name(sizes),
            expected=parameter_count(sizes),
            count=len(vector),
        )
    matrices, start = [], 0
    for rows, columns in shapes(sizes):
        matrices.append(vector[start : start + rows * columns].reshape(rows, columns, order="F"))
        start += rows * columns
    return matrices


def places(sizes: Sequence[int]) -> NDArray[np.intp]:
    """(l, i, j) of every entry of the vector, as the notes count: l and i from 1, j from 0."""
    blocks = []
    for l, (rows, columns) in enumerate(shapes(sizes), start=1):
        j, i = np.divmod(np.arange(rows * columns), rows)
        blocks.append(np.column_stack([np.full_like(i, l), i + 1, j]))
    return np.vstack(blocks)
