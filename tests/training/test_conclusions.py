"""Every conclusion against a measurement of its own, over data sets × activations × starts × rates."""

import json
import zlib
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.special import expit, log_expit
from sklearn.metrics import r2_score

import nncore as nn
from nncore.scenes.training.sweep import LAMBDAS
from nncore.training.conclusions import conclude_sweep
from nncore.training.measured_run import train_and_measure
from ui import jobs
from ui import settings as s
from ui.digits import learning as digits
from ui.settings.configuration import Configuration
from ui.settings.fields import Changes
from ui.settings.setup import Setup
from ui.shell import runs
from ui.symmetry import scenes as symmetry
from ui.train import controls
from ui.train.experiments import PRESETS

G = {"sigmoid": expit, "tanh": np.tanh, "relu": lambda z: z.clip(0), "linear": lambda z: z}


def configured(changes, preset=None):
    setup = Setup(*controls.RUN, defaults=preset or {s.POINTS: 60, s.STEPS: 200})
    return Configuration.of(setup.changed(Changes.split(changes)))


def sums(net, X):
    """Each layer's z, by a forward pass of the test's own."""
    zs, a = [], X
    for theta in net.thetas:
        zs.append(theta[:, 0] + a @ theta[:, 1:].T)
        a = G[net.activation](zs[-1])
    return zs


def loss(net, X, Y):
    z = sums(net, X)[-1]
    return (((z - Y) ** 2 / 2) if net.cost == "squared" else -Y * log_expit(z) - (1 - Y) * log_expit(-z)).sum() / len(X)


def score(net, X, Y):
    z = sums(net, X)[-1]
    if net.cost == "squared":
        return r2_score(Y, z)
    return np.mean(z.argmax(1) == Y.argmax(1) if Y.shape[1] > 1 else (z > 0) == Y)


def is_good(net, X, Y):
    return score(net, X, Y) >= (0.9 if net.cost == "squared" else 0.95)


def trained(chosen, **changes):
    problem = chosen.data.load()
    return train_and_measure(chosen.start(problem), problem, replace(chosen.plan, **changes), 12), problem


