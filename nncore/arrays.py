"""The kinds of array that the library passes around."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


class Examples(NamedTuple):
    """Inputs X (m, n) and their targets Y (m, K), a row an example."""

    X: Array
    Y: Array

    def sample(self, rows: int) -> Examples:
        """At most that many, drawn at random but always the same ones."""
        if len(self.X) <= rows:
            return self
        kept = np.sort(np.random.default_rng(0).permutation(len(self.X))[:rows])
        return Examples(self.X[kept], self.Y[kept])
