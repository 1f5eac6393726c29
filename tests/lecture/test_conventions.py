"""An activation for each layer, fixed or absent biases, and other books' costs: in training, checking and saving."""

import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import nncore as nn
from nncore import exports
from tests.by_hand import exercises


@given(exercises())
def test_the_cost_and_all_its_slopes(exercise):
    trace = nn.backprop(exercise.network(), exercise.X, exercise.Y, exercise.lam)
    assert trace.cost == pytest.approx(exercise.J().real, rel=1e-12)
    for ours, theirs in zip(trace.D.values(), exercise.D(), strict=True):
        assert_allclose(ours, theirs, atol=1e-12)
    for (e, j), slope in np.ndenumerate(trace.input_slope):
        assert slope == pytest.approx(exercise.slope(e, "a", 1, j + 1), abs=1e-12)


@given(exercises())
def test_finite_differences_pass_the_gradient_and_fail_a_wrong_one(exercise):
    net, examples = exercise.network(), (exercise.X, exercise.Y, exercise.lam)
    X = np.add(exercise.X, 1e-3 * np.pi)  # off ReLU's kink
    gradient = nn.backprop(net, X, *examples[1:]).gradient
    assert nn.check_gradient(net, X, *examples[1:]).passed
    assert not nn.check_gradient(net, X, *examples[1:], gradient=gradient + 0.01).passed


@given(exercises())
def test_training_makes_the_same_updates(exercise):
    updates, batch = list(exercise.updates()), 1 if exercise.update == "example" else None
    examples = exercise.X, exercise.Y, exercise.lam
    run = nn.train(exercise.network(), *examples, "gd", len(updates), exercise.alpha, batch_size=batch, shuffle=False)
    for ours, theirs in zip(run.network.thetas, updates[-1][2].thetas, strict=True):
        assert_allclose(ours, theirs, atol=1e-12)


@pytest.mark.parametrize("optimizer", ["momentum", "adam", "cg", "lbfgs"])
@pytest.mark.parametrize("bias", ["fixed", "none"])
def test_no_optimiser_moves_a_bias_that_is_not_learned(optimizer, bias):
    net = nn.Network.random([2, 3, 1], bias=bias)
    run = nn.train(net, np.eye(2), [[0], [1]], 0.01, optimizer, 20)
    assert run.costs[-1] < run.costs[0]
    for before, after in zip(net.thetas, run.network.thetas, strict=True):
        assert_array_equal(before[:, 0], after[:, 0])


def test_a_saved_model_and_its_script_keep_them(tmp_path):
    frame = pd.DataFrame({"x": np.linspace(0, 1, 40), "y": np.linspace(0, 3, 40) ** 2})
    model = nn.fit(nn.Dataset.from_table(nn.read_table(frame.to_csv(index=False).encode()), "y"))
    options = {"bias": "fixed", "convention": nn.Convention(False, "none", "lambda")}
    model = replace(
        model, network=nn.Network.random([1, 3, 2, 1], 0, ["relu", "sigmoid", "tanh"], "squared", **options)
    )
    loaded = nn.load_model(nn.save_model(model))
    assert loaded.network.kind == model.network.kind
    (tmp_path / "model.py").write_text(exports.to_script(model), "utf-8")
    script = runpy.run_path(str(tmp_path / "model.py"))["predict"]
    assert script(frame.to_dict("records")) == pytest.approx(loaded.predict(frame).tolist(), rel=1e-5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"activation": ["relu"] * 3}, "Give 1 activations"),
        ({"activation": ["relu", "tanh"]}, "needs sigmoid outputs, not tanh"),
        ({"activation": ["softmax", "sigmoid"]}, "softmax"),
        ({"bias": "none"}, "0 in column 0"),
        ({"bias": "frozen"}, "frozen"),
    ],
)
def test_options_that_do_not_go_together_are_refused(arguments, cause):
    with pytest.raises(nn.InputError, match=cause):
        nn.Network([[[1, 2]], [[3, 4]]], **arguments)
