"""A visitor's answers, and the exercises for the page's settings."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st
from cachetools import LRUCache

from nncore.formulas.notation import NOTES
from nncore.formulas.text import _
from nncore.practice.exercises import Variant, variant
from nncore.scenes.markup import button
from nncore.scenes.panels import Answers
from nncore.scenes.practice.question import LONGEST_ANSWER, exercise_scene
from nncore.translation import locale
from ui import jobs
from ui.settings import SEED, TOPIC, WORKING

MOST_VARIANTS = 100  # that a session knows of at once


def remember(sent: Any) -> None:
    """Takes one variant's answers from the browser, which keeps them and tells each new session."""
    if isinstance(sent, dict) and isinstance(answers := sent.get("answers"), dict):
        kept = {topic: str(answers[topic])[:LONGEST_ANSWER] for topic in TOPIC.options if topic in answers}
        st.session_state.setdefault("practice", LRUCache(MOST_VARIANTS))[str(sent.get("key"))[:30]] = kept


def new_numbers(seed: int) -> dict[str, str]:
    """The settings that lead to the next variant."""
    return {SEED.name: str((seed + 1) % (SEED.high + 1)), WORKING.name: WORKING.format(False)}


@jobs.shared
def variant_of(seed: int) -> Variant:
    jobs.tick()
    return variant(seed)


def picture(seed: int, topic: str, working: bool) -> bytes:
    notation = locale().notation  # an answer that is right in one may be wrong in another
    key = f"practice.{seed}" + f".{notation.name}" * (notation != NOTES)
    memory = Answers(key, topic, st.session_state.get("practice", {}).get(key, {}))
    actions = partial(_buttons, seed, topic, working)
    return exercise_scene(
        variant_of(seed).under(notation), memory, working, lambda name: {TOPIC.name: name}, actions
    ).pack()


@jobs.cached
def printed(write: Callable[[Mapping[int, Variant]], str], seeds: range) -> str:
    return write({seed: variant_of(seed).under(locale().notation) for seed in seeds})


def _buttons(seed: int, topic: str, working: bool, outcomes: Mapping[str, str]) -> str:
    names = list(TOPIC.options)
    if topic == names[-1]:
        onward = button(_("New numbers"), new_numbers(seed) | {TOPIC.name: names[0]})
    else:
        onward = button(_("Next exercise"), {TOPIC.name: names[names.index(topic) + 1]})
    reveal = button(
        _("Hide the working") if working else _("Show the working"), {WORKING.name: WORKING.format(not working)}
    )
    forget = f"<button class=chip data-forget>{_('Clear my answers')}</button>" if outcomes else ""
    return f"{reveal}{forget}<span{' data-next' * (outcomes.get(topic) == 'right')}>{onward}</span>"
