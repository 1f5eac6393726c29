"""From what a student pastes or uploads to variables, and from their names to what each is."""

import io
import re
import zipfile
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np

from nncore.diagnosis.first_wrong import INTERMEDIATE
from nncore.diagnosis.parameters import PARAMETER, shapes_of
from nncore.diagnosis.printout import LARGEST, Block, read_blocks
from nncore.diagnosis.variables import BIAS, block, in_order
from nncore.messages import InputError, Message
from nncore.unroll import layout_name, parameter_count, shapes
from nncore.validation import numbers

MAX_BYTES = 20_000_000  # of a file, and of an .npz file's contents

COST_NAME = re.compile(r"j|jval|.*\b(?:cost|loss)\b.*", re.IGNORECASE)
GRADIENT_NAMES = [
    r"grad|gradient|grads|gradientVec|deltaVector|DVec",
    r"D_?\d|(?!num).*grad.*|d_?(?:Theta|W|b)_?\d+|nabla.*",
]
ROLES = {  # in a workspace; each with its likeliest names first
    "params": [PARAMETER, "nn_params|theta(?:Vec)?|params|parameters"],
    "X": ["X", "X_?train|train_?X|inputs?|data|features"],
    "Y": ["Y", "Y_?train|train_?Y|labels?|targets?|t"],
    "lam": ["lam|lambda_?|lambd|lmbda|reg"],
}


class Submission(NamedTuple):
    gradient: list[Block]
    cost: Block | None
    cache: list[Block]
    second_column: bool = False  # whether another column of numbers stood to the gradient's left


def read_variables(given: str | bytes) -> list[Block]:
    """Of pasted text, or of the bytes of a .mat, .npy, .npz or text file."""
    return read_blocks(given) if isinstance(given, str) else _read_file(given)


def workspace(blocks: Sequence[Block]) -> dict[str, Any]:
    """The arguments of `diagnose`, among variables that hold a whole network with its examples and its gradient."""
    found: dict[str, Any] = {}
    for role, patterns in ROLES.items():
        named = ([each for each in blocks if re.fullmatch(name, each.name, re.IGNORECASE)] for name in patterns)
        if matching := next(filter(None, named), None):
            found[role] = matching if role == "params" else matching[-1]
    if missing := [{"params": "W1 / Theta1"}.get(role, role) for role in ("params", "X", "Y") if role not in found]:
        raise InputError(
            "No variable is named {missing}. Found: {names}.",
            missing=", ".join(missing),
            names=shapes_of(blocks) or "–",
        )
    every = "|".join(chain(*ROLES.values()))
    rest = [each for each in blocks if not re.fullmatch(every, each.name, re.IGNORECASE)]
    return found | {"grads": rest, "lam": float(found["lam"].values[0]) if "lam" in found else 0.0}


def sorted_out(blocks: Sequence[Block], count: int, is_printed: bool) -> Submission:
    """A gradient of about `count` numbers, and what came with it."""
    cache = [each for each in blocks if INTERMEDIATE.fullmatch(each.name)]
    cost, blocks = _split_off_cost([each for each in blocks if not INTERMEDIATE.fullmatch(each.name)], count)
    blocks = _gradient_blocks(blocks)
    if is_printed:
        blocks = _out_of_a_table(blocks)
    if not blocks:
        raise InputError("There is no gradient here. Give the numbers that your code printed.")
    whole = _joined(blocks)
    if whole.rows == [2] * count:  # the course prints the numerical gradient, and the student's beside it
        return Submission([Block("", [count], whole.values[1::2], whole.rounding[1::2])], cost, cache, True)
    if whole.rows == [1] * (count + 1) and whole.values[0] == 0:  # pandas calls a nameless column 0
        blocks = [Block("", [count], whole.values[1:], whole.rounding[1:])]
    return Submission(blocks, cost, cache)


def misfit(blocks: Sequence[Block], sizes: Sequence[int], weights: Sequence[Block]) -> InputError:
    """For blocks that cannot be the gradient of these weights."""
    n, pairs = sum(len(each.values) for each in weights), zip(blocks, weights, strict=False)
    if len({each.name for each in blocks}) == len(weights) > 1 and (
        odd := [each for each in pairs if each[0].name and len(each[0].values) != len(each[1].values)]
    ):
        return InputError(
            "A gradient has the shape of its parameter, but these differ: {shapes}. Check each sum's axis.",
            shapes=shapes_of(odd[0]),
        )
    count, wanted = sum(len(each.values) for each in blocks), ", ".join("{}×{}".format(*each) for each in shapes(sizes))
    if count == n:
        return InputError(
            "Arrays of these shapes do not fit a {layout} network: {shapes}.",
            layout=layout_name(sizes),
            shapes=shapes_of(blocks),
        )
    return InputError(
        "Expected {n} numbers, from matrices of {shapes}, but found {count}. {cause}",
        n=n,
        shapes=wanted,
        count=count,
        cause=_likely_cause(count, sizes),
    )


def _joined(blocks: Sequence[Block]) -> Block:
    _, rows, values, rounding = zip(*blocks, strict=True)
    return Block("", list(chain(*rows)), np.concatenate(values), np.concatenate(rounding))


