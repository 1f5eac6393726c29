"""The one backward pass against oracles that share no code with it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit, log_softmax
from sklearn.neural_network import MLPClassifier

import nncore as nn
from nncore.scenes.stepper.calculations import looped_Delta, loss_curve, loss_slope

G = {"sigmoid": expit, "tanh": np.tanh, "relu": lambda z: np.maximum(z, 0), "linear": lambda z: z}


@st.composite
def cases(draw, activations=tuple(G), costs=("logistic", "softmax", "squared", "squared-sigmoid")):
    cost, seed = draw(st.sampled_from(costs)), draw(st.integers(0, 10_000))
    sizes = [*draw(st.lists(st.integers(1, 5), min_size=1, max_size=4)), draw(st.integers(2, 4))]
    rng, m = np.random.default_rng(seed), draw(st.integers(1, 7))
    net = nn.Network.random(sizes, seed, draw(st.sampled_from(activations)), cost, epsilon=0.8)
    X, Y = rng.normal(size=(m, sizes[0])), np.eye(sizes[-1])[rng.integers(sizes[-1], size=m)]
    return net, X, Y, draw(st.sampled_from([0, 0.1, 3]))


def textbook_cost(net, X, Y, lam, penalty):
    a = X
    for theta in net.thetas:
        z = theta[:, 0] + a @ theta[:, 1:].T
        a = G[net.activation](z)
    loss = {
        "logistic": -Y * np.log(expit(z)) - (1 - Y) * np.log(expit(-z)),
        "softmax": -Y * log_softmax(z, axis=1),
        "squared": (z - Y) ** 2 / 2,
        "squared-sigmoid": (expit(z) - Y) ** 2 / 2,
    }[net.cost]
    size = sum((t[:, 1:] ** 2 / 2 if penalty == "l2" else abs(t[:, 1:])).sum() for t in net.thetas)
    return (loss.sum() + lam * size) / len(X)


@given(cases(), st.sampled_from(["l1", "l2"]))
def test_cost_and_gradient_match_the_textbook_and_its_finite_differences(case, penalty):
    net, X, Y, lam = case
    trace, theta = nn.backprop(net, X, Y, lam, penalty), net.to_vector()

    def J(vector):
        return textbook_cost(net.with_vector(vector), X, Y, lam, penalty)

    assert trace.cost == pytest.approx(J(theta), rel=1e-12)
    slopes = [(J(theta + step) - J(theta - step)) / 2e-7 for step in 1e-7 * np.eye(len(theta))]
    assert_allclose(trace.gradient, slopes, atol=1e-6, rtol=1e-5)


@given(cases(activations=["sigmoid"], costs=["logistic"]))
def test_the_notes_loop_over_examples_gives_the_same_Delta(case):
    net, X, Y, lam = case
    Deltas = [np.zeros(theta.shape) for theta in net.thetas]
    for x, y in zip(X, Y, strict=True):
        a = [np.r_[1, x]]
        for theta in net.thetas:
            a.append(np.r_[1, expit(theta @ a[-1])])
        delta = a[-1][1:] - y
        for l in reversed(range(len(Deltas))):
            Deltas[l] += np.outer(delta, a[l])
            delta = (net.thetas[l].T @ delta * a[l] * (1 - a[l]))[1:]
    trace = nn.backprop(net, X, Y, lam)
    for l, Delta in enumerate(Deltas, start=1):
        assert_allclose(trace.Delta[l], Delta, atol=1e-12)
        assert_allclose(looped_Delta(trace, l, list(range(len(X)))), Delta, atol=1e-12)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("activation", "theirs"), [("sigmoid", "logistic"), ("tanh", "tanh"), ("relu", "relu")])
@pytest.mark.parametrize("cost", ["logistic", "softmax"])
@pytest.mark.parametrize(
    ("optimizer", "solver"),
    [
        ("gd", {"solver": "sgd", "momentum": 0}),
        ("momentum", {"solver": "sgd", "momentum": 0.9, "nesterovs_momentum": False}),
        ("adam", {"solver": "adam"}),
    ],
)
def test_training_follows_scikit_learn_step_for_step(activation, theirs, cost, optimizer, solver):
    rng = np.random.default_rng(1)
    X, labels = rng.normal(size=(30, 4)), np.arange(30) % 3
    Y = np.eye(3)[labels]
    oracle = MLPClassifier((5, 4), theirs, alpha=0.7, learning_rate_init=0.05, shuffle=False, random_state=0, **solver)
    target = Y if cost == "logistic" else labels
    oracle.partial_fit(X, target, classes=[0, 1, 2])

    def weights():
        return [np.c_[b, W.T] for W, b in zip(oracle.coefs_, oracle.intercepts_, strict=True)]

    net = nn.Network(weights(), activation, cost)
    del oracle._optimizer  # forgets the momentum of the step that set it up
    for t in range(1, 11):
        # Its Adam adds ε before correcting v for its bias, where the paper's Algorithm 1 adds it after.
        oracle.epsilon = 1e-8 * np.sqrt(1 - 0.999**t)
        if t > 1:
            oracle._optimizer.epsilon = oracle.epsilon
        oracle.partial_fit(X, target)
    run = nn.train(net, X, Y, 0.7, optimizer, 10, 0.05)
    assert_allclose(run.costs[:-1], oracle.loss_curve_[1:], rtol=1e-8)
    assert_allclose(run.network.to_vector(), nn.Network(weights()).to_vector(), atol=1e-8)


@given(cases(activations=["sigmoid", "tanh"]))
def test_delta_is_the_slope_of_the_cost_against_z(case):
    net, X, Y, _ = case
    trace = nn.backprop(net, X, Y)
    for l, delta in trace.delta.items():
        assert loss_slope(trace, 0, l, 1, 1e-5)[2] == pytest.approx(delta[0, 0], abs=1e-8)


@given(cases())
def test_an_output_lies_on_its_loss_curve(case):
    net, X, Y, lam = case
    trace = nn.backprop(net, X, Y, lam)
    (x, y), h = loss_curve(trace, 0, 1), net.predict(X)[0, 0]
    if x[5] < h < x[-6]:
        assert np.interp(h, x, y) == pytest.approx(trace.losses[0, 0], rel=0.02, abs=0.005)


@pytest.mark.parametrize(("cost", "J"), [("logistic", 1800), ("softmax", 1800)])
def test_saturated_outputs_keep_their_true_cost(cost, J):
    trace = nn.backprop(nn.Network([[[900, 0], [-900, 0]]], cost=cost), [[1]], [[0, 1]])
    assert trace.cost == pytest.approx(J)
    assert trace.gradient.tolist() == [1, -1, 1, -1]


NET = nn.Network.random([2, 3, 2])
X, Y = np.ones((4, 2)), np.eye(2)[[0, 1, 0, 1]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nn.Network([np.ones((3, 3)), np.ones((2, 3))]), "Theta2 has 3 columns, but needs 4"),
        (lambda: nn.Network([]), "at least two layer sizes"),
        (lambda: nn.Network([[[np.nan, 1]]]), "Theta1 holds NaN"),
        (lambda: nn.Network.random([2, 0, 1]), "sizes must be a whole number"),
        (lambda: nn.Network.random([10**5, 10**5]), "the limit is"),
        (lambda: nn.Network.random([2, 1], activation="swish"), "activation must be one of"),
        (lambda: nn.Network.random([2, 1], cost="softmax"), "at least two outputs"),
        (lambda: nn.Network.from_vector(np.ones(5), [2, 2, 1]), "has 9 weights, but the vector has 5"),
        (lambda: NET.predict(np.ones((4, 3))), "X has 3 columns"),
        (lambda: NET.predict([["a", "b"]]), "only real numbers"),
        (lambda: NET.predict([[1, 2], [3]]), "rows of equal length"),
        (lambda: NET.predict(np.ones((0, 2))), "X is empty"),
        (lambda: nn.backprop(NET, X, Y[:, 0]), "Y must be a 2-D array"),
        (lambda: nn.backprop(NET, X, Y[:3]), r"needs \(4, 2\)"),
        (lambda: nn.backprop(NET, X, Y * 3), "between 0 and 1"),
        (lambda: nn.backprop(NET, X * [1, np.inf], Y), r"index \[0, 1\]"),
        (lambda: nn.backprop(NET, X, Y, lam=-1), "lam must be"),
        (lambda: nn.backprop(nn.Network([[[0, 1e200]]], cost="squared"), [[1]], [[0]]), "overflows"),
        (lambda: nn.train(NET, X, Y, optimizer="sgd"), "optimizer must be one of"),
        (lambda: nn.train(NET, X, Y, steps=2.5), "steps must be"),
        (lambda: nn.train(NET, X, Y, learning_rate=0), "learning_rate must be above 0"),
        (lambda: nn.train(NET, X, Y, batch_size=0), "batch_size must be"),
        (lambda: nn.train(NET, X, Y, optimizer="lbfgs", batch_size=2), "full batch"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(nn.InputError, match=cause):
        call()
