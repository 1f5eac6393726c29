"""All real computing goes through here, so that a class can share one laptop.

Identical requests are computed once, and kept in a cache that is bounded in bytes. Jobs take short turns,
show a progress bar when they are slow, and stop when nobody is waiting for them any more.
"""

import math
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np
import streamlit as st
from cachetools import LRUCache
from threadpoolctl import threadpool_limits

from nncore.formulas.text import _
from nncore.translation import in_this_locale, locale
from ui.jobs.memory_queue import MemoryQueue
from ui.jobs.turns import SLICE, Turns

P = ParamSpec("P")
T = TypeVar("T")

CACHE_BYTES = 256_000_000
POLL = 0.25  # seconds between updates of a progress bar
ABANDONED = 2.0  # seconds without a visitor after which a job stops


class Abandoned(BaseException):
    """Unwinds a job that nobody is waiting for."""


class Job(Generic[T]):
    def __init__(self, function: Callable[[], T], key: Hashable | None, need: int = 0, patient: bool = False) -> None:
        """`need` is the memory that it takes, in bytes. A `patient` job goes on with nobody waiting for it."""
        self.share: float | None = None
        self.draft: T | None = None  # a result so far, if the job offers one
        self.ahead = 0  # how many large jobs it is waiting for
        self.done = threading.Event()
        self.wanted_at = math.inf if patient else time.monotonic()
        self.waiters: set[int] = set()
        self.abandoned = False
        self._used = need / 1e9  # so that small work also gets the first turns
        work = in_this_locale(function)
        threading.Thread(target=self._run, args=(work, key, need), daemon=True).start()

    def _run(self, function: Callable[[], T], key: Hashable | None, need: int) -> None:
        _here.job = self
        self._error: BaseException | None = None
        self._ticket = threading.Event()
        try:
            with _memory.admitted(need, self._end_if_unwanted):
                self._take_turn()
                self._value = function()
            if key is not None:
                _keep(key, self._value)
        except BaseException as error:  # handed to whoever is waiting
            self._error = error
            traceback.clear_frames(error.__traceback__)  # which hold all that it was working on
        finally:
            _turns.give_back(self._ticket)
            with _lock:
                if _jobs.get(key) is self:
                    del _jobs[key]
            self.done.set()

    def _take_turn(self) -> None:
        self._ticket = _turns.take(self._used)
        self._since = time.monotonic()
        self._end_if_unwanted()

    def _end_if_unwanted(self, ahead: int = 0) -> None:
        self.ahead = ahead
        with _lock:
            self.abandoned |= not self.waiters and time.monotonic() - self.wanted_at > ABANDONED
        if self.abandoned:
            raise Abandoned

    def stop(self) -> None:
        """It ends at its next `tick`."""
        self.abandoned = True

    def pause(self) -> None:
        if (spent := time.monotonic() - self._since) > SLICE:
            self._used += spent
            _turns.give_back(self._ticket)
            self._take_turn()

    def wait(self, label: str | None = None, until: Callable[[], bool] = bool, bar: Any = None) -> bool:
        """Shows progress, in `bar` or else the page's own, until the job ends or `until()` holds. Says if it ended."""
        bar, shown = bar or getattr(_here, "bar", None), False
        self.waiters.add(threading.get_ident())
        try:
            while not self.done.wait(POLL) and not until():
                if bar:  # drawing is also where Streamlit interrupts the script of a visitor who has moved on
                    shown = True
                    queued = self.ahead and _("Waiting for memory. Large files ahead: {count}.", count=self.ahead)
                    bar.progress(min(self.share or 0.0, 1.0), queued or label or _("Working…"))
        finally:
            self.wanted_at = max(self.wanted_at, time.monotonic())
            self.waiters.discard(threading.get_ident())
        if bar and shown:
            bar.empty()
        return self.done.is_set()

    def result(self) -> T:
        if self._error:
            raise self._error
        return self._value


# BLAS's own threads spin while they wait, and would take the processor from the server. SciPy's start later.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
threadpool_limits(1, "blas")

