from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nncore as nn
from nncore.cost_function import CostFunction
from nncore.optimizers import OPTIMIZERS
from nncore.problems.problem import Problem
from nncore.problems.worked import WORKED
from nncore.training import run as run_module
from nncore.training.clones import clone_gap, fate
from nncore.training.measurements import measurer
from nncore.training.plan import Edit, Plan, edited

CIRCLE = Problem.from_shape("circle", m=200)
START = nn.Network.random([2, 5, 1], activation="tanh")


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimiser_learns_and_records_true_costs(optimizer):
    before = START.to_vector()
    run = nn.train(START, *CIRCLE.train, 0.01, optimizer, steps=400, snapshots=10)
    assert CIRCLE.score(run.network.predict(CIRCLE.test.X), CIRCLE.test.Y) > 0.9
    assert (START.to_vector() == before).all()
    assert len(run.costs) == run.steps + 1
    assert [run.snapshots[0].step, run.snapshots[-1].step] == [0, run.steps]
    for snapshot in run.snapshots:
        assert run.costs[snapshot.step] == pytest.approx(nn.cost(snapshot.network, *CIRCLE.train, 0.01))


def test_mini_batches_are_repeatable_and_end_on_the_full_cost():
    first, again, other = (nn.train(START, *CIRCLE.train, 1, steps=50, batch_size=32, seed=seed) for seed in (1, 1, 2))
    assert first.costs.tolist() == again.costs.tolist() != other.costs.tolist()
    assert first.costs[-1] == pytest.approx(nn.cost(first.network, *CIRCLE.train, 1), rel=1e-12)


def test_an_epoch_of_tiny_steps_adds_up_to_the_full_gradient():
    """So every example is used once, and the penalty divides by the full m."""
    run = nn.train(START, *CIRCLE.train, 5, steps=7, learning_rate=1e-7, batch_size=20)
    moved = (START.to_vector() - run.network.to_vector()) / 7e-7
    assert_allclose(moved, nn.backprop(START, *CIRCLE.train, 5).gradient, atol=1e-5)


def test_a_run_that_diverges_stops_with_finite_numbers_and_a_reason():
    net = nn.Network.random([2, 5, 1], activation="relu", cost="squared")
    run = nn.train(net, *CIRCLE.train, 1000, steps=1000, learning_rate=50)
    assert run.outcome == "diverged"
    assert np.isfinite(run.costs).all()
    assert run.costs[-1] == pytest.approx(nn.cost(run.network, *CIRCLE.train, 1000))
    assert "smaller learning rate" in str(run.reason)


def test_a_long_run_is_recorded_in_bounded_memory(monkeypatch):
    whole = nn.train(START, *CIRCLE.train, steps=1001)
    monkeypatch.setattr(run_module, "MAX_COSTS", 100)
    monkeypatch.setattr(run_module, "MAX_SNAPSHOT_BYTES", 8 * 21 * 5)
    run = nn.train(START, *CIRCLE.train, steps=1001, snapshots=10_000)
    assert len(run.costs) <= 101
    assert len(run.snapshots) == 5
    assert run.costs.tolist() == whole.costs[run.cost_steps].tolist()


@pytest.mark.parametrize("optimizer", ["gd", "lbfgs"])
def test_progress_can_stop_a_run(optimizer, monkeypatch):
    monkeypatch.setattr(run_module, "PROGRESS_SECONDS", 0)
    run = nn.train(START, *CIRCLE.train, optimizer=optimizer, progress=lambda recorder: recorder.step == 7)
    assert (run.outcome, run.steps) == ("stopped", 7)


def test_float32_follows_float64():
    runs = [nn.train(START, *CIRCLE.train, steps=50, precision=precision) for precision in ("float32", "float64")]
    assert_allclose(runs[0].costs, runs[1].costs, rtol=1e-4)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("hidden", [[7], [5, 9]])
@pytest.mark.parametrize("value", [0, 0.3])
def test_clones_stay_clones(optimizer, hidden, value):
    start = nn.Network.constant([2, *hidden, 1], value)
    run = nn.train(start, *CIRCLE.train, optimizer=optimizer, steps=500)
    assert clone_gap(run.network) == 0
    assert nn.distinct_units(run.network) == [1] * len(hidden)
    assert run.costs[-1] < run.costs[0]


