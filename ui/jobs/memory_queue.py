"""Work on large files waits until there is memory for it. The smallest goes first, and small work never waits."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BUDGET = 2_000_000_000  # bytes that large jobs may need together; one that needs more runs alone
SMALL = 100_000_000
BYTES_PER_BYTE = 10  # that reading takes, for each byte of an unpacked file
BYTES_PER_CELL = 32  # that preparing and training take


class MemoryQueue:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[int] = []
        self._running: list[int] = []

    @contextmanager
    def admitted(self, need: int, on_wait: Callable[[int], object]) -> Iterator[None]:
        """`on_wait` is told every so often how many jobs are ahead, and at last 0. It may raise to give up."""
        if need <= SMALL:
            yield
            return
        with self._changed:
            self._waiting.append(need)
            try:
                while need > min(self._waiting) or (self._running and sum(self._running) + need > BUDGET):
                    on_wait(len(self._running) + sum(other < need for other in self._waiting))
                    self._changed.wait(0.25)
            finally:
                self._waiting.remove(need)
                self._changed.notify_all()
            on_wait(0)
            self._running.append(need)
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(need)
                self._changed.notify_all()
