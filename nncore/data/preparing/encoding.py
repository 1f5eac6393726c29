"""From a column to a network's inputs or outputs. An encoder learns from training rows, and then never changes."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.arrays import Array, Indices
from nncore.data.lists import label, listed
from nncore.data.spelling import Style, key
from nncore.messages import Message
from nncore.training.metrics import class_of

FARTHEST = 1e6  # standard deviations; keeps a wild value finite


@dataclass(frozen=True)
class Scale:
    """Numbers, standardised: (x − mean) / spread. A gap counts as the median."""

    column: str
    mean: float
    spread: float
    median: float
    style: Style

    @classmethod
    def learn(cls, column: str, values: Array, style: Style) -> Self:
        known = values[~np.isnan(values)]
        if not len(known):
            return cls(column, 0.0, 1.0, 0.0, style)
        if style.unit == "" and np.abs(known).max() <= 1:
            style = replace(style, fractions=1)  # a later 12% is 0.12
        size = 2.0 ** (int(np.frexp(np.abs(known).max())[1]) - 1)  # dividing by it is exact, and no square overflows
        known = known / size
        spread = float(known.std()) * size if known.min() < known.max() else 0.0
        return cls(column, float(known.mean()) * size, spread or 1.0, float(np.median(known)) * size, style)

    @property
    def names(self) -> list[str]:
        return [self.column]

    output_names = names

    def encode(self, values: Array) -> Array:
        """(m,) → (m, 1)"""
        with np.errstate(over="ignore"):
            z = (np.where(np.isnan(values), self.median, values) - self.mean) / self.spread
        return z.clip(-FARTHEST, FARTHEST)[:, np.newaxis]

    as_outputs = encode

    def decode(self, h: Array) -> pd.Series:
        """(m, 1) → (m,), in the column's own units."""
        return pd.Series(h[:, 0] * self.spread + self.mean, name=self.column)


@dataclass(frozen=True)
class Categories:
    """Labels, one-hot. A gap, or a label that training never saw, is all zeros."""

    column: str
    labels: tuple[str, ...]
    numeric: bool = False  # whether they are answered as numbers

    @classmethod
    def learn(cls, column: str, values: pd.Series, most: int | None = None) -> Self:
        """The `most` commonest labels in sorted order, each in its commonest spelling."""
        found = spellings(values)
        kept = sorted(found.values(), key=lambda counts: -sum(counts.values()))[:most]
        return cls(column, tuple(sorted((next(iter(counts)) for counts in kept), key=_order)), is_numeric_dtype(values))

    @property
    def names(self) -> list[str]:
        return [f"{self.column} = {name}" for name in self.labels]

    @property
    def output_names(self) -> list[str]:
        """As a target, two classes share one output, which is 1 for the second."""
        return self.names[1:] if len(self.labels) == 2 else list(self.labels)

    @property
    def is_flag(self) -> bool:
        """With one label, a gap is the other answer, and not a lack of one."""
        return len(self.labels) == 1

    def index(self, values: pd.Series) -> Indices:
        """Each value's place among the labels, or −1."""
        places = {key(name): k for k, name in enumerate(self.labels)}
        codes, distinct = pd.factorize(values)
        return np.array([*(places.get(key(value), -1) for value in distinct), -1])[codes]

    def encode(self, values: pd.Series) -> Array:
        """(m,) → (m, labels)"""
        return (self.index(values)[:, np.newaxis] == np.arange(len(self.labels))).astype(np.float64)

    def as_outputs(self, places: Indices) -> Array:
        """The classes' places (m,) → (m, outputs)"""
        return (places[:, np.newaxis] == np.arange(len(self.labels) == 2, len(self.labels))).astype(np.float64)

    def decode(self, h: Array) -> pd.Series:
        """(m, outputs) → each row's class."""
        labels = pd.Series(self.labels, name=self.column)
        return (pd.to_numeric(labels) if self.numeric else labels).iloc[class_of(h)].reset_index(drop=True)


Encoder = Scale | Categories


def spellings(values: pd.Series) -> dict[str, dict[str, int]]:
    """For each distinct label, how often it is written each way, the commonest first."""
    found: dict[str, dict[str, int]] = {}
    for value, count in values.value_counts().items():
        found.setdefault(key(value), {})[label(value)] = count
    return found


def merged(name: str, values: pd.Series) -> list[Message]:
    """A note of the spellings that count as one label, if there are any."""
    same = [" = ".join(counts) for counts in spellings(values).values() if len(counts) > 1]
    note = Message("In “{column}”, these spellings count as one: {values}.", column=name, values=listed(same))
    return [note] if same else []


def _order(name: str) -> tuple[float, str]:
    """Numbers by size, and then words by the alphabet."""
    is_number = name.lstrip("-").replace(".", "", 1).isdecimal() and name.count("-") <= 1
    return (float(name) if is_number else np.inf), key(name)
