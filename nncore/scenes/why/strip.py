"""A chain as a strip of quantities, with the factor of each link between them."""

from collections.abc import Sequence

from nncore.chain_rule.paths import Path
from nncore.formulas import symbols as s
from nncore.formulas.html import html, typeset
from nncore.formulas.numbers import number, operand
from nncore.formulas.tree import Formula, call, derivative


def strip(
    names: Sequence[Formula], rules: Sequence[Formula], factors: Sequence[float], notes: Sequence[str] = ()
) -> str:
    """There is one more name than there are links. Each of the `notes` is HTML, to stand under a name."""
    stops = [
        f"<div class=stop><b>{typeset(name)}</b>{note}</div>"
        for name, note in zip(names, notes or [""] * len(names), strict=True)
    ]
    links = [
        f"<div class=link><b>× {html(operand(number(factor, 'delta')))}</b><i></i>{typeset(rule)}</div>"
        for rule, factor in zip(rules, factors, strict=True)
    ]
    return f"<div class=strip>{''.join(map(str.__add__, ['', *links], stops, strict=True))}</div>"


def strip_of(path: Path) -> str:
    (l, i, j), later = path.edges[0], path.edges[1:]
    names: list[Formula] = [s.Theta(l, i, j), s.z(l + 1, i)]
    rules: list[Formula] = [s.a(l, j) if l > 1 else s.x.at(j)] if j else [number(1)]
    for k, target, source in later:
        names += [s.a(k, source), s.z(k + 1, target)]
        rules += [call(s.slope, s.z(k, source)), s.Theta(k, target, source)]
    return strip([*names, s.J], [*rules, derivative(s.J, names[-1])], path.factors)
