"""A slip keeps its name when the student goes on from their own rounded answer."""

from dataclasses import replace

import pytest

from nncore.homework.homework import set_homework


@pytest.mark.parametrize("error", [-0.001, 0, 0.001])
def test_a_missing_penalty_is_named_after_a_rounded_sum(error):
    homework, named = replace(set_homework(["s1"]), secret="0" * 32), 0
    for name in range(60):
        exercise = list(homework.spare_sheet(str(name)).exercises.values())[6]
        ((topic, (_symbol, Delta)),) = exercise.recalled.items()
        theirs = round(Delta + error, 3)
        named += exercise.mark(f"{theirs / 2:.3f}", {topic: theirs}).slip == "penalty-missing"
    assert named == 60
