"""Rows that are copies of each other. A model that has trained on one has seen them all."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from nncore.arrays import Indices, Mask

CROWDED = 0.05  # a table that holds this share of the rows that its inputs could make repeats some by chance
LARGEST_TRUTH_TABLE = 256


def first_alike(columns: Iterable[Any], rows: Indices) -> Indices:
    """For each of `rows`, the place of the first with the same values. Most stand alone after a column or two."""
    places, groups = np.arange(len(rows)), np.zeros(len(rows), np.int64)
    for column in columns:
        codes, distinct = pd.factorize(column[rows[places]], use_na_sentinel=False)
        groups = pd.factorize(groups * len(distinct) + codes)[0]
        shared = np.bincount(groups)[groups] > 1
        places, groups = places[shared], groups[shared]
        if not len(places):
            break
    first = np.arange(len(rows))
    _, starts, group = np.unique(groups, return_index=True, return_inverse=True)
    first[places] = places[starts[group]]
    return first


def originals(inputs: pd.DataFrame, rows: Indices, targets: Iterable[np.ndarray]) -> tuple[Indices, Mask]:
    """For each of `rows`, the place of the one that it has to stay with; and which are copies of an earlier one.

    A copy has the same targets too. Where there are copies, rows that share only their inputs stay together as well.
    """
    alone, first = np.arange(len(rows)), first_alike((column.array for _, column in inputs.items()), rows)
    distinct = first == alone
    copies = ~distinct if distinct.all() else first_alike([first, *targets], alone) != alone
    agreement = int(copies.sum()) / max(int((~distinct).sum()), 1)
    recurs = np.isin(alone[distinct], first[copies])
    if not copies.any() or _by_chance(inputs, rows[distinct], recurs, always_agree=agreement > 0.9):
        return alone, np.zeros(len(rows), bool)
    return first, copies


def is_truth_table(inputs: pd.DataFrame, rows: Indices) -> bool:
    """Whether the rows are all the combinations of two-valued inputs, each of them once."""
    if not len(rows) == 2 ** inputs.shape[1] <= LARGEST_TRUTH_TABLE:
        return False
    return bool((inputs.iloc[rows].nunique(dropna=False) == 2).all() and not inputs.iloc[rows].duplicated().any())


def _by_chance(inputs: pd.DataFrame, distinct: Indices, recurs: Mask, always_agree: bool) -> bool:
    """Whether the distinct rows that recur are likely ones, going by how common each of their values is."""
    count, chance, seen = len(distinct), np.ones(recurs.sum()), set()
    for _, column in inputs.items():
        codes, values = pd.factorize(column.array[distinct], use_na_sentinel=False)
        if always_agree and len(values) == count >= 10 and column.dtype.kind == "f" and (np.asarray(values) % 1).any():
            return False  # measurements, which could have taken any value
        if hash(codes.tobytes()) not in seen:  # a column that only renames another makes a row no less likely
            seen.add(hash(codes.tobytes()))
            chance *= np.bincount(codes)[codes[recurs]] / count
        if count * np.median(chance) <= CROWDED:
            return False
    return True
