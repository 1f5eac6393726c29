"""Why Θ = 0 fails: units that start as clones get the same gradient, and stay clones for ever.

That is a fact of exact arithmetic. A computer rounds different rows of a matrix product differently,
and training can blow that up until the clones split. `train` therefore gives clones one shared gradient.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nncore.arrays import Array
from nncore.network import Network
from nncore.unroll import roll, unroll

MOVED = 1e-6  # a smaller change in a weight is none


def first_alike(rows: Array) -> NDArray[np.intp]:
    """For each row, the index of the first row that equals it."""
    seen: dict[bytes, int] = {}
    return np.array([seen.setdefault(row.tobytes(), i) for i, row in enumerate(rows + 0.0)])  # −0.0 + 0.0 is 0.0


def shared_weights(net: Network) -> NDArray[np.intp] | None:
    """For each entry of θ, the entry that it must always equal; None if the network has no clones.

    Two hidden units are clones when their incoming weights are equal, and so are their outgoing ones.
    """
    index = roll(np.arange(net.to_vector().size), net.sizes)
    found = False
    for l in range(1, len(net.thetas)):
        leader = first_alike(np.hstack([net.thetas[l - 1], net.thetas[l][:, 1:].T]))
        found |= bool((leader != np.arange(len(leader))).any())
        index[l - 1][:] = index[l - 1][leader]
        index[l][:, 1:] = index[l][:, 1 + leader]
    return unroll(index) if found else None


def distinct_units(net: Network, tolerance: float = 1e-6) -> list[int]:
    """How many different things each hidden layer computes: rows of Θ that differ by more than `tolerance`."""
    counts = []
    for rows in net.thetas[:-1]:
        counts.append(0)
        while len(rows):
            rows = rows[np.abs(rows - rows[0]).max(axis=1) > tolerance]
            counts[-1] += 1
    return counts


def clone_gap(net: Network) -> float:
    """The largest difference between two hidden units of a layer in the same incoming weight."""
    return max((float(np.ptp(theta, axis=0).max()) for theta in net.thetas[:-1]), default=0.0)


def fate(start: Network, end: Network) -> Literal["frozen", "biases", "outputs", "clones", "split"]:
    """What training made of a network of clones: nothing moved, only the output biases did, or the output layer;
    the hidden units moved as one, or they came apart."""
    *hidden, output = roll(np.abs(end.to_vector() - start.to_vector()) > MOVED, start.sizes)
    if not any(moved.any() for moved in hidden):
        return "outputs" if output[:, 1:].any() else "biases" if output.any() else "frozen"
    return "clones" if max(distinct_units(end), default=1) == 1 else "split"
