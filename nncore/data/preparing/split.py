"""Setting rows aside, so that a model can be judged on examples that it has never seen.

`originals` gives, for each row, the one that it has to stay with: itself, or the first of its copies.
"""

import numpy as np

from nncore.arrays import Indices


def strata_of(Y: np.ndarray, classes: bool) -> Indices:
    """The groups that a split keeps in proportion: the classes, or for amounts up to ten bands of equal size."""
    if classes:
        return Y
    ranks = Y.argsort(kind="stable").argsort()
    return ranks * min(10, max(1, len(Y) // 20)) // len(Y)


def split(strata: Indices, share: float, seed: int, originals: Indices | None = None) -> tuple[Indices, Indices]:
    """The rows to keep and the `share` to set aside, each in rising order. Every group keeps at least one row."""
    if originals is not None:
        firsts, places, sizes = np.unique(originals, return_inverse=True, return_counts=True)
        fits = np.flatnonzero(sizes <= max(share * len(strata) / 2, np.median(sizes)))  # more would swamp the test
        aside = np.isin(places, fits[split(strata[firsts[fits]], share, seed)[1]])
        return np.flatnonzero(~aside), np.flatnonzero(aside)
    rng = np.random.default_rng(seed)
    sizes = np.bincount(strata)
    due = np.minimum(sizes * share, np.maximum(sizes - 1, 0))
    counts = np.floor(due).astype(int)
    owed = max(round(due.sum()), share > 0) - counts.sum()
    neediest = np.argsort(counts - due, kind="stable")
    can_spare = counts < sizes - 1
    rounded_up = neediest[can_spare[neediest]]
    counts[rounded_up[:owed]] += 1

    order = rng.permutation(len(strata))
    order = order[strata[order].argsort(kind="stable")]  # group by group, at random within each
    place = np.arange(len(order)) - (sizes.cumsum() - sizes)[strata[order]]
    aside = place < counts[strata[order]]
    return np.sort(order[~aside]), np.sort(order[aside])


def folds(strata: Indices, count: int, seed: int, originals: Indices) -> list[tuple[Indices, Indices]]:
    """Up to `count` splits, which between them set each row aside once."""
    _, firsts, places = np.unique(originals, return_index=True, return_inverse=True)
    order = np.random.default_rng(seed).permutation(len(firsts))
    turn = order[strata[firsts[order]].argsort(kind="stable")].argsort()[places] % count
    return [(np.flatnonzero(turn != k), np.flatnonzero(turn == k)) for k in range(min(count, len(firsts)))]
