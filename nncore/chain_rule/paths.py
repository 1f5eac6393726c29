"""A weight's slope by the chain rule alone: multiply along each path to the cost, and add up the paths.

Everything here is about the first example of a trace.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

from nncore.trace import Trace

Weight = tuple[int, int, int]  # (l, i, j)


class Path(NamedTuple):
    edges: list[Weight]  # the weight itself, and then one in each later layer
    factors: list[float]  # by which each link multiplies a small change

    @property
    def slope(self) -> float:
        return prod(self.factors)


def paths(trace: Trace, weight: Weight) -> Iterator[Path]:
    """Θ → z → a → z → ⋯ → z → cost, through every choice of one unit in each later layer."""
    (l, i, j), net = weight, trace.network
    for later in product(*(range(1, size + 1) for size in net.sizes[l + 1 :])):
        units = [i, *later]
        edges, factors = [weight], [trace.a[l][0, j]]  # ∂z/∂Θ = a
        for k, (source, target) in enumerate(pairwise(units), start=l + 1):
            edges.append((k, target, source))
            factors.append(trace.slope[k][0, source - 1])  # ∂a/∂z = g′(z)
            factors.append(net.Theta[k][target - 1, source])  # ∂z/∂a = Θ
        factors.append(trace.delta[len(net.sizes)][0, units[-1] - 1])  # ∂cost/∂z at the output
        yield Path(edges, list(map(float, factors)))


def multiplications_by_paths(sizes: Sequence[int]) -> int:
    """For the slopes of all the weights of a network with no biases."""
    total = 0
    for l in range(1, len(sizes)):
        weights, later = sizes[l - 1] * sizes[l], sizes[l + 1 :]
        total += weights * prod(later) * (2 * len(later) + 1)
    return total


def multiplications_backwards(sizes: Sequence[int]) -> int:
    """For the same slopes: δ × a for each weight, Θ × δ for each after the first layer's, and × g′ in hidden units."""
    weights = [left * right for left, right in pairwise(sizes)]
    return sum(weights) + sum(weights[1:]) + sum(sizes[1:-1])
