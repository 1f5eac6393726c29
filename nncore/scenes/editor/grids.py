"""The editor's boxes as the notation arranges them, and the spreading of a pasted matrix over them."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from nncore.arrays import Array
from nncore.formulas import symbols as s
from nncore.formulas.tree import Formula, Symbol, Words
from nncore.messages import InputError, Message
from nncore.problems.draft import RANGES, Draft, Reading, written
from nncore.problems.typed_numbers import read_matrices
from nncore.scenes.graph import symbol
from nncore.translation import locale


class Grid(NamedTuple):
    label: Formula
    boxes: np.ndarray  # their names
    rows: list[Formula]
    columns: list[Formula]

    @property
    def T(self) -> Grid:
        return Grid(self.label, self.boxes.T, self.columns, self.rows)


def grids(reading: Reading) -> list[list[Grid]]:
    """Those of each layer of weights, and last those of the examples."""
    return [*(_weights(reading, l) for l in range(1, len(reading.sizes))), [_data(reading, letter) for letter in "xy"]]


def _weights(reading: Reading, l: int) -> list[Grid]:
    notation, has_biases = locale().notation, reading.options["bias"] != "none"
    sources, targets = ([symbol(k, i) for i in range(1, reading.sizes[k - 1] + 1)] for k in (l, l + 1))
    boxes = np.array([[f"w{l}.{i}.{j}" for j in range(len(sources) + 1)] for i in range(1, len(targets) + 1)])
    if has_biases and notation.bias_column:
        return [Grid(s.Theta(l), boxes, targets, [Words("1"), *sources])]
    layer = l if notation.has_matrices else None
    weights = Grid(s.Theta(layer), boxes[:, 1:], targets, sources)
    biases = Grid(s.Theta(layer, s.EVERY, 0), boxes[:, :1], targets, [])
    return [grid if notation.has_matrices else grid.T for grid in [weights, biases][: 1 + has_biases]]  # wᵢⱼ: row i


def _data(reading: Reading, letter: str) -> Grid:
    boxes, name = np.array(reading.rows(letter)), s.x if letter == "x" else s.y
    examples: list[Formula] = [Words(str(e)) for e in range(1, reading.m + 1)]
    grid = Grid(
        Symbol("X") if letter == "x" else name, boxes, examples, [name.at(j + 1) for j in range(boxes.shape[1])]
    )
    return grid.T if examples_are_columns() else grid


def with_pastes(draft: Draft, typing: str | None = None) -> tuple[Draft, dict[str, Message]]:
    """Each matrix that stands in one box is spread out from there, or else stays and gets a fault.

    The box in which the visitor is still `typing` is left alone.
    """
    faults = {}
    for grid in chain(*grids(draft.read())):
        for (row, column), box in np.ndenumerate(grid.boxes):
            if box != typing and (matrices := read_matrices(draft[box])):
                try:
                    draft = Draft({**draft.texts, **_placed(matrices, grid.boxes, row, column, draft.read())})
                except InputError as error:
                    faults[str(box)] = error.message
    return draft, faults


def _placed(matrices: list[Array], boxes: np.ndarray, row: int, column: int, reading: Reading) -> dict[str, str]:
    """The first reading that reaches the grid's edge; one that stopped short might be meant for other columns."""
    free = boxes[row:, column:]
    for matrix in matrices:
        by_example = matrix.T if examples_are_columns() else matrix
        if boxes[row, column] in ("x1.1", "y1.1") and (found := _examples(boxes[0, 0][0], by_example, reading)):
            return found
    for matrix in sorted(matrices, key=lambda matrix: matrix.shape != free.shape):
        matrix = (
            matrix.reshape(free.shape) if 1 in free.shape and 1 in matrix.shape and matrix.size == free.size else matrix
        )
        (down, across), (height, width) = matrix.shape, free.shape
        if (across == width and down <= height) or (down, across) in ((height, 1), (1, 1)):
            return {str(free[at]): written(value) for at, value in np.ndenumerate(matrix)}
    shapes = {"given": "{} × {}".format(*matrices[0].shape), "needed": "{} × {}".format(*free.shape)}
    fault = Message("This is {given}, but from here the grid is {needed}.", **shapes)
    if any(matrix.T.shape == free.shape for matrix in matrices):
        fault += Message("If it is the transpose, add ' after its closing bracket.")
    raise InputError("{problem}", problem=fault)


def _examples(letter: str, rows: Array, reading: Reading) -> dict[str, str]:
    """As many examples as were pasted. Targets may stand beside their inputs, as in a spreadsheet."""
    n, K = reading.sizes[0], reading.sizes[-1]
    names = [f"x{{}}.{j}" for j in range(1, n + 1)] * (letter == "x") + [f"y{{}}.{k}" for k in range(1, K + 1)]
    if rows.shape[1] not in ((n, n + K) if letter == "x" else (K,)):
        return {}
    if len(rows) > RANGES["m"][1]:
        raise InputError("The editor holds up to {most} examples.", most=RANGES["m"][1])
    count = {"m": str(max(len(rows), reading.m))}
    return count | {names[j].format(e + 1): written(value) for (e, j), value in np.ndenumerate(rows)}


def examples_are_columns() -> bool:
    return locale().notation.name == "wb"
