"""Runs that are followed while they go on."""

import threading
from dataclasses import replace
from unittest.mock import Mock, patch

import pytest

import nncore as nn
from nncore.cost_function import CostFunction
from nncore.scenes.training.charts import in_lockstep
from nncore.scenes.training.pictures import Pictures
from nncore.scenes.training.sweep import LAMBDAS, sweep_scene, sweeping
from ui import jobs
from ui import settings as s
from ui.jobs import page_turns
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import runs


def training(seed, steps, **plan):
    chosen = Configuration.of(Setup(s.SEED, s.STEPS, defaults={s.SEED: seed, s.STEPS: steps}))
    return runs.Training(replace(chosen, plan=replace(chosen.plan, **plan)), frames=12)


def test_previews_begin_before_the_first_step_and_keep_two_runs_in_lockstep(monkeypatch):
    monkeypatch.setattr("ui.jobs.previews.PREVIEW_SECONDS", 0)
    previews, pair = [], [training(901, 3000), training(902, 3000)]
    ended = jobs.run(lambda: runs.together(pair, lambda *so_far: previews.append(so_far) or so_far))
    assert [(done.run.steps, done.has_ended) for done in previews[0]] == [(0, False)] * 2
    assert len(previews) > 1
    for so_far in previews:
        times, _measured = in_lockstep(*so_far)
        assert times[-1] == min(done.run.steps for done in so_far)
        for done, whole in zip(so_far, ended, strict=True):
            assert done.run.costs.tolist() == whole.run.costs[: done.run.steps + 1].tolist()


def test_a_sweep_begins_with_eight_starts_and_concludes_only_at_its_end():
    chosen = training(906, 30).chosen
    net = chosen.start(problem := chosen.data.load())
    stages = list(sweeping(net, problem, chosen.plan, lambda share: None))
    assert [[done.run.steps for done in stage] for stage in stages] == [[30] * n + [0] * (8 - n) for n in range(9)]
    for done, lam in zip(stages[-1], LAMBDAS, strict=True):
        afresh = nn.train(net, *problem.train, lam, steps=30, learning_rate=chosen.plan.alpha)
        assert done.run.costs == pytest.approx(afresh.costs)
    for ended, stage in enumerate(stages):
        lead, *tiles, _costs = sweep_scene(Pictures(problem, net), stage).panels
        assert ("Training…" in str(lead)) == (ended < 8)
        assert ["Training…" in str(tile) for tile in tiles] == [at >= ended for at in range(8)]


def test_runs_that_are_cached_need_no_preview():
    previews, one = [], [training(903, 20)]
    first = jobs.run(lambda: runs.together(one, bool))
    assert jobs.run(lambda: runs.together(one, previews.append))[0] is first[0]
    assert previews == []


def test_training_on_takes_only_the_new_steps():
    short, long = (replace(training(904, steps, optimizer="adam", alpha=0.01), sizes=False) for steps in (200, 230))
    runs.measured(short)
    with patch.object(CostFunction, "passes", autospec=True, side_effect=CostFunction.passes) as passes:
        done = runs.measured(long)
    problem = long.chosen.data.load()
    afresh = nn.train(long.chosen.start(problem), *problem.train, 0, "adam", 230, 0.01)
    assert (passes.call_count, done.run.costs.tolist()) == (31, afresh.costs.tolist())


def test_an_error_in_one_run_reaches_the_page():
    with pytest.raises(nn.InputError, match="lam"):
        jobs.run(lambda: runs.together([training(905, 20), training(905, 20, lam=-1)], lambda *so_far: so_far))


def test_a_page_that_waits_for_a_job_lets_others_be_drawn(monkeypatch):
    monkeypatch.setattr("ui.jobs.turns.PATIENCE", 600)
    monkeypatch.setattr(page_turns, "_turns", page_turns.Turns())
    drawn = threading.Event()
    other = threading.Thread(target=jobs.drawing()(drawn.set), daemon=True)
    with jobs.drawing():
        other.start()
        assert not drawn.wait(0.05)
        assert jobs.run(lambda: drawn.wait(30))


def until(go):
    while not go.wait(0.001):
        jobs.tick()
    return "ended"


def test_a_part_lasts_as_long_as_the_job_that_asked_for_it(monkeypatch):
    monkeypatch.setattr("ui.jobs.job.ABANDONED", 0.01)
    go, parts = threading.Event(), []
    whole = jobs.background(lambda: (parts.append(jobs.start_shared(until, threading.Event())), until(go)))
    assert not whole.done.wait(0.5)
    assert not parts[0].done.is_set()
    go.set()
    assert parts[0].done.wait(30)
    assert parts[0].abandoned


def test_a_job_outlasts_the_queue_of_pages_that_may_still_want_it(monkeypatch):
    monkeypatch.setattr("ui.jobs.job.ABANDONED", 0.01)
    with jobs.drawing():
        job = jobs.start_shared(until, threading.Event())
        assert not job.done.wait(0.5)
    assert job.done.wait(30)
    assert job.abandoned


@pytest.mark.parametrize(("delay", "is_shown"), [(0, True), (600, False)])
def test_a_delayed_bar_stays_empty_but_lets_streamlit_interrupt(delay, is_shown):
    go, bar = threading.Event(), Mock()
    bar.empty.side_effect = bar.progress.side_effect = lambda *said: go.set()
    assert jobs.Job(go.wait).wait(bar=bar, delay=delay)
    assert bar.progress.called == is_shown
