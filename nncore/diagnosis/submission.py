"""From what a student pastes or uploads to an unrolled gradient, and J if they gave it."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np

from nncore.arrays import Array, Indices
from nncore.data.reading.files import decode
from nncore.diagnosis.printout import LARGEST, Block, read_blocks
from nncore.messages import InputError, Message
from nncore.unroll import parameter_count, shapes, unroll
from nncore.validation import numbers

MAX_BYTES = 100_000
MAX_NUMBERS = 10_000  # a larger array in a file is not the gradient

COST_NAME = re.compile(r"j|jval|.*\b(?:cost|loss)\b.*", re.IGNORECASE)
GRADIENT_NAMES = [r"grad|gradient|grads|gradientVec|deltaVector|DVec", r"D_?\d|(?!num).*grad.*|d_?Theta\d"]


@dataclass(frozen=True)
class Submission:
    gradient: Array
    rounding: Array  # how far each entry may be off just from being printed
    cost: float | None = None
    cost_rounding: float = 0.0
    second_column: bool = False  # whether another column of numbers stood to its left


def read_submission(given: str | bytes, sizes: Sequence[int]) -> Submission:
    """Reads pasted text, or the bytes of a .mat, .npy or text file, for a network of this layout."""
    blocks = read_blocks(given) if isinstance(given, str) else _read_file(given)
    cost, blocks = _split_off_cost(blocks)
    blocks = _gradient_blocks(blocks)
    if blocks and (table := _without_row_numbers(whole := _joined(blocks))).rows != whole.rows:
        blocks = [table]  # one numbered table, which empty rows had cut up
    blocks = [kept for block in blocks if (kept := _without_row_numbers(block)).values.size]
    if not blocks:
        raise InputError("There is no gradient here. Give the numbers that your code printed.")
    _, _, values, rounding = _joined(blocks)
    order = _unrolled_order(blocks, sizes)
    J, J_rounding = (float(cost.values[0]), float(cost.rounding[0])) if cost else (None, 0.0)
    return Submission(values[order], rounding[order], J, J_rounding, second_column=len(values) == 2 * len(order))


def _joined(blocks: list[Block]) -> Block:
    _, rows, values, rounding = zip(*blocks, strict=True)
    return Block("", list(chain(*rows)), np.concatenate(values), np.concatenate(rounding))


def _split_off_cost(blocks: list[Block]) -> tuple[Block | None, list[Block]]:
    """J is the number that is named so, or else one that stands alone beside the arrays."""
    cost, rest = None, []
    singles = [block for block in blocks if len(block.values) == 1]
    for block in blocks:
        alone = len(singles) == 1 < len(blocks) and block is singles[0] and block.name in ("", "ans")
        if alone or (COST_NAME.fullmatch(block.name) and block.rows[0] == 1):
            cost, block = block, Block("", block.rows[1:], block.values[1:], block.rounding[1:])
        if block.rows:
            rest.append(block)
    return cost, rest


def _gradient_blocks(blocks: list[Block]) -> list[Block]:
    """A workspace or a log holds much else. Names tell the gradient from the rest, and the order of its layers."""
    if any(len(block.values) > 1 for block in blocks):
        blocks = [block for block in blocks if len(block.values) > 1 or not block.name]
    blocks = list(accumulate(blocks, _named_after))
    for pattern in GRADIENT_NAMES:
        if named := [block for block in blocks if re.fullmatch(pattern, block.name, re.IGNORECASE)]:
            return sorted(named, key=lambda block: re.findall(r"\d", block.name))
    return blocks


def _named_after(before: Block, block: Block) -> Block:
    """A blank line in the middle of a variable does not end its name."""
    return block._replace(name=block.name or before.name)


def _without_row_numbers(block: Block) -> Block:
    """A column that counts up in ones is a table's index. pandas also puts a 0 above the column beside it."""
    start = int(block.rows[:2] == [1, 2] and block.values[0] == 0)
    rows = block.rows[start:]
    if len(rows) < 3 or len(set(rows)) > 1:
        return block
    table = np.arange(start, len(block.values)).reshape(len(rows), -1)
    kept = table[:, (np.diff(block.values[table], axis=0) != 1).any(axis=0)]
    return Block(block.name, [kept.shape[1]] * len(rows), block.values[kept.ravel()], block.rounding[kept.ravel()])


