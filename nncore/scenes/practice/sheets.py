"""Exercises on paper: a page for each variant, and the answer key as a separate file."""

from collections.abc import Iterable, Mapping

from nncore.formulas.html import typeset
from nncore.formulas.text import _
from nncore.practice.exercises import Variant
from nncore.scenes import colors
from nncore.scenes.export import stylesheet
from nncore.scenes.practice import figure
from nncore.scenes.practice.question import question, solution
from nncore.translation import locale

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
    def page(drawn: Variant) -> str:
        blanks = [
            f"{question(exercise, recall=False)}<p class=blank>{typeset(exercise.asked)} =</p>"
            for exercise in drawn.exercises.values()
        ]
        name, hint = _("Name"), _("Give three decimals, and use your earlier answers. Column 0 holds the biases.")
        top = f"<p class=blank>{name}</p><div data-area=figure>{figure.problem(drawn)}</div><small>{hint}</small>"
        return top + _numbered(blanks)

    return _document(_("Backpropagation by hand"), {seed: page(drawn) for seed, drawn in variants.items()})


def answer_key(variants: Mapping[int, Variant]) -> str:
    pages = {seed: _numbered(map(solution, drawn.exercises.values())) for seed, drawn in variants.items()}
    return _document(_("Answer key"), pages)


def _numbered(items: Iterable[str]) -> str:
    return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol>"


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
