"""Setting rows aside, so that a model can be judged on examples that it has never seen."""

import numpy as np

from nncore.data.grid import Indices


def strata_of(values: np.ndarray, classes: bool) -> Indices:
    """The groups that a split keeps in proportion: the classes, or for amounts up to ten bands of equal size."""
    if classes:
        return values
    ranks = values.argsort(kind="stable").argsort()
    return ranks * min(10, max(1, len(values) // 20)) // len(values)


def split(strata: Indices, share: float, seed: int) -> tuple[Indices, Indices]:
    """The rows to keep and the `share` to set aside, each in rising order. Every group keeps at least one row."""
    rng = np.random.default_rng(seed)
    sizes = np.bincount(strata)
    due = np.minimum(sizes * share, np.maximum(sizes - 1, 0))
    counts = np.floor(due).astype(int)
    owed = max(round(due.sum()), 1) - counts.sum()
    neediest = np.argsort(counts - due, kind="stable")
    counts[neediest[(counts < sizes - 1)[neediest]][:owed]] += 1

    order = rng.permutation(len(strata))
    order = order[strata[order].argsort(kind="stable")]  # group by group, at random within each
    place = np.arange(len(order)) - (sizes.cumsum() - sizes)[strata[order]]
    aside = place < counts[strata[order]]
    return np.sort(order[~aside]), np.sort(order[aside])


def folds(strata: Indices, count: int, seed: int) -> list[tuple[Indices, Indices]]:
    """`count` splits, which between them set each row aside once."""
    order = np.random.default_rng(seed).permutation(len(strata))
    order = order[strata[order].argsort(kind="stable")]
    return [(np.setdiff1d(order, order[k::count]), np.sort(order[k::count])) for k in range(count)]
