"""The network and examples that the page's settings name, cut down to what can be checked at once."""

from nncore import GradientCheck
from nncore.diagnosis.checker import Checker, quick_sample
from nncore.training.plan import edited
from nncore.unroll import parameter_count
from ui import jobs
from ui.i18n import _
from ui.settings.configuration import Configuration

MOST_EXAMPLES = 100
PASS_WORK = 1_100_000  # examples × weights in one forward pass


@jobs.cached
def checker_of(model: Configuration) -> Checker:
    problem, training = model.source.load(), model.training
    net = edited(model.start(problem), training.edits)
    examples = problem.limited(max(5, min(MOST_EXAMPLES, PASS_WORK // parameter_count(net.sizes)))).train
    sample = quick_sample(net.sizes, len(examples.X))
    return Checker(net, examples, training.lam, training.penalty, sample, jobs.tick)


@jobs.cached
def check_of(model: Configuration, bug: str | None) -> GradientCheck:
    return checker_of(model).check(bug)


def extent(model: Configuration) -> str:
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
