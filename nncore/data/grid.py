"""A file's cells as text, before anything is known about them. Text files and spreadsheets both become one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nncore.data import limits
from nncore.messages import InputError

Indices = NDArray[np.integer]
Mask = NDArray[np.bool_]
Record = tuple[int, Sequence[str]]  # a line number, and the cells that start on that line

WORDS = pa.dictionary(pa.int32(), pa.string())
BLOCK_CELLS = 1_000_000
PADDING = " \t\r\n\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff"


def matches(words: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(words, pattern).to_numpy(zero_copy_only=False)


def among(words: pa.Array, options: Iterable[str]) -> Mask:
    return pc.is_in(words, pa.array(options, words.type)).to_numpy(zero_copy_only=False)


class Cells(NamedTuple):
    """A column as its distinct words, and the word in each row. A word is examined once, however often it occurs."""

    words: pa.Array
    codes: Indices

    @classmethod
    def of(cls, chunks: Iterable[pa.Array]) -> Self:
        """From pieces of text, each plain or already a dictionary."""
        pieces = [chunk if pa.types.is_dictionary(chunk.type) else chunk.dictionary_encode() for chunk in chunks]
        merged = pc.utf8_trim(pa.concat_arrays([piece.dictionary for piece in pieces]), PADDING).dictionary_encode()
        places = merged.indices.to_numpy().astype(np.min_scalar_type(len(merged.dictionary)))
        starts = accumulate((len(piece.dictionary) for piece in pieces), initial=0)
        codes = [places[start:].take(piece.indices.to_numpy()) for start, piece in zip(starts, pieces, strict=False)]
        return cls(merged.dictionary, np.concatenate(codes))

    def take(self, rows: Indices) -> "Cells":
        """The cells in `rows`, which rise."""
        unbroken = len(rows) and rows[-1] - rows[0] == len(rows) - 1
        return Cells(self.words, self.codes[rows[0] : rows[-1] + 1] if unbroken else self.codes.take(rows))

    def texts(self) -> list[str]:
        return self.words.take(self.codes).to_pylist()

    def counts(self) -> Indices:
        """How many rows hold each word."""
        return np.bincount(self.codes, minlength=len(self.words))

    def filled(self) -> Mask:
        """Which rows hold more than padding or stray separators."""
        filled = pc.binary_length(pc.ascii_trim(self.words, ",;")).to_numpy() > 0
        return np.ones(len(self.codes), bool) if filled.all() else filled.take(self.codes)


class Block(NamedTuple):
    """Some consecutive rows."""

    columns: Sequence[pa.ChunkedArray]
    lines: Indices
    widths: Indices


@dataclass(frozen=True)
class Grid:
    columns: list[Cells]  # short rows are filled up with ""
    lines: Indices  # each row's line in the file
    widths: Indices  # how many cells each row came with

    @classmethod
    def of(cls, blocks: Iterable[Block]) -> Self:
        parts: list[Block] = []
        rows = width = 0
        for block in blocks:
            parts.append(block)
            rows, width = rows + len(block.lines), max(width, len(block.columns))
            limits.check_shape(rows, width)
        if not width:
            raise InputError("The file is empty.")

        def chunks(j: int) -> Iterator[pa.Array]:
            for part in parts:
                yield from part.columns[j].chunks if j < len(part.columns) else [pa.repeat("", len(part.lines))]

        return cls(
            [Cells.of(chunks(j)) for j in range(width)],
            np.concatenate([part.lines for part in parts]),
            np.concatenate([part.widths for part in parts]),
        )

    def rows(self, at: Indices) -> list[tuple[str, ...]]:
        return list(zip(*(column.take(at).texts() for column in self.columns), strict=True))


def blocks_of(records: Iterable[Record]) -> Iterator[Block]:
    """Packs rows into columns a block at a time, so that only a few are ever held as Python strings."""
    lines: list[int] = []
    rows: list[Sequence[str]] = []
    width = 1

    def packed() -> Block:
        columns = [pa.chunked_array([column], pa.string()) for column in zip_longest(*rows, fillvalue="")]
        return Block(columns, np.array(lines), np.fromiter(map(len, rows), np.int32))

    for line, row in records:
        lines.append(line)
        rows.append(row)
        if len(row) > width:
            width = len(row)
            limits.check_shape(len(rows), width)
        if len(rows) * width >= BLOCK_CELLS:
            yield packed()
            lines, rows = [], []
    if rows:
        yield packed()
