"""What "Why?" says: the right derivation for each kind of network, with the right numbers."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nncore as nn
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.numbers import value_of
from nncore.problems.draft import Draft
from nncore.problems.gallery import STARTER
from nncore.scenes.stepper.lesson import Shown
from nncore.scenes.stepper.lessons import backprop_scene
from nncore.training.plan import Plan
from nncore.translation import writing
from tests.by_hand import exercises


def reasons(typed):
    scene = backprop_scene(
        Shown(typed.network, typed.problem(), Plan(0, lam=typed.lam, alpha=typed.alpha), typed=typed)
    )
    return dict(zip(scene.names, (step.why for step in scene.panels[1].steps), strict=True))


@settings(max_examples=25)
@given(exercises(most_examples=1), st.sampled_from(list(NOTATIONS.values())))
def test_the_derivations_end_in_the_true_slopes(exercise, notation):
    exercise = replace(exercise, lam=0, average="none")
    solution = nn.worked_solution(exercise.network(), exercise.X, exercise.Y, 0, exercise.alpha, decimals=7)
    with writing(notation=notation):
        why = reasons(solution.problem)

    def result(step):
        return value_of(re.findall(r"class=result>(?:<span[^>]*>)?([^<]+)", why[step])[-1])

    slope = exercise.D()[0][0, 1]
    if "D1.1.1" in why:  # as it is unless the network is large
        assert result("D1.1.1") == pytest.approx(slope, abs=1e-7)
        assert result("update1.1.1") == pytest.approx(-exercise.alpha * slope**2, abs=1e-7)
    if exercise.cost != "squared" or exercise.functions[-1] == "softmax":
        L = len(exercise.thetas) + 1
        step = f"delta{L}.1" if f"delta{L}.1" in why else f"delta{L}"
        assert result(step) == pytest.approx(exercise.slope(0, "z", L, 1), abs=1e-7)


TWO = "~sizes_2-2-2~y1_1_0~g3_softmax"


@pytest.mark.parametrize(
    ("options", "step", "said", "unsaid"),
    [
        ("~cost_logistic", "delta3", "cancels the denominator", "Nothing cancels"),
        ("", "delta3", "Nothing cancels", "denominator"),
        ("~g3_linear", "delta3", "multiply", "cancels"),
        (f"{TWO}~cost_softmax", "delta3.1", "Put the softmax", "paths add"),
        (TWO, "delta3.1", "paths add", "Put the softmax"),
        (TWO, "a3", "probabilities", "range"),
        ("", "a3.1", "range", "bend"),
        ("", "a2.1", "bend", "range"),
        ("~g2_linear", "a2.1", "unchanged", "bend"),
        ("~g2_relu", "delta2.1", "ReLU is flat", "exp"),
        ("~g2_tanh", "delta2.1", "tanh", "exp"),
        ("", "delta2.1", "exp", "tanh"),
        ("", "cost.1", "The ½", "probability"),
        ("~cost_squared", "cost.1", "Squaring", "The ½"),
        ("~cost_logistic", "cost.1", "probability", "Squaring"),
        ("~m_2~y2_0", "D1.1.1", "divides the sum by 2", "penalised"),
        ("~m_2~y2_0~average_none~lambda_1", "D1.1.1", "not penalised", "divides"),
        ("", "sizes", "≥", "ReLU"),
        ("~g2_relu", "sizes", "Many factors", "≥"),
    ],
)
def test_each_kind_of_network_gets_its_own_reason(options, step, said, unsaid):
    why = reasons(Draft.from_link(STARTER + options).problem())[step]
    assert (said in why, unsaid in why) == (True, False)
