"""From a file of any format to its cells. The content decides the format, not the file's name."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pandas as pd

from nncore.data.reading import delimited
from nncore.data.reading.archive import ZIP, is_workbook, read_member, unpacked_size
from nncore.data.reading.arff import START, read_arff
from nncore.data.reading.cells import RawTable
from nncore.data.reading.files import decode, is_unicode, load
from nncore.data.reading.matlab import is_mat, read_mat
from nncore.data.reading.workbook import read_sheet
from nncore.messages import InputError, Message


@dataclass(frozen=True, eq=False)
class File:
    """A file's content, and the options of `read_table`. None leaves an option to the reader."""

    content: bytes = field(repr=False)
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    decimal: str | None = None
    sheet: str | None = None
    literal: Mapping[str, bool] = field(default_factory=dict)
    name: str = ""  # only a hint at the target

    @property
    def size(self) -> int:
        """About how many bytes it holds, unpacked. A .mat file does not say."""
        return unpacked_size(self.content) * (10 if is_mat(self.content) else 1)


class UnreadableSheet(InputError):
    """Another of the `sheets` may do better."""

    sheets: Sequence[str] = ()


@contextmanager
def one_of(sheet: str | None, sheets: Sequence[str]) -> Iterator[None]:
    """An error inside names its sheet, if there are others."""
    try:
        yield
    except InputError as error:
        if len(sheets) < 2:
            raise
        named = UnreadableSheet(
            "{problem}", problem=Message("In “{sheet}”: {problem}", sheet=sheet, problem=error.message)
        )
        named.sheets = sheets
        raise named from None


class Found(NamedTuple):
    """A file's cells, and how they were read. None where a format has no such thing."""

    cells: RawTable | pd.DataFrame
    header: bool | None = None  # None if the cells have to show it
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def find_cells(file: File, notes: list[Message], exact: bool = False, packed: bool = False) -> Found:
    """`exact` keeps every cell as it is written, padding included."""
    data = load(file.content)
    if is_mat(data):
        return Found(read_mat(data, notes))
    if is_workbook(data):
        raw, sheet, sheets = read_sheet(data, file.sheet, notes, exact)
        return Found(raw, file.header, sheet=sheet, sheets=tuple(sheets))
    if data.startswith(ZIP):
        if packed:
            raise InputError("This archive holds another archive. Unpack it first.")
        return _in_archive(replace(file, content=data), notes, exact)
    content, encoding = decode(data, file.encoding)
    del data  # an unpacked file is not kept twice
    if not is_unicode(encoding):
        notes.append(
            Message(
                "The file is not Unicode, and was read as {encoding}. If letters look wrong, choose the encoding.",
                encoding=encoding,
            )
        )
    if START.search(content, 0, 100_000):
        return Found(read_arff(content, exact), True, encoding, ",")
    raw, separator = delimited.split(content, file.separator, notes, exact)
    return Found(raw, file.header, encoding, separator)


def _in_archive(file: File, notes: list[Message], exact: bool) -> Found:
    """Its files are chosen as sheets are. The sheets of a workbook among them are called book.xlsx/Sheet1."""
    content, name, names = read_member(file.content, file.sheet, notes)
    inner = (file.sheet or "")[len(name) + 1 :] or None
    with one_of(name, names):
        found = find_cells(replace(file, content=content, sheet=inner), notes, exact, packed=True)
    at = names.index(name)
    if len(found.sheets) > 1:
        names[at : at + 1], name = [f"{name}/{sheet}" for sheet in found.sheets], f"{name}/{found.sheet}"
    return found._replace(sheet=name, sheets=tuple(names))
