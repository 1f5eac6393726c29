"""From a table to examples. The rows are split first, and all that is learned comes from the training rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from nncore.arrays import Array, Examples, Indices
from nncore.data.lists import label, listed, spans
from nncore.data.preparing import leaks
from nncore.data.preparing.copies import is_truth_table, originals
from nncore.data.preparing.encoding import Categories, Encoder, Scale
from nncore.data.preparing.features import choose_uses, learn_input, left_out
from nncore.data.preparing.guess import Candidate, rank_targets
from nncore.data.preparing.recipe import Recipe, encode, places
from nncore.data.preparing.roles import ROLES, Use
from nncore.data.preparing.split import split, strata_of
from nncore.data.preparing.targets import TASKS, Answers, Task, answers_of
from nncore.data.reading.table import Table
from nncore.messages import InputError, Message
from nncore.problems.problem import Problem
from nncore.validation import by_column, choice, number, whole

TEST_SHARE = 0.2
FEWEST_TO_SPLIT = 20  # rows


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    recipe: Recipe
    uses: dict[str, Use]  # of every column but the targets
    train: Examples
    test: Examples
    train_rows: Indices  # positions in table.frame
    test_rows: Indices
    originals: Indices  # for each row of the table, the position of the first of its copies, or its own
    copies: int  # how many rows repeat an earlier one
    is_tiny: bool  # too small to spare any rows for testing
    runners_up: list[Candidate] | None  # None unless the target is a guess
    giveaways: list[str]  # the inputs from which the target follows by a simple rule
    extreme_rows: Indices  # those whose targets outweigh all the others
    notes: list[Message]  # all that was left out, merged or filled in
    warnings: list[Message]  # reasons to doubt the score

    @classmethod
    def from_table(
        cls,
        table: Table | pd.DataFrame,
        target: str | Sequence[str] | None = None,
        seed: int = 0,
        test_share: float | None = None,
        *,
        task: str | None = None,
        roles: Mapping[str, str] | None = None,
    ) -> Self:
        """Proposes whatever is not given. `roles` maps a column to "number", "category", "date" or "ignore"."""
        table, seed = Table.of(table), whole(seed, "seed", 0)
        if test_share is not None and number(test_share, "test_share") >= 1:
            raise InputError("test_share must be below 1.")
        chosen = {table.column(name): choice(ROLES, role, "role") for name, role in by_column(roles, "roles").items()}
        targets, *runners_up = rank_targets(table) if target is None else [_named(table, target)]
        notes: list[Message] = []
        rows, answers = answers_of(table, targets, None if task is None else choice(TASKS, task, "task"), notes)
        strata = strata_of(answers[0].y, answers[0].classes is not None)

        # What counts as a copy depends on the inputs, and those are chosen on the training rows. So a first split
        # chooses them, and if that shows copies or a truth table, the rows are split and the inputs chosen again.
        share = test_share if test_share is not None else TEST_SHARE * (len(rows) >= FEWEST_TO_SPLIT)
        train, test = split(strata, share, seed)
        uses = choose_uses(table, targets, answers, chosen, rows, train)
        inputs = table.frame[[name for name, use in uses.items() if use.role != "ignore"]]
        firsts, copies = originals(inputs, rows, [each.y for each in answers])
        distinct = firsts == np.arange(len(rows))
        too_few = len(rows) < FEWEST_TO_SPLIT or distinct.sum() < FEWEST_TO_SPLIT / 2
        is_tiny = not test_share and bool(too_few or is_truth_table(inputs, rows))
        if copies.any() or is_tiny:
            train, test = split(strata, 0 if is_tiny else share, seed, firsts)
            uses = choose_uses(table, targets, answers, chosen, rows, train[distinct[train]])

        notes += left_out(table, uses) + _split_notes(table.lines[rows[copies]], answers, len(test) > 0)
        encoders, X = _inputs(table, uses, rows[train], rows[test], notes)
        outputs = tuple(each.encoder(train) for each in answers)
        Y = [_outputs(outputs, answers, part) for part in (train, test)]
        file = tuple(table.names), table.header, table.encoding, table.separator, table.sheet
        giveaways, extreme_rows, warnings = _doubts(table, uses, answers, rows, train[distinct[train]], is_tiny)
        in_table = np.arange(len(table.frame))
        in_table[rows] = rows[firsts]
        return cls(
            table,
            Recipe(encoders, outputs, targets, *file),
            uses,
            Examples(X[: len(train)], Y[0]),
            Examples(X[len(train) :], Y[1]),
            rows[train],
            rows[test],
            in_table,
            int(copies.sum()),
            is_tiny,
            runners_up if target is None else None,
            giveaways,
            extreme_rows,
            notes,
            warnings,
        )

    @property
    def targets(self) -> list[str]:
        return list(self.recipe.targets)

    @property
    def target(self) -> str:
        """The first, if there are several."""
        return self.recipe.targets[0]

    @property
    def features(self) -> list[str]:
        return [encoder.column for encoder in self.recipe.inputs]

    @property
    def task(self) -> Task:
        return "classification" if self.recipe.is_classification else "regression"

    @property
    def classes(self) -> list[str]:
        """Empty for regression, and for several targets."""
        return self.recipe.classes

    @property
    def input_names(self) -> list[str]:
        """A name for each column of X."""
        return self.recipe.input_names

    @property
    def output_names(self) -> list[str]:
        """A name for each column of Y."""
        return self.recipe.output_names

    def as_problem(self) -> Problem:
        """For the teaching pages. A tiny table keeps its own numbers there, so that they can be followed by hand."""
        recipe, train, first = self.recipe, self.train, self.recipe.outputs[0]
        if self.is_tiny:
            train = Examples(train.X.copy(), train.Y.copy())
            for array, encoders, widths in [
                (train.X, recipe.inputs, [len(each.names) for each in recipe.inputs]),
                (train.Y, recipe.outputs, [len(each.output_names) for each in recipe.outputs]),
            ]:
                for encoder, place in zip(encoders, places(widths), strict=True):
                    if isinstance(encoder, Scale) and encoder.style.date is None:
                        values = self.table.numbers(encoder.column, [])[0][self.train_rows]
                        array[:, place] = replace(encoder, mean=0, spread=1).encode(values)
        return Problem(
            train,
            self.test if len(self.test_rows) else None,
            self.input_names,
            self.output_names,
            first.labels if isinstance(first, Categories) else (),
            targets={each.column: len(each.output_names) for each in recipe.outputs} if recipe.outputs[1:] else {},
        )


def _named(table: Table, target: str | Sequence[str]) -> Candidate:
    names = list(target) if pd.api.types.is_list_like(target) else [target]
    if not names:
        raise InputError("Choose at least one target.")
    return tuple(dict.fromkeys(map(table.column, names)))


def _split_notes(copies: Indices, answers: Sequence[Answers], tested: bool) -> list[Message]:
    notes = []
    if len(copies):
        notes.append(
            Message(
                "Copies of an earlier row, in every input and the target: {count:,}. "
                "Each stays with its original, in training or in the test. Lines: {lines}.",
                count=len(copies),
                lines=spans(copies),
            )
        )
    first = answers[0]
    if tested and first.classes and (lone := np.flatnonzero(np.bincount(first.y) == 1)).size:
        names = listed(first.classes.labels[k] for k in lone)
        notes.append(Message("Classes with one row are trained on, but not tested: {classes}.", classes=names))
    return notes


def _inputs(
    table: Table, uses: Mapping[str, Use], train: Indices, test: Indices, notes: list[Message]
) -> tuple[tuple[Encoder, ...], Array]:
    """The encoders, and X for the training rows followed by the test rows."""
    rows = np.concatenate([train, test])
    learned = [learn_input(table, name, use.role, train, notes) for name, use in uses.items() if use.role != "ignore"]
    encoders = tuple(encoder for encoder, _ in learned)
    flags = [encoder.column for encoder in encoders if isinstance(encoder, Categories) and encoder.is_flag]
    if flags:
        notes.append(Message("These are flags, in which a blank means no: {columns}.", columns=listed(flags)))
    if gaps := [
        each.column for each, values in learned if each.column not in flags and np.asarray(pd.isna(values))[rows].any()
    ]:
        notes.append(Message("Gaps were filled in: {columns}.", columns=listed(gaps)))
    return encoders, encode(encoders, (values.take(rows) for _, values in learned), len(rows))


def _outputs(encoders: Sequence[Encoder], answers: Sequence[Answers], rows: Indices) -> Array:
    blocks = [encoder.as_outputs(each.y[rows]) for encoder, each in zip(encoders, answers, strict=True)]
    return np.hstack(blocks)


def _doubts(
    table: Table, uses: Mapping[str, Use], answers: Sequence[Answers], rows: Indices, train: Indices, is_tiny: bool
) -> tuple[list[str], Indices, list[Message]]:
    """The inputs that give a target away, the rows with extreme targets, and all the reasons to doubt a score."""
    copies = [name for name, use in uses.items() if use.reason == "copy"]
    warnings = [Message("“{column}” copies the target, so it was left out.", column=name) for name in copies]
    train = train[:: 1 + len(train) // leaks.MOST_ROWS]
    inputs = table.frame[[name for name, use in uses.items() if use.role != "ignore"]].iloc[rows[train]]
    giveaways, extreme = dict[str, None](), rows[:0]
    for each in answers:
        sets = [] if is_tiny else leaks.giveaways(inputs, each.y[train], each.classes is not None)
        giveaways |= {name: None for names in sets for name in names}
        if alone := [names[0] for names in sets if len(names) == 1]:
            warnings.append(
                Message("“{column}” alone gives the target away.", column=alone[0])
                if len(alone) == 1
                else Message("Each of these alone gives the target away: {columns}.", columns=listed(alone))
            )
        warnings += [
            Message("Together, these give “{target}” away: {columns}.", target=each.name, columns=listed(names))
            for names in sets
            if len(names) > 1
        ]
        if not each.classes and len(far := leaks.extremes(each.y)):
            extreme = np.union1d(extreme, rows[far])
            warnings.append(
                Message(
                    "Extreme values of “{target}” outweigh all the others in the score: {values}. Lines: {lines}.",
                    target=each.name,
                    values=listed(map(label, each.y[far].tolist())),
                    lines=spans(table.lines[rows[far]]),
                )
            )
    return list(giveaways), extreme, warnings