def test_sharing_a_gradient_changes_nothing_but_rounding():
    first = np.array([[0.1, 0.2, 0.3], [0.5, -0.4, 0.1], [0.1, 0.2, 0.3], [0.1, 0.2, 0.3]])
    start = nn.Network([first, [[0.1, 0.7, 0.2, 0.7, -0.3]]])  # units 1 and 3 are clones; 4 differs on the way out
    kept, free = (nn.train(start, *CIRCLE.train, steps=30, keep_clones=keep).network for keep in (True, False))
    assert_allclose(kept.to_vector(), free.to_vector(), atol=1e-12)
    assert nn.distinct_units(kept) == [3]


def test_from_zero_the_layers_wake_one_a_step_from_the_output():
    run = nn.train(nn.Network.zeros([2, 3, 3, 1]), *CIRCLE.train, steps=3, snapshots=4)
    awake = [[bool(theta.any()) for theta in snapshot.network.thetas] for snapshot in run.snapshots]
    assert awake == [[False] * 3, [False, False, True], [False, True, True], [True] * 3]


@pytest.mark.parametrize(
    ("examples", "activation", "nudge", "expected"),
    [
        (WORKED["xor-table"].examples, "sigmoid", 0, "frozen"),
        (CIRCLE.train, "tanh", 0, "biases"),
        (CIRCLE.train, "relu", 0, "biases"),
        (CIRCLE.train, "sigmoid", 0, "clones"),
        (CIRCLE.train, "sigmoid", 1e-12, "split"),
    ],
)
def test_the_fates_of_a_zero_start(examples, activation, nudge, expected):
    start = edited(nn.Network.zeros([2, 4, 1], activation), [Edit(0, 1, 1, 1, nudge)])
    assert fate(start, nn.train(start, *examples, steps=3000, learning_rate=3).network) == expected


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_any_moment_of_an_edited_run_can_be_had_again(optimizer):
    training = Plan(60, optimizer, 0.05, batch_size=16, edits=(Edit(20, 1, 2, 0, 3.0), Edit(0, 2, 1, 1, -1.0)))
    run = training.run(START, CIRCLE, snapshots=12)
    assert run.cost_steps.tolist() == list(range(61))
    assert next(s for s in run.snapshots if s.step == 20).network.thetas[0][1, 0] == 3
    for snapshot in run.snapshots:
        again = replace(training, steps=snapshot.step).run(START, CIRCLE).network
        assert again.to_vector().tolist() == snapshot.network.to_vector().tolist()


def recorded(run):
    return run.outcome, run.costs.tolist(), [(each.step, each.network.to_vector().tolist()) for each in run.snapshots]


@given(
    optimizer=st.sampled_from(list(OPTIMIZERS)),
    batch_size=st.sampled_from([None, 1, 32]),
    precision=st.sampled_from(["auto", "float32"]),
    start=st.sampled_from([START, nn.Network.constant([2, 5, 1], 0.3)]),
    edits=st.lists(st.integers(0, 90).map(lambda step: Edit(step, 1, 2, 0, 3.0)), max_size=2).map(tuple),
    steps=st.tuples(st.integers(1, 60), st.integers(0, 60)),
    snapshots=st.sampled_from([2, 9, 24]),
)
def test_going_on_gives_the_same_run_and_takes_only_the_new_steps(
    optimizer, batch_size, precision, start, edits, steps, snapshots
):
    plan = Plan(steps[0], optimizer, 0.05, 0.1, batch_size=batch_size, edits=edits, precision=precision)
    earlier, longer = plan.run(start, CIRCLE, snapshots), replace(plan, steps=sum(steps))
    with patch.object(CostFunction, "passes", autospec=True, side_effect=CostFunction.passes) as passes:
        continued = longer.run(start, CIRCLE, snapshots, earlier=earlier)
    assert recorded(continued) == recorded(longer.run(start, CIRCLE, snapshots))
    if not OPTIMIZERS[plan.optimizer].searches:
        assert passes.call_count == steps[1] + len(continued.parts)  # each part looks once at where it is


