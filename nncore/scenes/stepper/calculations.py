"""Other ways to look at a trace, each of which lets a student confirm one claim of the lecture."""

from dataclasses import dataclass

import numpy as np

from nncore.activations import ACTIVATIONS
from nncore.arrays import Array, Examples
from nncore.cost_function import CostFunction
from nncore.network import Network
from nncore.numerical import Difference, central_difference
from nncore.optimizers import descent_step
from nncore.trace import Trace


def looped_Delta(trace: Trace, l: int, examples: list[int]) -> Array:
    """Δ⁽ˡ⁾ as the notes build it: start from 0, and add δ⁽ˡ⁺¹⁾(a⁽ˡ⁾)ᵀ for one example after another."""
    Delta = np.zeros(trace.Delta[l].shape)
    for example in examples:
        Delta += trace.Delta_of(l, example)
    return Delta


@np.errstate(all="ignore")
def loss_around(trace: Trace, example: int, l: int, unit: int, nudges: Array) -> Array:
    """One example's cost when z⁽ˡ⁾ of `unit` (from 1) is moved by each of `nudges`. Its slope at 0 is δ."""
    net, copies = trace.network, [example] * len(nudges)
    f = CostFunction.of(net, Examples(trace.a[1][copies, 1:], trace.Y[copies]))
    z = trace.z[l][copies].T
    z[unit - 1] += nudges
    return f.losses_from(net.Theta, l, z, f.y)[0].sum(axis=0)


def loss_slope(trace: Trace, example: int, l: int, unit: int, epsilon: float) -> Difference:
    """The cost at z + ε, the cost at z − ε, and the slope between them."""
    return central_difference(lambda nudge: loss_around(trace, example, l, unit, np.array([nudge]))[0], epsilon)


@np.errstate(all="ignore")
def activation_curve(name: str, z: float) -> tuple[Array, Array]:
    """Points on g, over a range that takes in `z`."""
    x = np.linspace(-1, 1, 81) * max(5.0, 1.2 * abs(z))
    return x, ACTIVATIONS[name].g(x)


def loss_curve(trace: Trace, example: int, output: int) -> tuple[Array, Array]:
    """The values that one output (from 1) could take, and what each would cost for this example."""
    net, y, reached = trace.network, trace.Y[example, output - 1], trace.a[len(trace.a)][example, output - 1]
    if net.functions[len(net.sizes)] in ("sigmoid", "softmax"):
        h = np.linspace(0.01, 0.99, 99)
        z = np.log(h / (1 - h))
    else:
        z = h = y + np.linspace(-1, 1, 81) * max(1.0, 1.3 * abs(reached - y))
    return h, -y * np.log(h) if net.cost == "softmax" else net.cost_rules.loss(z, h, np.full_like(h, y))


@dataclass(frozen=True)
class Descent:
    after: Network
    with_biases_kept: Network  # the same update if column 0 is left alone, as in Mazur's example


def update(trace: Trace, alpha: float) -> Descent:
    """Θ := Θ − αD"""
    net = trace.network
    after = net.with_vector(descent_step(net.to_vector(), trace.gradient, alpha))
    kept = [np.hstack([old[:, :1], new[:, 1:]]) for old, new in zip(net.thetas, after.thetas, strict=True)]
    return Descent(after, Network(kept, *net.kind))
