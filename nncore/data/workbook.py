"""From an .xlsx workbook to the cells of one sheet."""

import datetime
import io
import re
import zipfile
from typing import Any

from nncore.data import limits
from nncore.data.grid import Grid, blocks_of
from nncore.data.words import label, listed
from nncore.messages import InputError, Message

CELL_WITH_VALUE = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r\s*=\s*["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
THREE_DECIMALS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_sheet(data: bytes, sheet: str | None, notes: list[Message]) -> tuple[Grid, str, list[str]]:
    """The cells, the sheet that they came from, and all sheets with something on them.

    By default that is the first visible sheet that is not dwarfed by another, as a cover page would be.
    """
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    except InputError:
        raise
    except Exception:
        raise InputError("The file is damaged or cut short. Save or download it again.") from None
    sizes = {name: found.height * found.width for name, found in sheets.items() if found.height}
    if not sizes:
        raise InputError("The file is empty.")
    if sheet is None:
        hidden = {about.name for about in book.sheets_metadata if about.visible != SheetVisibleEnum.Visible}
        shown = [name for name in sizes if name not in hidden] or list(sizes)
        tables = [name for name in shown if sheets[name].width > 1] or shown
        sheet = next(name for name in tables if 5 * sizes[name] >= max(map(sizes.__getitem__, tables)))
    if sheet not in sizes:
        raise InputError("No sheet is called “{sheet}”. The sheets are: {sheets}.", sheet=sheet, sheets=listed(sizes))
    if len(sizes) > 1:
        others = listed(name for name in sizes if name != sheet)
        notes.append(Message("Read the sheet “{sheet}”, and not: {others}.", sheet=sheet, others=others))
    top = (sheets[sheet].start or (0, 0))[0] + 1
    rows = ([_text(cell) for cell in row] for row in sheets[sheet].to_python())
    return Grid.of(blocks_of(enumerate(rows, start=top))), sheet, list(sizes)


def _check_size(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell in a far corner costs as much as a huge table."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("This is a zip archive, not an .xlsx workbook. Unpack it, or save the table as CSV.")
        limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
        area = 0
        for part in archive.infolist():
            rows = columns = 0
            with archive.open(part) as file:
                tail = b""
                while piece := file.read(2**22):
                    if places := CELL_WITH_VALUE.findall(tail + piece):
                        letters, numbers = map(set, zip(*places, strict=True))
                        rows, columns = max(rows, *map(int, numbers)), max(columns, *map(_column_number, letters))
                    tail = piece[-1024:]
            area += rows * columns
            limits.check_shape(area, 1)


def _column_number(letters: bytes) -> int:
    """A → 1, Z → 26, AA → 27"""
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters[-8:].upper())))


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        text = label(cell)
        return text + "0" if THREE_DECIMALS.fullmatch(text) else text  # a stored 1.234 is never a thousand
    return cell.isoformat(" ") if isinstance(cell, datetime.datetime) else str(cell)
