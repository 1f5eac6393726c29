"""Loads one sheet of a workbook. `workbook` runs this file in a process of its own, and watches its memory.

The workbook comes on standard input, after a line of JSON with the sheet's name or null. The answer is JSON too.
"""

import io
import json
import sys
import zipfile
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, PasswordError, SheetVisibleEnum

Merged = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def load(data: bytes, name: str | None) -> dict[str, Any]:
    """By default, the first visible sheet that is not dwarfed by another, as a cover page would be."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    sizes = {name: sheet.height * sheet.width for name, sheet in sheets.items() if sheet.height}
    if name is None and sizes:
        hidden = {about.name for about in book.sheets_metadata if about.visible != SheetVisibleEnum.Visible}
        shown = [name for name in sizes if name not in hidden] or list(sizes)
        tables = [name for name in shown if sheets[name].width > 1] or shown
        name = next(name for name in tables if 5 * sizes[name] >= max(map(sizes.__getitem__, tables)))
    if name not in sizes:
        return {"sheets": list(sizes)}
    rows, (top, left) = sheets[name].to_python(preserve_errors=True), sheets[name].start or (0, 0)
    del sheets
    try:
        merged = book.get_sheet_by_name(name, load_merged_cells=True).merged_cell_ranges
    except MergedCellsNotSupported:
        merged = list(merged_in_ods(data, name))
    filled = 0
    for (i, j), (last_i, last_j) in merged:
        filled += spread(rows, i - top, j - left, last_i - top, last_j - left)
    return {"sheets": list(sizes), "sheet": name, "line": top + 1, "rows": rows, "merged": filled}


def spread(rows: list[list[Any]], i: int, j: int, last_i: int, last_j: int) -> bool:
    """Gives a merged cell's value to all that it covers. One that is alone in its row is a title, and stays so."""
    if not (0 <= i < len(rows) and 0 <= j < len(rows[i])) or rows[i][j] == "":
        return False
    if last_j > j and rows[i].count("") == len(rows[i]) - 1:
        return False
    for row in rows[i : last_i + 1]:
        row[j : last_j + 1] = [rows[i][j]] * len(row[j : last_j + 1])
    return True


def merged_in_ods(data: bytes, name: str) -> Iterator[Merged]:
    """calamine does not report these."""
    from xml.etree.ElementTree import iterparse

    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    sheet, i, j = None, 0, 0
    for event, element in iterparse(io.BytesIO(content), ("start", "end")) if b"-spanned" in content else ():
        counts = {key.removeprefix(f"{TABLE}number-"): int(n) for key, n in element.items() if "}number-" in key}
        match event, element.tag.removeprefix(TABLE):
            case "start", "table":
                sheet, i = element.get(f"{TABLE}name"), 0
            case "end", "table-row":
                i, j = i + counts.get("rows-repeated", 1), 0
                element.clear()
            case "end", "table-cell" | "covered-table-cell":
                down, across = counts.get("rows-spanned", 1), counts.get("columns-spanned", 1)
                if sheet == name and down * across > 1:
                    yield (i, j), (i + down - 1, j + across - 1)
                j += counts.get("columns-repeated", 1)


if __name__ == "__main__":
    wanted = json.loads(sys.stdin.buffer.readline())
    try:
        answer = load(sys.stdin.buffer.read(), wanted)
    except PasswordError:
        answer = {"locked": True}
    # An error cell has its text as `value`, and a date or a time prints in ISO's order.
    sys.stdout.write(json.dumps(answer, default=lambda cell: str(getattr(cell, "value", cell))))
