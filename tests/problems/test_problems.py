"""Planes, shapes, scores and digits."""

import io
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat
from sklearn import metrics
from sklearn.decomposition import PCA

import nncore as nn
from nncore.problems import digits
from nncore.problems.problem import Problem
from nncore.problems.projection import SliceProjection
from nncore.problems.shapes import FEATURES, SHAPES


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_seeded_and_its_plane_reproduces_its_inputs(name):
    problem, again = (Problem.from_shape(name, 100, 0.2, 0.4, list(FEATURES), seed=3) for _ in range(2))
    assert (len(problem.train.X), len(problem.test.X)) == (60, 40)
    assert (problem.train.X == again.train.X).all()
    assert_allclose(problem.projection.inputs(problem.projection.train_points), problem.train.X)


@pytest.mark.parametrize("n", [1, 2, 3, 40])
def test_a_slice_shows_what_the_network_computes_there(n):
    X = np.random.default_rng(n).normal(size=(200, n)) * np.linspace(0.2, 2, n) ** 6 + 5
    plane, net = SliceProjection(X, X[:0]), nn.Network.random([n, 4, 3])
    grid = plane.grid(5)
    assert_allclose(plane.activations(net, grid)[3], net.predict(plane.inputs(grid)), atol=1e-12)
    if n > 2:
        assert plane.variance_shown == pytest.approx(PCA(2).fit(X).explained_variance_ratio_.sum(), abs=0.01)
    else:
        assert plane.variance_shown is None


def test_scores_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    h, labels = rng.random((50, 4)), rng.integers(4, size=50)
    assert nn.accuracy(h, np.eye(4)[labels]) == metrics.accuracy_score(labels, h.argmax(axis=1))
    assert (nn.confusion(h, np.eye(4)[labels]) == metrics.confusion_matrix(labels, h.argmax(axis=1))).all()
    assert nn.r_squared(h[:, :1], h[:, 1:2]) == pytest.approx(metrics.r2_score(h[:, 1], h[:, 0]))


def arc(x, y, across, down, start, end):
    angles = np.radians(np.linspace(start, end, 20))
    return np.c_[x + across * np.cos(angles), y - down * np.sin(angles)].tolist()


DRAWINGS = {
    0: [arc(50, 50, 30, 45, 90, 450)],
    1: [[[55, 5], [45, 95]]],
    2: [[*arc(45, 28, 26, 23, 160, -30), [18, 90], [85, 88]]],
    3: [arc(45, 27, 27, 22, 150, -90) + arc(45, 72, 30, 23, 90, -150)],
    4: [[[28, 5], [15, 55], [80, 52]], [[70, 5], [62, 95]]],
    5: [[[80, 6], [35, 10], [28, 45], *arc(42, 68, 28, 26, 110, -150)]],
    6: [[[65, 3], [38, 30], *arc(48, 70, 24, 24, 160, 520)]],
    7: [[[15, 12], [80, 10], [42, 95]]],
    8: [arc(52, 26, 22, 21, 0, 360), arc(46, 71, 23, 24, 0, 360)],
    9: [[*arc(46, 28, 24, 22, 20, 380), [58, 95]]],
}


def test_drawn_digits_are_read_at_any_size_and_place():
    net = nn.Network.random([400, 25, 10])
    examples = digits.load(Path(__file__).parents[2] / "data" / "digits.npz")
    net = nn.train(net, *examples, lam=1, optimizer="lbfgs", steps=100).network
    X = np.vstack([digits.from_strokes(strokes) for strokes in DRAWINGS.values()])
    moved = np.vstack([digits.from_strokes([np.array(s) / 7 + 300 for s in strokes]) for strokes in DRAWINGS.values()])
    assert_allclose(moved, X, atol=1e-9)
    assert (np.take(digits.DIGITS, net.predict(X).argmax(axis=1)) == list(DRAWINGS)).sum() >= 9


@pytest.mark.parametrize("strokes", [[], [[]], [[[1, 2, 3]]], [[["a", "b"]]], [[[0, 0]] * 2001]])
def test_a_drawing_that_is_none_is_refused(strokes):
    with pytest.raises(nn.InputError):
        digits.from_strokes(strokes)


def mat(**matrices):
    savemat(file := io.BytesIO(), matrices, do_compression=True)
    return file.getvalue()


def test_weights_are_read_from_a_mat_file():
    net = nn.Network.random([400, 25, 10])
    read = digits.read_weights(mat(theta1=net.thetas[0], Theta2=net.thetas[1], note="mine"))
    assert read.to_vector().tolist() == net.to_vector().tolist()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (mat(X=np.ones((2, 400))), "Theta1 and Theta2"),
        (mat(Theta1=np.ones((401, 25)), Theta2=np.ones((26, 10))), "401×25, 26×10"),
        (mat(Theta1=np.ones((25, 401)), Theta2=np.ones((10, 25))), "needs 26"),
        (mat(Theta1=np.full((25, 401), np.nan), Theta2=np.ones((10, 26))), "NaN"),
        (mat(Theta1=np.ones((25, 401)))[:150], "damaged"),
        (b"1,2,3", "save -v7"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_weights_are_refused_with_the_cause(content, cause):
    with pytest.raises(nn.InputError, match=cause):
        digits.read_weights(content)


def test_a_flat_y_is_scored_as_a_column_and_labels_are_refused():
    y = np.linspace(0, 1, 9)
    assert nn.r_squared(y[:, None], y) == nn.accuracy(y, y[:, None] > 0.5) == 1
    for h, labels in [(np.eye(3), [0, 1, 2]), (np.eye(3), [[0], [1], [1]]), ([0.1, 0.9, 0.9], [1, 2, 2])]:
        for measure in (nn.accuracy, nn.confusion):
            with pytest.raises(nn.InputError, match="Y holds labels"):
                measure(h, labels)
    with pytest.raises(nn.InputError, match="must both be"):
        nn.r_squared(np.eye(3), y)
