"""A second file: it is read as the first was, comes back whole, and the exported script agrees."""

import csv
import gzip
import io
import subprocess
import sys
import zipfile
from functools import cache

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import savemat

import nncore as nn
from nncore import exports
from nncore.data.spelling import number

ROWS = 80
SIZES = np.random.default_rng(0).integers(1000, 9999, ROWS)


def trained(content, **options):
    return nn.load_model(nn.save_model(nn.fit(nn.Dataset.from_table(nn.read_table(content), **options))))


@cache
def model_of(cells):
    """It answers with the size that it has read."""
    rows = "".join(f"{cell};{size};{n % 3},5\n" for n, (cell, size) in enumerate(zip(cells, SIZES, strict=True)))
    return trained(f"size;y;other\n{rows}".encode(), target="y", roles={"other": "ignore"})


def spelled(form):
    return tuple(form(size) for size in SIZES)


@cache
def grader():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"grade": rng.choice(["Poor", "Average", "Good"], ROWS), "size": rng.normal(5, 1, ROWS)})
    return nn.fit(nn.Dataset.from_table(frame.assign(label=np.where(frame["grade"] == "Poor", "skip", "buy"))))


def downloaded(found):
    return list(csv.reader(io.StringIO(exports.to_csv(found.frame).decode("utf-8-sig"))))


GIVEN = [
    (["1.10", "+447700900123", "Good", "4.10"], "buy", ""),
    (["NA", "007", "Poor", "-1e-05"], "skip", ""),
    ([" padded ", "+44 7700 900123", "", ""], "", "none of the model's inputs"),
    (["", "", "", ""], "", "is empty"),
    (["code", "phone", "grade", "size"], "", "repeats the header"),
    (["12E3", "?", "Good", "5", "extra"], "", "too many cells"),
    (["-39 mm", "1,5", "Poor", "soon"], "skip", "“size” counts as a gap"),
    (["x", "y", "Good", "5000"], None, "far outside"),
    (["1", "2", "Average", "7.0"], "buy", ""),
]


@pytest.mark.parametrize("padding", [0, 300])
def test_every_row_and_cell_comes_back_with_an_answer_or_a_reason(padding):
    given = [(["0.50", "12", "Good", "5.00"], "buy", "")] * (10 + padding) + GIVEN
    file = io.StringIO()
    csv.writer(file).writerows([["A title"], ["code", "phone", "grade", "size"], *(row for row, _, _ in given)])
    found = grader().predictions(nn.read_table(file.getvalue().encode()))
    header, *rows = downloaded(found)
    assert header == ["code", "phone", "grade", "size", "column 5", "predicted label", "P(buy)", "P(skip)", "remark"]
    for row, (cells, answer, remark) in zip(rows, given, strict=True):
        assert row[:5] == [*cells, ""][:5]
        assert row[5] == answer or answer is None
        assert remark in row[-1] if remark else row[-1] == ""
    assert found.lines.tolist() == list(range(3, 3 + len(given)))
    assert found.answered.sum() == len(given) - 4


@given(st.lists(st.text(' ab1.,+"\n;é', max_size=6).filter(lambda cell: ', "' not in cell), min_size=3, max_size=6))
def test_any_cell_comes_back_as_written(cells):
    frame = pd.DataFrame({"size": 4.5, "grade": "Good", "kept": [f"k{cell}" for cell in cells]})
    table = nn.read_table(frame.to_csv(index=False).encode(), separator=",", header=True)
    assert grader().predictions(table).frame["kept"].tolist() == frame["kept"].tolist()


def test_a_total_stays_without_an_answer_and_a_sheets_numbers_stay_as_stored():
    file = io.BytesIO()
    pd.DataFrame({"grade": ["Good", "Poor", "Good", "Total"], "size": [4.125, 5, 6, 15.125]}).to_excel(
        file, index=False
    )
    found = grader().predictions(file.getvalue())
    assert found.frame["size"].tolist() == ["4.125", "5", "6", "15.125"]
    assert found.answered.tolist() == [True, True, True, False]


def test_a_download_can_be_written_for_a_spreadsheet_with_decimal_commas():
    content = exports.to_csv(pd.DataFrame({"a": ["1,5"], "p": [0.25]}), separator=";", decimal=",")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";")) == [["a", "p"], ["1,5", "0,25"]]


