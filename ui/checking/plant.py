"""Plant a bug: the wrong formula, the entries that it spoils, and a training run that may not give it away."""

import streamlit as st

from nncore import MISTAKES, Run
from nncore.training.plan import steps_within
from ui import jobs, scene
from ui.checking import evidence, formulas
from ui.checking.bench import check_of, checker_of, extent
from ui.i18n import _
from ui.markup import option, panel, sentence
from ui.notation import num
from ui.scene import Spec
from ui.settings import BUG, NONE
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import page, player

STEPS = 100
RUN_WORK = 1.5e8  # examples × weights × steps


def show(setup: Setup, model: Configuration) -> None:
    bug = None if setup[BUG] == NONE else setup[BUG]
    player.show(_scene(model, bug), setup, key="plant")
    page.prose()
    st.markdown(
        _(
            "A wrong gradient often still points downhill, so J falls and the code looks fine. "
            "That is the reason for checking. Where the red entries lie is a clue to which rule is wrong."
        )
    )
    evidence.table(check_of(model, bug), _("Backpropagation"))


@jobs.cached
def _run(model: Configuration, bug: str | None) -> Run:
    bench = checker_of(model)
    most = steps_within(RUN_WORK, bench.network.sizes, len(bench.examples.X))
    return bench.descend(bug, max(10, min(STEPS, most)), model.training.alpha)


@jobs.cached
def _scene(model: Configuration, bug: str | None) -> bytes:
    check, right, wrong = check_of(model, bug), _run(model, None), _run(model, bug)
    names = {NONE: _("No bug")} | {name: sentence(mistake.what) for name, mistake in MISTAKES.items()}
    options = "".join(option(name, label, {BUG.name: name}, name == (bug or NONE)) for name, label in names.items())
    unseen = [_("These settings hide this bug. Try another λ, ε_init or activation.")] if bug and check.passed else []
    verdict = evidence.verdict(check, *unseen, extent(model), name_it=False)
    panels: list[Spec] = [
        {"type": "choices", "area": "options", "html": options},
        panel("verdict", verdict + (formulas.compared(bug) if bug else "")),
        {"type": "curves", "area": "run", "plot": _costs(right, wrong if bug else None)},
        panel("moral", _moral(right, wrong) if bug else ""),
        panel("evidence", evidence.layers(check, _("backpropagation"))),
    ]
    return scene.pack("checked planted", panels)


def _costs(right: Run, wrong: Run | None) -> Spec:
    series: list[Spec] = [{"x": right.cost_steps, "y": right.costs, "color": "positive", "name": _("right")}]
    if wrong:
        series += [
            {"x": wrong.cost_steps, "y": wrong.costs, "color": "wrong", "dash": [6, 4], "name": _("with the bug")}
        ]
    top = min(max(line["y"].max() for line in series), 2 * right.costs[0])
    return {"y": "J", "x": _("step"), "series": series, "yRange": [min(line["y"].min() for line in series), top]}


def _moral(right: Run, wrong: Run) -> str:
    start, end = wrong.costs[0], wrong.costs[-1]
    if right.outcome == "diverged":
        return _("Even the right code diverges here. Try a smaller α.")
    if wrong.outcome == "diverged":
        return _("With this bug J blows up after {steps} steps.", steps=wrong.steps + 1)
    ends = {"start": num(start), "end": num(end), "right": num(right.costs[-1])}
    if end < start and end > 1.02 * wrong.costs.min():
        return _(
            "J falls to {least}, then climbs to {end}. The right code reaches {right}.",
            least=num(wrong.costs.min()),
            **ends,
        )
    if end < start:
        return _("J still falls, from {start} to {end}. The right code reaches {right}.", **ends)
    return _("J does not fall: it goes from {start} to {end}. The right code reaches {right}.", **ends)
