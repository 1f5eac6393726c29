"""Objectives that look at part of the examples at a time: to take more steps, or to stay in the processor's cache."""

from collections.abc import Iterator

import numpy as np

from nncore.backward import Backprop
from nncore.inputs import Array, Examples
from nncore.network import Network
from nncore.optimizers import Objective

BLOCK = 4_000  # examples whose activations fit in the cache


def mini_batches(everything: Backprop, net: Network, size: int, seed: int) -> Objective:
    """J and D of the next few examples each time. They are reshuffled when all have been seen."""
    m, rng, passes = everything.m, np.random.default_rng(seed), _passes(everything, net, size)

    def batches() -> Iterator[Backprop]:
        while True:
            order = rng.permutation(m)
            for start in range(0, m, size):
                rows = order[start : start + size]
                batch = passes[len(rows)]
                everything.a[1].T.take(rows, axis=0, out=batch.a[1].T, mode="clip")  # "clip" spares a copy
                everything.y.take(rows, axis=1, out=batch.y, mode="clip")
                yield batch

    upcoming = batches()
    return lambda theta: next(upcoming)(theta)


def full_batch(everything: Backprop, net: Network) -> Objective:
    """J and D of all the examples. Both are means, so very many examples can be taken a block at a time."""
    m = everything.m
    if m <= 4 * BLOCK:
        return everything
    passes = _passes(everything, net, BLOCK)

    def blockwise(theta: Array) -> tuple[float, Array]:
        J, D = 0.0, np.zeros_like(everything.theta)
        for start in range(0, m, BLOCK):
            block = passes[min(BLOCK, m - start)]
            block.a[1], block.y = (whole[:, start : start + BLOCK] for whole in (everything.a[1], everything.y))
            block_J, block_D = block(theta)
            J += block.m / m * block_J
            D += block.m / m * block_D
        return J, D

    return blockwise


def _passes(everything: Backprop, net: Network, size: int) -> dict[int, Backprop]:
    """Room for `size` examples, and for those left over. Each gets its share of λ, which is for all m."""
    m, X, Y = everything.m, everything.units[1].T, everything.y.T
    return {
        n: type(everything)(net, Examples(X[:n], Y[:n]), everything.lam * n / m, everything.penalty.name, X.dtype)
        for n in {size, m % size} - {0}
    }
