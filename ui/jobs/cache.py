"""Identical requests are computed once, and kept in a cache that is bounded in bytes."""

import sys
import threading
from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

from nncore.translation import locale
from ui.jobs.job import Job, current, result_of

CACHE_BYTES = 256_000_000
SAMPLE = 8  # items of a long list that are weighed for all, such as the snapshots of a run

_lock = threading.RLock()
_jobs: WeakValueDictionary[Hashable, Job[Any]] = WeakValueDictionary()  # each is held by its thread until it ends
_cache: LRUCache[Any, tuple[Any, int]] = LRUCache(CACHE_BYTES, getsizeof=lambda entry: entry[1])


def cached[**P, T](function: Callable[P, T], scope: Callable[[], Hashable] = locale) -> Callable[P, T]:
    """Shares a function's results among visitors of the same locale. Its arguments must be hashable, it must
    not call Streamlit, and nobody may change what it returns."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        # A job computes it in its own turn, since by waiting for another it would hold that up.
        return result_of(_find(scope(), partial(function, *args, **kwargs), is_apart=not current()))

    return call


def shared[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """As `cached`, for results that hold no words, and so suit every visitor."""
    return cached(function, lambda: None)


def start[T](function: Callable[..., T], *args: Any, **kwargs: Any) -> T | Job[T]:
    """The cached result, or else the job that is computing it."""
    return _find(locale(), partial(function, *args, **kwargs))


def start_shared[T](function: Callable[..., T], *args: Any) -> T | Job[T]:
    """As `start`, for a result that holds no words."""
    return _find(None, partial(function, *args))


def _find[T](scope: Hashable, call: partial[T], is_apart: bool = True) -> T | Job[T]:
    key = call.func.__module__, call.func.__qualname__, scope, call.args, tuple(sorted(call.keywords.items()))
    with _lock:
        if key in _cache:
            return _cache[key][0]
        if is_apart:
            job = _jobs.get(key)
            if not job or not job.want():
                job = _jobs[key] = Job(lambda: keep(key, call()))
            return job
    return keep(key, call())


def recall(key: Hashable) -> Any:
    """What was kept under the key, unless it has had to make room."""
    with _lock:
        return _cache.get(key, (None,))[0]


def keep[T](key: Hashable, value: T) -> T:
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
    if isinstance(value, list) and len(value) > 4 * SAMPLE:  # the first is weighed with all that they share
        first, some = weigh(value[0], seen), value[1 :: len(value) // SAMPLE]
        return sys.getsizeof(value) + first + len(value) * sum(weigh(part, seen) for part in some) // len(some)
    if hasattr(value, "memory_usage"):  # pandas counts for itself
        return sys.getsizeof(value)
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple | set) else ()
    return sys.getsizeof(value) + sum(weigh(part, seen) for part in [*parts, *getattr(value, "__dict__", {}).values()])
