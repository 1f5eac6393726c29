"""A network: its weights, and the functions that it applies. It never changes; training makes a new one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nncore.activations import ACTIVATIONS
from nncore.arrays import Array, Examples
from nncore.conventions import BIASES, NOTES, Convention, cost_of
from nncore.costs import COSTS, without_biases
from nncore.display import Summarised
from nncore.forward import ByLayer, add_bias, by_layer, forward
from nncore.messages import InputError
from nncore.unroll import layout_name, roll, shapes, unroll
from nncore.validation import choice, layout, number, numbers, whole

CHUNK = 400_000  # activations in memory at once while predicting


class Network(Summarised):
    """Layers 1 … L, joined by Θ⁽¹⁾ … Θ⁽ᴸ⁻¹⁾.

    `activation` is g for all hidden layers, or a list with one for each, and optionally one more for the output.
    Without that, `cost` sets the output: "logistic" (the notes') and "squared-sigmoid" have sigmoid outputs,
    "softmax" a softmax, and "squared" linear outputs. Biases are "learned", "fixed", or "none" and then 0.
    """

    def __init__(
        self,
        thetas: Iterable[ArrayLike],
        activation: str | Sequence[str] = "sigmoid",
        cost: str = "logistic",
        bias: str = "learned",
        convention: Convention = NOTES,
    ) -> None:
        matrices = [numbers(theta, f"Theta{l}", ndim=2) for l, theta in enumerate(thetas, start=1)]
        for l, (left, right) in enumerate(pairwise(matrices), start=2):
            if right.shape[1] != len(left) + 1:
                raise InputError(
                    "Theta{l} has {columns} columns, but needs {needed}: one for each unit of layer {l}, "
                    "and one for the bias.",
                    l=l,
                    columns=right.shape[1],
                    needed=len(left) + 1,
                )
        self.sizes = layout([first.shape[1] - 1 for first in matrices[:1]] + [len(theta) for theta in matrices])
        self.functions = _functions(activation, choice(COSTS, cost, "cost").output.__name__, len(matrices))
        self.activation = activation if isinstance(activation, str) else tuple(activation)
        self.cost, self.bias, self.convention = cost, choice({name: name for name in BIASES}, bias, "bias"), convention
        L = len(self.sizes)
        self.cost_rules = cost_of(cost, self.functions[L], convention.half)
        self.hidden = {l: ACTIVATIONS[self.functions[l]] for l in range(2, L)}
        self.g = {l: each.g for l, each in self.hidden.items()} | {L: self.cost_rules.output}
        if self.functions[L] == "softmax" and self.sizes[-1] < 2:
            raise InputError("Softmax needs at least two outputs. For one output, use the logistic cost.")
        if bias == "none" and any(theta[:, 0].any() for theta in matrices):
            raise InputError("A network with no biases needs 0 in column 0 of every matrix.")
        self._vector = unroll(matrices).astype(np.float64, copy=False)
        self._vector.flags.writeable = False
        self.thetas: list[Array] = roll(self._vector, self.sizes)
        self.Theta = by_layer(self.thetas)

    @classmethod
    def from_vector(cls, theta: ArrayLike, sizes: Iterable[int], *kind: Any, **options: Any) -> Self:
        """The network whose unrolled weights are `theta`. Here and below, further arguments are the constructor's."""
        return cls(roll(numbers(theta, "theta", ndim=1), layout(sizes)), *kind, **options)

    @classmethod
    def from_params(
        cls,
        params: Any,
        activation: str | Sequence[str] | None = None,
        cost: str | None = None,
        *,
        arrangement: str | Sequence[str] | None = None,
        sizes: Sequence[int] | None = None,
        convention: Convention = NOTES,
    ) -> Self:
        """From weights in any form that `diagnose` takes, a PyTorch module, or a scikit-learn MLP."""
        from nncore.diagnosis.parameters import network_arguments  # which the lecture does not need

        return cls(*network_arguments(params, activation, cost, arrangement, sizes), convention)

    @classmethod
    def constant(cls, sizes: Iterable[int], value: float, *kind: Any, **options: Any) -> Self:
        """Every weight the same, so that the units of a hidden layer are clones."""
        return cls._from_shapes(lambda shape: np.full(shape, value), sizes, *kind, **options)

    @classmethod
    def zeros(cls, sizes: Iterable[int], *kind: Any, **options: Any) -> Self:
        """Θ = 0: the start that works for logistic regression and fails for a network."""
        return cls.constant(sizes, 0.0, *kind, **options)

    @classmethod
    def random(
        cls,
        sizes: Iterable[int],
        seed: int = 0,
        activation: str | Sequence[str] = "sigmoid",
        cost: str = "logistic",
        epsilon: float | None = None,
        **options: Any,
    ) -> Self:
        """Each weight uniform in [−ε, ε]. By default, each layer has its `usual_epsilon`."""
        rng = np.random.default_rng(whole(seed, "seed", 0))

        def draw(shape: tuple[int, int]) -> Array:
            reach = usual_epsilon(shape[1] - 1, shape[0]) if epsilon is None else number(epsilon, "epsilon")
            return reach * rng.uniform(-1, 1, shape)

        return cls._from_shapes(draw, sizes, activation, cost, **options)

    @classmethod
    def _from_shapes(cls, make: Callable[..., Array], sizes: Iterable[int], *kind: Any, **options: Any) -> Self:
        thetas = map(make, shapes(layout(sizes)))
        return cls(map(without_biases, thetas) if "none" in (*kind, options.get("bias")) else thetas, *kind, **options)

    @property
    def kind(self) -> tuple[str | tuple[str, ...], str, str, Convention]:
        """The constructor's arguments after the weights."""
        return self.activation, self.cost, self.bias, self.convention

    def to_vector(self) -> Array:
        """A copy of the weights, unrolled."""
        return self._vector.copy()

    def with_vector(self, theta: ArrayLike) -> Self:
        """The same kind of network with other weights."""
        return self.from_vector(theta, self.sizes, *self.kind)

    def predict(self, X: ArrayLike) -> Array:
        """h(x) for each row of X: (m, n) → (m, K)."""
        X, rows = self.checked_inputs(X), max(1000, CHUNK // sum(self.sizes))
        L = len(self.sizes)
        return np.vstack([self._forward(X[start : start + rows])[L].T for start in range(0, len(X), rows)])

    def activations(self, X: ArrayLike) -> ByLayer:
        """What every unit computes: for each layer l, an (m, s_l) array without the bias unit."""
        a = self._forward(self.checked_inputs(X))
        return {l: (a[l] if l == len(a) else a[l][1:]).T for l in a}

    @np.errstate(all="ignore")  # e⁻ᶻ may overflow, and 1/∞ = 0 is then the right answer
    def _forward(self, X: Array) -> ByLayer:
        return forward(self.Theta, add_bias(X.T), self.g)[1]

    def checked_inputs(self, X: ArrayLike) -> Array:
        """X as an array that fits this network."""
        X = numbers(X, "X", ndim=2)
        if X.shape[1] != self.sizes[0]:
            raise InputError(
                "X has {columns} columns, but the network has {inputs} inputs. Leave out the bias column.",
                columns=X.shape[1],
                inputs=self.sizes[0],
            )
        return X

    def checked_examples(self, X: ArrayLike, Y: ArrayLike) -> Examples:
        """X and Y as arrays that fit this network and its cost."""
        X, Y = self.checked_inputs(X), numbers(Y, "Y", ndim=2)
        if Y.shape != (len(X), self.sizes[-1]):
            raise InputError(
                "Y has shape {shape}, but needs {needed}: a row for each example and a column for each output.",
                shape=Y.shape,
                needed=(len(X), self.sizes[-1]),
            )
        if self.cost in ("logistic", "softmax") and not 0 <= Y.min() <= Y.max() <= 1:
            raise InputError("This cost needs Y between 0 and 1. One-hot encode classes, or use the squared cost.")
        if self.cost == "softmax" and not np.allclose(Y.sum(axis=1), 1):
            raise InputError("Softmax needs each row of Y to add up to 1.")
        return Examples(X, Y)

    def __repr__(self) -> str:
        return f"<Network {layout_name(self.sizes)}, {self.activation} units, {self.cost} cost>"


def _functions(activation: str | Sequence[str], usual_output: str, count: int) -> dict[int, str]:
    """The name of g in each of the `count` layers after the first."""
    if isinstance(activation, list | tuple):
        names = list(activation)
    else:
        names = [choice(ACTIVATIONS, str(activation), "activation").name] * (count - 1)
    if len(names) not in (count - 1, count):
        raise InputError(
            "Give {hidden} activations for the hidden layers, or {all} with the output; not {given}.",
            hidden=count - 1,
            all=count,
            given=len(names),
        )
    *hidden, output = [*names, usual_output][:count]
    for name in hidden if output == "softmax" else [*hidden, output]:
        choice(ACTIVATIONS, name, "activation")
    return dict(enumerate([*hidden, output], start=2))


def usual_epsilon(inputs: int, outputs: int) -> float:
    """√(6 / (s_l + s_{l+1})), the source of the notes' 0.12."""
    return float(np.sqrt(6 / (inputs + outputs)))
