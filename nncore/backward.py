"""Backpropagation: from the error at the output to D, the gradient of J.

This is the only backward pass: the one that trains is the one that the pages show.
Each rule of the notes is a method, so that `mistakes` can swap one and leave the rest alone.
"""

import numpy as np
from numpy.typing import DTypeLike

from nncore.activations import ACTIVATIONS
from nncore.costs import COSTS, PENALTIES
from nncore.forward import Forward
from nncore.inputs import Array, Examples, choice, number
from nncore.network import Network
from nncore.unroll import roll


class Backprop(Forward):
    """J and D for one set of examples. Call it with θ, as `fminunc` calls `costFunction`."""

    def __init__(
        self, net: Network, examples: Examples, lam: float = 0.0, penalty: str = "l2", dtype: DTypeLike = np.float64
    ) -> None:
        super().__init__(net.sizes, ACTIVATIONS[net.activation], COSTS[net.cost], len(examples.X), dtype)
        self.lam = number(lam, "lam")
        self.penalty = choice(PENALTIES, penalty, "penalty")
        self.theta[:] = net.to_vector()

        self.penalized = np.ones_like(self.theta)  # 1 for a weight, 0 for a bias
        for matrix in roll(self.penalized, self.sizes):
            matrix[:, 0] = 0

        hidden = range(2, self.L)
        self.set_inputs(examples.X)
        self.y = np.array(examples.Y.T, dtype, order="C")
        self.losses, self.ones = np.empty_like(self.h), np.ones(self.h.size, dtype)
        self.back = {l: np.empty_like(self.a[l]) for l in hidden}
        self.slopes = {l: np.empty_like(self.z[l]) for l in hidden}
        self.delta = {l: np.empty_like(z) for l, z in self.z.items()}
        self.count = np.array(self.m, dtype)  # m again: NumPy divides by an array faster than by a Python number
        self.sums = np.empty_like(self.theta)  # every Δ, unrolled
        self.Delta = dict(enumerate(roll(self.sums, self.sizes), start=1))

    def __call__(self, theta: Array) -> tuple[float, Array]:
        """J(θ) and its gradient."""
        return self.cost_at(theta), self.backward()

    # The cost

    def cost_at(self, theta: Array) -> float:
        """J = the mean loss + the penalty."""
        self.theta[...] = theta
        self.forward()
        return self.mean_loss() + self.weight_cost()

    def mean_loss(self) -> float:
        """(1/m) Σᵢ Σₖ loss, over examples and outputs."""
        self.cost.loss(self.z[self.L], self.h, self.y, self.losses)
        return float(self.losses.ravel().dot(self.ones)) / self.m  # a dot product is the quickest sum

    def weight_cost(self) -> float:
        """(λ/2m) Σ Θ², without column 0."""
        return self.lam / self.m * float(self.penalized.dot(self.penalty.size(self.theta))) if self.lam else 0.0

    # The gradient

    def backward(self) -> Array:
        """δ from the output layer back to layer 2 (there is no δ⁽¹⁾), then Δ, then D unrolled."""
        self.output_error()
        for l in range(self.L - 1, 1, -1):
            self.hidden_error(l)
        for l in range(1, self.L):
            self.accumulate(l)
        return self.gradient()

    def output_error(self) -> None:
        """δ⁽ᴸ⁾ = a⁽ᴸ⁾ − y"""
        self.cost.error(self.h, self.y, self.delta[self.L])

    def hidden_error(self, l: int) -> None:
        """δ⁽ˡ⁾ = (Θ⁽ˡ⁾)ᵀδ⁽ˡ⁺¹⁾ ⊙ g′(z⁽ˡ⁾)"""
        back = self.Theta[l].T.dot(self.delta[l + 1], out=self.back[l])
        np.multiply(self.drop_bias(back), self.slope(l), self.delta[l])

    def drop_bias(self, back: Array) -> Array:
        """No weight leads into a bias unit, so its share of the error goes nowhere."""
        return back[1:]

    def slope(self, l: int) -> Array:
        """g′(z⁽ˡ⁾)"""
        return self.activation.slope(self.units[l], self.slopes[l])

    def accumulate(self, l: int) -> None:
        """Δ⁽ˡ⁾ = Σ δ⁽ˡ⁺¹⁾(a⁽ˡ⁾)ᵀ. With a column an example, the product does the notes' loop."""
        self.a[l].dot(self.delta[l + 1].T, out=self.Delta[l].T)  # as Δᵀ = aδᵀ, since Δ is stored by columns

    def gradient(self) -> Array:
        """D = Δ/m + (λ/m) Θ"""
        D = self.average()
        if self.lam:
            D += self.regularization()
        return D

    def average(self) -> Array:
        """Δ/m"""
        return self.sums / self.count

    def regularization(self) -> Array:
        """(λ/m) Θ, without column 0."""
        return self.lam / self.m * self.penalized * self.penalty.slope(self.theta)
