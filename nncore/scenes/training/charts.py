"""Charts and figures of a run, against the step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nncore.formulas.html import html
from nncore.formulas.numbers import score
from nncore.formulas.text import _
from nncore.problems.problem import Problem
from nncore.scenes.markup import stat
from nncore.scenes.panels import Curves, Panel, Plot, Series
from nncore.training.conclusions import Conclusion
from nncore.training.measured_run import MeasuredRun
from nncore.training.measurements import Measurement
from nncore.translation import locale

DASHED = (5, 4)  # for the test examples


def series(measured: Sequence[Measurement], values: Sequence[Any], color: str, name: str, **style: Any) -> Series:
    return Series(
        np.array([each.step for each in measured]), np.nan_to_num(np.array(values, float)), color, name, **style
    )


def curves(area: str, title: str, lines: list[Series], log_y: bool = False, top: float | None = None) -> Curves:
    note = _("exactly 0 is not drawn") if log_y and any((line.y == 0).any() for line in lines) else ""
    y_range = None if top is None else [0, top]
    return Curves(area, Plot(_("step"), title, lines, y_range=y_range, whole_x=True, log_y=log_y, note=note))


def cost_curves(title: str, lines: list[Series]) -> Curves:
    """Costs from 0 upwards, or on a log scale if one of them blows up."""
    top, start = float(max(line.y.max() for line in lines)), max(line.y[0] for line in lines)
    return curves("costs", title, lines, log_y=True) if top > 12 * start else curves("costs", title, lines, top=top)


def layer_series(
    measured: Sequence[Measurement], sizes: Sequence[dict[int, float]], color: str, into: bool = False
) -> list[Series]:
    """A line for each layer, fainter and more broken the nearer it is to the input. `into` numbers it by the next."""
    layers, lines = sorted(sizes[0]), []
    for l in layers:
        depth = (layers[-1] - l) / max(len(layers) - 1, 1)
        name = str(locale().notation.number(l + into)) if len(layers) <= 3 or l in (layers[0], layers[-1]) else ""
        dash = [12 - 10 * depth, 3] if depth else []
        lines.append(series(measured, [size[l] for size in sizes], color, name, opacity=1 - 0.35 * depth, dash=dash))
    return lines


def concluded(conclusion: Conclusion) -> str:
    """How a run ended, and what to try."""
    tone, advice = "alarm" if conclusion.overshoots else "calm", html(conclusion.advice) if conclusion.advice else ""
    return f"<b data-ending={conclusion.ending} class={tone}>{html(conclusion.finding)}</b> {advice}"


def scores(problem: Problem, measurement: Measurement) -> list[tuple[str, str]]:
    """The name and the value of the training score, and of the test score if there is one."""
    names = (_("Training accuracy"), _("Test accuracy")) if problem.classes else (_("Training R²"), _("Test R²"))
    values = zip(names, [measurement.train_score, measurement.test_score], strict=True)
    return [(name, score(value, bool(problem.classes))) for name, value in values if value is not None]


def score_stats(problem: Problem, measurement: Measurement) -> str:
    """R² is left out where the targets do not vary, as with a single example."""
    is_measured = problem.classes or np.ptp(problem.train.Y, axis=0).any()
    return "".join(stat(*each) for each in scores(problem, measurement) if is_measured)


def in_lockstep(*runs: MeasuredRun) -> tuple[list[int], list[list[Measurement]]]:
    """The steps that all have reached or ended before, and each run's latest measurement at each of them."""
    behind = min((done for done in runs if not done.has_ended), key=lambda done: done.run.steps, default=None)
    times = [each.step for each in (behind or max(runs, key=lambda done: done.run.steps)).measured]
    places = (np.searchsorted([each.step for each in done.measured], times, side="right") - 1 for done in runs)
    return times, [[done.measured[at] for at in ats] for done, ats in zip(runs, places, strict=True)]


def leaving_room(panels: Sequence[Panel], *runs: MeasuredRun) -> list[Panel]:
    """While a run is still going, its charts reach to the step at which it is to end."""
    if all(done.run.outcome != "running" for done in runs):
        return list(panels)
    reach = [0, max(done.plan.steps for done in runs)]
    return [
        replace(panel, plots=replace(panel.plots, x_range=reach))
        if isinstance(panel, Curves) and isinstance(panel.plots, Plot)
        else panel
        for panel in panels
    ]
