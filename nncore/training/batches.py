"""Objectives that look at part of the examples at a time: to take more steps, or to need less memory."""

from collections.abc import Iterator

import numpy as np

from nncore.arrays import Array
from nncore.cost_function import CostFunction
from nncore.optimizers import Objective

BLOCK = 4_000  # examples whose activations fit in the processor's cache


def batch(f: CostFunction, rows: slice | np.ndarray) -> CostFunction:
    """The cost of some of the examples. They get their share of λ, which is for all m."""
    a_1, y = f.a_1.T[rows].T, f.y[:, rows]
    return f._replace(a_1=a_1, y=y, lam=f.lam * y.shape[1] / f.m)


def mini_batches(f: CostFunction, size: int, seed: int) -> Objective:
    """J and D of the next few examples each time. They are reshuffled when all have been seen."""

    def batches() -> Iterator[CostFunction]:
        rng = np.random.default_rng(seed)
        while True:
            order = rng.permutation(f.m)
            yield from (batch(f, order[start : start + size]) for start in range(0, f.m, size))

    upcoming = batches()
    return lambda theta: next(upcoming)(theta)


def full_batch(f: CostFunction) -> Objective:
    """J and D of all the examples. Both are means, so very many examples can be taken a block at a time."""
    if f.m <= 4 * BLOCK:
        return f.__call__
    blocks = [batch(f, slice(start, start + BLOCK)) for start in range(0, f.m, BLOCK)]

    def blockwise(theta: Array) -> tuple[float, Array]:
        J, D = 0.0, np.zeros_like(theta)
        for block in blocks:
            block_J, block_D = block(theta)
            J, D = J + block.m / f.m * block_J, D + block.m / f.m * block_D
        return J, D

    return blockwise
