"""Which columns a network is given, and an encoder for each."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.arrays import Array, Indices
from nncore.data import limits
from nncore.data.lists import label, listed
from nncore.data.preparing import dates
from nncore.data.preparing.encoding import Categories, Encoder, Scale, merged
from nncore.data.preparing.leaks import is_copy
from nncore.data.preparing.roles import Reason, Role, Use, propose_uses
from nncore.data.preparing.targets import Answers, families
from nncore.data.reading.table import Table
from nncore.data.spelling import Style, days
from nncore.messages import InputError, Message

MOST_CATEGORIES = 200  # of one column
SAMPLE_ROWS = 3_000
# With nothing else to go on, a date or the 1, 2, 3, … beside an amount is the x of a curve.
LAST_RESORTS: dict[bool, tuple[Reason, ...]] = {True: ("copy", "date"), False: ("date", "row number", "copy")}


def choose_uses(
    table: Table,
    targets: Sequence[str],
    answers: Sequence[Answers],
    roles: Mapping[str, Role],
    rows: Indices,
    train: Indices,
) -> dict[str, Use]:
    """The use of every column but the targets. `answers` are for `rows`, and `train` are places among those."""
    frame, classes = table.frame, answers[0].classes is not None
    names = [name for name in table.names if name not in targets]
    uses = propose_uses(table, names, rows[train])
    for family in families(frame.iloc[:: 1 + len(frame) // SAMPLE_ROWS]):
        if set(family) & set(targets):
            uses |= {name: Use("ignore", "target") for name in family if name in uses}
    trained, ys = rows[train], [each.y[train] for each in answers]
    for name in names:
        if name in roles:
            uses[name] = Use(roles[name], "chosen" if roles[name] == "ignore" else None)
        elif uses[name].role != "ignore" and any(is_copy(frame[name], trained, y, classes) for y in ys):
            uses[name] = Use("ignore", "copy")

    for spare in (*LAST_RESORTS[classes], "target"):
        if all(use.role == "ignore" for use in uses.values()):
            uses |= {name: _last_resort(frame[name], spare) for name, use in uses.items() if use.reason == spare}
    if all(use.role == "ignore" for use in uses.values()):
        raise InputError(
            "No column is left to predict “{target}” from: all are identifiers, free text, constant or left out.",
            target=listed(targets),
        )
    limits.check_inputs(len(rows), sum(use.role != "ignore" for use in uses.values()))
    return uses


def _last_resort(column: pd.Series, reason: Reason) -> Use:
    if is_numeric_dtype(column):
        return Use("date" if reason == "date" and column.dropna().between(1500_01_01, 2100_01_01).all() else "number")
    return Use("date" if reason == "date" else "category")


def learn_input(
    table: Table, name: str, role: Role, train: Indices, notes: list[Message]
) -> tuple[Encoder, Array | pd.Series]:
    """An encoder that has seen only the rows `train`, and the values in all rows that it is to encode."""
    if role == "category":
        labels = table.written(name)
        return _categories(name, labels, train, notes), labels
    values, style = table.numbers(name, notes) if role == "number" else _days(table, name, role, notes)
    return Scale.learn(name, values[train], style), values


def _categories(name: str, labels: pd.Series, train: Indices, notes: list[Message]) -> Categories:
    encoder = Categories.learn(name, labels.iloc[train], MOST_CATEGORIES)
    if not encoder.labels:
        raise InputError("“{column}” has no values in the training rows.", column=name)
    notes += merged(name, labels)
    if len(encoder.labels) == MOST_CATEGORIES:
        notes.append(
            Message("Only the {most} commonest values of “{column}” count.", most=MOST_CATEGORIES, column=name)
        )
    return encoder


def _days(table: Table, name: str, role: Role, notes: list[Message]) -> tuple[Array, Style]:
    cells = table.written(name)
    order, (codes, distinct) = dates.order_of(name, cells, role), pd.factorize(cells)
    values = np.array([*(days(label(cell), order) for cell in distinct.tolist()), np.nan])
    if order:
        known = np.flatnonzero(np.isfinite(values))
        at = int(known[min(1, len(known) - 1)])  # the first is too often 01/01, which shows no order
        read = date(1970, 1, 1) + timedelta(int(values[at] // 1))
        notes.append(
            Message(
                "“{column}” is an input as a date: {cell} is {date}.", column=name, cell=label(distinct[at]), date=read
            )
        )
    return values[codes], Style(date=order)


def left_out(table: Table, uses: Mapping[str, Use]) -> list[Message]:
    def because(*reasons: Reason) -> list[str]:
        return [name for name, use in uses.items() if use.reason in reasons]

    notes = []
    if names := because("identifier", "row number"):
        notes.append(Message("Left out as identifiers or row numbers: {columns}.", columns=listed(names)))
    if names := because("empty", "constant"):
        notes.append(Message("Left out as empty or constant: {columns}.", columns=listed(names)))
        notes += [
            note
            for name in names
            if not is_numeric_dtype(table.frame[name])
            for note in merged(name, table.frame[name])
        ]
    if names := because("date"):
        notes.append(Message("Left out as dates or times: {columns}.", columns=listed(names)))
    if names := because("text"):
        notes.append(Message("Left out as free text: {columns}.", columns=listed(names)))
    if names := because("target"):
        notes.append(Message("Left out as other columns of the target: {columns}.", columns=listed(names)))
    return notes
