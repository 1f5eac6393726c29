"""Two cases in which only the rest of the table tells a gap from a value: NA as a label, and −200 as a gap."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from nncore.data.lists import label
from nncore.data.reading.cells import among, matches
from nncore.data.reading.columns import Column

ABBREVIATION = r"^[A-Z]{2,5}$"
WORDS = ("YES", "NO", "TRUE", "FALSE", "MALE", "LOW", "HIGH", "PASS", "FAIL")  # which only look like one
USUAL_CODE = re.compile(r"-?(9{2,}(\.9+|[678])?|8{3,}|7{3,})|-[1-9]0*|-9[678]")


def na_as_label(columns: Sequence[Column]) -> dict[str, bool]:
    """For each column of labels with an NA: whether that is one of them, as it is among EU and APAC.

    It is not in a file that writes NA for its gaps elsewhere.
    """
    holding = [column for column in columns if column.holds("NA")]

    def among_abbreviations(column: Column) -> bool:
        labels = (column.counts > 0) & ~column.gaps
        short = labels & matches(column.cells.words, ABBREVIATION) & ~among(column.cells.words, WORDS)
        return bool(column.counts[short].sum() > 0.9 * column.counts[labels].sum())

    is_label = all(not column.is_numeric and among_abbreviations(column) for column in holding)
    return {column.name: is_label for column in holding if not column.is_numeric}


def codes_for_gaps(columns: Mapping[str, np.ndarray]) -> dict[str, tuple[float, ...]]:
    """The numbers that stand for “not measured”: they recur, far outside the range of the column's others.

    Once a code is known from one column, it need not lie so far out in the rest.
    """
    ends = {name: list(_ends(values)) for name, values in columns.items()}
    known = {value for found in ends.values() for value, is_sure in found if is_sure}
    codes = {name: tuple(value for value, _ in found if value in known) for name, found in ends.items()}
    return {name: found for name, found in codes.items() if found}


def _ends(values: np.ndarray) -> Iterator[tuple[float, bool]]:
    """The lowest and highest values that stand apart from the others, and whether each is surely a code."""
    if values.dtype.kind == "f":
        values = values[np.isfinite(values)]
    if not len(values):
        return
    lows, highs = _outermost(values, np.min), _outermost(values, np.max)
    for ends, others in ((lows, highs), (highs, lows)):
        for depth in range(len(ends), 0, -1):  # 998 and 999 are far from the rest only together
            codes, usual = ends[:depth], _is_usual(ends[0])
            rest = values[~np.isin(values, codes)]
            if others and _is_usual(others[0]) and len(np.unique(rest)) > len(others) + 2:  # codes at both ends
                rest = rest[~np.isin(rest, others)]
            if not len(rest) or not (width := float(rest.max()) - float(rest.min())):
                continue
            distance = max(float(rest.min()) - codes[-1], codes[-1] - float(rest.max())) / width
            negative = codes[-1] < -1 and rest.min() >= 0
            far = (
                distance > 3 or (negative and codes[-1] <= -98)
                if usual
                else distance > 10 and len(np.unique(rest)) >= 20
            )
            if far or (depth == 1 and (distance > 1 or negative)):
                yield from ((code, bool(far and np.isin(values, codes).sum() > 1)) for code in codes)
                break


def _outermost(values: np.ndarray, end_of: Callable[[np.ndarray], Any]) -> list[float]:
    """Up to three usual codes from one end, or else one value that recurs there. 0 is too often a measurement."""
    found: list[float] = []
    while len(values) and len(found) < 3 and 0 < abs(end := float(end_of(values))) < 1e15:
        if not _is_usual(end):
            return found or [end] * int(np.count_nonzero(values == end) >= 3)
        found, values = [*found, end], values[values != end]
    return found


def _is_usual(value: float) -> bool:
    return bool(USUAL_CODE.fullmatch(label(value)))
