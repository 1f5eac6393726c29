"""Verdicts of `check_gradient`, on gradients that were computed without nncore."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nncore as nn
from nncore import cost_function
from nncore.diagnosis.assignments import ASSIGNMENTS
from tests.diagnosis import student

LAYOUTS = [(3, 5, 3), (2, 4, 4, 1), (4, 3, 5, 2, 3), (6, 2, 2)]


def problem(sizes, seed=0, m=7, scale=1.0, **network):
    rng = np.random.default_rng(seed)
    Y = np.eye(sizes[-1])[rng.integers(0, sizes[-1], m)] if sizes[-1] > 1 else rng.integers(0, 2, (m, 1))
    return nn.Network.random(sizes, seed, **network), scale * rng.normal(size=(m, sizes[0])), Y


@pytest.mark.parametrize("activation", ["sigmoid", "tanh"])
@pytest.mark.parametrize("sizes", LAYOUTS, ids=str)
def test_every_mistake_is_named(sizes, activation):
    net, X, Y = problem(sizes, activation=activation)
    names = {None: None} | {bug: bug for bug in student.BUGS} | student.OTHER_SPELLINGS
    for bug, name in names.items():
        check = nn.check_gradient(net, X, Y, 0.7, student.gradient(net.thetas, X, Y, 0.7, bug, activation))
        assert (check.passed, check.mistake) == (bug is None, name)
    assert list(nn.MISTAKES)[:11] == student.BUGS


@given(st.sampled_from(LAYOUTS), st.sampled_from([None, *student.BUGS]), st.integers(-4, 1), st.integers(0, 999))
def test_noise_is_never_named(sizes, bug, power, seed):
    net, X, Y = problem(sizes, seed)
    gradient = student.gradient(net.thetas, X, Y, 1.0, bug)
    noise = 10.0**power * np.abs(gradient).max() * np.random.default_rng(seed).normal(size=gradient.shape)
    check = nn.check_gradient(net, X, Y, 1.0, gradient + noise)
    assert (check.passed, check.mistake) == (False, None)


def test_two_mistakes_with_the_same_gradient_are_not_guessed_between():
    net, X, Y = problem((3, 4, 2), m=1)  # with m = 1, a wrongly scaled penalty is the right one
    assert {"penalty-not-averaged", "not-averaged"} <= set(nn.check_gradient(net, X, Y, 1.0).blind_spots)
    net, X, Y = nn.Network([[[0, 0]]]), [[1], [2]], [[1], [0.5]]
    check = nn.check_gradient(net, X, Y, gradient=[0.25, 0.25])
    assert (check.candidates, check.mistake) == (["sign-flipped"], "sign-flipped")
    saturated = nn.Network([[[80, 0]]])  # h = 1, so both g′ at the output and the last example alone give D = 0
    check = nn.check_gradient(saturated, X, [[0], [1]], gradient=[0, 0])
    assert (check.candidates, check.mistake) == (["derivative-at-output", "last-example-only"], None)


@given(
    st.lists(st.integers(2, 5), min_size=2, max_size=6),
    st.sampled_from(["sigmoid", "tanh", "relu", "linear"]),
    st.sampled_from(["logistic", "softmax", "squared", "squared-sigmoid"]),
    st.sampled_from([0, 1e-3, 0.1, 1, 10]),
    st.sampled_from([1, 100, 1e4, 1e6]),
    st.sampled_from([(0, "l2"), (3, "l2"), (3, "l1")]),
    st.integers(0, 999),
)
def test_right_code_passes(sizes, activation, cost, spread, scale, penalty, seed):
    net, X, Y = problem(sizes, seed, scale=scale, activation=activation, cost=cost, epsilon=spread)
    assert nn.check_gradient(net, X, Y, penalty[0], penalty=penalty[1]).passed


@pytest.mark.parametrize("seed", range(8))
def test_inputs_in_the_millions_are_measured_sharply(seed):
    net, X, Y = problem((2, 5), seed, scale=1e6, cost="softmax", epsilon=0)
    check = nn.check_gradient(net, X, Y)
    assert check.passed
    assert check.relative_difference < 1e-6


def test_the_shortcut_is_the_notes_loop():
    net, X, Y = problem((3, 4, 3, 2), activation="tanh")
    X[X < 0] = 0
    theta = net.to_vector()
    costs = [
        [nn.cost(net.with_vector(theta + e * unit), X, Y, 2.0) for e in (0.1, -0.1)] for unit in np.eye(theta.size)
    ]
    assert_allclose(nn.check_gradient(net, X, Y, 2.0, epsilon=0.1).numerical, -np.diff(costs).ravel() / 0.2, atol=1e-13)


def test_right_code_passes_at_relu_kinks_and_wrong_code_does_not():
    net, X, Y = problem((2, 4, 3), activation="relu")
    first = net.thetas[0].copy()
    first[0, 0] = -first[0, 1:] @ X[0] + 1e-6
    net = nn.Network([first, net.thetas[1]], "relu")
    check = nn.check_gradient(net, X, Y, gradient=student.gradient(net.thetas, X, Y, 0, None, "relu"))
    assert check.passed
    assert check.relative_difference > 1e-4
    assert check.places[check.at_kink].tolist() == [[1, 1, 0], [1, 1, 1], [1, 1, 2]]
    wrong = student.gradient(net.thetas, X, Y, 0, "derivative-missing", "relu")
    assert nn.check_gradient(net, X, Y, gradient=wrong).mistake == "derivative-missing"


def test_right_code_passes_at_an_optimum():
    net, X, Y = problem((2, 3, 2))
    best = nn.train(net, X, Y, 0.1, "lbfgs", 2000).network
    check = nn.check_gradient(best, X, Y, 0.1, student.gradient(best.thetas, X, Y, 0.1))
    assert check.passed
    assert check.relative_difference > 1e-6


@pytest.mark.parametrize("l", range(1, 7))
def test_ten_percent_in_one_layer_of_a_deep_network_fails(l):
    net, X, Y = problem((3, 4, 4, 4, 4, 4, 2), epsilon=0.3)
    right = student.gradient(net.thetas, X, Y, 0)
    check = nn.check_gradient(net, X, Y, gradient=right)
    assert check.passed
    check = nn.check_gradient(net, X, Y, gradient=right * np.where(check.places[:, 0] == l, 1.1, 1))
    assert [layer.l for layer in check.layers if layer.verdict == "wrong"] == [l]
    assert check.layers[l - 1].ratio == pytest.approx(1.1, abs=1e-3)
    assert check.mistake is None


def test_a_gradient_below_rounding_is_not_vouched_for():
    check = nn.check_gradient(*problem((3, 4, 4, 4, 4, 4, 4, 2), epsilon=0.01))
    assert check.passed
    assert (check.layers[0].verdict, check.layers[-1].verdict) == ("unclear", "right")


def test_blind_spots():
    net, X, Y = problem((3, 4, 2))
    assert nn.check_gradient(net, X, Y, 1.0).blind_spots == []
    assert nn.check_gradient(net, X, Y).blind_spots == ["bias-regularized", "penalty-not-averaged", "penalty-missing"]
    assert "derivative-missing" in nn.check_gradient(nn.Network.zeros((3, 4, 2)), X, Y).blind_spots


def test_the_courses_check():
    """Published values, from a printed run of `checkNNGradients` in exercise 4 of Andrew Ng's course."""
    course = ASSIGNMENTS["course"]
    check = nn.check_gradient(course.network, *course.examples, 3.0)
    assert_allclose(check.numerical[[0, 5, 20, 37]], [-0.009278252, -0.01676798, 0.314545, 0.001500484], rtol=1e-6)
    assert check.relative_difference < 1e-9


