"""Every preset makes its point on at least 9 seeds of 10."""

from dataclasses import replace

import numpy as np
import pytest

import nncore as nn
from nncore.trace import mean_sizes
from nncore.training.measured_run import train_and_measure
from ui import settings as s
from ui.digits import learning as digits
from ui.settings.configuration import Configuration
from ui.settings.fields import Changes
from ui.settings.setup import Setup
from ui.shell import runs
from ui.steppers.controls import PRESETS as STEPPER_PRESETS
from ui.symmetry import scenes as symmetry
from ui.train import controls
from ui.train.experiments import PRESETS


def configured(values, seed, changes=""):
    setup = Setup(*controls.RUN, defaults={**values, s.SEED: seed})
    return Configuration.of(setup.changed(Changes.split(changes)))


def trained(configured):
    problem = configured.data.load()
    return train_and_measure(configured.start(problem), problem, configured.plan, 2)


def end(trained):
    return trained.measured[-1]


POINTS = {
    "first": lambda run, _: end(run).test_score >= 0.95,
    "spiral": lambda run, _: end(run).test_score >= 0.95,
    "rate": lambda run, pin: end(run).cost > 2 * end(pin).cost and (np.diff(run.run.costs) > 0).sum() > 30,
    "few": lambda run, pin: end(run).test_score < 0.9 and end(pin).test_score >= 0.95,
    "overfit": lambda run, pin: (
        end(run).train_loss < end(pin).train_loss and end(run).test_loss > 1.5 * end(pin).test_loss
    ),
    "vanish": lambda run, pin: (
        end(run).delta_sizes[2] < end(run).delta_sizes[8] / 500 and end(run).test_score < 0.8 < end(pin).test_score
    ),
    "race": lambda run, pin: end(pin).cost < end(run).cost / 10,
}


@pytest.mark.parametrize("name", PRESETS)
def test_the_experiments(name):
    values = PRESETS[name]
    runs = [
        (trained(configured(values, seed)), trained(configured(values, seed, values.get(s.PIN, ""))))
        for seed in range(10)
    ]
    assert sum(POINTS[name](*pair) for pair in runs) >= 9


def test_zero_fails_beside_a_random_start():
    made = 0
    for seed in range(10):
        chosen = configured(symmetry.DEFAULTS, seed)
        alike, random = map(runs.measured, symmetry.trainings(symmetry.View(chosen, 0.0, True, False)))
        made += end(alike).test_score < 0.75 and end(random).test_score > 0.95
    assert made >= 9


def test_the_digits_reach_95_percent():
    done = [trained(replace(configured(digits.DEFAULTS, seed), hidden=(25,))) for seed in range(10)]
    assert sum(end(run).train_score > 0.95 and end(run).test_score > 0.89 for run in done) >= 9


def test_the_deep_preset_has_a_vanishing_gradient():
    made = 0
    for seed in range(10):
        chosen = configured(STEPPER_PRESETS["deep"], seed)
        problem = chosen.data.load()
        sizes = mean_sizes(nn.backprop(chosen.start(problem), *problem.train).delta)
        made += sizes[8] > 100 * sizes[2]
    assert made >= 9


@pytest.mark.parametrize("name", ["pencil", "xor", "notes", "mazur"])
def test_the_worked_examples_descend_and_get_every_example_right(name):
    chosen = configured(STEPPER_PRESETS[name], 0)
    run = trained(replace(chosen, plan=replace(chosen.plan, steps=300)))
    assert (np.diff(run.run.costs) < 0).all()
    assert end(run).train_score == 1
