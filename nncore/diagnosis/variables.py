"""Numbers as people hold them (arrays, tensors, lists, dictionaries, printed text), as a flat list of named blocks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np

from nncore.arrays import Array
from nncore.diagnosis.printout import Block, read_blocks
from nncore.messages import InputError
from nncore.validation import numbers

ROUNDED_DECIMALS = range(3, 9)  # numbers that all end within so many were probably rounded

BIAS = re.compile(r"(?:d_?|grad_?|nabla_)?b(?:ias(?:es)?)?(?:_?\d.*|\[.*|_grad)?|.*\bbias\b.*", re.IGNORECASE)


def blocks_of(held: Any, name: str) -> list[Block]:
    """In the order of the layers, where the names tell it. `name` is for messages."""
    blocks = read_blocks(held) if isinstance(held, str) else list(_walk(held, "", name))
    if not blocks:
        raise InputError("{name} is empty.", name=name)
    return in_order(blocks)


def in_order(blocks: Sequence[Block]) -> list[Block]:
    keys = [
        ([int(digits) for digits in re.findall(r"\d+", each.name)], bool(BIAS.fullmatch(each.name))) for each in blocks
    ]
    if all(layer for layer, _is_bias in keys) and all(keys.count(key) == 1 for key in keys):
        return [blocks[at] for at in sorted(range(len(blocks)), key=keys.__getitem__)]
    return list(blocks)


def array_of(held: Any, name: str) -> np.ndarray:
    """One array, which may hold labels that are no numbers."""
    if isinstance(held, str):
        held, *others = blocks_of(held, name)
        if others:
            raise InputError("{name} must be a single matrix or vector.", name=name)
    try:
        return held.matrix() if isinstance(held, Block) else np.asarray(_untracked(held))
    except ValueError:
        raise InputError("{name} must hold only real numbers, in rows of equal length.", name=name) from None


def block(name: str, array: Array) -> Block:
    """A vector is a row."""
    matrix = np.atleast_2d(array)
    values = matrix.ravel().astype(np.float64)
    decimals = next((count for count in ROUNDED_DECIMALS if np.array_equal(values.round(count), values)), None)
    is_rounded = decimals and not np.array_equal(values.round(ROUNDED_DECIMALS[0] - 1), values)
    return Block(
        name,
        [matrix.shape[1]] * len(matrix),
        values,
        np.full(len(values), 0.5 * 10.0**-decimals if decimals and is_rounded else 0.0),
    )


def _walk(held: Any, name: str, whole: str) -> Iterator[Block]:
    held = _untracked(held)
    if isinstance(held, Block):
        yield held
    elif isinstance(held, Mapping):
        for key, value in held.items():
            yield from _walk(value, f"{name}.{key}" if name else str(key), whole)
    elif (isinstance(held, list | tuple) and not _is_matrix(held)) or isinstance(held, Iterator) or _is_stack(held):
        for at, value in enumerate(held):
            yield from _walk(value, name and f"{name}[{at}]", whole)
    elif held is None:
        raise InputError(
            "{name} holds None. In PyTorch, call backward() first, with no layer frozen.", name=name or whole
        )
    else:
        yield block(name, numbers(np.atleast_2d(held), name or whole, ndim=2))


def _untracked(held: Any) -> Any:
    """A PyTorch tensor as an array."""
    return held.detach().cpu().numpy() if hasattr(held, "detach") else held


def _is_stack(held: Any) -> bool:
    return isinstance(held, np.ndarray) and (held.ndim > 2 or (held.ndim == 1 and held.dtype == object))


def _is_matrix(items: Sequence[Any]) -> bool:
    """Whether plain lists spell out one vector or one matrix."""

    def is_row(row: Any) -> bool:
        return isinstance(row, list | tuple) and all(isinstance(each, Number) for each in row)

    return is_row(items) or (all(map(is_row, items)) and len(set(map(len, items))) == 1)
