"""One computation at a time, in short turns.

Threads that all run NumPy at once fight over the interpreter, and everybody waits for seconds. Here the
job that has had the least time goes next, so a quick request never queues behind a long one. A semaphore would
go round in order, and slow every request by the number of visitors who are training.
"""

import heapq
import itertools
import threading
import time

SLICE = 0.02  # seconds after which a job offers its turn to others
PATIENCE = 0.25  # seconds after which a job that cannot pause, such as reading a file, loses its turn anyway
MOST_OVERDUE = 2  # such jobs at once; more would only slow each other


class Turns:
    def __init__(self, most_overdue: float = MOST_OVERDUE) -> None:
        self._most_overdue = most_overdue
        self._lock = threading.Lock()
        self._waiting: list[tuple[float, int, threading.Event]] = []
        self._order = itertools.count()
        self._holder: threading.Event | None = None
        self._since = 0.0
        self._overdue: set[threading.Event | None] = set()

    def take(self, used: float) -> threading.Event:
        """Waits for a turn, behind the jobs that have `used` less time. Returns the ticket to give back."""
        ticket = threading.Event()
        with self._lock:
            heapq.heappush(self._waiting, (used, next(self._order), ticket))
            if self._holder is None:
                self._pass_on()
        while not ticket.wait(PATIENCE):
            with self._lock:
                late = self._holder not in (None, ticket) and time.monotonic() - self._since > PATIENCE
                if late and len(self._overdue) < self._most_overdue:
                    self._overdue.add(self._holder)
                    self._pass_on()
        return ticket

    def give_back(self, ticket: threading.Event) -> None:
        with self._lock:
            self._overdue.discard(ticket)
            if self._holder is ticket:
                self._pass_on()

    def _pass_on(self) -> None:
        self._holder = heapq.heappop(self._waiting)[2] if self._waiting else None
        self._since = time.monotonic()
        if self._holder:
            self._holder.set()
