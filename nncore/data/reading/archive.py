"""Zip files: the size of what they hold, whether one is a workbook, and the table in one that is not."""

import io
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress

from nncore.data import limits
from nncore.data.lists import listed
from nncore.data.reading.files import damaged, load
from nncore.messages import InputError, Message

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TABLE_NAME = re.compile(r"\.(csv|tsv|tab|data?|test|trn|tst|arff|xls[xmb]?|ods|mat)(\.gz)?$", re.IGNORECASE)
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.|readme|licen[cs]e|index$)|\.names$|/$", re.IGNORECASE)


def unpacked_size(data: bytes) -> int:
    """What a zip or gzip file says that it holds, or else the file's own size."""
    if data.startswith(b"\x1f\x8b"):
        return int.from_bytes(data[-4:], "little")
    with suppress(InputError):
        return sum(part.file_size for part in _open(data).infolist()) if data.startswith(ZIP) else len(data)
    return len(data)


def is_workbook(data: bytes) -> bool:
    if not data.startswith(ZIP):
        return data.startswith(OLD_OFFICE)
    names = set(_open(data).namelist())
    if names & {"xl/workbook.xml", "xl/workbook.bin"} or b"opendocument.spreadsheet" in data[:100]:
        limits.check_unpacked(unpacked_size(data))
        return True
    if names & {"[Content_Types].xml", "content.xml", "Index/Document.iwa"}:
        raise InputError("This is a document, not a workbook. Save the table as CSV.")
    return False


def read_member(data: bytes, wanted: str | None, notes: list[Message]) -> tuple[bytes, str, list[str]]:
    """A file's content and name, and the names of all that could be tables. `wanted` may go on with /sheet.

    By default that is the largest; beside a test set, the training set.
    """
    archive = _open(data)
    sizes = {part.filename: part.file_size for part in archive.infolist() if not CLUTTER.search(part.filename)}
    tables = [name for name in sizes if TABLE_NAME.search(name)]
    names = [name for name in sizes if name in tables or name.lower().endswith(".txt")] or list(sizes)
    if not names:
        raise InputError("The file is empty.")
    if wanted is None:
        name = max(tables or names, key=lambda name: (bool(re.search("(?<![a-z])train", name.lower())), sizes[name]))
    elif not (name := next((name for name in names if f"{wanted}/".startswith(f"{name}/")), "")):
        raise no_such_sheet(wanted, names)
    if len(names) > 1:
        others = listed(other for other in names if other != name)
        notes.append(Message("Read “{file}” from the archive, and not: {others}.", file=name, others=others))
    limits.check_bytes(sizes[name])
    if archive.getinfo(name).flag_bits & 1:
        raise InputError("The archive is protected by a password. Unpack it first.")
    try:
        with archive.open(name) as file:
            content = file.read(sizes[name])
    except Exception:  # each method of compression has errors of its own
        raise damaged() from None
    return load(content), name, names


def no_such_sheet(sheet: str | None, sheets: Sequence[str]) -> InputError:
    return InputError("No sheet is called “{sheet}”. The sheets are: {sheets}.", sheet=sheet, sheets=listed(sheets))


def _open(data: bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except Exception:
        raise damaged() from None
