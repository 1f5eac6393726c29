"""What is worth knowing about a network at one moment of training."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from nncore.cost_function import CostFunction
from nncore.costs import weight_cost
from nncore.network import Network
from nncore.problems.problem import Problem
from nncore.trace import mean_sizes
from nncore.training.run import Snapshot


@dataclass(frozen=True)
class Measurement:
    step: int
    network: Network
    cost: float  # J, with its penalty
    train_loss: float  # without the penalty, so that it can be compared with the test loss
    train_score: float  # accuracy, or R² for regression
    test_loss: float | None
    test_score: float | None
    delta_sizes: dict[int, float]  # the mean of |δ| in each layer
    gradient_sizes: dict[int, float]  # the mean of |D| in each matrix


def measurer(
    net: Network, problem: Problem, lam: float, penalty: str, sizes: bool
) -> Callable[[Snapshot], Measurement]:
    """It works in float64, and measures each snapshot once. Without `sizes`, δ and D are left out: half the work."""
    train, L = CostFunction.of(net, problem.train, lam, penalty), len(net.sizes)
    test = CostFunction.of(net, problem.test) if problem.test else None

    @cache
    @np.errstate(all="ignore")
    def measure(snapshot: Snapshot) -> Measurement:
        net, theta = snapshot.network, snapshot.network.to_vector()
        done = train.passes(theta) if sizes else None
        a, J = (done.a, done.J) if done else train.forward(theta)[2:]
        test_loss = test_score = None
        if test is not None:
            test_a, test_loss = test.forward(theta)[2:]
            test_score = problem.score(test_a[L].T, test.y.T)
        train_loss = J - weight_cost(net.thetas, train.lam, train.m, train.penalty)
        scores = train_loss, problem.score(a[L].T, train.y.T), test_loss, test_score
        return Measurement(snapshot.step, net, J, *scores, *map(mean_sizes, (done.delta, done.D) if done else ({}, {})))

    return measure
