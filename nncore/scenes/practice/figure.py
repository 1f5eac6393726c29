"""What an exercise is about, as HTML that suits both the screen and paper: the network, and its examples."""

from itertools import pairwise, product

from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.html import html, typeset
from nncore.formulas.text import _, plain
from nncore.formulas.tree import call, equal
from nncore.practice.exercises import Variant
from nncore.practice.marking import written
from nncore.scenes.drawing import Drawing
from nncore.solutions.outline import weights
from nncore.translation import locale
from nncore.unroll import layout_name

WIDTH, HEIGHT = 440, 274


def problem(variant: Variant, spot: tuple[int, ...] = ()) -> str:
    """The network with its weights, as a diagram and as matrices, and the data. `spot` is highlighted."""
    rows = "".join(
        f"<tr><th>{k}</th>{''.join(f'<td>{written(value)}</td>' for value in (*x, *y))}</tr>"
        for k, (x, y) in enumerate(zip(*variant.examples, strict=True), start=1)
    )
    head = "".join(f"<th>{name}</th>" for name in (_("Example"), *map(html, [s.x.at(1), s.x.at(2), s.y])))
    g = typeset(equal(call(s.g, s.z), rules.activation("sigmoid", s.z)))
    constants = f"<p>m = {variant.m}<br>λ = {variant.lam:g}<br>{g}</p>"
    return (
        f"{Drawing(variant.network).svg(spot)}<div class=facts>{''.join(map(typeset, weights(variant.network)))}</div>"
        f"<div class=facts><table><tr>{head}</tr>{rows}</table>{constants}</div>"
    )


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
