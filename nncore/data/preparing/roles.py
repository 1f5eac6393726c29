"""What each column is good for: an input as numbers, categories or dates, or nothing."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from nncore.arrays import Indices
from nncore.data.reading.table import Table
from nncore.data.spelling import key

Role = Literal["number", "category", "date", "day first", "month first", "ignore"]
Reason = Literal["empty", "constant", "row number", "identifier", "date", "text", "copy", "target", "chosen"]
ROLES: dict[str, Role] = {role: role for role in get_args(Role)}

IDENTIFIER_NAME = re.compile(
    r"(?:^|[\W_])(?i:id|uuid|guid)(?:$|[\W_\d])|[a-z](?:Id|ID)$|(?:编号|編號|序号|序號|学号|學號)$"
    r"|^(?i:(?:user|customer|patient|passenger|student|row|record|order|item|employee|sample)[ _]?(?:id|no|number)"
    r"|(?:s|sl|sr|serial)?[. _]*no\.?|nr\.?|#|idx|index|row|rownames|unnamed: \d+|sample code number)$"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    rf"(?i)(?:\d{{4}}[-/.年]\d\d?(?:[-/.月]\d\d?|月|$)|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?/\d{{4}}$|\d\d?:\d\d"
    rf"|\d\d?[- ]{MONTH}(?:[- ,]+\d\d|$)|(?:[a-z]+,? )?{MONTH}[- ]\d)"
)
DATE_NAME = re.compile(r"(?:^|[\W_])(?i:day|date|datetime|timestamp)(?:$|[\W_])|[a-z]Date$|日期")
YEARS = (1500, 2100)
FEW_ROWS = 5  # in fewer than these, no pattern means anything


class Use(NamedTuple):
    role: Role
    reason: Reason | None = None  # why a column is left out


def propose_uses(table: Table, names: Iterable[str], rows: Indices) -> dict[str, Use]:
    """Judges columns by the given rows. Only numbering, a mark of the file and not of its data, looks at all rows."""
    nameless = table.names[0] if not table.header or table.names[0] == "column 1" else None
    uses = {name: _use(name, table.frame[name], rows, name == nameless) for name in names}
    if table.header and nameless in uses and (index := table.frame[nameless]).is_unique and index.dtype.kind != "f":
        uses[nameless] = Use("ignore", "row number")  # the index that pandas and R write
    return uses


def is_flag(column: pd.Series | np.ndarray) -> bool:
    """One mark, such as 1 or x, and otherwise blanks: too many of them to be slips."""
    values = np.asarray(column[pd.notna(column)])
    return bool(0 < len(values) <= 0.95 * len(column) and (values == values[0]).all())


def _use(name: str, column: pd.Series, rows: Indices, first_unnamed: bool) -> Use:
    if is_numeric_dtype(column):
        return _use_of_numbers(name, column.to_numpy(), rows, first_unnamed)
    values = column.iloc[rows].dropna()
    distinct = values.unique()
    if not len(values):
        return Use("ignore", "empty")
    if len(distinct) < 10 and len(set(map(key, distinct))) == 1 and len(values) > 0.95 * len(rows):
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
        return Use("category") if is_flag(column[rows]) else Use("ignore", "constant")
    if DATE_NAME.search(name) and values.min() > 10_000:  # 20240131, or days or seconds since some epoch
        return Use("ignore", "date")
    if (values != np.round(values)).any():
        return Use("number")
    is_year = YEARS[0] <= values.min() and values.max() <= YEARS[1] and not IDENTIFIER_NAME.search(name)
    if _counts_rows(column) and not is_year:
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
