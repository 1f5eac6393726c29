"""A gradient check as a picture: each layer's D above its numerical slopes, with the wrong entries marked."""

import numpy as np
import streamlit as st

from nncore import MISTAKES, GradientCheck
from nncore.diagnosis.gradcheck import LayerVerdict
from nncore.diagnosis.verdict import describe
from nncore.unroll import shapes
from ui.i18n import _
from ui.markup import badge, headline, sentence
from ui.notation import num, paint, sym

MOST_ROWS = 6  # for showing numbers; larger matrices become maps
MOST_DIGITS = 7
MOST_CROSSES = 600  # in a map


def verdict(check: GradientCheck, *details: str, name_it: bool = True) -> str:
    """The check's result in one line, then the course's relative difference and `details`."""
    wrong, n = int(check.wrong.sum()), int((~check.at_kink).sum())
    facts = [_("Relative difference {value}.", value=num(check.relative_difference, 2)), *details]
    if kinks := int(check.at_kink.sum()):
        facts.append(_("Entries at a kink of J, which cannot be judged (∠): {count:,}.", count=kinks))
    if check.mistake and name_it:
        return headline("wrong", sentence(MISTAKES[check.mistake].what), *facts)
    if wrong:
        return headline("wrong", _("The check fails at {wrong:,} of {n:,} weights", wrong=wrong, n=n), *facts)
    if any(layer.verdict == "unclear" for layer in check.layers):
        return headline("unclear", _("Nothing is off, but not every layer can be judged"), *facts)
    return headline("right", _("The gradient is right at all {n:,} weights checked", n=n), *facts)


def layers(check: GradientCheck, source: str, digits: int = 3, most_columns: int = 13) -> str:
    """A card for each layer. `source` says whose gradient the upper numbers are."""
    sizes = shapes(check.network.sizes)
    across = sum(columns for _, columns in sizes)
    readable = across <= most_columns and max(rows for rows, _ in sizes) <= MOST_ROWS
    pairs, cards = _pairs(check, digits) if readable else [], []
    for layer, shape in zip(check.layers, sizes, strict=True):
        picture = _numbers(check, layer.l, shape, pairs) if readable else _map(check, layer.l, shape)
        cards.append(_card(layer, shape, picture, shape[1] if readable else 1))
    key = (
        _("Above: {source}. Below: the numerical slope.", source=paint(source, "delta"))
        if readable
        else _("Each square is a weight: solid red is wrong, pale green is right, and blank was not judged.")
    )
    kind = "readable" if readable else "mapped"
    letters = max((len(text) for pair in pairs for text in pair), default=0)
    return (
        f'<div class="layers {kind}" style="--letters:{letters}">{"".join(cards)}</div><small class=key>{key}</small>'
    )


def _card(layer: LayerVerdict, shape: tuple[int, int], picture: str, share: int) -> str:
    difference = _("relative difference {value}", value=num(layer.relative_difference, 2))
    title = f"<header>{badge(layer.verdict)}{sym('D', layer.l)}<small>{difference}</small></header>"
    finding = f"<p>{sentence(describe(layer, shape[1]))}</p>"
    return f'<section style="--columns:{share}" data-verdict={layer.verdict}>{title}{picture}{finding}</section>'


def _pairs(check: GradientCheck, digits: int) -> list[tuple[str, str]]:
    """Each entry's two numbers. A wrong one gets as many digits as it takes to see the difference."""

    def pair(given: float, true: float, wrong: bool) -> tuple[str, str]:
        shown = [(num(given, count), num(true, count)) for count in range(digits, MOST_DIGITS + 1)]
        return next((texts for texts in shown if not wrong or texts[0] != texts[1]), shown[-1])

    return list(map(pair, check.analytic, check.numerical, check.wrong))


def _numbers(check: GradientCheck, l: int, shape: tuple[int, int], pairs: list[tuple[str, str]]) -> str:
    cells = [f'<small style="grid-area:1/{j + 1}">j = {j}</small>' for j in range(shape[1])]
    for k in np.flatnonzero(check.places[:, 0] == l):
        (_l, i, j), (given, true) = check.places[k], pairs[k]
        state, sign = ("unclear", "∠") if check.at_kink[k] else ("wrong", "≠") if check.wrong[k] else ("right", "")
        content = f"{paint(given, 'delta')}<span>{true}</span><i>{sign}</i>"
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


def table(check: GradientCheck, source: str) -> None:
    """Every checked weight, to sort and to download."""
    import pandas as pd  # the page's first view has no table, and does not wait for this

    words = np.where(check.at_kink, _("at a kink"), np.where(check.wrong, _("wrong"), _("right")))
    measures = {
        source: check.analytic,
        _("Numerical"): check.numerical,
        _("Absolute difference"): check.differences,
        _("Relative difference"): check.relative_differences,
    }
    place = dict(zip("lij", check.places.T, strict=True))
    frame = pd.DataFrame({_("Weight"): check.indices + 1} | place | measures | {_("Verdict"): words})
    styles = zip(measures, ["%.9f", "%.9f", "%.1e", "%.1e"], strict=True)
    formats = {name: st.column_config.NumberColumn(format=style) for name, style in styles}
    st.dataframe(frame, hide_index=True, column_config=formats)
    st.download_button(
        _("Download this table"),
        lambda: frame.to_csv(index=False).encode("utf-8-sig"),
        "gradient-check.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
