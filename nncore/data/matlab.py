"""From a .mat file with X and y, as the course hands out, to a table."""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from nncore.data import limits
from nncore.data.words import listed
from nncore.messages import InputError, Message

HEADER = 128  # bytes
COMPRESSED = 15
NUMBER_TYPES = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13}
NUMBER_CLASSES = range(6, 16)  # not cells, structs, text or sparse matrices


def read_matrices(data: bytes, notes: list[Message]) -> dict[str, np.ndarray]:
    """Columns x1 … xn and y. A one-hot Y becomes the labels 1 … K."""
    found = matrices(data)
    x_name, y_name = (next((name for name in names if name in found), None) for names in ("Xx", "yY"))
    if x_name is None or found[x_name].ndim != 2 or not found[x_name].size:
        raise InputError("A .mat file needs a full, real matrix X, a row an example, and its labels y.")
    if others := [name for name in found if name not in (x_name, y_name)]:
        notes.append(Message("Only X and y were read, and not: {names}.", names=listed(others)))
    X, y = found[x_name], found.get(y_name or "")
    if y is not None:
        y = y.T if len(y) == 1 or len(y) not in X.shape else y
        if len(X) != len(y) == X.shape[1]:
            X = X.T
            notes.append(Message("X has a column for each example, so it was transposed."))
        if y.ndim != 2 or len(y) != len(X):
            raise InputError("X has {rows:,} rows, but y has {labels:,}.", rows=len(X), labels=len(y))
    limits.check_shape(*X.shape)
    columns = {f"x{j}": column for j, column in enumerate(X.T, start=1)}
    if y is not None and y.shape[1] != 1:
        if not (np.isin(y, (0, 1)).all() and (y.sum(axis=1) == 1).all()):
            raise InputError("y must be one column of labels, or one-hot rows.")
        y = y.argmax(axis=1, keepdims=True) + 1
        notes.append(Message("The one-hot rows of y became labels counted from 1."))
    return columns if y is None else columns | {"y": y[:, 0]}


def matrices(data: bytes) -> dict[str, Any]:
    """The real, full matrices in a .mat file, by name."""
    if data[124:HEADER] != b"\x00\x01IM":
        raise InputError("This .mat file is in a format that cannot be read. Save it with save -v7.")
    try:
        return _load(data)
    except InputError:
        raise
    except Exception:
        raise InputError("The file is damaged or cut short. Save or download it again.") from None


def _load(data: bytes) -> dict[str, Any]:
    """SciPy trusts what it is given, so it gets only the matrices, unpacked and looked over."""
    from scipy.io import loadmat

    kept, unpacked = [], 0
    for kind, body in _elements(memoryview(data)[HEADER:], align=1):
        if kind == COMPRESSED:
            whole = zlib.decompressobj().decompress(body, limits.MAX_UNPACKED_BYTES - unpacked + 1)
            unpacked += len(whole)
            limits.check_unpacked(unpacked)
            kind, body = next(_elements(memoryview(whole), align=1))
        (_, flags), *parts = _elements(body, align=8)
        if flags[0] in NUMBER_CLASSES and not flags[1] & 8:  # 8 marks complex numbers
            if len(flags) != 8 or len(parts) != 3 or parts[2][0] not in NUMBER_TYPES:
                raise ValueError("not a matrix")
            kept += [struct.pack("<II", kind, len(body)), body.tobytes()]
    file: Any = io.BytesIO(b"".join([data[:HEADER], *kept]))
    found = loadmat(file)
    return {name: value for name, value in found.items() if not name.startswith("__")}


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
