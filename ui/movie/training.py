"""The scenes of /train: one run as a movie, and a sweep over λ."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from nncore.problems.problem import Problem
from nncore.training.conclusions import conclude_sweep
from ui import escape, jobs, scene
from ui.i18n import _, say
from ui.movie import panels
from ui.movie.filming import Take, shoot, take_of
from ui.movie.panels import Studio, series, stat
from ui.notation import num
from ui.scene import Spec
from ui.settings import ALPHA, EDIT, HIDDEN, ITERATION, STEPS
from ui.settings.configuration import Configuration

DRAFT_SECONDS = 0.7  # between the drafts of a long run
SWEEP = (0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)


@dataclass(frozen=True)
class Showing:
    model: Configuration
    link: str = ""  # the query that gives /backprop the same run
    name: str = ""  # how it differs from the pinned run
    pinned: Configuration | None = None
    pinned_name: str = ""
    lead: str = ""  # HTML above the picture


def film(showing: Showing) -> bytes:
    """Meant for `jobs.start`: a long run offers drafts to play in the meantime."""
    model, problem = showing.model, showing.model.source.load()
    net, training = model.start(problem), model.affordable(problem)
    pinned, studio = take_of(showing.pinned) if showing.pinned else None, Studio(problem, net.sizes)
    due = time.monotonic() + DRAFT_SECONDS

    def draft(so_far: Callable[[], Take]) -> None:
        nonlocal due
        if time.monotonic() > due:
            take = so_far()
            stopped = replace(take, run=replace(take.run, outcome="stopped"))
            jobs.offer(tuple(_movie(showing, problem, studio, each, pinned) for each in (take, stopped)))
            due = time.monotonic() + DRAFT_SECONDS

    take = shoot(net, problem, training, panels.frame_count(problem, net.sizes), meanwhile=draft)
    return _movie(showing, problem, studio, take, pinned)


def _movie(showing: Showing, problem: Problem, studio: Studio, take: Take, pinned: Take | None) -> bytes:
    model, moments, running = showing.model, take.moments, take.run.outcome == "running"
    costs = _loss_lines(take, "forward", showing.name or _("training"), _("test"))
    if pinned:
        costs += [line | {"whole": True} for line in _loss_lines(pinned, "neutral", showing.pinned_name, "")]
    deltas, gradients = ([getattr(moment, name) for moment in moments] for name in ("delta_sizes", "gradient_sizes"))
    status = [stat("J", num(moment.cost)) + panels.score_stats(problem, moment) for moment in moments]
    unedited = replace(model, training=replace(model.training, steps=0, edits=()))
    return scene.pack(
        "training",
        [
            {"type": "text", "area": "lead", "html": showing.lead},
            studio.neurons(take.networks, "neurons", model.training.edits) | _layer_buttons(model.hidden),
            {"type": "text", "area": "status", "html": status},
            studio.surface(take.networks, "surface"),
            *([_pinned_surface(showing.pinned)] if showing.pinned else []),
            panels.cost_curves("costs", _("Cost"), costs),
            panels.curves("deltas", _("|δ| in layer"), panels.layer_curves(moments, deltas, "delta"), logY=True),
            panels.curves("slopes", _("|D| in layer"), panels.layer_curves(moments, gradients, "delta"), logY=True),
            {"type": "text", "area": "ending", "html": _ending(showing, problem, take)},
        ],
        len(moments),
        times=[moment.step for moment in moments],
        captions=status,
        fps=60,
        autoplay=True,
        growing=running,
        lineage=hashlib.sha256(repr(unedited).encode()).hexdigest(),
    )


@jobs.cached
def _pinned_surface(pinned: Configuration) -> Spec:
    """Where the pinned run ended, on its own data. It lies in a corner of the present run's picture."""
    net = take_of(pinned).run.network
    return Studio(pinned.source.load(), net.sizes).surface([net], "surface") | {"legend": _("pinned")}


def _loss_lines(take: Take, color: str, train: str, test: str) -> list[Spec]:
    moments = take.moments
    lines = [series(moments, [moment.train_loss for moment in moments], color, train)]
    if moments[0].test_loss is not None:
        lines.append(series(moments, [moment.test_loss for moment in moments], color, test, dash=[5, 4]))
    return lines


