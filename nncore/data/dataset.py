"""From a table to examples. The rows are split first, and all that is learned comes from the training rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.data import limits
from nncore.data.encoding import Categories, Encoder, Scale, spellings
from nncore.data.grid import Indices
from nncore.data.recipe import Recipe, inputs_of
from nncore.data.roles import ROLES, Reason, Use, propose_use, resemblance
from nncore.data.split import split, strata_of
from nncore.data.table import Table
from nncore.data.target import TASKS, Task, propose_target, propose_task
from nncore.data.words import listed, spans
from nncore.inputs import Examples, choice, number, whole
from nncore.messages import InputError, Message

MOST_CATEGORIES = 200  # of one column
FEWEST_ROWS = 4


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    recipe: Recipe
    uses: dict[str, Use]  # of every column but the target
    train: Examples
    test: Examples
    train_rows: Indices  # positions in table.frame
    test_rows: Indices
    notes: list[Message]  # all that was left out, merged or filled in
    warnings: list[Message]  # reasons to doubt a good score

    @classmethod
    def from_table(
        cls,
        table: Table | pd.DataFrame,
        target: str | None = None,
        seed: int = 0,
        test_share: float = 0.2,
        *,
        task: str | None = None,
        roles: Mapping[str, str] | None = None,
    ) -> Self:
        """Proposes whatever is not given. `roles` maps a column to "number", "category" or "ignore"."""
        table = Table.of(table)
        target = propose_target(table) if target is None else table.column(target)
        task = propose_task(target, table.frame[target]) if task is None else choice(TASKS, task, "task")
        if number(test_share, "test_share", positive=True) >= 1:
            raise InputError("test_share must be below 1.")
        notes: list[Message] = []
        warnings: list[Message] = []

        classes = task == "classification"
        rows, y, labels = _answers(table, target, classes, notes)
        kept, aside = split(strata_of(y, classes), test_share, whole(seed, "seed", 0))
        train, test = rows[kept], rows[aside]
        output = labels or Scale.learn(target, y[kept])
        if isinstance(output, Scale):
            Y = output.encode(y)
        else:
            Y = np.eye(len(output.labels))[y][:, int(len(output.labels) == 2) :]

        uses = _uses(table, target, roles or {}, train, y[kept], classes, warnings)
        notes += _left_out(uses)
        used = {name: name for name, use in uses.items() if use.role != "ignore"}
        limits.check_inputs(len(rows), len(used))
        inputs = tuple(_encoder(table, name, uses[name], train, notes) for name in used)
        X_train, X_test = np.split(inputs_of(table, inputs, used, np.concatenate([train, test]), notes), [len(train)])
        numeric_classes = classes and is_numeric_dtype(table.frame[target])
        recipe = Recipe(inputs, output, tuple(table.names), table.header, numeric_classes)
        examples = Examples(X_train, Y[kept]), Examples(X_test, Y[aside])
        return cls(table, recipe, uses, *examples, train, test, notes, warnings)

    @property
    def target(self) -> str:
        return self.recipe.output.column

    @property
    def features(self) -> list[str]:
        return [encoder.column for encoder in self.recipe.inputs]

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def classes(self) -> list[str]:
        """Empty for regression."""
        return self.recipe.classes

    @property
    def input_names(self) -> list[str]:
        """A name for each column of X."""
        return self.recipe.input_names

    @property
    def output_names(self) -> list[str]:
        """A name for each column of Y."""
        return self.recipe.output_names


def _answers(
    table: Table, target: str, classes: bool, notes: list[Message]
) -> tuple[Indices, np.ndarray, Categories | None]:
    """The rows that have a target; for each, its amount or the number of its class; and the classes."""
    column = table.frame[target]
    if not classes or is_numeric_dtype(column):
        column = pd.Series(table.numbers(target, notes))
    known = column.notna().to_numpy()
    if known.sum() < FEWEST_ROWS:
        raise InputError(
            "Learning needs at least {least} rows with a usable value of “{target}”; there are {count}.",
            least=FEWEST_ROWS,
            target=target,
            count=int(known.sum()),
        )
    if not known.all():
        notes.append(Message("Left out rows with no target. Lines: {lines}.", lines=spans(table.lines[~known])))
    rows, column = np.flatnonzero(known), column[known]
    distinct = column.nunique()
    labels = Categories.learn(target, column) if classes and distinct <= 10 * limits.MAX_CLASSES else None
    distinct = len(labels.labels) if labels else distinct
    if distinct < 2:
        raise InputError("“{target}” is the same in every row, so there is nothing to learn.", target=target)
    if not classes:
        return rows, column.to_numpy(), None
    if labels is None or distinct > min(limits.MAX_CLASSES, len(rows) - 1):
        raise InputError(
            "“{target}” has {count:,} different values, too many to be classes. Choose another target.",
            target=target,
            count=distinct,
        )
    y = labels.index(column)
    notes += _merged(target, column)
    if lone := [name for name, size in zip(labels.labels, np.bincount(y), strict=True) if size == 1]:
        notes.append(Message("Classes with one row are trained on, but not tested: {classes}.", classes=listed(lone)))
    return rows, y, labels


def _uses(
    table: Table,
    target: str,
    roles: Mapping[str, str],
    train: Indices,
    y: np.ndarray,
    classes: bool,
    warnings: list[Message],
) -> dict[str, Use]:
    chosen = {table.column(name): choice(ROLES, role, "role") for name, role in roles.items()}
    uses: dict[str, Use] = {}
    alike = []
    for j, name in enumerate(table.names):
        if name == target:
            continue
        column = table.frame[name]
        if name in chosen:
            uses[name] = Use(chosen[name], "chosen" if chosen[name] == "ignore" else None)
        else:
            uses[name] = propose_use(name, column, train, first_unnamed=j == 0 and not table.header)
            if j == 0 and table.header and name == "column 1" and column.is_unique and column.dtype.kind != "f":
                uses[name] = Use("ignore", "row number")  # the index that pandas and R write
        if uses[name].role != "ignore" and (likeness := resemblance(column.iloc[train], y, classes)):
            alike.append(name)
            if likeness == "copy" and name not in chosen:
                uses[name] = Use("ignore", "copy")

    if all(use.role == "ignore" for use in uses.values()):
        # With nothing else to go on, the 1, 2, 3, … beside an amount is the x of a curve.
        spare = "copy" if classes else "row number"
        for name in [name for name, use in uses.items() if use.reason == spare]:
            uses[name] = Use("number" if is_numeric_dtype(table.frame[name]) else "category")
    if all(use.role == "ignore" for use in uses.values()):
        raise InputError(
            "No column is left to predict “{target}” from: the others are identifiers, dates, free text or constant.",
            target=target,
        )
    for name in alike[:5]:
        if uses[name].role == "ignore":
            warnings.append(Message("“{column}” copies the target, so it was left out.", column=name))
        else:
            warnings.append(
                Message("“{column}” alone gives the target away. Leave it out if it is not known first.", column=name)
            )
    return uses


def _encoder(table: Table, name: str, use: Use, train: Indices, notes: list[Message]) -> Encoder:
    if use.role == "number":
        return Scale.learn(name, table.numbers(name, [])[train])
    labels = table.written(name)
    encoder = Categories.learn(name, labels.iloc[train], MOST_CATEGORIES)
    if not encoder.labels:
        raise InputError("“{column}” has no values in the training rows.", column=name)
    notes += _merged(name, labels)
    if len(encoder.labels) == MOST_CATEGORIES:
        notes.append(
            Message("Only the {most} commonest values of “{column}” count.", most=MOST_CATEGORIES, column=name)
        )
    return encoder


def _merged(name: str, values: pd.Series) -> list[Message]:
    merged = [" = ".join(counts) for counts in spellings(values).values() if len(counts) > 1]
    note = Message("In “{column}”, these spellings count as one: {values}.", column=name, values=listed(merged))
    return [note] if merged else []


def _left_out(uses: dict[str, Use]) -> list[Message]:
    def because(*reasons: Reason) -> str:
        return listed(name for name, use in uses.items() if use.reason in reasons)

    notes = [
        Message("Left out as identifiers or row numbers: {columns}.", columns=because("identifier", "row number")),
        Message("Left out as empty or constant: {columns}.", columns=because("empty", "constant")),
        Message("Left out as dates or times: {columns}.", columns=because("date")),
        Message("Left out as free text: {columns}.", columns=because("text")),
    ]
    return [note for note in notes if note.values["columns"]]
