"""A run to be shown: its snapshots measured, and its ending judged."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from nncore.network import Network
from nncore.problems.problem import Problem
from nncore.training.conclusions import Conclusion, conclude
from nncore.training.measurements import Measurement, measurer
from nncore.training.plan import Plan
from nncore.training.run import Outcome, Run

OnShare = Callable[[float | None], object]  # is called often, with the share that is done if that has changed


@dataclass(frozen=True)
class MeasuredRun:
    run: Run
    plan: Plan
    measured: list[Measurement]

    @property
    def networks(self) -> list[Network]:
        return [each.network for each in self.measured]

    @property
    def was_cut_short(self) -> bool:
        """By the budget, and not by anything that happened."""
        return self.plan.is_cut_short and self.run.outcome == "finished"

    @property
    def has_ended(self) -> bool:
        return self.run.outcome not in ("running", "stopped")

    def as_if(self, outcome: Outcome) -> MeasuredRun:
        return replace(self, run=replace(self.run, outcome=outcome))

    def conclusion(self, problem: Problem) -> Conclusion:
        return conclude(problem, self.plan, self.run, self.measured)


def train_and_measure(
    net: Network,
    problem: Problem,
    plan: Plan,
    snapshots: int,
    progress: OnShare = lambda share: None,
    meanwhile: Callable[[Callable[[], MeasuredRun]], object] = lambda so_far: None,
    sizes: bool = True,
    earlier: Run | None = None,
) -> MeasuredRun:
    """`meanwhile` is called often, with a way to get the run so far. For `earlier`, see `Plan.run`."""
    measure = measurer(net, problem, plan.lam, plan.penalty, sizes)

    def with_measurements(run: Run) -> MeasuredRun:
        measured = []
        for snapshot in run.snapshots:
            measured.append(measure(snapshot))
            progress(None)
        return MeasuredRun(run, plan, measured)

    def report(share: float, so_far: Callable[[], Run]) -> None:
        progress(share)
        meanwhile(lambda: with_measurements(so_far()))

    return with_measurements(plan.run(net, problem, snapshots, report, earlier))


def at_the_start(net: Network, problem: Problem, plan: Plan, sizes: bool = True) -> MeasuredRun:
    """The run before its first step."""
    start = train_and_measure(net, problem, replace(plan, steps=0), 2, sizes=sizes)
    return replace(start.as_if("running"), plan=plan)


def part_of(progress: OnShare, at: int, runs: int) -> OnShare:
    """For one of several runs, counted from 0."""
    return lambda share: progress(None if share is None else (at + share) / runs)
