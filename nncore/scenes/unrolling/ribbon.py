"""The matrices above the vector, linked by colour: a frame for each entry."""

from collections.abc import Sequence

import numpy as np

from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.text import _
from nncore.formulas.tree import Letter
from nncore.messages import InputError
from nncore.practice.unrolling import landings, position, scrambled, stretches
from nncore.scenes import colors
from nncore.scenes.panels import Ribbon, Stretch, Text
from nncore.scenes.scene import Phase, Scene
from nncore.unroll import parameter_count, places

MOST_WEIGHTS = 12_000
HUES = [colors.CLASSES[k] for k in (1, 0, 2, 4, 5)]  # none of them means something else in the notation
SECONDS = 15  # for a whole run


def ribbon_scene(sizes: tuple[int, ...], by_rows: bool, place: Sequence[int] = ()) -> Scene:
    """It opens on the weight at `place`."""
    n = parameter_count(sizes)
    if n > MOST_WEIGHTS:
        raise InputError(
            "This layout has {count:,} weights; the picture has room for {limit:,}.", count=n, limit=MOST_WEIGHTS
        )
    home, landed = places(sizes), landings(sizes, "C" if by_rows else "F")
    layer, column = home[:, 0], home[:, 2]
    matrices = [
        Stretch(
            *(rows, columns, start, stop, HUES[l - 1]),
            label=f"{html(s.Theta(l))} <small>{rows} × {columns}</small>",
            name=f"theta[{start}:{stop}]" if by_rows else f"thetaVec({start + 1}:{stop})",
        )
        for l, start, stop, rows, columns in stretches(sizes)
    ]
    k, i, j = np.arange(n), landed[:, 1], landed[:, 2]
    ribbon = Ribbon(
        "ribbon",
        matrices,
        by_rows,
        shades=0.16 + 0.2 * (column % 2) + 0.36 * column / np.array(sizes)[layer - 1],
        biases=(column == 0).astype(np.uint8),
        readout=_readout(by_rows),
        fields={
            "l": layer,
            "i": i,
            "i0": i - 1,
            "j": j,
            "j1": j + 1,
            "k": k,
            "k1": k + 1,
            "homeI": home[:, 1],
            "homeJ": column,
        },
        alt=_("The matrices, and the vector that they unroll into"),
    )
    phases = [Phase(f"Theta{l}", start) for l, start, *_rest in stretches(sizes)]
    panels = [Text("say", _saying(sizes, by_rows)), ribbon]
    start = position(sizes, *place) if place else min(2 * sizes[1] + 2, n - 1)
    return Scene("unrolled", panels, n, fps=max(3, n / SECONDS), start=start, phases=phases)


def _saying(sizes: tuple[int, ...], by_rows: bool) -> str:
    if not by_rows:
        return _("Down each column, then on to the next, then on to the next matrix. The biases, in grey, come first.")
    moved, biases = scrambled(sizes)
    if not moved:
        return _("Each matrix here is a single row, so both orders agree. Try a wider layout.")
    return _(
        "Reshaped by rows, {moved:,} of {n:,} weights land in the wrong place, {biases:,} of the grey biases too.",
        moved=moved,
        n=parameter_count(sizes),
        biases=biases,
    )


def _readout(by_rows: bool) -> str:
    """A template, which the browser fills from the `fields` of the entry in play."""
    entry, home = (html(s.Theta(*map(Letter, at.split()))) for at in ("{l} {i} {j}", "{l} {homeI} {homeJ}"))
    numpy = "<code>Theta{l}[{i0}, {j}] = theta[<b>{k}</b>]</code>"
    cards = (
        {_("It was unrolled from"): home, _("It lands in"): entry, _('NumPy, without order="F"'): numpy}
        if by_rows
        else {
            _("The notes"): entry,
            _("Octave counts from 1"): "<code>Theta{l}({i}, {j1}) = thetaVec(<b>{k1}</b>)</code>",
            _("NumPy counts from 0"): numpy,
        }
    )
    return "".join(f"<p><small>{name}</small><span>{value}</span></p>" for name, value in cards.items())
