"""The same start, trained once for each λ."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nncore.formulas.html import html
from nncore.formulas.numbers import num
from nncore.formulas.text import _
from nncore.network import Network
from nncore.problems.problem import Problem
from nncore.scenes.panels import Curves, Plot, Point, Surface, Text
from nncore.scenes.scene import Scene
from nncore.scenes.training import charts
from nncore.scenes.training.pictures import Pictures
from nncore.training.conclusions import conclude_sweep
from nncore.training.measured_run import MeasuredRun, OnShare, at_the_start, part_of, train_and_measure
from nncore.training.plan import Plan

LAMBDAS = (0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)


def sweeping(net: Network, problem: Problem, plan: Plan, progress: OnShare) -> Iterator[list[MeasuredRun]]:
    """A run for each λ: first all at their start, and then with one more trained each time."""
    plan = plan.affordable(net.sizes, len(problem.train.X), len(LAMBDAS))
    snapshots = 40 if plan.batch_size else 2  # a batch's cost says little, so the whole cost is measured now and then
    yield (runs := [at_the_start(net, problem, plan, sizes=False)] * len(LAMBDAS))
    for at, lam in enumerate(LAMBDAS):
        its_part = part_of(progress, at, len(LAMBDAS))
        trained = train_and_measure(net, problem, replace(plan, lam=lam), snapshots, its_part, sizes=False)
        yield (runs := [*runs[:at], trained, *runs[at + 1 :]])


def sweep_scene(pictures: Pictures, runs: Sequence[MeasuredRun]) -> Scene:
    """Nothing is concluded until all have ended."""
    problem, ends = pictures.problem, [run.measured[-1] for run in runs if run.has_ended]
    said, best = _("Training…"), None
    if len(ends) == len(runs):
        found = conclude_sweep(problem, LAMBDAS, ends, [run.conclusion(problem) for run in runs])
        said, best = html(found.text), found.best
    lines = [charts.series(ends, [end.train_loss for end in ends], "forward", _("training"))]
    if problem.test:
        lines.append(charts.series(ends, [end.test_loss for end in ends], "forward", _("test"), dash=charts.DASHED))
    plot = Plot(
        "λ",
        _("Cost"),
        [replace(line, x=np.arange(len(ends))) for line in lines],
        [Point(at, lines[1].y[at], "ink", f"λ = {num(LAMBDAS[at])}") for at in [best] if at is not None],
        x_range=[0, len(LAMBDAS) - 0.3],
        x_labels=[num(lam) for lam in LAMBDAS],
    )

    def tile(at: int) -> Surface:
        score = " ".join(charts.scores(problem, ends[at])[-1]) if runs[at].has_ended else _("Training…")
        return pictures.surface(f"s{at}", runs[at].networks[-1:], f"<b>λ = {num(LAMBDAS[at])}</b><div>{score}</div>")

    lead = Text("lead", f"<p>{said} <small>{pictures.slice_note()}</small></p>")
    return Scene("sweep", [lead, *map(tile, range(len(LAMBDAS))), Curves("costs", plot)])
