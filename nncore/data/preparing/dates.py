"""Dates as amounts: which order a column writes its dates in."""

import numpy as np
import pandas as pd

from nncore.data.lists import label
from nncore.data.spelling import days
from nncore.messages import InputError

# As `spelling.days` leaves a date: its parts, a space between them. "" is a time of day.
DAY_FIRST, MONTH_FIRST = ("%d %m %Y", "%d %m %y"), ("%m %d %Y", "%m %d %y")
WITH_NAMES = ("%b %d %Y", "%b %d %y", "%d %b %Y", "%d %b %y", "%b %Y", "%b %y", "%Y %b", "%d %b")
PLAIN = ("%Y %m %d", "%Y %m", "%m %Y", *WITH_NAMES, "%Y%m%d", "")
ORDERS = {"date": DAY_FIRST + MONTH_FIRST + PLAIN, "day first": DAY_FIRST + PLAIN, "month first": MONTH_FIRST + PLAIN}
SAMPLE = 400  # cells


def order_of(name: str, column: pd.Series, role: str) -> str:
    """The order that reads the most cells. Of two that read as many, the one that spaces them more evenly."""
    known = column.dropna()
    run = known.iloc[: SAMPLE // 2]
    cells = [label(cell) for cell in [*run, *known.iloc[:: 1 + 2 * len(known) // SAMPLE]]]

    def merit(order: str) -> tuple[int, float]:
        read = np.array([days(cell, order) for cell in cells])
        steps = np.diff(read[: len(run)])
        steps = np.abs(steps[np.isfinite(steps) & (steps != 0)])
        return int(np.isfinite(read).sum()), -float(steps.std() / steps.mean()) if len(steps) else 0.0

    fitting = [order for order in ORDERS[role] if any(np.isfinite(days(cell, order)) for cell in cells[:5])]
    if not fitting:
        raise InputError("The values of “{column}” cannot be read as dates.", column=name)
    return max(fitting, key=merit)
