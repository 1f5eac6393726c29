"""A backward pass as a student may have written it: the lecture's rules, any of which can be swapped for a wrong one.

It is worked from the output back, and only as far as it is looked at. A column is an example.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from nncore import backward
from nncore.activations import Activation
from nncore.arrays import Array
from nncore.cost_function import CostFunction, Passes
from nncore.costs import Cost, Penalty, without_biases
from nncore.forward import ByLayer
from nncore.unroll import unroll

Rules = Mapping[str, Callable[["Layer"], Any]]

RIGHT: Rules = {
    "output_error": lambda at: at.forward.cost.error(at.h, at.forward.y),
    "carried": lambda at: backward.carry_back(at.W, at.delta),
    "slope": lambda at: at.activation.slope(at.a),
    "weight_sum": lambda at: backward.accumulate(at.delta, at.a),
    "bias_sum": lambda at: at.delta.sum(axis=1),
    "weight_divisor": lambda at: at.weighting.m,
    "bias_divisor": lambda at: at.weighting.m,
    "decay": lambda at: at.weighting.decay,
    "bias_pull": lambda at: at.weighting.penalty.slope(at.b) * at.weighting.with_biases,
    "weight_scale": lambda at: 1,
    "bias_scale": lambda at: 1,
}
ONWARD = {"carried", "slope"}  # the rules that make the δ of the layer below


@dataclass(frozen=True, eq=False)
class Forward:
    """A finished forward pass."""

    Theta: ByLayer
    z: ByLayer
    a: ByLayer
    y: Array
    hidden: Mapping[int, Activation]
    cost: Cost
    kept: dict[object, Any] = field(default_factory=dict)  # results that many imitations share


class Weighting(NamedTuple):
    """J = the sum of the losses / m + decay × the penalty's sum"""

    m: float
    decay: float
    penalty: Penalty
    with_biases: bool = False


class Fault(NamedTuple):
    name: str
    rules: Rules
    l: int | None = None  # the one matrix that it is confined to
    factor: float | None = None  # if it has one that had to be fitted


@dataclass(eq=False)
class Layer:
    """What code has at hand while it works on Θ⁽ˡ⁾. `a` has no bias unit, and `delta` is δ⁽ˡ⁺¹⁾."""

    forward: Forward
    weighting: Weighting
    faults: Sequence[Fault]
    l: int
    above: Self | None = None
    W: Array = field(init=False)
    b: Array = field(init=False)
    a: Array = field(init=False)
    h: Array = field(init=False)

    def __post_init__(self) -> None:
        Theta, a = self.forward.Theta[self.l], self.forward.a
        self.W, self.b, self.a, self.h = Theta[:, 1:], Theta[:, 0], a[self.l][1:], a[len(a)]
        self.z = self.forward.z.get(self.l, self.a)
        self.rules = dict(RIGHT)
        for fault in self.faults:
            self.rules |= fault.rules if fault.l in (None, self.l) else {}

    def __getitem__(self, rule: str) -> Any:
        return self.rules[rule](self)

    @property
    def activation(self) -> Activation:
        return self.forward.hidden[self.l]

    @cached_property
    def delta(self) -> Array:
        return self.above.carried * self.above["slope"] if self.above else self._kept("output_error")

    @cached_property
    def carried(self) -> Array:
        return self["carried"]

    @cached_property
    def weight_sum(self) -> Array:
        return self["weight_sum"] if self.above else self._kept("weight_sum")

    @cached_property
    def dW(self) -> Array:
        pull = self["decay"] * self.weighting.penalty.slope(self.W)
        return (self.weight_sum / self["weight_divisor"] + pull) * self["weight_scale"]

    @cached_property
    def db(self) -> Array:
        return (self["bias_sum"] / self["bias_divisor"] + self["decay"] * self["bias_pull"]) * self["bias_scale"]

    def _kept(self, rule: str) -> Array:
        key = self.rules["output_error"], self.rules[rule]
        if key not in self.forward.kept:
            self.forward.kept[key] = self[rule]
        return self.forward.kept[key]


def layers(forward: Forward, weighting: Weighting, faults: Sequence[Fault] = ()) -> Iterator[Layer]:
    """From the last to the first."""
    layer = None
    for l in reversed(forward.Theta):
        yield (layer := Layer(forward, weighting, faults, l, layer))


class Faulty(NamedTuple):
    """A cost function whose backward pass has these `rules`."""

    f: CostFunction
    rules: Rules

    def __call__(self, theta: Array) -> tuple[float, Array]:
        done, is_by_rows = self.passes(theta), "order" in self.rules
        return done.J, unroll(D.T if is_by_rows else D for D in done.D.values())

    def passes(self, theta: Array) -> Passes:
        f, (Theta, z, a, J) = self.f, self.f.forward(theta)
        forward, weighting = (
            Forward(Theta, z, a, f.y, f.net.hidden, f.net.cost_rules),
            Weighting(f.m, f.lam / f.m, f.penalty),
        )
        done = [*layers(forward, weighting, [Fault("", self.rules)])][::-1]
        Delta = {at.l: np.column_stack([at["bias_sum"], at.weight_sum]) for at in done}
        D = {at.l: np.column_stack([at.db, at.dW]) for at in done}
        D = D if f.net.bias == "learned" else {l: without_biases(D[l]) for l in D}
        return Passes(Theta, z, a, J, {at.l + 1: at.delta for at in done}, Delta, D)
