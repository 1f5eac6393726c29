"""Numbers that other people computed."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nncore as nn
from nncore.problems import digits
from nncore.problems.worked import WORKED
from nncore.scenes.stepper.calculations import update
from nncore.unroll import places, roll, unroll


def test_the_course_mentors_case():
    """Tom Mosher's test case for exercise 4 of Andrew Ng's Machine Learning course."""
    net = nn.Network.from_vector(np.arange(1, 19) / 10, [2, 2, 4])
    X, Y = np.cos([[1, 2], [3, 4], [5, 6]]), np.eye(4)[[3, 1, 2]]
    trace = nn.backprop(net, X, Y, lam=4)
    assert trace.cost == pytest.approx(19.474, abs=1e-3)
    assert nn.cost(net, X, Y) == pytest.approx(7.407, abs=1e-3)
    assert_allclose(trace.z[2][0], [0.054017, 0.166433], atol=1e-6)
    assert_allclose(trace.a[2][1], [1, 0.37196, 0.35705], atol=1e-5)
    assert_allclose(trace.slope[2][2], [0.22426, 0.2064], atol=1e-5)
    assert_allclose(trace.delta[3][0], [0.888659, 0.907427, 0.923305, -0.063351], atol=1e-6)
    assert_allclose(trace.delta[2], [[0.79393, 1.05281], [0.73674, 0.95128], [0.76775, 0.9356]], atol=1e-5)
    assert_allclose(trace.Delta[1], [[2.298415, -0.082619, -0.074786], [2.939691, -0.107533, -0.161585]], atol=1e-6)
    first = [0.76614, 0.9799, 0.37246, 0.49749, 0.64174, 0.74614, 0.88342, 0.56876, 0.58467]
    rest = [0.59814, 1.92598, 1.94462, 1.98965, 2.17855, 2.47834, 2.50225, 2.52644, 2.72233]
    assert_allclose(trace.gradient, first + rest, atol=1e-5)


def test_mazurs_worked_example():
    """Matt Mazur, "A Step by Step Backpropagation Example" (2015). He updates no biases."""
    (net,), examples = WORKED["mazur"].networks, WORKED["mazur"].examples
    trace = nn.backprop(net, *examples)
    assert_allclose(trace.a[2][0, 1:], [0.593269992, 0.596884378], atol=1e-9)
    assert_allclose(trace.losses[0], [0.274811083, 0.023560026], atol=1e-8)
    assert trace.delta[3][0, 0] == pytest.approx(0.138498562, abs=1e-9)
    assert trace.D[1][0, 1] == pytest.approx(0.000438568, abs=1e-9)
    his = update(trace, alpha=0.5).with_biases_kept
    assert_allclose(his.thetas[0][:, 1:], [[0.149780716, 0.19956143], [0.24975114, 0.29950229]], atol=1e-8)
    assert_allclose(his.thetas[1][:, 1:], [[0.35891648, 0.408666186], [0.51130127, 0.561370121]], atol=1e-8)
    assert nn.cost(his, *examples) == pytest.approx(0.291027924, abs=1e-6)


def test_unrolling_goes_down_the_columns_as_in_octave():
    assert unroll([np.array([[1, 2, 3], [4, 5, 6]]), np.array([[7, 8, 9]])]).tolist() == [1, 4, 2, 5, 3, 6, 7, 8, 9]
    assert places([2, 2, 1])[[0, 1, 2, 8]].tolist() == [[1, 1, 0], [1, 2, 0], [1, 1, 1], [2, 1, 2]]
    spans = [(part.min(), part.max()) for part in roll(np.arange(1, 232), [10, 10, 10, 1])]
    assert spans == [(1, 110), (111, 220), (221, 231)]


def test_the_bundled_digits_are_the_courses():
    """The first pixels that are not zero in the course's ex4data1.mat."""
    X, Y = digits.load(Path(__file__).parents[2] / "data" / "digits.npz")
    assert_allclose(X[0, 67:72], [8.5605968e-06, 1.94035948e-06, -0.000737438725, -0.00813403799, -0.0186104473], 1e-5)
    assert X.shape == (5000, 400)
    assert Y.sum(axis=0).tolist() == [500] * 10
    assert Y[0, 9] == 1, "the first digit is a 0, which the course labels 10"


def test_the_default_start_has_the_notes_epsilon():
    assert np.abs(nn.Network.random([400, 25, 10]).thetas[0]).max() == pytest.approx(0.12, abs=0.002)
