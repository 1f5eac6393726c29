"""The panels of a training movie, made from the moments of a run."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import nncore as nn
from nncore.arrays import Array
from nncore.problems.problem import Problem
from nncore.training.conclusions import Conclusion
from nncore.training.measurements import Measurement
from nncore.training.metrics import class_of
from nncore.training.plan import Edit
from nncore.unroll import parameter_count
from ui import colors, escape, jobs, notation, scene
from ui.drawing import Drawing
from ui.i18n import _, say
from ui.scene import Spec

SIDE = 60  # pixels along a decision surface
THUMB = 3  # a unit's picture takes every third of them
MOST_UNITS = 8
MOST_POINTS = 600
MOST_FRAMES = 120
FRAME_BYTES = 1_600_000  # for a whole run, before compression
FRAME_WORK = 1.5e9  # multiplications spent on measuring and picturing a run
FAINTEST = 0.01  # pictures are scaled to their own range, but no further: rounding must not show in full colour
SHADES = 25  # of each class's colour: ten classes fit in a byte


def frame_count(problem: Problem, sizes: Sequence[int]) -> int:
    """As many frames as fit the limits on payload and on work."""
    pictures = sum(min(size, MOST_UNITS) for size in sizes[1:])
    rows = 2 * len(problem.train.X) + (len(problem.test.X) if problem.test else 0)
    each = rows * parameter_count(sizes) + SIDE**2 * parameter_count([2, *sizes[1:]])
    return int(
        np.clip(min(FRAME_BYTES / (SIDE**2 + pictures * (SIDE // THUMB) ** 2), FRAME_WORK / each), 24, MOST_FRAMES)
    )


class Studio:
    """Pictures of what networks of one layout compute on a problem's plane. Each is painted only once."""

    def __init__(self, problem: Problem, sizes: Sequence[int]) -> None:
        self.problem, self.drawing, self.grid = problem, Drawing(sizes, MOST_UNITS), problem.projection.grid(SIDE)
        self._reach = float(np.abs(problem.train.Y).max()) or 1.0
        self._painted: dict[nn.Network, tuple[Any, Any]] = {}

    def _paint(self, net: nn.Network) -> tuple[Any, Any]:
        if net not in self._painted:
            a, L = self.problem.projection.activations(net, self.grid), self.drawing.L
            ranges = {"sigmoid": (0, 1), "tanh": (-1, 1)}
            known = dict.fromkeys(range(2, L), ranges.get(net.activation)) | {
                L: None if net.cost == "squared" else (0, 1)
            }
            thumbs = [self._shades(_thinned(a[l])[:, np.array(self.drawing.shown[l]) - 1], known[l]) for l in known]
            self._painted[net] = self._colors(a[L]), np.vstack(thumbs)
            jobs.tick()
        return self._painted[net]

    @staticmethod
    def _shades(a: Array, limits: tuple[int, int] | None) -> Any:
        """A row of bytes for each unit. One with no natural range is scaled to its own."""
        low, high = limits or (np.minimum(a.min(axis=0), 0), a.max(axis=0))
        return scene.levels(np.nan_to_num((a - low) / np.maximum(high - low, FAINTEST)).T, 1)

    def _colors(self, h: Array) -> Any:
        """A byte for each row of h or Y: a signed level for one output, or else a class and its lead."""
        h = np.nan_to_num(self.problem.by_target(h)[0])
        if h.shape[1] == 1:
            return scene.levels(2 * h[:, 0] - 1, 1) if self.problem.classes else scene.levels(h[:, 0], self._reach)
        best, second = np.zeros(len(h)), np.zeros(len(h))
        for column in h.T:
            best, second = np.maximum(best, column), np.maximum(second, np.minimum(best, column))
        lead = np.round((best - second).clip(0, 1) * (SHADES - 1))
        return (class_of(h) % len(colors.CLASSES) * SHADES + lead).astype(np.uint8).view(np.int8)

    def surface(self, networks: Sequence[nn.Network], area: str, legend: bool = True) -> Spec:
        problem, plane = self.problem, self.problem.projection
        parts = [
            (plane.train_points, problem.train.Y),
            *([(plane.test_points, problem.test.Y)] if problem.test else []),
        ]
        points = [
            {
                "at": (at[:MOST_POINTS] - plane.low) / (plane.high - plane.low),
                "colors": self._colors(Y[:MOST_POINTS]),
                "shapes": class_of(problem.by_target(Y[:MOST_POINTS])[0])
                if problem.classes
                else np.zeros(len(Y[:MOST_POINTS]), int),
            }
            for at, Y in parts
        ]
        return {
            "type": "surface",
            "area": area,
            "side": SIDE,
            "shades": SHADES if problem.by_target(problem.train.Y)[0].shape[1] > 1 else 0,
            "frames": np.stack([self._paint(net)[0] for net in networks]),
            "points": points,
            "legend": self._legend() if legend else "",
            "alt": _("What the network predicts everywhere, with the examples on top"),
        }

    def _legend(self) -> str:
        problem = self.problem
        keys = [
            f'<span style="color:{color}">{"●▲■◆▼"[k % 5]}</span> {escape.html(name[:18])}'
            for k, (name, color) in enumerate(zip(problem.classes, colors.CLASSES, strict=False))
        ] or [
            f'<span style="color:{c}">●</span> {name}'
            for c, name in [(colors.NEGATIVE, "y < 0"), (colors.POSITIVE, "y > 0")]
        ]
        if problem.test:
            keys.append("○ " + _("test"))
        legend = " ".join(f"<span>{key}</span>" for key in keys)
        if problem.targets:
            first = escape.html(next(iter(problem.targets))[:30])
            legend += f"<div>{_('The picture shows {target}; scores are means over the targets.', target=first)}</div>"
        if (shown := problem.projection.variance_shown) is not None:
            note = _(
                "A flat slice through {n} inputs, with {share:.0%} of their variance. Points are projected onto it.",
                n=problem.train.X.shape[1],
                share=shown,
            )
            legend += f"<div>{note}</div>"
        elif problem.drawn_on is None and problem.train.X.shape[1] == 1:
            legend += f"<div>{_('There is only one input, so height means nothing here.')}</div>"
        return legend

    def neurons(self, networks: Sequence[nn.Network], area: str, edits: tuple[Edit, ...] | None = None) -> Spec:
        inputs = self.problem.projection.inputs(_thinned(self.grid))[:, np.array(self.drawing.shown[1]) - 1]
        return self.drawing.spec(self.problem, edits) | {
            "type": "neurons",
            "area": area,
            "side": SIDE // THUMB,
            "inputs": self._shades(inputs, None),
            "pictures": np.stack([self._paint(net)[1] for net in networks]),
            "weights": np.stack([self.drawing.weights(net) for net in networks]),
            "unitTip": _("What this unit computes across the plane: bluer is larger."),
            "biasTip": _("The bias unit is always 1, and has no δ."),
        }


