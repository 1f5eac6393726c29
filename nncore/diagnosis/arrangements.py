"""The ways in which people arrange a network's weights, or their gradient, in arrays."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, product
from typing import Literal, NamedTuple

import numpy as np

from nncore.arrays import Array, Indices
from nncore.diagnosis.printout import Block
from nncore.diagnosis.variables import BIAS
from nncore.messages import InputError
from nncore.unroll import parameter_count, roll

Biases = Literal["first", "last", "after each", "before each", "after all", "before all", "none"]
BIASES: tuple[Biases, ...] = ("first", "last", "after each", "before each", "after all", "before all", "none")
WORDS = [  # that a caller can say, of which each group's exclude one another
    ("bias-first", "bias-last", "bias-apart", "bias-none"),
    ("out-in", "in-out"),
    ("by-rows", "by-columns"),
    ("examples-as-rows", "examples-as-columns"),
    ("labels-from-0", "labels-from-1"),
]


class Part(NamedTuple):
    """One array."""

    l: int
    holds: str  # "W", "b", or "Wb" for both
    positions: Indices  # in θ, of each of its entries


class Arrangement(NamedTuple):
    biases: Biases = "first"  # a column of each matrix, or vectors among them
    transposed: bool = False  # a row for each unit that feeds, and so in a flat vector: column by column
    backwards: bool = False  # the last layer first

    @property
    def is_packed(self) -> bool:
        return self.biases in ("first", "last")

    def words(self, is_flat: bool) -> set[str]:
        bias = self.biases if self.is_packed or self.biases == "none" else "apart"
        return {f"bias-{bias}", WORDS[1 + is_flat][self.transposed]}

    def slots(self, count: int) -> list[tuple[int, str]]:
        """The layer of each array in turn, and what it holds, for a network of `count` matrices."""
        ls = range(1, count + 1)[:: -1 if self.backwards else 1]
        if self.is_packed or self.biases == "none":
            return [(l, "Wb" if self.is_packed else "W") for l in ls]
        pair = "Wb" if self.biases.startswith("after") else "bW"
        return list(product(ls, pair)) if self.biases.endswith("each") else [(l, each) for each in pair for l in ls]

    def parts(self, sizes: Sequence[int]) -> list[Part]:
        index, parts = roll(np.arange(parameter_count(sizes)), sizes), []
        for l, holds in self.slots(len(index)):
            whole = np.roll(index[l - 1], -1, axis=1) if self.biases == "last" else index[l - 1]
            held = {"Wb": whole, "W": whole[:, 1:], "b": whole[:, :1]}[holds]
            parts.append(Part(l, holds, held.T if self.transposed else held))
        return parts


class Unrolled(NamedTuple):
    """One way to read some blocks. Biases that are not there are 0."""

    arrangement: Arrangement
    sizes: tuple[int, ...]
    values: Array
    rounding: Array
    names: list[str]  # of the arrangement's parts; none if the blocks are a flat vector

    @property
    def is_flat(self) -> bool:
        return not self.names


def checked_words(said: str | Collection[str] | None) -> set[str]:
    words = set(said.replace(",", " ").split() if isinstance(said, str) else said or ())
    if unknown := words - {*chain(*WORDS)}:
        raise InputError(
            "{name} must be one of {options}; got {value!r}.",
            name="arrangement",
            options=", ".join(chain(*WORDS)),
            value=unknown.pop(),
        )
    return words


def agrees(found: Collection[str], said: Collection[str]) -> bool:
    return all(len({*group} & {*found, *said}) < 2 for group in WORDS if {*group} & {*found})


def weight_readings(blocks: Sequence[Block], layouts: Collection[tuple[int, ...]] = ()) -> Iterator[Unrolled]:
    """Every way in which these could be a network's weights, the usual first. `layouts` are for a flat vector."""
    for arrangement in (Arrangement(biases, transposed) for biases in BIASES for transposed in (False, True)):
        for sizes in _layouts(blocks, arrangement):
            parts = arrangement.parts(sizes)
            if all(map(_has_shape, blocks, parts, strict=True)) and all(map(_has_name, blocks, parts, strict=True)):
                yield _unrolled(blocks, arrangement, sizes, parts, [each.name for each in blocks])
    if len(blocks) == 1 and blocks[0].is_vector:
        for sizes, biases, transposed in product(layouts, BIASES, (True, False)):
            parts = (arrangement := Arrangement(biases, transposed)).parts(sizes)
            if sum(part.positions.size for part in parts) == len(blocks[0].values):
                yield _unrolled(blocks, arrangement, sizes, parts, [])


