"""Identical requests are computed once, and kept in a cache that is bounded in bytes."""

import sys
import threading
from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from nncore.translation import locale
from ui.jobs.job import Job, current

P = ParamSpec("P")
T = TypeVar("T")

CACHE_BYTES = 256_000_000

_lock = threading.RLock()
_jobs: WeakValueDictionary[Hashable, Job[Any]] = WeakValueDictionary()  # each is held by its thread until it ends
_cache: LRUCache[Any, tuple[Any, int]] = LRUCache(CACHE_BYTES, getsizeof=lambda entry: entry[1])


def cached(function: Callable[P, T], scope: Callable[[], Hashable] = locale) -> Callable[P, T]:
    """Shares a function's results among visitors of the same locale. Its arguments must be hashable, it must
    not call Streamlit, and nobody may change what it returns."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        found = _find(scope(), partial(function, *args, **kwargs))
        return found.result() if isinstance(found, Job) else found

    return call


def shared(function: Callable[P, T]) -> Callable[P, T]:
    """As `cached`, for results that hold no words, and so suit every visitor."""
    return cached(function, lambda: None)


def start(function: Callable[..., T], *args: Any, **kwargs: Any) -> T | Job[T]:
    """The cached result, or else the job that is computing it."""
    return _find(locale(), partial(function, *args, **kwargs))


def _find(scope: Hashable, call: partial[T]) -> T | Job[T]:
    key = call.func.__module__, call.func.__qualname__, scope, call.args, tuple(sorted(call.keywords.items()))
    with _lock:
        if key in _cache:
            return _cache[key][0]
        if not current():  # a job that waited for another would hold up its turn
            job = _jobs.get(key)
            if not job or not job.want():
                job = _jobs[key] = Job(lambda: _keep(key, call()))
            return job
    return _keep(key, call())


def _keep(key: Hashable, value: T) -> T:
    size = weigh(value) + 2000  # and the key
    with _lock:
        if size <= CACHE_BYTES // 2:
            _cache[key] = value, size
    return value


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
