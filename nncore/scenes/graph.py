"""Which units and edges of a network a diagram shows. Wide layers are elided; their matrices are shown whole."""

from collections.abc import Mapping
from html import escape

import numpy as np

from nncore.arrays import Array
from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Formula, Words
from nncore.network import Network
from nncore.problems.problem import Problem
from nncore.scenes.markup import sentence
from nncore.scenes.panels import Net, Settings, Unit
from nncore.translation import locale
from nncore.unroll import layout_name, parameter_count, roll

Node = tuple[int, int]  # unit (l, i), where i = 0 is the bias unit
Edge = tuple[int, int, int]  # (l, i, j), as its weight is


class Graph:
    def __init__(self, net: Network, most: int, interest: Mapping[int, Array] | None = None) -> None:
        """A layer of more than `most` units shows its first few, or those of the greatest `interest`."""
        sizes, biases = net.sizes, [0] * (net.bias != "none")
        self.sizes, self.L = sizes, len(sizes)
        self.shown: dict[int, list[int]] = {}
        for l, size in enumerate(sizes, start=1):
            ranked = np.argsort(-interest[l], kind="stable") if interest and l in interest else np.arange(size)
            self.shown[l] = sorted((1 + ranked[: size if size <= most else most - 1]).tolist())
        self.sources = {l: biases + self.shown[l] for l in range(1, self.L)}  # the units that feed the next layer
        units = [(l, i) for l, shown in self.shown.items() for i in self.sources.get(l, shown)]
        edges = [(l, i, j) for l in range(1, self.L) for i in self.shown[l + 1] for j in self.sources[l]]
        self.units = {unit: at for at, unit in enumerate(units)}
        self.edges = {edge: at for at, edge in enumerate(edges)}
        index = roll(np.arange(parameter_count(sizes)), sizes)
        self._positions = np.array([index[l - 1][i - 1, j] for l, i, j in edges])

    def elided(self, l: int) -> int:
        return self.sizes[l - 1] - len(self.shown[l])

    def on_edges(self, vector: Array) -> Array:
        """The entries of an unrolled θ or D that belong to the edges shown."""
        return vector[self._positions]

    def net(self, problem: Problem, edit_weight: Settings | None) -> Net:
        names = {1: problem.input_names, self.L: problem.output_names}
        blanks = {"cost": "{cost}", "value": "{value}"}
        return Net(
            [
                Unit(l, i, html(symbol(l, i)), escape(names[l][i - 1]) if i and len(names.get(l, ())) else "")
                for l, i in self.units
            ],
            [_("+{count} more", count=self.elided(l)) if self.elided(l) else "" for l in self.shown],
            np.array([(self.units[l, j], self.units[l + 1, i]) for l, i, j in self.edges]),
            [html(s.Theta(*edge)) for edge in self.edges],
            edit_weight,
            {
                "weight": sentence("How much of {source} goes into {target}.", source="{source}", target="{target}"),
                "before": sentence("Before this update: {value}", value="{value}"),
                "raises": sentence("Raising it would raise {cost}: the slope is {value}.", **blanks),
                "lowers": sentence("Raising it would lower {cost}: the slope is {value}.", **blanks),
                "idle": sentence("A nudge would not change {cost}: the slope is 0.", **blanks),
                "own": _("this example's cost"),
                "whole": sentence("the whole cost {J}"),
                "bias": sentence("The bias unit is always 1, and has no {δ}."),
                "delta": plain(s.delta),
                "sum": plain(s.z),
                "edit": _("Click to change it."),
                "alt": _("Diagram of a {layout} network", layout=layout_name(self.sizes)),
            },
        )


def symbol(l: int, i: int) -> Formula:
    """Of what a unit holds."""
    if not i and not locale().notation.bias_column:
        return Words("")
    return s.x.at(i) if l == 1 and i else s.a(l, i)
