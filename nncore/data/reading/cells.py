"""A file's cells as text, before anything is known about them. Text files and spreadsheets both become one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nncore.arrays import Indices, Mask
from nncore.data import limits
from nncore.messages import InputError

Record = tuple[int, Sequence[str]]  # a line number, and the cells that start on that line

WORDS = pa.dictionary(pa.int32(), pa.string())
CHUNK_CELLS = 1_000_000
PADDING = " \t\r\n\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff"


def matches(words: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(words, pattern).to_numpy(zero_copy_only=False)


def among(words: pa.Array, options: Iterable[str]) -> Mask:
    return pc.is_in(words, pa.array(options, words.type)).to_numpy(zero_copy_only=False)


class Figures(NamedTuple):
    """A column's plain numbers, where they were read directly. The values are 0 in the rows that were read as words."""

    values: np.ndarray
    zero: str  # "0", "0.0" or "0,0", as the file writes numbers


class RawColumn(NamedTuple):
    """A column as its distinct words, and the word in each row. A word is examined once, however often it occurs.

    With `figures`, word 0 is a zero that stands in for every one of them, so that they are examined as one.
    """

    words: pa.Array
    codes: Indices
    figures: np.ndarray | None = None

    @classmethod
    def of(
        cls, pieces: Iterable[tuple[int, pa.Array]], rows: int, figures: Figures | None = None, exact: bool = False
    ) -> Self:
        """From pieces of text, plain or already a dictionary, each with the row where it starts.

        Unless they are to be `exact`, words lose their padding.
        """
        coded = [
            (row, piece if pa.types.is_dictionary(piece.type) else piece.dictionary_encode()) for row, piece in pieces
        ]
        words = [pa.array([figures.zero] if figures else [], pa.string()), *(piece.dictionary for _, piece in coded)]
        merged = pc.utf8_trim(pa.concat_arrays(words), "" if exact else PADDING).dictionary_encode()
        places = merged.indices.to_numpy().astype(np.min_scalar_type(len(merged.dictionary)))
        codes = np.zeros(rows, places.dtype)
        for start, (row, piece) in zip(accumulate(map(len, words)), coded, strict=False):
            codes[row : row + len(piece)] = places[start:].take(piece.indices.to_numpy())
        return cls(merged.dictionary, codes, figures.values[:rows] if figures else None)

    @classmethod
    def of_texts(cls, texts: pa.Array) -> Self:
        return cls.of([(0, texts)], len(texts))

    def take(self, rows: Indices) -> "RawColumn":
        """The cells in `rows`, which rise."""
        at = slice(rows[0], rows[-1] + 1) if len(rows) and rows[-1] - rows[0] == len(rows) - 1 else rows
        return RawColumn(self.words, self.codes[at], None if self.figures is None else self.figures[at])

    def spelled_out(self) -> "RawColumn":
        """The same cells with the figures as words too."""
        if self.figures is None:
            return self
        stands_in = self.codes == 0
        if not self.figures[stands_in].any():
            return RawColumn(self.words, self.codes)
        figures = np.where(stands_in, self.figures, 0)
        spelled = pa.array(integers_if_whole(figures)).cast(pa.string())
        if "," in self.words[0].as_py():
            spelled = pc.replace_substring(spelled, ".", ",")
        return RawColumn.of_texts(pc.if_else(stands_in, spelled, self.words.take(self.codes)))

    def texts(self) -> list[str]:
        cells = self.spelled_out()
        return cells.words.take(cells.codes).to_pylist()

    def counts(self) -> Indices:
        """How many rows hold each word."""
        if self.figures is None:
            return np.bincount(self.codes, minlength=len(self.words))
        counts = np.bincount(self.codes[self.codes != 0], minlength=len(self.words))
        counts[0] = len(self.codes) - counts.sum()
        return counts

    def spread(self, values: np.ndarray) -> np.ndarray:
        """A number for each row, from one for each word."""
        if self.figures is None:
            return values.take(self.codes)
        numbers = self.figures.astype(np.result_type(self.figures, values), copy=False)
        worded = np.flatnonzero(self.codes != 0)
        numbers[worded] = values.take(self.codes[worded])
        return numbers

    def filled(self) -> Mask:
        """Which rows hold more than padding or stray separators."""
        filled = pc.binary_length(pc.ascii_trim(self.words, ",;")).to_numpy() > 0
        return np.ones(len(self.codes), bool) if filled.all() else filled.take(self.codes)


def integers_if_whole(values: np.ndarray) -> np.ndarray:
    if values.dtype.kind == "f" and (values == np.round(values)).all() and (np.abs(values) < 2**53).all():
        return values.astype(np.int64)
    return values


class Chunk(NamedTuple):
    """Some consecutive rows."""

    columns: Sequence[pa.Array | None]  # None where all cells are figures
    lines: Indices
    widths: Indices


@dataclass(frozen=True)
class RawTable:
    columns: list[RawColumn]  # short rows are filled up with ""
    lines: Indices  # each row's line in the file
    widths: Indices  # how many cells each row came with

    @classmethod
    def of(cls, blocks: Iterable[Chunk], figures: Mapping[int, Figures] = {}, exact: bool = False) -> Self:
        parts: list[Chunk] = []
        rows = width = 0
        for block in blocks:
            parts.append(block)
            rows, width = rows + len(block.lines), max(width, len(block.columns))
            limits.check_shape(rows, width)
        if not width:
            raise InputError("The file is empty.")

        starts = list(accumulate((len(part.lines) for part in parts), initial=0))

        def pieces(j: int) -> Iterator[tuple[int, pa.Array]]:
            for start, part in zip(starts, parts, strict=False):
                piece = part.columns[j] if j < len(part.columns) else pa.repeat("", len(part.lines))
                if piece is not None:
                    yield start, piece

        return cls(
            [RawColumn.of(pieces(j), rows, figures.get(j), exact) for j in range(width)],
            np.concatenate([part.lines for part in parts]),
            np.concatenate([part.widths for part in parts]),
        )

    def row(self, i: int) -> list[str]:
        """The words in one row, with a zero for each figure."""
        return [column.words[column.codes[i]].as_py() for column in self.columns]


def chunks_of(records: Iterable[Record]) -> Iterator[Chunk]:
    """Packs rows into columns a block at a time, so that only a few are ever held as Python strings."""
    lines: list[int] = []
    rows: list[Sequence[str]] = []
    width = 1

    def packed() -> Chunk:
        columns = [pa.array(column, pa.string()) for column in zip_longest(*rows, fillvalue="")]
        return Chunk(columns, np.array(lines), np.fromiter(map(len, rows), np.int32))

    for line, row in records:
        lines.append(line)
        rows.append(row)
        if len(row) > width:
            width = len(row)
            limits.check_shape(len(rows), width)
        if len(rows) * width >= CHUNK_CELLS:
            yield packed()
            lines, rows = [], []
    if rows:
        yield packed()
