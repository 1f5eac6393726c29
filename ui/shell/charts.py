"""Plotly charts, for what stands still. What moves belongs to the player."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import streamlit as st

from nncore.formulas.text import _
from nncore.scenes import colors
from ui.shell import escape

if TYPE_CHECKING:
    from numpy.typing import NDArray

PlotlyTrace = dict[str, Any]


def show(traces: Sequence[PlotlyTrace], x: str = "", y: str = "", height: int = 320, **layout: Any) -> None:
    """Draws Plotly traces, given as plain dicts. `layout` takes Plotly's names, such as `yaxis_type="log"`."""
    import plotly.graph_objects as go  # only pages with a chart pay for the import

    base = {
        "template": "none",
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "xaxis": {"title": {"text": x}, "automargin": True, "exponentformat": "power"},
        "yaxis": {"title": {"text": y}, "automargin": True, "exponentformat": "power"},
        "dragmode": False,  # on a phone, dragging scrolls the page
    }
    figure = go.Figure(list(traces), go.Layout(base).update(**layout))
    st.plotly_chart(figure, height=height, config={"displayModeBar": False})


def line(x: Any, y: Any, name: str, color: str, dash: str = "solid") -> PlotlyTrace:
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "name": name, "line": {"color": color, "dash": dash}}


def confusion(counts: NDArray[np.intp], classes: Sequence[str], height: int = 320) -> None:
    """True classes down, predicted classes across. Mistakes have their own colour, so that few still show."""
    right = np.eye(len(counts), dtype=bool)
    shade = np.where(right, 0.65 * counts / counts.max(initial=1), -0.6 * counts / counts[~right].max(initial=1))
    ticks = {"tickvals": list(range(len(classes))), "ticktext": [escape.plotly(name) for name in classes]}
    heat = {
        "type": "heatmap",
        "z": shade,
        "zmin": -1,
        "zmax": 1,
        "customdata": counts,
        "hovertemplate": "%{customdata}<extra></extra>",
        "colorscale": [[0, colors.WRONG], [0.5, "rgba(133,144,162,0.12)"], [1, colors.FORWARD]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    # As a trace of their own the counts take the theme's text colour; a heat map would guess at one.
    rows, columns = np.nonzero(counts * (len(counts) <= 20))
    labels: PlotlyTrace = {
        "type": "scatter",
        "mode": "text",
        "x": columns,
        "y": rows,
        "text": counts[rows, columns].astype(str),
    }
    edges = [-0.5, len(counts) - 0.5]
    plain = {"showgrid": False, "zeroline": False, **ticks}
    traces: list[PlotlyTrace] = [heat, labels | {"hoverinfo": "skip", "textfont": {"size": 14}}]
    show(
        traces, _("Predicted"), _("True"), height, xaxis=plain | {"range": edges}, yaxis=plain | {"range": edges[::-1]}
    )
