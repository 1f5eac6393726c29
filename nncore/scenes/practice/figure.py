"""What an exercise is about, as HTML that suits both the screen and paper: the network, and its examples."""

from itertools import product

from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.html import html, typeset
from nncore.formulas.text import _, plain
from nncore.formulas.tree import call, equal
from nncore.practice.exercises import Variant
from nncore.practice.marking import written
from nncore.unroll import layout_name

WIDTH, HEIGHT, RADIUS = 440, 274, 21
UNITS = {(1, 1): s.x.at(1), (1, 2): s.x.at(2), (2, 1): s.a.at(1), (2, 2): s.a.at(2), (3, 1): s.h}


def problem(variant: Variant, spot: tuple[int, ...] = ()) -> str:
    """The 2-2-1 network with its weights, as a diagram and as matrices, and the data. `spot` is highlighted."""
    matrices = "".join(_matrix(html(s.Theta(l)), theta.tolist()) for l, theta in variant.network.Theta.items())
    rows = "".join(
        f"<tr><th>{k}</th>{''.join(f'<td>{written(value)}</td>' for value in (*x, *y))}</tr>"
        for k, (x, y) in enumerate(zip(*variant.examples, strict=True), start=1)
    )
    head = "".join(f"<th>{name}</th>" for name in (_("Example"), *map(html, [s.x.at(1), s.x.at(2), s.y])))
    g = typeset(equal(call(s.g, s.z), rules.activation("sigmoid", s.z)))
    constants = f"<p>m = {variant.m}<br>λ = {variant.lam:g}<br>{g}</p>"
    return (
        f"{_network(variant, spot)}<div class=facts>{matrices}</div>"
        f"<div class=facts><table><tr>{head}</tr>{rows}</table>{constants}</div>"
    )


def layout(sizes: tuple[int, ...]) -> str:
    """A network's units, for the exercises in counting. The bias units are the student's to remember."""
    pitch = (HEIGHT - 30) / max(sizes)
    columns = [
        [
            (40 + l * (WIDTH - 80) / (len(sizes) - 1), HEIGHT / 2 - 12 + (i - (size - 1) / 2) * pitch)
            for i in range(size)
        ]
        for l, size in enumerate(sizes)
    ]
    pairs = [pair for l in range(len(sizes) - 1) for pair in product(columns[l], columns[l + 1])]
    edges = "".join(f"M{x0:.0f} {y0:.0f}L{x1:.0f} {y1:.0f}" for (x0, y0), (x1, y1) in pairs)
    units = "".join(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="9"/>' for column in columns for x, y in column)
    names = "".join(_text(column[0][0], HEIGHT - 9, _("layer {l}", l=l)) for l, column in enumerate(columns, start=1))
    return _svg(f'<path class=mesh d="{edges}"/>{units}{names}', sizes)


def _network(variant: Variant, spot: tuple[int, ...]) -> str:
    def centre(l: int, i: int) -> tuple[float, float]:
        return (30, 240, 406)[l - 1], 176 if l == 3 else (26, 126, 240)[i]

    edges: list[str] = []
    labels, units = [], []
    for l, theta in variant.network.Theta.items():
        for i, j in product(range(1, len(theta) + 1), range(theta.shape[1])):
            (x0, y0), (x1, y1), weight = centre(l, j), centre(l + 1, i), theta[i - 1, j]
            sign, share = "positive" if weight > 0 else "negative", 0.27 if l == 1 else 0.42
            if spot == (l, i, j):
                edges.insert(0, f'<path class=spot d="M{x0} {y0}L{x1} {y1}"/>')
            edges.append(f'<path class={sign} stroke-width="{1 + 2 * abs(weight):.1f}" d="M{x0} {y0}L{x1} {y1}"/>')
            labels.append(_text(x0 + share * (x1 - x0), y0 + share * (y1 - y0), written(weight), "weight"))
    for l, i in [(1, 0), (2, 0), *UNITS]:
        (x, y), name = centre(l, i), plain(UNITS[l, i]) if i else "1"
        if spot == (l, i):
            edges.insert(0, f'<circle class=spot cx="{x}" cy="{y}" r="{RADIUS}"/>')
        units.append(f'<circle class={"plain" if i else "bias"} cx="{x}" cy="{y}" r="{RADIUS}"/>{_text(x, y, name)}')
    return _svg("".join(edges + labels + units), variant.network.sizes)


def _svg(content: str, sizes: tuple[int, ...]) -> str:
    alt = _("Diagram of a {layout} network", layout=layout_name(sizes))
    return f'<svg class=sketched viewBox="0 0 {WIDTH} {HEIGHT}" role=img aria-label="{alt}">{content}</svg>'


def _text(x: float, y: float, text: str, kind: str = "plain") -> str:
    return f'<text class={kind} x="{x:.0f}" y="{y:.0f}">{text}</text>'


def _matrix(name: str, rows: list[list[float]]) -> str:
    entries = "".join(f"<span>{written(value)}</span>" for row in rows for value in row)
    return f"<div class=named><span>{name} =</span><div class=entries>{entries}</div></div>"