def test_each_ending_is_borne_out_by_the_costs():
    seen = set()
    grid = ["circle", "spiral", "gaussians", "slope", "iris"], G, [0, 4], [0.0001, 0.1, 1, 10, 100]
    for data, activation, spread, alpha in product(*grid):
        run, problem = trained(configured(f"data:{data},activation:{activation},init:{spread},alpha:{alpha}"))
        found, (X, Y), start = run.conclusion(problem), problem.train, run.networks[0]
        every = nn.train(start, X, Y, steps=200, learning_rate=alpha, snapshots=201).snapshots
        J = np.array([loss(each.network, X, Y) for each in every])
        late, end = J[len(J) * 3 // 4 :], every[-1].network
        assert {
            "overflowed": len(J) < 201,
            "worse": J[-1] > J[0],
            "oscillating": (late - np.minimum.accumulate(late)).max() > 0.005 * late.min() and J[-1] <= 1.01 * J[0],
            "learned": is_good(end, X, Y) and J[-1] <= 1.01 * J[0],
            "falling": late[-1] < 0.995 * late[0] and not is_good(end, X, Y),
            "stuck": abs(late[-1] / late[0] - 1) < 0.011 and not is_good(end, X, Y),
        }[found.ending], (data, activation, spread, alpha, found.ending)
        assert (found.advice is None) == (found.ending in ("learned", "falling"))
        if found.ending == "learned":
            step = int(str(found.finding).removeprefix("Learned by step ").strip("."))
            good = {m.step: is_good(m.network, X, Y) for m in run.measured}
            assert all(good[at] for at in good if at >= step)
            assert step == 0 or not good[max(at for at in good if at < step)]
        seen.add(found.ending)
    assert len(seen) == 6


@pytest.mark.parametrize(
    ("changes", "advice", "cure"),
    [
        ("alpha:100", "smaller learning rate", "alpha:0.3"),
        ("batch:5,alpha:3", "larger batches", "batch:256"),
        ("alpha:0.0001", "larger learning rate", "alpha:0.3"),
        ("lambda:30", "smaller λ", "lambda:0"),
        ("activation:sigmoid,hidden:4-4-4-4-4-4", "δ vanishes", "activation:tanh"),
        ("activation:relu,edit:0_2_1_0_-99~0_2_2_0_-99~0_2_3_0_-99", "dead or saturated", "edit:"),
        ("activation:linear", "straight lines", "activation:tanh"),
        ("hidden:2,alpha:1,steps:1000", "more units", "hidden:5"),
    ],
)
def test_the_advice_helps(changes, advice, cure):
    (ill, problem), (cured, _) = (
        trained(configured(text, PRESETS["first"])) for text in (changes, f"{changes},{cure}")
    )
    assert advice in str(ill.conclusion(problem).advice)
    assert loss(cured.run.network, *problem.train) < 0.7 * loss(ill.run.network, *problem.train)


def test_an_edit_that_raises_the_cost_is_not_blamed_on_the_rate():
    run, problem = trained(configured("edit:499_3_1_0_50", PRESETS["first"]))
    assert run.run.costs[-1] > run.run.costs[0]
    assert not run.conclusion(problem).overshoots


@pytest.mark.parametrize(
    ("preset", "changes", "finding"),
    [
        ("overfit", "", "valley"),
        ("overfit", "data:gaussians,noise:1", "overfits"),
        ("overfit", "data:xor,noise:1,points:20,seed:2", "no better"),
        ("first", "", "underfits"),
        ("first", "data:mpg", "flat"),
        ("first", "data:spiral", "unlearned"),
        ("first", "data:xor-table", "untested"),
        ("rate", "", "unstable"),
    ],
)
def test_each_finding_of_a_sweep_is_borne_out(preset, changes, finding):
    runs, (problem, *_) = zip(*(trained(configured(changes, PRESETS[preset]), lam=lam) for lam in LAMBDAS), strict=True)
    found = conclude_sweep(
        problem, LAMBDAS, [run.measured[-1] for run in runs], [run.conclusion(problem) for run in runs]
    )
    train, test = (
        [loss(run.run.network, *part) for run in runs] for part in (problem.train, problem.test or problem.train)
    )
    assert found.finding == finding
    assert found.best == (int(np.argmin(test)) if finding in ("valley", "overfits") else None)
    if found.best is not None:
        assert train[0] < train[found.best]
        assert (test[0] > 1.1 * min(test), test[-1] > 1.1 * min(test)) == (True, finding == "valley")
    if finding == "unlearned":
        assert max(score(run.run.network, *problem.train) for run in runs) < 0.75


def test_what_is_said_of_a_constant_start_is_borne_out():
    causes, comparisons = set(), set()
    grid = ["circle", "xor-table", "gaussians", "mpg", "iris"], G, [0, -1, 2], ["4", "4-4"], [0.0001, 0.3, 3]
    extra = [
        ("data:cancer,activation:tanh,hidden:32-32", 2, False),
        ("points:400,steps:1000,alpha:3", 0, True),
        ("data:mpg,steps:5000,alpha:0.3", 0, False),
    ]
    cases = [(f"data:{d},activation:{g},hidden:{h},alpha:{a},steps:80", c, False) for d, g, c, h, a in product(*grid)]
    for changes, constant, nudge in cases + extra:
        pair = symmetry.View(configured(changes), constant, True, nudge)
        (alike, random), problem = map(jobs.shared(runs.measured), symmetry.trainings(pair)), pair.chosen.data.load()
        lesson, (X, Y) = symmetry.findings(problem, alike, random), problem.train
        start, end = alike.networks[0], alike.networks[-1]
        moved = [np.abs(after - before).max() for before, after in zip(start.thetas, end.thetas, strict=True)]
        hidden, same = sums(start, X)[:-1], all(np.ptp(theta, axis=0).max() <= 1e-6 for theta in end.thetas[:-1])
        assert {
            "overflowed": alike.run.outcome == "diverged",
            "cancelled": constant == 0 and loss(end, X, Y) == pytest.approx(loss(start, X, Y), rel=1e-3),
            "zero weights": constant == 0 and max(moved[:-1]) < 1e-9 and G[start.activation](np.zeros(1)) == 0,
            "dead": start.activation == "relu"
            and constant != 0
            and any(z.max() <= 0 for z in hidden)
            and moved[0] == 0,
            "saturated": any(np.median(np.abs(z)) > 3 for z in hidden) and moved[0] < 1e-6,
            "slow": moved[0] <= 1e-6,
            "woken": constant == 0 and max(moved[:-1]) > 1e-6 and same,
            "clones": max(moved[:-1]) > 1e-6 and same,
            "split": not same,
        }[lesson.cause], (changes, constant, lesson.cause)
        ours, theirs = loss(end, X, Y), loss(random.run.network, X, Y)
        said = " ".join(map(str, lesson.sentences))
        assert {
            "overshoots": any(
                (np.diff(each.run.costs) > 0).any() or each.run.outcome == "diverged" for each in (alike, random)
            ),
            "works": is_good(end, X, Y),
            "fails": theirs < ours and not is_good(end, X, Y),
            "neither": theirs > 0.9 * ours,
        }[lesson.comparison], (changes, constant, lesson.comparison)
        assert constant == 0 or "Θ = 0" not in said
        assert ("random start: J blew up" in said) == (random.run.outcome == "diverged")
        causes.add(lesson.cause), comparisons.add(lesson.comparison)
    assert (len(causes), len(comparisons)) == (9, 4), causes


def panels_of(packed):
    raw = zlib.decompress(packed)
    return {each["area"]: each for each in json.loads(raw[4 : 4 + int.from_bytes(raw[:4], "little")])["panels"]}


@pytest.mark.parametrize(("activation", "noted"), [("tanh", True), ("relu", True), ("sigmoid", False)])
def test_a_log_axis_says_when_it_leaves_out_a_delta_of_zero(activation, noted):
    pair = symmetry.View(configured(f"activation:{activation},alpha:0.1"), 0.0 if noted else 0.5, True, False)
    assert bool(panels_of(jobs.cached(symmetry.compare)(pair)[0])["second"]["plots"]["note"]) == noted


def test_weight_images_are_counted_at_every_step(monkeypatch):
    """A start whose units are alike, and which only an edit at step 4 tells apart."""
    monkeypatch.setattr(Configuration, "start", lambda self, problem: nn.Network.zeros([400, 3, 10]))
    learned = jobs.cached(digits.learn)(configured("hidden:3,steps:8,edit:4_1_1_9_0.5", digits.DEFAULTS))
    shown = panels_of(learned.scene)["left"]["title"]
    assert (shown[0], shown[-1]) == ("Different weight images: 1", "Different weight images: 2")
