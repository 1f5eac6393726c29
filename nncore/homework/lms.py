"""Sheets as the learning platforms import them: Moodle XML, and QTI for Canvas."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from xml.etree import ElementTree

from nncore.formulas.latex import latex
from nncore.formulas.sentences import Written, fill
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Words, equal
from nncore.messages import Message
from nncore.practice.marking import LETTERS, Exercise, gap
from nncore.scenes.practice.figure import facts
from nncore.scenes.practice.question import asks_for, givens
from nncore.scenes.practice.sheets import Sheet

CANVAS_DECIMALS = 4


def moodle(title: str, sheets: Sequence[Sheet]) -> str:
    quiz = ElementTree.Element("quiz")

    def add(parent: ElementTree.Element, tag: str, text: str, **attributes: str) -> None:
        ElementTree.SubElement(ElementTree.SubElement(parent, tag, attributes), "text").text = text

    add(
        ElementTree.SubElement(quiz, "question", type="category"),
        "category",
        f"$course$/top/{title.replace('/', '//')}",
    )
    for sheet in sheets:
        question = ElementTree.SubElement(quiz, "question", type="cloze")
        add(question, "name", f"{title} {sheet.name}")
        stated = "".join(f"<p>{_in_html(each)}</p>" for each in facts(sheet.variant))
        items = "".join(f"<li>{_cloze_item(each, sheet)}</li>" for each in sheet.exercises.values())
        add(question, "questiontext", f"{stated}<ol>{items}</ol>", format="html")
    ElementTree.indent(quiz)
    return ElementTree.tostring(quiz, encoding="UTF-8", xml_declaration=True).decode()


def _in_html(written: Written) -> str:
    return _typeset(written, lambda text: escape(text, quote=False), lambda math: rf"\({escape(math, quote=False)}\)")


def _typeset(written: Written, escaped: Callable[[str], str], in_math: Callable[[str], str]) -> str:
    if isinstance(written, Message):
        return fill(written, lambda part: _typeset(part, escaped, in_math), escaped)
    return in_math(latex(written).strip())


def _cloze_item(exercise: Exercise, sheet: Sheet) -> str:
    def words(message: Message) -> str:
        return re.sub(r"[}#]", r"\\\g<0>", escape(plain(message), quote=False)).replace("~", "∼")

    with exercise.locale():
        parts: list[Written] = [exercise.question, *givens(exercise, sheet.exercises)]
        answer, slips, asked = exercise.answer, exercise.telling_slips, f"{_in_html(exercise.asked)} = "
        if isinstance(answer, str):
            causes = {slip.value: f"#{words(slip.cause)}" for slip in slips}
            choices = (
                f"{'=' * (at == answer)}{words(each)}{causes.get(at, '')}"
                for at, each in zip(LETTERS, exercise.options, strict=False)
            )
            box = f"{{2:MULTICHOICE_V:{'~'.join(choices)}}}"
        elif isinstance(answer, tuple):
            box = asked + " × ".join(f"{{1:NUMERICAL:={each}:0}}" for each in answer)
        else:
            wrong = [f"%0%{each.value:.7f}:{exercise.tolerance(each.value):.7f}#{words(each.cause)}" for each in slips]
            accepted = "~".join([f"={answer:.7f}:{_leeway(exercise):.7f}", *wrong])
            box = f"{asked}{{2:NUMERICAL:{accepted}}} {asks_for(exercise)}"
        return "".join(f"<p>{each}</p>" for each in (*map(_in_html, parts), box))


def _leeway(exercise: Exercise) -> float:
    """One tolerance that takes in every right answer."""
    return max(gap(each, exercise.answer) + exercise.tolerance(each) for each in exercise.right_answers)


def qti(title: str, pools: Sequence[Sequence[Sheet]]) -> bytes:
    """Canvas picks from each group by itself, so every question states its whole problem."""
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Quiz

    lines = [f"Quiz title: {title}", "Shuffle answers: true"]
    for pool in pools:
        questions = dict(filter(None, map(_canvas_question, pool)))
        body = [line for text, answers in questions.items() for line in (f"1.  {text}", *answers, "")]
        lines += ["GROUP", "pick: 1", "", *body, "END_GROUP", ""] if len(questions) > 1 else body
    return QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()


def _in_markdown(written: Written) -> str:
    return _typeset(written, lambda text: re.sub(r"[\\*_`\[\]$]", r"\\\g<0>", text), "${}$".format)


def _canvas_question(sheet: Sheet) -> tuple[str, list[str]] | None:
    """Canvas has one feedback for all wrong numbers, so that lists the slips."""
    (exercise,) = sheet.exercises.values()
    stated = list(map(_in_markdown, facts(sheet.variant))) if exercise.step else []
    with exercise.locale():
        text = [*stated, _in_markdown(exercise.question), *map(_in_markdown, givens(exercise, ()))]
        if exercise.options:
            return text[0], list(_canvas_choices(exercise))
        text.append(f"{_in_markdown(equal(exercise.asked, Words('?')))} {asks_for(exercise)}")
        slips = [f"{exercise.written(each.value)}: {_in_markdown(each.cause)}" for each in exercise.telling_slips]
    if isinstance(exercise.answer, tuple):
        answers = [
            f"*   {exercise.answer[0]}{sign}{exercise.answer[1]}" for sign in ("x", " x ", "×", " × ", ",", ", ", "*")
        ]
    else:
        scale, value = 10**CANVAS_DECIMALS, float(exercise.answer)
        low, high = (
            math.floor((value - _leeway(exercise)) * scale) / scale,
            math.ceil((value + _leeway(exercise)) * scale) / scale,
        )
        if low * high <= 0:  # Canvas takes no range that reaches 0
            return None
        answers = [f"=   [{low}, {high}]"]
    return "\n\n    ".join(text), [f"-   {_('If you got:')}" + "".join(f"\n\n    {each}" for each in slips), *answers]


def _canvas_choices(exercise: Exercise) -> Iterator[str]:
    causes = {slip.value: slip.cause for slip in exercise.slips}
    for letter, option in zip(LETTERS, exercise.options, strict=False):
        yield f"{'*' * (letter == exercise.answer)}{letter.lower()})  {_in_markdown(option)}"
        if letter in causes:
            yield f"... {_in_markdown(causes[letter])}"
