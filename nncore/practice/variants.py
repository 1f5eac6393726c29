"""The numbers of an exercise sheet: what a lecturer chooses of them, and how the rest are drawn."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from nncore.arrays import Array, Examples
from nncore.conventions import NOTES, Convention
from nncore.formulas.working import Working
from nncore.messages import InputError
from nncore.network import Network
from nncore.problems.typed import TypedProblem
from nncore.trace import Trace, backprop
from nncore.unroll import parameter_count, places

MOST_LAYERS, MOST_UNITS, MOST_EXAMPLES = 5, 6, 4
DECIMALS = range(2, 5)
# Saved homework is drawn again from these, so they and the labels below never change.
WEIGHTS = [tenths / 10 for tenths in range(-15, 16) if abs(tenths) > 1]
NUDGES = [-0.3, -0.2, -0.1, 0.1, 0.2, 0.3]
INPUTS = [-2, -1.5, -1, -0.5, 0.5, 1.5, 2]
LAMBDAS, ALPHAS = [0.4, 0.6, 0.8, 1.2], [0.3, 0.4, 0.5, 0.6]


class Start(NamedTuple):
    """A typed problem's own numbers."""

    theta: tuple[float, ...]
    X: tuple[tuple[float, ...], ...]
    Y: tuple[tuple[float, ...], ...]
    lam: float
    alpha: float


@dataclass(frozen=True)
class Form:
    """What all variants share."""

    sizes: tuple[int, ...] = (2, 2, 1)
    activation: str | tuple[str, ...] = "sigmoid"
    cost: str = "logistic"
    bias: str = "learned"
    examples: int = 2
    penalty: bool = True
    decimals: int = 3
    convention: Convention = NOTES
    start: Start | None = None  # to stay near

    def __post_init__(self) -> None:
        Network.zeros(self.sizes, *self.kind)
        if (
            not 3 <= len(self.sizes) <= MOST_LAYERS
            or max(self.sizes) > MOST_UNITS
            or self.examples not in range(1, MOST_EXAMPLES + 1)
        ):
            raise InputError(
                "Exercises need a hidden layer, and take up to {layers} layers of {units} units and {m} examples.",
                layers=MOST_LAYERS,
                units=MOST_UNITS,
                m=MOST_EXAMPLES,
            )
        if self.decimals not in DECIMALS:
            raise InputError("Answers can have 2, 3 or 4 decimals.")

    @property
    def kind(self) -> tuple[str | tuple[str, ...], str, str, Convention]:
        return self.activation, self.cost, self.bias, self.convention

    @classmethod
    def near(cls, typed: TypedProblem, decimals: int = 3) -> Self:
        """Where the weights are updated after each example, the exercises are about the first."""
        if typed.Y is None:
            raise InputError("This page needs targets, and the typed problem has none.")
        net, (X, Y) = (
            typed.network,
            (tuple(map(tuple, each[: 1 if typed.per_example else None].tolist())) for each in (typed.X, typed.Y)),
        )
        start = Start(tuple(net.to_vector().tolist()), X, Y, typed.lam, typed.alpha)
        return cls(
            net.sizes, net.activation, net.cost, net.bias, len(X), bool(typed.lam), decimals, net.convention, start
        )


class Dice(NamedTuple):
    """Random choices that depend on nothing but the `key` and their labels: not on NumPy, nor on one another."""

    key: str

    def number(self, label: str) -> int:
        return int.from_bytes(hashlib.sha256(f"{label}\n{self.key}".encode()).digest()[:8], "big")

    def pick[T](self, label: str, options: Sequence[T]) -> T:
        return options[self.number(label) % len(options)]

    def shuffled[T](self, label: str, items: Sequence[T]) -> list[T]:
        return [items[at] for at in sorted(range(len(items)), key=lambda at: self.number(f"{label}{at}"))]


