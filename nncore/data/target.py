"""Which column to predict, and whether it holds classes or amounts."""

import re
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.data.limits import MAX_CLASSES
from nncore.data.roles import propose_use
from nncore.data.table import Table
from nncore.data.words import key
from nncore.messages import InputError

Task = Literal["classification", "regression"]
TASKS: dict[str, Task] = {"classification": "classification", "regression": "regression"}

CLASS_NAME = re.compile(r"labels?|class(es)?|class[ _]?label|digit|类别|類別|标签|標籤|分类|分類")
SURE_NAME = re.compile(rf"{CLASS_NAME.pattern}|target|outcome|survived|diagnosis|species|churn|目标|目標")
LIKELY_NAME = re.compile(
    r"y|output|result|response|variety|quality|attrition|exited|mpg|medv|rings|(sale|selling)?[ _]?price|结果|結果"
)
SAMPLE_ROWS = 5_000


def propose_task(name: str, column: pd.Series) -> Task:
    """Numbers are classes when a few values recur."""
    if not is_numeric_dtype(column):
        return "classification"
    values, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    whole, rows = bool((values == np.round(values)).all()), counts.sum()
    if len(values) <= 2 or (len(values) <= (20 if whole else 10) and rows >= (2.5 if whole else 5) * len(values)):
        return "classification"
    balanced = counts.min() >= max(5, 0.7 * counts.mean()) and values[0] in (0, 1) and (np.diff(values) == 1).all()
    many = whole and len(values) <= MAX_CLASSES and (balanced or CLASS_NAME.fullmatch(key(name)))
    return "classification" if many else "regression"


def propose_target(table: Table) -> str:
    """A column named like a target; else the last, unless one of the first two stands out as the classes."""
    frame = table.frame
    if frame.shape[1] < 2:
        raise InputError("The table has only one column. Check the separator.")
    rows = np.unique(np.linspace(0, len(frame) - 1, SAMPLE_ROWS).astype(int))
    names = table.names
    if len(names) > 60:  # in a wide table, the target is near an end or is named
        names = [name for j, name in enumerate(names) if min(j, len(names) - j) < 30 or SURE_NAME.fullmatch(key(name))]
    unnamed = None if table.header else names[0]
    uses = {name: propose_use(name, frame[name], rows, first_unnamed=name == unnamed) for name in names}
    usable = [name for name in names if uses[name].role != "ignore"]
    usable = usable or [name for name in names if uses[name].reason == "row number"] or names

    def classes(name: str) -> int:
        """How many classes a column would have; 0 if it would not make good classes."""
        column = frame[name].iloc[rows]
        shares = column.value_counts(normalize=True)
        fits = 2 <= len(shares) <= 50 and propose_task(name, column) == "classification"
        return len(shares) if fits and (shares.max() < 0.9 or len(shares) == 2) else 0

    first, last = usable[:2], usable[-1]
    for pattern in (SURE_NAME, LIKELY_NAME):
        named = [name for name in usable if pattern.fullmatch(key(name))]
        if "x" in map(key, usable[:-1]) and last not in named:  # x and y are then coordinates
            named = [name for name in named if key(name) != "y"]
        if named:
            return last if last in named else min(named, key=lambda name: frame[name].nunique())
    if frame.shape[1] > 60 and last != names[-1] and classes(first[0]):  # pictures end in constant pixels
        return first[0]
    texts = [name for name in usable if not is_numeric_dtype(frame[name])]
    stands_out = classes(last) == 2 or [name for name in usable if name not in texts and classes(name)] == [last]
    if len(texts) == 1 and texts[0] in first and classes(texts[0]) and not stands_out:
        return texts[0]
    if classes(last):
        # Where every column is a code, as in a questionnaire, a first one with two values beats a last one with many.
        codes = len(usable) > 3 and len(texts) in (0, len(usable)) and all(frame[n].nunique() <= 20 for n in usable)
        return first[0] if codes and classes(first[0]) == 2 and classes(last) > 4 else last
    if not texts and classes(first[0]) and (len(usable) > 30 or not any(map(classes, usable[1:]))):
        return first[0]
    return last
