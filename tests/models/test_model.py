"""Fitting, judging, predicting, saving and exporting."""

import contextlib
import csv
import io
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import loadmat
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression, Ridge

import nncore as nn
from nncore import exports
from nncore.data.spelling import inert
from nncore.models.fitting import fit_linear, with_sigmoids
from nncore.problems import shapes

DATA = Path(__file__).parents[2] / "data"
SAVED = Path(__file__).with_name("model-v1.json")
SAVED_2 = SAVED.with_name("model-v2.json")
TASKS = pytest.mark.parametrize("target", ["species", "sex", "body mass (g)"])


@cache
def penguins(target="species"):
    data = nn.Dataset.from_table(nn.read_table(DATA / "penguins.csv"), target)
    return data, nn.fit(data)


def reread(frame, **options):
    return nn.read_table(frame.to_csv(index=False, **options).encode())


@pytest.mark.parametrize("shape", ["circle", "xor", "spiral", "hills"])
def test_the_default_fit_learns_what_no_line_can(shape):
    points, Y = shapes.generate(shape, 500)
    data = nn.Dataset.from_table(pd.DataFrame({"a": points[:, 0], "b": points[:, 1], "target": Y[:, 0]}))
    result = nn.evaluate(nn.fit(data), data)
    assert result.score > 0.93 > 0.75 > result.linear_score


def test_a_fit_is_repeatable_and_blind_to_the_test_rows():
    data, model = penguins()
    shares = []
    spoiled = nn.fit(replace(data, test=nn.Examples(-data.test.X, data.test.Y[::-1])), progress=shares.append)
    np.testing.assert_array_equal(spoiled.network.to_vector(), model.network.to_vector())
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


@pytest.mark.parametrize("answers", [[0, 1, 0, 1], [1.5, 2.5, 4.5, 3.5], list("aabc")])
def test_four_rows_are_enough_to_fit(answers):
    data = nn.Dataset.from_table(pd.DataFrame({"x": [0.5, 2.5, 1.0, 3.5], "y": answers}), "y")
    assert np.isfinite(nn.evaluate(nn.fit(data), data).score)


def test_the_curves_end_at_the_model():
    data, model = penguins()
    assert model.history.train_costs[-1] == pytest.approx(nn.cost(model.network, *data.train))
    assert model.history.test_costs[-1] == pytest.approx(nn.cost(model.network, *data.test))


@given(st.lists(st.integers(1, 4), min_size=2, max_size=5))
def test_sigmoid_units_can_stand_in_for_tanh(sizes):
    net, X = nn.Network.random(sizes, activation="tanh"), np.random.default_rng(0).normal(size=(5, sizes[0]))
    np.testing.assert_allclose(with_sigmoids(net).predict(X), net.predict(X))


def test_scores_and_the_linear_model_agree_with_scikit_learn():
    data, model = penguins("sex")
    result, true = nn.evaluate(model, data), data.table.frame["sex"].iloc[data.test_rows]
    predicted = model.predict(data.table).iloc[data.test_rows]
    theirs = LogisticRegression(tol=1e-8, max_iter=1000).fit(data.train.X, data.train.Y[:, 0])
    np.testing.assert_allclose(fit_linear(data).network.thetas[0][0, 1:], theirs.coef_[0], atol=1e-3)
    assert result.score == metrics.accuracy_score(true, predicted)
    assert result.constant_score == (true == data.table.frame["sex"].iloc[data.train_rows].mode()[0]).mean()
    np.testing.assert_array_equal(result.confusions[0], metrics.confusion_matrix(true, predicted))
    wrong = np.flatnonzero(true != predicted)
    assert sorted(result.worst(len(wrong))) == list(wrong)

    data, model = penguins("body mass (g)")
    result = nn.evaluate(model, data)
    assert result.score == pytest.approx(metrics.r2_score(result.true, result.predicted))
    assert result.linear_score == pytest.approx(Ridge().fit(*data.train).score(*data.test), abs=1e-4)


@TASKS
def test_a_second_file_may_be_written_another_way(target):
    data, model = penguins(target)
    frame = data.table.frame
    expected = model.predict(data.table)
    np.testing.assert_array_equal(
        expected[data.test_rows], data.recipe.decode(model.network.predict(data.test.X))[target]
    )
    others = frame.drop(columns=target)
    for table in [
        reread(others[others.columns[::-1]].assign(extra=1), sep=";", decimal=","),
        reread(others.rename(columns=str.upper).assign(ISLAND=frame["island"].str.lower())),
        reread(frame, header=False),
        reread(others, header=False),
        others,
    ]:
        pd.testing.assert_series_equal(model.predict(table), expected)
    assert model.predict(reread(others[:1]))[0] == pytest.approx(expected[0])


