"""Forward propagation: from x to h(x).

As in the notes, an example is a column vector. A batch of m examples is m columns side by side,
so z = Θa holds as written for one example or for all. Dictionaries are keyed by the layer number l.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from nncore.arrays import Array

ByLayer = dict[int, Array]
Function = Callable[[Array], Array]


def by_layer(matrices: list[Array]) -> ByLayer:
    """Θ⁽¹⁾, Θ⁽²⁾, …"""
    return dict(enumerate(matrices, start=1))


@lru_cache(maxsize=8)  # training asks for the same row at every step
def ones(m: int, dtype: np.dtype) -> Array:
    return np.ones((1, m), dtype)


def add_bias(a: Array) -> Array:
    """Puts the bias unit a₀ = 1 on top of each example."""
    a_0 = ones(a.shape[1], a.dtype)
    return np.concatenate([a_0, a])


def forward(Theta: ByLayer, a_first: Array, g: dict[int, Function]) -> tuple[ByLayer, ByLayer]:
    """z and a in every layer, from the first layer's a with its bias unit. The last a is h(x)."""
    first = min(Theta)
    L = first + len(Theta)
    z: ByLayer = {}
    a = {first: a_first}
    for l in range(first + 1, L):
        z[l] = Theta[l - 1] @ a[l - 1]
        a[l] = add_bias(g[l](z[l]))
    z[L] = Theta[L - 1] @ a[L - 1]
    a[L] = g[L](z[L])
    return z, a