@dataclass(frozen=True, eq=False)
class Variant:
    form: Form
    network: Network
    examples: Examples
    lam: float
    alpha: float
    i: int  # the hidden unit, the input and the output that the exercises follow
    j: int
    k: int
    layout: tuple[int, ...]  # of another network, for the exercises in counting
    place: tuple[int, int, int]  # of a weight in that
    dice: Dice = field(repr=False)  # for the exercises that have numbers of their own

    @cached_property
    def trace(self) -> Trace:
        return backprop(self.network, *self.examples, self.lam)

    @cached_property
    def working(self) -> Working:
        return Working(self.trace, self.lam, self.alpha, len(self.examples.X))

    @classmethod
    def drawn(cls, form: Form, dice: Dice) -> Self:
        theta, X, Y, lam, alpha = _nudged(form.start, dice) if form.start else _fresh(form, dice)
        if form.bias == "none":
            theta[places(form.sizes)[:, 2] == 0] = 0
        i, j, k = (dice.pick(label, range(1, form.sizes[at] + 1)) for label, at in [("i", 1), ("j", 0), ("k", -1)])
        layout, l = tuple(dice.shuffled("layout", range(3, 10))[:4]), dice.pick("l", (2, 3))
        place = l, dice.pick("row", range(2, layout[l] + 1)), dice.pick("column", range(1, layout[l - 1]))
        return cls(
            form,
            Network.from_vector(theta, form.sizes, *form.kind),
            Examples(X, Y),
            lam,
            alpha,
            i,
            j,
            k,
            layout,
            place,
            dice,
        )

    @classmethod
    def for_practice(cls, rng: np.random.Generator, dice: Dice) -> Self:
        """Of the default form, as printed sheets have had them since the first release."""
        form, n = Form(), parameter_count(Form.sizes)
        net = Network.from_vector(rng.integers(2, 16, n) * rng.choice([-1, 1], n) / 10, form.sizes)
        X = rng.choice(np.array([-2, -1, 0.5, 1, 2]), 4, replace=False).reshape(2, 2)
        examples, lam = Examples(X, rng.permutation([[0.0], [1.0]])), float(rng.choice(LAMBDAS))
        i, j = map(int, rng.integers(1, 3, 2))
        layout, l = tuple(map(int, rng.choice(np.arange(3, 10), 4, replace=False))), int(rng.integers(2, 4))
        place = l, int(rng.integers(2, layout[l] + 1)), int(rng.integers(1, layout[l - 1]))
        return cls(form, net, examples, lam, dice.pick("alpha", ALPHAS), i, j, 1, layout, place, dice)


def _fresh(form: Form, dice: Dice) -> tuple[Array, Array, Array, float, float]:
    (n, *_hidden, K), rows = form.sizes, range(form.examples)
    theta = np.array([dice.pick(f"w{at}", WEIGHTS) for at in range(parameter_count(form.sizes))])
    X = np.array([[dice.pick(f"x{e}.{j}", INPUTS) for j in range(n)] for e in rows], float)
    classes = dice.shuffled("y", range(max(K, 2)))
    Y = np.eye(max(K, 2))[[classes[e % len(classes)] for e in rows], :K]
    return theta, X, Y, dice.pick("lambda", LAMBDAS) * form.penalty, dice.pick("alpha", ALPHAS)


def _nudged(start: Start, dice: Dice) -> tuple[Array, Array, Array, float, float]:
    """Inputs that are all whole numbers are kept, as the targets are: they are likely to mean something."""
    theta = np.array([round(w + dice.pick(f"w{at}", NUDGES), 10) for at, w in enumerate(start.theta)])
    X = np.array(start.X, float)
    if not np.array_equal(X, X.round()):
        X = np.array(
            [
                [round(x + dice.pick(f"x{e}.{j}", NUDGES), 10) for j, x in enumerate(row)]
                for e, row in enumerate(start.X)
            ]
        )
    return theta, X, np.array(start.Y, float), start.lam, start.alpha
