"""A constant start and a random one, on the same data and in lockstep."""

from dataclasses import replace

import numpy as np

from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.html import html
from nncore.formulas.numbers import number
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Formula, Words, equal
from nncore.network import Network, usual_epsilon
from nncore.problems.problem import Problem
from nncore.scenes.colors import levels
from nncore.scenes.graph import symbol
from nncore.scenes.markup import sentence, stat
from nncore.scenes.panels import Panel, Tabs, Text, Weights
from nncore.scenes.scene import Scene
from nncore.scenes.training import charts
from nncore.scenes.training.pictures import FAINTEST, SIDE, THUMB, Pictures
from nncore.training.clones import clone_gap, distinct_units
from nncore.training.measured_run import MeasuredRun
from nncore.training.measurements import Measurement
from nncore.training.symmetry import Findings

MOST_COLUMNS = 4  # of Θ⁽¹⁾


def symmetry_scene(
    pictures: Pictures,
    alike: MeasuredRun,
    random: MeasuredRun,
    constant: float,
    gaps: bool,
    found: Findings | None,
) -> Scene:
    """With `gaps`, the second chart follows the clones as they split, and not δ. Nothing is `found` before the end."""
    times, (left, right) = charts.in_lockstep(alike, random)
    say = f"<b>{html(found.headline)}</b> {html(found.sentences[0])}" if found else _("Training…")
    names = plain(equal(s.Theta, number(constant))), _("Random {Θ}")
    halves = [(left, names[0], "left"), (right, names[1], "right")]
    status = [[_status(pictures.problem, each, name) for each in measured] for measured, name, _side in halves]
    tabs = {"weights": _("Weights"), "network": _("Network"), "curves": _("Cost and {δ}")}
    panels: list[Panel] = [Text("say", say), Tabs("tabs", tabs)]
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
    panels = charts.leaving_room(panels, alike, random)
    return Scene("symmetry", panels, len(times), fps=60, autoplay=True, times=times, captions=captions)


def first_weight(net: Network, epsilon: float | None) -> Formula:
    """The notes' rand·2ε − ε, for one weight of a random start."""
    weight, reach = net.Theta[1][0, 1], epsilon or usual_epsilon(*net.sizes[:2])

    def rule(rand: Formula, epsilon: Formula) -> Formula:
        return rand.times("·", 2 * epsilon) - epsilon

    numbers = worked(rule, [((weight + reach) / (2 * reach), "plain"), (reach, "plain")], weight)
    return equal(s.Theta(1, 1, 1), rule(Words("rand"), s.epsilon), numbers)


def _status(problem: Problem, measurement: Measurement, name: str) -> str:
    net = measurement.network
    distinct = stat(
        _("Distinct hidden units"), _("{count} of {all}", count=sum(distinct_units(net)), all=sum(net.sizes[1:-1]))
    )
    return f"<strong>{name}</strong>{distinct}{stat(*charts.scores(problem, measurement)[0])}"


def _half(pictures: Pictures, measured: list[Measurement], side: str) -> list[Panel]:
    networks = [each.network for each in measured]
    rows, first = np.array(pictures.graph.shown[2]) - 1, np.stack([net.thetas[0] for net in networks])
    columns = np.sort(np.argsort(-np.abs(first[-1]).max(axis=0), kind="stable")[:MOST_COLUMNS])
    shown = first[:, rows][:, :, columns]
    part = _("{count} of its {all} weights are shown.", count=shown[0].size, all=first[0].size)
    return [
        Weights(
            f"{side}-weights",
            sentence("{Theta}: a row for each unit", Theta=s.Theta(1)),
            part * (shown.size < first.size),
            [html(symbol(1, j)) if j else _("bias") for j in columns.tolist()],
            [plain(s.a(2, i + 1)) for i in rows.tolist()],
            shown,
            np.stack([levels(theta, max(np.abs(theta).max(), FAINTEST)) for theta in shown]),
            SIDE // THUMB,
            pictures.first_layer(networks),
        ),
        pictures.neurons(f"{side}-neurons", networks),
        pictures.surface(f"{side}-surface", networks, pictures.slice_note()),
    ]
