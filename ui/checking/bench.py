"""The network and examples that the page's settings name, cut down to what can be checked at once."""

from nncore import GradientCheck
from nncore.coursework.experiments import Bench, quick_sample
from nncore.experiment import edited
from nncore.unroll import parameter_count
from ui import work
from ui.i18n import _
from ui.model import Model

MOST_EXAMPLES = 100
PASS_WORK = 1_100_000  # examples × weights in one forward pass


@work.cached
def bench_of(model: Model) -> Bench:
    problem, training = model.source.load(), model.training
    net = edited(model.start(problem), training.edits)
    examples = problem.limited(max(5, min(MOST_EXAMPLES, PASS_WORK // parameter_count(net.sizes)))).train
    sample = quick_sample(net.sizes, len(examples.X))
    return Bench(net, examples, training.lam, training.penalty, sample, work.tick)


@work.cached
def check_of(model: Model, bug: str | None) -> GradientCheck:
    return bench_of(model).check(bug)


def extent(model: Model) -> str:
    """What was checked, and whether that is only a sample."""
    check = check_of(model, None)
    m, n, rows = len(check.examples.X), parameter_count(check.network.sizes), len(model.source.load().train.X)
    parts = [_("m = {m}, λ = {lam:g}.", m=m, lam=check.lam)]
    if m < rows:
        parts.append(_("The examples are a sample of the {rows:,}.", rows=rows))
    if len(check.indices) < n:
        parts.append(
            _("To be quick, a sample of {count:,} of the {n:,} weights was checked.", count=len(check.indices), n=n)
        )
    return " ".join(parts)
