"""Exercises on paper: a page for each variant, and the answer key as a separate file."""

from collections.abc import Callable, Mapping

from nncore.formulas.html import typeset
from nncore.formulas.text import _
from nncore.practice.exercises import Variant
from nncore.practice.marking import Exercise
from nncore.scenes import colors
from nncore.scenes.export import stylesheet
from nncore.scenes.practice import figure
from nncore.scenes.practice.question import question, solution
from nncore.translation import locale, writing

_PAGE = """<!doctype html>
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


def exercises(variants: Mapping[int, Variant]) -> str:
    def blank(exercise: Exercise) -> str:
        return f"{question(exercise, recall=False)}<p class=blank>{typeset(exercise.asked)} =</p>"

    def page(drawn: Variant) -> str:
        hint = _("Give three decimals, and use your earlier answers.")
        hint += (" " + _("Column 0 holds the biases.")) * drawn.notation.bias_column
        with writing(drawn.network.sizes):
            top = f"<p class=blank>{_('Name')}</p><div data-area=figure>{figure.problem(drawn)}</div>"
        return f"{top}<small>{hint}</small>" + _numbered(drawn, blank)

    return _document(_("Backpropagation by hand"), {seed: page(drawn) for seed, drawn in variants.items()})


def answer_key(variants: Mapping[int, Variant]) -> str:
    return _document(_("Answer key"), {seed: _numbered(drawn, solution) for seed, drawn in variants.items()})


def _numbered(drawn: Variant, write: Callable[[Exercise], str]) -> str:
    items = []
    for exercise in drawn.exercises.values():
        with exercise.locale():
            items.append(f"<li>{write(exercise)}</li>")
    return f"<ol>{''.join(items)}</ol>"


def _document(title: str, pages: dict[int, str]) -> str:
    named = {_("Variant {seed}", seed=seed): page for seed, page in pages.items()}
    return _PAGE.format(
        language=locale().language,
        title=title,
        css=stylesheet(),
        colors=";".join(f"--{name}:{color}" for name, color in colors.NAMED.items()),
        pages="".join(
            f"<article><h1>{title} <small>{name}</small></h1>{page}</article>" for name, page in named.items()
        ),
    )