_lock = threading.RLock()
_turns = Turns()
_memory = MemoryQueue()
_here = threading.local()
_jobs: dict[Hashable, Job[Any]] = {}
_cache: LRUCache[Any, tuple[Any, int]] = LRUCache(CACHE_BYTES, getsizeof=lambda entry: entry[1])


def place_progress_bar() -> None:
    """Once a run. A bar that came and went among a page's elements would make Streamlit remount them."""
    _here.bar = st.container(key="progress").empty()


def tick(share: float | None = None) -> None:
    """Call this often from slow work: it moves the progress bar, lets others run, and ends abandoned work."""
    if job := getattr(_here, "job", None):
        job.share = job.share if share is None else share
        job.pause()


def offer(draft: object) -> None:
    """Publishes a result so far, for a page that uses `start`."""
    if job := getattr(_here, "job", None):
        job.draft = draft


def background(function: Callable[[], T], need: int = 0) -> Job[T]:
    """A job that outlasts reruns and reloads, until it is stopped."""
    return Job(function, None, need, patient=True)


def run(function: Callable[[], T], label: str | None = None, need: int = 0) -> T:
    """Computes without caching. A job that `need`s much memory, in bytes, waits until there is enough."""
    job = Job(function, None, need)
    job.wait(label)
    return job.result()


def start(function: Callable[..., T], *args: Any, **kwargs: Any) -> "T | Job[T]":
    """The cached result, or else the job that is computing it."""
    return _start(_key(function, locale(), args, kwargs), partial(function, *args, **kwargs))


def _start(key: Hashable, function: Callable[[], T]) -> "T | Job[T]":
    with _lock:
        if key in _cache:
            return _cache[key][0]
        if key not in _jobs or _jobs[key].abandoned:
            _jobs[key] = Job(function, key)
        _jobs[key].wanted_at = time.monotonic()
        return _jobs[key]


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Shares a function's results among visitors of the same locale. Its arguments must be hashable, it must
    not call Streamlit, and nobody may change what it returns."""
    return _cached(function, locale)


def _cached(function: Callable[P, T], scope: Callable[[], Hashable]) -> Callable[P, T]:
    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        key = _key(function, scope(), args, kwargs)
        if hasattr(_here, "job"):  # already taking turns
            with _lock:
                entry = _cache.get(key)
            return entry[0] if entry else _keep(key, function(*args, **kwargs))
        found = _start(key, partial(function, *args, **kwargs))
        if not isinstance(found, Job):
            return found
        found.wait()
        return found.result()

    return call


def shared(function: Callable[P, T]) -> Callable[P, T]:
    """As `cached`, for results that hold no words, and so suit every visitor."""
    return _cached(function, lambda: None)


def forget(token: str) -> None:
    """Drops every result that was computed from the upload with this token."""
    with _lock:
        for key in [key for key in list(_cache) if token in repr(key)]:
            _cache.pop(key, None)


def weigh(value: object, seen: set[int] | None = None) -> int:
    """Roughly how many bytes `value` keeps alive."""
    seen = set() if seen is None else seen
    if id(value) in seen or (callable(value) and not isinstance(value, tuple)):  # a CostFunction holds examples
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return 128 + (value.nbytes if value.base is None else weigh(value.base, seen))
    if hasattr(value, "memory_usage"):  # pandas counts for itself
        return sys.getsizeof(value)
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple | set) else ()
    return sys.getsizeof(value) + sum(weigh(part, seen) for part in [*parts, *getattr(value, "__dict__", {}).values()])


def _key(
    function: Callable[..., object], scope: Hashable, args: tuple[object, ...], kwargs: dict[str, Any]
) -> Hashable:
    return function.__module__, function.__qualname__, scope, args, tuple(sorted(kwargs.items()))


def _keep(key: Hashable, value: T) -> T:
    size = weigh(value) + 2000  # and the key
    with _lock:
        if size <= CACHE_BYTES // 2:
            _cache[key] = value, size
    return value
