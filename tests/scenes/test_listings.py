"""The code that a step shows."""

import html
import inspect
import re
import sys

import pytest

from nncore.activations import ACTIVATIONS
from nncore.backward import hidden_error
from nncore.costs import COSTS
from nncore.scenes.stepper import lesson
from nncore.scenes.stepper.listing import highlighted, listing
from tests.scenes import setups
from tests.scenes.setups import BUILDERS

CHANGES = [
    "",
    "lambda:0",
    "penalty:l1",
    "hidden:3-2,iteration:3",
    *(f"activation:{name}" for name in ACTIVATIONS),
    *(f"data:iris,cost:{name}" for name in COSTS),
]


@pytest.mark.parametrize("by_unit", [True, False])
@pytest.mark.parametrize("build", BUILDERS.values(), ids=BUILDERS)
@pytest.mark.parametrize("changes", CHANGES)
def test_every_function_shown_ran_to_make_the_lesson(changes, build, by_unit, monkeypatch):
    shown, ran = set(), set()
    monkeypatch.setattr(lesson, "listing", lambda function: shown.add(function) or listing(function))
    values = setups.shown(changes)._replace(by_unit=by_unit)
    sys.setprofile(lambda frame, event, arg: ran.add(frame.f_code))
    try:
        build(values)
    finally:
        sys.setprofile(None)
    assert len(shown) > 5
    assert not [function for function in shown if inspect.unwrap(function).__code__ not in ran]


def test_highlighting_changes_no_character():
    marked = listing(hidden_error).html
    assert html.unescape(re.sub(r"</?span[^>]*>", "", marked)) == inspect.getsource(hidden_error).rstrip()
    assert highlighted("def g(z):\n    return z < 1  # <b>") == (
        "<span class=keyword>def</span> <span class=defined>g</span>(z):\n    <span class=keyword>return</span> "
        "z &lt; <span class=literal>1</span>  <span class=remark># &lt;b&gt;</span>"
    )
