"""The cost as a contour map over two weights, with D as an arrow and the steps of descent."""

from collections.abc import Sequence

import numpy as np

from nncore.arrays import Array
from nncore.chain_rule.landscape import STEPS, Landscape
from nncore.chain_rule.paths import Weight
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.html import html, typeset
from nncore.formulas.numbers import num, number
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Formula, Words, becomes, equal
from nncore.messages import Message
from nncore.optimizers import descent_step
from nncore.scenes.drawing import text
from nncore.scenes.panels import Choices, Curves, Plot, Point, Series, Text
from nncore.scenes.scene import Scene

SIZE, BANDS, ARROW = 400, 14, 62  # pixels, bands, pixels


def surface_scene(land: Landscape, pair: Sequence[Weight], alpha: float, pickers: str = "") -> Scene:
    """A frame for each step."""
    steps, ground = range(len(land.points)), _ground(land, pair)
    sayings = [saying(land, at) for at in steps]
    box = f'viewBox="-70 -6 {SIZE + 80} {SIZE + 50}" role=img aria-label="{_("A contour map of {J} over two weights")}"'
    lines = [Series(np.array(steps), land.costs, "forward")]
    panels = [
        Text("say", [f"<p>{html(say)}</p>" for say in sayings]),
        Text("drawing", [f"<svg class=drawing {box}>{ground}{_descent(land, at)}</svg>" for at in steps]),
        Choices("picker", pickers),
        Text("lines", [_lines(land, pair, alpha, at) for at in steps]),
        Curves(
            "plot",
            [
                Plot(_("updates"), plain(s.J), lines, [Point(at, J, "forward", num(J))], whole_x=True)
                for at, J in enumerate(land.costs)
            ],
        ),
    ]
    return Scene("why landscape", panels, len(steps), fps=3, captions=list(map(plain, sayings)))


def saying(land: Landscape, at: int) -> Message:
    if not land.gradients[at].any():
        return Message("Both slopes are 0 here, so descent does not move these two weights.")
    if at == len(land.points) - 1 < STEPS:
        return Message("The next step leaves the map. Try a smaller learning rate {α}.")
    if not at:
        return Message(
            "Bluer is higher. The two slopes make an arrow, {D}, which points straight uphill. Step against it."
        )
    if land.costs[at] > land.costs[at - 1] * (1 + 1e-12):
        return Message("{J} went up: the steps overshoot the valley. Try a smaller learning rate {α}.")
    if np.linalg.norm(land.gradients[at]) < 0.2 * np.linalg.norm(land.gradients[0]):
        return Message("The ground is flatter here than at the start, so the steps are shorter.")
    return Message("Each step sets off at a right angle to the contour that it starts from.")


def _pixels(land: Landscape, points: Array) -> Array:
    shares = (points - land.axes[:, 0]) / np.ptp(land.axes, axis=1)
    return SIZE * (shares * [1, -1] + [0, 1])


def _line(pixels: Array) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in pixels.tolist())


def _ground(land: Landscape, pair: Sequence[Weight]) -> str:
    """Each band covers all that is above its level, and they lie on one another. They are closer in the valley."""
    from contourpy import contour_generator  # no other scene needs more than NumPy

    finite = land.J[np.isfinite(land.J)]
    highest = float(finite.max())
    contours = contour_generator(
        land.axes[0],
        land.axes[1],
        np.nan_to_num(land.J, nan=highest, posinf=highest),
        fill_type="OuterOffset",
    )
    parts = [f'<path class=frame d="M0 0h{SIZE}v{SIZE}H0z"/>']
    for level in finite.min() + np.ptp(finite) * (np.arange(1, BANDS) / BANDS) ** 2:
        rings = [
            ring
            for points, ends in zip(*contours.filled(level, np.inf), strict=True)
            for ring in np.split(np.asarray(points), np.asarray(ends)[1:-1])
        ]
        parts.append(f'<path class=band d="{"z".join(_line(_pixels(land, ring)) for ring in rings)}"/>')
    (left, right), (bottom, top) = land.axes[:, [0, -1]].tolist()
    labels: list[tuple[tuple[float, float], Formula]] = [
        *[((14, SIZE + 16), number(left, digits=2)), ((SIZE - 14, SIZE + 16), number(right, digits=2))],
        *[((-26, SIZE - 8), number(bottom, digits=2)), ((-26, 8), number(top, digits=2))],
        *[((SIZE / 2, SIZE + 24), s.Theta(*pair[0])), ((-34, SIZE / 2), s.Theta(*pair[1]))],
    ]
    return "".join(parts + [text(place, label, "name") for place, label in labels])


def _descent(land: Landscape, at: int) -> str:
    """The arrow has one length, whatever the slope."""
    pixels, D = _pixels(land, land.points[: at + 1]), land.gradients[at]
    parts = [f'<path class=walk d="{_line(pixels)}"/>']
    parts += [f'<circle class=footprint cx="{x:.1f}" cy="{y:.1f}" r="3"/>' for x, y in pixels.tolist()]
    (x, y), angle = pixels[-1], -np.arctan2(D[1], D[0])
    if D.any():
        turned = f"translate({x:.1f} {y:.1f}) rotate({np.degrees(angle):.1f})"
        parts.append(f'<path class=uphill transform="{turned}" d="M0 -2H{ARROW - 14}v-6l14 8l-14 8v-6H0z"/>')
        parts.append(
            text((x + (ARROW + 20) * np.cos(angle), y + (ARROW + 14) * np.sin(angle)), Words(plain(s.D)), "name")
        )
    return "".join([*parts, f'<circle class=here cx="{x:.1f}" cy="{y:.1f}" r="7"/>'])


def _lines(land: Landscape, pair: Sequence[Weight], alpha: float, at: int) -> str:
    lines = []
    for weight, old, slope in zip(pair, land.points[at], land.gradients[at], strict=True):
        name, operands = s.Theta(*weight), [(old, "plain"), (alpha, "plain"), (slope, "delta")]
        numbers = worked(
            lambda old, alpha, slope: old - alpha * slope, operands, float(descent_step(old, slope, alpha)), unlike=old
        )
        lines.append(equal(becomes(name, name - s.alpha * s.D(*weight)), numbers))
    return "".join(f"<p>{typeset(line)}</p>" for line in lines)
