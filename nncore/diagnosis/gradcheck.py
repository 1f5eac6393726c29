"""Gradient checking: is D the slope of J, and if not, which mistake was made?

One threshold on the relative difference misjudges both ways. Right code looks wrong at an optimum, at a
ReLU kink and in a deep network; wrong code hides in a layer whose gradient is small. So each entry is
held to the error that a finite difference can really have there, and each layer gets its own verdict.
Deep in a sigmoid network, slopes are too small for J to show at all. There our own backward pass stands in.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from nncore.arrays import Array, Examples, Indices, Mask
from nncore.backward import slope
from nncore.cost_function import CostFunction, Passes
from nncore.diagnosis.differences import measure, nudges
from nncore.diagnosis.imitation import Faulty, Rules
from nncore.diagnosis.mistakes import COURSE_MISTAKES
from nncore.display import Summarised
from nncore.messages import InputError
from nncore.network import Network
from nncore.unroll import places, roll, shapes, unroll
from nncore.validation import number, numbers, refuse_overflow, whole

RELATIVE_TOLERANCE = 1e-6
ROUNDING = 8 * np.finfo(np.float64).eps
AGREEMENT = 1e-3  # of two backward passes, which may have worked in float32
BLURRED = 0.05  # a layer whose tolerance exceeds this share of its gradient cannot be vouched for


@dataclass(frozen=True)
class LayerVerdict:
    l: int
    verdict: Literal["right", "wrong", "unclear"]  # unclear: nothing is off, but a real error might not show
    relative_difference: float
    wrong_columns: list[int] = field(default_factory=list)
    ratio: float | None = None  # D ÷ numerical, if all wrong entries are off by the same factor
    ratios: tuple[float, float] | None = None  # its least and greatest value, where there is a slope to divide by


@dataclass(frozen=True, repr=False)
class GradientCheck(Summarised):
    """Arrays have an entry for each checked parameter: all that is learned, unless a sample was asked for."""

    network: Network
    examples: Examples
    lam: float
    penalty: str
    indices: Indices  # in θ, from 0
    numerical: Array
    analytic: Array
    tolerance: Array
    at_kink: Mask  # not judged
    unmeasured: Mask  # in a layer whose slopes drown in the rounding of J
    expected: Array  # the numerical slope, or where that is unmeasured, our own backward pass's

    @cached_property
    def places(self) -> Indices:
        """(l, i, j) of each entry."""
        return places(self.network.sizes)[self.indices]

    @property
    def differences(self) -> Array:
        return np.abs(self.numerical - self.analytic)

    @property
    def relative_differences(self) -> Array:
        """Entry by entry: |numerical − D| / (|numerical| + |D|)."""
        return self.differences / np.maximum(np.abs(self.numerical) + np.abs(self.analytic), np.finfo(float).tiny)

    @property
    def relative_difference(self) -> float:
        """The course's figure: ‖numerical − D‖ / ‖numerical + D‖."""
        return relative_difference(self.numerical, self.analytic)

    @cached_property
    def wrong(self) -> Mask:
        return (np.abs(self.expected - self.analytic) > self.tolerance) & ~self.at_kink

    @property
    def passed(self) -> bool:
        return not self.wrong.any()

    @cached_property
    def layers(self) -> list[LayerVerdict]:
        return [self._judge(l) for l in range(1, len(self.network.sizes))]

    @cached_property
    def candidates(self) -> list[str]:
        """The known mistakes that give this very gradient."""
        return [] if self.passed else self._mistakes_giving(self.analytic)

    @property
    def mistake(self) -> str | None:
        """The name of the mistake, if exactly one matches."""
        return self.candidates[0] if len(self.candidates) == 1 else None

    @cached_property
    def blind_spots(self) -> list[str]:
        """The known mistakes that would pass this check unnoticed, such as a missing penalty at λ = 0."""
        return self._mistakes_giving(self.expected)

    def __repr__(self) -> str:
        verdict = "passed" if self.passed else f"failed: {self.mistake}" if self.mistake else "failed"
        return f"<GradientCheck {verdict}, relative difference {self.relative_difference:.1e}>"

    def _mistakes_giving(self, gradient: Array) -> list[str]:
        f = CostFunction.of(self.network, self.examples, self.lam, self.penalty)

        @np.errstate(all="ignore")
        def matches(rules: Rules) -> bool:
            D = Faulty(f, rules)(self.network.to_vector())[1][self.indices]
            return bool(((np.abs(D - gradient) <= self.tolerance) | self.at_kink).all())

        return [name for name, mistake in COURSE_MISTAKES.items() if any(map(matches, mistake.forms))]

    def _judge(self, l: int) -> LayerVerdict:
        judged = (self.places[:, 0] == l) & ~self.at_kink
        wrong = judged & self.wrong
        difference = relative_difference(self.numerical[judged], self.analytic[judged])
        if not wrong.any():
            sharp = np.linalg.norm(self.tolerance[judged]) < BLURRED * np.linalg.norm(self.numerical[judged])
            return LayerVerdict(l, "right" if sharp and not self.unmeasured[judged].any() else "unclear", difference)
        columns = np.unique(self.places[wrong, 2]).tolist()
        true, given, tolerance = self.expected[wrong], self.analytic[wrong], self.tolerance[wrong]
        sloped = np.abs(true) > tolerance
        if not sloped.any():
            return LayerVerdict(l, "wrong", difference, columns)
        each, ratio = given[sloped] / true[sloped], float(given @ true / (true @ true))
        steady = (np.abs(given - ratio * true) <= (1 + abs(ratio)) * tolerance).all()
        extremes = float(each.min()), float(each.max())
        return LayerVerdict(l, "wrong", difference, columns, ratio if steady else None, extremes)


