"""One formula, rendered four ways."""

import re
from html import unescape

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nncore import MISTAKES
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import calculate
from nncore.formulas.html import html, typeset
from nncore.formulas.latex import latex
from nncore.formulas.mistakes import FORMULAS
from nncore.formulas.notation import Notation
from nncore.formulas.numbers import num, number, operand, score
from nncore.formulas.speech import speech
from nncore.formulas.text import plain
from nncore.formulas.tree import Sum, Symbol, Words, call, equal
from nncore.messages import Message
from nncore.translation import Locale, using

RULE = equal(s.delta(2), rules.carried_back(2).times("⊙", call(s.slope, s.z(2))))


def test_each_rendering():
    assert plain(RULE).replace("\N{THIN SPACE}", "") == "δ⁽²⁾ = (Θ⁽²⁾)ᵀδ⁽³⁾ ⊙ g′(z⁽²⁾)"
    assert latex(RULE).replace(" ", "") == r"\delta^{(2)}={(\Theta^{(2)})}^{\mathsf{T}}\,\delta^{(3)}\odotg'(z^{(2)})"
    assert speech(RULE) == "δ upper 2 = Θ upper 2 transposed times δ upper 3 times, entry by entry, g′ z upper 2"
    assert f'aria-label="{speech(RULE)}"' in typeset(RULE)


def test_fractions_sums_and_indices_are_stacked():
    mean = 1 / s.m * Sum(s.Theta(1, 12, 3), equal(s.i, 1), s.m)
    assert re.findall(r"class=(frac|sigma|scripts)", html(mean)) == ["frac", "sigma", "scripts"]
    assert latex(mean).replace(" ", "") == r"\frac{1}{m}\,\sum_{i=1}^{m}\Theta_{12,3}^{(1)}"
    with using(Locale("zh-Hans")):
        assert speech(1 / s.m).startswith("m 分之 1")


def test_a_notation_supplies_the_symbols_of_formulas_and_of_sentences():
    class Other(Notation):
        def symbol(self, quantity):
            return Symbol({"δ": "e", "Θ": "W"}.get(quantity.name, quantity.name), str(quantity.layer or ""))

    with using(Locale(notation=Other())):
        for render in (plain, html, latex, speech):
            assert not re.search('δ|Θ|delta\\b[^"]|Theta', render(RULE)), render
        assert plain(Message("{δ} flows back")) == "e flows back"
    assert plain(Message("{δ} flows back")) == str(Message("{δ} flows back")) == "δ flows back"


def test_text_stays_text():
    assert "<img" not in html(Message("“{name}” and {words}", name="<img>", words=Words("<img>")))
    assert latex(Words(r"50% \input{x}_")) == r"\text{50\% \textbackslash{}input\{x\}\_}"


def test_every_mistake_has_two_formulas_that_differ():
    assert FORMULAS.keys() == MISTAKES.keys()
    assert all(plain(right) != plain(wrong) for right, wrong in FORMULAS.values())


def lines(depth):
    """A formula, and its value by Python's own arithmetic."""
    leaves = st.integers(-9, 9).map(lambda n: (operand(number(n + 0.5)), n + 0.5))
    if not depth:
        return leaves
    ways = st.sampled_from([lambda a, b: a + b, lambda a, b: a - b, lambda a, b: a * b, lambda a, b: -a * b**2])
    joined = st.builds(lambda way, a, b: (way(a[0], b[0]), way(a[1], b[1])), ways, lines(depth - 1), lines(depth - 1))
    return joined | leaves


@given(lines(3))
def test_brackets_stand_wherever_the_value_needs_them(line):
    formula, value = line
    shown = unescape(re.sub("<[^>]+>", "", html(formula).replace("<sup>", "**")))
    typed = shown.translate(str.maketrans("−×\N{THIN SPACE}", "-**"))
    assert [eval(typed), calculate(formula)] == pytest.approx([value, value]), shown


@given(st.floats(-1e300, 1e300, allow_subnormal=False))
def test_a_number_on_screen_reads_back_as_itself(value):
    typed = num(value, 4).replace("·10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))
    assert float(typed) == pytest.approx(value, rel=5.1e-3)
    assert re.fullmatch(r"-?[\d.]+(\\cdot 10\^\{-?\d+\})?", latex(number(np.float64(value))))


def test_a_score_far_below_zero_is_its_own_number():
    assert [score(value, False) for value in (0.5, -1234.5, -5.3e6)] == ["0.500", "−1234", "−5.3·10⁶"]
