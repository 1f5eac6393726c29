"""Reasons to doubt a score: columns that give the target away, and targets so extreme that they decide it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.arrays import Array, Indices, Mask

FEWEST_ROWS = 20  # in fewer, anything can seem to give anything away
MOST_ROWS = 20_000  # that are enough to look at
MOST_PARTS = 12
EXACT = 1e-4  # the share of the target's variance that rounding may leave unexplained


def is_copy(column: pd.Series, rows: Indices, y: np.ndarray, classes: bool) -> bool:
    """Whether a column, in these rows, is the target under another name."""
    for step in (1 + len(y) // 200, 1):  # a few rows rule out nearly every column, and cheaply
        codes, distinct = pd.factorize(column.array[rows[::step]])
        codes, target = codes[codes >= 0], y[::step][codes >= 0]
        if not classes:
            same = np.array_equal(np.asarray(distinct)[codes], target)
        else:
            same = len(np.unique(codes * (y.max() + 1) + target)) == len(distinct) == len(np.unique(target))
        if not same:
            return False
    return len(codes) >= max(len(y) / 2, max(FEWEST_ROWS, 5 * len(distinct)) if classes else 10)


def giveaways(inputs: pd.DataFrame, y: np.ndarray, classes: bool) -> list[list[str]]:
    """The sets of columns from which the target follows by a simple rule."""
    columns = {str(name): column for name, column in inputs.items()}
    if len(y) < FEWEST_ROWS or y.min() == y.max():
        return []
    if classes:
        found = [[name] for name, column in columns.items() if _tells_class(column, y)]
        return found or [flags for flags in [_any_of_flags(columns, y)] if flags]
    some = slice(None, None, 1 + len(y) // 2_000)
    numbers = {name: column.iloc[some] for name, column in columns.items() if is_numeric_dtype(column)}
    numbers = {name: column for name, column in numbers.items() if np.isfinite(column).mean() > 0.8}
    found = []
    while numbers and len(found) < 3:
        names, X = np.array(list(numbers), object), np.column_stack(list(numbers.values())).astype(np.float64)
        with np.errstate(all="ignore"):
            parts = _sum_of(X, y[some]) or _sum_of(np.log(X), np.log(y[some]))  # a product is a sum of logarithms
        if not parts:
            break
        found.append(list(names[sorted(parts)]))
        numbers = {name: column for name, column in numbers.items() if name not in found[-1]}
    return found


def _tells_class(column: pd.Series, y: Indices) -> bool:
    """Whether each of its values, or each stretch of them as with marks and grades, goes with one class."""
    for step in (1 + len(y) // 200, 1):
        values, classes = column.iloc[::step], y[::step]
        codes, distinct = pd.factorize(values, sort=is_numeric_dtype(values), use_na_sentinel=False)
        pairs, counts = np.unique(codes * (y.max() + 1) + classes, return_counts=True)
        value, kind = np.divmod(pairs, y.max() + 1)
        usual = np.zeros(len(distinct), int)
        usual[value[counts.argsort()]] = kind[counts.argsort()]  # the commonest class is written last
        wrong = np.bincount(classes[usual[codes] != classes], minlength=y.max() + 1)
        if wrong.sum() > (0.005 if step == 1 else 0.03) * len(classes):
            return False
        in_stretches = len(y) >= 50 and is_numeric_dtype(values) and np.count_nonzero(np.diff(usual)) <= y.max()
        if 5 * len(distinct) > len(y) and not in_stretches:
            return False
    return bool((wrong <= 0.05 * np.bincount(y)).all() and np.sort(np.bincount(y))[-2] >= 5)


def _any_of_flags(columns: Mapping[str, pd.Series], y: Indices) -> list[str]:
    """Two-valued columns, each of which settles the class when it is raised, and which cover all but one class."""
    sizes, flags = np.bincount(y), dict[tuple[str, int], Mask]()
    for name, column in columns.items():
        if column.iloc[:200].nunique(dropna=False) <= 2:
            codes, distinct = pd.factorize(column, use_na_sentinel=False)
            flags |= {(name, k): codes == k for k in range(2) if len(distinct) == 2}
    settling: dict[int, dict[str, Mask]] = {}
    for (name, _), raised in flags.items():
        counts = np.bincount(y[raised], minlength=len(sizes))
        k = int(counts.argmax())
        if counts[k] == counts.sum() and (sizes[k] / len(y)) ** counts[k] < 0.2 / len(flags):  # hardly by chance
            settling.setdefault(k, {})[name] = raised
    covered = [
        found
        for k, found in settling.items()
        if len(found) <= MOST_PARTS and np.any(list(found.values()), axis=0).sum() >= 0.95 * sizes[k]
    ]
    names = {name for found in covered for name in found}
    return [name for name in columns if name in names] if len(covered) >= np.count_nonzero(sizes) - 1 else []


def _sum_of(X: Array, y: Array) -> list[int]:
    """The few columns of which y is a weighted sum, but for rounding and a few slips. Empty if there are none."""
    usable = np.flatnonzero(np.isfinite(X).mean(axis=0) > 0.8)
    rows = np.isfinite(y) & np.isfinite(X[:, usable]).all(axis=1)
    if rows.sum() < FEWEST_ROWS or not len(usable):
        return []
    X, y = X[rows][:, usable], y[rows]
    X, y = X / np.abs(X).max(axis=0, initial=1e-300), y / np.abs(y).max(initial=1e-300)
    parts, left = _best_columns(X, y)
    typical = np.abs(left) <= np.quantile(np.abs(left), 0.97)
    X, y = X[typical], y[typical]
    if not parts or np.mean(y == np.median(y)) > 0.9 or _unexplained(X[:, parts], y) > EXACT:
        return []
    limit = min(EXACT, 1e-12 + 2 * _unexplained(X[:, parts], y))
    for part in parts[::-1]:
        if _unexplained(X[:, [j for j in parts if j != part]], y) <= limit:
            parts.remove(part)
    return usable[parts].tolist()


def _best_columns(X: Array, y: Array) -> tuple[list[int], Array]:
    """Forward selection: the column that explains most of what is left, again and again. Also gives what is left."""
    X, left, parts = X - X.mean(axis=0), y - y.mean(), list[int]()
    for _ in range(min(MOST_PARTS, X.shape[1], len(y) // 5)):
        sizes = np.einsum("ij,ij->j", X, X)
        gains = np.where(sizes > 1e-20, (left @ X) ** 2 / sizes, 0)
        if not gains.any():
            break
        parts.append(int(gains.argmax()))
        direction = X[:, parts[-1]] / np.sqrt(sizes[parts[-1]])
        left, X = left - direction * (direction @ left), X - np.outer(direction, direction @ X)
    return parts, left


def _unexplained(X: Array, y: Array) -> float:
    """1 − R² of the least-squares fit."""
    X = np.column_stack([np.ones(len(y)), X])
    return float(np.var(y - X @ np.linalg.lstsq(X, y)[0]) / np.var(y))


def extremes(y: Array) -> Indices:
    """The few rows, if any, whose targets make up most of the variance."""
    distance = np.abs(y / np.abs(y).max() - np.median(y) / np.abs(y).max())
    farthest = np.argsort(-distance)[: min(6, 2 + len(y) // 100)]
    rest = np.sum(np.delete(distance, farthest) ** 2) + np.r_[np.cumsum(distance[farthest[::-1]] ** 2)[::-1], 0]
    for count in range(len(farthest) - 1, 0, -1):
        stands_apart = distance[farthest[count - 1]] > 3 * distance[farthest[count]] > 0
        if len(y) >= 10 and stands_apart and rest[count] < rest[0] / 2:
            return np.sort(farthest[:count])
    return farthest[:0]
