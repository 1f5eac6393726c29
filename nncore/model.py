"""A network together with the recipe that feeds it, so that it can answer for rows as people write them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from nncore.data.header import column_names
from nncore.data.recipe import Recipe
from nncore.data.table import Table
from nncore.inputs import Array
from nncore.messages import Message
from nncore.network import Network


@dataclass(frozen=True)
class History:
    """How the network of a model was trained."""

    lam: float
    steps: list[int] = field(default_factory=list)
    train_costs: list[float] = field(default_factory=list)  # J at those steps, without the penalty
    test_costs: list[float] = field(default_factory=list)  # measured afterwards, for looking at


class Predictions(NamedTuple):
    frame: pd.DataFrame  # the table's columns as they were written, and then the answers
    answers: list[str]  # the names of the added columns: the prediction, and each class's probability
    notes: list[Message]  # all that was skipped, filled in or not recognised


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    recipe: Recipe
    history: History | None = None  # a loaded model has none

    def predict(self, table: Table | pd.DataFrame) -> pd.Series:
        """A class or an amount for each row. Columns may come in any order, and the target need not be there."""
        answers = self.recipe.decode(self.network.predict(self.recipe.encode(Table.of(table), [])))
        return answers.set_axis(table.index) if isinstance(table, pd.DataFrame) else answers

    def predictions(self, table: Table | pd.DataFrame) -> Predictions:
        """The table with its answers beside it, and what to know about them."""
        table = Table.of(table)
        notes = list(table.notes)
        h = self.network.predict(self.recipe.encode(table, notes))
        values = [*map(table.written, table.names), self.recipe.decode(h)]
        added = [f"predicted {self.recipe.output.column}"]
        if self.recipe.classes:
            values += list(probabilities(h).T)
            added += [f"P({name})" for name in self.recipe.classes]
        names = column_names([*table.names, *added])
        return Predictions(pd.DataFrame(dict(zip(names, values, strict=True))), names[-len(added) :], notes)


def probabilities(h: Array) -> Array:
    """A column for each class, even where two share one output."""
    return h if h.shape[1] > 1 else np.hstack([1 - h, h])
