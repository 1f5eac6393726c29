"""Two cases in which only the rest of the table tells a gap from a value: NA as a label, and −200 as a gap."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from nncore.data.columns import Column
from nncore.data.grid import among, matches
from nncore.data.words import label

ABBREVIATION = r"^[A-Z]{2,5}$"
WORDS = ("YES", "NO", "TRUE", "FALSE", "MALE", "LOW", "HIGH", "PASS", "FAIL")  # which only look like one
USUAL_CODE = re.compile(r"-?9{2,}(\.9+|8)?|-[1-9]0*")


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
    """The lowest and highest value, where they stand apart from the others, and whether each is surely a code."""
    if values.dtype.kind == "f":
        values = values[np.isfinite(values)]
    if not len(values):
        return
    low, high = values.min(), values.max()
    looks = {end: bool(USUAL_CODE.fullmatch(label(float(end)))) for end in (low, high)}
    for end, other in ((low, high), (high, low)):
        count = np.count_nonzero(values == end) if 0 < abs(end) < 1e15 else 0  # 0 is too often a measurement
        if count < (1 if looks[end] else 3):
            continue
        rest = values[values != end]
        if looks[other] and len(np.unique(rest)) > 3:  # a code at each end
            rest = rest[rest != other]
        if not len(rest) or not (width := float(rest.max()) - float(rest.min())):
            continue
        distance = max(float(rest.min()) - float(end), float(end) - float(rest.max())) / width
        if distance > 1 or (end < -1 and rest.min() >= 0):
            far = distance > 3 if looks[end] else distance > 10 and len(np.unique(rest)) >= 20
            yield float(end), bool(count > 1 and (far or (looks[end] and end <= -99 and rest.min() >= 0)))
