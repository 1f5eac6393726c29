"""One exercise on the screen: the list of topics, the figure, the question, and the marking of an answer."""

from collections.abc import Callable, Mapping
from html import escape

from nncore.formulas.html import html, typeset
from nncore.formulas.text import _
from nncore.practice.exercises import TOPICS, Variant
from nncore.practice.marking import Exercise
from nncore.scenes.markup import badge, option
from nncore.scenes.panels import Answers, Choices, Settings, Text
from nncore.scenes.practice import figure
from nncore.scenes.scene import Scene

LONGEST_ANSWER = 40


def exercise_scene(
    variant: Variant,
    memory: Answers,
    working: bool,
    choose: Callable[[str], Settings],
    actions: Callable[[Mapping[str, str]], str],
) -> Scene:
    """`choose` gives the settings that open a topic, and `actions` the buttons that suit each topic's outcome."""
    topic, answers, exercise = memory.topic, memory.answers, variant.exercises[memory.topic]
    marks = {name: variant.exercises[name].mark(text) for name, text in answers.items()}
    outcomes = {name: mark.outcome for name, mark in marks.items()}
    topics = "".join(
        option(name, _(each.title), choose(name), name == topic, badge(outcomes[name]) if name in outcomes else "")
        for name, each in TOPICS.items()
    )
    score = _("{right} of {count} right", right=list(outcomes.values()).count("right"), count=len(TOPICS))
    with exercise.locale():
        asking = (
            question(exercise) + _form(exercise, answers.get(topic, "")) + f"<p class=actions>{actions(outcomes)}</p>"
        )
        reply = solution(exercise) if working else ""
        if topic in marks:
            outcome, message = marks[topic]
            reply = (
                f'<p class="feedback is-{outcome}" role=status>{badge(outcome)}<span>{html(message)}</span></p>{reply}'
            )
        reply = reply or f"<p class=prompt>{_('Work it out with a calculator. A usual slip will be named here.')}</p>"
        panels = [
            Choices("options", f"{topics}<small>{score}</small>"),
            Text(
                "figure", figure.layout(exercise.layout) if exercise.layout else figure.problem(variant, exercise.spot)
            ),
            Choices("question", f"<div class=asking><div>{asking}</div><div>{reply}</div></div>", memory),
        ]
    return Scene("practised", panels)


def question(exercise: Exercise, recall: bool = True) -> str:
    """On paper, recalling the earlier answers would give them away."""
    givens = "".join(map(typeset, exercise.recalled * recall + exercise.givens))
    return f"<p class=question>{html(exercise.question)}</p><p class=givens>{givens}</p>"


def solution(exercise: Exercise) -> str:
    sign = "=" if exercise.layout else "≈"  # the lines above hold numbers rounded to four decimals
    lines = "".join(f"<p>= {typeset(line)}</p>" for line in exercise.working)
    return f"<div class=working>{typeset(exercise.asked)}{lines}<p>{sign} <b>{exercise.solution}</b></p></div>"


def _form(exercise: Exercise, typed: str) -> str:
    hint = _("rows × columns") if isinstance(exercise.answer, tuple) else "" if exercise.layout else _("three decimals")
    box = (
        f'<input name=answer value="{escape(typed)}" placeholder="{hint}" aria-label="{_("Your answer")}" '
        f"maxlength={LONGEST_ANSWER} autocomplete=off required>"
    )
    return f"<form><span>{typeset(exercise.asked)} =</span>{box}<button>{_('Check')}</button></form>"
