"""One visual language, for the player and for Plotly. Each is a mid-tone that reads on light and on dark."""

import numpy as np
from numpy.typing import NDArray

from nncore.arrays import Array

FORWARD = "#2b7de0"  # x, z, a, h
DELTA = "#e8710a"  # δ, Δ, D
POSITIVE = "#1f9e6e"  # the two ends of the scale for signed values; purple and green stay apart for colour-blind eyes
NEGATIVE = "#a855d6"
NEUTRAL = "#8590a2"
WRONG = "#e03a4e"
# No class has the colour of a weight's sign, or of δ.
CLASSES = ["#d9a000", "#25a8e0", "#e2607f", "#8a6a4a", "#4a62e0", "#8fb300", "#b8402f", NEUTRAL, "#f09ac0", "#1f7f94"]

NAMED = {
    "forward": FORWARD,
    "delta": DELTA,
    "positive": POSITIVE,
    "negative": NEGATIVE,
    "neutral": NEUTRAL,
    "wrong": WRONG,
}


def levels(values: Array, limit: float | None = None) -> NDArray[np.int8]:
    """Signed values as bytes from −127 to 127, for colouring. `limit` gets the full colour."""
    limit = limit or float(np.abs(values).max()) or 1.0
    return np.round(np.clip(values / limit, -1, 1) * 127).astype(np.int8)
