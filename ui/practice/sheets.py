"""Exercises on paper: a page for each variant, and the answer key as a separate file."""

from collections.abc import Iterable

from nncore.practice.exercises import Variant, variant
from ui import colors, jobs
from ui.i18n import _, language
from ui.markup import typeset
from ui.practice import figure
from ui.practice.quiz import question, solution
from ui.shell import assets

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


@jobs.cached
def exercises(seeds: range) -> str:
    def page(drawn: Variant) -> str:
        blanks = [
            f"{question(exercise, recall=False)}<p class=blank>{typeset(exercise.asked)} =</p>"
            for exercise in drawn.exercises.values()
        ]
        name, hint = _("Name"), _("Give three decimals, and use your earlier answers. Column 0 holds the biases.")
        top = f"<p class=blank>{name}</p><div data-area=figure>{figure.problem(drawn)}</div><small>{hint}</small>"
        return top + _numbered(blanks)

    return _document(_("Backpropagation by hand"), {seed: page(variant(seed)) for seed in _ticking(seeds)})


@jobs.cached
def answer_key(seeds: range) -> str:
    pages = {seed: _numbered(map(solution, variant(seed).exercises.values())) for seed in _ticking(seeds)}
    return _document(_("Answer key"), pages)


def _ticking(seeds: range) -> Iterable[int]:
    for seed in seeds:
        jobs.tick()
        yield seed


def _numbered(items: Iterable[str]) -> str:
    return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol>"


def _document(title: str, pages: dict[int, str]) -> str:
    named = {_("Variant {seed}", seed=seed): page for seed, page in pages.items()}
    return _PAGE.format(
        language=language(),
        title=title,
        css="\n".join(assets.files()[name] for name in ("player.css", "practice.css")),
        colors=";".join(f"--{name}:{color}" for name, color in colors.NAMED.items()),
        pages="".join(
            f"<article><h1>{title} <small>{name}</small></h1>{page}</article>" for name, page in named.items()
        ),
    )
