"""Workbooks, .mat files, the parser for large files, and the limits."""

import contextlib
import datetime
import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

import nncore as nn
from nncore.data import limits

X = np.array([[0.5, 1.0], [1.5, 2.0], [2.5, 4.0]])
TREES = [["width", "kind"], *[[1.234, "oak"], [2, "elm"]] * 5]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def mat(compress=True, **variables):
    file = io.BytesIO()
    savemat(file, variables, do_compression=compress)
    return file.getvalue()


def test_a_sheet_is_read_like_text_but_its_numbers_are_never_in_doubt():
    rows = [
        [],
        [None, "Trees"],
        [None, "width", "typed", "day", "alive"],
        [None, 1.234, "1,5", datetime.date(2024, 5, 1), True],
        [None, 2, "2.000,5", datetime.date(2024, 5, 2), False],
    ]
    table = nn.read_table(saved(workbook(only=rows)))
    assert table.frame.to_dict("list") == {
        "width": [1.234, 2],
        "typed": [1.5, 2000.5],
        "day": ["2024-05-01", "2024-05-02"],
        "alive": ["True", "False"],
    }
    assert table.lines.tolist() == [4, 5]


def test_the_default_sheet_is_the_first_real_table_and_any_other_can_be_chosen():
    book = workbook(cover=[["Read me"]], old=TREES, empty=[], trees=TREES, more=[["a", "b"], [1, 2]])
    book["old"].sheet_state = "hidden"
    table = nn.read_table(saved(book))
    assert (table.sheet, table.sheets) == ("trees", ["cover", "old", "trees", "more"])
    assert "and not: cover, old, more" in str(table.notes[0])
    assert nn.read_table(saved(book), sheet="more").frame.to_dict("list") == {"a": [1], "b": [2]}
    with pytest.raises(nn.InputError, match="No sheet is called “other”"):
        nn.read_table(saved(book), sheet="other")


def test_a_stray_cell_in_the_far_corner_is_refused_before_the_sheet_is_loaded():
    book = workbook(trees=TREES)
    book["trees"]["XFD1048576"] = 1
    with pytest.raises(nn.InputError, match="60,000,000 cells"):
        nn.read_table(saved(book))


def test_a_zip_archive_is_not_a_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("trees.csv", "a,b\n1,2\n")
    with pytest.raises(nn.InputError, match="zip archive"):
        nn.read_table(file.getvalue())


@pytest.mark.parametrize(
    "content",
    [
        mat(X=X, y=[[1], [3], [2]]),
        mat(False, X=X, y=[1, 3, 2]),
        mat(X=X.T, y=np.uint8([1, 3, 2])),
        mat(X=X, Y=np.eye(3)[[0, 2, 1]], Xval=X, about={"text": "trees"}),
        gzip.compress(mat(X=X, y=[1, 3, 2])),
    ],
    ids=["course", "row of labels", "transposed", "one-hot and extras", "gzipped"],
)
def test_mat_files(content):
    assert nn.read_table(content).frame.to_dict("list") == {"x1": [0.5, 1.5, 2.5], "x2": [1, 2, 4], "y": [1, 3, 2]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (mat(Theta1=X), "needs a full, real matrix X"),
        (mat(X=X, y=[1, 2, 3, 4]), "3 rows, but y has 4"),
        (mat(X=X, y=X), "one column of labels"),
        (mat(X=X, y=[1, 2, 3])[:-9], "cut short"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM", "save -v7"),
        (b"# Created by Octave 9\n# name: X\n", "save -v7"),
    ],
    ids=range(6),
)
def test_an_unusable_mat_file_says_why(content, cause):
    with pytest.raises(nn.InputError, match=cause):
        nn.read_table(content)


@given(
    st.sampled_from([mat(False, X=X, y=[1, 2, 3]), saved(workbook(trees=TREES))]),
    st.lists(st.tuples(st.integers(128, 300), st.integers(0, 255)), min_size=1, max_size=3),
)
def test_a_damaged_file_gives_a_table_or_an_input_error(content, changes):
    damaged = bytearray(content)
    for at, byte in changes:
        damaged[at] = byte
    with contextlib.suppress(nn.InputError):
        assert len(nn.read_table(damaged).frame) > 0


@pytest.mark.parametrize("late", ["7", "300", "-1", "2.5", "", "?"])
def test_a_table_of_pixels_reads_as_pandas_reads_it_whatever_comes_late(late):
    cells = np.random.default_rng(0).integers(256, size=(500, 6)).astype(object)
    cells[450, 2] = late
    text = pd.DataFrame(cells, columns=list("abcdeé")).to_csv(index=False)
    pd.testing.assert_frame_equal(nn.read_table(text.encode()).frame, pd.read_csv(io.StringIO(text), na_values="?"))


@pytest.mark.parametrize(
    ("limit", "value", "content", "cause"),
    [
        ("MAX_BYTES", 2**20, b"1,2\n" * 2**19, "larger than the limit of 1 MB"),
        ("MAX_UNPACKED_BYTES", 2**20, gzip.compress(b"1,2\n" * 2**19), "unpacks to more"),
        ("MAX_UNPACKED_BYTES", 2**20, mat(X=np.zeros((500, 500)), y=np.zeros(500)), "unpacks to more"),
        ("MAX_UNPACKED_BYTES", 1000, saved(workbook(trees=TREES)), "unpacks to more"),
        ("MAX_CELLS", 1000, b"1,2\n" * 501, "1,000 cells"),
        ("MAX_CELLS", 1000, b"1,2\n" * 300 + b"1," * 10, "1,000 cells"),
        ("MAX_COLUMNS", 10, b"1,2,3,4,5,6,7,8,9,0,1\n" * 3, "11 columns"),
    ],
    ids=["bytes", "gzip", "mat", "xlsx", "cells", "one long row", "columns"],
)
def test_limits(monkeypatch, limit, value, content, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(nn.InputError, match=cause):
        nn.read_table(content)
