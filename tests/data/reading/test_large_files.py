"""A file that is parsed in many chunks gives the cells of Python's csv module, and a clean one the values of pandas."""

import csv
import io
import random

import numpy as np
import pandas as pd
import pytest

import nncore as nn
from nncore.data import limits
from nncore.data.reading import delimited, parsing

USUAL_CELLS = ["0", "255", "-3.25", "NA", "oak", "青绿", '"a,b;c| d"']
ODD_CELLS = ["", "?", "007", " 07", " 4 ", "0x1F", "1234567890123456789", '5" disk', '"7"', '""', '"say ""hi"""']
ODD_CELLS += ['  "a,b;c| d"', '"two\nlines"', '"a\n\n""b"",\nc"', '"half"way', '"open', '\ufeff"a,b"']
ODD_LINES = ["", "  ", "# a remark", "Source: a survey"]


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(parsing, "CHUNK_BYTES", 400)


def awkward_text(rng, separator):
    width = rng.randint(1, 5)
    odd_cells = [
        cell for cell in ODD_CELLS if cell.strip('"') or separator != "\t"
    ]  # an empty one may be a doubled tab
    rows = [rng.choices(USUAL_CELLS, k=width) for _ in range(rng.choice([5, 300]))]
    for row in rng.choices(rows, k=rng.randint(0, 4)):
        row[rng.randrange(width)] = rng.choice(odd_cells)
    for _ in range(rng.choice([0, 2, 400])):
        ragged = rng.choices(USUAL_CELLS, k=rng.randint(1, 8))
        rows.insert(rng.randint(0, len(rows)), rng.choice([ragged, [rng.choice(ODD_LINES)]]))
    return "\n".join(map(separator.join, rows)) + rng.choice(["", "\n", "\n\n"])


def by_the_csv_module(text, separator):
    """Each row's line and cells, up to a row of several lines with a misplaced quote, whose cells are None."""
    lines = [
        line.rstrip(" \n") + "\n" * line.endswith("\n") if separator == " " else line for line in io.StringIO(text)
    ]
    lines = [line.lstrip(" ") if separator == " " else line for line in lines]
    reader, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    for row in reader:
        if reader.line_num > start + 1 or (row and row[-1].endswith("\n")):
            try:
                next(csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error:
                yield start + 1, None
                return
        yield start + 1, [cell.strip(" \n\ufeff") for cell in row] or [""]
        start = reader.line_num


@pytest.mark.parametrize("separator", ",;|\t ")
def test_awkward_files_give_the_cells_and_lines_of_the_csv_module(separator):
    for seed in range(80):
        text = awkward_text(random.Random(f"{seed}{separator}"), separator)
        expected = list(by_the_csv_module(text, separator))
        if expected[-1][1] is None:
            with pytest.raises(nn.InputError, match=f"Line {expected[-1][0]} has a quote"):
                delimited.split(text, separator, [], exact=False)
            continue
        raw, _ = delimited.split(text, separator, [], exact=False)
        rows = zip(raw.lines, raw.widths, *(column.texts() for column in raw.columns), strict=True)
        assert [(line, cells[: width or 1]) for line, width, *cells in rows] == expected, seed


@pytest.mark.parametrize(("sep", "decimal", "quoting"), [(",", ".", 0), (";", ",", 0), (",", ".", 2), (" ", ".", 0)])
def test_a_clean_file_agrees_with_pandas(sep, decimal, quoting):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"n": rng.integers(-9, 10**12, 900), "x": rng.normal(size=900) ** 9})
    content = frame.assign(kind=rng.choice(["a", "b"], 900)).to_csv(
        sep=sep, decimal=decimal, quoting=quoting, index=False
    )
    expected = pd.read_csv(io.StringIO(content), sep=sep, decimal=decimal)
    pd.testing.assert_frame_equal(nn.read_table(content.encode()).frame, expected, check_exact=True)


@pytest.mark.parametrize("largest", [2, 256, 10_000, 70_000])
def test_pixels_and_counts_are_read_exactly(largest):
    pixels = np.random.default_rng(largest).integers(largest, size=(600, 9))
    frame = nn.read_table(pd.DataFrame(pixels).add_prefix("p").to_csv(index=False).encode()).frame
    assert (frame.to_numpy() == pixels).all()
    assert set(frame.dtypes) == {np.dtype(np.int64)}


def test_a_long_line_and_a_short_one_do_not_cancel_out():
    table = nn.read_table(b"a,b\n" + b"1,2\n" * 300 + b"3,4,5\n6\n" + b"1,2\n" * 9)
    assert "too many cells. Lines: 302." in str(table.notes)
    assert table.frame.iloc[300].fillna(-1).tolist() == [6, -1]


def test_leading_zeros_far_down_are_kept():
    content = "zip,n\n" + "".join(f"{zip_code},{n % 7}\n" for n, zip_code in enumerate([*range(35000, 35600), "06001"]))
    assert nn.read_table(content.encode()).written("zip").iloc[[300, -1]].tolist() == ["35300", "06001"]


def test_tabs_doubled_far_down_are_one_but_a_gap_stays():
    frame = nn.read_table(b"a\tb\tc\n" + b"1\t2\t3\n" * 300 + b"4\t\t5\t\t\t6\n7\t\t9\n").frame
    assert frame.iloc[300:].fillna(-1).to_numpy().tolist() == [[4, 5, 6], [7, -1, 9]]


def test_cells_far_down_are_given_back_as_written():
    table = nn.read_table(b"a,b\n" + b"1,2.5\n" * 300 + b' 07 ,"2.50"\n')
    assert table.as_given().loc[302].tolist() == [" 07 ", "2.50"]


def test_the_separators_after_an_unclosed_quote_are_not_counted_as_columns():
    row = b"1," * 200 + b"1\n"
    with pytest.raises(nn.InputError, match="Line 3 has a quote that is never closed"):
        nn.read_table(row * 2 + b'"' + row * 300, separator=",")


def test_quotes_cannot_join_lines_into_a_row_beyond_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_LINE", 100)
    with pytest.raises(nn.InputError, match="Line 3 has a quote that is never closed, or a cell too long"):
        nn.read_table(b'a,b\n1,2\n3,"' + b"1,2\n" * 50 + b'"\n')