@np.errstate(all="ignore")
def check_gradient(
    net: Network,
    X: ArrayLike,
    Y: ArrayLike,
    lam: float = 0.0,
    gradient: ArrayLike | Sequence[ArrayLike] | Mapping[int, ArrayLike] | None = None,
    *,
    epsilon: float = 1e-4,
    penalty: str = "l2",
    uncertainty: ArrayLike = 0.0,
    sample: int | None = None,
    seed: int = 0,
    progress: Callable[[float], object] | None = None,
) -> GradientCheck:
    """Compares backpropagation's gradient, or someone else's `gradient`, with finite differences.

    gradient     Unrolled; or a matrix for each layer, in a list or as `trace.D` has them.
    epsilon      The nudge. A weight on an input larger than 10 is moved by proportionally less.
    uncertainty  How far each entry of `gradient` may be off just from being printed with few digits.
    sample       Check only about this many parameters, shared among the layers and drawn with `seed`.
    progress     Called with the share of the work that is done.
    """
    examples, epsilon = net.checked_examples(X, Y), number(epsilon, "epsilon", positive=True)
    f = CostFunction.of(net, examples, lam, penalty)
    base = f.passes(net.to_vector())
    D = unroll(base.D.values())
    refuse_overflow(base.J, D)
    given = D if gradient is None else _unrolled(gradient, net)
    roll(given, net.sizes)  # refuses a vector of the wrong length
    blur = numbers(np.atleast_1d(uncertainty), "uncertainty", ndim=1)
    if len(blur) not in (1, len(D)):
        raise InputError("uncertainty must be one number, or one for each weight.")

    indices = _sample(net, sample, seed)
    steps = nudges(base, epsilon)[indices]
    numerical, at_kink = measure(f, base, indices, steps, progress)
    analytic, layer = given[indices], places(net.sizes)[indices, 0]

    def typical(values: Array) -> Array:
        """For each entry, the root mean square over its layer."""
        return np.sqrt(np.bincount(layer, values**2)[layer] / np.bincount(layer)[layer])

    blur, floor = np.broadcast_to(blur, D.shape)[indices], ROUNDING * _magnitude(f, base) / steps
    tolerance = (
        RELATIVE_TOLERANCE * (np.maximum(np.abs(numerical), np.abs(analytic)) + typical(numerical)) + blur + floor
    )

    # A secant also misses the tangent because J curves. Halving ε shows by how much, where it matters.
    doubted = np.flatnonzero(np.abs(numerical - analytic) > tolerance)
    if len(doubted):
        finer = measure(f, base, indices[doubted], steps[doubted] / 2, progress).values
        tolerance[doubted] += 3 * np.abs(numerical[doubted] - finer)

    ours = D[indices]
    unmeasured = typical(floor) > BLURRED * typical(ours)
    if unmeasured.any():
        allowed = AGREEMENT * (np.abs(ours) + typical(ours)) + blur + _rounding_of_D(f, base)[indices]
        tolerance = np.where(unmeasured, np.minimum(allowed, tolerance), tolerance)
    judged = tolerance, at_kink, unmeasured, np.where(unmeasured, ours, numerical)
    return GradientCheck(net, examples, float(lam), penalty, indices, numerical, analytic, *judged)


