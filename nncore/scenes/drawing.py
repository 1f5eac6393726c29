"""A network as a still picture with its weights on the edges, for the screen as SVG and for LaTeX as TikZ."""

import json
from collections.abc import Callable, Collection
from html import escape

from nncore.formulas.latex import latex
from nncore.formulas.numbers import compact
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Formula, Number, Quantity, Symbol, Words
from nncore.network import Network
from nncore.scenes.graph import Edge, Graph, Node, symbol
from nncore.scenes.panels import Settings
from nncore.trace import Trace
from nncore.translation import locale
from nncore.unroll import layout_name

RADIUS, MOST_UNITS = 25, 6
Point = tuple[float, float]
Choose = Callable[[Edge], Settings | None]  # what a click on an edge asks for


class Drawing:
    """Places are in pixels, with y downwards. With a `trace`, the units hold its first example's values."""

    def __init__(self, net: Network, trace: Trace | None = None, labelled: bool = True) -> None:
        self.net, self.graph, L = net, Graph(net, MOST_UNITS), len(net.sizes)
        columns = [[unit for unit in self.graph.units if unit[0] == l] for l in range(1, L + 1)]
        across, down = max(125, min(300, 500 / (L - 1))), 88
        self.width, self.height = across * (L - 1) + 90, down * max(map(len, columns)) + 18
        self.centres = {
            unit: (45 + across * l, self.height / 2 + down * (row - (len(column) - 1) / 2))
            for l, column in enumerate(columns)
            for row, unit in enumerate(column)
        }
        self.inside: dict[Node, Formula] = {(l, i): symbol(l, i) if i else Words("1") for l, i in self.centres}
        self.above: dict[Node, Formula] = {}
        if trace:
            self.above = {unit: name for unit, name in self.inside.items() if unit[1]}
            self.inside |= {(l, i): _number(trace.a[l][0, i - (l == L)]) for l, i in self.above}
        self.half_widths = {edge: 4.2 * len(self.weight(edge).text) for edge in self.graph.edges}
        self.labels = {edge: place for l in range(1, L) if labelled for edge, place in self._labels(l).items()}
        self.more = {
            l: (self.centres[l, shown[-1]][0], self.height - 6)
            for l, shown in self.graph.shown.items()
            if self.graph.elided(l)
        }

    def ends(self, edge: Edge) -> tuple[Point, Point]:
        l, i, j = edge
        return self.centres[l, j], self.centres[l + 1, i]

    def weight(self, edge: Edge) -> Number:
        return _number(self.net.Theta[edge[0]][edge[1] - 1, edge[2]])

    def _labels(self, l: int) -> dict[Edge, Point]:
        """Each where it covers no other, and is furthest from the other edges. None at all if one finds no place."""
        edges, placed = [edge for edge in self.graph.edges if edge[0] == l], dict[Edge, Point]()

        def at(edge: Edge, share: float) -> Point:
            (x0, y0), (x1, y1) = self.ends(edge)
            return x0 + share * (x1 - x0), y0 + share * (y1 - y0)

        def is_free(edge: Edge, share: float) -> bool:
            (x, y), half = at(edge, share), self.half_widths[edge] + 2
            boxes = [(place, self.half_widths[other], 16) for other, place in placed.items()]
            boxes += [(end, RADIUS, RADIUS + 20) for end in self.ends(edge)]
            return all(abs(x - u) > half + wide or abs(y - v) > tall for (u, v), wide, tall in boxes)

        def clearance(edge: Edge, share: float) -> float:
            return min([30, *(abs(at(other, share)[1] - at(edge, share)[1]) for other in edges if other != edge)])

        for edge in edges if len(edges) <= 20 else ():
            shares = sorted((k / 20 for k in range(3, 18)), key=lambda share: abs(share - 0.33))
            if not (free := [share for share in shares if is_free(edge, share)]):
                return {}
            placed[edge] = at(edge, max(free, key=lambda share: clearance(edge, share)))
        return placed

    def svg(self, spot: tuple[int, ...] = (), lit: Collection[Edge] = (), choose: Choose | None = None) -> str:
        """The unit or edge that is the `spot` stands out, and if any edges are `lit` the others fade.

        An edge bears the name of its box in the editor.
        """
        parts, handles, dim = [], [], set(self.graph.edges) - set(lit) if lit else set()
        for edge in self.graph.edges:
            (x0, y0), (x1, y1), size = *self.ends(edge), abs(weight := self.weight(edge).value)
            path = f'd="M{x0:.0f} {y0:.0f}L{x1:.0f} {y1:.0f}"'
            sign = "negative" if weight < 0 else "positive" if weight else "mesh"
            parts += [f'<path class="spot" {path}/>'] * (edge == spot)
            parts.append(
                f'<path class="{sign}{" dim" * (edge in dim)}" {path} '
                f'stroke-width="{1 + 4 * size / (size + 1.5):.1f}" data-box="w{".".join(map(str, edge))}"/>'
            )
            if choose and (settings := choose(edge)):
                handles.append(f'<path class="handle" {path} data-set="{escape(json.dumps(settings))}"/>')
        labels = {edge: place for edge, place in self.labels.items() if edge not in dim}
        for edge, (x, y) in labels.items():
            half = self.half_widths[edge] + 3  # a gap in the edge, whose dashes could pass for a minus sign
            parts.append(f'<rect x="{x - half:.0f}" y="{y - 8:.0f}" width="{2 * half:.0f}" height="16" rx="5"/>')
        parts += [text(place, self.weight(edge), "weight") for edge, place in labels.items()] + handles
        for unit, (x, y) in self.centres.items():
            circle = f'cx="{x:.0f}" cy="{y:.0f}" r="{RADIUS}"'
            parts += [f'<circle class="spot" {circle}/>'] * (unit == spot)
            parts.append(f'<circle class="{"node" if unit[1] else "bias"}" {circle}/>')
            parts.append(text((x, y), self.inside[unit], "value" if unit in self.above else "name"))
        parts += [
            text((self.centres[unit][0], self.centres[unit][1] - 38), name, "name") for unit, name in self.above.items()
        ]
        parts += [text(place, self._more(l), "weight") for l, place in self.more.items()]
        alt = _("Diagram of a {layout} network", layout=layout_name(self.net.sizes))
        box = f"0 0 {self.width:.0f} {self.height:.0f}"
        about = f'class="drawing" viewBox="{box}" role="img" aria-label="{alt}"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {about}>{"".join(parts)}</svg>'

    def tikz(self) -> str:
        def at(place: Point) -> str:
            return "({:.0f},{:.0f})".format(*place)

        lines = [r"\begin{tikzpicture}[x=0.62pt, y=-0.62pt, font=\footnotesize]"]
        lines += [
            rf"\draw[gray{', dashed' * (self.weight(edge).value < 0)}] {' -- '.join(map(at, self.ends(edge)))};"
            for edge in self.graph.edges
        ]
        lines += [
            rf"\node[fill=white, inner sep=1pt] at {at(place)} {{${latex(self.weight(edge))}$}};"
            for edge, place in self.labels.items()
        ]
        for unit, place in self.centres.items():
            lines.append(rf"\draw[{'fill=blue!8' if unit[1] else 'fill=white, dashed'}] {at(place)} circle ({RADIUS});")
            lines.append(rf"\node at {at(place)} {{${latex(self.inside[unit])}$}};")
        lines += [rf"\node at {at(place)} {{${latex(self._more(l))}$}};" for l, place in self.more.items()]
        return "\n".join([*lines, r"\end{tikzpicture}"])

    def _more(self, l: int) -> Words:
        return Words(_("+{count} more", count=self.graph.elided(l)))


def _number(value: float) -> Number:
    return Number(float(value), compact(value))


def text(place: Point, written: Formula, kind: str) -> str:
    shown = locale().notation.symbol(written) if isinstance(written, Quantity) else written
    content = escape(plain(shown))
    if isinstance(shown, Symbol):
        below = f'<tspan dy="5" font-size="12">{shown.below}</tspan>'
        back = -6.2 * len(shown.below)
        above = f'<tspan dx="{back}" dy="{-12 if shown.below else -7}" font-size="12">{shown.above}</tspan>'
        content = (
            f'<tspan font-style="italic">{shown.letter}</tspan>{below * bool(shown.below)}{above * bool(shown.above)}'
        )
    return f'<text class="{kind}" x="{place[0]:.0f}" y="{place[1]:.0f}">{content}</text>'
