"""What the server keeps of a visitor's files, when it lets go of them, and what the score's card says."""

import gc
import threading
import weakref

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import nncore as nn
from nncore.data.reading.formats import File
from ui import jobs
from ui.data import analysis, score_card
from ui.jobs import memory_queue
from ui.shell import visitors

PAGE = """
import streamlit as st
from ui.shell.navigation import page_at
st.session_state["visitor"] = "tested"
st.navigation([page_at("data"), page_at("backprop")]).run()
"""


def rows(count=60):
    x = np.random.default_rng(count).normal(size=(count, 3))
    return pd.DataFrame({"p": x[:, 0], "q": x[:, 1], "label": np.where(x[:, 0] + x[:, 2] / 2 > 0, "a", "b")})


def upload(app, frame, field=0):
    app.file_uploader[field].set_value(("rows.csv", frame.to_csv(index=False).encode(), "text/csv")).run()
    assert not app.exception
    return visitors._visitors["tested"].kept["data page"]


@pytest.fixture
def app():
    yield AppTest.from_string(PAGE, default_timeout=60).run()
    visitors._visitors.pop("tested", None)


def watched(session):
    uploaded = session.uploaded
    return [
        weakref.ref(part)
        for part in (uploaded.file, uploaded.data.table, uploaded.data.table.frame, uploaded.data, uploaded.model)
    ]


def alive(references):
    gc.collect()
    return [type(found()).__name__ for found in references if found() is not None]


def test_a_replaced_table_is_collected(app):
    old = watched(upload(app, rows()))
    app.button(key="data_runner_up_0").click().run()
    assert len(upload(app, rows(70)).uploaded.data.table.frame) == 70
    assert alive(old) == []


def test_removed_files_are_collected(app):
    upload(app, rows())
    session = upload(app, rows(9), field=1)
    held = [*watched(session), weakref.ref(session.rows), weakref.ref(session.answered.outcome.frame)]
    del session
    next(button for button in app.button if button.label == "Remove my files").click().run()
    assert alive(held) == []


def test_an_upload_is_kept_for_thirty_minutes_away_and_then_freed_with_nobody_visiting(app):
    held = watched(upload(app, rows()))
    visitors._visitors["tested"].left_at = None
    for minutes in (0, 29.9):
        visitors.sweep(1e12 + 60 * minutes)
    assert len(alive(held)) == len(held)
    visitors.sweep(1e12 + 60 * 30)
    assert alive(held) == []
    assert "There is no upload here" in app.run().warning[0].value


def test_small_work_passes_large_work_and_the_smallest_of_the_large_goes_next():
    gigabyte, release, order = memory_queue.BUDGET, threading.Event(), []
    running = jobs.background(lambda: order.append("running") or release.wait(60), gigabyte)
    while not order:
        running.done.wait(0.01)
    waiting = [jobs.background(lambda n=n: order.append(n), n * gigabyte) for n in (3, 2, 4)]
    while [job.ahead for job in waiting] != [2, 1, 3]:
        assert not running.done.wait(0.01)
    assert jobs.run(lambda: "small", need=8 * File(b"PK\x03\x04" + bytes(105_000)).size) == "small"
    waiting[2].stop()
    assert waiting[2].done.wait(30)
    release.set()
    assert all(job.done.wait(30) for job in waiting)
    assert order == ["running", 2, 3]


def test_a_stopped_job_ends_at_its_next_tick():
    def endless():
        while True:
            jobs.tick()

    job = jobs.background(endless)
    job.stop()
    assert job.done.wait(30)
    with pytest.raises(jobs.Abandoned):
        job.result()


XOR = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "out": [0, 1, 1, 0]})


@pytest.mark.parametrize(
    ("frame", "choices", "parts"),
    [
        (rows(300), {}, ["too close to call"]),
        (XOR, {}, ["a table this small"]),
        (rows(), {"test_share": 0}, ["every row was used"]),
        (pd.concat([rows(100)] * 3), {}, ["too close", "200 rows are copies"]),
        (rows(900).assign(label=lambda f: f["p"] + np.sin(f.index) > 1.7), {}, ["too close", "AUC is how often"]),
        (rows(300), {"targets": ("p", "q")}, ["", "mean over the targets: p 0."]),
        (rows().eval("label = p + q"), {}, []),
    ],
    ids=["plain", "tiny", "untested", "copies", "rare", "several", "given away"],
)
def test_the_cards_sentences(frame, choices, parts):
    said = score_card.sentences(analysis.learn(File(b""), nn.Table.from_frame(frame), analysis.Choices(**choices)))
    assert len(said) == len(parts)
    assert all(part in sentence for part, sentence in zip(parts, said, strict=True))