def _layer_buttons(hidden: tuple[int, ...]) -> Spec:
    def change(label: str, title: str, sizes: tuple[int, ...]) -> str:
        allowed = len(sizes) <= HIDDEN.most_layers and all(1 <= size <= HIDDEN.most_units for size in sizes)
        return scene.button(label, {HIDDEN.name: HIDDEN.format(sizes)}, title) if allowed and sizes != hidden else ""

    def units(at: int) -> str:
        fewer, more = ((*hidden[:at], hidden[at] + step, *hidden[at + 1 :]) for step in (-1, 1))
        return change("−", _("Remove a unit"), fewer) + change("+", _("Add a unit"), more)

    deeper = (*hidden, hidden[-1] if hidden else 4)
    layers = change("−", _("Remove a layer"), hidden[:-1]) + change("+", _("Add a layer"), deeper)
    return {"heads": ["", *map(units, range(len(hidden))), ""], "corner": f"<small>{_('Layers')}</small>{layers}"}


def _ending(showing: Showing, problem: Problem, take: Take) -> str:
    """How the run ends, and what can be done next."""
    model, run, last = showing.model, take.run, take.moments[-1]
    conclusion = None if run.outcome in ("running", "stopped") else take.conclusion(problem)
    text = panels.concluded(conclusion) if conclusion else escape.html(say(run.reason))
    if run.outcome not in ("running", "diverged") and last.test_score is not None:
        score = f"<b data-result>{panels.score_text(problem, last.test_score)}</b>"
        text += " " + (
            _("Final test accuracy: {score}", score=score)
            if problem.classes
            else _("Final test R²: {score}", score=score)
        )
    address = escape.html(f"backprop?{showing.link}&{ITERATION.name}={{time}}")
    buttons = [f"<button class=chip data-open='{address}'>{_('Step through this moment')}</button>"]
    if run.outcome == "running":
        buttons.append(f"<button class=chip data-send=stop>{_('Stop')}</button>")
    elif run.outcome == "stopped":
        buttons.append(f"<button class=chip data-send=resume>{_('Train on')}</button>")
    elif conclusion and conclusion.overshoots:
        smaller = ALPHA.format(max(float(f"{model.training.alpha / 10:.3g}"), ALPHA.stops[0]))
        buttons.append(scene.button(_("Try α = {alpha}", alpha=smaller), {ALPHA.name: smaller}))
    elif run.outcome == "finished" and run.steps < model.training.steps:
        text += " " + _("That is the most for a network and data of this size.")
    elif run.outcome == "finished" and run.steps < STEPS.high:
        buttons.append(scene.button(_("Train on"), {STEPS.name: str(min(2 * run.steps, STEPS.high))}))
    if model.training.edits:
        buttons.append(scene.button(_("Undo all edits"), {EDIT.name: ""}))
    return f"<p>{text}</p>{''.join(buttons)}"


@jobs.cached
def sweep(model: Configuration) -> bytes:
    """The same start, trained once for each λ."""
    problem = model.source.load()
    net, training = model.start(problem), model.affordable(problem, runs=len(SWEEP))
    studio = Studio(problem, net.sizes)
    frames = 40 if training.batch_size else 2  # a batch's cost says little, so the whole cost is measured now and then
    takes = [
        shoot(net, problem, replace(training, lam=lam), frames, (at, len(SWEEP)), sizes=False)
        for at, lam in enumerate(SWEEP)
    ]
    ends = [take.moments[-1] for take in takes]
    x = np.arange(len(SWEEP))
    lines = [series(ends, [end.train_loss for end in ends], "forward", _("training")) | {"x": x}]
    found = conclude_sweep(problem, SWEEP, ends, [take.conclusion(problem) for take in takes])
    marks, lead = [], escape.html(say(found.text))
    if problem.test:
        lines.append(series(ends, [end.test_loss for end in ends], "forward", _("test"), dash=[5, 4]) | {"x": x})
    if (best := found.best) is not None:
        marks = [{"x": best, "y": lines[1]["y"][best], "color": "ink", "label": f"λ = {num(SWEEP[best])}"}]
    labels = (_("Test accuracy"), _("Test R²")) if problem.test else (_("Training accuracy"), _("Training R²"))

    def tile(at: int) -> Spec:
        score = ends[at].train_score if ends[at].test_score is None else ends[at].test_score
        labelled = f"{labels[not problem.classes]} {panels.score_text(problem, score or 0)}"
        legend = f"<b>λ = {num(SWEEP[at])}</b><div>{labelled}</div>"
        return studio.surface([ends[at].network], f"s{at}") | {"legend": legend}

    plot = {"x": "λ", "y": _("Cost"), "series": lines, "marks": marks, "xLabels": [num(lam) for lam in SWEEP]}
    if problem.projection.variance_shown is not None:
        lead += f" <small>{_('Each picture is a flat slice through the inputs.')}</small>"
    return scene.pack(
        "sweep",
        [
            {"type": "text", "area": "lead", "html": f"<p>{lead}</p>"},
            *map(tile, range(len(SWEEP))),
            {"type": "curves", "area": "costs", "plot": plot | {"xRange": [0, len(SWEEP) - 0.3]}},
        ],
    )
