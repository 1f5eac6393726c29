"""Pictures of what a network computes across a plane: its prediction, and each of its units."""

from collections.abc import Callable, Sequence
from html import escape

import numpy as np

from nncore.arrays import Array
from nncore.formulas.text import _
from nncore.network import Network
from nncore.problems.problem import Problem
from nncore.scenes import colors
from nncore.scenes.graph import Graph
from nncore.scenes.panels import Levels, Neurons, Scatter, Settings, Surface
from nncore.training.budget import AT_ONCE
from nncore.training.metrics import class_of
from nncore.translation import writing
from nncore.unroll import parameter_count

SIDE = 60  # pixels along a decision surface
THUMB = 3  # a unit's picture takes every third of them
MOST_UNITS = 8
MOST_POINTS = 600
MOST_FRAMES = 120
FRAME_BYTES = 1_600_000  # for a whole run, before compression
FAINTEST = 0.01  # pictures are scaled to their own range, but no further: rounding must not show in full colour
SURE = 12  # the lead in log odds beyond which all is the same colour
RANGES = {"sigmoid": (0, 1), "softmax": (0, 1), "tanh": (-1, 1)}


def frame_count(problem: Problem, sizes: Sequence[int]) -> int:
    """As many frames as can be sent, and measured and pictured at once."""
    pixels = SIDE**2 + sum(min(size, MOST_UNITS) for size in sizes[1:]) * (SIDE // THUMB) ** 2
    rows = 2 * len(problem.train.X) + (len(problem.test.X) if problem.test else 0)
    work = rows * parameter_count(sizes) + SIDE**2 * parameter_count([2, *sizes[1:]])
    return int(np.clip(min(FRAME_BYTES / pixels, 1.25 * AT_ONCE / work), 24, MOST_FRAMES))


class Pictures:
    """For networks of one layout on one problem. Each network is painted only once."""

    def __init__(self, problem: Problem, net: Network, progress: Callable[[], object] = lambda: None) -> None:
        self.problem, self.graph, self._points = problem, Graph(net, MOST_UNITS), problem.projection.grid(SIDE)
        self._reach, self._progress = float(np.abs(problem.train.Y).max()) or 1.0, progress
        self._shade_count = 256 // int(np.clip(len(problem.classes), 2, len(colors.CLASSES)))
        self._painted: dict[Network, tuple[Levels, Levels]] = {}

    def surface(self, area: str, networks: Sequence[Network], legend: str | None = None) -> Surface:
        problem, projection = self.problem, self.problem.projection

        def scatter(at: Array, Y: Array) -> Scatter:
            shapes = class_of(problem.by_target(Y)[0]) * bool(problem.classes)
            return Scatter((at - projection.low) / (projection.high - projection.low), self._colors(Y), shapes)

        leads = np.linspace(0, 1, 256)
        parts = [(projection.train_points, problem.train), (projection.test_points, problem.test)]
        return Surface(
            area,
            SIDE,
            self._shade_count,
            np.tanh(SURE / 2 * leads) if problem.classes else leads,
            np.stack([self._paint(net)[0] for net in networks]),
            [scatter(at[:MOST_POINTS], examples.Y[:MOST_POINTS]) for at, examples in parts if examples],
            self._legend() if legend is None else legend,
            _("What the network predicts everywhere, with the examples on top"),
        )

    def neurons(self, area: str, networks: Sequence[Network], edit_weight: Settings | None = None) -> Neurons:
        return Neurons(
            area,
            writing(self.graph.sizes)(self.graph.net)(self.problem, edit_weight),
            SIDE // THUMB,
            self._shades(self.problem.projection.inputs(_thinned(self._points)), 1, None),
            np.stack([self._paint(net)[1] for net in networks]),
            np.stack([self.graph.on_edges(net.to_vector()) for net in networks]),
            _("What this unit computes across the plane: bluer is larger."),
        )

    def first_layer(self, networks: Sequence[Network]) -> Levels:
        """The pictures of the first hidden layer's units that are shown, for each network."""
        return np.stack([self._paint(net)[1][: len(self.graph.shown[2])] for net in networks])

    def slice_note(self) -> str:
        is_slice = self.problem.projection.variance_shown is not None
        return _("Each picture is a flat slice through the inputs.") * is_slice

    def _paint(self, net: Network) -> tuple[Levels, Levels]:
        if net not in self._painted:
            a, L = self.problem.projection.activations(net, self._points), self.graph.L
            thumbs = [self._shades(_thinned(a[l]), l, RANGES.get(name)) for l, name in net.functions.items()]
            self._painted[net] = self._colors(a[L]), np.vstack(thumbs)
            self._progress()
        return self._painted[net]

    def _shades(self, layer: Array, l: int, limits: tuple[int, int] | None) -> Levels:
        """A row for each unit that is shown. One with no natural range is scaled to its own."""
        a = layer[:, np.array(self.graph.shown[l]) - 1]
        low, high = limits or (np.minimum(a.min(axis=0), 0), a.max(axis=0))
        return colors.levels(np.nan_to_num((a - low) / np.maximum(high - low, FAINTEST)).T, 1)

    def _colors(self, h: Array) -> Levels:
        """A byte for each row of h or Y: a class and its lead. For regression, the sign and the size.

        Leads are in log odds, which change evenly across a boundary, so that it can be placed between the pixels.
        """
        h = np.nan_to_num(self.problem.by_target(h)[0])
        if not self.problem.classes:
            winner, lead = class_of(h + 0.5), np.abs(h[:, 0]) / self._reach
        elif h.shape[1] == 1:
            winner, lead = class_of(h), np.abs(_log_odds(h[:, 0])) / SURE
        else:
            best, second = np.zeros(len(h)), np.zeros(len(h))
            for column in h.T:
                best, second = np.maximum(best, column), np.maximum(second, np.minimum(best, column))
            winner, lead = class_of(h), (_log_odds(best) - _log_odds(second)) / (2 * SURE)
        shade = np.round(np.sqrt(lead.clip(0, 1)) * (self._shade_count - 1))
        return (winner % len(colors.CLASSES) * self._shade_count + shade).astype(np.uint8).view(np.int8)

    def _legend(self) -> str:
        problem, notes = self.problem, []
        named = zip(colors.CLASSES, problem.classes or ("y < 0", "y > 0"), strict=False)
        keys = [
            f'<span style="color:{color}">{"●▲■◆▼"[k % 5 * bool(problem.classes)]}</span> {escape(name[:18])}'
            for k, (color, name) in enumerate(named)
        ] + ["○ " + _("test")] * bool(problem.test)
        if problem.targets:
            first = escape(next(iter(problem.targets))[:30])
            notes.append(_("The picture shows {target}; scores are means over the targets.", target=first))
        if (shown := problem.projection.variance_shown) is not None:
            note = _(
                "A flat slice through {n} inputs, with {share:.0%} of their variance. Points are projected onto it.",
                n=problem.train.X.shape[1],
                share=shown,
            )
            notes.append(note)
        elif problem.drawn_on is None and problem.train.X.shape[1] == 1:
            notes.append(_("There is only one input, so height means nothing here."))
        return " ".join(f"<span>{key}</span>" for key in keys) + "".join(f"<div>{note}</div>" for note in notes)


def _thinned(rows: Array) -> Array:
    return rows.reshape(SIDE, SIDE, -1)[1::THUMB, 1::THUMB].reshape((SIDE // THUMB) ** 2, -1)


def _log_odds(p: Array) -> Array:
    p = p.clip(1e-6, 1 - 1e-6)
    return np.log(p / (1 - p))
