"""Which rows and columns of a file are the table, and what its columns are called. Whatever is not gets a note."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nncore.arrays import Indices, Mask
from nncore.data.lists import listed, spans
from nncore.data.reading.cells import RawTable, among, in_parallel, matches
from nncore.data.reading.columns import Column
from nncore.data.reading.header import COLUMNS, HeaderFinder, column_names
from nncore.data.spelling import SUMMARY, key, quantity
from nncore.messages import InputError, Message


class Skipped(NamedTuple):
    lines: Indices
    reason: Message  # why such a row is no example


class Located(NamedTuple):
    columns: list[Column]
    lines: Indices
    has_header: bool
    empty: list[int]  # the positions of the columns that were skipped
    skipped: list[Skipped]  # the rows below the header that were


def locate_table(raw: RawTable, header: bool | None, notes: list[Message]) -> Located:
    filled = np.zeros(len(raw.lines), np.int16)  # cells in each row
    for column in raw.columns:
        filled += column.filled()
    rows: Indices = np.flatnonzero(filled)
    if not len(rows):
        raise InputError("The file is empty.")
    start = HeaderFinder(raw, rows, filled).start(header)
    above = [row for i, row in enumerate(rows[: start.body]) if i != start.header]
    if above:
        notes.append(Message("Skipped titles and notes above the data. Lines: {lines}.", lines=spans(raw.lines[above])))
    if len(empty := np.flatnonzero(filled[: rows[-1]] == 0)):
        notes.append(Message("Skipped empty rows. Lines: {lines}.", lines=spans(raw.lines[empty])))
    # A blank line is no row, unless the table is so narrow that its empty rows have no separators.
    empty = empty[(empty > rows[max(start.body - 1, 0)]) & ((raw.widths[empty] > 1) | (len(raw.columns) == 1))]
    units = rows[start.header + 1 : start.body] if start.header is not None else rows[:0]
    skipped = [
        Skipped(raw.lines[empty], Message("The row is empty.")),
        Skipped(raw.lines[units], Message("The row looks like units or notes under the header.")),
    ]

    def without(rows: Indices, which: Mask, reason: Message, note: Callable[[Message], Message]) -> Indices:
        if which.any():
            skipped.append(Skipped(raw.lines[rows[which]], reason))
            notes.append(note(spans(skipped[-1].lines)))
        return rows[~which]

    top, rows = None if start.header is None else rows[start.header], rows[start.body :]
    if top is not None:
        rows = without(
            rows,
            _equal_rows(raw, top, rows),
            Message("The row repeats the header."),
            lambda lines: Message("Skipped the header again. Lines: {lines}.", lines=lines),
        )
    if not len(rows):
        raise InputError("The file has column names, but no rows below them.")
    rows = without(
        rows,
        _remarks(raw, rows, filled),
        Message("The row looks like a total or a remark."),
        lambda lines: Message("Skipped totals and remarks. Lines: {lines}.", lines=lines),
    )
    given = _given_names(raw, top, rows, notes)
    rows = without(
        rows,
        _too_long(raw, rows, len(given)),
        Message("The row has too many cells."),
        lambda lines: Message("Skipped rows with too many cells. Lines: {lines}.", lines=lines),
    )
    if len(short := raw.lines[rows[raw.widths[rows] < len(given)]]):
        notes.append(Message("Rows with too few cells were filled up with gaps. Lines: {lines}.", lines=spans(short)))

    cells = [column.take(rows) for column in raw.columns[: len(given)]]
    kept = [j for j, name in enumerate(given) if name or cells[j].filled().any()]
    if dropped := sorted(set(range(len(given))) - set(kept)):
        notes.append(Message("Skipped empty columns: {columns}.", columns=spans(np.add(dropped, 1))))
    if not kept:
        raise InputError("The file is empty.")
    names, lines = column_names([given[j] for j in kept]), raw.lines[rows]
    renamed = [name for name, j in zip(names, kept, strict=True) if name != given[j] and "\n" not in given[j]]
    if renamed and top is not None:
        notes.append(Message("Columns with no name, or a repeated one, are now: {names}.", names=listed(renamed)))
    columns = in_parallel(lambda k: Column(names[k], cells[kept[k]], lines), range(len(kept)))
    return Located(columns, lines, top is not None, dropped, skipped)


def _equal_rows(raw: RawTable, row: int, rows: Indices) -> Mask:
    """Which of `rows` hold the same as `row`. A header of numbers could equal an example, so it equals nothing."""
    names = raw.row(row)
    worded = [j for j, name in enumerate(names) if re.search(r"[^\W\d]", name)]
    same = np.full(len(rows), bool(worded))
    for j in dict.fromkeys([*worded, *range(len(names))]):  # words first: they soon rule out every row
        if not same.any():
            break
        cells = raw.columns[j].take(rows[same])
        same[same] = among(cells.words, [names[j]]).take(cells.codes)
    return same


def _remarks(raw: RawTable, rows: Indices, filled: Indices) -> Mask:
    """Rows that are no examples: a lone piece of text across a wider table, a comment, or a total at the foot."""
    usual = np.median(filled[rows])
    first = next(cells for cells in (column.take(rows) for column in raw.columns) if cells.filled().any())
    remarks = (filled[rows] == 1) & (usual > 1)
    if remarks.any():
        is_text = matches(first.words, r"\p{L}{2}|\p{Han}|^[-=_*`~]{3}").take(first.codes)
        is_rare = (first.counts() <= 2).take(first.codes)
        short = raw.widths[rows] < np.median(raw.widths[rows])
        remarks &= is_text & is_rare & ((usual >= 3) | short | (is_text.mean() < 0.2))
    comments = matches(first.words, r"^(#|//|%)( |$)").take(first.codes)
    remarks |= comments & (comments.mean() < 0.5)
    for i in range(max(2, len(rows) - 3), len(rows)):
        texts = [(j, cell) for j, cell in enumerate(raw.row(rows[i])) if re.search(r"[^\W\d]{2}", cell)]
        if len(texts) == 1 and (word := SUMMARY.fullmatch(key(texts[0][1]))):
            column = raw.columns[texts[0][0]]
            if column.counts()[column.codes[rows[i]]] == 1:
                remarks[i] |= not word["mean"] or _holds_means(raw, rows[i], rows[:i][~remarks[:i]])
    return remarks & ~remarks.all()


def _holds_means(raw: RawTable, row: int, above: Indices) -> bool:
    """“Average” is a common grade too, so its row must prove itself: most of its numbers are their columns' means."""
    agree = []
    for cells in raw.columns[:COLUMNS] if len(above) else ():
        [written], column = cells.take(np.array([row])).texts(), Column("", cells.take(above), above)
        mark = "," if column.votes < 0 else "."
        value = quantity(written, mark + ".,")[0]
        if column.is_numeric and column.numbers.any() and np.isfinite(value):
            decimals = re.search(r"[.,](\d+)\D*$", written)
            rounding = 0.51 * 10.0 ** -len(decimals[1] if decimals else "") + 1e-9 * abs(value)
            agree.append(abs(np.nanmean(column.as_numbers(mark)) - value) <= rounding)
    return 2 * sum(agree) > len(agree)


