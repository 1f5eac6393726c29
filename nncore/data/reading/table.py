"""Reading a table from a file as people really save it. docs/data.md has the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from nncore.arrays import Array, Indices
from nncore.data import limits
from nncore.data.lists import listed, spans
from nncore.data.reading.cells import RawColumn, RawTable
from nncore.data.reading.columns import Column
from nncore.data.reading.files import FileLike, read_bytes
from nncore.data.reading.formats import File, find_cells, one_of
from nncore.data.reading.header import column_names
from nncore.data.reading.locating import Skipped, locate_table
from nncore.data.reading.values import Values
from nncore.data.spelling import Style
from nncore.messages import InputError, Message
from nncore.validation import by_column


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # numbers or text, NaN for a gap; distinct names, in file order
    lines: Indices  # each row's line in the file
    values: Values = field(repr=False)  # how the cells became the frame's values
    file: File | None = field(default=None, repr=False)  # None if there were no cells, only values
    file_notes: list[Message] = field(default_factory=list)  # on finding the rows and columns
    header: bool = True
    encoding: str | None = None  # None where a format has no such thing
    separator: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    empty: list[int] = field(default_factory=list)  # the positions of nameless, empty columns, which were skipped
    skipped: list[Skipped] = field(default_factory=list)

    @classmethod
    def of(cls, data: Table | pd.DataFrame) -> Table:
        return data if isinstance(data, Table) else cls.from_frame(data)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, literal: Mapping[str, bool] | None = None) -> Self:
        """A table from a DataFrame. Whatever is not a number becomes text."""
        if not isinstance(frame, pd.DataFrame) or frame.empty:
            raise InputError("Give a table from read_table, or a DataFrame with at least one row.")
        limits.check_shape(*frame.shape)
        values = Values({})
        for name, (_, cells) in zip(column_names([str(name) for name in frame]), frame.items(), strict=True):
            cells = cells.reset_index(drop=True).infer_objects()
            if is_numeric_dtype(cells) and not is_bool_dtype(cells):
                values.columns[name] = cells.to_numpy(np.float64, copy=True, na_value=np.nan)
            else:
                values.columns[name] = cells.astype("str").str.strip().replace("", None)
        values.without_codes(by_column(literal, "literal"))
        return cls(pd.DataFrame(values.columns, copy=False), np.arange(1, len(frame) + 1), values)

    @classmethod
    def from_file(cls, file: File, usual_decimal: str | None = None) -> Self:
        """The `usual_decimal` mark holds if no cell shows one."""
        if file.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        notes: list[Message] = []
        cells, header, encoding, separator, sheet, sheets = find_cells(file, notes)
        if isinstance(cells, pd.DataFrame):
            return replace(cls.from_frame(cells, file.literal), file_notes=notes, sheet=sheet, sheets=list(sheets))
        with one_of(sheet, sheets):
            located = locate_table(cells, header, notes)
            values = Values.of_cells(located.columns, file.decimal, separator, file.literal, usual_decimal)
        frame, how = pd.DataFrame(values.columns, copy=False), (encoding, separator, sheet, list(sheets))
        return cls(frame, located.lines, values, file, notes, located.has_header, *how, located.empty, located.skipped)

    @property
    def names(self) -> list[str]:
        return list(self.frame.columns)

    @property
    def notes(self) -> list[Message]:
        """All that was skipped or changed."""
        return self.file_notes + self.values.notes

    @property
    def decimal(self) -> str | None:
        marks = [style.decimal for style in self.values.styles.values()]
        return None if self.file is None else "," if "," in marks else "."

    @property
    def literal(self) -> dict[str, bool]:
        """The columns for which the option `literal` makes a difference, and how each was read."""
        return self.values.literal

    def column(self, name: object) -> str:
        """Checks that a column exists."""
        if str(name) not in self.frame:
            raise InputError(
                "No column is called “{name}”. The columns are: {columns}.", name=name, columns=listed(self.frame)
            )
        return str(name)

    def written(self, name: str, na_is_label: bool | None = None) -> pd.Series:
        """A column as the file has it: 007 and $5, not 7 and 5. NA is a gap or a label, by default as it was read."""
        if name not in self.values.spelled:
            return self.frame[name]
        cells = self.values.spelled[name]
        if na_is_label is None:
            na_is_label = self.literal.get(name, False) and name not in self.values.styles
        return cells if na_is_label or is_numeric_dtype(cells) else cells.mask(cells == "NA")

    def numbers(self, name: str, notes: list[Message]) -> tuple[Array, Style]:
        """A column as floats, even one that was read as text, and how they were written. Infinities become gaps."""
        values, style = self.frame[name], self.values.styles.get(name, Style())
        if is_numeric_dtype(values):
            floats = values.to_numpy(np.float64)
        else:
            column = Column(name, RawColumn.of([pa.array(values.fillna("").tolist(), pa.string())]), self.lines)
            mark = column.decimal_mark(-1 if self.decimal == "," else 1, self.separator, notes)
            column.report_strays(notes)
            floats, style = column.as_numbers(mark).astype(np.float64), Style(mark, column.numerals.unit)
        return self.finite(name, floats, notes), style

    def finite(self, name: str, floats: Array, notes: list[Message]) -> Array:
        infinite = np.isinf(floats)
        if not infinite.any():
            return floats
        lines = spans(self.lines[infinite])
        notes.append(Message("In “{column}”, infinities count as gaps. Lines: {lines}.", column=name, lines=lines))
        return np.where(infinite, np.nan, floats)

    def as_given(self) -> pd.DataFrame:
        """Every row below the header, skipped or not, with every cell exactly as written. The index is the line."""
        if self.file is None:
            return pd.DataFrame({name: self.written(name) for name in self.names}).set_axis(pd.Index(self.lines))
        file = replace(self.file, encoding=self.encoding, separator=self.separator, sheet=self.sheet)
        raw = find_cells(file, [], exact=True).cells
        assert isinstance(raw, RawTable)
        lines = np.sort(np.concatenate([self.lines, *(rows.lines for rows in self.skipped)]))
        rows, names, columns = raw.lines.searchsorted(lines), iter(self.names), []
        for j, whole in enumerate(raw.columns):
            cells, name = whole.take(rows), "" if j in self.empty else next(names, "")
            if name or cells.filled().any():  # a row with too many cells keeps them all
                columns.append((name, pd.Series(cells.words.take(cells.codes), dtype="str")))
        unique = column_names([name for name, _ in columns])
        return pd.DataFrame(dict(zip(unique, (cells for _, cells in columns), strict=True))).set_axis(pd.Index(lines))


def read_table(
    source: FileLike,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    literal: Mapping[str, bool] | None = None,
) -> Table:
    """Reads separated text, ARFF, a workbook or a .mat file, plain, gzipped or in a zip.

    Each option is worked out from the file unless it is given. A `separator` of " " means runs of spaces and tabs.
    `literal` says of a column whether its cells are taken as they stand: NA as a label, −200 as a number, and 0.12
    among percentages as 0.12%.
    """
    called = Path(source).name if isinstance(source, str | PathLike) else ""
    table = Table.from_file(
        File(read_bytes(source), encoding, separator, header, decimal, sheet, by_column(literal, "literal"), called)
    )
    for name in literal or ():
        table.column(name)
    return table
