"""Which column is predicted, as what, and several at once."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score, r2_score

import nncore as nn

ROWS = 120


def table(columns, header=True, path=None):
    """Each column is given as name:kind."""
    rng = np.random.default_rng(0)
    block = np.eye(3, dtype=int)[rng.integers(3, size=ROWS)]
    kinds = {
        "size": lambda: rng.normal(size=ROWS).round(3),
        "count": lambda: rng.integers(5, 90, ROWS),
        "flag": lambda: rng.integers(2, size=ROWS),
        "code": lambda: rng.integers(1, 6, ROWS),
        "word": lambda: rng.choice(["ash", "elm", "oak"], ROWS),
        "sparse": lambda: rng.choice(["late", "moved", None], ROWS, p=[0.05, 0.05, 0.9]),
        **{f"hot{k}": lambda k=k: block[:, k] for k in range(3)},
    }
    frame = pd.DataFrame({name: kinds[kind]() for name, kind in (column.split(":") for column in columns.split())})
    content = frame.to_csv(index=False, header=header).encode()
    if path:
        path.write_bytes(content)
    return nn.read_table(path or content)


@pytest.mark.parametrize(
    ("columns", "targets"),
    [
        ("a:size b:size kind:word extra:sparse", ["kind"]),  # emptiness
        ("a:size churned:flag b:size plan:word", ["churned"]),  # a name
        ("a:size salePrice:count zone:word", ["salePrice"]),
        ("a:size price:word b:size sold:flag", ["sold"]),  # a price that is no amount
        ("a:size b:size bill:count sex:word c:flag gender:flag", ["c"]),
        ("n:hot0 s:hot1 w:hot2 a:size b:size", ["b"]),  # dummies
        ("a:size b:size cat:hot0 dog:hot1 fox:hot2", ["cat", "dog", "fox"]),
        ("rmsd:size f1:size f2:size f3:size f4:size", ["rmsd"]),  # a numbered family
        ("happy:flag q:code r:code s:code", ["happy"]),  # kinds of values
        ("X1:size X2:size Y1:size Y2:size", ["Y1", "Y2"]),
        ("x1:size y1:size x2:size y2:size kind:word", ["kind"]),
    ],
)
def test_the_signs_are_weighed_together(columns, targets):
    data = nn.Dataset.from_table(table(columns))
    assert data.targets == targets
    assert len(data.features) + len(targets) == len(columns.split())


def test_a_flag_that_sums_up_others_is_a_sign():
    causes = pd.DataFrame(np.random.default_rng(0).random((ROWS, 3)) < 0.1, columns=["worn", "hot", "wet"])
    frame = pd.concat([table("a:size b:size").frame.assign(stopped=causes.any(axis=1)), causes], axis=1)
    assert nn.Dataset.from_table(frame).target == "stopped"


def test_the_files_name_is_a_sign(tmp_path):
    columns = "a:size sap_flow:size b:size"
    assert nn.Dataset.from_table(table(columns)).target == "b"
    assert nn.Dataset.from_table(table(columns, path=tmp_path / "Sap flow 2024.csv")).target == "sap_flow"


def test_a_guess_comes_with_its_runners_up_and_a_choice_with_none():
    found = table("a:size status:flag b:size c:size d:size label:word")
    runners_up = nn.Dataset.from_table(found).runners_up
    assert (runners_up[0], len(runners_up)) == (("status",), 3)
    assert nn.Dataset.from_table(found, "label").runners_up is None


@pytest.mark.parametrize(
    ("values", "task"),
    [
        (np.clip(np.random.default_rng(0).normal(11, 4, ROWS).round(), 0, 20), "regression"),
        (np.resize([8, 9, 10, 10, 11, 12, 14, 19], ROWS), "regression"),
        (np.resize([3, 4, 5, 5, 6, 8], ROWS), "classification"),
        (np.resize(range(20), ROWS), "classification"),
        (np.resize([100, 200, 300], ROWS), "classification"),
    ],
)
def test_a_mark_is_an_amount_and_a_code_is_a_class(values, task):
    assert nn.Dataset.from_table(pd.DataFrame({"a": np.sin(range(ROWS)), "mark": values})).task == task


def points():
    return pd.DataFrame(np.random.default_rng(1).normal(size=(300, 2)).round(3), columns=["p", "q"])


@pytest.mark.parametrize("kind", [int, bool])
def test_one_hot_columns_are_one_target(kind):
    frame = points()
    names = np.where(frame["p"] > 0.5, "pet_cat", np.where(frame["q"] > 0, "pet_dog", "pet_fox"))
    frame = pd.concat([frame, pd.get_dummies(names, dtype=kind)], axis=1)
    data = nn.Dataset.from_table(frame)
    np.testing.assert_array_equal(data.train.Y, frame.iloc[data.train_rows, 2:])
    answers = nn.load_model(nn.save_model(nn.fit(data))).predict(frame[["p", "q"]])
    assert (answers.name, data.classes) == ("pet", ["pet_cat", "pet_dog", "pet_fox"])
    assert (answers == names).mean() > 0.95
    one = nn.Dataset.from_table(frame, "pet_dog")
    assert (one.features, one.uses["pet_cat"].reason) == (["p", "q"], "target")
    assert "pet_cat" in nn.Dataset.from_table(frame, "pet_dog", roles={"pet_cat": "category"}).features


def test_several_amounts_are_several_outputs():
    frame = points().eval("Y1 = 100 * p * q").eval("Y2 = p - q ** 2")
    assert nn.Dataset.from_table(frame, "Y2").features == ["p", "q"]
    data = nn.Dataset.from_table(frame)
    model = nn.fit(data)
    result, true = nn.evaluate(model, data), frame.iloc[data.test_rows, 2:]
    expected = r2_score(true, model.predict(frame).iloc[data.test_rows], multioutput="raw_values")
    np.testing.assert_allclose(result.plain.by_target, expected)
    assert result.score == pytest.approx(expected.mean())
    assert result.score == pytest.approx(data.as_problem().score(model.network.predict(data.test.X), data.test.Y))
    assert (model.network.sizes[-1], result.score > 0.9) == (2, True)


def test_several_sets_of_classes_get_the_logistic_outputs_of_the_notes():
    frame = points()
    frame = frame.assign(east=(frame["p"] > 0) * 1, band=pd.cut(frame["q"], [-9, -0.5, 0.5, 9], labels=list("lmh")))
    data = nn.Dataset.from_table(frame, ["east", "band"])
    model = nn.fit(data)
    assert (model.network.cost, data.output_names) == ("logistic", ["east = 1", "h", "l", "m"])
    said, true = model.predict(frame).iloc[data.test_rows], frame.iloc[data.test_rows]
    expected = [accuracy_score(true[name], said[name]) for name in data.targets]
    assert nn.evaluate(model, data).plain.by_target == expected
    assert min(expected) > 0.9
    found = model.predictions(frame)
    assert found.answers[:4] == ["predicted east", "predicted band", "P(east = 0)", "P(east = 1)"]
    np.testing.assert_allclose(found.frame[found.answers[4:]].sum(axis=1), 1)


def test_words_and_amounts_cannot_be_targets_together():
    with pytest.raises(nn.InputError, match="all classes or all amounts"):
        nn.Dataset.from_table(table("a:size b:size kind:word"), ["b", "kind"])


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("A,B,C 0,0,0 0,1,0 1,0,0 1,1,1", ["C"]),
        ("A,B,F T,T,F T,F,T F,T,T F,F,F", ["F"]),
        ("a,b,sum,carry 0,0,0,0 0,1,1,0 1,0,1,0 1,1,0,1", ["sum", "carry"]),
    ],
)
def test_a_truth_tables_outputs_are_its_targets(text, targets):
    data = nn.Dataset.from_table(nn.read_table(text.replace(" ", "\n").encode()))
    assert (data.targets, nn.evaluate(nn.fit(data), data).score) == (targets, 1)