def test_surprises_in_a_second_file_are_reported():
    data, model = penguins()
    frame = data.table.frame[:3].assign(**{"island": "Atlantis", "year": ["2007", "soon", "2008"], "ring": "007"})
    frame.loc[0, "body mass (g)"] *= 1000
    answers = model.predictions(reread(frame))
    said = " ".join(map(str, answers.notes))
    assert all(part in said for part in ["Atlantis", "soon", "far outside those trained on. Lines: 2."])
    assert answers.frame[["year", "ring"]].to_numpy().tolist() == [["2007", "007"], ["soon", "007"], ["2008", "007"]]
    np.testing.assert_allclose(answers.frame[answers.answers[1:]].sum(axis=1), 1)
    with pytest.raises(nn.InputError, match="missing: island"):
        model.predict(frame.drop(columns="island"))


def test_a_category_is_recognised_in_a_file_where_it_looks_like_a_slip():
    rooms = ["1", "2", "3+"] * 10
    model = nn.fit(nn.Dataset.from_table(pd.DataFrame({"rooms": rooms, "y": [int(r == "3+") for r in rooms]}), "y"))
    assert model.predict(nn.read_table(b"rooms\n1\n2\n1\n2\n3+\n")).tolist() == [0, 0, 0, 0, 1]


@TASKS
def test_a_saved_model_gives_the_same_answers(target):
    data, model = penguins(target)
    loaded = nn.load_model(nn.save_model(model))
    pd.testing.assert_frame_equal(loaded.predictions(data.table).frame, model.predictions(data.table).frame)


def test_a_file_of_version_1_still_loads():
    """Its one hidden unit is g(2·width′ + clay − sand), and its output g(4a − 2), where width′ = (width − 5)/2."""
    answers = nn.load_model(SAVED).predictions(pd.DataFrame({"soil": ["clay", "sand"], "width": [7, None]}))
    assert answers.frame["predicted kind"].tolist() == ["oak", "elm"]
    np.testing.assert_allclose(answers.frame["P(oak)"], expit(4 * expit(np.array([3, -2])) - 2))


def test_a_file_of_version_1_is_saved_again_whole_and_still_takes_any_unit():
    model = nn.load_model(nn.save_model(nn.load_model(SAVED)))
    old, new = json.loads(SAVED.read_bytes()), json.loads(nn.save_model(model))
    assert all(new[name] == old[name] for name in ("columns", "header", "activation", "cost", "thetas"))
    assert all(
        was.items() <= now.items()
        for was, now in zip([*old["inputs"], old["output"]], new["inputs"] + new["outputs"], strict=True)
    )
    assert model.predict(b"width,soil\n7 cm,clay\n4 cm,sand\n").tolist() == ["oak", "elm"]


def test_a_file_of_version_2_loads():
    """The same network. Its widths had decimal commas and the unit cm, and 999 stood for a gap."""
    answers = nn.load_model(SAVED_2).predictions(b"width;soil\n7,000 cm;clay\n999;sand\n3 in;clay\n")
    np.testing.assert_allclose(answers.frame["P(oak)"], [*expit(4 * expit(np.array([3, -2])) - 2), np.nan])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a,b\n1,2\n", "not a model"),
        (b"\x80\x04K\x01.", "not a model"),
        (b"[" * 100_000, "not a model"),
        (SAVED.read_bytes().replace(b'"version": 1', b'"version": 3'), "version 3"),
        (SAVED.read_bytes().replace(b'"spread": 2.0', b'"spread": 0'), "damaged"),
        (SAVED.read_bytes().replace(b'"clay", ', b""), "damaged"),
    ],
    ids=["table", "pickle", "nested", "newer", "no spread", "wrong shape"],
)
def test_what_is_not_a_model_is_refused(content, cause):
    with pytest.raises(nn.InputError, match=cause):
        nn.load_model(content)


@given(
    st.sampled_from(list(json.loads(SAVED.read_bytes()) | json.loads(SAVED_2.read_bytes()))),
    st.recursive(
        st.none() | st.booleans() | st.floats() | st.text(max_size=2),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["column", "labels"]), inner),
        max_leaves=6,
    ),
)
@pytest.mark.parametrize("saved", [SAVED, SAVED_2], ids=["version 1", "version 2"])
def test_a_changed_model_file_works_or_is_refused(saved, name, value):
    with contextlib.suppress(nn.InputError):
        model = nn.load_model(json.dumps(json.loads(saved.read_bytes()) | {name: value}).encode())
        assert len(model.predict(pd.DataFrame({"width": [1], "soil": ["clay"]}))) == 1


