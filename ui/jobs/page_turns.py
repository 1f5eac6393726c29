"""Pages are drawn one at a time, in the order in which they were asked for. Together, each takes a quarter longer."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ui.jobs.turns import Turns

_turns = Turns(most_overdue=math.inf)  # no number of slow pages may hold up the rest
_here = threading.local()


@contextmanager
def drawing() -> Iterator[None]:
    _here.ticket = _turns.take(used=1)
    try:
        yield
    finally:
        _turns.give_back(vars(_here).pop("ticket"))


@contextmanager
def waiting() -> Iterator[None]:
    """Lets other pages be drawn meanwhile. Afterwards this one goes on ahead of those that have not begun."""
    if is_drawing := hasattr(_here, "ticket"):
        _turns.give_back(_here.ticket)
    try:
        yield
    finally:
        if is_drawing:
            _here.ticket = _turns.take(used=0)
