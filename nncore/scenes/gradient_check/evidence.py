"""A gradient check as a picture: each layer's D above its numerical slopes, with the wrong entries marked."""

import numpy as np

from nncore.diagnosis.gradcheck import GradientCheck, LayerVerdict
from nncore.diagnosis.mistakes import MISTAKES
from nncore.diagnosis.verdict import describe
from nncore.formulas import symbols as s
from nncore.formulas.html import html, typeset
from nncore.formulas.mistakes import formulas_of
from nncore.formulas.numbers import num
from nncore.formulas.text import _
from nncore.formulas.tree import Words
from nncore.scenes.graph import symbol
from nncore.scenes.markup import badge, headline, sentence
from nncore.scenes.panels import Text
from nncore.translation import locale
from nncore.unroll import parameter_count, shapes

MOST_ROWS = 6  # for showing numbers; larger matrices become maps
MOST_DIGITS = 7
MOST_CROSSES = 600  # in a map


def verdict(check: GradientCheck, *details: str, name_it: bool = True) -> str:
    """The check's result in one line, then the course's relative difference and `details`."""
    wrong, n = int(check.wrong.sum()), int((~check.at_kink).sum())
    facts = [_("Relative difference {value}.", value=num(check.relative_difference, 2)), *details]
    if kinks := int(check.at_kink.sum()):
        facts.append(_("Entries at a kink of {J}, which cannot be judged (∠): {count:,}.", count=kinks))
    if check.mistake and name_it:
        return headline("wrong", html(MISTAKES[check.mistake].what), *facts)
    if wrong:
        return headline("wrong", _("The check fails at {wrong:,} of {n:,} weights", wrong=wrong, n=n), *facts)
    if any(layer.verdict == "unclear" for layer in check.layers):
        return headline("unclear", _("Nothing is off, but not every layer can be judged"), *facts)
    return headline("right", _("The gradient is right at all {n:,} weights checked", n=n), *facts)


def extent(check: GradientCheck, m: int) -> str:
    """What was checked, and whether that is only a sample of the weights or of the m examples."""
    sizes, count = check.network.sizes, len(check.indices)
    n = parameter_count(sizes) - sum(sizes[1:]) * (check.network.bias != "learned")
    parts = [_("m = {m}, λ = {lam:g}.", m=len(check.examples.X), lam=check.lam)]
    if len(check.examples.X) < m:
        parts.append(_("The examples are a sample of the {rows:,}.", rows=m))
    if count < n:
        parts.append(_("To be quick, a sample of {count:,} of the {n:,} weights was checked.", count=count, n=n))
    return " ".join(parts)


def rules(bug: str) -> str:
    """The wrong rule, the right one, and how to get from one to the other."""
    right, wrong = formulas_of(bug)
    both = "".join(
        f'<p class="rule is-{outcome}" aria-label="{name}">{badge(outcome)}{typeset(rule)}</p>'
        for outcome, name, rule in [("wrong", _("wrong"), wrong), ("right", _("right"), right)]
    )
    return f"<div class=rules>{both}</div><p class=fix>{html(MISTAKES[bug].fix)}</p>"


def is_readable(check: GradientCheck, most_columns: int = 13) -> bool:
    rows, columns = zip(*shapes(check.network.sizes), strict=True)
    return sum(columns) <= most_columns and max(rows) <= MOST_ROWS


def layers(check: GradientCheck, source: str, standard: str = "", digits: int = 3, most_columns: int = 13) -> Text:
    """A card for each layer. `source` says whose gradient the upper numbers are, and `standard` what the lower are."""
    sizes, readable = shapes(check.network.sizes), is_readable(check, most_columns)
    pairs, cards = _pairs(check, digits) if readable else [], []
    for layer, shape in zip(check.layers, sizes, strict=True):
        picture = _numbers(check, layer.l, shape, pairs) if readable else _map(check, layer.l, shape)
        cards.append(_card(layer, shape, picture, shape[1] if readable else 1))
    key = (
        sentence(
            "Above: {source}. Below: {standard}.",
            source=Words(source, "delta"),
            standard=standard or _("the numerical slope"),
        )
        if readable
        else _("Each square is a weight: solid red is wrong, pale green is right, and blank was not judged.")
    )
    kind = "readable" if readable else "mapped"
    letters = max((len(text) for pair in pairs for text in pair), default=0)
    cards_in_a_row = f'<div class="layers {kind}" style="--letters:{letters}">{"".join(cards)}</div>'
    return Text("evidence", f"{cards_in_a_row}<small class=key>{key}</small>")


def _card(layer: LayerVerdict, shape: tuple[int, int], picture: str, share: int) -> str:
    difference = _("relative difference {value}", value=num(layer.relative_difference, 2))
    title = f"<header>{badge(layer.verdict)}{html(s.D(layer.l))}<small>{difference}</small></header>"
    finding = f"<p>{html(describe(layer, shape[1]))}</p>"
    return f'<section style="--columns:{share}" data-verdict={layer.verdict}>{title}{picture}{finding}</section>'


def _pairs(check: GradientCheck, digits: int) -> list[tuple[str, str]]:
    """Each entry's two numbers. A wrong one gets as many digits as it takes to see the difference."""

    def pair(given: float, true: float, wrong: bool) -> tuple[str, str]:
        shown = [(num(given, count), num(true, count)) for count in range(digits, MOST_DIGITS + 1)]
        return next((texts for texts in shown if not wrong or texts[0] != texts[1]), shown[-1])

    return list(map(pair, check.analytic, check.numerical, check.wrong, strict=True))


def _numbers(check: GradientCheck, l: int, shape: tuple[int, int], pairs: list[tuple[str, str]]) -> str:
    heads = [f"j = {j}" if locale().notation.bias_column else html(symbol(l, j)) or "1" for j in range(shape[1])]
    cells = [f'<small style="grid-area:1/{j + 1}">{head}</small>' for j, head in enumerate(heads)]
    for k in np.flatnonzero(check.places[:, 0] == l):
        (_l, i, j), (given, true) = check.places[k], pairs[k]
        state, sign = ("unclear", "∠") if check.at_kink[k] else ("wrong", "≠") if check.wrong[k] else ("right", "")
        content = f"<span class=delta>{given}</span><span>{true}</span><i>{sign}</i>"
        cells.append(f'<div class="is-{state}" style="grid-area:{i + 1}/{j + 1}">{content}</div>')
    return f'<div class=pairs style="--rows:{shape[0]}">{"".join(cells)}</div>'


def _map(check: GradientCheck, l: int, shape: tuple[int, int]) -> str:
    rows, columns = shape
    here, few = (check.places[:, 0] == l) & ~check.at_kink, rows * columns <= MOST_CROSSES

    def path(kind: str, chosen: np.ndarray, outline: str) -> str:
        return f'<path class={kind} d="{"".join(f"M{j} {i - 1}{outline}" for _, i, j in check.places[chosen])}"/>'

    square = "m.05 .05h.9v.9h-.9z" if few else "h1v1h-1z"
    paths = path("is-right", here & ~check.wrong, square) + path("is-wrong", here & check.wrong, square)
    crosses = path("crosses", here & check.wrong, "m.3 .3l.4 .4m0-.4l-.4 .4") if few else ""
    fit = "xMidYMid" if few else "none"
    frame = f'viewBox="0 0 {columns} {rows}" preserveAspectRatio={fit}'
    return f"<div class=map><svg class=fill {frame}>{paths}{crosses}</svg></div>"
