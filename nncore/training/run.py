"""The record of a training run: its costs, a few snapshots of its weights, and why it ended."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nncore.arrays import Array
from nncore.display import Summarised
from nncore.messages import Message
from nncore.network import Network

MAX_COSTS = 100_000  # a longer run keeps every second cost, or every third, …
MAX_SNAPSHOT_BYTES = 64_000_000
BLOWN_UP = 1e6  # J at this many times its start has diverged
PROGRESS_SECONDS = 0.01

Outcome = Literal["running", "finished", "converged", "diverged", "stopped"]


@dataclass(frozen=True)
class Snapshot:
    step: int
    network: Network


@dataclass(frozen=True, repr=False)
class Run(Summarised):
    network: Network  # after the last step; if that diverged, before it
    costs: Array  # costs[0] is J before the first step
    cost_steps: NDArray[np.intp]  # the step of each cost
    snapshots: list[Snapshot]  # closer together early on; the start and the end are always there
    outcome: Outcome
    memory: Mapping[str, Any]  # the optimiser's, after the last step
    ceiling: float  # the J from which it counts as diverged
    call: int  # a hash of all that it depends on, but for its length
    parts: tuple[Run, ...] = ()  # if it was joined from several

    @property
    def steps(self) -> int:
        return int(self.cost_steps[-1])

    @property
    def reason(self) -> Message:
        """Why the run ended."""
        return {
            "running": Message("Training: step {step:,}.", step=self.steps),
            "finished": Message("Finished after {step:,} steps.", step=self.steps),
            "stopped": Message("Stopped at step {step:,}.", step=self.steps),
            "converged": Message("Converged at step {step:,}: no direction lowers {J} any further.", step=self.steps),
            "diverged": Message(
                "Diverged at step {step:,}: each step overshot by more than the last, and {J} blew up. "
                "Try a smaller learning rate {α}.",
                step=self.steps + 1,
            ),
        }[self.outcome]

    def __repr__(self) -> str:
        return f"<Run {self.outcome} at step {self.steps}, J = {self.costs[0]:.4g} → {self.costs[-1]:.4g}>"


class Recorder:
    """Listens to an optimiser and tells it when to stop. `progress` is handed the recorder of the run so far."""

    def __init__(
        self,
        rebuild: Callable[[Array], Network],
        theta: Array,
        steps: int,
        snapshots: int | set[int],
        progress: Progress | None,
        call: int = 0,
    ) -> None:
        """`snapshots` says how many to keep, or at which steps."""
        self.steps = steps  # asked for
        self.step = -1  # reached
        self.cost = math.nan
        self.outcome: Outcome = "running"
        self._rebuild, self.theta, self._progress, self._call = rebuild, theta, progress, call
        self._stride = max(1, math.ceil(steps / MAX_COSTS))
        self._costs: list[float] = []
        self._snapshots: list[Snapshot] = []
        if isinstance(snapshots, int):
            snapshots = snapshot_steps(steps, max(2, min(snapshots, MAX_SNAPSHOT_BYTES // (8 * theta.size))))
        self._wanted = snapshots | {0}
        self.memory: Mapping[str, Any] = {}
        self._ceiling = math.inf
        self._next_call = 0.0

    def take_over(self, earlier: Run) -> int:
        """Makes a shorter run of the same training its own, if that has all that it would have recorded.

        Gives the step that is to be reported next: that run's last, or else 0.
        """
        kept = [snapshot for snapshot in earlier.snapshots[:-1] if snapshot.step in self._wanted]
        is_whole = self._stride == 1 and len(kept) == sum(step < earlier.steps for step in self._wanted)
        if is_whole and earlier.call == self._call and 0 < earlier.steps <= self.steps:
            self.step, self.theta, self.memory = earlier.steps - 1, earlier.network.to_vector(), earlier.memory
            self._costs, self._snapshots, self._ceiling = earlier.costs[:-1].tolist(), kept, earlier.ceiling
        return self.step + 1

    def report(self, theta: Array, J: float, **memory: Any) -> bool:
        """Notes one step, and answers whether to take another."""
        if not self._ceiling > J:  # NaN too
            self.outcome = "diverged"
            return False
        self.step = step = self.step + 1
        self.theta, self.cost, self.memory = theta, J, memory
        if step % self._stride == 0:
            self._costs.append(J)
        if step in self._wanted:
            self._ceiling = self._ceiling if step else BLOWN_UP * max(J, 1.0)
            self._snapshots.append(Snapshot(step, self._rebuild(theta)))
        if step == self.steps:
            self.outcome = "finished"
        elif self._progress and time.perf_counter() >= self._next_call:
            if self._progress(self):
                self.outcome = "stopped"
            self._next_call = time.perf_counter() + PROGRESS_SECONDS
        return self.outcome == "running"

    def second_report(self) -> Callable[[Array, float], bool]:
        """`report` for a second optimiser, whose start is the step at which the first one gave up."""
        calls = count()
        return lambda theta, J: next(calls) == 0 or self.report(theta, J)

    def run(self) -> Run:
        """The run up to now."""
        last = Snapshot(self.step, self._rebuild(self.theta))
        cost_steps = np.append(np.arange(0, self.step, self._stride), self.step)
        costs = np.append(self._costs[: len(cost_steps) - 1], self.cost)
        snapshots = [*(snapshot for snapshot in self._snapshots if snapshot.step < last.step), last]
        return Run(last.network, costs, cost_steps, snapshots, self.outcome, self.memory, self._ceiling, self._call)


Progress = Callable[[Recorder], object]  # a true answer stops the run


def snapshot_steps(steps: int, most: int) -> set[int]:
    """At most so many steps from 0 to `steps`, one apart at first, when the weights change fastest."""
    most = min(most, steps + 1)
    return set((np.arange(most) + (steps + 1 - most) * np.linspace(0, 1, most) ** 2.5).astype(int).tolist())
