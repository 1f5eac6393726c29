"""The page's own network, trained from a random start and from zero."""

from dataclasses import dataclass, replace

import nncore as nn
from nncore.formulas.numbers import num
from nncore.formulas.text import _
from nncore.scenes.training.digits import learning_scene
from nncore.training.measured_run import MeasuredRun
from ui import settings as s
from ui.settings.configuration import Configuration
from ui.settings.setup import Values
from ui.shell import runs

DEFAULTS: Values = {s.DATA: "digits", s.SPLIT: 20, s.WIDTH: 25, s.LAMBDA: 1.0, s.OPTIMIZER: "lbfgs", s.STEPS: 50}
FRAMES = 20


@dataclass(frozen=True)
class Trained:
    scene: bytes
    network: nn.Network
    remark: str  # Markdown


def learn(chosen: Configuration) -> Trained:
    """Meant for `jobs.start`."""
    problem = chosen.data.load()

    def packed(random: MeasuredRun, zero: MeasuredRun) -> bytes:
        growing = not (random.has_ended and zero.has_ended)
        return replace(learning_scene(problem, random, zero), lineage=runs.lineage(chosen), growing=growing).pack()

    from_zero = replace(chosen, constant=0.0, plan=replace(chosen.plan, seed=0))  # the same whatever the seed
    random, zero = runs.together([runs.Training(each, 2, FRAMES, sizes=False) for each in (chosen, from_zero)], packed)
    remark = _(
        "Trained on {train:,} digits, the random start reads {score:.1%} of the {test:,} that it has never seen, with "
        "{J} = {cost}. The start from zero reads {zero:.1%}.",
        train=len(problem.train.X),
        test=len(problem.test.X) if problem.test else 0,
        score=random.measured[-1].test_score,
        zero=zero.measured[-1].test_score,
        cost=num(random.measured[-1].cost),
    )
    return Trained(packed(random, zero), random.run.network, remark)
