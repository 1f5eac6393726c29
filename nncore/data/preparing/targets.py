"""From the columns to be predicted to Y. Several columns are several outputs, unless they are one-hot."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.arrays import Indices, Mask
from nncore.data import limits
from nncore.data.lists import listed, spans
from nncore.data.preparing.encoding import Categories, Encoder, Scale, merged
from nncore.data.preparing.roles import is_flag
from nncore.data.reading.table import Table
from nncore.data.spelling import Style, key
from nncore.messages import InputError, Message

Task = Literal["classification", "regression"]
TASKS: dict[str, Task] = {"classification": "classification", "regression": "regression"}

CLASS_NAME = re.compile(r"labels?|class(es)?|class[ _]?label|digit|类别|類別|标签|標籤|分类|分類")
ONE_OF_SEVERAL = re.compile(r"(y|out|output|target|label|class|response)(?:[ _.]?\d\d?|(?<!^y)[ _.]\D.*)")
FEWEST_ROWS = 4


def propose_task(name: str, column: pd.Series) -> Task:
    """Numbers are classes when they look like codes: a few values that recur."""
    if not is_numeric_dtype(column):
        return "classification"
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    if len(values) <= 2:
        return "classification"
    whole, recurrence = bool((values == np.round(values)).all()), counts.mean()
    if whole and len(values) <= limits.MAX_CLASSES:
        balanced = counts.min() >= max(5, 0.7 * recurrence) and values[0] in (0, 1) and (np.diff(values) == 1).all()
        if balanced or CLASS_NAME.fullmatch(key(name)) or (values[-1] - values[0] < 10 and recurrence >= 2.5):
            return "classification"
    return "classification" if len(values) <= 5 and recurrence >= 5 else "regression"


def raised(column: pd.Series) -> Mask | None:
    """Where a column of 0 and 1, of False and True, or of one mark and blanks says yes. None for any other."""
    if column.iloc[:50].nunique() > 2 or len(values := column.dropna().unique()) > 2:
        return None
    if is_flag(column):
        return column.notna().to_numpy()
    yes = [value for value in values if key(value) in ("1", "true")]
    return (column == yes[0]).to_numpy() if yes and {"0", "false"} & set(map(key, values)) else None


def is_one_hot(frame: pd.DataFrame) -> bool:
    """Whether each row raises one column. A few may raise none, and then have no class."""
    flags = [flag for _, column in frame.items() if (flag := raised(column)) is not None]
    counts = np.sum(flags, axis=0)
    return len(flags) == frame.shape[1] > 1 and bool(counts.max() == 1 and counts.mean() > 0.98)


def dummy_blocks(frame: pd.DataFrame) -> list[tuple[str, ...]]:
    """The runs of neighbouring columns of which no row raises two: one-hot, perhaps less one column."""
    blocks: list[list[str]] = [[]]
    taken = np.zeros(len(frame), bool)
    for name, column in frame.items():
        flag = raised(column)
        if flag is None or (taken & flag).any():
            blocks, taken = [*blocks, []], np.zeros(len(frame), bool)
        if flag is not None:
            blocks[-1].append(str(name))
            taken |= flag
    return [tuple(block) for block in blocks if len(block) > 1 and len(frame) >= 4 * len(block)]


def families(frame: pd.DataFrame) -> list[tuple[str, ...]]:
    """The columns that are targets together or not at all: one-hot blocks, and Y1 with Y2."""
    named: dict[str, list[str]] = {}
    keys = set(map(key, frame.columns))
    for name in frame.columns:
        if found := ONE_OF_SEVERAL.fullmatch(key(name)):
            named.setdefault(found[1], []).append(name)
    if {f"x{key(name)[1:]}" for name in named.get("y", ())} == {name for name in keys if re.fullmatch(r"x.?\d+", name)}:
        before = list(frame.columns[-len(named.get("y", ())) :]) != named.get("y")
        named = {stem: names for stem, names in named.items() if stem != "y" or not before}  # the corners of a box
    blocks = [block for block in dummy_blocks(frame) if is_one_hot(frame[list(block)])]
    return blocks + [tuple(names) for names in named.values() if len(names) > 1 and tuple(names) not in blocks]


class Answers(NamedTuple):
    """One target in the rows that have all of them."""

    name: str
    y: np.ndarray  # amounts, or the numbers of classes
    classes: Categories | None
    style: Style = Style()

    def encoder(self, train: Indices) -> Encoder:
        return self.classes or Scale.learn(self.name, self.y[train], self.style)


def answers_of(
    table: Table, targets: Sequence[str], task: Task | None, notes: list[Message]
) -> tuple[Indices, list[Answers]]:
    """The rows that have every target, and those targets."""
    frame = table.frame[list(targets)]
    if task != "regression" and is_one_hot(frame):
        flags = np.array([raised(frame[name]) for name in targets]).T
        stems = {re.sub(r"[ _.=][^ _.=]*$", "", name) for name in targets}  # species_cat and species_dog
        name = stem if len(stems) == 1 and len(stem := stems.pop()) > 2 else "class"
        notes.append(Message("These one-hot columns are one target: {columns}.", columns=listed(targets)))
        rows = _rows(table, np.any(flags, axis=1), name, notes)
        limits.check_outputs(len(rows), len(targets))
        return rows, [Answers(name, flags[rows].argmax(axis=1), Categories(name, tuple(targets)))]

    tasks = {task or propose_task(name, frame[name]) for name in targets}
    if len(tasks) > 1 and not all(is_numeric_dtype(frame[name]) for name in targets):
        raise InputError("Targets must be all classes or all amounts, and {names} are not.", names=listed(targets))
    classes = "regression" not in tasks
    read = {name: _values(table, name, classes, notes) for name in targets}
    known = np.all([column.notna() for column, _ in read.values()], axis=0)
    rows = _rows(table, known, str(listed(targets)), notes)
    found = [_answers(name, column[known], style, classes, notes) for name, (column, style) in read.items()]
    limits.check_outputs(len(rows), sum(len(each.classes.labels) if each.classes else 1 for each in found))
    return rows, found


def _values(table: Table, name: str, classes: bool, notes: list[Message]) -> tuple[pd.Series, Style]:
    column = table.frame[name]
    if classes and is_flag(column):
        notes.append(Message("In “{column}”, a blank counts as a class of its own.", column=name))
        is_zero = is_numeric_dtype(column) and column.max() == 0
        return column.fillna(int(is_zero) if is_numeric_dtype(column) else "(blank)"), Style()
    if classes and not is_numeric_dtype(column):
        return column, Style()
    numbers, style = table.numbers(name, notes)
    if not is_numeric_dtype(column) and 2 * np.isfinite(numbers).sum() < column.count():
        raise InputError(
            "“{target}” holds text, such as “{example}”, so it cannot be an amount. Predict it as classes.",
            target=name,
            example=listed(column[np.isnan(numbers)].dropna()[:1]),
        )
    return pd.Series(numbers), style


def _rows(table: Table, known: Mask, target: str, notes: list[Message]) -> Indices:
    if known.sum() < FEWEST_ROWS:
        raise InputError(
            "Learning needs at least {least} rows with a usable value of “{target}”; there are {count}.",
            least=FEWEST_ROWS,
            target=target,
            count=int(known.sum()),
        )
    if not known.all():
        notes.append(Message("Left out rows with no target. Lines: {lines}.", lines=spans(table.lines[~known])))
    return np.flatnonzero(known)


def _answers(name: str, column: pd.Series, style: Style, classes: bool, notes: list[Message]) -> Answers:
    distinct = column.nunique()
    labels = Categories.learn(name, column) if classes and distinct <= 10 * limits.MAX_CLASSES else None
    distinct = len(labels.labels) if labels else distinct
    if distinct < 2 and (same := merged(name, column)):
        raise InputError("{problem}", problem=Message("{spellings} That leaves nothing to learn.", spellings=same[0]))
    if distinct < 2:
        raise InputError("“{target}” is the same in every row, so there is nothing to learn.", target=name)
    if not classes:
        return Answers(name, column.to_numpy(), None, style)
    if labels is None or distinct > min(limits.MAX_CLASSES, max(len(column) - 1, 16)):  # a decoder has one a row
        raise InputError(
            "“{target}” has {count:,} different values, too many to be classes. Choose another target.",
            target=name,
            count=distinct,
        )
    notes += merged(name, column)
    return Answers(name, labels.index(column), labels)
