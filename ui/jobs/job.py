"""Jobs take short turns, show a progress bar when they are slow, and stop when nobody is waiting for them any more."""

import math
import os
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st
from threadpoolctl import threadpool_limits

from nncore.formulas.text import _
from nncore.translation import in_this_locale
from ui.jobs import page_turns
from ui.jobs.memory_queue import MemoryQueue
from ui.jobs.turns import SLICE, Turns

POLL = 0.25  # seconds between updates of a progress bar
BUSY_POLL = 1.0  # or hundreds of bars would take the time that their jobs need
BUSY = 50  # jobs that are running or waiting for their turn
ABANDONED = 2.0  # seconds without a visitor after which a job stops

# BLAS's own threads spin while they wait, and would take the processor from the server. SciPy's start later.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
threadpool_limits(1, "blas")

_turns = Turns()
_memory = MemoryQueue()
_here = threading.local()
_unfinished: set[Job[Any]] = set()


class Abandoned(BaseException):
    """Unwinds a job that nobody is waiting for."""


class Job[T]:
    def __init__(self, function: Callable[[], T], need: int = 0, patient: bool = False) -> None:
        """`need` is the memory that it takes, in bytes. A `patient` job goes on with nobody waiting for it."""
        self.share: float | None = None
        self.preview: Any = None  # a result so far, if the job offers one
        self.ahead = 0  # how many large jobs it is waiting for
        self.done = threading.Event()
        self.wanted_at = math.inf if patient else time.monotonic()
        self.waiters: set[int] = set()
        self.abandoned = False
        self._news = threading.Condition()  # of a preview, or of the end
        self._used = need / 1e9  # so that small work also gets the first turns
        self._parts: set[Job[Any]] = set()  # the jobs that it has asked for
        self.want()
        if not current():  # a part of another job is counted with that
            _unfinished.add(self)
        threading.Thread(target=self._run, args=(in_this_locale(function), need), daemon=True).start()

    def _run(self, function: Callable[[], T], need: int) -> None:
        _here.job = self
        self._error: BaseException | None = None
        self._ticket = threading.Event()
        try:
            with _memory.admitted(need, self._end_if_unwanted):
                self._take_turn()
                self._value = function()
        except BaseException as error:  # handed to whoever is waiting
            self._error = error
            traceback.clear_frames(error.__traceback__)  # which hold all that it was working on
        finally:
            _turns.give_back(self._ticket)
            _unfinished.discard(self)
            while self._parts:
                self._parts.pop().waiters.discard(id(self))
            self.done.set()
            self.offer(self.preview)

    def _take_turn(self) -> None:
        self._ticket = _turns.take(self._used)
        self._since = time.monotonic()
        self._end_if_unwanted()

    def _end_if_unwanted(self, ahead: int = 0) -> None:
        self.ahead = ahead
        with self._news:
            self.abandoned |= not self.waiters and page_turns.caught_up_to() - self.wanted_at > ABANDONED
        if self.abandoned:
            raise Abandoned

    def want(self) -> bool:
        """Keeps it going for a while longer, or as long as the job that asks. False if it is too late for that."""
        with self._news:
            if whole := current():
                whole._parts.add(self)
                self.waiters.add(id(whole))
            self.wanted_at = max(self.wanted_at, time.monotonic())
            return not self.abandoned and not self.done.is_set()

    def stop(self) -> None:
        """It ends at its next `tick`."""
        self.abandoned = True

    def offer(self, preview: object) -> None:
        with self._news:
            self.preview = preview
            self._news.notify_all()

    def seconds(self) -> float:
        """How long its turns have lasted. Only the job itself may ask."""
        return self._used + time.monotonic() - self._since

    def pause(self) -> None:
        if time.monotonic() - self._since > SLICE:
            self.stand_aside(lambda: None)

    def stand_aside(self, meanwhile: Callable[[], object]) -> None:
        """Gives up its turn, and queues for another afterwards."""
        self._used = self.seconds()
        _turns.give_back(self._ticket)
        meanwhile()
        self._take_turn()

    def _wait_for(self, condition: Callable[[], bool]) -> bool:
        with self._news:
            return self._news.wait_for(lambda: self.done.is_set() or condition(), BUSY_POLL if is_busy() else POLL)

    @contextmanager
    def _awaited(self) -> Iterator[None]:
        self.waiters.add(threading.get_ident())
        try:
            with page_turns.waiting():
                yield
        finally:
            self.want()
            self.waiters.discard(threading.get_ident())

    def wait(
        self, label: str | None = None, until: Callable[[], bool] = bool, bar: Any = None, delay: float = 0
    ) -> bool:
        """Shows progress, in `bar` or else the page's own, until the job ends or `until()` holds. Says if it ended."""
        bar, shown, due = bar or getattr(_here, "bar", None), False, time.monotonic() + delay
        with self._awaited():
            while not self._wait_for(until):
                if bar and time.monotonic() < due:
                    bar.empty()  # drawing is where Streamlit interrupts the script of a visitor who has moved on
                elif bar:
                    shown = True
                    queued = self.ahead and _("Waiting for memory. Large files ahead: {count}.", count=self.ahead)
                    busy = is_busy() and _("The server is busy. Computations waiting: {count}.", count=len(_unfinished))
                    bar.progress(min(self.share or 0.0, 1.0), queued or busy or label or _("Working…"))
        if bar and shown:
            bar.empty()
        return self.done.is_set()

    def result(self, label: str | None = None) -> T:
        """Waits for it, if need be."""
        self.wait(label)
        if self._error:
            raise self._error
        return self._value


def current() -> Job[Any] | None:
    """The job that this thread is running."""
    return getattr(_here, "job", None)


def result_of[T](found: T | Job[T]) -> T:
    return found.result() if isinstance(found, Job) else found


def is_busy() -> bool:
    return len(_unfinished) >= BUSY


def place_progress_bar() -> None:
    """Once a run. A bar that came and went among a page's elements would make Streamlit remount them."""
    _here.bar = st.container(key="progress").empty()


def tick(share: float | None = None) -> None:
    """Call this often from slow work: it moves the progress bar, lets others run, and ends abandoned work."""
    if job := current():
        job.share = job.share if share is None else share
        job.pause()


def background[T](function: Callable[[], T], need: int = 0) -> Job[T]:
    """A job that outlasts reruns and reloads, until it is stopped."""
    return Job(function, need, patient=True)


def run[T](function: Callable[[], T], label: str | None = None, need: int = 0) -> T:
    """Computes without caching. A job that `need`s much memory, in bytes, waits until there is enough."""
    return Job(function, need).result(label)
