"""Whether a text is a table, and what separates its cells."""

import re
from collections import Counter

from nncore.data import limits
from nncore.data.reading.cells import RawTable
from nncore.data.reading.files import not_a_table
from nncore.data.reading.parsing import Parser
from nncore.messages import InputError, Message

MARKS = [",", "\t", ";", "|"]
HEAD_LINES = 200
PHRASE = 3  # words
SAMPLE_CHARACTERS = 12_000
LONGEST_SAMPLE_LINE = 20_000

SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
QUOTED_LINE = re.compile(r'^"((?:[^"\n]|"")*+)"[;\t ]*$', re.MULTILINE)
LONG_CELL = re.compile(r'[^,;|\t"]{80,}')
LINED_UP = re.compile(r"(\d\.?  |\d\.\d+ ) *[-+]?\d")  # two numbers with only spaces between them
NUMBER_WITH_COMMA = re.compile(r"(?<!\S)[-+]?[\d.]+,\d+(?!\S)")
NOT_A_TABLE = {
    "application/json": re.compile(r'\s*(\[\s*[\[{]|\{\s*")'),
    "image/svg": re.compile(r"\s*(<[?!][^>]*>\s*){0,9}<svg"),
    "text/html": re.compile(r"\s*<(!doctype|html|table)", re.IGNORECASE),
    "text/xml": re.compile(r"\s*<\?xml"),
}


def split(text: str, separator: str | None, notes: list[Message], exact: bool) -> tuple[RawTable, str]:
    """The cells, and the separator between them. A space stands for any run of spaces and tabs."""
    for kind, start in NOT_A_TABLE.items():
        if start.match(text):
            raise not_a_table(kind)
    if "# Created by Octave" in text[:40]:
        raise InputError("This .mat file is in a format that cannot be read. Save it with save -v7.")
    limits.check_lines(text)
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
        separator = _separator(sample)
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n' or not separator.isascii():
        raise InputError("The separator must be one character, such as a comma.")
    cut = _end_of_head(text)
    parser = Parser(separator, text[:cut])
    limits.check_shape(text.count("\n", cut), parser.width)
    return RawTable.of(parser.parse(text, first, notes), exact), separator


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


def _separator(sample: list[str]) -> str:
    """CleverCSV chooses among the marks. Spaces also occur inside cells, so they count only where no mark does."""
    from clevercsv import Detector

    shortened = "\n".join(LONG_CELL.sub("text", line[:LONGEST_SAMPLE_LINE]) for line in sample)
    dialect = Detector().detect(shortened, delimiters=MARKS)
    mark = (dialect and dialect.delimiter) or ("," if sample and "," in sample[0] else "\t")
    bare = [re.sub(r'"[^"]*"', "_", line) for line in sample]
    widths = Counter(len(line.split()) for line in bare)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    if width < 2 or count < min(0.8 * len(bare), len(bare) - 1):
        if sum(mark in line for line in bare) < 0.7 * len(bare) and len(" ".join(bare).split()) > 4 * len(bare):
            raise InputError("This does not look like a table: no separator splits its lines into the same columns.")
        return mark
    if mark == "\t":
        marked = [mark in line and not LINED_UP.search(line) for line in bare]
    else:
        marked = [mark in NUMBER_WITH_COMMA.sub("", line) for line in bare]
    # Words alone are phrases, such as people's names, unless they are lined up or each line has many.
    wordy = 2 * sum(not re.search(r"\d|_|\S(\t|  )+\S", line) for line in bare) > len(bare) + 1
    return mark if 2 * sum(marked) >= len(bare) or (wordy and (len(widths) > 1 or width <= PHRASE)) else " "