@pytest.mark.parametrize("alpha", [0.05, 50])
def test_a_stopped_a_longer_or_a_diverged_run_changes_nothing(alpha, monkeypatch):
    monkeypatch.setattr(run_module, "PROGRESS_SECONDS", 0)
    net, plan = nn.Network.random([2, 5, 1], activation="relu", cost="squared"), Plan(40, "momentum", alpha)
    stopped = plan.run(net, CIRCLE, 12, lambda share, so_far: share > 0.4)
    assert stopped.outcome == ("stopped" if alpha < 1 else "diverged")
    for earlier in (stopped, replace(plan, steps=70).run(net, CIRCLE, 12), replace(plan, steps=30).run(net, CIRCLE, 2)):
        assert recorded(plan.run(net, CIRCLE, 12, earlier=earlier)) == recorded(plan.run(net, CIRCLE, 12))


@pytest.mark.parametrize(
    "other",
    [
        {"net": nn.Network.random([2, 5, 1], seed=9)},
        {"X": CIRCLE.train.X[::-1]},
        {"Y": 1 - CIRCLE.train.Y},
        {"lam": 3},
        {"optimizer": "gd"},
        {"learning_rate": 0.02},
        {"batch_size": 7},
        {"seed": 1},
        {"precision": "float32"},
    ],
    ids=lambda other: next(iter(other)),
)
def test_the_run_of_another_call_is_not_gone_on_from(other):
    call = {"net": START, "X": CIRCLE.train.X, "Y": CIRCLE.train.Y, "optimizer": "adam", "batch_size": 10}
    earlier = nn.train(**call | other, steps=5)
    assert recorded(nn.train(**call, steps=9, earlier=earlier)) == recorded(nn.train(**call, steps=9))


def test_a_moment_agrees_with_the_trace():
    snapshot = nn.train(START, *CIRCLE.train, 2, steps=20).snapshots[-1]
    moment, trace = (
        measurer(START, CIRCLE, 2, "l2", sizes=True)(snapshot),
        nn.backprop(snapshot.network, *CIRCLE.train, 2),
    )
    assert [moment.cost, moment.train_loss] == pytest.approx([trace.cost, trace.mean_loss])
    assert moment.test_loss == pytest.approx(nn.cost(snapshot.network, *CIRCLE.test))
    assert moment.test_score == np.mean((snapshot.network.predict(CIRCLE.test.X) > 0.5) == CIRCLE.test.Y)
    assert moment.delta_sizes[2] == pytest.approx(abs(trace.delta[2]).mean())
    assert moment.gradient_sizes[1] == pytest.approx(abs(trace.D[1]).mean())


@pytest.mark.parametrize("m", [45, 50])
def test_examples_taken_in_blocks_give_the_same_steps(m, monkeypatch):
    X, Y = (part[:m] for part in CIRCLE.train)
    whole = nn.train(START, X, Y, lam=2.0, steps=5)
    monkeypatch.setattr("nncore.training.batches.BLOCK", 10)
    blockwise = nn.train(START, X, Y, lam=2.0, steps=5)
    assert_allclose(blockwise.costs, whole.costs, rtol=1e-13)
    assert_allclose(blockwise.network.to_vector(), whole.network.to_vector(), rtol=1e-12)


@pytest.mark.parametrize("optimizer", ["lbfgs", "cg"])
@pytest.mark.parametrize(("middle", "spread"), [(2007, 10), (20, 0.01), (0, 1e-4)], ids=["years", "offset", "tiny"])
def test_the_default_precision_gives_float64s_answer(optimizer, middle, spread):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(2000, 2))
    X, Y = np.c_[middle + spread * x[:, 0], x[:, 1]], 1.0 * (x[:, :1] + rng.normal(0, 0.2, (2000, 1)) > 0)
    start = nn.Network.zeros([2, 1])
    default, exact = (nn.train(start, X, Y, 0, optimizer, 500, precision=each) for each in ("auto", "float64"))
    assert default.costs[-1] < 1.1 * exact.costs[-1]
    assert len(default.costs) == default.steps + 1


def test_an_edited_input_leaves_the_steps_before_it_alone():
    edit = Edit(2, 0, 1, 1, 9.0)
    plain, changed = (Plan(steps=2, input_edits=edits).run(START, CIRCLE).network for edits in [(), (edit,)])
    assert_allclose(changed.to_vector(), plain.to_vector())
    X = CIRCLE.train.X.copy()
    X[0, 0] = 9
    later = Plan(steps=5, input_edits=(edit,)).run(START, CIRCLE).network
    assert_allclose(later.to_vector(), nn.train(plain, X, CIRCLE.train.Y, steps=3).network.to_vector())