def run_script(model, frame, folder):
    (folder / "model.py").write_text(exports.to_script(model), encoding="utf-8")
    frame.to_csv(folder / "rows.csv", index=False)
    printed = subprocess.check_output([sys.executable, "-I", "model.py", "rows.csv"], cwd=folder, encoding="utf-8")
    return [answer for (answer,) in csv.reader(io.StringIO(printed))]


@TASKS
def test_the_script_gives_the_same_predictions(target, tmp_path):
    data, model = penguins(target)
    expected = model.predict(data.table)
    answers = pd.Series(run_script(model, data.table.frame, tmp_path), name=target).astype(expected.dtype)
    pd.testing.assert_series_equal(answers, expected)


def test_names_stay_text_in_the_script(tmp_path):
    odd = ['"""', "'); raise SystemExit(3) #", "{model} \\N 好"]
    frame = pd.DataFrame({odd[0]: odd * 8, odd[1]: np.sin(range(24)), odd[2]: [odd[1], "=1+1", "=1+1"] * 8})
    model = nn.fit(nn.Dataset.from_table(frame, odd[2]))
    assert run_script(model, frame[:2], tmp_path) == [odd[1], "'=1+1"]


def test_the_mat_file_works_with_the_forward_pass_of_the_course():
    data = nn.Dataset.from_table(nn.read_table(DATA / "iris.csv"))
    model = nn.fit(data)
    saved = loadmat(io.BytesIO(exports.to_mat(model)))
    a = (data.table.frame[data.features].to_numpy() - saved["mu"]) / saved["sigma"]
    for l in range(1, len(model.network.sizes)):
        z = np.c_[np.ones(len(a)), a] @ saved[f"Theta{l}"].T
        a = expit(z)
    assert [saved["classes"][0, k][0] for k in z.argmax(axis=1)] == model.predict(data.table).tolist()


def test_no_text_in_a_download_is_a_formula():
    cells = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "-1+1"]
    frame = pd.DataFrame({"=name": [*cells, "-5", "a=b", None], "n": -1.5})
    header, *rows = csv.reader(io.StringIO(exports.to_csv(frame).decode("utf-8-sig")))
    assert header == ["'=name", "n"]
    assert rows == [[cell, "-1.5"] for cell in [*("'" + cell for cell in cells), "-5", "a=b", ""]]


@given(st.text(" +-=@.,1eA$%\t", max_size=6))
def test_the_script_and_the_download_guard_the_same_cells(cell):
    [_, (written, _)] = csv.reader(io.StringIO(exports.to_csv(pd.DataFrame({"a": [cell], "b": 1})).decode("utf-8-sig")))
    assert written == inert(cell)


def test_an_empty_column_never_shifts_the_others_in_a_file_with_no_header():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(60, 3)).round(2), columns=["a", "b", "c"])
    model = nn.fit(nn.Dataset.from_table(frame.assign(y=frame["c"] * 3 + frame["a"])))
    [answer] = model.predict(frame.iloc[:1].assign(a=0.5, b=1.5, c=2.5))
    assert model.predict(nn.read_table(b"0.5,1.5,2.5,\n")).tolist() == [answer]
    with pytest.raises(nn.InputError, match="empty columns and no names"):
        model.predict(nn.read_table(b"0.5,,2.5,8.1\n"))


def test_names_in_the_mat_file_are_whole_in_any_script():
    frame = pd.DataFrame({"größe": [1.5, 2.5, 7.5, 9.5] * 3, "好瓜": ["是", "是", "👍", "👍"] * 3})
    content = exports.to_mat(nn.fit(nn.Dataset.from_table(frame, "好瓜")))
    saved = loadmat(io.BytesIO(content), simplify_cells=True)
    assert (saved["inputs"], saved["classes"].tolist()) == ("größe", ["是", "U+1F44D"])
    assert "größe".encode("utf-16")[2:] in content  # the form that Octave reads whole


@pytest.mark.skipif(not (shutil.which("octave") or os.environ.get("CI")), reason="needs Octave")
def test_octave_predicts_from_the_mat_file(tmp_path):
    frame = pd.DataFrame({"size": [1.5, 2.5, 7.5, 9.5] * 5, "好瓜": ["是", "是", "否", "否"] * 5})
    (tmp_path / "weights.mat").write_bytes(exports.to_mat(nn.fit(nn.Dataset.from_table(frame, "好瓜"))))
    code = """load weights.mat; g = @(z) 1 ./ (1 + exp(-z));
        for x = [2 8], a = (x - mu) ./ sigma; l = 1;
          while exist(sprintf("Theta%d", l)), a = g([1 a] * eval(sprintf("Theta%d", l++))'); end
          disp(classes{1 + (a > 0.5)}); end"""
    printed = subprocess.check_output(["octave-cli", "-qfH", "--eval", code], cwd=tmp_path, encoding="utf-8")
    assert printed.split() == ["是", "否"]
