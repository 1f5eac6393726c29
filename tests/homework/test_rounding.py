"""Marking is true when a student goes on from their own rounded answer, and floating point spoils no variant."""

from dataclasses import replace

import numpy as np
import pytest

from nncore.homework.homework import set_homework
from nncore.practice.exercises import drawn, exercises, fair_draw
from nncore.practice.variants import Form

STEEP = Form((3, 4, 3, 3), "relu", "softmax")


@pytest.mark.parametrize("error", [-0.001, 0, 0.001])
def test_a_missing_penalty_is_named_after_a_rounded_sum(error):
    homework, named = replace(set_homework(["s1"]), secret="0" * 32), 0
    for name in range(60):
        exercise = list(homework.spare_sheet(str(name)).exercises.values())[6]
        ((topic, (_symbol, Delta)),) = exercise.recalled.items()
        theirs = round(Delta + error, 3)
        named += exercise.mark(f"{theirs / 2:.3f}", {topic: theirs}).slip == "penalty-missing"
    assert named == 60


@pytest.mark.parametrize("h", [0.0, 1.0, -1.0, 2.0])
@pytest.mark.parametrize("is_wrong", [False, True])
def test_an_impossible_prediction_earns_no_credit_for_any_cost(h, is_wrong):
    for draw in range(6):
        cost = exercises(drawn(Form(), "key", draw), ["cost"])["cost"]
        earlier = dict.fromkeys(cost.recalled, h)
        assert cost.mark("123", earlier, list(earlier) * is_wrong).outcome == "wrong"


def test_a_prediction_that_rounds_to_zero_makes_no_wrong_cost_right_and_is_not_set():
    costs = [exercises(drawn(STEEP, str(key), 0), ["cost"])["cost"] for key in range(100)]
    vanishing = {key: cost for key, cost in enumerate(costs) if cost.answer > 10}
    assert vanishing
    for key, cost in vanishing.items():
        assert (cost.mark("123").outcome, cost.mark(cost.solution).outcome) == ("wrong", "right")
        if any(value < 5e-4 for _name, value in cost.recalled.values()):
            assert fair_draw(STEEP, ("cost",), str(key)) > 0


def test_the_key_has_the_slopes_that_exact_arithmetic_gives():
    for key in map(str, range(150)):
        trace = drawn(STEEP, key, fair_draw(STEEP, ("cost",), key)).trace
        for l in (2, 3):
            np.testing.assert_array_equal(trace.slope[l], trace.z[l].round(9) > 0)
