"""What a run shows, from measurements of it alone: how training ended, and what a sweep over λ found.

A page that draws a conclusion takes it from here, or for a constant start from `symmetry`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Literal

import numpy as np

from nncore.arrays import Array, Examples
from nncore.messages import Message
from nncore.network import Network
from nncore.optimizers import OPTIMIZERS
from nncore.problems.problem import Problem
from nncore.trace import backprop, cost, mean_sizes
from nncore.training.measurements import Measurement
from nncore.training.plan import Plan
from nncore.training.run import Run

Ending = Literal["learned", "falling", "stuck", "oscillating", "worse", "overflowed"]
Finding = Literal["unstable", "untested", "unlearned", "no better", "valley", "overfits", "underfits", "flat"]

GOOD_ACCURACY, GOOD_R2 = 0.95, 0.9
NOTICEABLE = 0.01  # a change in J, as a share of it
CLEAR = 1.1  # the ratio from which one cost is plainly above another
VANISHED = 100  # times smaller in layer 2 than at the output


@dataclass(frozen=True)
class Conclusion:
    ending: Ending
    finding: Message  # what was measured
    advice: Message | None = None  # why, and what to try

    @property
    def overshoots(self) -> bool:
        return self.ending in ("oscillating", "worse", "overflowed")


def has_learned(problem: Problem, measurement: Measurement) -> bool:
    """A good score, and with one dominant class, at most half of the mistakes of a constant answer."""
    Y = problem.train.Y
    if not problem.classes and not np.ptp(Y, axis=0).any():  # so that R² means nothing
        return bool(np.allclose(measurement.network.predict(problem.train.X), Y, rtol=0.01, atol=0.01))
    constant = problem.score(np.broadcast_to(Y.mean(axis=0), Y.shape), Y)
    return measurement.train_score >= max(GOOD_ACCURACY if problem.classes else GOOD_R2, (1 + constant) / 2)


def conclude(problem: Problem, plan: Plan, run: Run, measured: Sequence[Measurement]) -> Conclusion:
    """How a run ended. After an edit, it is judged from there on."""
    smaller = Message("The steps overshoot the valley. Try a smaller learning rate {α}.")
    if run.outcome == "diverged":
        return Conclusion("overflowed", Message("{J} blew up at step {step:,}.", step=run.steps + 1), smaller)
    searches = OPTIMIZERS[plan.optimizer].searches
    in_batches = not searches and (plan.batch_size or np.inf) < len(problem.train.X)
    steps, J = (
        (np.array([m.step for m in measured]), np.array([m.cost for m in measured]))
        if in_batches
        else (run.cost_steps, run.costs)
    )
    since = max((edit.step for edit in plan.edits if edit.step <= run.steps), default=0)
    steps, J = steps[steps >= since], J[steps >= since]
    if in_batches:
        smaller = Message("Each batch pulls its own way. Try a smaller learning rate {α}, or larger batches.")
    if J[-1] > (1 + NOTICEABLE) * J[0]:
        return Conclusion(
            "worse",
            Message("Worse than at the start: {J} rose from {start:#.4g} to {end:#.4g}.", start=J[0], end=J[-1]),
            smaller,
        )

    last = J[np.searchsorted(steps, steps[-1] - (steps[-1] - steps[0]) / 4, side="right") - 1 :]  # the last quarter
    rises = np.diff(last) > np.maximum(NOTICEABLE * last[:-1], NOTICEABLE * J[0] / 2)
    if rises.sum() >= 3:
        swing = Message(
            "Oscillating: near the end, {J} still swings between {low:.3g} and {high:.3g}.",
            low=last.min(),
            high=last.max(),
        )
        return Conclusion("oscillating", swing, smaller)
    if has_learned(problem, measured[-1]):
        *_, first = takewhile(partial(has_learned, problem), reversed(measured))
        return Conclusion("learned", Message("Learned by step {step:,}.", step=first.step))
    fall = 1 - last[-1] / last[0] if last[0] else 0.0
    if len(J) == 1 or (fall >= NOTICEABLE and run.outcome != "converged"):
        return Conclusion("falling", Message("Not there yet: {J} is still falling.") if len(J) > 1 else run.reason)
    if fall <= -NOTICEABLE:
        return Conclusion(
            "oscillating",
            Message("Near the end, {J} rose from {start:#.4g} to {end:#.4g}.", start=last[0], end=last[-1]),
            smaller,
        )
    level = (
        run.reason
        if run.outcome == "converged"
        else Message("Stuck: {J} has almost stopped moving, at {cost:.3g}.", cost=J[-1])
    )
    return Conclusion("stuck", level, _why_stuck(problem, plan, run, small_steps=not searches))


def _why_stuck(problem: Problem, plan: Plan, run: Run, small_steps: bool) -> Message:
    examples = problem.train.sample(1000)
    lam = plan.lam * len(examples.X) / len(problem.train.X)
    end = backprop(run.network, *examples, lam, plan.penalty)
    sizes, L = mean_sizes(end.delta), len(run.network.sizes)
    if small_steps and _longer_step_helps(run.network, examples, lam, plan, end.gradient):
        return Message("The slope is not flat, but the steps are tiny. Try a larger learning rate {α}.")
    if plan.lam and _is_held_back(run.network, examples, end.mean_loss):
        return Message("The penalty holds the weights back. Try a smaller λ.")
    if not sizes[2] and sizes[L]:
        return Message(
            "No {δ} reaches the first layer: the units are dead or saturated. Try another activation or start."
        )
    if sizes[L] > VANISHED * sizes[2]:
        return Message(
            "{δ} vanishes on its way to the first layer. Try fewer layers, another activation or another start."
        )
    if all(each.name == "linear" for each in run.network.hidden.values()):
        return Message("This network can only draw straight lines. Give it hidden units that are not linear.")
    return Message("Unless the data is noisy, try more units, another seed or another optimiser.")


@np.errstate(all="ignore")
def _longer_step_helps(net: Network, examples: Examples, lam: float, plan: Plan, D: Array) -> bool:
    """Whether one step, a hundred times as long or more, would lower J noticeably."""
    J, theta = cost(net, *examples, lam, plan.penalty), net.to_vector()
    rates = [rate for rate in (0.01, 0.1, 1) if rate >= 100 * plan.alpha]
    return any(
        cost(net.with_vector(theta - rate * D), *examples, lam, plan.penalty) < (1 - NOTICEABLE) * J for rate in rates
    )


@np.errstate(all="ignore")
def _is_held_back(net: Network, examples: Examples, loss: float) -> bool:
    """Whether the weights have shrunk to nothing, or larger ones would fit the examples clearly better."""
    if max(np.abs(theta[:, 1:]).max() for theta in net.thetas) < 0.05:
        return True
    return CLEAR * cost(net.with_vector(1.3 * net.to_vector()), *examples) < loss


def constant_loss(net: Network, train: Examples, examples: Examples) -> float:
    """The cost on `examples` of always answering the training examples' mean."""
    mean, output = train.Y.mean(axis=0), net.functions[len(net.sizes)]
    h = np.clip(mean, 1e-9, 1 - 1e-9)
    inverses = {"sigmoid": np.log(h / (1 - h)), "softmax": np.log(h), "tanh": np.arctanh(mean.clip(-0.999, 0.999))}
    z = inverses.get(output, mean)
    constant = Network([np.column_stack([z, 0 * z])], [output], net.cost, convention=net.convention)
    return cost(constant, np.zeros((len(examples.Y), 1)), examples.Y)


