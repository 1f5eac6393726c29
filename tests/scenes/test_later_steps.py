"""What the stops after the first iteration say, each branch against descent by `by_hand`."""

import re

import numpy as np
import pytest

from nncore.formulas.numbers import value_of
from nncore.scenes.stepper.lessons import backprop_scene
from tests.by_hand import Exercise
from tests.scenes.setups import shown


def said(changes="", preset="pencil"):
    scene = backprop_scene(shown(changes, preset))
    return {name: re.sub("<.*?>", "", step.say) for name, step in zip(scene.names, scene.panels[1].steps, strict=True)}


def test_the_pencil_examples_stops_match_the_oracle():
    net, problem, plan, *_rest = shown("")
    X, Y = (each.tolist() for each in problem.train)
    thetas, kind = [theta.tolist() for theta in net.thetas], (["sigmoid"] * 2, "logistic", "learned", True, "examples")
    start = Exercise(thetas, X, Y, *kind, "lambda/2m", plan.lam, plan.alpha, "batch", 100)
    after, says = [start, *(now for *_before, now in start.updates())], said()

    def numbers(name):
        return [value_of(text) for text in re.findall(r"(?<= )\d+(?:\.\d+)?", says[name].partition(":")[2])]

    def each(update, measure):
        return np.real([measure(after[update], e) for e in range(3)])

    def cost(now, e):
        return sum(now.losses(e))

    def miss(now, e):
        return abs(now.forward(e)[1][3][0] - Y[e][0])

    def hidden(now, e):
        return now.forward(e)[1][2]

    promised = plan.alpha * sum((D**2).sum() for D in start.D())
    assert numbers("after1")[:2] == pytest.approx([promised, (start.J() - after[1].J()).real], rel=0.005)
    assert numbers("after2")[:2] == [(each(2, cost) > each(0, cost)).sum(), 3]
    moves = {
        (l + 1, i + 1, j): abs(after[3].thetas[l][i][j] - thetas[l][i][j])
        for l in range(2)
        for i, j in np.ndindex(np.shape(thetas[l]))
    }
    assert "Θ({}){}{} leads".format(*max(moves, key=moves.get)) in says["after3"]
    assert numbers("after10")[:2] == [(each(10, miss) < each(0, miss)).sum(), 3]
    assert ("have shrunk" in says["after30"]) == (each(30, miss).mean() < each(0, miss).mean())
    assert numbers("after100")[0] == pytest.approx(np.abs(each(100, hidden) - each(0, hidden)).max(), rel=0.005)


@pytest.mark.parametrize(
    ("changes", "preset", "step", "words"),
    [
        ("", "mazur", "after2", "no example has paid"),
        ("", "mazur", "after30", "have shrunk"),
        ("lambda:3,alpha:0.01", "mazur", "after30", "no smaller yet"),
        ("alpha:0.0001", "pencil", "after100", "hardly changed"),
        ("hidden:0", "pencil", "after100", "gradient is"),
        ("", "pencil", "after300", "nearly flat"),
        ("alpha:0.001", "pencil", "after300", "still over a tenth"),
        ("alpha:30", "pencil", "after1", "went up"),
    ],
)
def test_each_branch(changes, preset, step, words):
    assert words in said(changes, preset)[step]