def _thinned(rows: Array) -> Array:
    return rows.reshape(SIDE, SIDE, -1)[1::THUMB, 1::THUMB].reshape((SIDE // THUMB) ** 2, -1)


def series(moments: Sequence[Measurement], values: Sequence[float | None], color: str, name: str, **style: Any) -> Spec:
    y = np.nan_to_num(np.array(values, dtype=float))
    return {"x": np.array([moment.step for moment in moments]), "y": y, "color": color, "name": name, **style}


def curves(area: str, title: str, lines: list[Spec], **options: Any) -> Spec:
    """A chart against the step."""
    if options.get("logY") and any((line["y"] == 0).any() for line in lines):
        options["note"] = _("exactly 0 is not drawn")
    return {
        "type": "curves",
        "area": area,
        "plot": {"x": _("step"), "y": title, "wholeX": True, "series": lines, **options},
    }


def cost_curves(area: str, title: str, lines: list[Spec]) -> Spec:
    """Costs from 0 upwards, or on a log scale if one of them blows up."""
    top, start = max(line["y"].max() for line in lines), max(line["y"][0] for line in lines)
    return curves(area, title, lines, logY=True) if top > 12 * start else curves(area, title, lines, yRange=[0, top])


def layer_curves(
    moments: Sequence[Measurement], sizes: Sequence[dict[int, float]], color: str, named: bool = True
) -> list[Spec]:
    """A line for each layer, fainter and more broken the nearer it is to the input."""
    layers = sorted(sizes[0])
    lines = []
    for l in layers:
        depth = (layers[-1] - l) / max(len(layers) - 1, 1)
        name = str(l) if named and (len(layers) <= 3 or l in (layers[0], layers[-1])) else ""
        dash = [12 - 10 * depth, 3] if depth else []
        lines.append(series(moments, [size[l] for size in sizes], color, name, opacity=1 - 0.35 * depth, dash=dash))
    return lines


def score_text(problem: Problem, score: float) -> str:
    return notation.score(score, bool(problem.classes))


def concluded(conclusion: Conclusion) -> str:
    """How a run ended, and what to try, as HTML."""
    finding = escape.html(say(conclusion.finding))
    advice = escape.html(say(conclusion.advice)) if conclusion.advice else ""
    tone = "alarm" if conclusion.overshoots else "calm"
    return f"<b data-ending={conclusion.ending} class={tone}>{finding}</b> {advice}"


def stat(label: str, value: str) -> str:
    return f"<span class=stat><small>{label}</small><b>{value}</b></span>"


def score_stats(problem: Problem, moment: Measurement) -> str:
    train, test = (_("Training accuracy"), _("Test accuracy")) if problem.classes else (_("Training R²"), _("Test R²"))
    scores = [(train, moment.train_score), (test, moment.test_score)]
    return "".join(stat(label, score_text(problem, score)) for label, score in scores if score is not None)


def in_lockstep(*runs: Sequence[Measurement]) -> tuple[list[int], list[list[Measurement]]]:
    """The steps of the longest run, and each run's latest moment at each of them."""
    times = [moment.step for moment in max(runs, key=lambda run: run[-1].step)]
    return times, [[run[at - 1] for at in np.searchsorted([m.step for m in run], times, side="right")] for run in runs]
