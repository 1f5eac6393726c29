"""A constant start and a random one, on the same data and in lockstep."""

from dataclasses import replace

import numpy as np

from nncore.formulas import symbols as s
from nncore.formulas.numbers import number
from nncore.formulas.text import _, plain
from nncore.formulas.tree import equal
from nncore.problems.problem import Problem
from nncore.scenes.colors import levels
from nncore.scenes.markup import sentence, stat
from nncore.scenes.panels import Panel, Text, Tiles
from nncore.scenes.scene import Scene
from nncore.scenes.training import charts
from nncore.scenes.training.pictures import FAINTEST, Pictures
from nncore.training.clones import clone_gap, distinct_units
from nncore.training.measured_run import MeasuredRun
from nncore.training.measurements import Measurement

MOST_COLUMNS = 12  # of Θ⁽¹⁾'s heat map


def symmetry_scene(pictures: Pictures, alike: MeasuredRun, random: MeasuredRun, constant: float, gaps: bool) -> Scene:
    """With `gaps`, the second chart follows the clones as they split, and not δ."""
    times, (left, right) = charts.in_lockstep(alike.measured, random.measured)
    names = plain(equal(s.Theta, number(constant))), _("Random {Θ}")
    halves = [(left, names[0], "left"), (right, names[1], "right")]
    status = [[_status(pictures.problem, each, name) for each in measured] for measured, name, _side in halves]
    panels: list[Panel] = []
    costs, deltas = [], []
    for (measured, name, side), said in zip(halves, status, strict=True):
        panels += [Text(f"{side}-status", said), *_half(pictures, measured, side)]
        costs.append(charts.series(measured, [m.cost for m in measured], "ink" if side == "left" else "forward", name))
        lines = charts.layer_series(measured, [m.delta_sizes for m in measured], "ink" if side == "left" else "delta")
        deltas += [replace(line, name=name * (line is lines[-1])) for line in lines]
    second = charts.curves("second", _("|{δ}|, hidden dashed"), deltas, log_y=True)
    if gaps:
        line = charts.series(left, [clone_gap(each.network) for each in left], "ink", "")
        second = charts.curves("second", _("Largest gap between clones"), [line], log_y=bool(line.y.any()))
    panels += [charts.cost_curves(plain(s.J), costs), second]
    captions = [" ".join(pair) for pair in zip(*status, strict=True)]
    return Scene("symmetry", panels, len(times), fps=60, autoplay=True, times=times, captions=captions)


def _status(problem: Problem, measurement: Measurement, name: str) -> str:
    net = measurement.network
    distinct = stat(
        _("Distinct hidden units"), _("{count} of {all}", count=sum(distinct_units(net)), all=sum(net.sizes[1:-1]))
    )
    return f"<strong>{name}</strong>{distinct}{stat(*charts.scores(problem, measurement)[0])}"


def _half(pictures: Pictures, measured: list[Measurement], side: str) -> list[Panel]:
    networks = [each.network for each in measured]
    first = np.stack([net.thetas[0] for net in networks])
    columns = np.sort(np.argsort(-np.abs(first[-1]).max(axis=0), kind="stable")[:MOST_COLUMNS])
    weights = np.stack([levels(theta[:, columns], max(np.abs(theta).max(), FAINTEST)) for theta in first])
    title = sentence("{Theta}: a row for each unit", Theta=s.Theta(1))
    return [
        pictures.neurons(f"{side}-neurons", networks),
        pictures.surface(f"{side}-surface", networks, pictures.slice_note()),
        Tiles(f"{side}-weights", title, weights, len(columns), first.shape[1], stretch=True),
    ]
