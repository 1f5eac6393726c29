"""The course's `costFunction`: it takes the weights as one vector, and gives J and its gradient."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike

from nncore.activations import ACTIVATIONS, Activation
from nncore.arrays import Array, Examples
from nncore.backward import RIGHT, Rules, backward
from nncore.costs import COSTS, PENALTIES, Cost, Penalty, mean_loss, weight_cost
from nncore.forward import ByLayer, add_bias, by_layer, forward
from nncore.network import Network
from nncore.unroll import roll
from nncore.validation import choice, number


class Passes(NamedTuple):
    """All that one forward and one backward pass computed. A column is an example."""

    Theta: ByLayer
    z: ByLayer
    a: ByLayer
    J: float
    delta: ByLayer
    Delta: ByLayer
    D: ByLayer


class CostFunction(NamedTuple):
    """All that J depends on, but for the weights."""

    sizes: tuple[int, ...]
    activation: Activation
    cost: Cost
    a_1: Array  # (n + 1, m): the examples, each below its bias unit
    y: Array  # (K, m)
    lam: float
    penalty: Penalty
    rules: Rules

    @classmethod
    def of(
        cls,
        net: Network,
        examples: Examples,
        lam: float = 0.0,
        penalty: str = "l2",
        rules: Rules = RIGHT,
        dtype: DTypeLike = np.float64,
    ) -> Self:
        """For networks of the same kind as `net`. X and Y have a row for each example."""
        a_1, y = add_bias(examples.X.T.astype(dtype, copy=False)), examples.Y.T.astype(dtype, order="C")
        functions = ACTIVATIONS[net.activation], COSTS[net.cost]
        return cls(net.sizes, *functions, a_1, y, number(lam, "lam"), choice(PENALTIES, penalty, "penalty"), rules)

    @property
    def m(self) -> int:
        return self.y.shape[1]

    def __call__(self, theta: Array) -> tuple[float, Array]:
        """J(θ), and D unrolled."""
        done = self.passes(theta)
        return done.J, self.rules.unroll(done.D.values())

    def J(self, theta: Array) -> float:
        """J(θ) alone, with no backward pass."""
        return self.forward(theta)[-1]

    def forward(self, theta: Array) -> tuple[ByLayer, ByLayer, ByLayer, float]:
        """Θ, z, a, and J = the mean loss + the penalty."""
        Theta = by_layer(roll(theta.astype(self.y.dtype, copy=False), self.sizes))
        z, a = forward(Theta, self.a_1, self.activation.g, self.cost.output)
        L = len(a)
        J = mean_loss(self.cost.loss(z[L], a[L], self.y)) + weight_cost(Theta.values(), self.lam, self.m, self.penalty)
        return Theta, z, a, J

    def passes(self, theta: Array) -> Passes:
        """Forward, backward, and then D."""
        Theta, z, a, J = self.forward(theta)
        delta, Delta = backward(Theta, a, self.y, self.activation, self.cost, self.rules)
        gradient, pull, lam, m = self.rules.gradient, self.penalty.slope, self.lam, self.m
        D = {l: gradient(Delta[l], pull(Theta[l]), lam, m) for l in Theta}
        return Passes(Theta, z, a, J, delta, Delta, D)

    def losses_from(self, Theta: ByLayer, l: int, z: Array, y: Array) -> tuple[Array, ByLayer]:
        """Resumes the forward pass from any z⁽ˡ⁾. Gives each output's loss, and the z of layer l and those after it."""
        L = len(self.sizes)
        if l == L:
            return self.cost.loss(z, self.cost.output(z), y), {L: z}
        rest = {k: Theta[k] for k in range(l, L)}
        later, a = forward(rest, add_bias(self.activation.g(z)), self.activation.g, self.cost.output)
        return self.cost.loss(later[L], a[L], y), {l: z} | later
