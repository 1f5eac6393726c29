"""A caller's gradient beside the one that a reading gives, and how far the two may differ for innocent reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nncore.arrays import Array
from nncore.diagnosis.arrangements import Unrolled
from nncore.diagnosis.gradcheck import BLURRED
from nncore.diagnosis.imitation import Fault, Layer, Weighting, layers
from nncore.diagnosis.readings import Reading
from nncore.unroll import roll

COLUMNS: dict[str, Any] = {"b": np.s_[:, 0], "W": np.s_[:, 1:]}  # the biases first: they are quicker
Spot = tuple[int, str]  # a matrix's l, and a key of `COLUMNS`


class Precision(NamedTuple):
    relative: float  # of a result
    absolute: float  # of a number near 1 on the way to it


DOUBLE = Precision(1e-6, 1e-8)  # with room for the 10⁻⁸ that many add before they divide
SINGLE = Precision(5e-5, 1e-6)


class Pair(NamedTuple):
    theirs: Array
    ours: Array
    tolerance: Array

    @property
    def agrees(self) -> bool:
        return bool((np.abs(self.theirs - self.ours) <= self.tolerance).all())

    @property
    def gap(self) -> float:
        """From 0 to 1."""
        size = np.linalg.norm(self.theirs) + np.linalg.norm(self.ours)
        return float(np.nan_to_num(np.linalg.norm(self.theirs - self.ours) / (size or 1), nan=1))


@dataclass(frozen=True, eq=False)
class Comparison:
    reading: Reading
    gradient: Unrolled
    precision: Precision
    is_transposed: bool = False  # unlike the weights, whose arrangement it should share

    @cached_property
    def theirs(self) -> list[Array]:
        return roll(self.gradient.values, self.gradient.sizes)

    @property
    def parts(self) -> str:
        return "W" if self.gradient.arrangement.biases == "none" else "bW"

    def pair(self, layer: Layer, part: str) -> Pair:
        tolerance = self._tolerance(layer.l, layer.weighting, part) + self._kinks(layer, part)
        return Pair(self.theirs[layer.l - 1][COLUMNS[part]], layer.dW if part == "W" else layer.db, tolerance)

    def is_blurred(self, weighting: Weighting) -> bool:
        """Whether a real error could hide in some layer's rounding."""
        return any(
            np.linalg.norm(self._tolerance(l, weighting, "W")) >= BLURRED * np.linalg.norm(theirs[COLUMNS["W"]])
            for l, theirs in enumerate(self.theirs, start=1)
        )

    def pairs(self, weighting: Weighting, faults: Sequence[Fault] = ()) -> Iterator[tuple[Spot, Pair]]:
        for layer in layers(self.reading.forward, weighting, faults):
            yield from (((layer.l, part), self.pair(layer, part)) for part in self.parts)

    def first_mismatch(self, weighting: Weighting, faults: Sequence[Fault] = ()) -> Spot | None:
        return next((spot for spot, pair in self.pairs(weighting, faults) if not pair.agrees), None)

    def _tolerance(self, l: int, weighting: Weighting, part: str) -> Array:
        fixed, summed = (each[COLUMNS[part]] for each in self._allowances(l))
        return fixed + summed / weighting.m + self.precision.absolute * weighting.decay

    def _allowances(self, l: int) -> tuple[Array, Array]:
        """For the printing and the precision of each entry of D⁽ˡ⁾, and for rounding in the sum behind it."""
        if l not in self._known:
            theirs, rounding = np.abs(self.theirs[l - 1]), roll(self.gradient.rounding, self.gradient.sizes)[l - 1]
            fixed = rounding + self.precision.relative * (theirs + np.sqrt(np.mean(theirs**2)))
            self._known[l] = fixed, self.precision.absolute * _sensitivity(self.reading, l)
        return self._known[l]

    @cached_property
    def _known(self) -> dict[int, tuple[Array, Array]]:
        return {}

    def _kinks(self, layer: Layer, part: str) -> Array | float:
        """At z = 0 a ReLU's slope may be taken as 0 or as 1."""
        if (doubt := self.doubt(layer)) is None:
            return 0.0
        return (doubt @ np.abs(layer.a).T if part == "W" else doubt.sum(axis=1)) / layer["weight_divisor"]

    def doubt(self, layer: Layer) -> Array | None:
        """How much of its δ hangs on that choice."""
        if not (above := layer.above):
            return None
        kept, earlier = layer.forward.kept, self.doubt(above)
        doubt = None if earlier is None else np.abs(above.W).T @ earlier * np.abs(above.activation.slope(above.a))
        if above.activation.kinked:
            if ("kinks", above.l) not in kept:
                kept["kinks", above.l] = np.flatnonzero(
                    np.abs(above.z) <= self.precision.absolute * np.abs(above.z).max()
                )
            if len(kinks := kept["kinks", above.l]):
                doubt = np.zeros(above.z.shape) if doubt is None else doubt
                doubt.flat[kinks] += np.abs(above.carried).flat[kinks]
        return doubt


def _sensitivity(reading: Reading, l: int) -> Array:
    """About how far each entry of Δ⁽ˡ⁾ moves if the numbers on the way to it are off by 1."""
    f, L = reading.forward, len(reading.forward.a)
    if ("sensitivity", l) not in f.kept:
        error = 1 + np.sum([np.abs(each).mean(axis=1) for each in (f.z[L], f.a[L], f.y)], axis=0)
        for k in range(L - 1, l, -1):
            slope = np.abs(f.hidden[k].slope(f.a[k][1:])).mean(axis=1)
            error = np.sqrt(f.Theta[k][:, 1:].T ** 2 @ error**2) * np.maximum(slope, 0.05)
        f.kept["sensitivity", l] = np.outer(error, np.abs(f.a[l]).sum(axis=1))
    return f.kept["sensitivity", l]
