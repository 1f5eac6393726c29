"""Reading a table from a file as people really save it. docs/data.md has the rules."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from nncore.data import limits, text
from nncore.data.body import find_body
from nncore.data.columns import Column, typed
from nncore.data.grid import Cells, Indices
from nncore.data.header import column_names
from nncore.data.matlab import read_matrices
from nncore.data.source import Source, decode, load
from nncore.data.words import listed, spans
from nncore.data.workbook import read_sheet
from nncore.inputs import Array
from nncore.messages import InputError, Message


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # numbers or text, NaN for a gap; distinct names, in file order
    lines: Indices  # each row's line in the file
    notes: list[Message] = field(default_factory=list)  # all that was skipped or changed
    header: bool = True
    encoding: str | None = None  # None where a format has no such thing
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    spelled: dict[str, pd.Series] = field(default_factory=dict)  # numeric columns that were written another way
    empty: list[int] = field(default_factory=list)  # the positions of nameless, empty columns, which were skipped

    @classmethod
    def of(cls, data: "Table | pd.DataFrame") -> "Table":
        return data if isinstance(data, Table) else cls.from_frame(data)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        """A table from a DataFrame. Whatever is not a number becomes text."""
        if not isinstance(frame, pd.DataFrame) or frame.empty:
            raise InputError("Give a table from read_table, or a DataFrame with at least one row.")
        limits.check_shape(*frame.shape)
        columns = {}
        for name, (_, values) in zip(column_names([str(name) for name in frame]), frame.items(), strict=True):
            values = values.reset_index(drop=True).infer_objects()
            numeric = is_numeric_dtype(values) and not is_bool_dtype(values)
            columns[name] = values.astype(np.float64) if numeric else values.astype("str").str.strip().replace("", None)
        return cls(pd.DataFrame(columns), np.arange(1, len(frame) + 1))

    @property
    def names(self) -> list[str]:
        return list(self.frame.columns)

    def column(self, name: object) -> str:
        """Checks that a column exists."""
        if str(name) not in self.frame:
            raise InputError(
                "No column is called “{name}”. The columns are: {columns}.", name=name, columns=listed(self.frame)
            )
        return str(name)

    def written(self, name: str) -> pd.Series:
        """A column as the file has it: 007 and $5, not 7 and 5."""
        return self.spelled.get(name, self.frame[name])

    def numbers(self, name: str, notes: list[Message]) -> Array:
        """A column as floats, even one that was read as text. Infinities become gaps."""
        values = self.frame[name]
        if is_numeric_dtype(values):
            floats = values.to_numpy(np.float64)
        else:
            column = Column(name, Cells.of_texts(pa.array(values.fillna("").tolist(), pa.string())), self.lines)
            mark = column.decimal_mark(-1 if self.decimal == "," else 1, self.separator, notes)
            column.report_strays(notes)
            floats = column.as_numbers(mark).astype(np.float64)
        infinite = np.isinf(floats)
        if not infinite.any():
            return floats
        lines = spans(self.lines[infinite])
        notes.append(Message("In “{column}”, infinities count as gaps. Lines: {lines}.", column=name, lines=lines))
        return np.where(infinite, np.nan, floats)


def read_table(
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Reads separated text, .xlsx or .mat, gzipped or not. The content decides which, not the file's name.

    Each option is worked out from the file unless it is given. A `separator` of " " means runs of spaces and tabs.
    """
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    data = load(source)
    notes: list[Message] = []
    sheets: list[str] = []
    if data.startswith(b"MATLAB ") and b"MAT-file" in data[:30]:
        frame = pd.DataFrame(read_matrices(data, notes), dtype=np.float64)
        return Table(frame, np.arange(1, len(frame) + 1), notes)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or password-protected Office file. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        grid, sheet, sheets = read_sheet(data, sheet, notes)
        encoding = separator = None
    else:
        content, encoding = decode(data, encoding)
        del data  # a large file is not kept twice
        grid, separator = text.split(content, separator, decimal, notes)
        del content
        sheet = None
    body = find_body(grid, header, notes)
    frame, spelled, decimal = typed(body.columns, decimal, separator, notes)
    how = (encoding, separator, decimal, sheet, sheets)
    return Table(frame, body.lines, notes, body.has_header, *how, spelled, body.empty)
