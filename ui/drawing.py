"""Which units and edges of a network the diagram shows. Wide layers are elided; their matrices are shown whole."""

from collections.abc import Mapping, Sequence

import numpy as np

import nncore as nn
from nncore.arrays import Array
from nncore.problems.problem import Problem
from nncore.training.plan import Edit
from nncore.unroll import layout_name, parameter_count, roll
from ui import escape
from ui.i18n import _
from ui.notation import sym
from ui.scene import Spec
from ui.settings import EDIT


class Drawing:
    """Units are (l, i), where i = 0 is the bias unit. Edges are (l, i, j), as their weights are."""

    def __init__(self, sizes: Sequence[int], most: int, interest: Mapping[int, Array] | None = None) -> None:
        """A layer of more than `most` units shows its first few, or those of the greatest `interest`."""
        self.sizes, self.L = sizes, len(sizes)
        self.shown: dict[int, list[int]] = {}
        for l, size in enumerate(sizes, start=1):
            ranked = np.argsort(-interest[l], kind="stable") if interest and l in interest else np.arange(size)
            self.shown[l] = sorted((1 + ranked[: size if size <= most else most - 1]).tolist())
        units = [(l, i) for l, shown in self.shown.items() for i in [0] * (l < self.L) + shown]
        edges = [(l, i, j) for l in range(1, self.L) for i in self.shown[l + 1] for j in [0, *self.shown[l]]]
        self.units = {unit: at for at, unit in enumerate(units)}
        self.edges = {edge: at for at, edge in enumerate(edges)}
        index = roll(np.arange(parameter_count(sizes)), sizes)
        self._positions = np.array([index[l - 1][i - 1, j] for l, i, j in edges])

    def elided(self, l: int) -> int:
        return self.sizes[l - 1] - len(self.shown[l])

    def on_edges(self, vector: Array) -> Array:
        """The entries of an unrolled θ or D that belong to the edges shown."""
        return vector[self._positions]

    def weights(self, net: nn.Network) -> Array:
        return self.on_edges(net.to_vector())

    def spec(self, problem: Problem, edits: tuple[Edit, ...] | None) -> Spec:
        """For net.js. With `edits`, the ones made so far, a click on an edge adds another."""
        names = {1: problem.input_names, self.L: problem.output_names}

        def unit(l: int, i: int) -> Spec:
            name = escape.html(names[l][i - 1]) if i and len(names.get(l, ())) else ""
            return {"layer": l, "index": i, "symbol": self.symbol(l, i), "name": name}

        return {
            "units": [unit(l, i) for l, i in self.units],
            "more": [_("+{count} more", count=self.elided(l)) if self.elided(l) else "" for l in self.shown],
            "edges": np.array([(self.units[l, j], self.units[l + 1, i]) for l, i, j in self.edges]),
            "weightSymbol": sym("Θ", "{l}", "{i}", "{j}"),
            "weightTip": _("How much of {source} goes into {target}.", source="{source}", target="{target}"),
            "editWeight": None if edits is None else {EDIT.name: EDIT.format(edits) + "~{time}_{l}_{i}_{j}_{value}"},
            "editHint": _("Click to change it."),
            "alt": _("Diagram of a {layout} network", layout=layout_name(self.sizes)),
        }

    def symbol(self, l: int, i: int) -> str:
        return sym("x", None, i) if l == 1 and i else sym("a", l, i)
