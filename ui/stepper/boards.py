"""A board: every number that the diagram can show for one example and one set of weights."""

import nncore as nn
from ui.drawing import Drawing
from ui.i18n import _
from ui.notation import num, short, sym
from ui.scene import Spec


def board(
    drawing: Drawing, trace: nn.Trace, row: int, example: int, m: int, J: float, time: int, editable: bool
) -> Spec:
    L = drawing.L
    a = {(l, i): trace.a[l][row, i - (l == L)] for l, i in drawing.units}

    def tip(l: int, i: int) -> str:
        value = f"<b>{drawing.symbol(l, i)} = {num(a[l, i], 6)}</b>"
        if i == 0:
            return f"{value}<br>{_('The bias unit is always 1, and has no δ.')}"
        if l == 1:
            return f"{value}<br>{_('An input. It is given, so it has no δ.')}"
        z, delta = (
            f"{sym(s, l, i)} = {num(values[l][row, i - 1], 6)}" for s, values in (("z", trace.z), ("δ", trace.delta))
        )
        how = _("It is g of the weighted sum {z}.", z=z)
        return "<br>".join([value, how, _("The cost changes with z at the rate {delta}.", delta=delta)])

    return {
        "values": [short(value) for value in a.values()],
        "deltas": [short(trace.delta[l][row, i - 1]) if l > 1 and i else "" for l, i in a],
        "targets": [f"{sym('y')} = {short(trace.Y[row, i - 1])}" if l == L else "" for l, i in a],
        "tips": [tip(l, i) for l, i in a],
        "inputs": [a[1, j] for j in [0, *drawing.shown[1]]],
        "weights": drawing.weights(trace.network),
        "example": example,
        "time": time,
        "editable": editable,
        "note": _("Example {example} of {m} · iteration {iteration}", example=example, m=m, iteration=time + 1),
        "cost": f"{sym('J')} = {num(J, 4)}",
    }
