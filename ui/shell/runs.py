"""The training runs that pages show: computed once, followed while they go on, and taken up again where they ended."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from nncore.scenes.training.pictures import frame_count
from nncore.training.measured_run import MeasuredRun, at_the_start, train_and_measure
from ui import jobs
from ui.settings.configuration import Configuration


@dataclass(frozen=True)
class Training:
    chosen: Configuration
    runs: int = 1  # that share the budget
    frames: int | None = None  # or else as many as the network's pictures allow
    sizes: bool = True  # whether to measure δ and D


def together(trainings: Sequence[Training], preview: Callable[..., object]) -> list[MeasuredRun]:
    """Call it in a job. Until all have ended, that offers `preview(*runs so far)`: first of all, before any step."""
    found = [jobs.start_shared(measured, training) for training in trainings]
    if any(isinstance(each, jobs.Job) for each in found):
        starts = (_start(of) if isinstance(each, jobs.Job) else each for of, each in zip(trainings, found, strict=True))
        jobs.offer(preview(*starts))
    for so_far in jobs.side_by_side(found):
        jobs.offer(preview(*so_far))
    return list(map(jobs.result_of, found))


def lineage(alike: object) -> str:
    """For scenes that are to go on from one another."""
    return hashlib.sha256(repr(alike).encode()).hexdigest()


def _start(training: Training) -> MeasuredRun:
    chosen, problem = training.chosen, training.chosen.data.load()
    return at_the_start(chosen.start(problem), problem, chosen.affordable(problem, training.runs), training.sizes)


def measured(training: Training) -> MeasuredRun:
    """It goes on from the latest run that differs only in its steps."""
    chosen, problem, offer = training.chosen, training.chosen.data.load(), jobs.offering()
    net, plan = chosen.start(problem), chosen.affordable(problem, training.runs)
    latest = "latest run", replace(chosen, plan=replace(plan, steps=0, is_cut_short=False))

    def kept(done: MeasuredRun) -> MeasuredRun:
        jobs.keep(latest, done.run)
        return done

    frames = training.frames or frame_count(problem, net.sizes)
    return kept(
        train_and_measure(
            net,
            problem,
            plan,
            frames,
            jobs.tick,
            lambda so_far: offer(lambda: kept(so_far())),
            training.sizes,
            jobs.recall(latest),
        )
    )
