"""A whole training run as plain values, so that any moment of it can be had again from its description."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nncore.arrays import Examples
from nncore.network import Network
from nncore.optimizers import OPTIMIZERS
from nncore.problems.problem import Problem
from nncore.training.budget import WHOLE_RUN, steps_within
from nncore.training.run import Recorder, Run, Snapshot
from nncore.training.train import train
from nncore.unroll import roll


class Edit(NamedTuple):
    """Θᵢⱼ⁽ˡ⁾ is set to `value` after `step` steps of training."""

    step: int
    l: int
    i: int
    j: int
    value: float

    def fits(self, net: Network) -> bool:
        if not 1 <= self.l < len(net.sizes):
            return False
        return 1 <= self.i <= net.sizes[self.l] and (net.bias == "none") <= self.j <= net.sizes[self.l - 1]


def edited(net: Network, edits: Iterable[Edit]) -> Network:
    theta = net.to_vector()
    for edit in edits:
        if edit.fits(net):
            roll(theta, net.sizes)[edit.l - 1][edit.i - 1, edit.j] = edit.value
    return net.with_vector(theta)


def with_inputs(problem: Problem, edits: Iterable[Edit], step: int) -> Problem:
    """The problem as it is after `step` steps. In these edits, i is the example and j the input."""
    if not (made := sorted((edit for edit in edits if edit.step <= step), key=lambda edit: edit.step)):
        return problem
    X = problem.train.X.astype(float)
    for edit in made:
        if 1 <= edit.i <= len(X) and 1 <= edit.j <= X.shape[1]:
            X[edit.i - 1, edit.j - 1] = edit.value
    return replace(problem, train=Examples(X, problem.train.Y))


@dataclass(frozen=True)
class Plan:
    """How to train; see `train`. After an edit the optimiser starts afresh from the edited weights."""

    steps: int = 100
    optimizer: str = "gd"
    alpha: float = 1.0
    lam: float = 0.0
    penalty: str = "l2"
    batch_size: int | None = None  # CG and L-BFGS ignore it
    seed: int = 0
    shuffle: bool = True
    edits: tuple[Edit, ...] = ()
    input_edits: tuple[Edit, ...] = ()  # the steps before each one saw the input as it was
    keep_clones: bool = True
    precision: str = "auto"
    is_cut_short: bool = False

    def affordable(self, sizes: Sequence[int], m: int, runs: int = 1) -> Plan:
        """With fewer steps, if that many `runs` on m examples would exceed the budget."""
        rows = 2 * m if OPTIMIZERS[self.optimizer].searches else min(m, self.batch_size or m)
        most = steps_within(sizes, rows, WHOLE_RUN / runs)
        return replace(self, steps=most, is_cut_short=True) if most < self.steps else self

    def run(
        self,
        net: Network,
        problem: Problem,
        snapshots: int = 2,
        progress: Callable[[float, Callable[[], Run]], object] | None = None,
        earlier: Run | None = None,
    ) -> Run:
        """`progress` gets the share of the steps that is done, and a function that gives the run so far.

        An `earlier` run, of this plan with other steps, saves the time that it took.
        """
        starts = sorted({0} | {edit.step for edit in self.edits + self.input_edits if edit.step <= self.steps})
        wanted, earlier_parts = _frame_steps(self.steps, snapshots, starts), iter(earlier.parts if earlier else ())
        done: Run | None = None

        def report(recorder: Recorder) -> object:
            share = ((done.steps if done else 0) + recorder.step) / self.steps
            return progress and progress(share, lambda: _joined(done, recorder.run()))

        for start, end in zip(starts, [*starts[1:], self.steps], strict=True):
            net = edited(done.network if done else net, (edit for edit in self.edits if edit.step == start))
            part = train(
                net,
                *self._in_turn(with_inputs(problem, self.input_edits, start).train, start),
                self.lam,
                self.optimizer,
                end - start,
                self.alpha,
                batch_size=None if OPTIMIZERS[self.optimizer].searches else self.batch_size,
                penalty=self.penalty,
                seed=self.seed,
                shuffle=self.shuffle,
                snapshots={step - start for step in wanted if start <= step < end},
                keep_clones=self.keep_clones,
                precision=self.precision,
                progress=report if progress else None,
                earlier=next(earlier_parts, None),
            )
            done = _joined(done, part)
            if part.outcome in ("diverged", "stopped"):
                break
        assert done is not None
        return done

    def _in_turn(self, examples: Examples, step: int) -> Examples:
        """Examples that are taken in order go on from where they were."""
        if self.shuffle or not self.batch_size:
            return examples
        taken = self.batch_size * (step % math.ceil(len(examples.X) / self.batch_size))
        return Examples(*(np.roll(part, -taken, axis=0) for part in examples))


def _frame_steps(steps: int, most: int, starts: Sequence[int]) -> set[int]:
    """Where to take the snapshots between the two ends: closest after each start, when the weights change fastest.

    Each step has a rank that does not depend on the run's length, higher the more often 2 divides it. So a longer
    run needs no snapshot that a shorter one lacks, and can go on from it.
    """
    between = np.arange(1, steps)
    since = between - np.array(starts)[np.searchsorted(starts, between) - 1]
    rank = np.where(between <= most // 8, np.inf, (since & -since) / since**0.6)
    return set(between[np.argsort(-rank, kind="stable")[: max(most - 2, 0)]].tolist())


def _joined(first: Run | None, second: Run) -> Run:
    """One run after the other. The second's start takes the place of the first's end."""
    if first is None:
        return replace(second, parts=(second,))
    later = [Snapshot(first.steps + snapshot.step, snapshot.network) for snapshot in second.snapshots]
    return replace(
        second,
        costs=np.append(first.costs[:-1], second.costs),
        cost_steps=np.append(first.cost_steps[:-1], first.steps + second.cost_steps),
        snapshots=first.snapshots[:-1] + later,
        parts=(*first.parts, second),
    )
