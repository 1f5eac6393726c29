"""Workbooks, .mat files, ARFF, and the limits."""

import contextlib
import datetime
import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat
from scipy.io.arff import loadarff
from scipy.sparse import csc_array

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


@pytest.mark.parametrize("cell", ["XFD1048576", "AZZ40000", "IV65000"])
def test_a_stray_cell_far_from_the_table_is_refused_and_named(cell):
    book = workbook(trees=TREES)
    book["trees"][cell] = 1
    with pytest.raises(nn.InputError, match="a stray cell"):
        nn.read_table(saved(book))


def merged():
    rows = [["north", 1.5, "oak"], [None, 2.25, "elm"], [None, 3, "oak"], ["south", 4.5, "elm"], [None, 5, "oak"]]
    book = workbook(trees=[["Trees of the park"], ["site", "width", "kind"], *rows])
    for cells in ["A1:C1", "A3:A5", "A6:A7"]:
        book["trees"].merge_cells(cells)
    return saved(book)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_merged_cell_gives_its_value_to_all_that_it_covers(kind):
    """The two files are that workbook, saved by LibreOffice."""
    table = nn.read_table(merged() if kind == "xlsx" else Path(__file__).with_name(f"merged.{kind}"))
    assert table.frame.to_dict("list") == {
        "site": ["north"] * 3 + ["south"] * 2,
        "width": [1.5, 2.25, 3, 4.5, 5],
        "kind": ["oak", "elm", "oak", "elm", "oak"],
    }
    assert table.lines.tolist() == [3, 4, 5, 6, 7]
    assert "Merged cells" in str(table.notes)


def test_a_sheet_of_one_column_is_not_told_to_check_its_separator():
    with pytest.raises(nn.InputError, match="“names” has only one column") as refusal:
        nn.Dataset.from_table(nn.read_table(saved(workbook(names=[["name"], *[["Ada"], ["Ben"]] * 3]))))
    assert "separator" not in str(refusal.value)


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_a_table_in_a_zip_is_chosen_as_a_sheet_is():
    content = zipped(
        {
            "README.txt": "About these trees. " * 99,
            "__MACOSX/._train.csv": b"\0\5",
            "park/test.csv": "a,b\n" + "3,4\n" * 9,
            "park/train.csv": "a,b\n1,2\n",
            "book.xlsx": saved(workbook(old=TREES, new=[["c", "d"], [5, 6]])),
        }
    )
    table = nn.read_table(content)
    assert (table.sheet, table.sheets) == ("park/train.csv", ["park/test.csv", "park/train.csv", "book.xlsx"])
    assert table.frame.to_dict("list") == {"a": [1], "b": [2]}
    assert nn.read_table(content, sheet="book.xlsx").sheets[-2:] == ["book.xlsx/old", "book.xlsx/new"]
    assert nn.read_table(content, sheet="book.xlsx/new").frame.to_dict("list") == {"c": [5], "d": [6]}
    with pytest.raises(nn.InputError, match="No sheet is called “other"):
        nn.read_table(content, sheet="other.csv")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.csv": "a,b\n1,2\n", "b.csv": '[{"a": 1}, {"a": 2}]'}, "In “b.csv”: This is JSON"),
        ({"inner.zip": zipped({"a.csv": "a,b\n1,2\n"})}, "another archive"),
        ({"[Content_Types].xml": "<a/>", "word/document.xml": "<b/>"}, "a document, not a workbook"),
    ],
)
def test_an_unusable_zip_says_why(files, cause):
    with pytest.raises(nn.InputError, match=cause):
        nn.read_table(zipped(files))


ARFF = """% Trees, by hand
@RELATION park
@attribute 'girth (m)' numeric
@ATTRIBUTE soil {clay,'wet sand'}
@attribute kind {oak,elm}
@data
1.5,'wet sand',oak
% a remark
?,clay,elm
3,?,oak
"""


def test_arff_reads_as_scipy_reads_it():
    theirs = pd.DataFrame(loadarff(io.StringIO(ARFF))[0]).map(lambda x: x.decode() if isinstance(x, bytes) else x)
    table = nn.read_table(ARFF.encode())
    pd.testing.assert_frame_equal(table.frame, theirs.replace("?", np.nan), check_dtype=False)
    assert table.lines.tolist() == [7, 9, 10]


def test_arff_may_hold_strings_and_any_script():
    text = ARFF.replace("{oak,elm}", "string").replace("elm", '"榆, l\'orme"')
    assert nn.read_table(text.encode()).frame["kind"].tolist() == ["oak", "榆, l'orme", "oak"]


