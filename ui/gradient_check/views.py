"""The views of the network and examples that the page's settings name."""

import streamlit as st

from nncore import GradientCheck, InputError, Run
from nncore.diagnosis.checker import Checker
from nncore.diagnosis.mistakes import COURSE_MISTAKES
from nncore.formulas.text import _, plain
from nncore.scenes.gradient_check import bugs, evidence, secants, verdicts
from nncore.scenes.markup import button
from nncore.training.plan import edited
from nncore.unroll import parameter_count
from ui import jobs
from ui.gradient_check import table
from ui.settings import BUG, CASE, GUESS, NONE, REVEAL, WEIGHT
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import escape, navigation, page, player

STEPS = 100  # of the run with a planted bug


def one_weight(setup: Setup, chosen: Configuration) -> None:
    if setup[WEIGHT] > parameter_count(_checker(chosen).network.sizes):
        setup.refuse(WEIGHT, str(setup[WEIGHT]))
    scene, finding = _secants(chosen, setup[WEIGHT])
    player.show(scene, setup, key="slope")
    page.prose()
    st.markdown(
        _(
            "Backpropagation claims that {D} is the slope of {J}. To test the claim without calculus, move one weight "
            "by ε each way and see how much {J} changes. Press → to shrink ε; the chart zooms in to follow it."
        )
    )
    st.markdown(finding)
    page.sharing(scene, _("Gradient check"), "gradient-check.html")


def every_weight(setup: Setup, chosen: Configuration) -> None:
    player.show(_overview(chosen), setup, key="all")
    page.prose()
    check = _check(chosen, None)
    st.markdown(
        _(
            "The course calls a relative difference below 10⁻⁹ right. One figure can mislead both ways, so here each "
            "entry is held to the error that its own measurement can have, and each layer gets its own verdict."
        )
    )
    if check.blind_spots:
        st.markdown(_("With these settings, the following mistakes would pass too. Try another λ or ε_init."))
        st.markdown("\n".join(f"- {escape.markdown(plain(COURSE_MISTAKES[name].what))}" for name in check.blind_spots))
    table.show(check, _("Backpropagation"))
    st.page_link(navigation.page_at("code"), label=_("Check my code"), icon=":material/bug_report:")


def plant_a_bug(setup: Setup, chosen: Configuration) -> None:
    bug = None if setup[BUG] == NONE else setup[BUG]
    player.show(_planted(chosen, bug), setup, key="plant")
    page.prose()
    st.markdown(
        _(
            "A wrong gradient often still points downhill, so J falls and the code looks fine. "
            "That is the reason for checking. Where the red entries lie is a clue to which rule is wrong."
        )
    )
    table.show(_check(chosen, bug), _("Backpropagation"))


def find_the_bug(setup: Setup, chosen: Configuration) -> None:
    player.show(_hidden(chosen, setup[CASE], setup[GUESS]), setup, key="find")
    page.prose()
    st.markdown(
        _(
            "If the last layer is right, the fault is in the hidden δ. If column 0 is the odd one out, it is in the "
            "λ term. Then look at the ratio of the two numbers: is it near m, near −1, or near ¼?"
        )
    )


@jobs.cached
def _secants(chosen: Configuration, weight: int) -> tuple[bytes, str]:
    checker = _checker(chosen)
    index = weight - 1 if weight else checker.most_curved()
    scene, finding = secants.secant_scene(checker, index, lambda index: {WEIGHT.name: str(index + 1)})
    return scene.pack(), plain(finding)


@jobs.cached
def _overview(chosen: Configuration) -> bytes:
    return verdicts.overview_scene(_check(chosen, None), _checker(chosen).timing(), _extent(chosen)).pack()


@jobs.cached
def _planted(chosen: Configuration, bug: str | None) -> bytes:
    found = _check(chosen, bug), _run(chosen, None), _run(chosen, bug), _extent(chosen)
    return bugs.planted_scene(bug, *found, lambda name: {BUG.name: name or NONE}).pack()


@jobs.cached
def _hidden(chosen: Configuration, case: int, guess: str) -> bytes:
    bug = _bug_of(chosen, case)
    solved, actions = guess in (bug, REVEAL), button(_("Another bug"), {CASE.name: str(case % CASE.high + 1)})
    actions += "" if solved else button(_("Show the answer"), {GUESS.name: REVEAL})
    return bugs.hidden_scene(
        *(case, bug, guess if guess in COURSE_MISTAKES else None, solved),
        check_of=lambda name: _check(chosen, name),
        extent=_extent(chosen),
        choose=lambda name: {GUESS.name: name or NONE},
        actions=actions,
    ).pack()


@jobs.shared
def _checker(chosen: Configuration) -> Checker:
    problem, plan = chosen.data.load(), chosen.plan
    return Checker.quick(edited(chosen.start(problem), plan.edits), problem, plan.lam, plan.penalty, jobs.tick)


@jobs.shared
def _check(chosen: Configuration, bug: str | None) -> GradientCheck:
    return _checker(chosen).check(bug)


@jobs.shared
def _run(chosen: Configuration, bug: str | None) -> Run:
    return _checker(chosen).descend(bug, STEPS, chosen.plan.alpha)


@jobs.shared
def _bug_of(chosen: Configuration, case: int) -> str:
    if bug := _checker(chosen).hide_bug(case - 1):
        return bug
    raise InputError("With these settings no mistake can be told from the others. Try another λ, ε_init or data set.")


def _extent(chosen: Configuration) -> str:
    return evidence.extent(_check(chosen, None), len(chosen.data.load().train.X))
