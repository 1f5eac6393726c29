"""All that it takes to turn a table into X, and h back into answers. A model carries one, and is saved with it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, starmap
from typing import Any

import numpy as np
import pandas as pd

from nncore.data import limits
from nncore.data.encoding import Categories, Encoder, Scale
from nncore.data.grid import Indices
from nncore.data.table import Table
from nncore.data.words import key, listed, spans
from nncore.inputs import Array
from nncore.messages import InputError, Message
from nncore.metrics import class_of

FAR = 20  # standard deviations from the training rows' mean


@dataclass(frozen=True)
class Recipe:
    inputs: tuple[Encoder, ...]
    output: Encoder
    columns: tuple[str, ...]  # all of the training file's, to place those of a file with no header
    header: bool = True  # whether that file named them
    numeric_classes: bool = False

    @property
    def classes(self) -> list[str]:
        """Empty for regression."""
        return list(self.output.labels) if isinstance(self.output, Categories) else []

    @property
    def input_names(self) -> list[str]:
        return [name for encoder in self.inputs for name in encoder.names]

    @property
    def output_names(self) -> list[str]:
        """Two classes share one output, which is 1 for the second."""
        return self.output.names[1:] if len(self.classes) == 2 else self.classes or self.output.names

    def encode(self, table: Table, notes: list[Message]) -> Array:
        """X for a new table, whose columns may come in any order."""
        found = self.locate(table)
        if missing := [encoder.column for encoder in self.inputs if encoder.column not in found]:
            raise InputError("The model needs these columns, which are missing: {columns}.", columns=listed(missing))
        X = inputs_of(table, self.inputs, found, np.arange(len(table.frame)), notes)
        far, unusual = np.zeros(len(X), bool), []
        for encoder, place in _places(self.inputs):
            name, block = found[encoder.column], X[:, place]
            if isinstance(encoder, Categories):
                if len(unseen := table.written(name).iloc[np.flatnonzero(~block.any(axis=1))].dropna().unique()):
                    notes.append(
                        Message(
                            "In “{column}”, these were not seen in training and count as gaps: {values}.",
                            column=name,
                            values=listed(unseen),
                        )
                    )
            elif (beyond := np.abs(block[:, 0]) > FAR).any():
                far |= beyond
                unusual.append(name)
        if unusual:
            notes.append(
                Message(
                    "Values in {columns} lie far outside those trained on. Lines: {lines}.",
                    columns=listed(unusual),
                    lines=spans(table.lines[far]),
                )
            )
        return X

    def locate(self, table: Table) -> dict[str, str]:
        """The table's column for each of ours that it has: by name, or by position where either has no names."""
        theirs = table.names
        features = [encoder.column for encoder in self.inputs]
        if not table.header or not (self.header or set(features) <= set(theirs)):
            return self._by_position(table, features)
        exact = set(theirs) & set(self.columns)
        others = [name for name in theirs if name not in exact]
        uses = Counter(map(_loosely, others))
        loose = {_loosely(name): name for name in others if uses[_loosely(name)] == 1}
        matched = {name: name if name in exact else loose.pop(_loosely(name), None) for name in self.columns}
        return {ours: name for ours, name in matched.items() if name is not None}

    def _by_position(self, table: Table, features: list[str]) -> dict[str, str]:
        """A skipped, empty column may have been one of ours, or only a stray separator. Both readings have to agree."""
        spaced = table.names
        for at in table.empty:
            spaced.insert(at, "")
        without_target = [name for name in self.columns if name != self.output.column]
        layouts = {len(ours): ours for ours in (features, without_target, self.columns)}
        readings = [
            {name: col for name, col in zip(layouts[len(theirs)], theirs, strict=True) if col and name in features}
            for theirs in (table.names, spaced)
            if len(theirs) in layouts
        ]
        if not readings:
            raise InputError(
                "Without names, columns are matched by position. The file has {count}, and the model needs {needed}.",
                count=len(table.names),
                needed=len(self.columns) - 1,
            )
        if readings[0] != readings[-1]:
            raise InputError(
                "The file has empty columns and no names, so its columns cannot be matched. "
                "Add a header, or write NA in the gaps."
            )
        return readings[0]

    def decode(self, h: Array) -> pd.Series:
        """The answer in each row of h: a class, or an amount in the target's units."""
        if isinstance(self.output, Scale):
            return pd.Series(self.output.decode(h), name=self.output.column)
        labels = pd.Series(self.classes, name=self.output.column)
        return (pd.to_numeric(labels) if self.numeric_classes else labels).iloc[class_of(h)].reset_index(drop=True)


def inputs_of(
    table: Table, encoders: Sequence[Encoder], names: Mapping[str, str], rows: Indices, notes: list[Message]
) -> Array:
    """X for the given rows, to train on or to predict. `names` maps encoders' columns to the table's."""
    width = sum(len(encoder.names) for encoder in encoders)
    limits.check_inputs(len(rows), width)
    X, gaps = np.empty((len(rows), width), order="F"), []
    for encoder, place in _places(encoders):
        name = names[encoder.column]
        values: Any = table.numbers(name, notes)[rows] if isinstance(encoder, Scale) else table.written(name).iloc[rows]
        X[:, place] = encoder.encode(values)
        if pd.isna(values).any():
            gaps.append(name)
    if gaps:
        notes.append(Message("Gaps were filled in: {columns}.", columns=listed(gaps)))
    return X


def _places(encoders: Sequence[Encoder]) -> Iterator[tuple[Encoder, slice]]:
    """Each encoder with its columns of X."""
    edges = accumulate((len(encoder.names) for encoder in encoders), initial=0)
    return zip(encoders, starmap(slice, pairwise(edges)), strict=True)


def _loosely(name: str) -> str:
    return key(name).replace("_", "").replace(" ", "")
