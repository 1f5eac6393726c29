"""A few typeset lines for each of the library's results."""

import re
from collections.abc import Iterable, Sequence
from html import escape

import numpy as np

from nncore.diagnosis.gradcheck import GradientCheck
from nncore.diagnosis.mistakes import MISTAKES
from nncore.diagnosis.report import Report
from nncore.diagnosis.verdict import describe
from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.mistakes import formulas_of
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.numbers import number, table
from nncore.formulas.text import _
from nncore.formulas.tree import equal, joined
from nncore.network import Network
from nncore.scenes import colors
from nncore.scenes.export import player_files
from nncore.scenes.markup import SIGNS
from nncore.trace import Trace
from nncore.training.run import Run
from nncore.translation import writing
from nncore.unroll import layout_name, parameter_count

MOST_ENTRIES = 6  # along either side of a matrix that is written out
MOST_LAYERS = 4  # likewise
MARK = "mark { padding: 0.15em; border-radius: 0.2em; background: #8883; color: inherit; }"


def summary(result: object) -> str:
    match result:
        case Network():
            lines = _network(result)
        case Trace():
            lines = _trace(result)
        case GradientCheck():
            lines = _check(result)
        case Run():
            lines = [
                f"<b>{html(result.reason)}</b>",
                html(joined(":", s.J, joined("→", *map(number, result.costs[[0, -1]])))),
            ]
        case Report():
            with writing(result.network.sizes, notation=NOTATIONS[result.notation]):
                lines = _report(result)
    looks = f"--forward-ink: {colors.FORWARD}; --delta-ink: {colors.DELTA}; --faint: {colors.NEUTRAL}; line-height: 1.7"
    rules = f"{player_files()['formulas.css'].replace('.player ', '')}{MARK}"
    style = "<style>" + re.sub(r"(?m)^([^\s/].*?) \{", r".nncore :is(\1) {", rules) + "</style>"
    return f'{style}<div class=nncore style="{looks}">{"".join(f"<div>{line}</div>" for line in lines)}</div>'


def _network(net: Network) -> list[str]:
    title = _(
        "A {layout} network with {count:,} weights", layout=layout_name(net.sizes), count=parameter_count(net.sizes)
    )
    kind = _("Activations: {functions}. Cost: {cost}.", functions=", ".join(net.functions.values()), cost=net.cost)
    shown = [html(equal(s.Theta(l), table(theta, most=MOST_ENTRIES))) for l, theta in net.Theta.items()]
    return [f"<b>{title}.</b> {kind}", *shown[:MOST_LAYERS]]


def _trace(trace: Trace) -> list[str]:
    title = _(
        "Forward and back through {layout}, with m = {m}", layout=layout_name(trace.network.sizes), m=len(trace.Y)
    )
    heads = [_("layer"), *(_("mean |{name}|", name=name) for name in "aδD")]
    rows = [
        [
            str(l),
            *(
                html(number(float(np.abs(each).mean())))
                for each in (trace.a[l][:, l < len(trace.a) :], trace.delta[l], trace.D[l - 1])
            ),
        ]
        for l in trace.delta
    ]
    return [f"<b>{title}:</b> {html(equal(s.J, number(trace.cost, digits=6)))}", _table(heads, rows)]


def _check(check: GradientCheck) -> list[str]:
    title = _("The check passes.") if check.passed else _("The check fails.")
    lines = [
        f"<b>{title}</b> " + _("Relative difference {value}.", value=number(check.relative_difference, digits=2).text)
    ]
    lines += [
        f"{SIGNS[layer.verdict]} {html(s.D(layer.l))} {html(describe(layer, check.network.sizes[layer.l - 1] + 1))}"
        for layer in check.layers
    ]
    return lines + ([f"<b>{html(MISTAKES[check.mistake].what)}</b>", *_rules(check.mistake)] if check.mistake else [])


def _report(report: Report) -> list[str]:
    lines = [f"<b>{SIGNS[report.outcome]} {html(report.headline)}</b>"]
    for name, what, fix in report.findings:
        lines += [f"<b>{html(what)}</b>", *(_rules(name) if fix else ())]
    return [*lines, *map(html, report.advice), f"<small>{html(report.reading)}</small>"]


def _rules(name: str) -> list[str]:
    right, wrong = formulas_of(name)
    return [f"{SIGNS['wrong']} {html(wrong)}", f"{SIGNS['right']} {html(right)}", html(MISTAKES[name].fix)]


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{''.join(f'<th>{escape(head)}</th>' for head in heads)}</tr>{body}</table>"
