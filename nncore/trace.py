"""One forward and one backward pass, with everything that they computed kept for looking at."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nncore.arrays import Array
from nncore.backward import carry_back, slope
from nncore.cost_function import CostFunction
from nncore.costs import mean_loss, weight_cost
from nncore.display import Summarised
from nncore.forward import ByLayer
from nncore.network import Network
from nncore.unroll import layout_name, unroll
from nncore.validation import refuse_overflow


@dataclass(frozen=True, repr=False)
class Trace(Summarised):
    """Dictionaries are keyed by the notes' layer number. In z, a, δ and the like, a row is an example."""

    network: Network
    Y: Array
    z: ByLayer
    a: ByLayer  # starts with the bias column, except in layer L
    losses: Array  # (m, K): each output's share of each example's cost
    mean_loss: float
    weight_cost: float  # the penalty term of J
    back: ByLayer  # (Θ⁽ˡ⁾)ᵀδ⁽ˡ⁺¹⁾, before its bias entry is dropped and g′ applied
    slope: ByLayer  # g′(z⁽ˡ⁾)
    delta: ByLayer  # has no bias column
    Delta: ByLayer
    D: ByLayer
    gradient: Array  # D, unrolled

    @property
    def cost(self) -> float:
        """J(Θ)"""
        return self.mean_loss + self.weight_cost

    @property
    def input_slope(self) -> Array:
        """(m, n): how fast each example's cost changes with each of its inputs. They have no g, so this is Θᵀδ."""
        return carry_back(self.network.Theta[1], self.delta[2].T)[1:].T

    def Delta_of(self, l: int, example: int) -> Array:
        """δ⁽ˡ⁺¹⁾(a⁽ˡ⁾)ᵀ: what one turn of the notes' loop adds to Δ⁽ˡ⁾."""
        return np.outer(self.delta[l + 1][example], self.a[l][example])

    def __repr__(self) -> str:
        return f"<Trace of {layout_name(self.network.sizes)} on {len(self.Y)} examples, J = {self.cost:.6g}>"


def mean_sizes(layers: ByLayer) -> dict[int, float]:
    """The mean absolute value in each layer, of δ or of D: how a vanishing gradient shows itself."""
    return {l: float(np.abs(values).mean()) for l, values in layers.items()}


@np.errstate(all="ignore")
def backprop(net: Network, X: ArrayLike, Y: ArrayLike, lam: float = 0.0, penalty: str = "l2") -> Trace:
    """Everything that backpropagation computes for the examples X (m, n) and Y (m, K), in float64."""
    f, L = CostFunction.of(net, net.checked_examples(X, Y), lam, penalty), len(net.sizes)
    Theta, z, a, J, delta, Delta, D = f.passes(net.to_vector())
    losses, gradient = net.cost_rules.loss(z[L], a[L], f.y), unroll(D.values())
    refuse_overflow(J, gradient)
    return Trace(
        network=net,
        Y=f.y.T,
        z=_rows(z),
        a=_rows(a),
        losses=losses.T,
        mean_loss=mean_loss(losses, f.m),
        weight_cost=weight_cost(Theta.values(), f.lam, f.m, f.penalty),
        back=_rows({l: carry_back(Theta[l], delta[l + 1]) for l in range(2, L)}),
        slope=_rows({l: slope(net.hidden[l], a[l]) for l in range(2, L)}),
        delta=_rows(delta),
        Delta=Delta,
        D=D,
        gradient=gradient,
    )


@np.errstate(all="ignore")
def cost(net: Network, X: ArrayLike, Y: ArrayLike, lam: float = 0.0, penalty: str = "l2") -> float:
    """J(Θ) alone, with no backward pass."""
    return CostFunction.of(net, net.checked_examples(X, Y), lam, penalty).J(net.to_vector())


def _rows(columns: ByLayer) -> ByLayer:
    return {l: columns[l].T for l in sorted(columns)}
