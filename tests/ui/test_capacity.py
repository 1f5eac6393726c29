"""The memory that is left, in a container too, and what a newcomer meets when the server is full."""

import threading
from types import SimpleNamespace

import pytest
from streamlit.testing.v1 import AppTest

from ui import jobs
from ui.shell import capacity

GB = 10**9


@pytest.mark.parametrize(
    ("files", "free"),
    [
        ({}, 8 * GB),
        ({"memory.max": "max", "memory.current": GB, "memory.stat": "anon 5"}, 8 * GB),
        ({"memory.max": 64 * GB, "memory.current": GB, "memory.stat": "anon 5"}, 8 * GB),
        ({"memory.max": 4 * GB, "memory.current": 3 * GB, "memory.stat": f"anon 5\ninactive_file {GB}"}, 2 * GB),
        (
            {
                "memory/memory.limit_in_bytes": 2 * GB,
                "memory/memory.usage_in_bytes": 2 * GB,
                "memory/memory.stat": f"inactive_file 7\ntotal_inactive_file {GB}",
            },
            GB,
        ),
    ],
)
def test_the_lower_of_the_machines_and_the_containers_memory_counts(tmp_path, monkeypatch, files, free):
    (tmp_path / "memory").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(capacity, "CGROUP", tmp_path)
    monkeypatch.setattr(capacity.psutil, "virtual_memory", lambda: SimpleNamespace(available=8 * GB))
    assert capacity.spare_memory() == free - capacity.SPARE_BYTES


def opened():
    return AppTest.from_string("from ui.shell import navigation\nnavigation.run()", default_timeout=60).run()


def is_waiting(app):
    assert not app.exception
    return any("The server is busy" in info.value for info in app.info)


@pytest.mark.parametrize(
    ("limit", "value"),
    [("ui.shell.capacity.MOST_VISITORS", 0), ("ui.jobs.job.BUSY", 0), ("ui.shell.capacity.SPARE_BYTES", 10**15)],
)
def test_past_a_limit_newcomers_wait_and_those_inside_carry_on(monkeypatch, limit, value):
    inside = opened()
    with monkeypatch.context() as patch:
        patch.setattr(limit, value)
        newcomer = opened()
        assert is_waiting(newcomer)
        assert not is_waiting(inside.run())
    assert not is_waiting(newcomer.run())


def test_a_visitor_with_files_here_is_let_back_in(monkeypatch):
    monkeypatch.setattr(capacity, "MOST_VISITORS", 0)
    monkeypatch.setattr(capacity.visitors, "has_files", lambda: True)
    assert not is_waiting(opened())


@pytest.mark.parametrize(("limit", "said"), [(1, "The server is busy. Computations waiting: "), (99, "Training")])
def test_the_progress_bar_says_when_the_wait_is_for_others(monkeypatch, limit, said):
    monkeypatch.setattr("ui.jobs.job.BUSY", limit)
    texts, shown = [], threading.Event()
    bar = SimpleNamespace(progress=lambda share, text: (texts.append(text), shown.set()), empty=bool)
    assert jobs.Job(shown.wait).wait("Training", bar=bar)
    assert texts[0].startswith(said)