def gradient_readings(blocks: Sequence[Block], sizes: tuple[int, ...], has_biases: bool) -> list[Unrolled]:
    """Every way in which these could be the gradient of such a network. Shapes decide as far as they can."""
    options = [
        (arrangement, arrangement.parts(sizes))
        for backwards, biases, transposed in product((False, True), BIASES, (False, True))
        if (biases != "none") == has_biases and (arrangement := Arrangement(biases, transposed, backwards))
    ]
    if sum(len(each.values) for each in blocks) != sum(part.positions.size for part in options[0][1]):
        return []

    def matches(parts: list[Part], fits: Callable[[Block, Part], bool]) -> bool:
        return (
            len(parts) == len(blocks)
            and all(map(fits, blocks, parts, strict=True))
            and all(map(_has_name, blocks, parts, strict=True))
        )

    for fits in (_has_shape, _has_size) if len(blocks) > 1 or not blocks[0].is_vector else ():
        if found := [each for each in options if matches(each[1], fits)]:
            return [_unrolled(blocks, way, sizes, parts, [each.name for each in blocks]) for way, parts in found]
    rows = list(chain(*(each.rows for each in blocks)))  # matrices that were printed with nothing between them
    if found := [each for each in options if rows == [len(row) for part in each[1] for row in part.positions]]:
        return [_unrolled(blocks, way, sizes, parts, [""] * len(parts)) for way, parts in found]
    if sum(bool(each.shape) and not each.is_vector for each in blocks) > 1:
        return []
    return [
        _unrolled(blocks, way, sizes, parts, [])
        for way, parts in sorted(options, key=lambda each: not each[0].transposed)
    ]


def _layouts(blocks: Sequence[Block], arrangement: Arrangement) -> Iterator[tuple[int, ...]]:
    """Those that the sizes of the arrays allow."""
    slots = arrangement.slots(len(blocks) // len(arrangement.slots(1)))
    if len(slots) != len(blocks):
        return
    weights = [each for each, (_l, holds) in zip(blocks, slots, strict=True) if holds != "b"]
    for first in dict.fromkeys(weights[0].shape or ()):
        sizes = [first - arrangement.is_packed]
        for each in weights:
            sizes.append(len(each.values) // max(sizes[-1] + arrangement.is_packed, 1))
        if min(sizes) > 0:
            yield tuple(sizes)


def _has_shape(block: Block, part: Part) -> bool:
    return block.shape == part.positions.shape or (min(part.positions.shape) == 1 and _has_size(block, part))


def _has_size(block: Block, part: Part) -> bool:
    return (block.is_vector or not block.shape) and len(block.values) == part.positions.size


def _has_name(block: Block, part: Part) -> bool:
    """Whether its name allows it to be that part."""
    if re.match(r"(?:d_?)?theta", block.name, re.IGNORECASE):
        return part.holds != "b"
    return part.holds == "b" or not BIAS.fullmatch(block.name)


def _unrolled(
    blocks: Sequence[Block], arrangement: Arrangement, sizes: tuple[int, ...], parts: list[Part], names: list[str]
) -> Unrolled:
    index, (values, rounding) = (
        np.concatenate([part.positions.ravel() for part in parts]),
        np.zeros((2, parameter_count(sizes))),
    )
    values[index] = np.concatenate([each.values for each in blocks])
    rounding[index] = np.concatenate([each.rounding for each in blocks])
    return Unrolled(arrangement, sizes, values, rounding, names)
