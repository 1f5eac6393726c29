"""The numbers on the diagram."""

from typing import Any

import numpy as np

from nncore.arrays import Array
from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.numbers import compact, number
from nncore.formulas.tree import Words, equal
from nncore.scenes.graph import Graph, symbol
from nncore.scenes.markup import sentence
from nncore.scenes.panels import Board
from nncore.trace import Trace
from nncore.translation import locale
from nncore.unroll import unroll


def board(graph: Graph, trace: Trace, row: int, note: str, J: float | None, **fields: Any) -> Board:
    """With no J, there are no targets and no δ. `fields` are the board's last few."""
    L, sign = graph.L, locale().notation.sign
    a = {(l, i): trace.a[l][row, i - (l == L)] for l, i in graph.units}

    def tip(l: int, i: int) -> str:
        value = f"<b>{html(equal(symbol(l, i), number(a[l, i], digits=6)))}</b><br>"
        if i == 0:
            return sentence("The bias unit is always 1, and has no {δ}.")
        if l == 1:
            return value + sentence("An input. It is given, so it has no {δ}.")
        z = equal(s.z(l, i), number(trace.z[l][row, i - 1], digits=6))
        rate = equal(locale().notation.signed(s.delta(l, i)), number(trace.delta[l][row, i - 1], digits=6))
        how = "" if J is None else "<br>" + sentence("The cost changes with {z} at the rate {delta}.", delta=rate)
        return value + sentence("It is {g} of the weighted sum {sum}.", sum=z) + how

    return Board(
        values=[compact(value) for value in a.values()],
        deltas=[compact(sign * trace.delta[l][row, i - 1]) if l > 1 and i else "" for l, i in a],
        targets=[
            html(equal(s.y, Words(compact(trace.Y[row, i - 1])))) * (J is not None) if l == L else "" for l, i in a
        ],
        tips=[tip(l, i) for l, i in a],
        inputs=[value for (l, _i), value in a.items() if l == 1],
        weights=graph.on_edges(trace.network.to_vector()),
        slopes=None if J is None else graph.on_edges(_slopes(trace)),
        own_slopes=None
        if J is None or (len(trace.Y) == 1 and not trace.weight_cost)
        else graph.on_edges(unroll(trace.Delta_of(l, row) for l in trace.D)),
        note=note,
        cost="" if J is None else html(equal(s.J, number(J, digits=4))),
        **fields,
    )


def _slopes(trace: Trace) -> Array:
    """D. A bias that is never updated has no entry there, but J still has a slope against it."""
    divisor = trace.network.convention.divisor(*trace.Y.shape)
    return unroll(np.column_stack([trace.Delta[l][:, 0] / divisor, D[:, 1:]]) for l, D in trace.D.items())
