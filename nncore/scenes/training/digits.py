"""The digits: the hidden units' weight images forming, the mistakes, and the reading of one digit."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nncore.arrays import Array, Examples
from nncore.formulas import symbols as s
from nncore.formulas.text import _, plain
from nncore.formulas.tree import equal
from nncore.network import Network
from nncore.problems.digits import DIGITS, SIDE, as_pictures
from nncore.problems.problem import Problem
from nncore.scenes.colors import levels
from nncore.scenes.markup import stat
from nncore.scenes.panels import Panel, Sketch, Text, Tiles
from nncore.scenes.scene import Scene
from nncore.scenes.training import charts
from nncore.scenes.training.pictures import FAINTEST
from nncore.training.clones import distinct_units
from nncore.training.measured_run import MeasuredRun
from nncore.training.measurements import Measurement
from nncore.training.metrics import class_of

MOST_UNITS = 64
MOST_MISTAKES = 48


def learning_scene(problem: Problem, random: MeasuredRun, zero: MeasuredRun) -> Scene:
    times, (left, right) = charts.in_lockstep(random, zero)
    names = _("Random {Θ}"), plain(equal(s.Theta, 0))
    status = [[_status(each, name) for each in side] for side, name in zip((left, right), names, strict=True)]
    panels: list[Panel] = []
    for side, measured, said in zip(("left", "right"), (left, right), status, strict=True):
        title = [_("Different weight images: {count}", count=distinct_units(each.network)[0]) for each in measured]
        images = np.stack([_weight_images(each.network) for each in measured])
        panels += [Text(f"{side}-status", said), _tiles(side, title, images)]

    costs, scores = [], []
    for measured, color, name in [(left, "forward", names[0]), (right, "ink", names[1])]:
        costs.append(charts.series(measured, [each.cost for each in measured], color, name))
        train = charts.series(measured, [100 * each.train_score for each in measured], color, _("training"))
        test = [100 * (each.test_score or 0) for each in measured]
        scores += [train, charts.series(measured, test, color, _("held out"), dash=charts.DASHED)]
    scores[2:] = [replace(line, name="") for line in scores[2:]]
    panels += [
        charts.cost_curves(plain(s.J), costs),
        charts.curves("scores", _("Accuracy (%)"), scores, top=100),
        Text("ending", f"<p>{_ending(problem, random) if random.has_ended else _('Training…')}</p>"),
    ]
    panels = charts.leaving_room(panels, random, zero)
    return Scene("digits", panels, len(times), fps=20, autoplay=True, times=times, captions=status[0])


def mistakes_scene(h: Array, examples: Examples) -> Scene:
    """A wall of the wrong predictions that the network was surest of."""
    said, true = class_of(h), class_of(examples.Y)
    wrong = np.flatnonzero(said != true)
    worst = wrong[np.argsort(-h[wrong].max(axis=1), kind="stable")][:MOST_MISTAKES]
    title = _("{wrong:,} of {all:,} are misread. The surest: true → read as", wrong=len(wrong), all=len(h))
    captions = [f"{DIGITS[true[at]]}→<b class=alarm>{DIGITS[said[at]]}</b>" for at in worst]
    wall = _tiles("only", title, examples.X[np.newaxis, worst], tone="forward", captions=captions)
    return Scene("gallery", [replace(wall, columns=8)])


def pad_scene() -> Scene:
    return Scene("pad-only", [Sketch("only", _("Draw here"), _("Clear"))])


def reading_scene(net: Network, x: Array, title: str) -> Scene:
    """One digit, (1, 400), on its way through the network."""
    a = net.activations(x)
    h = a[len(a)][0]
    bars = "".join(
        f'<div class=bar>{digit}<i style="--share:{h[k]:.1%}"></i><span>{h[k]:.2f}</span></div>'
        for digit, k in sorted(zip(DIGITS, range(len(h)), strict=True))
    )
    meters = [f'<i title="{value:.2f}" style="--share:{value:.1%}"></i>' for value in a[2][0, :MOST_UNITS]]
    about = _("Each hidden unit's weights, with its {a} as a bar")
    panels = [
        _tiles("input", title, x[np.newaxis], tone="forward"),
        _tiles("hidden", about, _weight_images(net)[np.newaxis], captions=meters),
        Text("answer", f"<div class=answer>{_('It reads')}<b data-answer>{DIGITS[h.argmax()]}</b></div>"),
        Text("output", bars),
    ]
    return Scene("reading", panels)


def _ending(problem: Problem, random: MeasuredRun) -> str:
    ending = _("The random start: {finding}", finding=charts.concluded(random.conclusion(problem)))
    return ending + (" " + _("That is the most for a network and data of this size.")) * random.was_cut_short


def _status(measurement: Measurement, name: str) -> str:
    accuracies = [(_("Training"), measurement.train_score), (_("Held out"), measurement.test_score)]
    return f"<strong>{name}</strong>" + "".join(stat(label, f"{score:.1%}") for label, score in accuracies)


def _tiles(area: str, title: str | Sequence[str], frames: Array, **options: Any) -> Tiles:
    """`frames` is (frames, pictures, 400). Each picture is scaled to its own strongest pixel."""
    count, scaled = frames.shape[1], frames / np.maximum(np.abs(frames).max(axis=2, keepdims=True), FAINTEST)
    return Tiles(area, title, levels(as_pictures(scaled), 1), SIDE, SIDE, count, math.ceil(count**0.5), **options)


def _weight_images(net: Network) -> Array:
    return net.thetas[0][:MOST_UNITS, 1:]
