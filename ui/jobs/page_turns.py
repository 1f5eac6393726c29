"""Pages are drawn one at a time, in the order in which they were asked for. Together, each takes a quarter longer."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ui.jobs.turns import Turns

_turns = Turns(most_overdue=math.inf)  # no number of slow pages may hold up the rest
_here = threading.local()
_asked: dict[int, float] = {}  # by thread: since when each page has been queueing or drawing


@contextmanager
def drawing() -> Iterator[None]:
    _take(used=1)
    try:
        yield
    finally:
        _give_back()


@contextmanager
def waiting() -> Iterator[None]:
    """Lets other pages be drawn meanwhile. Afterwards this one goes on ahead of those that have not begun."""
    if is_drawing := hasattr(_here, "ticket"):
        _give_back()
    try:
        yield
    finally:
        if is_drawing:
            _take(used=0)


def caught_up_to() -> float:
    """The time before which every page has said what it needs. A later one may yet ask for any job."""
    return min([time.monotonic(), *_asked.values()])


def _take(used: float) -> None:
    _asked[threading.get_ident()] = time.monotonic()
    _here.ticket = _turns.take(used)


def _give_back() -> None:
    del _asked[threading.get_ident()]
    _turns.give_back(vars(_here).pop("ticket"))
