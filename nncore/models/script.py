"""A model from Backprop Lab. It needs only NumPy.

    python model.py rows.csv

prints a line for each row: its prediction, or nothing if it has none. The file is written as the training file was,
or is comma-separated UTF-8 with a header. A workbook also needs python-calamine, and a .mat file SciPy.
Or import this file, and call predict.
"""

import csv
import gzip
import io
import re
import sys
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from nncore.data.spelling import GAPS, SUMMARY, Style, inert, key, number, quantity

Row = Mapping[str, Any]  # from column names to cells

G: dict[str, Any] = {
    "sigmoid": lambda z: np.exp(-np.logaddexp(0, -z)),
    "softmax": lambda z: np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True)),
    "tanh": np.tanh,
    "relu": lambda z: z.clip(0),
    "linear": np.array,
}
FARTHEST = 1e6  # standard deviations
MODEL: dict[str, Any] = {}


def predict(rows: list[Row]) -> list[Any]:
    """An answer for each row, or a tuple of them for several targets. None if a number has another unit."""
    numeric = [column["column"] for column in MODEL["inputs"] if "labels" not in column]
    votes = {name: sum(vote(row[name]) for row in rows) for name in numeric}
    a = np.hstack([encode(rows, c, votes.get(c["column"]) or sum(votes.values())) for c in MODEL["inputs"]])
    for theta, name in zip(map(np.array, MODEL["thetas"]), MODEL["activation"], strict=True):
        z = theta[:, 0] + a @ theta[:, 1:].T
        a = G[name](z)
    answered, answers = np.isfinite(z).all(axis=1), []
    for output in MODEL["outputs"]:
        labels = output.get("labels", ())
        mine, a = np.hsplit(a, [len(labels) if len(labels) > 2 else 1])
        if labels:
            answers.append([labels[k] for k in (mine.argmax(axis=1) if len(labels) > 2 else 1 * (mine[:, 0] > 0.5))])
        else:
            answers.append((mine[:, 0] * output["spread"] + output["mean"]).tolist())
    return [
        (row if row[1:] else row[0]) if ok else None
        for ok, row in zip(answered, zip(*answers, strict=True), strict=True)
    ]


def vote(cell: object) -> int:
    """1 for a number that needs a decimal point, and −1 for one that needs a decimal comma."""
    return int(np.isnan(quantity(str(cell), ",")[0])) - int(np.isnan(quantity(str(cell), ".")[0]))


def encode(rows: list[Row], column: dict[str, Any], votes: int) -> np.ndarray:
    """Labels are one-hot. Numbers are standardised, with the median for a gap."""
    name = column["column"]
    if "labels" in column:
        places, X = (
            {key(label): k for k, label in enumerate(column["labels"])},
            np.zeros((len(rows), len(column["labels"]))),
        )
        for i, cell in enumerate(str(row[name]).strip() for row in rows):
            if rows[i][name] is not None and (cell not in GAPS or cell in column["labels"]):
                spellings = [cell, cell.replace(",", ".")] if column["numeric"] else [cell]
                X[i, [places[key(each)] for each in spellings if key(each) in places]] = 1
        return X
    style, decimal = Style(**column["style"]), "." if votes > 0 else "," if votes else None
    read = [number(str(row[name]), name, style, decimal if isinstance(row[name], str) else ".") for row in rows]
    x = np.array([np.nan if value is None else column["median"] if np.isnan(value) else value for value in read])
    return ((x - column["mean"]) / column["spread"]).clip(-FARTHEST, FARTHEST).reshape(-1, 1)


def readings(data: bytes) -> Iterator[list[list[Any]]]:
    """The file's cells, in each of the ways that it may be written."""
    data, sheet = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data, MODEL["sheet"] or ""
    if data.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if not {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):  # or it is a workbook
            part = max(
                archive.infolist(), key=lambda part: (f"{sheet}/".startswith(f"{part.filename}/"), part.file_size)
            )
            data, sheet = archive.read(part), sheet[len(part.filename) + 1 :]
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield sheet_of(data, sheet)
    elif data.startswith(b"MATLAB "):
        yield matrix_of(data)
    else:
        for encoding in ("utf-8", MODEL["encoding"] or "utf-8"):
            with suppress(UnicodeError, csv.Error):
                text = data.decode(encoding).removeprefix("\ufeff")
                for separator in (MODEL["separator"] or ",", ","):
                    yield cells_of(re.sub(r"\r\n?", "\n", text), separator)


