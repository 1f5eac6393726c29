"""What would make a score false: copies, giveaways, tiny tables, rare classes and extreme targets."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import nncore as nn
from nncore.data.preparing.copies import first_alike
from nncore.data.preparing.split import folds, split
from nncore.models.evaluation import Scores, verdict_of
from nncore.training.metrics import placements


def measurements(rows, columns=4, seed=0):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, columns)).round(2)).add_prefix("m")


def judged(data):
    return nn.evaluate(nn.fit(data), data)


def warned(data):
    return " ".join(map(str, data.warnings))


@pytest.mark.parametrize("columns", [1, 2, 6])
def test_copies_stay_on_one_side_and_are_counted(columns):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.normal(size=(150, columns))).add_prefix("m").assign(label=rng.integers(2, size=150))
    frame = rows.sample(600, replace=True, random_state=0).assign(id=range(600))
    data = nn.Dataset.from_table(frame, "label")
    assert not set(frame.index[data.train_rows]) & set(frame.index[data.test_rows])
    assert data.copies == frame.index.duplicated().sum()
    assert f"the target: {data.copies}." in str(data.notes)
    result = judged(data)
    assert result.score < 0.7  # the labels are random
    assert result.verdict in ("nothing", "luck")


def test_copies_do_not_fool_the_search_for_lambda():
    rows = measurements(60, 6).assign(label=np.random.default_rng(1).integers(2, size=60))
    assert nn.fit(nn.Dataset.from_table(pd.concat([rows] * 6))).history.lam >= 1


@pytest.mark.parametrize(
    "inputs",
    [
        lambda k: {f"bit{j}": k >> j & 1 for j in range(5)},
        lambda k: {"town": [f"t{n}" for n in k], "code": [f"c{n}" for n in k]},
        lambda k: {"age": k + 18},
    ],
    ids=["bits", "a category twice", "whole numbers"],
)
def test_rows_that_recur_for_want_of_others_are_no_copies(inputs):
    k = np.random.default_rng(0).integers(32, size=900)
    data = nn.Dataset.from_table(pd.DataFrame(inputs(k) | {"label": np.where(k % 16 < 8, "a", "b")}))
    assert (data.copies, len(data.test_rows)) == (0, 180)


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([0.5, 1.5, np.nan])), min_size=1, max_size=40))
def test_rows_are_alike_as_pandas_finds_them(rows):
    frame = pd.DataFrame(rows)
    groups = frame.groupby([0, 1], dropna=False).ngroup()
    expected = [groups.tolist().index(group) for group in groups]
    assert first_alike([frame[0].array, frame[1].array], np.arange(len(rows))).tolist() == expected


@given(st.lists(st.integers(0, 20), min_size=5, max_size=120), st.integers(0, 5))
def test_no_split_or_fold_parts_copies(rows, seed):
    originals = np.array([rows.index(row) for row in rows])
    strata = np.array(rows) % 2
    for kept, aside in [split(strata, 0.3, seed, originals), *folds(strata, 3, seed, originals)]:
        assert sorted([*kept, *aside]) == list(range(len(rows)))
        assert not set(originals[kept]) & set(originals[aside])


def shop(rows=300):
    rng = np.random.default_rng(2)
    parts = {name: rng.integers(10, 900, rows) for name in ("walked", "booked", "each")}
    flags = {name: (rng.random(rows) < 0.08) * 1 for name in ("worn", "hot", "wet")}
    return measurements(rows).assign(**parts, **flags)


@pytest.mark.parametrize(
    ("target", "giveaways"),
    [
        (lambda f: f.walked + f.booked, ["walked", "booked"]),
        (lambda f: (f.walked / 3 - 0.7 * f.each).round(1), ["walked", "each"]),
        (lambda f: (f.walked + f.booked).mask(f.index == 9, 5), ["walked", "booked"]),
        (lambda f: f.booked * f.each, ["booked", "each"]),
        (lambda f: f.booked * 2.54, ["booked"]),
        (lambda f: f.worn | f.wet, ["worn", "wet"]),
        (lambda f: np.where(f.worn | f.hot | f.wet, "broke", "fine"), ["worn", "hot", "wet"]),
        (lambda f: np.where(f.each > 400, "pass", "fail"), ["each"]),
        (lambda f: f.walked + f.booked + 60 * np.sin(f.index), []),
        (lambda f: (f.worn + f.m0 > 0.5) * 1, []),
    ],
    ids=["sum", "weighted", "a slip", "product", "other unit", "or", "or in words", "threshold", "noisy", "helpful"],
)
def test_columns_that_give_the_target_away_are_named_and_stay_in(target, giveaways):
    frame = shop()
    data = nn.Dataset.from_table(frame.assign(y=target(frame)), "y")
    assert data.giveaways == giveaways
    assert all(name in warned(data) and name in data.features for name in giveaways)
    assert bool(data.warnings) == bool(giveaways)


@pytest.mark.parametrize("seed", range(5))
def test_noise_gives_nothing_away(seed):
    rng = np.random.default_rng(seed)
    frame = pd.concat([measurements(60, 80, seed), pd.DataFrame(rng.random((60, 80)) < 0.1).add_prefix("f")], axis=1)
    for y in (rng.normal(size=60), rng.integers(2, size=60)):
        assert nn.Dataset.from_table(frame.assign(y=y), "y").warnings == []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("bits", "rule"),
    [
        (2, lambda x: x.sum(axis=1) % 2),
        (2, lambda x: x.min(axis=1)),
        (3, lambda x: x.sum(axis=1) % 2),
        (5, lambda x: x.sum(axis=1) % 2),
    ],
    ids=["xor", "and", "parity of 3", "parity of 5"],
)
def test_a_truth_table_is_learned_whole_and_not_tested(bits, rule, seed):
    X = np.array(list(product([0, 1], repeat=bits)))
    frame = pd.DataFrame(X, columns=list("abcde")[:bits]).assign(out=rule(X))
    data = nn.Dataset.from_table(frame, seed=seed)
    model = nn.fit(data, seed=seed)
    assert model.predict(frame).tolist() == rule(X).tolist()
    assert (len(data.test.X), nn.evaluate(model, data).verdict) == (0, "untested")


def test_the_teaching_pages_get_a_tiny_tables_own_numbers():
    frame = pd.DataFrame({"area": [2104, 1416, 1534, 852], "rooms": [5, 3, 3, 2], "price": [460, 232, 315, 178.5]})
    problem = nn.Dataset.from_table(frame).as_problem()
    np.testing.assert_array_equal(np.hstack(problem.train), frame)
    assert problem.test is None
    assert nn.Dataset.from_table(measurements(50)).as_problem().train.X.mean() == pytest.approx(0)


def test_the_share_of_test_rows_can_be_chosen_whatever_the_size():
    everything = nn.Dataset.from_table(measurements(100), test_share=0)
    assert (len(everything.train.X), judged(everything).tested) == (100, False)
    assert len(nn.Dataset.from_table(measurements(10), test_share=0.2).test.X) == 2


def test_rare_classes_are_judged_by_their_ranking():
    frame, rng = measurements(3000), np.random.default_rng(3)
    frame["ill"] = (frame["m0"] + rng.normal(0, 1.3, 3000) > 2.9) * 1
    data = nn.Dataset.from_table(frame)
    model = nn.fit(data)
    result, chances = nn.evaluate(model, data), model.predictions(frame).frame["P(1)"]
    assert result.score < result.constant_score + 0.005
    assert (result.fitting.measure, result.fitting.constant, result.verdict) == ("auc", 0.5, "close")
    assert result.fitting.network == pytest.approx(roc_auc_score(frame["ill"][data.test_rows], chances[data.test_rows]))
    assert result.fitting.network > 0.8


def test_the_auc_of_many_classes_is_the_mean_over_them():
    frame = measurements(900)
    frame["label"] = np.select([frame["m0"] + frame["m3"] > 2, frame["m1"] + frame["m3"] > 2], ["a", "b"], "c")
    data = nn.Dataset.from_table(frame.drop(columns="m3"))
    model = nn.fit(data)
    expected = roc_auc_score(data.test.Y, model.network.predict(data.test.X))
    assert nn.evaluate(model, data).fitting.network == pytest.approx(expected)


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=40))
def test_placements_give_scikit_learns_auc(rows):
    scores, member = map(np.array, zip(*rows, (2, True), (3, False), strict=True))
    shares, expected = placements(scores, member), roc_auc_score(member, scores)
    assert [shares[member].mean(), shares[~member].mean()] == pytest.approx([expected, expected])


@pytest.mark.parametrize(
    ("network", "linear", "rows", "rare", "verdict"),
    [
        (0.9, 0.6, 9, 9, "too few"),
        (0.9, 0.6, 99, 4, "too few rare"),
        (0.5, 0.52, 99, 50, "nothing"),
        (0.5, 0.8, 99, 50, "linear"),
        (0.56, 0.55, 99, 50, "luck"),
        (0.9, 0.88, 99, 50, "close"),
        (0.9, 0.6, 99, 50, "network"),
    ],
)
def test_each_verdict(network, linear, rows, rare, verdict):
    assert verdict_of(Scores("accuracy", network, linear, 0.5, 0.05, 0.1, [network]), rows, rare) == verdict


@pytest.mark.parametrize("slips", [{}, {40: 4e9}, {7: -3e8, 150: 5e8}])
def test_an_extreme_target_is_named_with_its_line(slips):
    frame = measurements(200)
    frame["price"] = np.exp(13 + 0.5 * frame["m0"] + 0.3 * np.sin(frame.index)).round()
    for row, value in slips.items():
        frame.loc[row, "price"] = value
    data = nn.Dataset.from_table(nn.read_table(frame.to_csv(index=False).encode()))
    assert data.extreme_rows.tolist() == list(slips)
    values, lines = ", ".join(f"{value:.0f}" for value in slips.values()), ", ".join(str(row + 2) for row in slips)
    assert warned(data).endswith(f"{values}. Lines: {lines}.") if slips else data.warnings == []


def test_a_model_is_not_judged_on_the_scale_of_other_data():
    frame = measurements(100)
    model = nn.fit(nn.Dataset.from_table(frame))
    with pytest.raises(nn.InputError, match="another scale"):
        nn.evaluate(model, nn.Dataset.from_table(frame + 100))