def _given_names(raw: RawTable, top: int | None, rows: Indices, notes: list[Message]) -> list[str]:
    """The header's cell above each column of the table, or "" where there is none."""
    width = int(np.bincount(raw.widths[rows]).argmax())
    if top is None:
        return [""] * width
    names = [unicodedata.normalize("NFC", name) for name in raw.row(top)[: raw.widths[top]]]
    names = [name if name.strip(",;") else "" for name in names]
    if names[0] == "#" and len(names) == width + 1:  # as NumPy writes it
        names = names[1:]
    unnamed = [j for j in range(len(names), width) if raw.columns[j].take(rows).filled().any()]
    if unnamed:
        first = raw.columns[0].take(rows)
        is_counter = first.counts().max() == 1 and not matches(first.words, r"^-?\d*[.,]\d+$").any()
        if len(unnamed) > 1 or not is_counter or np.mean(raw.widths[rows] == width) < 0.95:
            line = raw.lines[rows[np.argmax(raw.widths[rows] == width)]]
            raise _uneven(int(line), width, len(names))
        names.insert(0, "")
        notes.append(Message("The header is one name short, so the first column was taken as row names."))
    while len(names) > width and not names[-1]:
        names.pop()
    return names + [""] * (width - len(names))


def _too_long(raw: RawTable, rows: Indices, width: int) -> Mask:
    """The rows with too many cells. They are no use, since nobody can tell which cell is the extra one."""
    long = np.zeros(len(rows), bool)
    for column in raw.columns[width:]:
        long |= column.take(rows).filled()
    if long.sum() > max(1, len(rows) / 10) or long.all():
        row = rows[long.argmax()]
        raise _uneven(int(raw.lines[row]), int(raw.widths[row]), width)
    return long


def _uneven(line: int, cells: int, width: int) -> InputError:
    return InputError(
        "Line {line} has {cells} cells, but the table has {width} columns. "
        "Check the separator, and put quotes around cells that contain it.",
        line=line,
        cells=cells,
        width=width,
    )
