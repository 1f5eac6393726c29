"""Unrolling calls and exercises."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import nncore as nn
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.text import plain
from nncore.practice import unrolling
from nncore.practice.exercises import PRACTICE, TOPICS, exercises, practice_variant, topics_for
from nncore.practice.variants import Form
from nncore.translation import writing
from tests.by_hand import answers_by_hand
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
    python = python.translate(str.maketrans("×[]\N{THIN SPACE}·", ",() *" if is_shape else "*()**"))
    return eval(python, {"ln": math.log, "exp": math.exp, "tanh": math.tanh})


def sheet(seed, topics=PRACTICE):
    return exercises(practice_variant(seed), topics)


FORMS = st.builds(
    Form,
    sizes=st.sampled_from([(2, 2, 2), (3, 3, 2), (2, 3, 2, 3)]),
    activation=st.sampled_from(["sigmoid", "tanh", "relu"]),
    cost=st.sampled_from(["logistic", "softmax", "squared", "squared-sigmoid"]),
    bias=st.sampled_from(["learned", "fixed", "none"]),
    examples=st.integers(1, 3),
    penalty=st.booleans(),
    convention=st.sampled_from(
        [nn.Convention(), nn.Convention(False, "none", "lambda"), nn.Convention(True, "outputs")]
    ),
)


@settings(max_examples=30)
@given(st.just(Form()) | FORMS, st.integers(0, 999_999), st.sampled_from(list(NOTATIONS.values())))
def test_answers_are_true_the_working_gives_them_and_each_slip_is_named(form, seed, notation):
    topics = topics_for(form, TOPICS)
    with writing(notation=notation):
        v = practice_variant(seed, form, topics)
        posed = exercises(v, topics)
    truths = answers_by_hand(v, notation.sign)
    assert {name: posed[name].answer for name in truths.keys() & posed.keys()} == pytest.approx(
        {name: truths[name] for name in truths.keys() & posed.keys()}, abs=1e-9
    )
    for name, exercise in posed.items():
        if exercise.line:
            worked = np.round(calculate(exercise.working[-1], isinstance(exercise.answer, tuple)), 3)
            assert exercise.mark(str(worked)).outcome == "right", name
        assert exercise.mark(exercise.solution).outcome == "right"
        for slip in exercise.telling_slips:
            if exercise.read(text := exercise.written(slip.value)) is not None:
                assert exercise.mark(text)[::2] == ("slip", slip.name)


def test_the_first_releases_variants_keep_their_numbers():
    assert [each.solution for each in sheet(389).values()] == [
        "0.269",
        "1.151",
        "−0.532",
        "0.115",
        "−0.075",
        "0.122",
        "0.010",
        "0.122",
        "3 × 5",
        "105",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_slips_agree_with_the_notes_loop(seed):
    v, exercise = practice_variant(seed), sheet(seed)["gradient"]
    for bug, name in [("penalty-missing",) * 2, ("not-averaged",) * 2, ("nothing-averaged", "not-averaged")]:
        given = student.matrices(v.network.thetas, *v.examples, v.lam, bug)[0][v.i - 1, v.j]
        assert exercise.mark(f"{given:.3f}").slip == name
    assert sheet(seed)["numerical"].answer == pytest.approx(exercise.answer, abs=1e-4)


def test_answers_as_people_type_them():
    posed = sheet(0, TOPICS)
    a, (rows, columns), idea = posed["a"].answer, posed["shape"].answer, posed["idea-paths"]
    for text in [
        f" {a:.3f} ",
        f"{a:.3f}".replace(".", ","),
        f"{a:.3f}"[1:],
        f"a = {a:.3f}",
        f"{a:.3e}",
        f"{a * 80:.2f}/80",
    ]:
        assert posed["a"].mark(text).outcome == "right"
    for text in [f"{rows}x{columns}", f"({rows}, {columns})", f"{rows} by {columns}", f"{rows}＊{columns}"]:
        assert posed["shape"].mark(text).outcome == "right"
    for text in [idea.answer.lower(), f"({idea.answer})", f"{idea.answer}. 0.2", "0.2"]:
        assert idea.mark(text).outcome == "right"
    assert (
        {posed["a"].mark(text).outcome for text in ["one", "1 2", "nan"]} == {idea.mark("E").outcome} == {"unreadable"}
    )
    assert [posed["a"].mark(text)[::3] for text in ("77", f"{a:.1f}")] == [("wrong", False), ("wrong", True)]


def test_the_tolerance_fits_the_answers_size():
    small = replace(sheet(0)["bias-gradient"], answer=-0.008, slips=[])
    assert [small.mark(text).outcome for text in ("-0.006", "-0.008", "-0.0084")] == ["wrong", "right", "right"]
    assert replace(small, answer=25.0).mark("25.01").outcome == "right"