def test_a_sample_covers_every_layer_and_its_biases():
    net, X, Y = problem((40, 20, 3))
    check = nn.check_gradient(net, X, Y, 1.0, student.gradient(net.thetas, X, Y, 1.0, "bias-regularized"), sample=40)
    assert len(check.indices) == 40
    assert check.mistake == "bias-regularized"
    assert [layer.wrong_columns for layer in check.layers] == [[0], [0]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"gradient": [1, 2]}, "has 26 weights"), ({"gradient": [np.nan] * 26}, "NaN"), ({"epsilon": 0}, "above 0")],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises(nn.InputError, match=cause):
        nn.check_gradient(*problem((3, 4, 2)), **options)


@pytest.mark.parametrize("depth", [12, 16, 20, 40])
@pytest.mark.parametrize("seed", range(3))
def test_where_slopes_are_too_small_to_measure_wrong_code_fails_and_right_code_passes(depth, seed):
    net, rng = nn.Network.random([3, *[3] * depth, 2], seed), np.random.default_rng(seed)
    X, Y = rng.normal(size=(6, 3)), rng.integers(0, 2, (6, 2))
    right = np.concatenate([D.ravel("F") for D in student.matrices(net.thetas, X, Y, 0, None)])
    assert nn.check_gradient(net, X, Y, gradient=right).passed
    for factor in (0, 2, -1):
        check = nn.check_gradient(net, X, Y, gradient=np.r_[factor * right[:12], right[12:]])
        assert [layer.l for layer in check.layers if layer.verdict == "wrong"] == [1]
        assert check.mistake is None


def test_right_code_passes_where_the_gradient_is_only_rounding():
    X, Y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[0], [1], [1], [0]])
    net = nn.train(nn.Network.random([2, 4, 1], 0), X, Y, 0.01, "lbfgs", 5000).network
    theirs = np.concatenate([D.ravel("F") for D in student.matrices(net.thetas, X, Y, 0.01, None)])
    assert nn.check_gradient(net, X, Y, 0.01, theirs).passed


@pytest.mark.parametrize(("sizes", "m"), [((3, 5, 3), 7), ((60, 20, 4), 200)], ids=["looped", "quick"])
@pytest.mark.parametrize(("part", "factor"), [("weight_cost", 100), ("weight_cost", 0), ("mean_loss", 2)])
def test_the_check_measures_the_J_that_training_uses(sizes, m, part, factor, monkeypatch):
    net, X, Y = problem(sizes, m=m)
    assert nn.check_gradient(net, X, Y, 0.7).passed
    right = getattr(cost_function, part)
    monkeypatch.setattr(cost_function, part, lambda *values: factor * right(*values))
    assert not nn.check_gradient(net, X, Y, 0.7).passed
