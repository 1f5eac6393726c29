"""One exercise on the screen: the list of topics, the figure, the question, and the marking of an answer."""

from collections.abc import Mapping
from typing import Any

import streamlit as st
from cachetools import LRUCache

from nncore.practice.exercises import Variant, variant
from nncore.practice.marking import Exercise
from ui import escape, jobs, scene
from ui.i18n import _, translate
from ui.markup import badge, option, panel, sentence, typeset
from ui.practice import figure
from ui.scene import Spec
from ui.settings import SEED, TOPIC, WORKING

LONGEST_ANSWER = 40
MOST_VARIANTS = 100  # that a session knows of at once


def answers_to(seed: int) -> dict[str, str]:
    """What this visitor last typed for each topic of a variant. Their browser keeps it, and tells each new session."""
    return st.session_state.get("practice", {}).get(f"practice.{seed}", {})


def remember(sent: Any) -> None:
    """Takes one variant's answers from the browser."""
    if isinstance(sent, dict) and isinstance(answers := sent.get("answers"), dict):
        kept = {topic: str(answers[topic])[:LONGEST_ANSWER] for topic in TOPIC.options if topic in answers}
        st.session_state.setdefault("practice", LRUCache(MOST_VARIANTS))[str(sent.get("key"))[:30]] = kept


def new_numbers(seed: int) -> dict[str, str]:
    """The settings that lead to the next variant."""
    return {SEED.name: str((seed + 1) % (SEED.high + 1)), WORKING.name: WORKING.format(False)}


@jobs.cached
def variant_of(seed: int) -> Variant:
    return variant(seed)


def picture(seed: int, topic: str, answers: Mapping[str, str], working: bool) -> bytes:
    drawn = variant_of(seed)
    exercise = drawn.exercises[topic]
    outcomes = {name: drawn.exercises[name].mark(text).outcome for name, text in answers.items()}
    topics = "".join(
        option(
            name, translate(label), {TOPIC.name: name}, name == topic, badge(outcomes[name]) if name in outcomes else ""
        )
        for name, label in TOPIC.options.items()
    )
    score = _("{right} of {count} right", right=list(outcomes.values()).count("right"), count=len(TOPIC.options))
    asking = question(exercise) + _form(exercise, answers.get(topic)) + _buttons(seed, topic, outcomes, working)
    reply = (_feedback(exercise, answers[topic]) if topic in answers else "") + (solution(exercise) if working else "")
    prompt = _("Work it out with a calculator. A usual slip will be named here.")
    card = f"<div class=asking><div>{asking}</div><div>{reply or f'<p class=prompt>{prompt}</p>'}</div></div>"
    memory = {"key": f"practice.{seed}", "topic": topic, "answers": dict(answers)}
    panels: list[Spec] = [
        {"type": "choices", "area": "options", "html": f"{topics}<small>{score}</small>"},
        panel("figure", figure.layout(exercise.layout) if exercise.layout else figure.problem(drawn, exercise.spot)),
        {"type": "choices", "area": "question", "html": card, "memory": memory},
    ]
    return scene.pack("practised", panels)


def question(exercise: Exercise, recall: bool = True) -> str:
    """On paper, recalling the earlier answers would give them away."""
    givens = "".join(f"<span>{typeset(given)}</span>" for given in exercise.recalled * recall + exercise.givens)
    return f"<p class=question>{sentence(exercise.question)}</p><p class=givens>{givens}</p>"


def solution(exercise: Exercise) -> str:
    sign = "=" if exercise.layout else "≈"  # the lines above hold numbers rounded to four decimals
    lines = (
        "".join(f"<p>= {typeset(line)}</p>" for line in exercise.working) + f"<p>{sign} <b>{exercise.solution}</b></p>"
    )
    return f"<div class=working><span>{typeset(exercise.asked)}</span>{lines}</div>"


def _form(exercise: Exercise, typed: str | None) -> str:
    hint = _("rows × columns") if isinstance(exercise.answer, tuple) else "" if exercise.layout else _("three decimals")
    label, check = _("Your answer"), _("Check")
    box = (
        f'<input name=answer value="{escape.html(typed or "")}" placeholder="{hint}" aria-label="{label}" '
        f"maxlength={LONGEST_ANSWER} autocomplete=off required>"
    )
    return f"<form><span>{typeset(exercise.asked)} =</span>{box}<button>{check}</button></form>"


def _feedback(exercise: Exercise, typed: str) -> str:
    outcome, message = exercise.mark(typed)
    return f'<p class="feedback is-{outcome}" role=status>{badge(outcome)}<span>{sentence(message)}</span></p>'


def _buttons(seed: int, topic: str, outcomes: Mapping[str, str], working: bool) -> str:
    names = list(TOPIC.options)
    if topic == names[-1]:
        onward = scene.button(_("New numbers"), new_numbers(seed) | {TOPIC.name: names[0]})
    else:
        onward = scene.button(_("Next exercise"), {TOPIC.name: names[names.index(topic) + 1]})
    reveal = scene.button(
        _("Hide the working") if working else _("Show the working"), {WORKING.name: WORKING.format(not working)}
    )
    forget = f"<button class=chip data-forget>{_('Clear my answers')}</button>" if outcomes else ""
    return (
        f"<p class=actions>{reveal}{forget}<span{' data-next' * (outcomes.get(topic) == 'right')}>{onward}</span></p>"
    )
