"""The demonstrations of gradient checking."""

import pytest
from numpy.testing import assert_allclose

from nncore.diagnosis.assignments import ASSIGNMENTS
from nncore.diagnosis.checker import Checker
from tests.diagnosis import student

SMALL = ASSIGNMENTS["small"]
CHECKER = Checker(SMALL.network, SMALL.examples, SMALL.lam)


def test_the_secants_error_falls_as_epsilon_squared_until_rounding_wins():
    error = {secant.epsilon: secant.error for secant in CHECKER.secants(4)}
    assert error[0.1] / error[0.01] == pytest.approx(100, rel=0.05)
    assert error[1e-4] < 1e-8 < 1e-5 < error[1e-14]


def test_training_follows_the_planted_bug():
    wrong = student.gradient(SMALL.network.thetas, *SMALL.examples, SMALL.lam, "derivative-missing")
    assert_allclose(
        CHECKER.descend("derivative-missing", 1, 0.5).network.to_vector(), SMALL.network.to_vector() - wrong / 2
    )


def test_hidden_bugs_take_turns_and_can_be_found():
    assert sorted(map(CHECKER.hide_bug, range(11))) == sorted(student.BUGS)
    unpenalised = Checker(SMALL.network, SMALL.examples)
    assert set(map(unpenalised.hide_bug, range(11))) == set(student.BUGS[3:])
