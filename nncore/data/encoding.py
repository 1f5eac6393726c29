"""From a column to a network's inputs or outputs. An encoder learns from training rows, and then never changes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from nncore.data.grid import Indices
from nncore.data.words import key, label
from nncore.inputs import Array

FARTHEST = 1e6  # standard deviations; keeps a wild value finite


@dataclass(frozen=True)
class Scale:
    """Numbers, standardised: (x − mean) / spread. A gap counts as the median."""

    column: str
    mean: float
    spread: float
    median: float

    @classmethod
    def learn(cls, column: str, values: Array) -> Self:
        known = values[~np.isnan(values)]
        if not len(known):
            return cls(column, 0.0, 1.0, 0.0)
        size = 2.0 ** (int(np.frexp(np.abs(known).max())[1]) - 1)  # dividing by it is exact, and no square overflows
        known = known / size
        spread = float(known.std()) * size if known.min() < known.max() else 0.0
        return cls(column, float(known.mean()) * size, spread or 1.0, float(np.median(known)) * size)

    @property
    def names(self) -> list[str]:
        return [self.column]

    def encode(self, values: Array) -> Array:
        """(m,) → (m, 1)"""
        with np.errstate(over="ignore"):
            z = (np.where(np.isnan(values), self.median, values) - self.mean) / self.spread
        return z.clip(-FARTHEST, FARTHEST)[:, np.newaxis]

    def decode(self, h: Array) -> Array:
        """(m, 1) → (m,), in the column's own units."""
        return h[:, 0] * self.spread + self.mean


@dataclass(frozen=True)
class Categories:
    """Labels, one-hot. A gap, or a label that training never saw, is all zeros."""

    column: str
    labels: tuple[str, ...]

    @classmethod
    def learn(cls, column: str, values: pd.Series, most: int | None = None) -> Self:
        """The `most` commonest labels in sorted order, each in its commonest spelling."""
        found = spellings(values)
        kept = sorted(found.values(), key=lambda counts: -sum(counts.values()))[:most]
        return cls(column, tuple(sorted((next(iter(counts)) for counts in kept), key=_order)))

    @property
    def names(self) -> list[str]:
        return [f"{self.column} = {name}" for name in self.labels]

    def index(self, values: pd.Series) -> Indices:
        """Each value's place among the labels, or −1."""
        places = {key(name): k for k, name in enumerate(self.labels)}
        codes, distinct = pd.factorize(values)
        return np.array([*(places.get(key(value), -1) for value in distinct), -1])[codes]

    def encode(self, values: pd.Series) -> Array:
        """(m,) → (m, labels)"""
        return (self.index(values)[:, np.newaxis] == np.arange(len(self.labels))).astype(np.float64)


Encoder = Scale | Categories


def spellings(values: pd.Series) -> dict[str, dict[str, int]]:
    """For each distinct label, how often it is written each way, the commonest first."""
    found: dict[str, dict[str, int]] = {}
    for value, count in values.value_counts().items():
        found.setdefault(key(value), {})[label(value)] = count
    return found


def _order(name: str) -> tuple[float, str]:
    """Numbers by size, and then words by the alphabet."""
    is_number = name.lstrip("-").replace(".", "", 1).isdecimal() and name.count("-") <= 1
    return (float(name) if is_number else np.inf), key(name)
