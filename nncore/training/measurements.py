"""What is worth knowing about a network at one moment of training."""

from dataclasses import dataclass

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


class Gauge:
    """Measures snapshots of one network on one problem, in float64, and each of them only once."""

    def __init__(
        self, net: Network, problem: Problem, lam: float = 0.0, penalty: str = "l2", sizes: bool = True
    ) -> None:
        """Without `sizes`, δ and D are left out, which halves the work."""
        self._problem, self._sizes = problem, sizes
        self._train = CostFunction.of(net, problem.train, lam, penalty)
        self._test = CostFunction.of(net, problem.test) if problem.test else None
        self._seen: dict[Network, Measurement] = {}

    @np.errstate(all="ignore")
    def measure(self, snapshot: Snapshot) -> Measurement:
        net, train, test = snapshot.network, self._train, self._test
        if net not in self._seen:
            theta, L = net.to_vector(), len(net.sizes)
            Theta, _, a, J, *backwards = train.passes(theta) if self._sizes else train.forward(theta)
            delta, _, D = backwards or ({}, {}, {})
            test_loss = test_score = None
            if test is not None:
                *_, test_a, test_loss = test.forward(theta)
                test_score = self._problem.score(test_a[L].T, test.y.T)
            train_loss = J - weight_cost(Theta.values(), train.lam, train.m, train.penalty)
            scores = train_loss, self._problem.score(a[L].T, train.y.T), test_loss, test_score
            self._seen[net] = Measurement(snapshot.step, net, J, *scores, mean_sizes(delta), mean_sizes(D))
        return self._seen[net]
