"""Unrolling calls and exercises."""

import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import nncore as nn
from nncore.formulas.text import plain
from nncore.practice import unrolling
from nncore.practice.exercises import variant
from tests.diagnosis import student


def test_the_notes_reshape_calls():
    assert unrolling.octave_calls((10, 10, 10, 1)).splitlines()[2:] == [
        "Theta1 = reshape(thetaVec(1:110), 10, 11);",
        "Theta2 = reshape(thetaVec(111:220), 10, 11);",
        "Theta3 = reshape(thetaVec(221:231), 1, 11);",
    ]


@given(st.lists(st.integers(1, 6), min_size=2, max_size=5))
def test_the_numpy_calls_go_there_and_back(sizes):
    net = nn.Network.random(sizes)
    names = {f"Theta{l}": theta for l, theta in enumerate(net.thetas, start=1)}
    after = {"np": np, **names}
    exec(unrolling.numpy_calls(sizes), after)
    assert_array_equal(after["theta"], net.to_vector())
    assert all(np.array_equal(after[name], theta) for name, theta in names.items())


def test_a_reshape_by_rows():
    assert unrolling.positions((2, 2))[0].tolist() == [[0, 2, 4], [1, 3, 5]]
    assert unrolling.landings((2, 2), "C")[:, 1:].tolist() == [[1, 0], [1, 1], [1, 2], [2, 0], [2, 1], [2, 2]]
    assert unrolling.scrambled((2, 2)) == (4, 1)
    assert unrolling.scrambled((5, 1)) == (0, 0)


def calculate(line, is_shape):
    """A line of working, as a calculator would take it."""
    python = re.sub("ln ([\\d.]+)", r"ln(\1)", plain(line)).replace("−", "-").replace("²", "**2")
    python = python.translate(str.maketrans("×[]\N{THIN SPACE}", ",() " if is_shape else "*()*"))
    return eval(python, {"ln": math.log, "g": student.sigmoid})


@settings(max_examples=25)
@given(st.integers(0, 999_999))
def test_the_working_gives_the_answer_and_each_slip_is_named(seed):
    for exercise in variant(seed).exercises.values():
        for line in exercise.working[1:]:
            assert (
                exercise.mark(str(np.round(calculate(line, isinstance(exercise.answer, tuple)), 3))).outcome == "right"
            ), line
        assert exercise.mark(exercise.solution).outcome == "right"
        for value, cause in exercise.slips:
            assert exercise.mark(str(np.round(value, 3))) == ("wrong", cause)


@pytest.mark.parametrize("seed", range(5))
def test_answers_agree_with_the_notes_loop(seed):
    v = variant(seed)
    exercise, place = v.exercises["gradient"], (v.i - 1, v.j)
    for bug in [None, "penalty-missing", "not-averaged"]:
        feedback = exercise.mark(f"{student.matrices(v.network.thetas, *v.examples, v.lam, bug)[0][place]:.3f}")
        assert str(feedback.message).startswith(str(nn.MISTAKES[bug].what) if bug else "Right")
    undivided = student.matrices(v.network.thetas, *v.examples, v.lam, "nothing-averaged")[0][place]
    assert str(exercise.mark(f"{undivided:.3f}").message) == "Δ was not divided by m."
    assert v.exercises["numerical"].answer == pytest.approx(exercise.answer, abs=1e-4)
    assert (
        variant(seed).exercises["cost"].answer
        == v.exercises["cost"].answer
        != variant(seed + 1).exercises["cost"].answer
    )


def test_answers_as_people_type_them():
    exercises = variant(0).exercises
    a, (rows, columns) = exercises["a"].answer, exercises["shape"].answer
    for text in [f" {a:.3f} ", f"{a:.4f}".replace(".", ","), f"{a:.3f}"[1:], f"a = {a:.3f}", f"{a:.3e}"]:
        assert exercises["a"].mark(text).outcome == "right"
    for text in [f"{rows}x{columns}", f"({rows}, {columns})", f"{rows} by {columns}", f"{rows}＊{columns}"]:
        assert exercises["shape"].mark(text).outcome == "right"
    for text in ["", "1/2", "one", "1 2", "nan", f"{a:.1f}"]:
        assert exercises["a"].mark(text).outcome == "unclear"
    assert exercises["a"].mark("77").outcome == "wrong"
