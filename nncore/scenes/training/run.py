"""One run: the network, its decision surface and its curves, beside a pinned run if there is one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.numbers import num
from nncore.formulas.text import _, plain
from nncore.problems.problem import Problem
from nncore.scenes.markup import stat
from nncore.scenes.panels import Series, Settings, Surface, Tabs, Text
from nncore.scenes.scene import Scene
from nncore.scenes.training import charts
from nncore.scenes.training.pictures import Pictures
from nncore.training.conclusions import Conclusion
from nncore.training.measured_run import MeasuredRun
from nncore.translation import locale


class Pinned(NamedTuple):
    """All that is shown of a run to compare with, which may have had other data."""

    lines: list[Series]
    surface: Surface

    @classmethod
    def of(cls, problem: Problem, done: MeasuredRun, name: str) -> Pinned:
        lines = [replace(line, whole=True) for line in _loss_lines(done, "neutral", name, "")]
        net = done.run.network
        return cls(lines, Pictures(problem, net).surface("surface", [net], _("pinned")))


class Controls(NamedTuple):
    """What a page adds, as HTML, so that the visitor can change the run."""

    edit_weight: Settings | None = None
    heads: Sequence[str] = ()  # above each layer
    corner: str = ""
    after: Callable[[MeasuredRun, Conclusion | None], str] = lambda done, conclusion: ""


NO_CONTROLS = Controls()


def run_scene(
    pictures: Pictures,
    done: MeasuredRun,
    name: str = "",
    lead: str = "",
    pinned: Pinned | None = None,
    controls: Controls = NO_CONTROLS,
) -> Scene:
    """The `name` tells the run from the pinned one, and the `lead` is HTML to stand above it."""
    problem, measured = pictures.problem, done.measured
    conclusion = done.conclusion(problem) if done.has_ended else None
    costs = _loss_lines(done, "forward", name or _("training"), _("test")) + (pinned.lines if pinned else [])
    deltas = charts.layer_series(measured, [each.delta_sizes for each in measured], "delta")
    slopes = charts.layer_series(
        measured, [each.gradient_sizes for each in measured], "delta", not locale().notation.bias_column
    )
    status = [stat(plain(s.J), num(each.cost)) + charts.score_stats(problem, each) for each in measured]
    neurons = pictures.neurons("neurons", done.networks, controls.edit_weight)
    panels = [
        Text("lead", lead),
        replace(neurons, heads=controls.heads, corner=controls.corner),
        Text("status", status),
        pictures.surface("surface", done.networks),
        *([pinned.surface] if pinned else []),
        charts.cost_curves(_("Cost"), costs),
        Tabs("tabs", {"deltas": html(s.delta), "slopes": html(s.D)}),
        charts.curves("deltas", _("|{δ}| in layer"), deltas, log_y=True),
        charts.curves("slopes", _("|{D}| in layer"), slopes, log_y=True),
        Text("ending", f"<p>{_ending(problem, done, conclusion)}</p>{controls.after(done, conclusion)}"),
    ]
    return Scene(
        "training",
        charts.leaving_room(panels, done),
        len(measured),
        fps=60,
        autoplay=True,
        times=[each.step for each in measured],
        captions=status,
    )


def _loss_lines(done: MeasuredRun, color: str, train: str, test: str) -> list[Series]:
    measured = done.measured
    lines = [charts.series(measured, [each.train_loss for each in measured], color, train)]
    if measured[0].test_loss is not None:
        lines.append(charts.series(measured, [each.test_loss for each in measured], color, test, dash=charts.DASHED))
    return lines


def _ending(problem: Problem, done: MeasuredRun, conclusion: Conclusion | None) -> str:
    run, last = done.run, done.measured[-1]
    said = [charts.concluded(conclusion) if conclusion else html(run.reason)]
    if run.outcome not in ("running", "diverged") and last.test_score is not None:
        score = f"<b data-result>{charts.scores(problem, last)[1][1]}</b>"
        said.append(
            _("Final test accuracy: {score}", score=score)
            if problem.classes
            else _("Final test R²: {score}", score=score)
        )
    if done.was_cut_short and conclusion and not conclusion.overshoots:
        said.append(_("That is the most for a network and data of this size."))
    return " ".join(said)