def cells_of(text: str, separator: str) -> list[list[str]]:
    if arff := re.search(r"(?im)^\s*@data\s*$", text):
        names = [name.strip("'\"") for name in re.findall(r"""(?im)^\s*@attribute\s+('.*?'|".*?"|[^\s{]+)""", text)]
        lines = [line for line in text[arff.end() :].split("\n") if not line.startswith("%")]
        return [
            names,
            *([cell.strip('"') for cell in row] for row in csv.reader(lines, quotechar="'", skipinitialspace=True)),
        ]
    if separator == " ":
        text = re.sub(r"(?m)^ +| +$", "", text.replace("\t", " "))
    rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    if all(len(row) <= 1 for row in rows):  # whole lines in quotes
        rows = list(csv.reader((row[0] for row in rows if row), delimiter=separator, skipinitialspace=True))
    width = len(MODEL["columns"])  # tabs may be doubled to line up the columns
    return [
        [cell for cell in row if cell] if separator == "\t" and len(row) > width == len(row) - row.count("") else row
        for row in rows
    ]


def sheet_of(data: bytes, name: str) -> list[list[Any]]:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    name = name if name in book.sheet_names else book.sheet_names[0]
    rows: list[list[Any]] = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    with suppress(MergedCellsNotSupported):
        for (i, j), (last, _) in book.get_sheet_by_name(name, load_merged_cells=True).merged_cell_ranges:
            for row in rows[i + 1 : last + 1]:
                row[j : j + 1] = rows[i][j : j + 1]
    return rows


def matrix_of(data: bytes) -> list[list[Any]]:
    from scipy.io import loadmat

    file: Any = io.BytesIO(data)
    found: dict[str, Any] = {name: value for name, value in loadmat(file, spmatrix=False).items() if name[0] != "_"}
    name = next((name for name in "Xx" if name in found), max(found, key=lambda name: np.prod(found[name].shape)))
    X = found[name].toarray() if hasattr(found[name], "toarray") else found[name]
    names = [column for column in MODEL["columns"] if re.fullmatch(rf"(?i){name}\d*", column)]
    return [names, *(X if X.shape[1] == len(names) else X.T).tolist()]


def rows_of(cells: list[list[Any]]) -> list[Row | None]:
    """The rows below the header, or all of them in the training file's order. None for one that is no example."""
    needed, columns = [column["column"] for column in MODEL["inputs"]], MODEL["columns"]
    cells = [row for row in cells if row[1:] or filled(row)]  # a blank line is no row
    while cells and not filled(cells[-1]):
        cells.pop()
    length = Counter(map(len, cells)).most_common(1)[0][0] if cells else 0
    widths = Counter(max(filled(row), default=-1) + 1 for row in cells if len(row) == length)
    for at, row in enumerate(cells[:200]):
        names = names_in([""] * (2 * widths[len(row) + 1] > widths.total()) + row)  # R gives its row names no name
        if set(map(key, needed)) <= set(names):
            header, cells = row, cells[at + 1 :]
            break
    else:
        layouts = {len(ours): ours for ours in ([c for c in columns if c not in MODEL["targets"]], columns)}
        if MODEL["header"] or max(widths, default=0) not in layouts:
            return []
        header, names = None, list(map(key, layouts[max(widths)]))
    places = {name: names.index(key(name)) for name in needed}
    labels = {key(label) for column in MODEL["inputs"] + MODEL["outputs"] for label in column.get("labels", ())}

    def example(row: list[Any], is_foot: bool) -> Row | None:
        given = [key(row[j]) for j in filled(row)]
        words = [cell for cell in given if re.search(r"[^\W\d]{2}", cell) and cell not in labels]
        is_remark = len(words) == 1 and (len(given) == 1 < len(needed) or (is_foot and SUMMARY.fullmatch(words[0])))
        if is_remark or not given or row == header or filled(row[len(names) :]):
            return None
        return {name: row[j] if j < len(row) else "" for name, j in places.items()}

    return [example(row, i >= len(cells) - 3) for i, row in enumerate(cells)]


def filled(row: list[Any]) -> list[int]:
    return [j for j, cell in enumerate(row) if str(cell).strip(" ,;")]


def names_in(row: list[Any]) -> list[str]:
    """The names in a header, with blank and repeated ones named as Backprop Lab names them."""
    names, seen = [], Counter[str]()
    for j, cell in enumerate(row[1:] if row[:1] == ["#"] and "#" not in MODEL["columns"] else row, start=1):
        name = key(cell) or f"column {j}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def main(path: str) -> None:
    rows = next(filter(None, map(rows_of, readings(Path(path).read_bytes()))), None)
    if not rows:
        sys.exit(f"{path} needs rows with these columns: " + ", ".join(column["column"] for column in MODEL["inputs"]))
    answers = iter(predict([row for row in rows if row is not None]))
    printed = csv.writer(io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline=""))
    for row in rows:
        answer = None if row is None else next(answers)
        printed.writerow(map(inert, answer if isinstance(answer, tuple) else [] if answer is None else [answer]))


if __name__ == "__main__":
    main(sys.argv[1])
