"""A visitor's answers, and the exercises for the page's settings."""

import hashlib
from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st
from cachetools import LRUCache

from nncore.formulas.notation import NOTES
from nncore.formulas.text import _
from nncore.practice.exercises import exercises, practice_variant
from nncore.practice.variants import Form, Variant
from nncore.scenes.markup import button
from nncore.scenes.panels import Answers
from nncore.scenes.practice import sheets
from nncore.scenes.practice.question import LONGEST_ANSWER, SEEN, TRIES, exercise_scene
from nncore.translation import locale, writing
from ui import jobs
from ui.settings import SEED, TOPIC, WORKING

MOST_VARIANTS = 100  # that a session knows of at once


def remember(sent: Any) -> None:
    """Takes one variant's answers from the browser, which keeps them and tells each new session."""
    if isinstance(sent, dict) and isinstance(answers := sent.get("answers"), dict):
        names = (topic + ending for topic in TOPIC.options for ending in ("", TRIES, SEEN))
        kept = {name: str(answers[name])[:LONGEST_ANSWER] for name in names if name in answers}
        st.session_state.setdefault("practice", LRUCache(MOST_VARIANTS))[str(sent.get("key"))[:50]] = kept


def new_numbers(seed: int) -> dict[str, str]:
    """The settings that lead to the next variant."""
    return {SEED.name: str((seed + 1) % (SEED.high + 1)), WORKING.name: WORKING.format(False)}


@jobs.shared
def variant_of(seed: int, form: Form, topics: tuple[str, ...]) -> Variant:
    jobs.tick()
    with writing(notation=NOTES):
        return practice_variant(seed, form, topics)


def picture(seed: int, form: Form, topics: tuple[str, ...], topic: str, working: bool) -> bytes:
    notation, variant = locale().notation, variant_of(seed, form, topics)  # an answer may be right in one notation only
    key = f"practice.{seed}" + f".{notation.name}" * (notation.name != NOTES.name)
    if form != Form():
        key += "." + hashlib.sha256(repr((form, variant.dice)).encode()).hexdigest()[:8]
    memory = Answers(key, topic, st.session_state.get("practice", {}).get(key, {}))
    actions = partial(_buttons, seed, topics, topic, working)
    return exercise_scene(
        variant, exercises(variant, topics), memory, working, lambda name: {TOPIC.name: name}, actions
    ).pack()


@jobs.cached
def printed(is_key: bool, seeds: range, form: Form, topics: tuple[str, ...]) -> str:
    variants = {_("Variant {seed}", seed=seed): variant_of(seed, form, topics) for seed in seeds}
    pages = [sheets.Sheet(name, variant, exercises(variant, topics)) for name, variant in variants.items()]
    return sheets.answer_key(pages) if is_key else sheets.exercises(_("Backpropagation by hand"), pages, asks_name=True)


def _buttons(seed: int, names: tuple[str, ...], topic: str, working: bool, outcomes: Mapping[str, str]) -> str:
    if topic == names[-1]:
        onward = button(_("New numbers"), new_numbers(seed) | {TOPIC.name: names[0]})
    else:
        onward = button(_("Next exercise"), {TOPIC.name: names[names.index(topic) + 1]})
    reveal = button(
        _("Hide the working") if working else _("Show the working"), {WORKING.name: WORKING.format(not working)}
    )
    forget = f"<button class=chip data-forget>{_('Clear my answers')}</button>" if outcomes else ""
    return f"{reveal}{forget}<span{' data-next' * (outcomes.get(topic) == 'right')}>{onward}</span>"
