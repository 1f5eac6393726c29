"""The steppers' lines and matrices, worked as a student would: from the digits on the screen."""

import math
import re
from decimal import Decimal

import numpy as np
import pytest

from tests.scenes.setups import BUILDERS, shown
from ui.steppers import controls

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
KEYS = {"exp": math.exp, "ln": math.log, "tanh": math.tanh, "max": max, "sign": np.sign}


def typed(html):
    """The line as it would be typed into a calculator."""
    html = re.sub(r"<span class=(?:forward|delta)>([^<]*)</span>", r"\1", html)
    for _ in range(2):  # a product within a product
        html = re.sub(r"<span class=term>((?:(?!</?span).)*)</span>", r"\1", html)
    html = re.sub(r"<span class=frac><span>(.*?)</span><span>(.*?)</span></span>", r"((\1)/(\2))", html)
    text = re.sub(r"<[^>]+>", "", html.replace("<sup>2", "**2")).replace("−", "-").replace("&gt;", ">")
    text = re.sub(r"·10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda power: "e" + power[1].translate(RAISED), text)
    text = re.sub("ln\N{THIN SPACE}(\\S+)", r"ln(\1)", text.replace("[", "(").replace("]", ")"))
    return re.sub("[×\N{THIN SPACE}]", "*", text)


def assert_rounds_to(value, text):
    """To the last digit shown, and to two at least where zeros have been left off its end."""
    shown = Decimal(text)
    last = 10.0 ** min(shown.as_tuple().exponent, shown.adjusted() - ("e" not in text)) if shown else 0
    assert abs(value - float(shown)) <= 0.5000001 * last, (value, text)


def steps(changes, preset):
    return [step for build in BUILDERS.values() for step in build(shown(changes, preset)).panels[1].steps]


def setups():
    yield from [("", preset) for preset in controls.PRESETS if preset != "digits"]
    yield "iteration:300", "pencil"
    rng = np.random.default_rng(0)
    options = {
        "data": ["pencil", "xor-table", "mazur", "slope", "pinwheel"],
        "hidden": ["1", "2", "3-2", "2-2-2"],
        "activation": ["sigmoid", "tanh", "relu", "linear"],
        "cost": ["logistic", "softmax", "squared", "squared-sigmoid"],
        "penalty": ["l2", "l1"],
        "alpha": [0.0001, 0.0123456, 0.3],
        "lambda": [0, 0.001, 0.7654321],
        "init": [0, 0.05, 4],
        "iteration": [0, 0, 30],
    }
    for seed in range(60):
        yield (
            ",".join([f"seed:{seed}", *(f"{name}:{rng.choice(values)}" for name, values in options.items())]),
            "pencil",
        )


@pytest.mark.parametrize(("changes", "preset"), list(setups()))
def test_every_line_works_on_a_calculator_and_every_change_shows(changes, preset):
    worked = 0
    for step in steps(changes, preset):
        line = typed(step.numbers)
        *_, sum_, answer = ["", *re.split(r" :?= ", line)]
        if line.startswith("J: "):
            before, after = map(float, line[3:].split(" → "))
            assert ("lower" in step.say or "keeps falling" in step.say) <= (after < before)
            assert ("went up" in step.say) <= (after > before)
        elif re.fullmatch(r"([-+*/().,>\d e]|exp|ln|tanh|max|sign)+", sum_) and re.fullmatch(r"[-\d.e]+", answer):
            assert_rounds_to(eval(sum_, KEYS), answer)
            worked += 1
            if line.startswith("Θ") and abs(eval(sum_, KEYS) - (old := eval(sum_.split(" - ")[0]))) > 1e-12:
                assert float(answer) != old
    assert worked >= 9


@pytest.mark.parametrize(("changes", "preset"), list(setups())[:30])
def test_matrices_that_are_said_to_be_equal_are(changes, preset):
    rules, equal = {"×": np.matmul, "⊙": np.multiply, "−": np.subtract, "+": np.add}, 0
    for figure in (step.figure for step in steps(changes, preset)):
        if isinstance(figure, list) and len(figure) == 5 and figure[3] == "=" and figure[1] in rules:
            left, right = (np.reshape([float(typed(cell)) for cell in m.cells], (m.rows, -1)) for m in figure[:3:2])
            for value, cell in zip(rules[figure[1]](left, right).ravel(), figure[4].cells, strict=True):
                assert_rounds_to(value, typed(cell))
            equal += 1
    assert equal >= 5


def test_links_to_a_presets_steps_by_number_stay_true():
    counts = {preset: [build(shown("", preset)).frames for build in BUILDERS.values()] for preset in controls.PRESETS}
    assert counts == {
        "pencil": [13, 29],
        "xor": [13, 31],
        "notes": [18, 34],
        "mazur": [17, 26],
        "deep": [26, 57],
        "digits": [11, 28],
    }


@pytest.mark.parametrize(("changes", "preset"), [("", "digits"), *list(setups())[:20]])
def test_every_step_has_a_name_of_its_own(changes, preset):
    for build in BUILDERS.values():
        scene = build(shown(changes, preset))
        assert len(set(scene.names)) == scene.frames
