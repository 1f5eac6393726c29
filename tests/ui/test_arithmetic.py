"""The steppers' lines and matrices, worked as a student would: from the digits on the screen."""

import json
import math
import re
import zlib
from decimal import Decimal

import numpy as np
import pytest

from ui.settings.configuration import Configuration
from ui.settings.fields import Changes
from ui.settings.setup import Setup
from ui.stepper import controls, lessons

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
KEYS = {"exp": math.exp, "ln": math.log, "tanh": math.tanh, "max": max, "sign": np.sign}


def typed(html):
    """The line as it would be typed into a calculator."""
    html = re.sub(r'<span class="(?!term|result)[a-z]+">([^<]*)</span>', r"\1", html)
    html = re.sub(r"<span class=frac><span>(.*?)</span><span>(.*?)</span></span>", r"((\1)/(\2))", html)
    text = re.sub(r"<[^>]+>", "", html).replace("−", "-").replace("&gt;", ">").replace("½", "0.5")
    text = re.sub(r"·10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda power: "e" + power[1].translate(RAISED), text)
    text = text.replace("×", "*").replace("²", "**2").replace("[", "(").replace("]", ")")
    return re.sub(r"(?<=[\d)]) (?=[(l])", "*", re.sub(r"ln (\S+)", r"ln(\1)", text))


def assert_rounds_to(value, text):
    """To the last digit shown, and to two at least where zeros have been left off its end."""
    shown = Decimal(text)
    last = 10.0 ** min(shown.as_tuple().exponent, shown.adjusted() - ("e" not in text)) if shown else 0
    assert abs(value - float(shown)) <= 0.5000001 * last, (value, text)


def stories(changes, preset="pencil"):
    chosen = Configuration.of(
        Setup(*controls.SETTINGS, defaults=controls.PRESETS[preset]).changed(Changes.split(changes))
    )
    for lesson in (lessons.forward, lessons.backprop):
        raw = zlib.decompress(lesson(lessons.View(chosen, 1, True)))
        yield json.loads(raw[4 : 4 + int.from_bytes(raw[:4], "little")])["panels"][1]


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
    for step in (step for story in stories(changes, preset) for step in story["steps"]):
        line = typed(step["numbers"])
        *_, sum_, answer = ["", *re.split(r" :?= ", line)]
        if line.startswith("J: "):
            before, after = map(float, line[3:].split(" → "))
            assert ("lower" in step["say"] or "keeps falling" in step["say"]) <= (after < before)
            assert ("went up" in step["say"]) <= (after > before)
        elif re.fullmatch(r"([-+*/().,>\d e]|exp|ln|tanh|max|sign)+", sum_) and re.fullmatch(r"[-\d.e]+", answer):
            assert_rounds_to(eval(sum_, KEYS), answer)
            worked += 1
            if line.startswith("Θ") and abs(eval(sum_, KEYS) - (old := eval(sum_.split(" - ")[0]))) > 1e-12:
                assert float(answer) != old
    assert worked >= 9


@pytest.mark.parametrize(("changes", "preset"), list(setups())[:30])
def test_matrices_that_are_said_to_be_equal_are(changes, preset):
    rules, equal = {"×": np.matmul, "⊙": np.multiply, "−": np.subtract, "+": np.add}, 0
    for story in stories(changes, preset):
        for figure in (step["figure"] for step in story["steps"]):
            if len(figure) == 5 and figure[3] == "=" and figure[1] in rules:
                matrices = [story["matrices"][item["matrix"]] for item in figure[::2]]
                left, right = (np.reshape([float(typed(c)) for c in m["cells"]], (m["rows"], -1)) for m in matrices[:2])
                for value, cell in zip(rules[figure[1]](left, right).ravel(), matrices[2]["cells"], strict=True):
                    assert_rounds_to(value, typed(cell))
                equal += 1
    assert equal >= 5
