"""Unrolling as a student has to write it: the calls for a layout, and what a reshape by rows does."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from nncore.arrays import Indices
from nncore.messages import InputError
from nncore.unroll import parameter_count, places, roll, shapes, unroll


def positions(sizes: Sequence[int], order: Literal["F", "C"] = "F") -> list[Indices]:
    """For each entry of each matrix, the position in the vector (from 0) that a reshape fills it from.

    "F" goes down the columns, as Octave does. "C" goes along the rows, as NumPy does unless told otherwise.
    """
    matrices = roll(np.arange(parameter_count(sizes)), sizes)
    return [matrix.ravel(order="F").reshape(matrix.shape, order=order) for matrix in matrices]


def position(sizes: Sequence[int], l: int, i: int, j: int) -> int:
    """Of Θ⁽ˡ⁾ᵢⱼ in the vector, from 0."""
    if not 1 <= l < len(sizes):
        raise InputError("This layout has no such matrix: l goes from 1 to {last}.", last=len(sizes) - 1)
    if not (1 <= i <= sizes[l] and 0 <= j <= sizes[l - 1]):
        raise InputError(
            "That matrix has no such entry: i goes from 1 to {rows}, and j from 0 to {last}.",
            rows=sizes[l],
            last=sizes[l - 1],
        )
    return parameter_count(sizes[:l]) + j * sizes[l] + i - 1


def lookup(sizes: Sequence[int], l: int, i: int, j: int) -> str:
    """The same weight in Octave and in NumPy."""
    k = position(sizes, l, i, j)
    return f"Theta{l}({i}, {j + 1}) = thetaVec({k + 1})    % Octave\nTheta{l}[{i - 1}, {j}] = theta[{k}]    # NumPy"


def landings(sizes: Sequence[int], order: Literal["F", "C"]) -> Indices:
    """(l, i, j) of the place where a reshape puts each entry of the vector."""
    return places(sizes)[np.argsort(unroll(positions(sizes, order)))]


def scrambled(sizes: Sequence[int]) -> tuple[int, int]:
    """How many weights a reshape by rows puts in another place, and how many of them are biases."""
    home = places(sizes)
    moved = home[(home != landings(sizes, "C")).any(axis=1)]
    return len(moved), int((moved[:, 2] == 0).sum())


def octave_calls(sizes: Sequence[int]) -> str:
    names = "; ".join(f"Theta{l}(:)" for l in range(1, len(sizes)))
    back = [
        f"Theta{l} = reshape(thetaVec({start + 1}:{stop}), {rows}, {columns});"
        for l, start, stop, rows, columns in stretches(sizes)
    ]
    return "\n".join([f"thetaVec = [{names}];", "", *back])


def numpy_calls(sizes: Sequence[int]) -> str:
    names = ", ".join(f"Theta{l}" for l in range(1, len(sizes)))
    back = [
        f'Theta{l} = theta[{start}:{stop}].reshape({rows}, {columns}, order="F")'
        for l, start, stop, rows, columns in stretches(sizes)
    ]
    return "\n".join([f"Thetas = [{names}]", 'theta = np.concatenate([T.ravel(order="F") for T in Thetas])', *back])


def stretches(sizes: Sequence[int]) -> list[tuple[int, int, int, int, int]]:
    """Each matrix's l, its slice of the vector, and its shape."""
    return [
        (l, parameter_count(sizes[:l]), parameter_count(sizes[: l + 1]), *shape)
        for l, shape in enumerate(shapes(sizes), start=1)
    ]
