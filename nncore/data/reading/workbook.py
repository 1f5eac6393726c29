"""From a workbook (.xlsx, .xls, .xlsb or .ods) to the cells of one sheet."""

import json
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from nncore.data.lists import label, listed
from nncore.data.reading.archive import no_such_sheet, unpacked_size
from nncore.data.reading.cells import RawTable, chunks_of
from nncore.data.reading.files import damaged
from nncore.messages import InputError, Message

LOADER = Path(__file__).with_name("sheet_loader.py")
SPARE_BYTES = 150 * 2**20
BYTES_PER_BYTE = 30  # of memory, for each byte of the unpacked file
THREE_DECIMALS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_sheet(data: bytes, sheet: str | None, notes: list[Message], exact: bool) -> tuple[RawTable, str, list[str]]:
    """The cells, the sheet that they came from, and all sheets with something on them."""
    found = _load(data, sheet)
    if found.get("locked"):
        raise InputError("The workbook is protected by a password. Save a copy without one.")
    if not found["sheets"]:
        raise InputError("The file is empty.")
    if "sheet" not in found:
        raise no_such_sheet(sheet, found["sheets"])
    sheet, sheets = found["sheet"], found["sheets"]
    if len(sheets) > 1:
        others = listed(name for name in sheets if name != sheet)
        notes.append(Message("Read the sheet “{sheet}”, and not: {others}.", sheet=sheet, others=others))
    if found["merged"]:
        notes.append(Message("Merged cells gave their value to each cell that they cover."))
    rows = (list(map(label if exact else _beyond_doubt, row)) for row in found["rows"])
    return RawTable.of(chunks_of(enumerate(rows, start=found["line"])), exact=exact), found["sheet"], sheets


def _load(data: bytes, sheet: str | None) -> dict[str, Any]:
    """A sheet is loaded as a full rectangle, so one stray cell in a far corner costs as much as a huge table.

    Only loading it tells, and a failed allocation ends the process. So another process loads it, within a budget.
    """
    budget, pipe = SPARE_BYTES + BYTES_PER_BYTE * unpacked_size(data), subprocess.PIPE
    with (
        psutil.Popen([sys.executable, "-P", LOADER], stdin=pipe, stdout=pipe, stderr=pipe) as loader,
        ThreadPoolExecutor(1) as pool,
    ):
        talk, killed = pool.submit(loader.communicate, json.dumps(sheet).encode() + b"\n" + data), False
        while not killed and wait([talk], 0.01).not_done:
            with suppress(psutil.Error):  # it may just have ended
                # On Windows, a virtual environment's Python only starts the real one.
                family = [loader, *(loader.children() if sys.platform == "win32" else ())]
                if killed := sum(process.memory_info().rss for process in family) > budget:
                    for process in family:
                        process.kill()
        answer, complaint = talk.result()
    if killed or loader.returncode == -signal.SIGABRT or re.search(rb"MemoryError|[Cc]ell limit", complaint):
        raise InputError(
            "A sheet reaches far beyond what is written on it: a stray cell must lie far from the table. "
            "Ctrl+End leads towards it. Delete it, or copy the table to a new file."
        )
    if loader.returncode:
        raise damaged()
    return json.loads(answer)


def _beyond_doubt(cell: object) -> str:
    """A stored 1.234 is never a thousand."""
    text = label(cell)
    return text + "0" if isinstance(cell, float) and THREE_DECIMALS.fullmatch(text) else text
