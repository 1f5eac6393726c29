"""A planted bug, with a training run that may not give it away; and a hidden one, to be named from the evidence.

`extent` says what was checked, and `choose` gives the settings that pick a mistake, or None.
"""

from collections.abc import Callable

import numpy as np

from nncore.diagnosis.gradcheck import GradientCheck
from nncore.diagnosis.mistakes import COURSE_MISTAKES
from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.numbers import num
from nncore.formulas.text import _, plain
from nncore.messages import Message
from nncore.scenes.gradient_check import evidence
from nncore.scenes.markup import badge, headline, option, sentence
from nncore.scenes.panels import Choices, Curves, Plot, Series, Settings, Text
from nncore.scenes.scene import Scene
from nncore.training.run import Run

Choose = Callable[[str | None], Settings]


def planted_scene(bug: str | None, check: GradientCheck, right: Run, wrong: Run, extent: str, choose: Choose) -> Scene:
    labels = {None: _("No bug")} | {name: html(mistake.what) for name, mistake in COURSE_MISTAKES.items()}
    options = (option(name or "none", label, choose(name), name == bug) for name, label in labels.items())
    unseen = [_("These settings hide this bug. Try another λ, ε_init or activation.")] * bool(bug and check.passed)
    verdict = evidence.verdict(check, *unseen, extent, name_it=False)
    lines = [Series(right.cost_steps, right.costs, "positive", _("right"))]
    lines += [Series(wrong.cost_steps, wrong.costs, "wrong", _("with the bug"), dash=[6, 4])] * bool(bug)
    costs = np.concatenate([line.y for line in lines])
    shown = [float(costs.min()), min(float(costs.max()), 2 * right.costs[0])]
    panels = [
        Choices("options", "".join(options)),
        Text("verdict", verdict + (evidence.rules(bug) if bug else "")),
        Curves("run", Plot(_("step"), plain(s.J), lines, y_range=shown)),
        Text("moral", html(_moral(right, wrong)) if bug else ""),
        evidence.layers(check, _("backpropagation")),
    ]
    return Scene("checked planted", panels)


def _moral(right: Run, wrong: Run) -> Message:
    start, end = wrong.costs[0], wrong.costs[-1]
    ends = {"start": num(start), "end": num(end), "right": num(right.costs[-1]), "least": num(float(wrong.costs.min()))}
    if right.outcome == "diverged":
        return Message("Even the right code diverges here. Try a smaller {α}.")
    if wrong.outcome == "diverged":
        return Message("With this bug {J} blows up after {steps} steps.", steps=wrong.steps + 1)
    if start > end > 1.02 * wrong.costs.min():
        return Message("{J} falls to {least}, then climbs to {end}. The right code reaches {right}.", **ends)
    if end < start:
        return Message("{J} still falls, from {start} to {end}. The right code reaches {right}.", **ends)
    return Message("{J} does not fall: it goes from {start} to {end}. The right code reaches {right}.", **ends)


def hidden_scene(
    case: int,
    bug: str,
    guess: str | None,
    solved: bool,
    check_of: Callable[[str], GradientCheck],
    extent: str,
    choose: Choose,
    actions: str,
) -> Scene:
    """It is `solved` once the bug has been guessed or revealed. `actions` are buttons, as HTML."""
    signs = ({guess: badge("wrong")} if guess else {}) | ({bug: badge("right")} if solved else {})
    options = "".join(
        option(name, html(mistake.what), choose(name), name in signs, signs.get(name, ""))
        for name, mistake in COURSE_MISTAKES.items()
    )
    if solved:
        verdict = headline(
            "right", _("You found it") if guess == bug else _("The answer"), html(COURSE_MISTAKES[bug].what)
        )
        reply = evidence.rules(bug)
    else:
        verdict = headline("unclear", _("Case {case}: which mistake did this code make?", case=case), extent)
        hint = (
            _objection(check_of(bug), check_of(guess)) if guess else _("Study the evidence, then pick from the list.")
        )
        reply = f"<p class=reply role=status>{signs[guess] if guess else ''}<span>{hint}</span></p>"
    panels = [
        Choices("options", f"{options}<p class=actions>{actions}</p>"),
        Text("verdict", verdict),
        Text("reply", reply),
        evidence.layers(check_of(bug), _("the buggy code")),
    ]
    return Scene("checked hunted", panels)


def _objection(real: GradientCheck, supposed: GradientCheck) -> str:
    """The entry that speaks most clearly against a guess."""
    k = abs(real.analytic - supposed.analytic).argmax()
    return sentence(
        "Not that one. It would make {entry} = {supposed}, but this code gives {real}.",
        entry=s.D(*real.places[k].tolist()),
        supposed=num(supposed.analytic[k], 4),
        real=num(real.analytic[k], 4),
    )
