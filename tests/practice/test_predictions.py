"""The replies under "predict first", and the notes' Octave code."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

import nncore as nn
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.working import Working
from nncore.practice import predictions
from nncore.problems.worked import WORKED
from nncore.scenes.stepper import octave
from nncore.scenes.stepper.lesson import Shown
from nncore.scenes.stepper.lessons import backprop_scene
from nncore.training.plan import Plan
from nncore.translation import writing
from tests.by_hand import exercises


@settings(max_examples=40)
@given(exercises(), st.sampled_from(list(NOTATIONS.values())), st.sampled_from([2, 4]))
def test_a_true_answer_is_right_and_the_diagram_holds_true_slopes(exercise, notation, decimals):
    typed = nn.worked_solution(
        exercise.network(), exercise.X, exercise.Y, exercise.lam, exercise.alpha, decimals=decimals
    ).problem
    with writing(notation=notation):
        scene = backprop_scene(
            Shown(typed.network, typed.problem(), Plan(0, lam=typed.lam, alpha=typed.alpha), typed=typed)
        )
    (z, a), D, L = exercise.forward(0), exercise.D(), len(exercise.thetas) + 1
    truths = {"z2.1": z[2][0], "a2.1": a[2][0], "cost.1": exercise.losses(0)[0], "D1.1.1": D[0][0, 1]}
    truths |= {"update1.1.1": exercise.thetas[0][0][1] - exercise.alpha * D[0][0, 1]}
    truths |= {f"delta{l}.1": notation.sign * exercise.slope(0, "z", l, 1) for l in range(2, L + 1)}
    steps = dict(zip(scene.names, scene.panels[1].steps, strict=True))
    asked = truths.keys() & steps.keys()
    assert len(asked) >= 3
    for name in asked:
        for given_ in (truths[name].real, round(truths[name].real, max(decimals, 4))):
            assert "is-right" in next(
                html for low, high, _is_right, html in steps[name].question.replies if low <= given_ <= high
            )
    first = int(exercise.bias == "none")
    slopes = np.concatenate([each[:, first:].ravel() for each in exercise.by_weight(lambda moved: moved.J())])
    assert scene.panels[0].boards[0].slopes == pytest.approx(slopes, abs=1e-9)


WORKING = Working(nn.backprop(WORKED["pencil"].networks[0], *WORKED["pencil"].examples, lam=0.3), 0.3, 2.0, 3)


@pytest.mark.parametrize(
    ("prediction", "given_", "outcome", "words"),
    [  # worked on a calculator from x = (1, 2), y = 1 and the example's weights
        (predictions.weighted_sum(WORKING, 2, 1, 0), -0.5, "right", "Right"),
        (predictions.weighted_sum(WORKING, 2, 1, 0), -0.6, "wrong", "bias was left out"),
        (predictions.weighted_sum(WORKING, 2, 1, 0), 0.5, "wrong", "not the sign"),
        (predictions.activation(WORKING, 2, 1, 0), 0.622, "wrong", "minus sign"),
        (predictions.activation(WORKING, 2, 1, 0), 0.4, "unclear", "rounding"),
        (predictions.activation(WORKING, 2, 1, 0), 7, "unclear", "Compare your working"),
        (predictions.loss(WORKING, 1, 0), 0.298, "wrong", "base 10"),
        (predictions.output_error(WORKING, 1, 0), -0.124, "wrong", "cancels"),
        (predictions.hidden_error(WORKING, 2, 1, 0), -0.446, "wrong", "own slope"),
        (predictions.hidden_error(WORKING, 2, 1, 0), -0.169, "wrong", "multiplies by a"),
        (predictions.hidden_error(WORKING, 2, 1, 0), 0.335, "wrong", "takes a, not z"),
        (predictions.accumulated(WORKING, 1, 1, 2, 0, 1.0), -0.21, "wrong", "this example's share"),
        (predictions.update(WORKING, 2, 1, 1), 0.9 + 2 * WORKING.trace.D[2][0, 1], "wrong", "uphill"),
        (predictions.gradient(WORKING, 2, 1, 1), WORKING.trace.D[2][0, 1] - 0.09, "wrong", "pull was left out"),
    ],
)
def test_slips_are_named(prediction, given_, outcome, words):
    reply = next(each for each in prediction.replies() if each.low <= given_ <= each.high)
    assert (reply.outcome, words in str(reply.message)) == (outcome, True)


@pytest.mark.skipif(not (shutil.which("octave") or os.environ.get("CI")), reason="needs Octave")
@pytest.mark.parametrize("code", [octave.LOOP, octave.MATRICES])
def test_both_octave_forms_give_our_sums(code, tmp_path):
    net, X, labels = nn.Network.random([4, 5, 3]), np.sin(np.arange(24.0)).reshape(6, 4), np.arange(6) % 3
    given_ = {"Theta1": net.Theta[1], "Theta2": net.Theta[2], "X": X, "labels": labels[:, None] + 1.0}
    savemat(tmp_path / "in.mat", given_ | {"m": 6.0, "K": 3.0})
    script = f"load in.mat; g = @(z) 1 ./ (1 + exp(-z));\n{code}\nprintf('%.15g ', Delta1, Delta2)"
    printed = subprocess.check_output(["octave-cli", "-qfH", "--eval", script], cwd=tmp_path, text=True)
    Delta = nn.backprop(net, X, np.eye(3)[labels]).Delta
    assert np.array(printed.split(), float) == pytest.approx(
        np.concatenate([each.ravel("F") for each in Delta.values()])
    )
