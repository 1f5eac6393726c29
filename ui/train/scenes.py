"""The run for a page's settings, and the sweep: each shown while it is still going."""

from dataclasses import dataclass, replace
from functools import partial
from html import escape

import streamlit as st

from nncore.formulas.text import _
from nncore.scenes.markup import button
from nncore.scenes.training.pictures import Pictures
from nncore.scenes.training.run import Controls, Pinned, run_scene
from nncore.scenes.training.sweep import sweep_scene, sweeping
from nncore.training.conclusions import Conclusion
from nncore.training.measured_run import MeasuredRun
from nncore.translation import locale
from ui import jobs
from ui.settings import ALPHA, EDIT, HIDDEN, ITERATION, STEPS
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import player, runs


@dataclass(frozen=True)
class View:
    chosen: Configuration
    link: str = ""  # the query that gives /backprop the same run
    name: str = ""  # how it differs from the pinned run
    pinned: tuple[Configuration, str] | None = None  # and its name
    lead: str = ""  # HTML above the picture


def show_run(setup: Setup, view: View) -> bytes:
    """While the run is still going, this plays what there is and reruns for more."""
    state = st.session_state
    if state.get("stopped", (None,))[0] != (asked := (view, locale())):
        state.pop("stopped", None)

    def show_preview(preview: tuple[bytes, bytes]) -> None:
        player.show(preview[0], setup, on={"stop": lambda _step: state.update(stopped=(asked, preview[1]))})

    scene = (
        state["stopped"][1] if "stopped" in state else jobs.follow(jobs.start(run, view), show_preview, _("Training…"))
    )
    player.show(scene, setup, on={"resume": lambda _step: state.pop("stopped", None)})
    return scene


def run(view: View) -> bytes:
    """Meant for `jobs.start`. Each preview is offered twice: as it goes on, and as it would be if stopped there."""
    chosen, problem = view.chosen, view.chosen.data.load()
    pictures = Pictures(problem, chosen.start(problem), jobs.tick)
    controls = Controls(
        EDIT.and_one(chosen.plan.edits, "{l}_{i}"),
        *(([], "") if chosen.data.link else _layer_buttons(chosen.hidden)),
        partial(_buttons, view),
    )
    lineage = runs.lineage(replace(chosen, plan=replace(chosen.plan, steps=0, edits=())))

    def packed(done: MeasuredRun, other: MeasuredRun | None = None, growing: bool = False) -> bytes:
        pinned = Pinned.of(view.pinned[0].data.load(), other, view.pinned[1]) if view.pinned and other else None
        scene = run_scene(pictures, done, view.name, view.lead, pinned, controls)
        return replace(scene, lineage=lineage, growing=growing).pack()

    def preview(done: MeasuredRun, other: MeasuredRun | None = None) -> tuple[bytes, bytes]:
        return packed(done, other, growing=True), packed(done.as_if("stopped"), other)

    both = [chosen, view.pinned[0]] if view.pinned else [chosen]
    done, *others = runs.together(list(map(runs.Training, both)), preview)
    return packed(done, others[0] if others else None)


def show_sweep(setup: Setup, chosen: Configuration) -> bytes:
    scene = jobs.follow(jobs.start(sweep, chosen), lambda preview: player.show(preview, setup), _("Training…"))
    player.show(scene, setup)
    return scene


def sweep(chosen: Configuration) -> bytes:
    """Meant for `jobs.start`."""
    problem = chosen.data.load()
    net, offer = chosen.start(problem), jobs.offering()
    pictures, stages = Pictures(problem, net), sweeping(net, problem, chosen.plan, jobs.tick)

    def packed() -> bytes:
        return sweep_scene(pictures, so_far).pack()

    so_far = next(stages)
    jobs.offer(packed())
    for so_far in stages:
        if not so_far[-1].has_ended:
            offer(packed)
    return packed()


def _layer_buttons(hidden: tuple[int, ...]) -> tuple[list[str], str]:
    def change(label: str, title: str, sizes: tuple[int, ...]) -> str:
        allowed = len(sizes) <= HIDDEN.most_layers and all(1 <= size <= HIDDEN.most_units for size in sizes)
        return button(label, {HIDDEN.name: HIDDEN.format(sizes)}, title) if allowed and sizes != hidden else ""

    def units(at: int) -> str:
        fewer, more = ((*hidden[:at], hidden[at] + step, *hidden[at + 1 :]) for step in (-1, 1))
        return change("−", _("Remove a unit"), fewer) + change("+", _("Add a unit"), more)

    deeper = (*hidden, hidden[-1] if hidden else 4)
    layers = change("−", _("Remove a layer"), hidden[:-1]) + change("+", _("Add a layer"), deeper)
    return ["", *map(units, range(len(hidden))), ""], f"<small>{_('Layers')}</small>{layers}"


def _buttons(view: View, done: MeasuredRun, conclusion: Conclusion | None) -> str:
    """What can be done next."""
    plan, outcome = view.chosen.plan, done.run.outcome
    address = escape(f"backprop?{view.link}&{ITERATION.name}={{time}}")
    buttons = [f"<button class=chip data-open='{address}'>{_('Step through this moment')}</button>"]
    if outcome == "running":
        buttons.append(f"<button class=chip data-send=stop>{_('Stop')}</button>")
    elif outcome == "stopped":
        buttons.append(f"<button class=chip data-send=resume>{_('Train on')}</button>")
    elif conclusion and conclusion.overshoots:
        smaller = ALPHA.format(max(float(f"{plan.alpha / 10:.3g}"), ALPHA.stops[0]))
        buttons.append(button(_("Try {α} = {alpha}", alpha=smaller), {ALPHA.name: smaller}))
    elif outcome == "finished" and not done.was_cut_short and plan.steps < STEPS.high:
        buttons.append(button(_("Train on"), {STEPS.name: str(min(2 * plan.steps, STEPS.high))}))
    if plan.edits:
        buttons.append(button(_("Undo all edits"), {EDIT.name: ""}))
    return "".join(buttons)
