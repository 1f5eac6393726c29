"""What an exercise is about, as HTML that suits both the screen and paper: the network, and its examples."""

from collections.abc import Iterator
from itertools import pairwise, product

from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.html import html, typeset
from nncore.formulas.numbers import as_given, table
from nncore.formulas.sentences import Written
from nncore.formulas.text import _, plain
from nncore.formulas.tree import both, call, equal
from nncore.messages import Message
from nncore.practice.variants import Variant
from nncore.scenes.drawing import Drawing
from nncore.solutions.outline import weights
from nncore.translation import locale
from nncore.unroll import layout_name

WIDTH, HEIGHT = 440, 274


def problem(variant: Variant, spot: tuple[int, ...] = ()) -> str:
    """The network with its weights, as a diagram and as matrices, and the data. `spot` is highlighted."""
    net, (X, Y) = variant.network, variant.examples
    rows = "".join(
        f"<tr><th>{k}</th>{''.join(f'<td>{as_given(value).text}</td>' for value in (*x, *y))}</tr>"
        for k, (x, y) in enumerate(zip(X, Y, strict=True), start=1)
    )
    names = [
        name.at(at + 1) if size > 1 else name
        for name, size in [(s.x, X.shape[1]), (s.y, Y.shape[1])]
        for at in range(size)
    ]
    head = "".join(f"<th>{name}</th>" for name in (_("Example"), *map(html, names)))
    stated = "".join(f"<p>{html(each) if isinstance(each, Message) else typeset(each)}</p>" for each in _rules(variant))
    return (
        f"{Drawing(net).svg(spot)}<div class=facts>{''.join(map(typeset, weights(net, as_given)))}</div>"
        f"<div class=facts><table><tr>{head}</tr>{rows}</table><div class=stated>{stated}</div></div>"
    )


def facts(variant: Variant) -> list[Written]:
    """The same with no picture."""
    examples = [
        both(*(equal(name.at(example=e + 1), table(row[None], write=as_given).T) for name, row in [(s.x, x), (s.y, y)]))
        for e, (x, y) in enumerate(zip(*variant.examples, strict=True))
    ]
    say = Message("A {layout} network.", layout=layout_name(variant.network.sizes))
    if locale().notation.bias_column and variant.network.bias != "none":
        say += Message("Column 0 holds the biases.")
    return [say, *weights(variant.network, as_given), *examples, *_rules(variant)]


def _rules(variant: Variant) -> Iterator[Written]:
    net, m = variant.network, len(variant.examples.X)
    yield both(equal(s.m, m), *[equal(s.lam, as_given(variant.lam))] * bool(variant.lam))
    for l, name in net.functions.items():
        rule = equal(call(s.g, s.z), rules.activation(name, s.z))
        if len(set(net.functions.values())) == 1:
            yield rule
            break
        yield Message("{layer}: {rule}", layer=locale().notation.heading(l), rule=rule)
    yield equal(s.J, variant.working.cost_rule())
    if net.bias == "fixed":
        yield Message("Its biases are never updated.")


def layout(sizes: tuple[int, ...]) -> str:
    """A network's units, for the exercises in counting. The bias units are the student's to remember."""
    across, down = (WIDTH - 80) / (len(sizes) - 1), (HEIGHT - 30) / max(sizes)
    columns = [
        [(round(40 + l * across), round(HEIGHT / 2 - 12 + (i - (size - 1) / 2) * down)) for i in range(size)]
        for l, size in enumerate(sizes)
    ]
    edges = "".join(f"M{x0} {y0}L{x1} {y1}" for pair in pairwise(columns) for (x0, y0), (x1, y1) in product(*pair))
    parts = [f'<circle class=node cx="{x}" cy="{y}" r="9"/>' for column in columns for x, y in column]
    for l, column in enumerate(columns, start=1):
        parts.append(f'<text x="{column[0][0]}" y="{HEIGHT - 9}">{plain(locale().notation.heading(l))}</text>')
    alt = _("Diagram of a {layout} network", layout=layout_name(sizes))
    about = f'class=drawing viewBox="0 0 {WIDTH} {HEIGHT}" role=img aria-label="{alt}"'
    return f'<svg {about}><path class=mesh d="{edges}"/>{"".join(parts)}</svg>'
