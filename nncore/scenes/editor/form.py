"""The editor's form, with its boxes empty: the browser fills them, and keeps what is being typed."""

from collections.abc import Mapping
from html import escape

import numpy as np

from nncore.formulas import symbols as s
from nncore.formulas.html import html
from nncore.formulas.speech import speech
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Formula
from nncore.problems.draft import Reading
from nncore.scenes.editor.grids import Grid, grids
from nncore.scenes.markup import sentence
from nncore.translation import locale


def form(reading: Reading) -> str:
    L, w = len(reading.sizes), plain(s.Theta)
    functions = {"sigmoid": _("Sigmoid"), "tanh": "tanh", "relu": "ReLU", "linear": _("Linear")}
    first = [
        _box("sizes", _("Layer sizes"), width=7),
        _box("m", _("Examples")),
        _list("bias", _("Biases"), {"learned": _("Learned"), "fixed": _("Fixed"), "none": _("None")}),
        _box("alpha", sentence("Learning rate {α}")),
        _box("decimals", _("Decimals")),
    ]
    costs = {"half-squared": _("½ squared error"), "squared": _("Squared error, no ½")}
    costs |= {"logistic": _("Logistic cross-entropy"), "softmax": _("Softmax cross-entropy")}
    averages = {"examples": _("Mean of examples"), "none": _("Sum"), "outputs": _("Mean of all outputs")}
    last = [
        *(
            _list(f"g{l}", html(locale().notation.heading(l)), functions | ({"softmax": "Softmax"} if l == L else {}))
            for l in range(2, L + 1)
        ),
        _list("cost", _("Cost"), costs),
        _list("average", _("Taken as"), averages),
        _box("lambda", "λ"),
        _list("decay", _("Penalty"), {"lambda/2m": f"λ/2m Σ{w}²", "lambda/2": f"λ/2 Σ{w}²", "lambda": f"λ Σ{w}²"}),
        _list("update", _("Update after"), {"batch": _("All the examples"), "example": _("Each example")}),
        _box("iterations", _("Iterations")),
        _list("slopes", _("Slopes of"), {"weights": _("Weights"), "inputs": _("Inputs too")}),
    ]
    groups = [f"<div class=group>{''.join(map(_grid, group))}</div>" for group in grids(reading)]
    parts = {"settings": first, "grids": groups, "settings further": last}
    return "".join(f'<div class="{name}">{"".join(fields)}</div>' for name, fields in parts.items())


def _box(name: str, label: str, width: int = 4) -> str:
    box = f'<input name={name} style="width:{width}em" autocomplete=off spellcheck=false>'
    return f"<label class=field><small>{label}</small>{box}<em></em></label>"


def _list(name: str, label: str, options: Mapping[str, str]) -> str:
    listed = "".join(f'<option value="{value}">{escape(text)}</option>' for value, text in options.items())
    return f"<label class=field><small>{label}</small><select name={name}>{listed}</select><em></em></label>"


def _grid(grid: Grid) -> str:
    def box(name: str) -> str:
        about = f'aria-label="{escape(speech(_quantity(name)))}" placeholder="{"" if name[0] == "y" else 0}"'
        return f'<td><input name="{name}" {about} autocomplete=off spellcheck=false></td>'

    head = "".join(f"<th>{html(name)}</th>" for name in grid.columns) or "<th>&nbsp;</th>"
    heads = [f"<th>{html(name)}</th>" for name in grid.rows] or ["<th></th>"]
    rows = "".join(
        f"<tr>{first}{''.join(map(box, names))}</tr>" for first, names in zip(heads, grid.boxes, strict=True)
    )
    return f"<div class=field><b>{html(grid.label)}</b><table><tr><th></th>{head}</tr>{rows}</table><em></em></div>"


def _quantity(box: str) -> Formula:
    place = np.array(box[1:].split("."), int).tolist()
    return s.Theta(*place) if box[0] == "w" else (s.x if box[0] == "x" else s.y).at(place[1], example=place[0])
