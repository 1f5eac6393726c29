"""One table written many ways reads back the same, and no bytes cause anything but a table or an InputError."""

import contextlib
import csv
import io

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

import nncore as nn

NAMES = ["age", "Body mass", "a.b", "price ($)", "größe", "宽度", "x, y", 'the "best"', "p_1", "rate;s"]
LABELS = ["oak", "red elm", "None", "café", "青绿", "a,b", 'say "hi"', "x;y", "<=50K", "t", "it's"]
COLUMNS = [
    st.integers(-(10**6), 10**6),
    st.integers(0, 3),
    st.integers(-(10**7), 10**7).map(lambda n: n / 100),
    st.floats(0, 1).map(lambda x: round(x, 4)),
]


@st.composite
def tables(draw):
    """At least one column of numbers. The first row has no gaps, and every label comes twice."""
    rows = draw(st.integers(3, 8))
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=5, unique=True))
    kinds = [draw(st.sampled_from([*COLUMNS, st.sampled_from(LABELS)])) for _ in names[1:]]
    kinds.insert(draw(st.integers(0, len(kinds))), None)
    table = {}
    for name, kind in zip(names, kinds, strict=True):
        cells = COLUMNS[2] if kind is None else st.one_of(kind, kind, kind, st.none())
        table[name] = [
            draw(COLUMNS[2] if kind is None else kind),
            *draw(st.lists(cells, min_size=rows, max_size=rows)),
        ] * 2
    return table


@settings(max_examples=120)
@given(
    table=tables(),
    separator=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    gap=st.sampled_from(["", "?", "NA"]),
    header=st.booleans(),
    title=st.booleans(),
)
def test_every_dialect_reads_back(table, separator, decimal, quoting, ending, encoding, gap, header, title):
    def written(cell):
        if cell is None:
            return gap or "?" * (separator == " ")
        return f"{cell:.4f}".replace(".", decimal) if isinstance(cell, float) else cell

    file = io.StringIO()
    file.write(f"Survey{ending}{ending}" * title)
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=ending)
    writer.writerows([list(table)] * header + [map(written, row) for row in zip(*table.values(), strict=True)])
    content = file.getvalue().encode(encoding)
    frame = nn.read_table(content, literal=dict.fromkeys(nn.read_table(content).values.styles, True)).frame
    assert [[None if pd.isna(cell) else cell for cell in frame[name]] for name in frame] == list(table.values())
    assert list(frame) == (list(table) if header else [f"column {j + 1}" for j in range(len(table))])


PIECES = [
    *',,,;\t| "\n\n\n\r#$%-.\0',
    "1",
    "2.5",
    "1,234",
    "1e999",
    "1e308",
    "NA",
    "a",
    "b",
    "id",
    "好",
    "Total",
    "sep=",
]
STARTS = [b"", b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b"MATLAB 5.0 MAT-file".ljust(124) + b"\x00\x01IM"]


@settings(max_examples=200)
@given(
    st.builds(bytes.__add__, st.sampled_from(STARTS), st.binary(max_size=200))
    | st.lists(st.sampled_from(PIECES), min_size=5, max_size=80).map(lambda pieces: "".join(pieces).encode())
)
def test_any_bytes_give_a_table_or_an_input_error(content):
    with contextlib.suppress(nn.InputError):
        table = nn.read_table(content)
        assert len(table.frame) == len(table.lines) > 0
        assert table.frame.columns.is_unique
        assert all(map(str, table.notes))
        data = nn.Dataset.from_table(table)
        assert len(data.train.X) > 0
        assert (len(data.test.X) == 0) == data.is_tiny