def _split_off_cost(blocks: list[Block], count: int) -> tuple[Block | None, list[Block]]:
    """J is the number that is named so, or else one that stands alone beside the arrays, and is one too many."""
    spare = sum(len(each.values) for each in blocks) != count and len(blocks) > 1
    singles = [each for each in blocks if len(each.values) == 1 and each.name in ("", "ans") and spare]
    is_named = any(COST_NAME.fullmatch(each.name) for each in blocks)
    cost, rest = None, []
    for each in blocks:
        alone = not is_named and 0 < len(singles) < len(blocks) and each is singles[0]
        if alone or (COST_NAME.fullmatch(each.name) and each.rows[0] == 1):
            cost, each = each, Block("", each.rows[1:], each.values[1:], each.rounding[1:])
        if each.rows:
            rest.append(each)
    return cost, rest


def _gradient_blocks(blocks: list[Block]) -> list[Block]:
    """A workspace or a log holds much else. Names tell the gradient from the rest, and the order of its layers."""

    def is_named(each: Block, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, each.name, re.IGNORECASE))

    if any(len(each.values) > 1 for each in blocks):
        kept = "|".join([*GRADIENT_NAMES, PARAMETER, BIAS.pattern, r"d?[wb](?:_?(?:h|o|out|hidden|output|y))?|"])
        blocks = [each for each in blocks if len(each.values) > 1 or is_named(each, kept)]
    blocks = list(accumulate(blocks, _named_after))
    named = ([each for each in blocks if is_named(each, pattern)] for pattern in GRADIENT_NAMES)
    return in_order(next(filter(None, named), blocks))


def _named_after(before: Block, each: Block) -> Block:
    """A blank line in the middle of a variable does not end its name."""
    return each._replace(name=each.name or before.name)


def _out_of_a_table(blocks: list[Block]) -> list[Block]:
    if blocks and (table := _without_row_numbers(whole := _joined(blocks))).rows != whole.rows:
        blocks = [table]  # one numbered table, which empty rows had cut up
    return [kept for each in blocks if (kept := _without_row_numbers(each)).values.size]


def _without_row_numbers(each: Block) -> Block:
    """A column that counts up in ones is a table's index. pandas also puts a 0 above the column beside it."""
    start = int(each.rows[:2] == [1, 2] and each.values[0] == 0)
    rows = each.rows[start:]
    if len(rows) < 3 or len(set(rows)) > 1:
        return each
    table = np.arange(start, len(each.values)).reshape(len(rows), -1)
    kept = table[:, (np.diff(each.values[table], axis=0) != 1).any(axis=0)]
    return Block(each.name, [kept.shape[1]] * len(rows), each.values[kept.ravel()], each.rounding[kept.ravel()])


def _likely_cause(count: int, sizes: Sequence[int]) -> Message:
    n, each = parameter_count(sizes), [rows * columns for rows, columns in shapes(sizes)]
    if count == n - sum(sizes[1:]):
        return Message("The bias columns seem to be missing.")
    if count in each:
        return Message("This seems to be the matrix of layer {l} alone.", l=each.index(count) + 1)
    if count == n + sum(size + 1 for size in sizes[:-2]):
        return Message("The bias entry of the hidden {δ} seems not to have been dropped.")
    if count == n - sum(sizes[1:]) + len(sizes) - 1:
        return Message("Each layer's biases seem to have been summed into one number. Give the sum its axis.")
    if count == n + 1:
        return Message("If one of them is J, put “J =” before it, on a line of its own.")
    if count % n == 0:
        return Message("The gradient seems to be here more than once.")
    if count < n:
        return Message("Part of it may not have been copied, or it belongs to another problem.")
    return Message("Other output may have been copied too, or it belongs to another problem.")


def _read_file(data: bytes) -> list[Block]:
    from nncore.data.reading.files import decode  # which need more than NumPy
    from nncore.data.reading.matlab import matrices

    if len(data) > MAX_BYTES:
        raise _too_large()
    if data.startswith((b"MATLAB 7.3", b"Octave-1", b"\x89HDF", b"\x1f\x8b", b"\x80")):
        raise _unreadable()
    if not data.startswith((b"MATLAB", b"\x93NUMPY", b"PK\x03\x04")):  # Octave's own `save` writes text, even to a .mat
        return read_blocks(decode(data)[0]) if data else []
    try:
        arrays = matrices(data) if data.startswith(b"MATLAB") else _npz(data) if data[:1] == b"P" else {"": _npy(data)}
    except InputError:
        raise
    except Exception:  # a damaged file fails in many ways, all of them the same to the student
        raise InputError("This file is damaged, or holds something other than arrays of numbers.") from None
    return [
        _block(name, each) for name, each in arrays.items() if each.size and each.dtype.kind in "biuf" and each.ndim < 3
    ]


def _npy(data: bytes) -> np.ndarray:
    return np.load(io.BytesIO(data), allow_pickle=False)


def _npz(data: bytes) -> dict[str, np.ndarray]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
            raise _too_large()
        if not all(name.endswith(".npy") for name in archive.namelist()):
            raise _unreadable()
        return {
            re.sub(r"^arr_\d+|\.npy$", "", name) or f"[{at}]": _npy(archive.read(name))
            for at, name in enumerate(archive.namelist())
        }


def _too_large() -> InputError:
    return InputError("This file holds more than {limit} MB. A few examples are enough.", limit=MAX_BYTES // 10**6)


def _unreadable() -> InputError:
    return InputError("This kind of file cannot be read. Use save -v7 in Octave or MATLAB, np.savez, or CSV.")


def _block(name: str, array: np.ndarray) -> Block:
    found = block(name, numbers(np.atleast_2d(array), name or "grad", ndim=2))
    if np.abs(found.values).max() >= LARGEST:
        raise InputError("The numbers in this file are far too large to be a gradient.")
    return found