@dataclass(frozen=True)
class Sweep:
    finding: Finding
    text: Message
    best: int | None = None  # the place of the λ to recommend, if there is one


def conclude_sweep(
    problem: Problem, lams: Sequence[float], ends: Sequence[Measurement], runs: Sequence[Conclusion]
) -> Sweep:
    """`ends` and `runs` are those of the same start, trained with each of the rising `lams`."""
    net, first = ends[0].network, ends[0]
    if unstable := sum(run.overshoots for run in runs) * (
        runs[0].overshoots or 2 * sum(r.overshoots for r in runs) > len(runs)
    ):
        text = Message(
            "In {count} of these runs the steps overshoot, which hides what λ does. Try a smaller {α}.", count=unstable
        )
        return Sweep("unstable", text)
    if min(end.train_loss for end in ends) > 0.75 * constant_loss(net, problem.train, problem.train):
        text = Message(
            "No run has learned much even of the training examples, so there is nothing for λ to cure. "
            "First find a network that learns."
        )
        return Sweep("unlearned", text)
    if not problem.test:
        return Sweep("untested", Message("This data has no test examples, so overfitting cannot be seen."))
    tests = np.array([end.test_loss for end in ends])
    best = int(tests.argmin())
    if tests[best] >= constant_loss(net, problem.train, problem.test):
        return Sweep(
            "no better",
            Message("The training examples are learned, but no λ beats a constant answer on the test ones."),
        )
    overfits = tests[0] > CLEAR * tests[best] and first.train_loss < min(ends[best].train_loss, tests[0] / CLEAR)
    underfits = (
        tests[-1] > CLEAR * tests[best] and ends[-1].train_loss > ends[best].train_loss and not runs[-1].overshoots
    )
    lam = lams[best]
    if overfits and underfits:
        text = Message(
            "The test cost is lowest at λ = {lam:g}. With less the network overfits, and with more it underfits.",
            lam=lam,
        )
        return Sweep("valley", text, best)
    if overfits:
        return Sweep(
            "overfits",
            Message("With no penalty the network overfits. The test cost is lowest at λ = {lam:g}.", lam=lam),
            best,
        )
    if underfits:
        return Sweep(
            "underfits", Message("This run shows no overfitting for λ to cure, and a large λ makes it underfit.")
        )
    return Sweep("flat", Message("This run shows no overfitting for λ to cure."))
