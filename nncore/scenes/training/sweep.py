"""The same start, trained once for each λ."""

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
from nncore.training.measured_run import OnShare, part_of, train_and_measure
from nncore.training.plan import Plan

LAMBDAS = (0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)


def sweep_scene(net: Network, problem: Problem, plan: Plan, progress: OnShare = lambda share: None) -> Scene:
    plan, pictures = plan.affordable(net.sizes, len(problem.train.X), len(LAMBDAS)), Pictures(problem, net)
    snapshots = 40 if plan.batch_size else 2  # a batch's cost says little, so the whole cost is measured now and then
    runs = [
        train_and_measure(
            net, problem, replace(plan, lam=lam), snapshots, part_of(progress, at, len(LAMBDAS)), sizes=False
        )
        for at, lam in enumerate(LAMBDAS)
    ]
    ends = [run.measured[-1] for run in runs]
    found = conclude_sweep(problem, LAMBDAS, ends, [run.conclusion(problem) for run in runs])
    lines = [charts.series(ends, [end.train_loss for end in ends], "forward", _("training"))]
    if problem.test:
        lines.append(charts.series(ends, [end.test_loss for end in ends], "forward", _("test"), dash=charts.DASHED))
    plot = Plot(
        "λ",
        _("Cost"),
        [replace(line, x=np.arange(len(LAMBDAS))) for line in lines],
        [Point(at, lines[1].y[at], "ink", f"λ = {num(LAMBDAS[at])}") for at in [found.best] if at is not None],
        x_range=[0, len(LAMBDAS) - 0.3],
        x_labels=[num(lam) for lam in LAMBDAS],
    )

    def tile(at: int) -> Surface:
        legend = f"<b>λ = {num(LAMBDAS[at])}</b><div>{' '.join(charts.scores(problem, ends[at])[-1])}</div>"
        return pictures.surface(f"s{at}", [ends[at].network], legend)

    lead = Text("lead", f"<p>{html(found.text)} <small>{pictures.slice_note()}</small></p>")
    return Scene("sweep", [lead, *map(tile, range(len(LAMBDAS))), Curves("costs", plot)])
