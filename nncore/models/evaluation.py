"""How a model does on the test rows, beside what a simpler answer would have scored, and what that shows."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nncore.arrays import Array, Indices
from nncore.data.preparing.dataset import Dataset
from nncore.data.preparing.encoding import Scale
from nncore.data.preparing.recipe import Recipe
from nncore.messages import InputError
from nncore.models.fitting import fit_linear
from nncore.models.model import Model
from nncore.training.metrics import class_of, confusion, placements, probabilities, r_squared
from nncore.training.run import Progress

Measure = Literal["accuracy", "auc", "r2"]
Verdict = Literal["untested", "too few", "too few rare", "nothing", "luck", "close", "network", "linear"]

LOPSIDED = 0.8  # when one class has this share of the rows, accuracy says little
SLIGHT = 0.03  # and so it does when it is no more than this above that share
FEWEST_ROWS = 10
FEWEST_RARE = 5
MOST_RANKED = 50_000  # rows that are enough for an AUC


class Estimate(NamedTuple):
    value: float
    errors: Array  # each row's part in its sampling error

    def margin(self, other: Estimate, originals: Indices) -> float:
        """Two standard errors of the difference. A row and its copies count as one observation."""
        return 2 * float(np.linalg.norm(np.bincount(originals, self.errors - other.errors)))


class Scores(NamedTuple):
    """One measure of three models. With several targets, each is the mean over them."""

    measure: Measure
    network: float
    linear: float
    constant: float  # of always answering the training rows' commonest class, or their mean
    margin: float  # a smaller difference between the network and the linear model could be luck
    margin_over_constant: float
    by_target: list[float]  # the network's


@dataclass(frozen=True, eq=False)
class Evaluation:
    """On the test rows, or on the training rows if there are none. A row of `true` belongs to each of `rows`."""

    plain: Scores  # accuracy, or R² for regression
    fitting: Scores  # the same, or the AUC where accuracy would hide what was learned
    verdict: Verdict
    rows: Indices  # positions in the table
    confusions: list[NDArray[np.intp]]  # for each target; none for regression
    true: pd.DataFrame  # a column for each target
    predicted: pd.DataFrame
    miss: Array  # the probability given to wrong classes, or the distance from the true amounts in their spreads

    @property
    def tested(self) -> bool:
        return self.verdict != "untested"

    @property
    def score(self) -> float:
        return self.plain.network

    @property
    def linear_score(self) -> float:
        return self.plain.linear

    @property
    def constant_score(self) -> float:
        return self.plain.constant

    def worst(self, count: int) -> Indices:
        """The places among `rows` with the largest miss, the worst first."""
        return np.argsort(-self.miss, kind="stable")[:count]


def evaluate(model: Model, data: Dataset, progress: Progress | None = None) -> Evaluation:
    """`progress` hears from the training of the linear model."""
    tested, recipe = len(data.test_rows) > 0, data.recipe
    if _scales(model.recipe) != _scales(recipe):
        raise InputError("This model was trained on other data, whose numbers are on another scale. Use model.predict.")
    (X, Y), rows = (data.test, data.test_rows) if tested else (data.train, data.train_rows)
    h, linear = model.network.predict(X), fit_linear(data, progress).network.predict(X)
    constant = np.broadcast_to(data.train.Y.mean(axis=0), Y.shape)
    originals = np.unique(data.originals[rows], return_inverse=True)[1]
    truths, rivals = recipe.by_target(Y), [recipe.by_target(each) for each in (h, linear, constant)]
    pairs = list(zip(rivals[0], truths, strict=True))

    fitting = plain = _scores("accuracy" if recipe.is_classification else "r2", rivals, truths, originals)
    rare, confusions = len(rows), []
    if recipe.is_classification:
        confusions = [confusion(*pair) for pair in pairs]
        miss = np.mean([1 - probabilities(h)[np.arange(len(Y)), class_of(y)] for h, y in pairs], axis=0)
        lopsided = plain.constant >= LOPSIDED
        if tested and (lopsided or plain.network - plain.constant <= SLIGHT):
            some = slice(None, None, 1 + len(rows) // MOST_RANKED)
            ranked = _scores(
                "auc", [[h[some] for h in each] for each in rivals], [y[some] for y in truths], originals[some]
            )
            if lopsided or ranked.network - ranked.constant > ranked.margin_over_constant:
                fitting = ranked
                rare = max(len(np.unique(originals[class_of(y) != np.bincount(class_of(y)).argmax()])) for y in truths)
    else:
        miss = np.abs(h - Y).mean(axis=1)
    verdict = verdict_of(fitting, int(originals.max()) + 1, rare) if tested else "untested"
    return Evaluation(plain, fitting, verdict, rows, confusions, recipe.decode(Y), recipe.decode(h), miss)


def _scales(recipe: Recipe) -> list[object]:
    """What gives X and Y their meaning."""
    encoders = recipe.inputs + recipe.outputs
    return [(each.mean, each.spread) if isinstance(each, Scale) else each.labels for each in encoders]


def verdict_of(scores: Scores, rows: int, rare: int) -> Verdict:
    """`rows` were tested, copies aside, and `rare` of them are not of the commonest class."""
    chance = max(scores.constant, 0)
    if rows < FEWEST_ROWS:
        return "too few"
    if rare < FEWEST_RARE:
        return "too few rare"
    if scores.linear - scores.network > scores.margin and scores.linear > chance:
        return "linear"
    if scores.network <= chance:
        return "nothing"
    if scores.network - scores.constant <= scores.margin_over_constant and scores.network - chance < (1 - chance) / 2:
        return "luck"
    return "network" if scores.network - scores.linear > scores.margin else "close"


def _scores(measure: Measure, rivals: list[list[Array]], truths: list[Array], originals: Indices) -> Scores:
    estimate = {"accuracy": _accuracy, "auc": _auc, "r2": _r_squared}[measure]
    by_target = [list(map(estimate, answers, truths, strict=True)) for answers in rivals]
    network, linear, constant = map(_mean, by_target)
    margins = network.margin(linear, originals), network.margin(constant, originals)
    return Scores(measure, network.value, linear.value, constant.value, *margins, [each.value for each in by_target[0]])


def _mean(estimates: list[Estimate]) -> Estimate:
    return Estimate(float(np.mean([each.value for each in estimates])), np.mean([each.errors for each in estimates], 0))


def _accuracy(h: Array, Y: Array) -> Estimate:
    right = class_of(h) == class_of(Y)
    return Estimate(float(right.mean()), (right - right.mean()) / len(Y))


def _r_squared(h: Array, Y: Array) -> Estimate:
    losses = (h - Y)[:, 0] ** 2 / (Y.var() or 1.0)
    return Estimate(r_squared(h, Y), (losses.mean() - losses) / len(Y))


def _auc(h: Array, Y: Array) -> Estimate:
    """The mean over the classes of each one's AUC against the rest, with DeLong's errors."""
    classes, chances, estimates = class_of(Y), probabilities(h), []
    present = np.unique(classes)
    for k in present[len(present) <= 2 :]:  # of two classes, either gives the same
        shares, member = placements(chances[:, k], classes == k), classes == k
        area = float(shares[member].mean())
        estimates.append(Estimate(area, (shares - area) / np.where(member, member.sum(), (~member).sum())))
    return _mean(estimates) if estimates else Estimate(0.5, np.zeros(len(Y)))
