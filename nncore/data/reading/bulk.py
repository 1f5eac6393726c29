"""The bulk of a large text file: many lines at a time, and plain numbers without ever being words.

This is only a quicker way to the same cells. A stretch of lines with anything unusual among its numbers is read as
words, and from the first stretch that is not one row a line, the rest is left to the careful reader in `text`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow

from nncore.arrays import Indices
from nncore.data.reading.cells import WORDS, Chunk, Figures, matches
from nncore.data.reading.numerals import Numerals
from nncore.data.spelling import GAPS

STRETCH = 2**21  # characters
TOO_LONG = 1e15  # from 16 digits on, a number may be a code that a float would round
SPACES = re.compile("  +")


class Stretch(NamedTuple):
    start: int  # in the text
    end: int
    rows: slice  # of the raw


def stretches(text: str, start: int, row: int) -> Iterator[Stretch]:
    while start < len(text):
        end = text.find("\n", start + STRETCH) + 1 or len(text)
        lines = text.count("\n", start, end - 1) + 1
        yield Stretch(start, end, slice(row, row + lines))
        start, row = end, row + lines


class Bulk:
    """Reads rows like those of `sample`, which all have the same width, into a raw of `rows` rows.

    To be `exact`, it reads numbers as words too.
    """

    def __init__(
        self, sample: Sequence[Sequence[str]], rows: int, separator: str, decimal: str | None, exact: bool
    ) -> None:
        self.separator, self.width = separator, len(sample[0])
        self.names = [str(j) for j in range(self.width)]
        cells = pc.utf8_trim(pa.array([cell for row in sample for cell in row], pa.string()), " ").dictionary_encode()
        words, codes = cells.dictionary, cells.indices.to_numpy().reshape(len(sample), -1)

        self.mark = decimal or _only_mark(words)
        fraction = rf"([{self.mark}]\d+)?([eE][+-]?\d+)?" if self.mark else ""
        number = matches(words, rf"^-?(0|[1-9]\d{{0,14}}){fraction}$")[codes]
        gaps = Counter(words.take(codes[~number & (number.mean(axis=0) > 0.3)]).to_pylist())
        self.gap = next((word for word, _ in gaps.most_common() if word in GAPS), "" if self.mark else None)
        gap = codes == words.index(self.gap).as_py() if self.gap is not None else False
        self.numeric: Indices = np.flatnonzero((number | gap).all(axis=0) & number.any(axis=0) & (not exact))

        self._values = np.zeros((len(self.numeric), rows), np.int64 if self.gap is None else np.float64)
        zero = f"0{self.mark}0" if self.mark else "0"
        self.figures = {int(j): Figures(values, zero) for j, values in zip(self.numeric, self._values, strict=True)}
        self._zero_or_gap = pa.array([zero, self.gap or ""])

    def read(self, text: str, parts: Sequence[Stretch], first_line: int) -> list[Chunk]:
        """A block for each part, up to the first that is not one row a line. Their numbers go into `figures`."""
        blocks = []
        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            for part, columns in zip(parts, pool.map(lambda part: self._read(text, part), parts), strict=True):
                if columns is None:
                    pool.shutdown(cancel_futures=True)
                    self._values[:, part.rows.start :] = 0  # other threads may have read on
                    break
                lines = first_line + np.arange(part.rows.start, part.rows.stop) - parts[0].rows.start
                widths = np.full(len(lines), self.width, np.int32)
                if text.find("\n\n", part.start - 1, part.end) >= 0:  # Arrow fills a blank line with empty cells
                    widths[[not line for line in text[part.start : part.end].split("\n")[: len(lines)]]] = 0
                blocks.append(Chunk(columns, lines, widths))
        return blocks

    def _read(self, text: str, part: Stretch) -> list[pa.Array | None] | None:
        lines = text[part.start - 1 : part.end]  # with the line break before them
        if '"' in lines and (self.separator == " " or ' "' in lines or lines.count('"') % 2):
            return None
        if self.separator == " ":
            lines = SPACES.sub(" ", lines.replace("\t", " ")).replace("\n ", "\n").replace(" \n", "\n").rstrip(" ")
        data = lines.encode(errors="replace")
        if self.figures and not self._has_leading_zeros(data):
            if len(self.numeric) == self.width and (counts := self._as_counts(data, part)) is not None:
                self._values[:, part.rows] = counts.T
                return [None] * self.width
            if (table := self._parse(data, part, self.numeric)) and (columns := self._with_figures(table, part)):
                return columns
        table = self._parse(data, part, self.numeric[:0])
        return table.columns if table else None

    def _as_counts(self, data: bytes, part: Stretch) -> np.ndarray | None:
        """The cells, if each is a whole number of up to four digits, as pixels are: four times as fast as Arrow."""
        codes, rows = np.frombuffer(data, np.uint8), part.rows.stop - part.rows.start
        digits = codes - np.uint8(ord("0"))
        is_digit = digits < 10
        if len(codes) - np.count_nonzero(is_digit) != rows * self.width + 1 or not (is_digit[1:] | is_digit[:-1]).all():
            return None
        borders = np.flatnonzero(~is_digit)
        separators = np.count_nonzero(codes == ord(self.separator))
        if separators != rows * (self.width - 1) or (codes[borders[:: self.width]] != ord("\n")).any():
            return None
        values, unbroken = digits.astype(np.uint16), is_digit.copy()  # the number that ends at each byte
        for place in range(1, 5):
            unbroken[place:] &= is_digit[:-place]
            if not unbroken.any():
                return values.take(borders[1:] - 1).reshape(rows, -1)
            values[place:] += digits[:-place] * unbroken[place:] * np.uint16(10**place)
        return None

    def _parse(self, data: bytes, part: Stretch, numeric: Indices) -> pa.RecordBatch | None:
        kinds = dict.fromkeys(self.names, WORDS)
        kinds |= dict.fromkeys((self.names[j] for j in numeric), pa.float64() if self.mark else pa.int64())
        try:
            table = arrow.read_csv(
                pa.BufferReader(pa.py_buffer(data)[1:]),
                arrow.ReadOptions(column_names=self.names, block_size=len(data), use_threads=False),
                arrow.ParseOptions(delimiter=self.separator, ignore_empty_lines=False),
                arrow.ConvertOptions(
                    column_types=kinds,
                    null_values=[] if self.gap is None else [self.gap],
                    decimal_point=self.mark or ".",
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:
            return None
        return table.combine_chunks().to_batches()[0] if len(table) == part.rows.stop - part.rows.start else None

    def _with_figures(self, table: pa.RecordBatch, part: Stretch) -> list[pa.Array | None] | None:
        """Stores the numbers, and gives the words that are left: None for a column that has none."""
        columns = [None if j in self.figures else table.column(j) for j in range(self.width)]
        numbers = table.select(list(self.figures))
        values = numbers.to_tensor(null_to_nan=self.gap is not None, row_major=False).to_numpy().T
        if np.fmax.reduce(values, axis=None) >= TOO_LONG:
            return None
        if self.gap is not None:
            gaps = np.isnan(values)
            for k in np.flatnonzero(gaps.any(axis=1)).tolist():
                if gaps[k].sum() > numbers.column(k).null_count:  # a "nan", where gaps are written another way
                    return None
                columns[self.numeric[k]] = pa.DictionaryArray.from_arrays(gaps[k].view(np.int8), self._zero_or_gap)
        self._values[:, part.rows] = values
        return columns

    def _has_leading_zeros(self, data: bytes) -> bool:
        """Whether a numeric column may hold 007 or 0x1F, which Arrow would turn into 7 and 31."""
        codes, separator = np.frombuffer(data, np.uint8), ord(self.separator)
        before, first, second = codes[:-2], codes[1:-1], codes[2:]
        starts = (before == separator) | (before <= ord('"')) | (before == ord("-"))
        found = np.flatnonzero((first == ord("0")) & (second >= ord("0")) & (second != separator) & starts)
        found = found[(before[found] != ord("-")) | (second[found] > ord("9"))]  # e-05 is fine
        if not len(found):
            return False
        borders = np.flatnonzero((codes == separator) | (codes == ord("\n")))
        if (codes[borders[:: self.width]] != ord("\n")).any():  # some separators are inside quotes
            return True
        return bool(np.isin((borders.searchsorted(found, "right") - 1) % self.width, self.numeric).any())


def _only_mark(words: pa.Array) -> str | None:
    """The decimal mark, if some words make sense only with it and none only with the other."""
    numerals = Numerals.of(words, np.ones(len(words), int))
    point, comma = ((numerals.valid & np.isnan(other)).any() for other in (numerals.comma, numerals.point))
    return None if point == comma else "." if point else ","
