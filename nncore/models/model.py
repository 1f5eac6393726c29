"""A network together with the recipe that feeds it, so that it can answer for rows as people write them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from nncore.arrays import Array, Indices, Mask
from nncore.data import limits
from nncore.data.lists import spans
from nncore.data.preparing.encoding import Categories
from nncore.data.preparing.new_rows import NewRows, Remark, read_like
from nncore.data.preparing.recipe import Recipe
from nncore.data.reading.files import FileLike, read_bytes
from nncore.data.reading.formats import File
from nncore.data.reading.header import column_names
from nncore.data.reading.table import Table
from nncore.messages import InputError, Message
from nncore.network import Network
from nncore.training.metrics import probabilities

Rows = Table | pd.DataFrame | File | FileLike
MOST_REMARKS = 3  # on one row


@dataclass(frozen=True)
class History:
    """How the network of a model was trained."""

    lam: float
    validated: bool  # or else λ is the largest that still let it learn every row
    rows: int  # that it was trained on
    steps: list[int] = field(default_factory=list)
    train_costs: list[float] = field(default_factory=list)  # J at those steps, without the penalty
    test_costs: list[float] = field(default_factory=list)  # measured afterwards, for looking at


class Predictions(NamedTuple):
    frame: pd.DataFrame  # every row and cell as it was given, then the answers, and then any remarks
    answers: list[str]  # the names of the added columns: each prediction, and its classes' probabilities
    notes: list[Message]  # all that was skipped, filled in or not recognised
    remarks: str | None  # the name of the column that says why a row has no answer, or a doubtful one
    lines: Indices  # each row's line in the file
    answered: Mask


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    recipe: Recipe
    history: History | None = None  # a loaded model has none

    def read(self, rows: Rows) -> Table:
        """A table to predict from, read as the training file was."""
        if isinstance(rows, pd.DataFrame):
            return Table.from_frame(rows)
        return read_like(self.recipe, rows if isinstance(rows, Table | File) else File(read_bytes(rows)))

    def predict(self, rows: Rows) -> pd.Series | pd.DataFrame:
        """A class or an amount for each row of the table; with several targets, a column for each.

        Columns may come in any order, and the target need not be there. A row in another unit gets NaN.
        """
        new = NewRows.of(self.recipe, self.read(rows))
        answers, refused = self.recipe.decode(self._outputs(new.X)), _any(new.refusals, len(new.X))
        if refused.all():
            raise InputError("{problem}", problem=new.refusals[0].text)
        answers = answers[~refused].reindex(answers.index)
        answers = answers.set_axis(rows.index) if isinstance(rows, pd.DataFrame) else answers
        return answers if answers.shape[1] > 1 else answers.iloc[:, 0]

    def predictions(self, rows: Rows, say: Callable[[Message], str] = str) -> Predictions:
        """Every row as it was given, with its answers or the reason why it has none. `say` words the reasons."""
        table = self.read(rows)
        new = NewRows.of(self.recipe, table)
        refusals = [
            *new.refusals,
            Remark(new.empty & ~_any(new.refusals, len(new.X)), Message("The row has none of the model's inputs.")),
        ]
        refused = _any(refusals, len(new.X))
        names, values = self._answers(self._outputs(new.X))
        given = rows.set_axis(pd.Index(table.lines)) if isinstance(rows, pd.DataFrame) else table.as_given()
        added = [_where(column, ~refused).set_axis(pd.Index(table.lines)).reindex(given.index) for column in values]

        reasons = refusals + [Remark(remark.rows & ~refused, remark.text) for remark in new.remarks]
        remarks = pd.Series(_sentences(reasons, len(new.X), say), table.lines, "str").reindex(given.index)
        for skipped in table.skipped:
            remarks[remarks.index.isin(skipped.lines)] = say(skipped.reason)
        extra = [remarks] if remarks.notna().any() else []
        headings = column_names([*map(str, given.columns), *names, *["remark"] * len(extra)])
        frame = pd.concat([given, *added, *extra], axis=1).set_axis(headings, axis=1).reset_index(drop=True)

        lines, answered, notes = given.index.to_numpy(), added[0].notna().to_numpy(), table.file_notes + new.notes
        if not answered.all():
            notes.insert(
                0, Message("Some rows have no answer, and say why. Lines: {lines}.", lines=spans(lines[~answered]))
            )
        answers = headings[given.shape[1] :][: len(names)]
        return Predictions(frame, answers, notes, headings[-1] if extra else None, lines, answered)

    def _outputs(self, X: Array) -> Array:
        limits.check_outputs(len(X), self.network.sizes[-1])
        return self.network.predict(X)

    def _answers(self, h: Array) -> tuple[list[str], list[pd.Series]]:
        """The predictions, and then the probabilities of their classes."""
        outputs = self.recipe.outputs
        names = [f"predicted {encoder.column}" for encoder in outputs]
        values = [column for _, column in self.recipe.decode(h).items()]
        for encoder, part in zip(outputs, self.recipe.by_target(h), strict=True):
            if isinstance(encoder, Categories):
                names += [f"P({name})" for name in (encoder.names if outputs[1:] else encoder.labels)]
                values += map(pd.Series, probabilities(part).T)
        return names, values


def _any(remarks: Iterable[Remark], rows: int) -> Mask:
    return np.any([np.zeros(rows, bool), *(remark.rows for remark in remarks)], axis=0)


def _where(column: pd.Series, known: Mask) -> pd.Series:
    """With gaps in the other rows. The class 1 does not become 1.0."""
    return (column.astype("Int64") if column.dtype.kind == "i" else column).where(known)


def _sentences(remarks: Iterable[Remark], rows: int, say: Callable[[Message], str]) -> np.ndarray:
    """For each row, the first few remarks on it, or None."""
    sentences, counts = np.full(rows, "", object), np.zeros(rows, int)
    for remark in remarks:
        sentences[remark.rows & (counts == MOST_REMARKS)] += " …"
        sentences[remark.rows & (counts > 0) & (counts < MOST_REMARKS)] += " " + say(remark.text)
        sentences[remark.rows & (counts == 0)] = say(remark.text)
        counts += remark.rows
    sentences[counts == 0] = None
    return sentences
