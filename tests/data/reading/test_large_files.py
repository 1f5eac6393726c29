"""The quick reader of large files gives exactly what the careful one gives, and what pandas gives for clean files."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nncore as nn
from nncore.data.reading import bulk, delimited

ROWS = 420
KINDS = {
    "count": lambda rng: rng.integers(-3, 5000, ROWS).astype(str),
    "level": lambda rng: rng.integers(0, 3, ROWS).astype(str),
    "pixel": lambda rng: (10 ** rng.uniform(-1, 4.01, ROWS)).astype(int).astype(str),
    "size": lambda rng: rng.normal(0, 50, ROWS).round(2).astype(str),
    "2021": lambda rng: rng.lognormal(0, 1, ROWS).round(3).astype(str),
    "gappy": lambda rng: np.where(rng.random(ROWS) < 0.2, "NA", rng.integers(0, 99, ROWS).astype(str)),
    "tree": lambda rng: rng.choice(["oak", "elm", '"a,b;c"', "青绿"], ROWS),
    "day": lambda rng: rng.choice(["05/01/2020", "12/11/2021"], ROWS),
}
ODD_CELLS = ["", "?", "NA", "nan", "None", "inf", "007", " 07", "0x1F", "3+", "$5", "1234567890123456789", " 4 ", "2.5"]
ODD_CELLS += ['"7"', '"two\nlines"', '5" disk', "1e3", "-0.25"]
ODD_LINES = ["", "# a remark", "Source: a survey", "header", "Total", "long", "short"]


def read(content, decimal=None, **patches):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "STRETCH", 400)
        for name, value in patches.items():
            patch.setattr(delimited, name, value)
        try:
            return nn.read_table(content, decimal=decimal)
        except nn.InputError as error:
            return str(error)


def careful_cells(table):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "stretches", lambda *_: [])
        return table.as_given()


@settings(max_examples=150)
@given(
    names=st.lists(st.sampled_from(list(KINDS)), min_size=1, max_size=4, unique=True) | st.just(["pixel", "level"]),
    dialect=st.sampled_from([(",", "."), (";", ","), ("\t", "."), (" ", "."), ("|", ","), (",", ",")]),
    cells=st.lists(
        st.tuples(st.integers(0, ROWS - 1), st.sampled_from([0, -1]), st.sampled_from(ODD_CELLS)), max_size=3
    ),
    lines=st.lists(st.tuples(st.sampled_from([50, 250, 333, ROWS + 1]), st.sampled_from(ODD_LINES)), max_size=2),
    ending=st.sampled_from(["", "\n", "\n\n"]),
    header=st.booleans(),
    decimal=st.sampled_from([None, None, ".", ","]),
)
def test_the_bulk_reads_as_it_would_with_care(names, dialect, cells, lines, ending, header, decimal):
    (separator, mark), rng = dialect, np.random.default_rng(0)
    rows = np.column_stack([KINDS[name](rng) for name in names]).tolist()
    for i, j, cell in cells:
        rows[i][j] = cell
    quoted = '"{}"' if mark == separator else "{}"
    rows = [[quoted.format(cell.replace(".", mark)) if "." in cell else cell for cell in row] for row in rows]
    rows = [names] * header + rows
    special = {"header": names, "Total": ["Total", *rows[1][1:]], "long": [*rows[1], "9"], "short": rows[1][:-1]}
    for i, line in lines:
        rows.insert(i, special.get(line, [line]))
    content = ("\n".join(map(separator.join, rows)) + ending).encode()

    quick, careful = read(content, decimal), read(content, decimal, stretches=lambda *_: [])
    if isinstance(careful, str):
        assert quick == careful
        return
    pd.testing.assert_frame_equal(quick.frame, careful.frame, check_exact=True)
    assert quick.lines.tolist() == careful.lines.tolist()
    assert {str(note) for note in quick.notes if "Quoted" not in str(note)} == {
        str(note) for note in careful.notes if "Quoted" not in str(note)
    }
    assert quick.values.spelled.keys() == careful.values.spelled.keys()
    pd.testing.assert_frame_equal(quick.as_given(), careful_cells(careful))


@pytest.mark.parametrize(("sep", "decimal", "quoting"), [(",", ".", 0), (";", ",", 0), (",", ".", 2), (" ", ".", 0)])
def test_a_clean_file_of_many_stretches_agrees_with_pandas(sep, decimal, quoting):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"n": rng.integers(-9, 10**12, 900), "x": rng.normal(size=900) ** 9})
    content = frame.assign(kind=rng.choice(["a", "b"], 900)).to_csv(
        sep=sep, decimal=decimal, quoting=quoting, index=False
    )
    expected = pd.read_csv(io.StringIO(content), sep=sep, decimal=decimal)
    pd.testing.assert_frame_equal(read(content.encode()).frame, expected, rtol=1e-14, atol=0)


@pytest.mark.parametrize("largest", [2, 256, 10_000, 70_000])
def test_pixels_and_counts_are_read_exactly(largest):
    pixels = np.random.default_rng(largest).integers(largest, size=(600, 9))
    frame = read(pd.DataFrame(pixels).add_prefix("p").to_csv(index=False).encode()).frame
    assert (frame.to_numpy() == pixels).all()
    assert set(frame.dtypes) == {np.dtype(np.int64)}


def test_a_long_line_and_a_short_one_do_not_cancel_out():
    table = read(b"a,b\n" + b"1,2\n" * 300 + b"3,4,5\n6\n" + b"1,2\n" * 9)
    assert "too many cells. Lines: 302." in str(table.notes)
    assert table.frame.iloc[300].fillna(-1).tolist() == [6, -1]


def test_leading_zeros_far_down_are_kept():
    content = "zip,n\n" + "".join(f"{zip_code},{n % 7}\n" for n, zip_code in enumerate([*range(35000, 35600), "06001"]))
    assert read(content.encode()).written("zip").iloc[[300, -1]].tolist() == ["35300", "06001"]
