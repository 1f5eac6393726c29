"""Cells that do not mean what they seem to: flags, years, dates, NA, codes for gaps, and fractions."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nncore as nn
from nncore.data.spelling import days

ROWS = 60
NOISE = np.random.default_rng(0).normal(size=ROWS).round(2)


def read(literal=None, **columns):
    return nn.read_table(pd.DataFrame(columns).to_csv(index=False).encode(), literal=literal)


def said(found):
    return " ".join(map(str, found.notes))


@pytest.mark.parametrize("mark", [1, "x"])
def test_one_mark_and_blanks_are_a_flag(mark):
    raised = np.arange(ROWS) % 3 == 0
    table = read(felled=[mark if up else None for up in raised], size=NOISE, y=NOISE + raised)
    data = nn.Dataset.from_table(table)
    np.testing.assert_array_equal(data.train.X[:, 0], raised[data.train_rows])
    assert said(data).endswith("These are flags, in which a blank means no: felled.")
    assert nn.Dataset.from_table(table, roles={"felled": "ignore"}).features == ["size"]
    as_target = nn.Dataset.from_table(table, "felled")
    assert (len(as_target.classes), len(as_target.train.X) + len(as_target.test.X)) == (2, ROWS)


def test_a_constant_with_one_gap_is_no_flag():
    assert nn.Dataset.from_table(read(c=[None] + [7] * (ROWS - 1), size=NOISE, y=NOISE**2)).features == ["size"]


@pytest.mark.parametrize(("name", "start", "kept"), [("season", 1960, True), ("n", 1, False), ("id", 1960, False)])
def test_a_year_is_no_row_number(name, start, kept):
    data = nn.Dataset.from_table(read(**{name: start + np.arange(ROWS)}, rain=NOISE, y=NOISE**2))
    assert (name in data.features) == kept


@pytest.mark.parametrize(
    "form", ["%Y-%m", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%b %Y", "%B %d, %Y", "%Y年%m月%d日"]
)
def test_a_date_is_an_input_when_nothing_else_can_be(form):
    months = pd.date_range("2015-01-01", periods=ROWS, freq="MS")
    table = read(when=months.strftime(form), visitors=np.arange(ROWS) * 3 + NOISE)
    data = nn.Dataset.from_table(table)
    expected = (months - pd.Timestamp(0)).days.to_numpy()[data.train_rows]
    np.testing.assert_allclose(data.train.X[:, 0], (expected - expected.mean()) / expected.std())
    assert "is 2015-02-01." in said(data)


def test_the_order_of_day_and_month_can_be_chosen():
    table = read(when=[f"01/{k % 12 + 1:02}/{2015 + k // 12}" for k in range(ROWS)], size=NOISE, y=NOISE**2)
    assert nn.Dataset.from_table(table).features == ["size"]
    assert "01/02/2015 is 2015-01-02" in said(nn.Dataset.from_table(table, roles={"when": "month first"}))
    with pytest.raises(nn.InputError, match="“size” cannot be read as dates"):
        nn.Dataset.from_table(table, roles={"size": "date"})


@given(
    st.datetimes(pd.Timestamp("1700").to_pydatetime(), pd.Timestamp("2200").to_pydatetime()),
    st.sampled_from([("%Y-%m-%dT%H:%M:%S", "%d %m %Y"), ("%a, %d %b %Y %I:%M:%S %p", "%d %b %Y")]),
)
def test_days_agree_with_pandas(moment, forms):
    moment = pd.Timestamp(moment.replace(microsecond=0))
    assert days(moment.strftime(forms[0]), forms[1]) == pytest.approx(moment.timestamp() / 86400, abs=1e-8)


@pytest.mark.filterwarnings("error")
def test_a_date_with_no_year_is_in_1900():
    assert days("5-Mar", "%d %b") == (pd.Timestamp("1900-03-05") - pd.Timestamp(0)).days


@pytest.mark.parametrize(
    ("labels", "numbers", "is_label"),
    [
        (["EU", "APAC"], [1, 2, 3], True),
        (["EU", "APAC"], [1, "NA", 3], False),
        (["YES", "NO"], [1, 2, 3], False),
        (["M", "F"], [1, 2, 3], False),
        (["oak", "elm"], [1, 2, 3], False),
    ],
)
def test_na_is_a_label_only_among_abbreviations(labels, numbers, is_label):
    columns = {"n": numbers * 2, "area": [*labels, "NA"] * 2}
    table = read(**columns)
    assert table.frame["area"].count() == (6 if is_label else 4)
    assert ("NA was read as a label" in said(table)) == is_label == table.literal["area"]
    assert read({"area": not is_label}, **columns).frame["area"].count() == (4 if is_label else 6)


@pytest.mark.parametrize(
    ("scale", "extra", "gaps"),
    [
        (5, [-200] * 3, 3),
        (5, [9999] * 2, 2),
        (5, [-999, -999, 999, 999], 4),
        (5, [-9999] * 3 + [-8888] * 2, 5),
        (5, [998, 999, 999], 3),
        (1, [-10, -10, -20, -20, 0, 3, 8], 0),  # cold days
        (5, [32767] * 3, 3),
        (5, [9999], 0),  # it does not recur
        (5, [99, 99, 80], 0),  # not far out
        (5, [400, 400], 0),  # no usual code, and only twice
        (0.1, [0] * 9, 0),
    ],
)
def test_a_recurring_code_far_outside_is_a_gap(scale, extra, gaps):
    x = np.r_[15 + scale * NOISE, extra]
    for table in (read(x=x, n=range(len(x))), nn.Table.from_frame(pd.DataFrame({"x": x}))):
        assert table.frame["x"].isna().sum() == gaps
        assert ("was read as a gap in: x" in said(table)) == bool(gaps)
    np.testing.assert_allclose(read({"x": True}, x=x, n=range(len(x))).frame["x"], x)


def test_a_code_known_from_one_column_is_a_gap_in_the_next():
    table = read(warmth=[*(15 + NOISE), -200, -200], sensor=[*(1000 + 300 * NOISE), -200, 900])
    assert table.frame.isna().sum().tolist() == [2, 1]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["0.12", "12%", "0.5", "48%", "1"], [12, 12, 50, 48, 100]),
        (["1.2", "130%", "0.9", "85%"], [120, 130, 90, 85]),
        (["12", "12%", "50", "48%"], [12, 12, 50, 48]),
        (["0.4", "0.3%", "0.5", "0.8%"], [0.4, 0.3, 0.5, 0.8]),
    ],
)
def test_fractions_and_percentages_are_on_one_scale(cells, numbers):
    table = read(share=cells, kind="oak")
    assert table.frame["share"].tolist() == numbers
    assert ("was read as 12%" in said(table)) == (float(cells[0]) != numbers[0])
    assert read({"share": True}, share=cells, kind="oak").frame["share"][0] == float(cells[0])
