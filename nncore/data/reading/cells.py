"""A file's cells as text, before anything is known about them. Text files and spreadsheets both become one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from nncore.arrays import Indices, Mask
from nncore.data import limits
from nncore.messages import InputError

Record = tuple[int, Sequence[str]]  # a line number, and the cells that start on that line

CHUNK_CELLS = 1_000_000
PADDING = " \t\r\n\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff"


def matches(words: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(words, pattern).to_numpy(zero_copy_only=False)


def among(words: pa.Array, options: Iterable[str]) -> Mask:
    return pc.is_in(words, pa.array(options, words.type)).to_numpy(zero_copy_only=False)


def in_parallel[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Arrow and NumPy let other threads run while they work."""
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(work, items))


class RawColumn(NamedTuple):
    """A column as its distinct words, and the word in each row. A word is examined once, however often it occurs."""

    words: pa.Array
    codes: Indices

    @classmethod
    def of(cls, pieces: Sequence[pa.Array], exact: bool = False) -> Self:
        """From consecutive pieces of text. Unless they are to be `exact`, words lose their padding."""
        coded = pa.chunked_array(pieces).dictionary_encode().combine_chunks()
        words, codes = coded.dictionary, coded.indices.to_numpy()
        if not exact and (trimmed := pc.utf8_trim(words, PADDING)) != words:
            words, places = cls.of([trimmed], exact=True)
            codes = places.take(codes)
        return cls(words, codes.astype(np.min_scalar_type(len(words))))

    def take(self, rows: Indices) -> RawColumn:
        """The cells in `rows`, which rise."""
        at = slice(rows[0], rows[-1] + 1) if len(rows) and rows[-1] - rows[0] == len(rows) - 1 else rows
        return RawColumn(self.words, self.codes[at])

    def texts(self) -> list[str]:
        return self.words.take(self.codes).to_pylist()

    def counts(self) -> Indices:
        """How many rows hold each word."""
        return np.bincount(self.codes, minlength=len(self.words))

    def filled(self) -> Mask:
        """Which rows hold more than padding or stray separators."""
        filled = pc.binary_length(pc.ascii_trim(self.words, ",;")).to_numpy() > 0
        return np.ones(len(self.codes), bool) if filled.all() else filled.take(self.codes)


class Chunk(NamedTuple):
    """Some consecutive rows."""

    columns: list[pa.Array]
    lines: Indices
    widths: Indices


@dataclass(frozen=True)
class RawTable:
    columns: list[RawColumn]  # short rows are filled up with ""
    lines: Indices  # each row's line in the file
    widths: Indices  # how many cells each row came with

    @classmethod
    def of(cls, chunks: Iterable[Chunk], exact: bool) -> Self:
        """The chunks are emptied on the way, so that the text is not held twice."""
        parts: list[Chunk] = []
        rows = width = 0
        for chunk in chunks:
            parts.append(chunk)
            rows, width = rows + len(chunk.lines), max(width, len(chunk.columns))
            limits.check_shape(rows, width)
        if not width:
            raise InputError("The file is empty.")
        pieces = (
            [part.columns.pop(0) if part.columns else pa.repeat("", len(part.lines)) for part in parts]
            for _ in range(width)
        )
        return cls(
            in_parallel(lambda column: RawColumn.of(column, exact), pieces),
            np.concatenate([part.lines for part in parts]),
            np.concatenate([part.widths for part in parts]),
        )

    def row(self, i: int) -> list[str]:
        return [column.words[column.codes[i]].as_py() for column in self.columns]


def chunks_of(records: Iterable[Record]) -> Iterator[Chunk]:
    """Packs rows into columns a chunk at a time, so that only a few are ever held as Python strings."""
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
