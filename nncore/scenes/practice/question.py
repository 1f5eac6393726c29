"""One exercise on the screen: the list of topics, the figure, the question, and the marking of an answer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from html import escape

from nncore.formulas.html import html, typeset
from nncore.formulas.text import _
from nncore.formulas.tree import Formula, equal
from nncore.messages import Message
from nncore.practice.exercises import TOPICS
from nncore.practice.marking import LETTERS, Exercise, Feedback
from nncore.practice.variants import Variant
from nncore.scenes.markup import badge, option
from nncore.scenes.panels import Answers, Choices, Settings, Text
from nncore.scenes.practice import figure
from nncore.scenes.scene import Scene
from nncore.translation import writing

LONGEST_ANSWER = 40
# After a topic's name, among the answers: how often it was tried, and whether its working was shown.
TRIES, SEEN = ".tries", ".seen"
BADGES = {
    "right": "right",
    "follow-through": "right",
    "slip": "wrong",
    "wrong": "wrong",
    "unreadable": "unclear",
    "blank": "unclear",
}


def exercise_scene(
    variant: Variant,
    exercises: Mapping[str, Exercise],
    memory: Answers,
    working: bool,
    choose: Callable[[str], Settings],
    actions: Callable[[Mapping[str, str]], str],
) -> Scene:
    """`choose` gives the settings that open a topic, and `actions` the buttons that suit each topic's outcome."""
    topic, answers, exercise = memory.topic, memory.answers, exercises[memory.topic]
    marks = {name: each.mark(answers[name]) for name, each in exercises.items() if name in answers}
    verdicts = {name: _verdict(mark, name + SEEN in answers) for name, mark in marks.items()}
    outcomes = {name: outcome for name, (outcome, _message) in verdicts.items()}
    topics = "".join(
        option(
            name, _(TOPICS[name].title), choose(name), name == topic, badge(outcomes[name]) if name in outcomes else ""
        )
        for name in exercises
    )
    score = _("{right} of {count} right", right=list(outcomes.values()).count("right"), count=len(exercises))
    with writing(variant.network.sizes), exercise.locale():
        asking = (
            question(exercise) + _form(exercise, answers.get(topic, "")) + f"<p class=actions>{actions(outcomes)}</p>"
        )
        reply = solution(exercise) if working else ""
        if topic in marks:
            (outcome, message), tries = verdicts[topic], answers.get(topic + TRIES, "")
            if not working and (marks[topic].outcome, outcome) == ("wrong", "wrong"):
                reply = _hints(exercise, int(tries) if tries.isdecimal() else 1)
            reply = (
                f'<p class="feedback is-{outcome}" role=status>{badge(outcome)}<span>{html(message)}</span></p>{reply}'
            )
        reply = reply or f"<p class=prompt>{_('Work it out with a calculator. A usual slip will be named here.')}</p>"
        memory = replace(memory, is_revealed=working and outcomes.get(topic) != "right")
        picture = figure.layout(exercise.layout) if exercise.layout else figure.problem(variant, exercise.spot)
        panels = [
            Choices("options", f"{topics}<small>{score}</small>"),
            Text("figure", picture if exercise.step or exercise.layout else ""),
            Choices("question", f"<div class=asking><div>{asking}</div><div>{reply}</div></div>", memory),
        ]
    return Scene("practised", panels)


def _verdict(mark: Feedback, was_shown: bool) -> tuple[str, Message]:
    if mark.outcome == "right" and was_shown:
        return "unclear", mark.message + Message("It does not count, since the working was shown. Try new numbers.")
    return "unclear" if mark.is_close else BADGES[mark.outcome], mark.message


def _hints(exercise: Exercise, tries: int) -> str:
    """A line more of the working for each try."""
    lines = exercise.working[:tries]
    return _lines(exercise, lines, f"<small>{_('Hint')}</small>") if lines else ""


def givens(exercise: Exercise, asked_too: Collection[str]) -> list[Formula]:
    """Recalling the answer to a question that is `asked_too` would give it away."""
    recalled = [each for topic, each in exercise.recalled.items() if topic not in asked_too]
    return [*(equal(name, exercise.given(value)) for name, value in recalled), *exercise.givens]


def question(exercise: Exercise, asked_too: Collection[str] = ()) -> str:
    options = [
        f"<span><b>{letter}</b> {html(each)}</span>" for letter, each in zip(LETTERS, exercise.options, strict=False)
    ]
    stated = "".join([*map(typeset, givens(exercise, asked_too)), *options])
    return f"<p class=question>{html(exercise.question)}</p><p class=givens>{stated}</p>"


def asks_for(exercise: Exercise) -> str:
    """The form of its answer."""
    if isinstance(exercise.answer, tuple):
        return _("rows × columns")
    return _("{count} decimals", count=exercise.decimals) if exercise.decimals else ""


def solution(exercise: Exercise) -> str:
    if exercise.options:
        chosen = exercise.options[LETTERS.index(exercise.solution)]
        return f"<div class=working><b>{exercise.solution}</b><span>{html(chosen)}</span></div>"
    sign = "≈" if exercise.decimals else "="  # the lines above hold rounded numbers
    return _lines(exercise, exercise.working, end=f"<p>{sign} <b>{exercise.solution}</b></p>")


def _lines(exercise: Exercise, lines: Sequence[Formula], title: str = "", end: str = "") -> str:
    body = "".join(f"<p>= {typeset(line)}</p>" for line in lines)
    return f"<div class=working>{title}{typeset(exercise.asked)}{body}{end}</div>"


def _form(exercise: Exercise, typed: str) -> str:
    hint = ", ".join(LETTERS[: len(exercise.options)]) or asks_for(exercise)
    box = (
        f'<input name=answer value="{escape(typed)}" placeholder="{hint}" aria-label="{_("Your answer")}" '
        f"maxlength={LONGEST_ANSWER} autocomplete=off required>"
    )
    asked = "" if exercise.options else f"<span>{typeset(exercise.asked)} =</span>"
    return f"<form>{asked}{box}<button>{_('Check')}</button></form>"