def _unrolled(gradient: Any, net: Network) -> Array:
    parts = [gradient[l] for l in sorted(gradient)] if isinstance(gradient, Mapping) else gradient
    if not isinstance(parts, list | tuple) or not parts or np.isscalar(parts[0]):
        return numbers(parts, "gradient", ndim=1).astype(np.float64)
    matrices = [numbers(each, "gradient", ndim=2) for each in parts]
    if (found := [each.shape for each in matrices]) != shapes(net.sizes):
        raise InputError(
            "The gradient's matrices have the shapes {found}, but need {needed}. nn.diagnose takes other arrangements.",
            found=found,
            needed=shapes(net.sizes),
        )
    return unroll(matrices).astype(np.float64)


def relative_difference(numerical: Array, analytic: Array) -> float:
    """‖numerical − D‖ / ‖numerical + D‖, or 1 where the two cancel exactly."""
    gap, size = np.linalg.norm(numerical - analytic), np.linalg.norm(numerical + analytic)
    return float(gap / size if size else gap > 0)


def _magnitude(f: CostFunction, base: Passes) -> float:
    """The size of the numbers that are rounded on the way to J: J itself, and each z as far as it moves J."""
    moved = sum(np.abs(base.delta[l] * base.z[l]).sum() for l in base.z) + np.abs(base.delta[len(f.net.sizes)]).sum()
    return base.J + float(moved) / f.m + (f.net.cost == "softmax")  # ln h is rounded near ln 1


def _rounding_of_D(f: CostFunction, base: Passes) -> Array:
    """How far rounding can move each entry of D in any right backward pass: h − y and g′ are both differences."""
    error, parts = 1 + np.abs(base.a[len(f.net.sizes)]) + np.abs(f.y), []
    for l in reversed(base.Theta):
        parts.append(error @ np.abs(base.a[l]).T / f.m)
        if l > 1:
            back = np.abs(base.Theta[l][:, 1:]).T
            error = back @ error * np.abs(slope(f.net.hidden[l], base.a[l])) + back @ np.abs(base.delta[l + 1])
    return 100 * ROUNDING * unroll(parts[::-1])


def _sample(net: Network, size: int | None, seed: int) -> Indices:
    """Positions in θ. A sample takes equally from each layer, and always some of its biases."""
    everything = np.arange(net.to_vector().size)
    learned = everything if net.bias == "learned" else everything[places(net.sizes)[:, 2] > 0]
    if size is None or whole(size, "sample", 1) >= len(everything):
        return learned
    rng, share = np.random.default_rng(whole(seed, "seed", 0)), max(2, size // len(net.thetas))
    chosen = []
    for matrix in roll(everything, net.sizes):
        biases = rng.permutation(matrix[:, 0])[: max(1, share // 8)]
        chosen += [biases, rng.permutation(matrix[:, 1:].ravel())[: share - len(biases)]]
    return np.intersect1d(np.concatenate(chosen), learned)
