"""From a .mat file, such as the course hands out, to a table."""

import io
import math
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from nncore.data import limits
from nncore.data.lists import label, listed
from nncore.data.reading.files import damaged
from nncore.data.reading.header import column_names
from nncore.messages import InputError, Message

HEADER = 128  # bytes
MATRIX, COMPRESSED = 14, 15
DATA_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18}
CELL, CHAR, SPARSE, OPAQUE = 1, 4, 5, 17
NUMBER_CLASSES = range(6, 16)


def is_mat(data: bytes) -> bool:
    return data.startswith(b"MATLAB ") and b"MAT-file" in data[:30]


def read_mat(data: bytes, notes: list[Message]) -> pd.DataFrame:
    """The columns of X, or else of the largest matrix; then those of y, or else of all that has as many rows."""
    found = _variables(data)
    sizes = {name: value.size for name, value in found.items() if _is_matrix(value) and value.size}
    x_name = next((name for name in "Xx" if name in found), None) or max(
        sizes, key=lambda name: ("train" in name.lower() and name[0] in "Xx", sizes[name]), default=""
    )
    twins = [f"{y}{x_name[1:]}" for y in "yY" if x_name[:1] in "Xx"]  # y_train belongs to X_train
    named = [name for name in [*twins, *"yY"] if name in found and name != x_name][:1]
    if unreadable := [name for name in ([x_name, *named] if named else found) if found.get(name) is None]:
        raise InputError(
            "In this .mat file, {names} cannot be read. Save matrices of real numbers, and labels as numbers or text.",
            names=listed(unreadable),
        )
    if x_name not in sizes:
        raise InputError("A .mat file needs a matrix of real numbers, with a row for each example.")

    X = found[x_name]
    others = {name: found[name] for name in named or found if name != x_name and found[name].ndim == 2}
    lengths = {length for y in others.values() for length in y.shape if length > 1}
    if len(X) not in lengths and X.shape[1] in lengths:
        X = X.T
        notes.append(Message("{name} has a column for each example, so it was transposed.", name=x_name))
    labels = {name: y if len(y) == len(X) else y.T for name, y in others.items() if len(X) in y.shape}
    if named and not labels:
        raise InputError("X has {rows:,} rows, but y has {labels:,}.", rows=len(X), labels=max(found[named[0]].shape))
    if unused := [name for name in found if name != x_name and name not in labels]:
        notes.append(Message("These variables were not read: {names}.", names=listed(unused)))
    if not labels:
        notes.append(Message("No variable holds a label for each row of {name}.", name=x_name))
    limits.check_shape(len(X), X.shape[1] + sum(y.shape[1] for y in labels.values()))

    parts = [_columns(x_name, X, numbered=x_name in "Xx")]
    for name, y in labels.items():
        if y.shape[1] > 1 and _is_matrix(y) and np.isin(y, (0, 1)).all() and (y.sum(axis=1) == 1).all():
            y = y.argmax(axis=1, keepdims=True) + 1
            notes.append(Message("The one-hot rows of {name} became labels counted from 1.", name=name))
        parts.append(_columns(name, y, numbered=False))
    frame = pd.concat(parts, axis=1)
    return frame.set_axis(column_names(list(frame.columns)), axis=1)


def _columns(name: str, matrix: np.ndarray, numbered: bool) -> pd.DataFrame:
    name = name.lower() if len(name) == 1 else name
    names = [f"{name}{j + 1}" for j in range(matrix.shape[1])] if numbered or matrix.shape[1] > 1 else [name]
    return pd.DataFrame(matrix, columns=names)


def _is_matrix(value: np.ndarray | None) -> bool:
    return value is not None and value.ndim == 2 and value.dtype.kind in "biuf"


def matrices(data: bytes) -> dict[str, Any]:
    """The arrays of real numbers in a .mat file, by name."""
    return {name: value for name, value in _variables(data).items() if value is not None and value.dtype.kind in "biuf"}


def _variables(data: bytes) -> dict[str, Any]:
    """Each variable as a full array of numbers or of text, or None if it is something else."""
    if data[124:HEADER] != b"\x00\x01IM":
        raise InputError("This .mat file is in a format that cannot be read. Save it with save -v7.")
    try:
        return _load(data)
    except InputError:
        raise
    except Exception:
        raise damaged() from None


def _load(data: bytes) -> dict[str, Any]:
    """SciPy trusts what it is given, so it gets only plain variables, unpacked and looked over."""
    from scipy.io import loadmat

    names, kept, unpacked = [], [], 0
    for kind, body in _elements(memoryview(data)[HEADER:], align=1):
        if kind == COMPRESSED:
            whole = zlib.decompressobj().decompress(body, limits.MAX_UNPACKED_BYTES - unpacked + 1)
            unpacked += len(whole)
            limits.check_unpacked(unpacked)
            kind, body = next(_elements(memoryview(whole), align=1))
        (_, flags), *parts = _elements(body, align=8)
        names.append(parts[flags[0] != OPAQUE][1].tobytes().decode("latin-1"))
        if names[-1] and _is_plain(body):
            kept += [struct.pack("<II", kind, len(body)), body.tobytes()]
    file: Any = io.BytesIO(b"".join([data[:HEADER], *kept]))
    found: dict[str, Any] = loadmat(file, spmatrix=False)
    limits.check_cells(sum(math.prod(found[name].shape) for name in names if name in found))
    return {name: _full(found[name]) if name in found else None for name in names if name}


def _is_plain(body: memoryview, in_cell: bool = False) -> bool:
    """Whether a variable is real numbers, text, or cells of those. Raises if its parts do not fit its size."""
    (_, flags), *parts = _elements(body, align=8)
    kind, allowed = flags[0], (CHAR,) if in_cell else (CHAR, SPARSE, CELL)
    if (kind not in NUMBER_CLASSES and kind not in allowed) or flags[1] & 8:  # 8 marks complex numbers
        return False
    size, content = math.prod(parts[0][1].cast("i")), parts[2:]
    if len(flags) != 8 or len(content) != {CELL: size, SPARSE: 3}.get(kind, 1):
        raise ValueError("parts are missing")
    if kind == CELL:
        return all(part == MATRIX and (not len(cell) or _is_plain(cell, in_cell=True)) for part, cell in content)
    if any(part not in DATA_TYPES for part, _ in content) or (kind != SPARSE and size > len(content[0][1])):
        raise ValueError("not a matrix")
    return True


def _full(value: Any) -> np.ndarray:
    if not isinstance(value, np.ndarray):
        value.check_format(full_check=True)
        return value.toarray()
    if value.dtype.kind == "U":  # a string for each row, or one row with a letter for each example
        return np.array(list(value[0]) if value.shape == (1,) else value, object).reshape(-1, 1)
    if value.dtype.kind == "O":
        return np.frompyfunc(lambda cell: " ".join(map(label, cell.ravel().tolist())), 1, 1)(value)
    return value


def _elements(data: memoryview, align: int) -> Iterator[tuple[int, memoryview]]:
    """The format's building block: a type, a size, and that many bytes."""
    while len(data):
        kind, size = struct.unpack_from("<II", data)
        if kind >> 16:  # up to four bytes share a word with their type
            yield kind & 0xFFFF, data[4 : 4 + (kind >> 16)]
            size = 0
        elif size > len(data) - 8:
            raise ValueError("cut short")
        else:
            yield kind, data[8 : 8 + size]
        data = data[8 + size + -size % align :]
