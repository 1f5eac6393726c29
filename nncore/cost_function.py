"""The course's `costFunction`: it takes the weights as one vector, and gives J and its gradient."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike

from nncore.arrays import Array, Examples
from nncore.backward import backward, gradient
from nncore.conventions import NOTES
from nncore.costs import PENALTIES, Penalty, mean_loss, weight_cost, without_biases
from nncore.forward import ByLayer, add_bias, by_layer, forward
from nncore.network import Network
from nncore.unroll import roll, unroll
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

    net: Network  # for its sizes and its functions
    a_1: Array  # (n + 1, examples): each example below its bias unit
    y: Array  # (K, examples)
    m: int  # what the sum of the losses is divided by: in the notes, the number of examples
    lam: float  # the penalty's factor is λ/m, with that m
    penalty: Penalty

    @classmethod
    def of(
        cls,
        net: Network,
        examples: Examples,
        lam: float = 0.0,
        penalty: str = "l2",
        dtype: DTypeLike = np.float64,
    ) -> Self:
        """For networks of the same kind as `net`. X and Y have a row for each example."""
        a_1, y = add_bias(examples.X.T.astype(dtype, copy=False)), examples.Y.T.astype(dtype, order="C")
        (K, count), kind = y.shape, choice(PENALTIES, penalty, "penalty")
        m, lam = net.convention.divisor(count, K), number(lam, "lam")
        if net.convention != NOTES:
            lam = m * net.convention.pull(lam, count, penalty)
        return cls(net, a_1, y, m, lam, kind)

    def __call__(self, theta: Array) -> tuple[float, Array]:
        """J(θ), and D unrolled."""
        done = self.passes(theta)
        return done.J, unroll(done.D.values())

    def J(self, theta: Array) -> float:
        """J(θ) alone, with no backward pass."""
        return self.forward(theta)[-1]

    def forward(self, theta: Array) -> tuple[ByLayer, ByLayer, ByLayer, float]:
        """Θ, z, a, and J = the mean loss + the penalty."""
        net = self.net
        Theta = by_layer(roll(theta.astype(self.y.dtype, copy=False), net.sizes))
        z, a = forward(Theta, self.a_1, net.g)
        losses = net.cost_rules.loss(z[len(a)], a[len(a)], self.y)
        return Theta, z, a, mean_loss(losses, self.m) + weight_cost(Theta.values(), self.lam, self.m, self.penalty)

    def passes(self, theta: Array) -> Passes:
        """Forward, backward, and then D."""
        net, (Theta, z, a, J) = self.net, self.forward(theta)
        delta, Delta = backward(Theta, a, self.y, net.hidden, net.cost_rules)
        pull, lam, m = self.penalty.slope, self.lam, self.m
        D = {l: gradient(Delta[l], pull(Theta[l]), lam, m) for l in Theta}
        if net.bias != "learned":  # so no optimiser moves them
            D = {l: without_biases(D[l]) for l in D}
        return Passes(Theta, z, a, J, delta, Delta, D)

    def losses_from(self, Theta: ByLayer, l: int, z: Array, y: Array) -> tuple[Array, ByLayer]:
        """Resumes the forward pass from any z⁽ˡ⁾. Gives each output's loss, and the z of layer l and those after it."""
        g, loss, L = self.net.g, self.net.cost_rules.loss, len(self.net.sizes)
        if l == L:
            return loss(z, g[L](z), y), {L: z}
        later, a = forward({k: Theta[k] for k in range(l, L)}, add_bias(g[l](z)), g)
        return loss(later[L], a[L], y), {l: z} | later
