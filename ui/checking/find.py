"""Find the bug: one is hidden, and the student names it from the evidence."""

import streamlit as st

from nncore import MISTAKES, InputError
from ui import jobs, scene
from ui.checking import evidence, formulas
from ui.checking.bench import check_of, checker_of, extent
from ui.i18n import _
from ui.markup import badge, headline, option, panel, sentence
from ui.notation import num, sym
from ui.scene import Spec
from ui.settings import CASE, GUESS, NONE, REVEAL
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import page, player


def show(setup: Setup, model: Configuration) -> None:
    player.show(_scene(model, setup[CASE], setup[GUESS]), setup, key="find")
    page.prose()
    st.markdown(
        _(
            "If the last layer is right, the fault is in the hidden δ. If column 0 is the odd one out, it is in the "
            "λ term. Then look at the ratio of the two numbers: is it near m, near −1, or near ¼?"
        )
    )


@jobs.cached
def _hidden(model: Configuration, case: int) -> str:
    if bug := checker_of(model).hide_bug(case - 1):
        return bug
    raise InputError("With these settings no mistake can be told from the others. Try another λ, ε_init or data set.")


@jobs.cached
def _scene(model: Configuration, case: int, guess: str) -> bytes:
    bug = _hidden(model, case)
    check, solved = check_of(model, bug), guess in (bug, REVEAL)
    signs = ({guess: badge("wrong")} if guess in MISTAKES else {}) | ({bug: badge("right")} if solved else {})
    options = "".join(
        option(name, sentence(mistake.what), {GUESS.name: name}, name in signs, signs.get(name, ""))
        for name, mistake in MISTAKES.items()
    )
    another = scene.button(_("Another bug"), {CASE.name: str(case % CASE.high + 1)})
    reveal = "" if solved else scene.button(_("Show the answer"), {GUESS.name: REVEAL})
    if solved:
        verdict = headline(
            "right", _("You found it") if guess == bug else _("The answer"), sentence(MISTAKES[bug].what)
        )
        reply = formulas.compared(bug)
    else:
        verdict = headline("unclear", _("Case {case}: which mistake did this code make?", case=case), extent(model))
        hint = _("Study the evidence, then pick from the list.") if guess == NONE else _objection(model, bug, guess)
        reply = f"<p class=reply role=status>{signs.get(guess, '')}<span>{hint}</span></p>"
    panels: list[Spec] = [
        {"type": "choices", "area": "options", "html": f"{options}<p class=actions>{another}{reveal}</p>"},
        panel("verdict", verdict),
        panel("reply", reply),
        panel("evidence", evidence.layers(check, _("the buggy code"))),
    ]
    return scene.pack("checked hunted", panels)


def _objection(model: Configuration, bug: str, guess: str) -> str:
    """The entry that speaks most clearly against a guess."""
    real, supposed = check_of(model, bug), check_of(model, guess)
    k = abs(real.analytic - supposed.analytic).argmax()
    return _(
        "Not that one. It would make {entry} = {supposed}, but this code gives {real}.",
        entry=sym("D", *real.places[k]),
        supposed=num(supposed.analytic[k], 4),
        real=num(real.analytic[k], 4),
    )
