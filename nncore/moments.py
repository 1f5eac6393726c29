"""What is worth knowing about a network at one moment of training."""

from dataclasses import dataclass

import numpy as np

from nncore.backward import Backprop
from nncore.data.problem import Problem
from nncore.network import Network
from nncore.run import Snapshot
from nncore.trace import mean_sizes
from nncore.unroll import roll


@dataclass(frozen=True)
class Moment:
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
        self._train = Backprop(net, problem.train, lam, penalty)
        self._test = Backprop(net, problem.test) if problem.test else None
        self._seen: dict[Network, Moment] = {}

    @np.errstate(all="ignore")
    def measure(self, snapshot: Snapshot) -> Moment:
        net, train, test = snapshot.network, self._train, self._test
        if net not in self._seen:
            theta = net.to_vector()
            J = train.cost_at(theta)
            D = dict(enumerate(roll(train.backward(), net.sizes), start=1)) if self._sizes else {}
            self._seen[net] = Moment(
                snapshot.step,
                net,
                J,
                J - train.weight_cost(),
                self._problem.score(train.h.T, train.y.T),
                test.cost_at(theta) if test else None,
                self._problem.score(test.h.T, test.y.T) if test else None,
                mean_sizes(train.delta if D else {}),
                mean_sizes(D),
            )
        return self._seen[net]