def _unrolled_order(blocks: list[Block], sizes: Sequence[int]) -> Indices:
    """Where each entry of the unrolled gradient stands among all the numbers, counted in reading order."""
    wanted, n = shapes(sizes), parameter_count(sizes)
    rows = _joined(blocks).rows
    everything = np.arange(sum(rows))

    def printed_as(matrices: list[tuple[int, int]]) -> bool:
        return rows == [columns for count, columns in matrices for _ in range(count)]

    for step in (1, -1):  # backpropagation finds the last matrix first
        if printed_as(ordered := wanted[::step]):
            parts = np.split(everything, np.cumsum([count * columns for count, columns in ordered])[:-1])
            return unroll([part.reshape(shape) for part, shape in zip(parts, ordered, strict=True)][::step])
    if rows == [2] * n:  # the course prints the numerical gradient, and the student's beside it
        return everything[1::2]
    if rows == [1] * (n + 1) and blocks[0].values[0] == 0:  # pandas calls a nameless column 0
        return everything[1:]
    grids = {block.shape for block in blocks if block.shape and min(block.shape) > 1}
    if len(everything) == n and len(grids) < 2 and not printed_as([(columns, count) for count, columns in wanted]):
        return everything

    raise InputError(
        "Expected {n} numbers, from matrices of {shapes}, but found {count}. {cause}",
        n=n,
        shapes=", ".join(f"{count}×{columns}" for count, columns in wanted),
        count=len(everything),
        cause=_likely_cause(len(everything), sizes),
    )


def _likely_cause(count: int, sizes: Sequence[int]) -> Message:
    n, each = parameter_count(sizes), [rows * columns for rows, columns in shapes(sizes)]
    if count == n:
        return Message("The matrices have other shapes. Are they transposed?")
    if count == n - sum(sizes[1:]):
        return Message("The bias columns seem to be missing.")
    if count in each:
        return Message("This seems to be the matrix of layer {l} alone.", l=each.index(count) + 1)
    if count == n + sum(size + 1 for size in sizes[:-2]):
        return Message("The bias entry of the hidden {δ} seems not to have been dropped.")
    if count == n + 1:
        return Message("If one of them is J, put “J =” before it, on a line of its own.")
    if count % n == 0:
        return Message("The gradient seems to be here more than once.")
    if count < n:
        return Message("Part of it may not have been copied, or it belongs to another problem.")
    return Message("Other output may have been copied too, or it belongs to another problem.")


def _read_file(data: bytes) -> list[Block]:
    from nncore.data.reading.matlab import matrices  # which needs more than NumPy

    if len(data) > MAX_BYTES:
        raise InputError("This file is larger than {limit} kB. Save only the gradient.", limit=MAX_BYTES // 1000)
    if data.startswith((b"MATLAB 7.3", b"Octave-1", b"\x89HDF", b"\x1f\x8b", b"PK\x03\x04", b"\x80")):
        raise InputError("This kind of file cannot be read. Use save -v7 in Octave or MATLAB, np.save, or CSV.")
    if not data.startswith((b"MATLAB", b"\x93NUMPY")):  # Octave's own `save` writes text, even to a .mat
        return read_blocks(decode(data)[0]) if data else []
    try:
        arrays = matrices(data) if data.startswith(b"MATLAB") else {"": np.load(io.BytesIO(data), allow_pickle=False)}
    except Exception:  # a damaged file fails in many ways, all of them the same to the student
        raise InputError("This file is damaged, or holds something other than arrays of numbers.") from None
    return [_block(name, array) for name, array in arrays.items() if 0 < array.size <= MAX_NUMBERS]


def _block(name: str, array: np.ndarray) -> Block:
    matrix = numbers(np.atleast_2d(array), name or "grad", ndim=2)
    values = matrix.ravel().astype(np.float64)
    if np.abs(values).max() >= LARGEST:
        raise InputError("The numbers in this file are far too large to be a gradient.")
    precision = float(np.finfo(array.dtype).eps) if array.dtype.kind == "f" else 0.0
    return Block(name, [matrix.shape[1]] * len(matrix), values, precision * np.abs(values))
