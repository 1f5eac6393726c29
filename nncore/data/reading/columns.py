"""From a column of text to numbers or labels, with their gaps."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from nncore.arrays import Indices, Mask
from nncore.data.lists import listed, spans
from nncore.data.reading.cells import RawColumn, among, matches
from nncore.data.reading.numerals import FEW, Numerals
from nncore.data.spelling import CURRENCY, GAPS, GAPS_AMONG_NUMBERS
from nncore.messages import InputError, Message


class Column:
    """One column's cells, and what they turn out to be."""

    def __init__(self, name: str, cells: RawColumn, lines: Indices) -> None:
        self.name, self.cells, self.lines = name, cells, lines
        self.counts = cells.counts()
        self.numerals = Numerals.of(cells.words, self.counts)
        used = self.counts > 0
        self.numbers = used & self.numerals.valid
        self.gaps = self.strays = others = used & ~self.numbers
        if others.any():
            self.gaps = others & among(cells.words, GAPS)
            self.strays = others & ~self.gaps & ~among(cells.words, GAPS_AMONG_NUMBERS)
        has_words = (others & ~self.gaps).any()
        self.votes = self.numerals.votes(self.counts)
        self.is_numeric = self._mostly_numbers()
        if self.is_numeric:
            self.gaps = used & ~self.numbers & ~self.strays
        # Whether the numbers alone would lose something that was written: a unit, a word, the zeros of 007.
        self.differs_as_numbers = self.is_numeric and bool(
            has_words
            or not self.numerals.plain
            or self.is_doubtful
            or self._matches(r"^(0\d|\d{16})", self.numbers).any()
        )

    def _mostly_numbers(self) -> bool:
        """A slip among measurements leaves them numbers, but the 3+ among 0, 1 and 2 makes them categories."""
        numbers, strays = self.counts[self.numbers].sum(), self.counts[self.strays].sum()
        if not numbers:
            return bool(self.counts[self.gaps].sum() == len(self.lines))
        if np.abs(self.numerals.point[self.numbers]).max() >= 2**53 and self._matches(r"^\d{16,}$", self.numbers).all():
            return False  # a code too long for a float to keep
        if strays >= numbers:
            return False
        if self.numbers.sum() <= min(FEW, numbers / 2):
            return bool(strays <= max(1, numbers / 100))
        return bool(strays <= max(1, numbers / 10) or self.strays.sum() <= 2)

    def _matches(self, pattern: str, which: Mask) -> Mask:
        return matches(self.cells.words, pattern)[which]

    def words(self, which: Mask) -> list[str]:
        return self.cells.words.filter(which).to_pylist() if which.any() else []

    def lines_of(self, which: Mask) -> Indices:
        return self.lines[which.take(self.cells.codes)]

    def holds(self, word: str) -> bool:
        return bool(self.gaps.any() and (among(self.cells.words, [word]) & self.gaps).any())

    def as_text(self, gaps: Iterable[str] = GAPS) -> pd.Series:
        words = pc.if_else(among(self.cells.words, gaps), pa.scalar(None, pa.string()), self.cells.words)
        if not pc.all(pc.string_is_ascii(self.cells.words)).as_py():
            words = pa.array([word and unicodedata.normalize("NFC", word) for word in words.to_pylist()], pa.string())
        return pd.Series(words.take(self.cells.codes), dtype="str")

    def report_strays(self, notes: list[Message]) -> None:
        if self.strays.any():
            notes.append(not_numbers(self.name, self.words(self.strays), self.lines_of(self.strays)))

    def fractions(self, decimal: str) -> tuple[float, bool, bool]:
        """Among percentages: how large a fraction could be, whether any bare number is, and whether they look it."""
        sizes = np.abs(self.numerals.values(decimal))
        marked, bare = (self.numbers & (sizes > 0) & kind for kind in (self.numerals.has_unit, ~self.numerals.has_unit))
        largest = float(sizes[marked & np.isfinite(sizes)].max(initial=0))
        limit = max(1.0, 2 * largest / 100)
        small_marked, small_bare = (
            self.counts[kind & (sizes <= limit)].sum() / (self.counts[kind].sum() or 1) for kind in (marked, bare)
        )
        return limit, bool(small_bare), bool((small_marked < 0.1 and largest > 10) or small_bare > small_marked + 0.4)

    def as_numbers(self, decimal: str, fractions: float = 0) -> np.ndarray:
        """Whole numbers with no gaps are integers; all else is floats. Bare `fractions` become percentages."""
        values = np.where(self.counts > 0, self.numerals.values(decimal), 0.0)
        if fractions:
            shares = ~self.numerals.has_unit & (np.abs(values) <= fractions)
            values[shares] = np.round(100 * values[shares], 12)
        whole = (values == np.round(values)).all() and (np.abs(values) < 2**53).all()
        return (values.astype(np.int64) if whole else values).take(self.cells.codes)

    @property
    def is_doubtful(self) -> bool:
        """Whether it holds a number such as 1,234, and no other cell says which is meant."""
        return not self.votes and bool((self.numbers & self.numerals.ambiguous).any())

    def decimal_mark(self, elsewhere: int, separator: str | None, notes: list[Message]) -> str:
        """Settles 1,234: by the column's other cells, then by the other columns' votes, then by unit and separator."""
        if votes := self.votes or elsewhere:
            return "." if votes > 0 else ","
        doubtful = self.numbers & self.numerals.ambiguous
        if not doubtful.any():
            return "."
        value, line = self.words(doubtful)[0], int(self.lines_of(doubtful)[0])
        mark = "," if "," in value else "."
        if mark == "." and separator != ";":
            return "."
        if re.fullmatch(CURRENCY, self.numerals.unit):  # which seldom has three decimals
            mark = "." if mark == "," else ","
        elif separator in (",", None):
            mark = "."
        elif separator != ";" or (self.numbers & ~doubtful).any():
            raise InputError(
                "{value} on line {line} could have a decimal mark or a thousands mark. Choose the decimal mark.",
                value=value,
                line=line,
            )
        notes.append(
            Message(
                "In “{column}”, {value} was read as {number:g}. If that is wrong, choose the decimal mark.",
                column=self.name,
                value=value,
                number=float(self.numerals.values(mark)[doubtful][0]),
            )
        )
        return mark


def not_numbers(column: str, words: Iterable[object], lines: Indices) -> Message:
    return Message(
        "In “{column}”, these are not numbers and count as gaps: {values}. Lines: {lines}.",
        column=column,
        values=listed(words),
        lines=spans(lines),
    )
