"""The cache and the jobs that let a class share one machine."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from cachetools import LRUCache

import nncore as nn
from nncore.translation import Locale, locale, using
from ui import jobs
from ui.jobs import cache


def test_identical_requests_are_computed_once():
    calls, release = [], threading.Event()

    @jobs.cached
    def slow(x):
        calls.append(x)
        release.wait(30)
        return [x]

    with ThreadPoolExecutor(8) as pool:
        answers = [pool.submit(slow, 3) for _ in range(8)]
        release.set()
    assert [answer.result() for answer in answers] + [slow(3)] == [[3]] * 9
    assert calls == [3]


def test_no_language_leaks_through_the_cache():
    spoken = jobs.cached(lambda: locale().language)
    assert [using(Locale(code))(spoken)() for code in ("zh-Hant", "en", "zh-Hans")] == ["zh-Hant", "en", "zh-Hans"]


def test_a_shared_result_is_computed_once_for_all_languages():
    made = jobs.shared(lambda: object())
    assert using(Locale("zh-Hant"))(made)() is made()


def test_the_cache_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(cache, "_cache", LRUCache(5_000_000, getsizeof=cache._cache.getsizeof))
    megabyte = jobs.cached(lambda n: nn.Examples(np.zeros(125_000)[:10], np.zeros(1)))  # a view keeps all alive
    for n in range(20):
        megabyte(n)
    assert len(cache._cache) == 4


def test_an_error_reaches_the_visitor_and_is_not_kept():
    outcomes = iter([None, 7])

    @jobs.cached
    def flaky():
        return next(outcomes) or nn.Network([])

    with pytest.raises(nn.InputError):
        flaky()
    assert flaky() == 7


def endless():
    while True:
        jobs.tick()


def test_a_long_job_lets_a_short_one_through_and_ends_when_nobody_waits(monkeypatch):
    monkeypatch.setattr("ui.jobs.job.ABANDONED", 60)
    job = jobs.start(endless)
    assert jobs.run(lambda: "quick") == "quick"
    assert not job.done.is_set()
    job.wanted_at -= 120
    assert job.done.wait(30)
    assert job.abandoned


def test_forgetting_an_upload_drops_only_its_results():
    calls = []
    noted = jobs.cached(lambda source: calls.append(source))
    for _ in range(2):
        noted(("own", "token-a")), noted(("own", "token-b"))
        jobs.forget("token-a")
    assert [token for _, token in calls] == ["token-a", "token-b", "token-a"]