@pytest.mark.parametrize(
    "content",
    [
        mat(X=X, y=[[1], [3], [2]]),
        mat(False, X=X, y=[1, 3, 2]),
        mat(X=X.T, y=np.uint8([1, 3, 2])),
        mat(X=X, Y=np.eye(3)[[0, 2, 1]], Xval=X, about={"text": "trees"}),
        gzip.compress(mat(X=X, y=[1, 3, 2])),
        mat(X=csc_array(X), y=csc_array([[1.0], [3], [2]])),
    ],
    ids=["course", "row of labels", "transposed", "one-hot and extras", "gzipped", "sparse"],
)
def test_mat_files(content):
    assert nn.read_table(content).frame.to_dict("list") == {"x1": [0.5, 1.5, 2.5], "x2": [1, 2, 4], "y": [1, 3, 2]}


@pytest.mark.parametrize(
    "y", [np.array(["oak", "ash tree", "elm"], object), ["oak", "ash tree", "elm"]], ids=["cells", "text"]
)
def test_labels_in_a_mat_file_may_be_words(y):
    assert nn.read_table(mat(X=X, y=y)).frame["y"].tolist() == ["oak", "ash tree", "elm"]


def test_a_mat_file_may_have_other_names_and_several_outputs():
    table = nn.read_table(mat(note="trees", species=[[1], [3], [2]], meas=X))
    assert table.frame.to_dict("list") == {"meas1": [0.5, 1.5, 2.5], "meas2": [1, 2, 4], "species": [1, 3, 2]}
    assert nn.read_table(mat(X=X, Y=2 * X)).names == ["x1", "x2", "y1", "y2"]
    assert nn.read_table(mat(X_test=X, y_test=[1, 2, 3], X_train=X, y_train=[3, 2, 1])).names[-1] == "y_train"
    assert "No variable holds a label" in str(nn.read_table(mat(X=X)).notes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (mat(names=["oak", "elm"]), "needs a matrix of real numbers"),
        (mat(X=X, y=[1, 2, 3, 4]), "3 rows, but y has 4"),
        (mat(X=X, y={"kind": [1, 2, 3]}), "y cannot be read"),
        (mat(meas=X, about={"kind": [1, 2, 3]}), "about cannot be read"),
        (mat(X=X, y=[1, 2, 3])[:-9], "cut short"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM", "save -v7"),
        (b"# Created by Octave 9\n# name: X\n", "save -v7"),
    ],
    ids=range(7),
)
def test_an_unusable_mat_file_says_why(content, cause):
    with pytest.raises(nn.InputError, match=cause):
        nn.read_table(content)


@given(
    st.sampled_from(
        [
            mat(False, X=X, y=[1, 2, 3]),
            mat(False, y=np.array(["oak", "ash", "elm"], object), X=X),
            mat(False, X=csc_array(X), y=["oak", "ash", "elm"]),
            saved(workbook(trees=TREES)),
        ]
    ),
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
        ("MAX_BYTES", 2**20, zipped({"a.csv": b"1,2\n" * 2**19}), "larger than the limit of 1 MB"),
        ("MAX_CELLS", 1000, mat(X=csc_array((900, 900)), y=np.zeros(900)), "1,000 cells"),
        ("MAX_ROWS", 100, b"1,2\n" * 501, "100 rows"),
        ("LONGEST_LINE", 100, b"1,2\n" * 501 + b"1," * 51 + b"\n1,2", "Line 502 is longer"),
        ("MAX_COLUMNS", 10, b"1,2,3,4,5,6,7,8,9,0,1\n" * 3, "11 columns"),
    ],
    ids=["bytes", "gzip", "mat", "xlsx", "cells", "one long row", "zip", "sparse", "rows", "line", "columns"],
)
def test_limits(monkeypatch, limit, value, content, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(nn.InputError, match=cause):
        nn.read_table(content)


UNDER_A_CAP = """
import resource, sys
import nncore as nn
nn.read_table(b"a,b\\n1,2\\n")
resource.setrlimit(resource.RLIMIT_DATA, (1500 * 2**20,) * 2)
try:
    nn.Dataset.from_table(nn.read_table(sys.stdin.buffer.read()))
except nn.InputError as error:
    print(error)
"""


def far_cell():
    book = workbook(trees=TREES)
    book["trees"]["AZZ40000"] = 1
    return saved(book)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"x,label\n" + b"".join(b"%d,c%d\n" % (k % 7, k) for k in range(200)) * 12_500, "200 classes"),
        (lambda: b"1," * 50_000_000, "Line 1 is longer"),
        (far_cell, "a stray cell"),
    ],
    ids=["rows × classes", "one line", "far cell"],
)
def test_what_would_take_gigabytes_is_refused_within_a_cap(content, cause):
    printed = subprocess.check_output(
        [sys.executable, "-c", UNDER_A_CAP], input=content(), cwd=Path(__file__).parents[3]
    )
    assert cause in printed.decode()
