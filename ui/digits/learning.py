"""The page's own network, trained from a random start and from zero."""

from dataclasses import dataclass, replace

import nncore as nn
from nncore.formulas.numbers import num
from nncore.formulas.text import _
from nncore.scenes.training.digits import learning_scene
from nncore.training.measured_run import MeasuredRun, part_of, train_and_measure
from ui import jobs
from ui import settings as s
from ui.settings.configuration import Configuration
from ui.settings.setup import Values

DEFAULTS: Values = {s.DATA: "digits", s.SPLIT: 20, s.WIDTH: 25, s.LAMBDA: 1.0, s.OPTIMIZER: "lbfgs", s.STEPS: 50}
FRAMES = 20


@dataclass(frozen=True)
class Trained:
    scene: bytes
    network: nn.Network
    remark: str  # Markdown


@jobs.cached
def learn(chosen: Configuration) -> Trained:
    problem = chosen.data.load()
    plan = chosen.affordable(problem, runs=2)
    random = train_and_measure(chosen.start(problem), problem, plan, FRAMES, part_of(jobs.tick, 0, 2), sizes=False)
    zero = _from_zero(replace(chosen, plan=replace(plan, seed=0)))
    remark = _(
        "Trained on {train:,} digits, the random start reads {score:.1%} of the {test:,} that it has never seen, with "
        "{J} = {cost}. The start from zero reads {zero:.1%}.",
        train=len(problem.train.X),
        test=len(problem.test.X) if problem.test else 0,
        score=random.measured[-1].test_score,
        zero=zero.measured[-1].test_score,
        cost=num(random.measured[-1].cost),
    )
    return Trained(learning_scene(problem, random, zero).pack(), random.run.network, remark)


@jobs.shared
def _from_zero(chosen: Configuration) -> MeasuredRun:
    """Cached apart, since it is the same whatever the seed."""
    problem = chosen.data.load()
    net = nn.Network.zeros(problem.sizes(chosen.hidden))
    return train_and_measure(net, problem, chosen.plan, FRAMES, part_of(jobs.tick, 1, 2), sizes=False)
