"""Training with no settings: the layout, λ and the number of steps are chosen by validation.

Parts of the training rows take turns at being held out. The test rows play no part in any choice.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nncore.arrays import Examples, Indices
from nncore.cost_function import CostFunction
from nncore.data.preparing.dataset import Dataset
from nncore.data.preparing.split import folds, split, strata_of
from nncore.models.model import History, Model
from nncore.network import Network
from nncore.training.metrics import accuracy, class_of
from nncore.training.run import Progress, Recorder, Run
from nncore.training.train import train
from nncore.validation import whole

NARROW, DEEP = (12,), (24, 24)  # hidden layers
LAMBDAS = (10.0, 3.0, 1.0, 0.3, 0.1, 0.01, 0.001)  # from simple to flexible
STEPS = 100  # of a trial
SEARCH_ROWS = 4_000
SEARCH_CELLS = 1_500_000
TRIALS = 6  # the usual number, for the progress bar
CURVE_POINTS = 24
CURVE_ROWS = 50_000
MOST_ROWS = 500_000  # that the final network trains on

Listener = Callable[[float], object]  # is told the share of the work that is done


class Trial(NamedTuple):
    cost: float  # on the held-out rows, at the best step
    hidden: tuple[int, ...]
    lam: float
    steps: int


def fit(data: Dataset, seed: int = 0, progress: Listener | None = None) -> Model:
    """A model of sigmoid units, trained on `data.train`. The same data and seed give the same model."""
    search = _Search(data, whole(seed, "seed", 0), progress or (lambda share: None))
    examples, by_heart = _at_most(MOST_ROWS, data.train), data.is_tiny and data.recipe.is_classification
    if by_heart:
        lam, run = search.by_heart()
    else:
        best = search.best()
        # More rows than a trial had can bear more steps before they are learned by heart.
        lam, steps = best.lam, round(best.steps * min(3.0, (len(examples.X) / search.rows) ** 0.5))
        run = search.train(examples, best.hidden, lam, steps, (search.done, 1.0), CURVE_POINTS)
    curves = [_costs(run, _at_most(CURVE_ROWS, part)) for part in (data.train, data.test) if len(part.X)]
    search.progress(1.0)
    history = History(lam, not by_heart, len(examples.X), [shot.step for shot in run.snapshots], *curves)
    return Model(with_sigmoids(run.network), data.recipe, history)


def fit_linear(data: Dataset, progress: Progress | None = None) -> Model:
    """The network with no hidden layer: logistic or ridge regression, to compare with."""
    start = Network.zeros([data.train.X.shape[1], data.train.Y.shape[1]], cost=_cost_for(data))
    lam = LAMBDAS[-1] if data.is_tiny else 1.0  # on a handful of rows, more would keep it from learning even AND
    run = train(start, *_at_most(MOST_ROWS, data.train), lam=lam, optimizer="lbfgs", steps=STEPS, progress=progress)
    return Model(run.network, data.recipe)


def _at_most(rows: int, examples: Examples) -> Examples:
    """A random sample, if there are more rows or cells than memory and patience allow."""
    return examples.sample(min(rows, rows * 10 // examples.Y.shape[1]))


def with_sigmoids(net: Network) -> Network:
    """The same function with the notes' sigmoid units in the place of tanh, which learns faster.

    tanh z = 2g(2z) − 1, so double what goes into a hidden unit, and turn each weight w out of it into 2w, with −w
    added to the bias.
    """
    thetas = [theta.copy() for theta in net.thetas]
    for into, out_of in pairwise(thetas):
        into *= 2
        out_of[:, 0] -= out_of[:, 1:].sum(axis=1)
        out_of[:, 1:] *= 2
    return Network(thetas, "sigmoid", net.cost)


@np.errstate(all="ignore")
def _costs(run: Run, examples: Examples) -> list[float]:
    """J at each snapshot, without the penalty."""
    f = CostFunction.of(run.network, examples)
    return [f.J(shot.network.to_vector()) for shot in run.snapshots]


def _cost_for(data: Dataset) -> str:
    """Several targets each get the notes' logistic units."""
    return "squared" if data.task == "regression" else "softmax" if len(data.classes) > 2 else "logistic"


