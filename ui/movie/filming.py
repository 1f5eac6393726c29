"""Trains a network for a page, and measures its snapshots."""

from collections.abc import Callable
from dataclasses import dataclass

import nncore as nn
from nncore.problems.problem import Problem
from nncore.training.conclusions import Conclusion, conclude
from nncore.training.measurements import Gauge, Measurement
from nncore.training.plan import Training
from ui import jobs
from ui.movie.panels import frame_count
from ui.settings.configuration import Configuration


@dataclass(frozen=True)
class Take:
    run: nn.Run
    moments: list[Measurement]
    training: Training

    @property
    def networks(self) -> list[nn.Network]:
        return [moment.network for moment in self.moments]

    def conclusion(self, problem: Problem) -> Conclusion:
        return conclude(problem, self.training, self.run, self.moments)


def shoot(
    net: nn.Network,
    problem: Problem,
    training: Training,
    frames: int,
    part: tuple[int, int] = (0, 1),
    meanwhile: Callable[[Callable[[], Take]], object] | None = None,
    sizes: bool = True,
) -> Take:
    """`part` says which of how many runs this is, for the progress bar. `meanwhile` can ask for the take so far."""
    gauge = Gauge(net, problem, training.lam, training.penalty, sizes)

    def take(run: nn.Run) -> Take:
        moments = []
        for snapshot in run.snapshots:
            moments.append(gauge.measure(snapshot))
            jobs.tick()
        return Take(run, moments, training)

    def progress(share: float, so_far: Callable[[], nn.Run]) -> None:
        jobs.tick((part[0] + share) / part[1])
        if meanwhile:
            meanwhile(lambda: take(so_far()))

    return take(training.run(net, problem, frames, progress))


@jobs.cached
def take_of(model: Configuration, part: tuple[int, int] = (0, 1)) -> Take:
    """The model's own run, as one of several that share the limit on work."""
    problem = model.source.load()
    net = model.start(problem)
    return shoot(net, problem, model.affordable(problem, runs=part[1]), frame_count(problem, net.sizes), part)
