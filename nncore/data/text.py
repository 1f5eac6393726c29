"""From the bytes of a text file to its cells: the encoding, the separator and the quotes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa

from nncore.data import limits
from nncore.data.grid import Block, Grid, Record, blocks_of
from nncore.data.words import spans
from nncore.messages import InputError, Message

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = ("cp1252", "gb18030", "big5", "cp932", "cp949", "cp1251")  # those that a few words can tell apart
SEPARATORS = (",", "\t", ";", "|", " ")  # " " stands for any run of spaces and tabs; a tie goes to the first
HEAD_LINES = 200
SAMPLE_CHARACTERS = 12_000

SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
QUOTED_LINE = re.compile(r'^"((?:[^"\n]|"")*+)"[;\t ]*$', re.MULTILINE)
NOT_A_TABLE = re.compile(r'\s*(?:(?P<JSON>\[\s*[\[{]|\{\s*")|(?P<HTML>(?i:<!doctype|<html|<table))|(?P<XML><\?xml))')


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with \\n ending its lines, and its encoding."""
    import chardet

    if encoding is None:
        found = chardet.detect(data, max_bytes=len(data), include_encodings=UNICODE + CODE_PAGES)
        encoding = found["encoding"]
    if encoding is None:
        raise InputError("This is not a text file, an .xlsx workbook or a .mat file. Save the table as CSV.")
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError("The file is not valid {encoding} text. Choose another encoding.", encoding=encoding) from None
    except LookupError:
        raise InputError("{encoding} is not the name of a text encoding.", encoding=encoding) from None
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\0", "")
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text), encoding


def split(text: str, separator: str | None, notes: list[Message]) -> tuple[Grid, str]:
    """The cells, and the separator between them."""
    if other := NOT_A_TABLE.match(text):
        raise InputError("This is {kind}, not a table. Save the table as CSV.", kind=other.lastgroup)
    if "# Created by Octave" in text[:40]:
        raise InputError("This .mat file is in a format that cannot be read. Save it with save -v7.")
    first = 1
    if declared := SEP_LINE.match(text):
        text, separator, first = text[declared.end() :], separator or declared[1], 2
        notes.append(Message("Line 1 names the separator."))
    sample = _sample(text)
    if len(sample) > 1 and all(map(QUOTED_LINE.match, sample[1:])) and re.search(r"[,;\t|]", sample[0]):
        text = QUOTED_LINE.sub(lambda line: line[1].replace('""', '"'), text)
        sample = _sample(text)
        notes.append(Message("Each whole line was wrapped in quotes, which were removed."))
    if separator is None:
        separator = max(SEPARATORS, key=lambda candidate: _consistency(sample, candidate))
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n' or not separator.isascii():
        raise InputError("The separator must be one character, such as a comma.")
    return Grid.of(_blocks(text, separator, first, notes)), separator


def _end_of_head(text: str) -> int:
    end = 0
    for _ in range(HEAD_LINES):
        end = text.find("\n", end) + 1 or len(text)
    return end


def _sample(text: str) -> list[str]:
    """Lines from all over the top of the file, so that a long preamble cannot outvote the table."""
    lines = [line for line in text[: _end_of_head(text)].split("\n") if line.strip()]
    lines = [line for line in lines if not line.startswith(("#", "%", "@"))] or lines
    stride = min(sum(map(len, lines)) // SAMPLE_CHARACTERS, len(lines) // 4) + 1
    return lines[::stride]


def _consistency(sample: list[str], separator: str) -> float:
    """How much the lines look like a table when split at `separator`: rows of one length, and cells of known types."""
    from clevercsv.detect_type import TypeDetector

    lines = [_spaced(line) if separator == " " else line for line in sample]
    try:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines]
    except csv.Error:  # a cell of more than 128 kB
        return 0.0
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if not width:
        return 0.0
    cells = Counter(cell.strip()[:40] for row in rows for cell in row[:50])
    is_known = TypeDetector().is_known_type
    known = sum(n for cell, n in cells.items() if is_known(cell)) / cells.total()
    if width == 1:
        return 0.01 * (separator == ",")
    if separator != " ":  # the separator of a true table is there in its header too
        return count / len(rows) * (1 + known) * (0.9 if separator == "," else 1.0) * (1 - 0.1 / width)
    # Spaces also occur inside cells, so they must split out plain cells to count.
    plain = sum(n for cell, n in cells.items() if not re.search(r"[;|]|,(?!\d)|(?<!\d),|,.*,", cell)) / cells.total()
    tabs = Counter(line.count("\t") + 1 for line in sample).most_common(1)[0][0]
    numeric = sum(n for cell, n in cells.items() if re.fullmatch(r"[-+.,\deE]+", cell)) / cells.total()
    if tabs > 1 and not (numeric > 0.5 and width > tabs and any(re.search(r"\S  +\S", line) for line in sample)):
        return 0.0
    return (count / len(rows)) ** 2 * (1 + known) * plain**4 * (1.1 if tabs > 1 else 0.85)


def _spaced(line: str) -> str:
    return line.replace("\t", " ").strip(" \n")


def _blocks(text: str, separator: str, first: int, notes: list[Message]) -> Iterator[Block]:
    """The rows. Below the top of a large file they are usually plain enough for Arrow's faster parser."""
    cut = _end_of_head(text)
    head = [row for _, row in islice(_records(text[:cut], separator, first, 0, None), HEAD_LINES) if any(row)]
    width = Counter(map(len, head)).most_common(1)[0][0] if head else 1
    rest = text.count("\n", cut)
    limits.check_shape(rest, width)
    plain = separator != " " and rest and text.find('"', cut) < 0 and text.count('"', 0, cut) % 2 == 0
    body = _plain_block(text[cut:].rstrip("\n").encode(), separator, width, first + HEAD_LINES) if plain else None
    yield from blocks_of(_records(text[:cut] if body else text, separator, first, width, notes))
    if body:
        yield body


def _plain_block(data: bytes, separator: str, width: int, first: int) -> Block | None:
    """Lines without quotes, unless they differ in length."""
    from pyarrow import csv as arrow

    names = [str(j) for j in range(width)]
    try:
        table = arrow.read_csv(
            pa.BufferReader(data),
            arrow.ReadOptions(column_names=names, block_size=max(2**20, 4096 * width)),
            arrow.ParseOptions(delimiter=separator, quote_char=False, ignore_empty_lines=False),
            arrow.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return Block(table.columns, first + np.arange(len(table)), np.full(len(table), width, np.int32))


def _records(text: str, separator: str, first: int, width: int, notes: list[Message] | None) -> Iterator[Record]:
    """Each row with its line number. Without `notes` this is only a first look, which checks nothing."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="\n"):
            taken.append(_spaced(line) + "\n" if separator == " " else line)
            yield taken[-1]

    line, wrapped = first, []
    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if notes is not None and (len(taken) > 1 or (row and row[-1].endswith("\n"))):
                next(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
                wrapped.append(line)
            if separator == "\t" and len(row) > width == len(row) - row.count(""):  # doubled to line up the columns
                row = [cell for cell in row if cell]
            yield line, row
            line += len(taken)
            taken.clear()
    except csv.Error:
        if notes is not None:
            raise InputError("Line {line} has a quote that is never closed, or a cell too long.", line=line) from None
    if wrapped and notes is not None:
        notes.append(Message("Quoted cells run on to the next line. Lines: {lines}.", lines=spans(wrapped)))
