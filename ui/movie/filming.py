"""Trains a network for a page, and measures its snapshots."""

from collections.abc import Callable
from dataclasses import dataclass

import nncore as nn
from nncore.conclusions import Conclusion, conclude
from nncore.data.problem import Problem
from nncore.experiment import Training
from nncore.moments import Gauge, Moment
from ui import work
from ui.model import Model
from ui.movie.panels import frame_count


@dataclass(frozen=True)
class Take:
    run: nn.Run
    moments: list[Moment]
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
            work.tick()
        return Take(run, moments, training)

    def progress(share: float, so_far: Callable[[], nn.Run]) -> None:
        work.tick((part[0] + share) / part[1])
        if meanwhile:
            meanwhile(lambda: take(so_far()))

    return take(training.run(net, problem, frames, progress))


@work.cached
def take_of(model: Model, part: tuple[int, int] = (0, 1)) -> Take:
    """The model's own run, as one of several that share the limit on work."""
    problem = model.source.load()
    net = model.start(problem)
    return shoot(net, problem, model.affordable(problem, runs=part[1]), frame_count(problem, net.sizes), part)
