"""The numbers on the diagram."""

from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.numbers import number, short
from nncore.formulas.text import _
from nncore.formulas.tree import Words, equal
from nncore.scenes.graph import Graph, symbol
from nncore.scenes.markup import sentence
from nncore.scenes.panels import Board
from nncore.trace import Trace


def board(graph: Graph, trace: Trace, row: int, example: int, m: int, J: float, time: int, editable: bool) -> Board:
    L = graph.L
    a = {(l, i): trace.a[l][row, i - (l == L)] for l, i in graph.units}

    def tip(l: int, i: int) -> str:
        value = f"<b>{html(equal(symbol(l, i), number(a[l, i], digits=6)))}</b><br>"
        if i == 0:
            return value + sentence("The bias unit is always 1, and has no {δ}.")
        if l == 1:
            return value + sentence("An input. It is given, so it has no {δ}.")
        z, delta = (
            equal(name(l, i), number(values[l][row, i - 1], digits=6))
            for name, values in [(s.z, trace.z), (s.delta, trace.delta)]
        )
        how = sentence("It is {g} of the weighted sum {sum}.", sum=z)
        return f"{value}{how}<br>" + sentence("The cost changes with {z} at the rate {delta}.", delta=delta)

    return Board(
        values=[short(value) for value in a.values()],
        deltas=[short(trace.delta[l][row, i - 1]) if l > 1 and i else "" for l, i in a],
        targets=[html(equal(s.y, Words(short(trace.Y[row, i - 1])))) if l == L else "" for l, i in a],
        tips=[tip(l, i) for l, i in a],
        inputs=[a[1, j] for j in [0, *graph.shown[1]]],
        weights=graph.on_edges(trace.network.to_vector()),
        example=example,
        time=time,
        editable=editable,
        note=_("Example {example} of {m} · iteration {iteration}", example=example, m=m, iteration=time + 1),
        cost=html(equal(s.J, number(J, digits=4))),
    )
