"""Taking results away: predictions for a spreadsheet, weights for Octave, and a script that needs only NumPy."""

import codecs
import inspect
import io
import math
import re
import struct
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.types import is_numeric_dtype
from pyarrow.csv import WriteOptions, write_csv

from nncore.data import spelling
from nncore.data.spelling import FORMULA, SIGNED_NUMBER, inert
from nncore.messages import InputError
from nncore.models import script
from nncore.models.model import Model
from nncore.models.saving import describe

PLAIN_NUMBER = re.compile(r"(?=.{1,15}$)(0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.[0-9]*[1-9])")  # a number shows it just so


def to_csv(frame: pd.DataFrame, separator: str = ",", decimal: str = ".") -> bytes:
    """CSV that Excel opens as UTF-8, and in which no text can run as a formula."""

    def safe(column: pd.Series) -> pa.Array:
        if is_numeric_dtype(column):
            numbers = pa.array(column)
            return numbers if decimal == "." else pc.replace_substring(numbers.cast(pa.string()), ".", decimal)
        cells = pa.array(column.astype("str").replace("", None)).cast(pa.large_string())
        risky = pc.and_not(*(pc.match_substring_regex(cells, pattern) for pattern in (FORMULA, SIGNED_NUMBER)))
        return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells) if pc.any(risky).as_py() else cells

    table = pa.table([safe(column) for _, column in frame.items()], [inert(str(name)) for name in frame])
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    write_csv(table, file, WriteOptions(delimiter=separator))
    return file.getvalue()


def to_xlsx(frame: pd.DataFrame) -> bytes:
    """A workbook. Unlike CSV, it tells a spreadsheet that 007, 1.10 and =A1 are text, so they open as written."""
    from xlsxwriter import Workbook

    if not fits_xlsx(frame):
        raise InputError("The table is too large for a workbook. Use CSV.")
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for j, (name, column) in enumerate(frame.items()):
            numeric = is_numeric_dtype(column)
            for i, cell in enumerate([str(name), *column.tolist()]):
                if pd.isna(cell) or cell == "":
                    continue
                if i and (PLAIN_NUMBER.fullmatch(cell) if isinstance(cell, str) else numeric and math.isfinite(cell)):
                    sheet.write_number(i, j, float(cell))
                else:
                    sheet.write_string(i, j, str(cell))
    return file.getvalue()


def fits_xlsx(frame: pd.DataFrame) -> bool:
    """Within the format's limits, and quick to write."""
    longest = (column.str.len().max() for _, column in frame.items() if column.dtype == "str")
    return frame.size <= 1_000_000 and frame.shape[1] <= 16_384 and not any(length > 32_767 for length in longest)


def to_mat(model: Model) -> bytes:
    """Theta1, Theta2, … as the course has them, with mu and sigma: the network's input is (x − mu) ./ sigma."""
    from scipy.io import savemat

    recipe = model.recipe
    variables: dict[str, Any] = {f"Theta{l}": theta for l, theta in enumerate(model.network.thetas, start=1)}
    for name, field, unscaled in [("mu", "mean", 0.0), ("sigma", "spread", 1.0)]:
        variables[name] = [getattr(encoder, field, unscaled) for encoder in recipe.inputs for _ in encoder.names]
        variables[f"y_{name}"] = [getattr(encoder, field, unscaled) for encoder in recipe.outputs]
    file: Any = io.BytesIO()
    savemat(file, variables | {"activation": _in_words(model.network.activation), "cost": model.network.cost})
    names = {"inputs": recipe.input_names, "outputs": recipe.output_names, "classes": recipe.classes}
    return file.getvalue() + b"".join(_cell_of_texts(name, texts) for name, texts in names.items())


def _in_words(activation: str | tuple[str, ...]) -> str:
    return activation if isinstance(activation, str) else " ".join(activation)


def _cell_of_texts(name: str, texts: list[str]) -> bytes:
    """A variable of a .mat file, in UTF-16 as MATLAB writes it. SciPy would write UTF-8, which Octave cuts short."""
    int8, int32, uint32, matrix, utf16, cell, char = 1, 5, 6, 14, 17, 1, 4  # the format's numbers for them

    def element(kind: int, body: bytes) -> bytes:
        return struct.pack("=II", kind, len(body)) + body + bytes(-len(body) % 8)

    def row(kind: int, name: str, length: int, content: bytes) -> bytes:
        head = element(uint32, struct.pack("=II", kind, 0)) + element(int32, struct.pack("=ii", 1, length))
        return element(matrix, head + element(int8, name.encode()) + content)

    # Readers disagree on the length of a character beyond 16 bits, such as an emoji, so it is spelled out.
    texts = ["".join(c if ord(c) < 2**16 else f"U+{ord(c):X}" for c in text) for text in texts]
    cells = [row(char, "", len(text), element(utf16, text.encode("utf-16")[2:])) for text in texts]
    return row(cell, name, len(cells), b"".join(cells))


def to_script(model: Model) -> str:
    """Python source: `script`, with `spelling` and the model in it. The user's names are only in string literals."""
    head, tail = re.split(r"(?m)^from nncore\..*\n", inspect.getsource(script))
    helpers = inspect.getsource(spelling).split('"""', 2)[2].lstrip()
    described = describe(model) | {"activation": list(model.network.functions.values())}
    parts = "".join(f"    {name!r}: {part!r},\n" for name, part in described.items())
    return head + helpers + "\n" + tail.replace("MODEL: dict[str, Any] = {}", f"MODEL: dict[str, Any] = {{\n{parts}}}")