def test_a_workbook_keeps_text_as_text_and_runs_nothing():
    cells = ["1.10", "007", "+4477", "=1+1", "http://a.example", "12345678901234567", "-2.5", "40"]
    found = grader().predictions(("code,grade,size\n" + "".join(f"{cell},Good,5\n" for cell in cells)).encode())
    sheet = openpyxl.load_workbook(io.BytesIO(exports.to_xlsx(found.frame))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [
        *((cell, "s") for cell in cells[:6]),
        (-2.5, "n"),
        (40, "n"),
    ]
    assert [cell.value for cell in sheet["E"][1:]] == pytest.approx(found.frame["P(buy)"].tolist())
    with pytest.raises(nn.InputError, match="too large for a workbook"):
        exports.to_xlsx(pd.DataFrame({"a": ["x" * 40_000]}))


THOUSANDS = spelled(lambda n: f"{n:,}".replace(",", "."))
KILOS = spelled(lambda n: f"{n} kg")
PERCENT = spelled(lambda n: f"{n / 100}%")
FRACTIONS = spelled(lambda n: f"0,{n}")
CODED = tuple("-99999" if k < 3 else str(n) for k, n in enumerate(SIZES))


@pytest.mark.parametrize(
    ("training", "cells", "sizes"),
    [
        (THOUSANDS, ["8.500", "7.250"], [8500, 7250]),
        (THOUSANDS, ["8.500", "950"], [8500, 950]),
        (THOUSANDS, ["8,500.0", "7,250"], [8500, 7250]),  # its own cells show another mark
        (KILOS, ["8500kg", "7250"], [8500, 7250]),
        (KILOS, ["8500 KG", "7250 lb"], [8500, np.nan]),
        (PERCENT, ["0.85", "72.5"], [8500, 7250]),
        (FRACTIONS, ["85%", "0,725"], [8500, 7250]),
        (spelled(str), ["$8500", "7250 lb"], [8500, np.nan]),
    ],
    ids=range(8),
)
def test_a_second_file_is_read_as_the_first_was(training, cells, sizes):
    answers = model_of(training).predict(("size\tn\n" + "".join(f"{cell}\t1\n" for cell in cells)).encode())
    np.testing.assert_allclose(answers, sizes, atol=150)


def test_another_unit_gets_no_silent_answer():
    table = nn.read_table(b"size,n\n8500 lb,1\n7250 lb,2\n")
    with pytest.raises(nn.InputError, match="another unit than the model was trained on: lb, and not kg"):
        model_of(KILOS).predict(table)
    found = model_of(KILOS).predictions(table)
    assert not found.answered.any()
    assert found.frame["remark"].str.contains("lb, and not kg").all()


def test_bare_numbers_in_another_unit_are_doubted():
    found = grader().predictions(b"grade,size\nGood,11.0\nPoor,12.1\nGood,9.9\n")  # trained on 5 ± 1
    assert found.frame["remark"].str.contains("another unit").all()
    assert grader().predictions(b"grade,size\nGood,5.0\nPoor,12.1\nGood,4.5\n").remarks is None


def test_the_training_files_codes_and_labels_hold_and_the_second_files_guesses_do_not():
    assert model_of(CODED).predictions(b"size,n\n-99999,1\n5000,2\n").answered.tolist() == [False, True]
    assert model_of(KILOS).predictions(b"size,n\n1001,1\n1002,1\n1003,1\n9999,1\n9999,1\n").answered.all()
    model = trained(b"area,n,label\n" + b"EU,1.5,a\nNA,2.5,b\nAPAC,0.5,a\nNA,1.5,b\nEU,2.5,a\n" * 2)
    assert model.predict(nn.read_table(b"area,n\nNA,0.5\nNA,NA\n")).tolist() == ["b", "b"]


def test_a_few_rows_are_read_in_the_training_files_encoding():
    rows = "".join(f"{k % 5}.5,{town},{town[0]}\n" for k, town in enumerate(["Łódź", "Świdnica", "Żory"] * 8))
    model = trained(f"n,miejscowość,y\n{rows}".encode("cp1250"), roles={"miejscowość": "category"})
    assert model.predict(nn.read_table("n,miejscowość\n1.5,Żory\n".encode("cp1250"))).tolist() == ["Ż"]


@given(
    st.lists(st.integers(-(10**8), 10**8), min_size=14, max_size=20, unique=True),
    st.sampled_from(["{:,.2f}", "${:,.0f}", "{:.1f}%", "{:,.2f} €", "{:.3e}", "{:.0f} m²", "{:_.1f}"]),
    st.booleans(),
)
def test_one_cell_is_read_as_its_whole_column_was(numbers, form, comma):
    marks = str.maketrans({"_": " "} | ({".": ",", ",": "."} if comma else {}))
    cells = [form.format(n / 100).translate(marks) for n in numbers]
    table = nn.read_table(
        "".join(f"{cell}\tk\n" for cell in ["x", *cells]).encode(), separator="\t", header=True, decimal=".,"[comma]
    )
    expected = table.frame["x"].to_numpy(float)
    np.testing.assert_allclose([number(cell, "x", table.values.styles["x"]) for cell in cells], expected)


def sales():
    rng = np.random.default_rng(1)
    return pd.DataFrame(
        {
            "area": rng.choice(["EU", "NA", "APAC"], ROWS),
            "discount": [f"{n}%" if n % 4 else n / 100 for n in rng.integers(5, 60, ROWS)],
            "income": [f"${n:,}" for n in SIZES * 9],
            "warmth": np.where(np.arange(ROWS) % 9, rng.normal(15, 3, ROWS).round(1), -200),
            "member": rng.choice([1, None], ROWS),
            "sold": SIZES + rng.normal(0, 300, ROWS).round(),
        }
    )


def saved_as(kind):
    frame, file = sales(), io.BytesIO()
    text = frame.to_csv(index=False)
    match kind:
        case "german":
            return ("Verkäufe\n\n" + frame.to_csv(index=False, sep=";", decimal=",") + "Total;;;;;9\n").encode("cp1252")
        case "no header":
            return gzip.compress(frame.to_csv(index=False, header=False, sep="\t").encode("utf-16"))
        case "dates":
            return (
                pd.DataFrame({"day": pd.date_range("2020", periods=ROWS).strftime("%d/%m/%Y"), "y": SIZES})
                .to_csv(index=False)
                .encode()
            )
        case "xlsx":
            frame.to_excel(file, index=False, startrow=2)
        case "mat":
            savemat(file, {"X": np.c_[SIZES % 97, SIZES % 89], "y": SIZES})
        case "zip":
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr("data/sales.csv", text)
    return file.getvalue() or text.encode()


def printed(model, content, folder):
    (folder / "model.py").write_text(exports.to_script(model), encoding="utf-8")
    (folder / "rows").write_bytes(content)
    lines = subprocess.check_output([sys.executable, "-I", "model.py", "rows"], cwd=folder, encoding="utf-8")
    return np.array([row for row in csv.reader(io.StringIO(lines)) if any(row)], float)


@pytest.mark.parametrize("kind", ["plain", "german", "no header", "dates", "xlsx", "mat", "zip"])
def test_the_script_reads_the_file_that_it_was_trained_on(kind, tmp_path):
    table = nn.read_table(content := saved_as(kind))
    data = nn.Dataset.from_table(table, table.names[-1])
    model = nn.fit(data)
    expected = data.recipe.decode(model.network.predict(data.train.X))
    np.testing.assert_allclose(printed(model, content, tmp_path)[data.train_rows], expected)


def test_the_script_takes_plain_csv_too_and_answers_for_several_targets(tmp_path):
    model = trained(saved_as("german"), target=["sold", "warmth"])
    np.testing.assert_allclose(printed(model, saved_as("plain"), tmp_path), model.predict(saved_as("plain")))


def test_the_script_has_a_line_for_each_row_of_the_download(tmp_path):
    model = trained(b"x,y\n1,2\n2,4\n3,6\n4,8\n5,10\n")
    content = b"x,y\n1,2,\n,,\n3,6,\n\nx,y\n4,7,\n5,9,\n"
    found, answers = model.predictions(content), printed(model, content, tmp_path)
    np.testing.assert_allclose(answers[:, 0], found.frame["predicted y"].dropna())
    lines = subprocess.check_output([sys.executable, "model.py", "rows"], cwd=tmp_path, text=True).splitlines()
    assert list(map(bool, lines)) == found.answered.tolist() == [True, False, True, False, True, True]


def test_a_first_row_that_looks_like_units_stays():
    found = grader().predictions(b"name,grade,size,n\nAl,,unknown,unknown\nBo,Good,6,1\nCy,Poor,4,2\n")
    assert (found.frame["name"].tolist(), found.answered.tolist()) == (["Al", "Bo", "Cy"], [False, True, True])
