"""Weka's ARFF: a line for each column's name, and then comma-separated rows.

SciPy's reader refuses string attributes and labels outside ASCII, and keeps neither lines nor spellings.
"""

import csv
import io
import re
from collections.abc import Iterator

from nncore.data import limits
from nncore.data.reading.cells import RawTable, Record, chunks_of
from nncore.messages import InputError

START = re.compile(r"^[ \t]*@relation\s", re.IGNORECASE | re.MULTILINE)
ATTRIBUTE = re.compile(r"""^[ \t]*@attribute\s+(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE)
DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)


def read_arff(text: str, exact: bool) -> RawTable:
    """The cells, with the names as their first row."""
    limits.check_lines(text)
    if not (data := DATA.search(text)):
        raise InputError("This ARFF file has no @data line.")

    def records() -> Iterator[Record]:
        first = text.count("\n", 0, data.start()) + 1
        yield first, ["".join(name) for name in ATTRIBUTE.findall(text, 0, data.start())]
        for number, line in enumerate(io.StringIO(text[data.end() :]), start=first + 1):
            if line.lstrip().startswith("{"):
                raise InputError("This ARFF file is sparse, which cannot be read. Save the table as CSV.")
            if line.strip() and not line.lstrip().startswith("%"):
                quote = found[0] if (found := re.search("['\"]", line)) else "'"
                yield number, next(csv.reader([line.rstrip()], quotechar=quote, escapechar="\\", skipinitialspace=True))

    try:
        return RawTable.of(chunks_of(records()), exact=exact)
    except csv.Error:
        raise InputError("This ARFF file has a cell that is too long.") from None
