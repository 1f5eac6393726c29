"""Objectives that look at part of the examples at a time: to take more steps, or to need less memory."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from nncore.arrays import Array
from nncore.cost_function import CostFunction
from nncore.optimizers import Objective

BLOCK = 4_000  # examples whose activations fit in the processor's cache


def batch(f: CostFunction, rows: slice | np.ndarray) -> CostFunction:
    """The cost of some of the examples, with the whole penalty."""
    a_1, y = f.a_1.T[rows].T, f.y[:, rows]
    m = f.net.convention.divisor(y.shape[1], len(y))
    return f._replace(a_1=a_1, y=y, m=m, lam=f.lam * m / f.m)


def mini_batches(f: CostFunction, size: int, seed: int | None, taken: int = 0) -> Objective:
    """J and D of the next few examples each time, after the batches that were already `taken`.

    With a `seed`, the examples are reshuffled when all have been seen.
    """

    def rows() -> Iterator[np.ndarray]:
        rng, count = np.random.default_rng(seed), f.y.shape[1]
        while True:
            order = np.arange(count) if seed is None else rng.permutation(count)
            yield from (order[start : start + size] for start in range(0, count, size))

    upcoming = islice(rows(), taken, None)
    return lambda theta: batch(f, next(upcoming))(theta)


def full_batch(f: CostFunction) -> Objective:
    """J and D of all the examples. Both are sums, so very many examples can be taken a block at a time."""
    starts = range(0, f.y.shape[1], BLOCK)
    if len(starts) <= 4:
        return f.__call__
    blocks = [batch(f, slice(at, at + BLOCK))._replace(m=f.m, lam=f.lam / len(starts)) for at in starts]

    def blockwise(theta: Array) -> tuple[float, Array]:
        J, D = 0.0, np.zeros_like(theta)
        for block in blocks:
            block_J, block_D = block(theta)
            J, D = J + block_J, D + block_D
        return J, D

    return blockwise
