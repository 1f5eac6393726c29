"""Backpropagation: from the error at the output to D, the gradient of J.

Each rule of the notes is a function. The backward pass that trains is the one that the pages show.
"""

from nncore.activations import Activation
from nncore.arrays import Array
from nncore.costs import Cost, without_biases
from nncore.forward import ByLayer


def output_error(cost: Cost, h: Array, y: Array) -> Array:
    """δ⁽ᴸ⁾ = ∂cost/∂z⁽ᴸ⁾, which each cost knows for itself."""
    return cost.error(h, y)


def slope(activation: Activation, a: Array) -> Array:
    """g′(z⁽ˡ⁾), from a⁽ˡ⁾. The bias unit has no z, and so no slope."""
    return activation.slope(a[1:])


def carry_back(Theta: Array, delta: Array) -> Array:
    """(Θ⁽ˡ⁾)ᵀδ⁽ˡ⁺¹⁾: each unit collects the errors of the units that it fed."""
    return Theta.T @ delta


def hidden_error(Theta: Array, delta: Array, slope: Array) -> Array:
    """δ⁽ˡ⁾ = (Θ⁽ˡ⁾)ᵀδ⁽ˡ⁺¹⁾ ⊙ g′(z⁽ˡ⁾). No weight leads into the bias unit, so its row is dropped."""
    return carry_back(Theta, delta)[1:] * slope


def accumulate(delta: Array, a: Array) -> Array:
    """Δ⁽ˡ⁾ = Σ δ⁽ˡ⁺¹⁾(a⁽ˡ⁾)ᵀ. With a column for each example, the product does the notes' loop."""
    return delta @ a.T


def gradient(Delta: Array, pull: Array, lam: float, m: int) -> Array:
    """D⁽ˡ⁾ = (Δ⁽ˡ⁾ + λΘ⁽ˡ⁾)/m, with no λ term in column 0. The `pull` is Θ, or its sign under an L1 penalty."""
    if lam == 0:
        return Delta / m
    return (Delta + lam * without_biases(pull)) / m


def backward(
    Theta: ByLayer, a: ByLayer, y: Array, hidden: dict[int, Activation], cost: Cost
) -> tuple[ByLayer, ByLayer]:
    """δ from the output layer back to layer 2 (there is no δ⁽¹⁾), and from those, Δ."""
    L = len(a)
    delta = {L: output_error(cost, a[L], y)}
    for l in range(L - 1, 1, -1):
        delta[l] = hidden_error(Theta[l], delta[l + 1], slope(hidden[l], a[l]))
    Delta = {l: accumulate(delta[l + 1], a[l]) for l in Theta}
    return delta, Delta
