"""What each column is good for: an input as numbers, an input as categories, or nothing."""

import re
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.data.grid import Indices
from nncore.data.words import key

Role = Literal["number", "category", "ignore"]
Reason = Literal["empty", "constant", "row number", "identifier", "date", "text", "copy", "chosen"]
ROLES: dict[str, Role] = {"number": "number", "category": "category", "ignore": "ignore"}

IDENTIFIER_NAME = re.compile(
    r"(?:^|[\W_])(?i:id|uuid|guid)(?:$|[\W_\d])|[a-z](?:Id|ID)$|(?:编号|編號|序号|序號|学号|學號)$"
    r"|^(?i:(?:user|customer|patient|passenger|student|row|record|order|item|employee|sample)[ _]?(?:id|no|number)"
    r"|(?:s|sl|sr|serial)?[. _]*no\.?|nr\.?|#|idx|index|row|rownames|unnamed: \d+|sample code number)$"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    rf"(?i)(?:\d{{4}}[-/.年]\d\d?(?:[-/.月]\d\d?|月|$)|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?:\d\d"
    rf"|\d\d?[- ]{MONTH}(?:[- ,]+\d\d|$)|(?:[a-z]+,? )?{MONTH}[- ]\d)"
)
DATE_NAME = re.compile(r"(?:^|[\W_])(?i:day|date|datetime|timestamp)(?:$|[\W_])|[a-z]Date$|日期")
FEW_ROWS = 5  # in fewer than these, no pattern means anything


class Use(NamedTuple):
    role: Role
    reason: Reason | None = None  # why a column is left out


def propose_use(name: str, column: pd.Series, rows: Indices, *, first_unnamed: bool = False) -> Use:
    """Judges a column by the given rows. Only numbering, a mark of the file and not of its data, looks at all rows."""
    if is_numeric_dtype(column):
        return _use_of_numbers(name, column.to_numpy(), rows, first_unnamed)
    values = column.iloc[rows].dropna()
    distinct = values.unique()
    if not len(values):
        return Use("ignore", "empty")
    if len(distinct) < 10 and len(set(map(key, distinct))) == 1 and len(values) == len(rows):
        return Use("ignore", "constant")
    if values.iloc[:200].str.match(DATE).mean() > 0.8:
        return Use("ignore", "date")
    named = IDENTIFIER_NAME.search(name) and len(distinct) > min(20, len(values) / 2)
    if named or len(distinct) == len(values) >= FEW_ROWS or len(distinct) > max(20, len(values) / 2):
        return Use("ignore", "text" if values.iloc[:200].str.contains(" ").mean() > 0.5 else "identifier")
    return Use("category")


def _use_of_numbers(name: str, column: np.ndarray, rows: Indices, first_unnamed: bool) -> Use:
    values = column[rows]
    values = values[np.isfinite(values)]
    if not len(values):
        return Use("ignore", "empty")
    if values.min() == values.max():
        return Use("ignore", "constant")
    if DATE_NAME.search(name) and values.min() > 10_000:  # 20240131, or days or seconds since some epoch
        return Use("ignore", "date")
    if (values != np.round(values)).any():
        return Use("number")
    if _counts_rows(column):
        return Use("ignore", "row number")
    if found := IDENTIFIER_NAME.search(name):
        distinct = len(np.unique(values))
        if distinct > min(20, len(values) / 2):
            return Use("ignore", "identifier")
        return Use("category" if "id" in found[0].lower() else "number")
    if first_unnamed and len(np.unique(values)) > 0.9 * len(values) >= 20 and np.median(values) >= 100_000:
        return Use("ignore", "identifier")
    return Use("number")


def _counts_rows(column: np.ndarray) -> bool:
    """1, 2, 3, …: in order with a few breaks or restarts, or shuffled."""
    values = column[np.isfinite(column)]
    if len(values) < FEW_ROWS or max(values.max(), -values.min()) > 2**53:
        return False
    if np.mean(np.diff(values) == 1) > 0.97 - 0.2 * (np.diff(values) > 0).all() and np.ptp(values) > len(values) / 4:
        return True
    return len(values) >= 10 and np.ptp(values) == len(values) - 1 and len(np.unique(values)) == len(values)


def resemblance(column: pd.Series, target: np.ndarray, classes: bool) -> Literal["copy", "close"] | None:
    """Whether a column is the target under another name, or all but gives it away. Both hold training rows only."""
    known = column.notna().to_numpy()
    if known.sum() < max(10, len(known) / 2):
        return None
    values, target = column[known], target[known]
    if classes:
        # A few rows rule out nearly every column, and cheaply.
        for size in (200, len(values)):
            codes, distinct = pd.factorize(values.iloc[:size])
            if len(np.unique(codes * (target.max() + 1) + target[:size])) > len(distinct):
                return None
        if 5 * len(distinct) > len(values):
            return None
        return "copy" if len(distinct) == len(np.unique(target)) and len(values) >= 20 else "close"
    if not is_numeric_dtype(values):
        return None
    if np.array_equal(values, target):
        return "copy"
    with np.errstate(all="ignore"):
        return "close" if abs(np.corrcoef(values, target)[0, 1]) > 0.9999 else None
