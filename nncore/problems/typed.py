"""A problem as a textbook sets it: given weights, a few examples, and a few updates to work out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nncore.arrays import Array, Examples
from nncore.network import Network
from nncore.optimizers import descent_step
from nncore.problems.problem import Problem
from nncore.trace import Trace, backprop


class Update(NamedTuple):
    rows: list[int]  # the examples that it learns from
    trace: Trace
    after: Network


@dataclass(frozen=True, eq=False)
class TypedProblem:
    network: Network
    X: Array
    Y: Array | None  # None for a question about the forward pass alone
    alpha: float = 0.5
    lam: float = 0.0
    per_example: bool = False  # whether the weights are updated after each example, or after them all
    iterations: int = 1  # times through the examples
    input_slopes: bool = False  # whether ∂cost/∂x is asked for too
    decimals: int = 4

    @property
    def update_count(self) -> int:
        return self.iterations * (len(self.X) if self.per_example else 1)

    def problem(self) -> Problem:
        """Nothing is scaled or held out. With no targets, the predictions stand in for them."""
        Y = self.network.predict(self.X) if self.Y is None else self.Y
        is_labels = np.abs(np.abs(Y - 0.5) - 0.5).max() <= 0.1 and (
            Y.shape[1] == 1 or (Y.round().sum(axis=1) == 1).all()
        )
        is_chance = self.network.functions[len(self.network.sizes)] in ("sigmoid", "softmax")
        names = [str(k) for k in range(1, Y.shape[1] + 1)] if Y.shape[1] > 1 else ["0", "1"]
        return Problem(Examples(self.X, Y), classes=names if is_labels and is_chance else ())

    def update(self, net: Network, examples: Examples, made: int) -> Update:
        """The one that follows after so many have been `made`."""
        m = len(examples.X)
        rows = [made % m] if self.per_example and self.Y is not None else list(range(m))
        lam = self.lam * len(rows) / m if net.convention.decay == "lambda/2m" else self.lam  # its m is all of them
        trace = backprop(net, examples.X[rows], examples.Y[rows], lam)
        return Update(rows, trace, net.with_vector(descent_step(net.to_vector(), trace.gradient, self.alpha)))

    def updates(self) -> Iterator[Update]:
        net, examples = self.network, self.problem().train
        for made in range(self.update_count):
            yield (update := self.update(net, examples, made))
            net = update.after
