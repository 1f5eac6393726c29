"""How a model does on the test rows, beside what a simpler answer would have scored."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nncore.data.dataset import Dataset
from nncore.data.grid import Indices
from nncore.fitting import fit_linear
from nncore.inputs import Array
from nncore.metrics import accuracy, class_of, confusion, r_squared
from nncore.model import Model, probabilities
from nncore.run import Progress


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Scores are accuracy, or R² for regression. Series have a value for each test row."""

    score: float
    linear_score: float
    constant_score: float  # of always answering the training rows' commonest class, or their mean
    margin: float  # two standard errors of score − linear_score: a smaller difference could be luck
    confusion: NDArray[np.intp] | None  # None for regression
    true: pd.Series
    predicted: pd.Series
    miss: Array  # the probability given to wrong classes, or the distance from the true amount

    def worst(self, count: int) -> Indices:
        """The test rows with the largest miss, the worst first."""
        return np.argsort(-self.miss, kind="stable")[:count]


def evaluate(model: Model, data: Dataset, progress: Progress | None = None) -> Evaluation:
    """`progress` hears from the training of the linear model."""
    X, Y = data.test
    h, linear = model.network.predict(X), fit_linear(data, progress).network.predict(X)
    constant = np.broadcast_to(data.train.Y.mean(axis=0), Y.shape)
    true, predicted = data.recipe.decode(Y), data.recipe.decode(h)
    if data.classes:
        score, counts = accuracy, confusion(h, Y)
        miss = 1 - probabilities(h)[np.arange(len(Y)), class_of(Y)]
        gain = (class_of(h) == class_of(Y)).astype(float) - (class_of(linear) == class_of(Y))
    else:
        score, counts = r_squared, None
        true = pd.Series(data.table.numbers(data.target, [])[data.test_rows], name=data.target)
        miss = np.abs(predicted - true).to_numpy()
        gain = ((linear - Y) ** 2 - (h - Y) ** 2) / (Y.var() or 1.0)
    margin = float(2 * gain.std() / np.sqrt(len(Y)))
    return Evaluation(score(h, Y), score(linear, Y), score(constant, Y), margin, counts, true, predicted, miss)
