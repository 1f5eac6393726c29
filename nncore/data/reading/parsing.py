"""From separated text to its cells. Arrow parses them, but it counts no lines and wants rows of one width."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from nncore.arrays import Indices, Mask
from nncore.data import limits
from nncore.data.lists import spans
from nncore.data.reading.cells import Chunk, in_parallel, matches
from nncore.messages import InputError, Message

CHUNK_BYTES = 2**22
INSIDE_QUOTES = '(?:[^"]|"")*'
QUOTED = f'"{INSIDE_QUOTES}"'


class Parser:
    """A quote opens a cell only at its start, or after spaces there. The text's `head` shows the usual width."""

    def __init__(self, separator: str, head: str) -> None:
        self.separator, self.mark = separator, rf"\x{ord(separator):02x}"  # the same, for use in a pattern
        self.unquoted = f'[^" {self.mark}][^{self.mark}]*'
        rows = self._trimmed(self._rows(head)[0], padded=True)
        widths = self._widths(rows)
        limits.check_shape(1, int(widths.max()))
        self.width = Counter(widths[matches(rows, self.unquoted)].tolist() or [1]).most_common(1)[0][0]

    def parse(self, text: str, first_line: int, notes: list[Message]) -> list[Chunk]:
        rows, lines, runs_on = self._rows(text)
        lines += first_line
        if runs_on.any():
            self._check_closed(rows.filter(runs_on), lines[runs_on])
            notes.append(Message("Quoted cells run on to the next line. Lines: {lines}.", lines=spans(lines[runs_on])))
        padded = self.separator == " " or ('"' in text and bool(matches(rows, f'(^|{self.mark}) +"').any()))
        step = len(rows) * CHUNK_BYTES // rows.nbytes + 1

        def chunk(start: int) -> Chunk:
            some = self._trimmed(rows[start : start + step], padded)
            try:
                columns = self._columns(some, "", self.width)
                widths = np.where(pc.binary_length(some).to_numpy(), self.width, 0)
            except pa.ArrowInvalid:  # some rows have another width
                some = self._undoubled(some) if self.separator == "\t" else some
                widths = self._widths(some)
                limits.check_shape(len(rows), width := int(widths.max()))
                columns = self._columns(some, pc.binary_repeat(self.separator, width - widths.clip(1)), width)
            return Chunk(columns, lines[start : start + step], widths.astype(np.int32))

        return in_parallel(chunk, range(0, len(rows), step))

    def _rows(self, text: str) -> tuple[pa.Array, Indices, Mask]:
        """Each row's text, how many lines come before it, and whether its first line ends inside quotes."""
        data = (text.replace("\t", " ") if self.separator == " " else text).encode(errors="replace")
        starts = np.r_[0, np.flatnonzero(np.frombuffer(data, np.uint8)[:-1] == ord("\n")) + 1]
        lines = _cut(data, starts)
        tail = f'(?:[^"{self.mark}][^{self.mark}]*)?'  # what follows a closing quote is still part of the cell
        cell = f" *(?:{QUOTED}{tail}|{self.unquoted})?"
        others = f"(?:{self.mark}{cell})*$"
        opens = ~matches(lines, f"^{cell}{others}") if '"' in text else np.zeros(len(lines), bool)
        is_first, inside = np.ones(len(lines), bool), False
        if opens.any():
            for i, closes in enumerate(matches(lines, f'^{INSIDE_QUOTES}"{tail}{others}')):
                is_first[i], inside = not inside, not closes if inside else opens[i]
        if inside and is_first[-1] and not text.endswith("\n"):  # the file was cut short in its last cell
            return self._rows(text + '"')
        return _cut(data, starts[is_first]), np.flatnonzero(is_first), opens[is_first]

    def _check_closed(self, rows: pa.Array, lines: Indices) -> None:
        """A stray quote swallows the lines up to the next one, which is then seldom at the end of a cell."""
        cell = f" *(?:{QUOTED}|{self.unquoted})?"
        sound = matches(rows, f"^{cell}(?:{self.mark}{cell})*\n?$")
        sound &= pc.utf8_length(rows).to_numpy() <= limits.LONGEST_LINE
        if not sound.all():
            line = int(lines[sound.argmin()])
            raise InputError("Line {line} has a quote that is never closed, or a cell too long.", line=line)

    def _trimmed(self, rows: pa.Array, padded: bool, padding: str = " ") -> pa.Array:
        """Without the line break and, if `padded`, the padding before each cell, which hides a quote from Arrow."""
        rows = pc.ascii_rtrim(rows, "\n" + padding if self.separator in padding else "\n")
        start = f"(^|{self.mark})[{padding}]"
        return pc.replace_substring_regex(rows, f"{start}*({QUOTED})|{start}+", r"\1\2\3") if padded else rows

    def _undoubled(self, rows: pa.Array) -> pa.Array:
        """Without the tabs that were doubled to line up the columns."""
        single = self._trimmed(rows, padded=True, padding="\t ")
        return pc.if_else((self._widths(rows) > self.width) & (self._widths(single) == self.width), single, rows)

    def _widths(self, rows: pa.Array) -> Indices:
        bare = pc.replace_substring_regex(rows, f'(^|{self.mark})"{INSIDE_QUOTES}"?', r"\1_")
        return pc.count_substring(bare, self.separator).to_numpy() + (pc.binary_length(bare).to_numpy() > 0)

    def _columns(self, rows: pa.Array, filling: pa.Array | str, width: int) -> list[pa.Array]:
        """A blank line goes first and is skipped, since Arrow would drop a byte order mark from the start."""
        data = b"\n" + pc.binary_join_element_wise(rows, filling, "\n", "").buffers()[2]
        names = [str(j) for j in range(width)]
        table = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(column_names=names, skip_rows=1, block_size=len(data), use_threads=False),
            csv.ParseOptions(delimiter=self.separator, ignore_empty_lines=False),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
        return table.to_batches()[0].columns


def _cut(data: bytes, starts: Indices) -> pa.Array:
    """The pieces of `data`, which is not copied."""
    borders = np.append(starts, len(data)).astype(np.int32)
    return pa.StringArray.from_buffers(len(starts), pa.py_buffer(borders), pa.py_buffer(data))