class _Search:
    def __init__(self, data: Dataset, seed: int, progress: Listener) -> None:
        self.seed, self.progress, self.cost = seed, progress, _cost_for(data)
        self.data, self.done = data, 0.0
        X, Y = data.train
        first, classes = data.recipe.by_target(Y)[0], data.recipe.is_classification
        strata = strata_of(class_of(first) if classes else first[:, 0], classes)
        rows: Indices = np.arange(len(X))
        most = max(min(SEARCH_ROWS, SEARCH_CELLS // X.shape[1]), 20 * Y.shape[1])
        if len(rows) > most:
            rows = split(strata, 1 - most / len(rows), seed)[0]
        # Few rows make one held-out part a poor judge, and are quick to train on again.
        turns = 3 if len(rows) <= 700 else 2 if len(rows) <= 1500 else 1
        parts = folds(strata[rows], 3 if turns == 3 else 4, seed, data.originals[data.train_rows[rows]])[:turns]
        self.parts = [[Examples(X[rows[side]], Y[rows[side]]) for side in sides] for sides in parts]
        self.rows = len(self.parts[0][0].X)
        self.share = 0.9 if len(rows) == len(X) else 0.4  # of the work that the search takes
        self.narrow = (max(NARROW[0], min(64, 3 * Y.shape[1])),)
        self.deep = tuple(max(size, self.narrow[0]) for size in DEEP)

    def best(self) -> Trial:
        """Walks λ downhill with one hidden layer. Where little penalty is best, a deeper network gets a turn too."""
        at = LAMBDAS.index(1.0)
        best = self.trial(self.narrow, LAMBDAS[at], STEPS)
        for onward in (LAMBDAS[at + 1 :], LAMBDAS[:at][::-1]):
            for lam in onward:
                if lam > max(1, self.rows / 20):  # on a handful of rows it would win by learning nothing
                    break
                trial = self.trial(self.narrow, lam, STEPS)
                if trial.cost >= best.cost:
                    break
                best = trial
            if best.lam != LAMBDAS[at]:
                break
        lam = min(best.lam, 0.1)
        if best.lam < 1 or self.parts[0][0].X.shape[1] <= 4:
            deeper = self.trial(self.deep, lam, 3 * STEPS)
            if deeper.cost < 0.95 * best.cost:
                return deeper
        return best

    def by_heart(self) -> tuple[float, Run]:
        """No row of a truth table follows from the others. So this takes the largest λ that gets them all right."""
        (X, Y), by_target, tried = self.data.train, self.data.recipe.by_target, []
        plans = [(self.narrow, lam) for lam in LAMBDAS[-3:]] + [(self.deep, lam) for lam in LAMBDAS[-2:]]
        for (hidden, lam), span in zip(plans, pairwise(np.linspace(0, 1, len(plans) + 1)), strict=True):
            run = self.train(self.data.train, hidden, lam, 5 * STEPS, span, CURVE_POINTS)
            scores = map(accuracy, by_target(run.network.predict(X)), by_target(Y), strict=True)
            tried.append((np.mean(list(scores)), lam, run))
            if tried[-1][0] == 1:
                break
        return max(tried, key=lambda attempt: attempt[0])[1:]

    def trial(self, hidden: tuple[int, ...], lam: float, steps: int) -> Trial:
        span = (self.done, self.done + (self.share - self.done) * 2 / TRIALS)
        ends = np.linspace(*span, len(self.parts) + 1)
        self.done = span[1]
        checks = np.linspace(0, steps, 11).astype(int)[1:]
        costs = np.zeros(len(checks))
        for (kept, held), part in zip(self.parts, pairwise(ends), strict=True):
            run = self.train(kept, hidden, lam, steps, part, 10)
            costs += np.interp(checks, [shot.step for shot in run.snapshots], _costs(run, held))
        return Trial(float(costs.min()), hidden, lam, int(checks[costs.argmin()]))

    def train(
        self, examples: Examples, hidden: tuple[int, ...], lam: float, steps: int, span: tuple[float, float], shots: int
    ) -> Run:
        def report(recorder: Recorder) -> None:
            self.progress(span[0] + (span[1] - span[0]) * recorder.step / steps)

        start = Network.random([examples.X.shape[1], *hidden, examples.Y.shape[1]], self.seed, "tanh", self.cost)
        return train(start, *examples, lam=lam, optimizer="lbfgs", steps=steps, snapshots=shots, progress=report)
