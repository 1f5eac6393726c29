"""Gradient checking, demonstrated: what ε does, what a check costs, and what a bug does to training."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from nncore.arrays import Array, Examples
from nncore.cost_function import CostFunction
from nncore.diagnosis.gradcheck import GradientCheck, check_gradient
from nncore.diagnosis.imitation import Faulty
from nncore.diagnosis.mistakes import COURSE_MISTAKES
from nncore.network import Network
from nncore.numerical import central_difference, nudged, numerical_gradient
from nncore.optimizers import Objective, gradient_descent
from nncore.problems.problem import Problem
from nncore.training.budget import AT_ONCE, rows_within, steps_within
from nncore.training.run import Recorder, Run
from nncore.unroll import parameter_count

EPSILONS = [3, 2.5, 2, 1.5, 1, 0.5, *(float(f"{lead}e-{power}") for power in range(1, 16) for lead in (3, 1))]
WIDEST_VIEW = 4.0
CURVE_POINTS = 49
STRAIGHT_POINTS = 13  # in a view too narrow for J to bend much
TIMED_WEIGHTS = 30
MOST_EXAMPLES = 100
PASSES = 1100  # forward, that the secants take
UNIT_WORK = 500  # what evaluating a unit costs, in products


class Secant(NamedTuple):
    """J along one weight. Heights are measured from J(θ), so that they keep their digits when ε is tiny."""

    epsilon: float
    below: float  # J(θ − ε) − J(θ)
    above: float
    slope: float
    error: float  # |slope − D|
    offsets: Array  # a stretch of the weight's axis around θ …
    curve: Array  # … and J along it


class Timing(NamedTuple):
    backward: float  # seconds for one forward and one backward pass
    loop: float  # seconds for the notes' check of all the `weights`, scaled up from the `timed` ones
    timed: int
    weights: int


@dataclass(frozen=True)
class Checker:
    """A network and its examples, to check and to plant bugs in. `bug` names one of `COURSE_MISTAKES`, or is None."""

    network: Network
    examples: Examples
    lam: float = 0.0
    penalty: str = "l2"
    sample: int | None = None
    progress: Callable[..., object] = field(default=lambda *_: None, compare=False)

    @classmethod
    def quick(cls, net: Network, problem: Problem, lam: float, penalty: str, progress: Callable[..., object]) -> Self:
        """On as many examples and weights as can be checked at once. A weight's check runs the layers after it."""
        examples = problem.train.sample(max(5, min(MOST_EXAMPLES, rows_within(net.sizes, PASSES))))
        later = net.sizes[2:] or net.sizes[1:]
        each = UNIT_WORK * len(examples.X) * (2 + sum(later) + parameter_count(later) // 100)
        return cls(net, examples, lam, penalty, max(16 * len(net.sizes), int(AT_ONCE / each)), progress)

    def cost_function(self) -> CostFunction:
        return CostFunction.of(self.network, self.examples, self.lam, self.penalty)

    def objective(self, bug: str | None) -> Objective:
        f = self.cost_function()
        return (Faulty(f, COURSE_MISTAKES[bug].forms[0]) if bug else f).__call__

    @np.errstate(all="ignore")
    def gradient(self, bug: str | None = None) -> Array:
        return self.objective(bug)(self.network.to_vector())[1]

    def check(self, bug: str | None = None) -> GradientCheck:
        return check_gradient(
            self.network,
            *self.examples,
            self.lam,
            self.gradient(bug) if bug else None,
            penalty=self.penalty,
            sample=self.sample,
            progress=self.progress,
        )

    def hide_bug(self, seed: int) -> str | None:
        """A mistake that the evidence here singles out. Consecutive seeds go through all before repeating one."""
        names = list(COURSE_MISTAKES)
        turn, place = divmod(seed, len(names))
        order = np.roll(np.random.default_rng(turn).permutation(names), -place).tolist()
        return next((name for name in order if self.check(name).mistake == name), None)

    @np.errstate(all="ignore")
    def descend(self, bug: str | None, steps: int, alpha: float) -> Run:
        """Fewer steps are taken if they would be slow."""
        steps, theta = (
            min(steps, max(10, steps_within(self.network.sizes, len(self.examples.X), 1 / 8))),
            self.network.to_vector(),
        )
        recorder = Recorder(self.network.with_vector, theta, steps, 2, lambda _: self.progress())
        gradient_descent(self.objective(bug), theta, recorder.report, alpha)
        return recorder.run()

    def most_curved(self) -> int:
        """The position in θ, among a few dozen, at which a wide secant misses the tangent most."""
        wide = check_gradient(
            self.network, *self.examples, self.lam, penalty=self.penalty, epsilon=EPSILONS[0], sample=48
        )
        return int(wide.indices[wide.differences.argmax()])

    @np.errstate(all="ignore")
    def secants(self, index: int, epsilons: Iterable[float] = EPSILONS) -> list[Secant]:
        """The notes' formula for one weight, computed just as written, so that its rounding errors show."""
        f, theta = self.cost_function(), self.network.to_vector()
        J, D = f(theta)

        def height(offset: float) -> float:
            return nudged(f.J, theta, index, offset) - J

        found, curves = [], {}
        for epsilon in epsilons:
            (above, below, slope), reach = central_difference(height, epsilon), min(4 * epsilon, WIDEST_VIEW)
            offsets = np.linspace(-reach, reach, CURVE_POINTS if reach > 0.1 else STRAIGHT_POINTS)
            if reach not in curves:
                curves[reach] = np.array([height(offset) for offset in offsets])
            found.append(Secant(epsilon, below, above, slope, abs(slope - D[index]), offsets, curves[reach]))
            self.progress()
        return found

    @np.errstate(all="ignore")
    def timing(self) -> Timing:
        f, theta = self.cost_function(), self.network.to_vector()
        timed = min(len(theta), TIMED_WEIGHTS)
        loop = _seconds(lambda: numerical_gradient(f.J, theta, range(timed), [1e-4] * timed), 3)
        return Timing(_seconds(lambda: f(theta), 25), loop * len(theta) / timed, timed, len(theta))


def _seconds(work: Callable[[], object], repeats: int) -> float:
    """The quickest of a few runs, which is the one that was interrupted least."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
