"""All that it takes to turn a table into X, and h back into answers. A model carries one, and is saved with it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, starmap

import numpy as np
import pandas as pd

from nncore.arrays import Array
from nncore.data import limits
from nncore.data.preparing.encoding import Categories, Encoder


@dataclass(frozen=True)
class Recipe:
    inputs: tuple[Encoder, ...]
    outputs: tuple[Encoder, ...]  # all amounts, or all classes
    targets: tuple[str, ...]  # the outputs' columns; a one-hot target has several
    # The training file:
    columns: tuple[str, ...]  # all of them, to place those of a file with no header
    header: bool = True  # whether it named them
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None

    @property
    def is_classification(self) -> bool:
        return isinstance(self.outputs[0], Categories)

    @property
    def classes(self) -> list[str]:
        """Empty for regression, and for several targets."""
        first, *others = self.outputs
        return list(first.labels) if isinstance(first, Categories) and not others else []

    @property
    def input_names(self) -> list[str]:
        return [name for encoder in self.inputs for name in encoder.names]

    @property
    def output_names(self) -> list[str]:
        return [name for encoder in self.outputs for name in encoder.output_names]

    def by_target(self, h: Array) -> list[Array]:
        """Each target's columns of h, or of Y."""
        return [h[:, place] for place in places(len(encoder.output_names) for encoder in self.outputs)]

    def decode(self, h: Array) -> pd.DataFrame:
        """A column for each target, with a class or an amount in the target's units for each row of h."""
        parts = zip(self.outputs, self.by_target(h), strict=True)
        return pd.DataFrame({encoder.column: encoder.decode(part) for encoder, part in parts})


def encode(encoders: Sequence[Encoder], columns: Iterable[Array | pd.Series], rows: int) -> Array:
    """X, from the values of each encoder's column."""
    widths = [len(encoder.names) for encoder in encoders]
    limits.check_inputs(rows, sum(widths))
    X = np.empty((rows, sum(widths)), order="F")
    for encoder, values, place in zip(encoders, columns, places(widths), strict=True):
        X[:, place] = encoder.encode(values)  # type: ignore[arg-type]
    return X


def places(widths: Iterable[int]) -> Iterator[slice]:
    """Where blocks of these widths lie, side by side."""
    return starmap(slice, pairwise(accumulate(widths, initial=0)))
