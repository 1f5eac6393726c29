"""From a table to examples: the target, the columns' roles, the split, and what is learned from which rows."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import nncore as nn
from nncore.data.preparing.split import folds, split

DATA = Path(__file__).parents[3] / "data"
ROWS = 60


def trees(**columns):
    """Sorted by class, as files often are."""
    rng = np.random.default_rng(0)
    frame = {"width": rng.normal(5, 2, ROWS), "soil": rng.choice(["clay", "sand"], ROWS)}
    return pd.DataFrame(frame | columns | {"kind": columns.get("kind", np.repeat(["ash", "elm", "oak"], ROWS // 3))})


def prepare(frame, header=True, **options):
    return nn.Dataset.from_table(nn.read_table(frame.to_csv(index=False, header=header).encode()), **options)


def said(data):
    return " ".join(map(str, data.notes + data.warnings))


@pytest.mark.parametrize(
    ("name", "target", "classes", "rows"),
    [
        ("iris", "species", 3, 150),
        ("wine", "cultivar", 3, 178),
        ("breast_cancer", "diagnosis", 2, 569),
        ("penguins", "species", 3, 344),
        ("auto_mpg", "mpg", 0, 392),
    ],
)
def test_the_bundled_tables(name, target, classes, rows):
    data = nn.Dataset.from_table(nn.read_table(DATA / f"{name}.csv"))
    assert (data.target, len(data.classes), len(data.train.X) + len(data.test.X)) == (target, classes, rows)
    assert len(data.input_names) == data.train.X.shape[1]
    assert len(data.output_names) == data.train.Y.shape[1] == (classes if classes > 2 else 1)


@pytest.mark.parametrize(
    ("columns", "header", "target"),
    [
        (["a", "b", "word"], True, 2),
        (["word", "a", "b"], False, 0),
        (["id", "word", "a", "b"], True, 1),
        (["code", "a", "b", "c"], False, 0),
        (["a", "b", "code", "id"], True, 2),
        (["a", "Survived", "word", "b"], True, 1),
        (["a", "b", "c"], True, 2),
        (["x", "y", "code"], True, 2),
    ],
)
def test_the_target_is_proposed(columns, header, target):
    rng = np.random.default_rng(1)
    special = {"id": range(ROWS), "word": rng.choice(["no", "yes"], ROWS), "code": rng.integers(1, 4, ROWS)}
    special["Survived"] = rng.integers(2, size=ROWS)
    data = prepare(pd.DataFrame({name: special.get(name, rng.normal(size=ROWS)) for name in columns}), header)
    assert data.target == data.table.frame.columns[target]


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (["oak", "Oak ", "oak", " ELM", "elm", "elm."], ["ELM", "oak"]),
        ([10, 2, -1], ["-1", "2", "10"]),
        ([0.5, 1.5], ["0.5", "1.5"]),
        (["None", "Mild"], ["Mild", "None"]),
        (["café", "cafe\u0301", "tea"], ["café", "tea"]),
        (range(100, 160), []),
    ],
)
def test_classes(cells, classes):
    assert prepare(trees(kind=np.resize(np.array(cells, object), ROWS)), target="kind").classes == classes


def test_the_task_can_be_chosen_and_amounts_are_standardised():
    data = prepare(trees(kind=np.tile([1, 2, 6], 20)), task="regression")
    assert (data.task, data.train.Y.mean(), data.train.Y.std()) == ("regression", pytest.approx(0), pytest.approx(1))


def test_a_missing_target_and_a_class_of_one_are_reported():
    frame = trees()
    frame.loc[[3, 4], "kind"], frame.loc[7, "kind"] = None, "yew"
    data = prepare(frame)
    assert sorted([*data.train_rows, *data.test_rows]) == [row for row in range(ROWS) if row not in (3, 4)]
    assert 7 in data.train_rows
    assert "no target. Lines: 5–6." in said(data)
    assert "not tested: yew." in said(data)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("n", range(1, 61), "row number"),
        ("n", [*range(30), *range(30)], "row number"),
        ("n", np.random.default_rng(0).permutation(ROWS), "row number"),
        ("PatientID", np.arange(ROWS) ** 2 + 7, "identifier"),
        ("ticket", [f"T{n}" for n in range(ROWS)], "identifier"),
        ("remark", [f"seen {n} times" for n in range(ROWS)], "text"),
        ("year", [2024] * ROWS, "constant"),
        ("blank", [None] * ROWS, "empty"),
        ("when", ["2024-05-01", "2024-05-02"] * 30, "date"),
        ("when", ["1/5/24", "12/5/24"] * 30, "date"),
        ("when", ["May 1, 2024", "June 2, 2024"] * 30, "date"),
        ("date", [20240501, 20240607] * 30, "date"),
        ("code", np.repeat([3, 1, 2], 20), "copy"),
    ],
)
def test_useless_and_leaking_columns_are_left_out_and_named(name, cells, reason):
    data = prepare(trees(**{name: cells}), target="kind")
    assert (data.features, data.uses[name].reason) == (["width", "soil"], reason)
    assert name in said(data)


@pytest.mark.parametrize("name", ["acid", "width (mid)", "Idle", "number of rooms", "income"])
def test_distinct_whole_numbers_are_not_an_identifier(name):
    assert name in prepare(trees(**{name: np.random.default_rng(0).permutation(10**6)[:ROWS]})).features


def test_a_column_that_gives_the_target_away_is_warned_of():
    data = prepare(trees(variety=np.repeat(list("abcdef"), 10)), target="kind")
    assert "“variety” alone gives the target away" in str(data.warnings[0])
    assert prepare(trees()).warnings == []


def test_the_x_of_a_curve_is_kept():
    assert prepare(pd.DataFrame({"x": range(30), "y": np.sin(range(30))})).features == ["x"]


def test_roles_can_be_chosen():
    frame = trees(n=range(ROWS), floor=[1, 2] * 30, rooms=["1", "2", "3+"] * 20)
    data = prepare(frame, roles={"n": "number", "soil": "ignore", "floor": "category", "rooms": "number"})
    assert data.input_names == ["width", "n", "floor = 1", "floor = 2", "rooms"]
    assert "count as gaps: 3+" in said(data)


def test_encoding_agrees_with_scikit_learn_fitted_on_the_training_rows():
    frame = trees()
    frame.loc[[1, 30], "width"], frame.loc[50, "width"] = np.nan, np.inf
    data = prepare(frame)
    frame = frame.replace(np.inf, np.nan)
    train = frame.iloc[data.train_rows]
    encode = make_column_transformer((StandardScaler(), ["width"]), (OneHotEncoder(), ["soil"])).fit(train)
    frame[["width"]] = SimpleImputer(strategy="median").fit(train[["width"]]).transform(frame[["width"]])
    np.testing.assert_allclose(data.train.X, encode.transform(frame.iloc[data.train_rows]))
    np.testing.assert_allclose(data.test.X, encode.transform(frame.iloc[data.test_rows]))
    assert "infinities count as gaps. Lines: 52." in said(data)


def test_nothing_is_learned_from_the_test_rows():
    frame = trees(flat=[0.0] * ROWS)
    before = prepare(frame)
    frame.loc[before.test_rows, ["soil", "flat"]] = ["peat", 5.0]
    frame.loc[before.test_rows, "width"] = 1e308 / (1 + before.test_rows)
    after = prepare(frame)
    assert after.recipe == before.recipe
    np.testing.assert_array_equal(after.train.X, before.train.X)
    assert np.isfinite(after.test.X).all()


@given(st.lists(st.integers(0, 4), min_size=6, max_size=200), st.floats(0.05, 0.9), st.integers(0, 9))
def test_a_split_is_a_stratified_partition(labels, share, seed):
    strata = np.array(labels)
    kept, aside = split(strata, share, seed)
    assert sorted([*kept, *aside]) == list(range(len(strata)))
    assert len(aside) > 0
    assert set(strata[kept]) == set(labels)
    assert (np.abs(np.bincount(strata[aside], minlength=5) - share * np.bincount(strata, minlength=5)) <= 1).all()
    assert sorted(np.concatenate([held for _, held in folds(strata, 3, seed, np.arange(len(strata)))])) == list(
        range(len(strata))
    )


def test_the_seed_decides_the_split():
    first, again, other = (prepare(trees(), seed=seed).test_rows.tolist() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("frame", "options", "cause"),
    [
        (trees(), {"target": "age"}, "No column is called “age”"),
        (trees(), {"roles": {"soil": "colour"}}, "role must be"),
        (trees(), {"test_share": 1}, "below 1"),
        (trees(), {"target": "kind", "task": "regression"}, "“kind” holds text, such as “ash”"),
        (trees(), {"target": "width", "task": "classification"}, "too many to be classes"),
        (trees(kind=["oak", "OAK"] * 30), {"target": "kind"}, "count as one: oak = OAK. That leaves nothing"),
        (trees(kind=["oak"] * 60), {"target": "kind"}, "same in every row"),
        (trees(), {"roles": ["soil"]}, "must be a dictionary"),
        (trees()[:3], {}, "at least 4 rows"),
        (trees()[["kind"]], {}, "only one column"),
        (trees(id=range(ROWS))[["id", "kind"]], {}, "No column is left"),
    ],
)
def test_what_cannot_be_learned_is_refused(frame, options, cause):
    with pytest.raises(nn.InputError, match=cause):
        prepare(frame, **options)


def test_the_limit_on_inputs_counts_each_category():
    frame = pd.DataFrame({f"c{j}": [f"v{(i + j) % 200}" for i in range(1000)] for j in range(26)})
    with pytest.raises(nn.InputError, match="5,200 inputs; the limit is 5,000"):
        nn.Dataset.from_table(frame.assign(y=np.sin(range(1000))))
