"""Exercises on paper: a page for each variant, the answer key, and the feedback on what was handed in."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import NamedTuple

from nncore.formulas.html import html, typeset
from nncore.formulas.text import _
from nncore.practice.marking import Exercise, Feedback
from nncore.practice.variants import Variant
from nncore.scenes import colors
from nncore.scenes.export import player_files
from nncore.scenes.markup import badge
from nncore.scenes.practice import figure
from nncore.scenes.practice.question import BADGES, question, solution
from nncore.translation import locale, writing

STYLES = ("player.css", "formulas.css", "drawing.css", "gradient_check.css", "practice.css")
_DOCUMENT = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{css}
@page {{ margin: 14mm; }}
</style>
<body class="player on-paper" style="{colors}">{pages}</body>
</html>
"""


class Sheet(NamedTuple):
    name: str  # plain: whose it is
    variant: Variant
    exercises: Mapping[str, Exercise]


class Page(NamedTuple):
    name: str  # plain
    body: str


def exercises(title: str, sheets: Iterable[Sheet], asks_name: bool = False) -> str:
    return document(title, (exercise_page(each, asks_name) for each in sheets))


def exercise_page(sheet: Sheet, asks_name: bool = False) -> Page:
    def blank(topic: str, exercise: Exercise) -> str:
        asked = "" if exercise.options else f"{typeset(exercise.asked)} ="
        return f"{question(exercise, sheet.exercises)}<p class=blank>{asked}</p>"

    hint = _("Give {count} decimals, and use your earlier answers.", count=sheet.variant.form.decimals)
    if locale().notation.bias_column and sheet.variant.network.bias != "none":
        hint += " " + _("Column 0 holds the biases.")
    top = f"<p class=blank>{_('Name')}</p>" * asks_name + _figure(sheet)
    return Page(sheet.name, f"{top}<small>{hint}</small>{_numbered(sheet, blank, columns=2)}")


def answer_key(sheets: Iterable[Sheet]) -> str:
    return document(
        _("Answer key"),
        (Page(each.name, _numbered(each, lambda _topic, exercise: solution(exercise))) for each in sheets),
    )


def feedback_page(sheet: Sheet, answers: Mapping[str, str], feedback: Mapping[str, Feedback], score: int) -> Page:
    def item(topic: str, exercise: Exercise) -> str:
        outcome, message, *_rest = feedback[topic]
        given = f"<b>{escape(answers.get(topic, '')[:200])}</b>"
        said = (
            f"<p class=remark>{badge(BADGES[outcome])}<span>{given} {html(message) * (outcome != 'right')}</span></p>"
        )
        return question(exercise, sheet.exercises) + said + solution(exercise) * (outcome != "right")

    total = _("{right} of {count} right", right=score, count=len(feedback))
    return Page(sheet.name, f"<p class=score>{total}</p>{_figure(sheet)}{_numbered(sheet, item)}")


def _figure(sheet: Sheet) -> str:
    with writing(sheet.variant.network.sizes):
        return f"<div data-area=figure>{figure.problem(sheet.variant)}</div>"


def _numbered(sheet: Sheet, write: Callable[[str, Exercise], str], columns: int = 1) -> str:
    items = []
    for topic, exercise in sheet.exercises.items():
        with writing(sheet.variant.network.sizes), exercise.locale():
            items.append(f"<li{' class=wide' * (topic == 'cost-after')}>{write(topic, exercise)}</li>")
    return f"<ol style='--across:{columns}'>{''.join(items)}</ol>"


def document(title: str, pages: Iterable[Page]) -> str:
    return _DOCUMENT.format(
        language=locale().language,
        title=escape(title),
        css="\n".join(player_files()[name] for name in STYLES),
        colors=";".join(f"--{name}:{color}" for name, color in colors.NAMED.items()),
        pages="".join(
            f"<article><h1>{escape(title)} <small>{escape(name)}</small></h1>{body}</article>" for name, body in pages
        ),
    )


def zipped(documents: Iterable[tuple[str, str]]) -> bytes:
    """Each under its own name, as far as a file can have that."""
    file, taken = io.BytesIO(), set()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in documents:
            stem = re.sub(r"[^\w@.-]+", "_", name).strip(".")
            while stem.casefold() in taken:
                stem += "_"
            taken.add(stem.casefold())
            archive.writestr(f"{stem}.html", text)
    return file.getvalue()
