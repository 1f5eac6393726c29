"""Every network that a caller's numbers could stand for, each with its forward pass done."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from nncore.activations import ACTIVATIONS, linear
from nncore.arrays import Array
from nncore.conventions import AVERAGES, DECAYS, NOTES, Convention, cost_of
from nncore.costs import PENALTIES, Cost
from nncore.diagnosis.arrangements import Unrolled, agrees
from nncore.diagnosis.cost_slips import WRONG_SOFTMAXES, Terms
from nncore.diagnosis.frameworks import mixtures
from nncore.diagnosis.imitation import Forward, Weighting
from nncore.forward import add_bias, by_layer, forward
from nncore.network import Network
from nncore.unroll import roll

MOST_ACTIVATIONS = 40_000_000  # held at once. Beyond that, all hidden layers are taken to have the same function
ENDINGS = [  # a cost and its output function, the usual first
    ("logistic", "sigmoid"),
    ("softmax", "softmax"),
    *(("squared", output) for output in ("sigmoid", "linear", "tanh", "softmax", "relu")),
]


class Data(NamedTuple):
    """A column is an example."""

    x: Array
    y: Array
    words: frozenset[str]  # on how they were arranged


class Kind(NamedTuple):
    """What the caller has said of the network. None leaves it open."""

    hidden: tuple[str, ...] | None = None
    output: str | None = None
    cost: str | None = None
    convention: Convention | None = None
    penalty: str | None = None


@dataclass(frozen=True, eq=False)
class Reading:
    weights: Unrolled
    data: Data
    output: str
    half: bool
    forward: Forward

    @property
    def has_wrong_axis(self) -> bool:
        return self.forward.cost in WRONG_SOFTMAXES

    @cached_property
    def loss(self) -> float:
        """The sum over the examples."""
        f, L = self.forward, len(self.forward.a)
        return float(f.cost.loss(f.z[L], f.a[L], f.y).sum())

    def terms(self, weighting: Weighting) -> Terms:
        weights, biases = (weighting.decay * size for size in self._sizes[weighting.penalty.name])
        penalty, has_logarithm = weights + biases * weighting.with_biases, self.forward.cost.name != "squared"
        return Terms(self.loss / weighting.m, penalty, weights + biases, weighting.m, has_logarithm)

    def network(self, convention: Convention) -> Network:
        names = [*(each.name for each in self.forward.hidden.values()), self.output]
        bias = "none" if self.weights.arrangement.biases == "none" else "learned"
        return Network(self.forward.Theta.values(), names, self.forward.cost.name, bias, convention)

    @cached_property
    def _sizes(self) -> dict[str, list[float]]:
        thetas, parts = self.forward.Theta.values(), (np.s_[:, 1:], np.s_[:, 0])
        return {
            name: [sum(float(penalty.size(theta[part]).sum()) for theta in thetas) for part in parts]
            for name, penalty in PENALTIES.items()
        }


class Style(NamedTuple):
    """How J is put together."""

    weighting: Weighting
    convention: Convention
    lam: float
    departures: int  # from the notes


def data_readings(X: Array, Y: np.ndarray, n: int, K: int, said: Collection[str]) -> Iterator[Data]:
    for word, x in [("examples-as-rows", X.T), ("examples-as-columns", X)]:
        if len(x) == n + 1 and (ones := [at for at in (0, n) if (x[at] == 1).all()]):
            x = np.delete(x, ones[0], axis=0)
        for y, labels in _targets(Y, K, x.shape[1], word == "examples-as-rows") if len(x) == n else ():
            if agrees({word, labels}, said):
                yield Data(x, y, frozenset({word, labels}))


def _targets(Y: np.ndarray, K: int, m: int, by_rows: bool) -> Iterator[tuple[Array, str]]:
    def one_hot(classes: np.ndarray) -> Array:
        return np.eye(max(K, 2))[:, classes.astype(int)][-K:]

    if Y.dtype.kind in "OSU":
        names, classes = np.unique(Y.astype(str), return_inverse=True)
        if Y.size == m and len(names) == max(K, 2):
            yield one_hot(classes.ravel()), "labels-from-0"
        return
    if Y.size == m * K:
        shaped = [Y.reshape(K, m)] if min(m, K) == 1 else [Y.T, Y][:: 1 if by_rows else -1]
        yield from ((y.astype(float), "targets") for y in shaped if y.shape == (K, m))
    if Y.size == m and np.array_equal(labels := Y.ravel(), labels.round()):
        for first in (0, 1)[K == 1 :]:
            if first <= labels.min() <= labels.max() < first + max(K, 2):
                yield one_hot(labels - first), f"labels-from-{first}"


def readings_of(
    pairs: Sequence[tuple[Unrolled, Data]], kind: Kind, are_mixed: bool, progress: Callable[[float], object]
) -> list[Reading]:
    """Those whose hidden layers all have the same activation, or else the others."""
    found = []
    for done, (weights, data) in enumerate(pairs):
        Theta, a_1, L = by_layer(roll(weights.values, weights.sizes)), add_bias(data.x), len(weights.sizes)
        options = [each for each in mixtures(L - 2) if (len(set(each)) > 1) == are_mixed]
        if kind.hidden is not None:
            options = [kind.hidden] * (not are_mixed)
        elif are_mixed and len(options) * len(pairs) * 2 * sum(weights.sizes[1:]) * a_1.shape[1] > MOST_ACTIVATIONS:
            options = []
        endings = list(_endings(data.y, kind))
        for at, names in enumerate(options):
            hidden = {l: ACTIVATIONS[name] for l, name in enumerate(names, start=2)}
            z, a = forward(Theta, a_1, {l: each.g for l, each in hidden.items()} | {L: linear})
            for cost, output, half in endings:
                done_forward = Forward(Theta, z, a | {L: cost.output(z[L])}, data.y, hidden, cost)
                found.append(Reading(weights, data, output, half, done_forward))
            progress((done + at / len(options)) / len(pairs))
    return found


def _endings(y: Array, kind: Kind) -> Iterator[tuple[Cost, str, bool]]:
    is_chance = 0 <= y.min() <= y.max() <= 1
    allowed = {"logistic": is_chance, "softmax": is_chance and np.allclose(y.sum(axis=0), 1), "squared": True}
    for name, output in ENDINGS:
        is_possible = allowed[name] and (output != "softmax" or len(y) > 1)
        if is_possible and kind.cost in (None, name) and kind.output in (None, output):
            halves = [kind.convention.half] if kind.convention else [True, False][: 1 + (name == "squared")]
            yield from ((cost_of(name, output, half), output, half) for half in halves)
            yield from ((cost, output, True) for cost in WRONG_SOFTMAXES if name == "softmax" and y.shape[1] > 1)


@lru_cache(maxsize=64)
def styles_of(K: int, m: int, half: bool, lam: float, kind: Kind, has_cost: bool) -> list[Style]:
    """The plainest first. Only a J can show that a penalty is L1, or takes in the biases."""
    found: dict[Weighting, Style] = {}
    conventions = [Convention(half, *each) for each in product(AVERAGES, DECAYS)]
    penalties = [kind.penalty] if kind.penalty else list(PENALTIES)[: 1 + bool(has_cost and lam)]
    for convention, penalty, with_biases in product(
        [kind.convention] if kind.convention else conventions, penalties, (False, True)[: 1 + bool(has_cost and lam)]
    ):
        weighting = Weighting(
            convention.divisor(m, K), convention.pull(lam, m, penalty), PENALTIES[penalty], with_biases
        )
        departures = sum(vars(convention)[name] != value for name, value in vars(NOTES).items()) * (not kind.convention)
        found.setdefault(
            weighting, Style(weighting, convention, lam, departures + with_biases + (penalty != penalties[0]))
        )
    return sorted(found.values(), key=lambda style: style.departures)
