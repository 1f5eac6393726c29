"""Where a table starts: which of the top rows are titles, which names the columns, and which is the first example."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from nncore.arrays import Indices
from nncore.data.reading.cells import RawTable, among, matches
from nncore.data.reading.numerals import Numerals
from nncore.data.spelling import GAPS, GAPS_AMONG_NUMBERS, key

ROWS = 200  # looked at
COLUMNS = 60


class Start(NamedTuple):
    """Positions among the rows that are not empty."""

    header: int | None
    body: int


class HeaderFinder:
    """The first rows, and how far each is like the others."""

    def __init__(self, raw: RawTable, rows: Indices, filled: Indices) -> None:
        rows = rows[:ROWS]
        self.lines, self.filled = raw.lines[rows], filled[rows]
        self.alone = (raw.widths[rows] == 1) & (np.median(raw.widths[rows]) > 1)  # on a line with no separator
        self.usual = median(self.filled[len(rows) // 2 :].tolist())
        taken = (column.take(rows) for column in raw.columns)
        columns = [cells for cells in taken if cells.filled().any()]
        if len(columns) > COLUMNS:
            columns = columns[: COLUMNS - 5] + columns[-5:]
        self.cells = np.array([column.texts() for column in columns], dtype=object).T
        words = pa.array(self.cells.ravel(), pa.string())
        self.values = Numerals.of(words, np.ones(len(words), int)).values(".").reshape(self.cells.shape)
        self.gap = among(words, GAPS + GAPS_AMONG_NUMBERS).reshape(self.cells.shape)
        # Amounts, dates and times all start with a digit, and a column's name hardly ever does.
        self.numberlike = matches(words, r"^[^\p{L}\p{Nd}]{0,3}\p{Nd}").reshape(self.cells.shape) | ~np.isnan(
            self.values
        )

    def names_columns(self, i: int) -> float:
        """Above 0 if row i looks like names for the rows below it, and below 0 if it looks like one of them."""
        below = [k for k in range(i + 1, len(self.cells)) if (self.cells[k] != self.cells[i]).any()]
        below = [k for k in below if not self.is_sparse(k)] or below
        if not below:
            return -float(self.numberlike[i].sum())
        numbered = self._is_numbering(i, below)
        score = 0.0
        for j in np.flatnonzero(~self.gap[i]):
            rows = [k for k in below if not self.gap[k, j]]
            if not rows:
                continue
            if self.numberlike[rows, j].mean() > 0.6 or (len(rows) == 2 and self.numberlike[rows[1], j]):
                if not self.numberlike[i, j] or (numbered and not np.isnan(self.values[i, j])):
                    score += 1
                elif np.isnan(self.values[i, j]) and not np.isnan(self.values[rows, j]).any():
                    score += 0.5  # a name such as "1st test" above numbers
                else:
                    score -= 1
            else:
                seen = Counter(map(key, self.cells[rows, j]))
                score += (
                    -1 if key(self.cells[i, j]) in seen else 0.4 * (2 * len(seen) <= len(rows)) * (1 + (len(seen) == 2))
                )
        return score

    def _is_numbering(self, i: int, below: list[int]) -> bool:
        """Names such as 0, 1, 2 or 2019, 2020, 2021: even steps, and unlike the numbers below."""
        at = np.flatnonzero(np.isfinite(self.values[i]))[: COLUMNS - 5]
        names, under = self.values[i, at], self.values[below][:, at]
        if len(names) < 2 or np.abs(names).max() > 1e9:
            return False
        steps = np.diff(names)
        if not (steps[0] and np.allclose(steps, steps[0])) or (len(names) == 2 and steps[0] != 1):
            return False
        whole = all(cell.isdecimal() for cell in self.cells[i, at])
        years = whole and 1900 <= names[0] <= 2100
        is_index = whole and names[0] == 0 and steps[0] == 1
        if len(names) == 2 and not (years or is_index):
            return False
        outside = ~((under <= names).any(axis=0) & (under >= names).any(axis=0))
        pointed = [all("." in cell for cell in self.cells[below, j] if cell) for j in at]
        if is_index and (len(names) > 4 or any(pointed)):
            return True
        with np.errstate(all="ignore"):
            also_even = (np.diff(under, axis=1) == steps[0]).all(axis=1).any()
        return bool(not also_even and outside.mean() > 0.5 and (len(below) >= 8 or years))

    def is_sparse(self, i: int) -> bool:
        """Too few cells for a header. The corner above a column of row names may be blank."""
        few = 2 * self.filled[i] <= self.usual and not (self.usual <= 2 and self.cells[i, 0] == "")
        return bool(few or self.alone[i])

    def start(self, header: bool | None) -> Start:
        scores: list[float] = []
        for i in range(min(len(self.cells), ROWS // 2)):
            scores.append(self.names_columns(i))
            if scores[i] <= 0 and self.filled[i] >= self.usual and not self.alone[i] and not self._stands_apart(i):
                break
        titles = next((i for i, score in enumerate(scores) if score < 0 or not self._is_title(i)), 0)
        if header is False:
            return Start(None, titles)
        candidates = [i for i, score in enumerate(scores) if score > 0 and not self.is_sparse(i)]
        if candidates:
            best = max(candidates, key=self._rank)
        elif header or (scores[titles] == 0 and not self.numberlike[titles].all()):
            best = titles
        else:
            return Start(None, titles)
        body = best + 1
        while body < len(scores) and (
            (scores[body] > 0 and self._has_no_numbers(body)) or set(self.cells[body]) <= {"-", ""}
        ):
            # a row of units, with - for none
            body += 1
        return Start(best, body)

    def _rank(self, i: int) -> tuple[bool, int, bool]:
        """Of several rows of words, the header is no comment, has the most distinct names, and joins the data."""
        return not self._is_title(i), len(set(self.cells[i]) - {""}), not self._stands_apart(i)

    def _is_title(self, i: int) -> bool:
        return self.is_sparse(i) or self.cells[i, 0].startswith(("# ", "%", "@"))

    def _stands_apart(self, i: int) -> bool:
        """Whether an empty line soon follows, as it does the details that an export puts above its table."""
        breaks = np.diff(self.lines) > 1
        return bool(breaks[i:10].any() and breaks.sum() <= 2 and self.names_columns(self._after_break(i)) > 0)

    def _after_break(self, i: int) -> int:
        return i + 1 + int(np.argmax(np.diff(self.lines)[i:] > 1))

    def _has_no_numbers(self, i: int) -> bool:
        """Whether row i has words where the rows below have numbers, and no number itself."""
        below = self.numberlike[i + 1 :].any(axis=0)
        return bool(np.isnan(self.values[i]).all() and (below & ~self.gap[i]).sum() * 2 > below.sum())


def column_names(header: Sequence[str]) -> list[str]:
    """The names made distinct. A column with none is called by its position."""
    given = [" ".join(name.split("\n")) for name in header]
    taken, names, repeats = set(given), [], Counter[str]()
    for j, name in enumerate(given, start=1):
        stem = name or f"column {j}"
        repeats[stem] += 1
        unique = stem
        while (unique != name and unique in taken) or (unique == name and repeats[stem] > 1):
            repeats[stem] = max(repeats[stem], 2) + (unique != stem)
            unique = f"{stem} ({repeats[stem]})"
        taken.add(unique)
        names.append(unique)
    return names
