"""Every number of /why against finite differences or `by_hand`, and each of its sentences."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nncore as nn
from nncore.chain_rule.chain import Chain
from nncore.chain_rule.landscape import STEPS, landscape
from nncore.chain_rule.paths import multiplications_backwards, multiplications_by_paths, paths
from nncore.cost_function import CostFunction
from nncore.scenes.why.chain import verdict
from nncore.scenes.why.paths import paths_scene
from nncore.scenes.why.surface import saying, surface_scene
from tests.by_hand import exercises


def weights(net):
    return [(l, i + 1, j) for l, theta in net.Theta.items() for i, j in np.ndindex(theta.shape)]


@given(st.tuples(*[st.floats(0.2, 2)] * 3, st.floats(-1, 0)))
def test_each_link_of_the_chain_multiplies_a_nudge_by_its_factor(numbers):
    chain, (x, first, second, y) = Chain(*numbers), numbers
    h = 1 / (1 + math.exp(-second / (1 + math.exp(-first * x))))
    assert chain.values()[-1] == pytest.approx((h - y) ** 2 / 2)
    change = chain.values(1e-5) - chain.values(-1e-5)
    assert_allclose(change[1:] / change[:-1], chain.factors(), rtol=1e-6)
    assert chain.slope() == pytest.approx(change[-1] / 2e-5, rel=1e-6)


@given(exercises(most_examples=1))
def test_the_paths_of_every_weight_add_up_to_its_slope(exercise):
    exercise = replace(exercise, lam=0, average="none", bias="learned")
    trace, slopes = nn.backprop(exercise.network(), exercise.X, exercise.Y), exercise.D()
    for l, i, j in weights(trace.network):
        every = list(paths(trace, (l, i, j)))
        assert len({tuple(path.edges) for path in every}) == math.prod(trace.network.sizes[l + 1 :])
        added = sum(path.slope for path in every)
        assert (added, added) == pytest.approx((slopes[l - 1][i - 1, j], trace.D[l][i - 1, j]), abs=1e-12)


def test_a_paths_product_is_the_slope_when_the_other_paths_are_cut():
    net, x = nn.Network.random([2, 2, 3, 2], 1, "tanh"), np.array([0.5, -1])
    trace = nn.backprop(net, [x], [[0, 1]])

    def cost_along(edges, nudge):
        """Every unit that is off the path keeps its value."""
        change = nudge * x[1]
        for l, target, source in edges[1:]:
            z = trace.z[l][0, source - 1]
            change = net.Theta[l][target - 1, source] * (np.tanh(z + change) - np.tanh(z))
        z, y = trace.z[4][0, edges[-1][1] - 1] + change, edges[-1][1] - 1
        return np.log1p(np.exp(z)) - y * z

    for path in paths(trace, (1, 1, 2)):
        assert path.slope == pytest.approx((cost_along(path.edges, 1e-5) - cost_along(path.edges, -1e-5)) / 2e-5)


@pytest.mark.parametrize(("sizes", "backwards"), [((3, 1), 3), ((3, 3, 1), 18), ((2, 3, 4, 2), 53)])
def test_the_multiplications_are_counted(sizes, backwards):
    net = nn.Network.random(sizes)
    trace = nn.backprop(net, np.ones((1, sizes[0])), np.ones((1, sizes[-1])))
    made = sum(len(path.factors) - 1 for weight in weights(net) if weight[2] for path in paths(trace, weight))
    assert (multiplications_by_paths(sizes), multiplications_backwards(sizes)) == (made, backwards)


@settings(max_examples=10)
@given(exercises())
def test_the_surface_is_the_cost_and_descent_follows_its_slopes(exercise):
    exercise = replace(exercise, bias="learned")
    net, rows = exercise.network(), len(exercise.thetas[0])
    f = CostFunction.of(net, net.checked_examples(exercise.X, exercise.Y), exercise.lam)
    land = landscape(f, [0, rows], exercise.alpha)

    def at(u, v):
        return replace(
            exercise, thetas=[[[u, v, *exercise.thetas[0][0][2:]], *exercise.thetas[0][1:]], *exercise.thetas[1:]]
        )

    for row, column in product([0, 7, -1], [3, -1]):
        assert land.J[row, column] == pytest.approx(at(land.axes[0, column], land.axes[1, row]).J().real)
    assert_allclose(land.gradients[5], at(*land.points[5]).D()[0][0, :2], atol=1e-12)
    assert_allclose(np.diff(land.points, axis=0), -exercise.alpha * land.gradients[:-1], atol=1e-12)
    assert ((land.axes[:, 0] < land.points) & (land.points < land.axes[:, -1])).all()
    assert surface_scene(land, [(1, 1, 0), (1, 1, 1)], exercise.alpha).frames == STEPS + 1


@pytest.mark.parametrize(
    ("y", "alpha", "step", "words"),
    [
        (0, 0.1, 0, "Both slopes are 0"),
        (1, 0.1, 0, "Bluer is higher"),
        (1, 0.1, 1, "right angle"),
        (1, 0.1, 20, "flatter"),
        (1, 1.05, 2, "went up"),
        (1, 500, 0, "leaves the map"),
    ],
)
def test_what_is_said_of_a_step(y, alpha, step, words):
    net = nn.Network.zeros([1, 1], cost="squared")
    land = landscape(CostFunction.of(net, net.checked_examples([[1]], [[y]])), [0, 1], alpha)
    assert words in str(saying(land, step))
    assert surface_scene(land, [(1, 1, 0), (1, 1, 1)], alpha).pack()


@pytest.mark.parametrize(
    ("predicted", "real", "words"), [(0, 0, "Nothing has moved"), (1.021, 1, "within 3%"), (-1.5, -1, "off by 50%")]
)
def test_what_is_said_of_a_prediction(predicted, real, words):
    assert words in str(verdict(predicted, real))


@pytest.mark.parametrize(
    ("sizes", "x", "frames", "first", "last"),
    [
        ((1, 1), 1, 2, "by one path. Multiply", "With one path"),
        ((1, 1, 2), 0, 3, "This is path 1. One of its links is 0", "add up"),
        ((1, 1, 8, 3), 1, 6, "by 24 paths", "add up"),
    ],
)
def test_what_is_said_of_the_paths(sizes, x, frames, first, last):
    net = nn.Network.random(sizes)
    scene = paths_scene(nn.backprop(net, [[x]], np.ones((1, sizes[-1]))), (1, 1, 1), weights(net), lambda _: None)
    assert (scene.frames, first in scene.captions[0], last in scene.captions[-1]) == (frames, True, True)
