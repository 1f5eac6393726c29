"""The verdict on every weight: of our own gradient, with what the check costs, or of a student's."""

from nncore.diagnosis.assignments import Assignment
from nncore.diagnosis.checker import Checker, Timing
from nncore.diagnosis.gradcheck import GradientCheck
from nncore.diagnosis.mistakes import MISTAKES
from nncore.diagnosis.verdict import Judgement
from nncore.formulas.html import html
from nncore.formulas.numbers import num
from nncore.formulas.text import _
from nncore.scenes.gradient_check import evidence
from nncore.scenes.markup import headline, sentence
from nncore.scenes.panels import Text
from nncore.scenes.scene import Scene

EXAMPLE_BUG = "derivative-of-activation"


def overview_scene(check: GradientCheck, timing: Timing, extent: str) -> Scene:
    times = {
        _("One backward pass"): (timing.backward, "delta"),
        _("The notes' check: two forward passes for each weight"): (timing.loop, "forward"),
    }
    bars = "".join(
        f'<span>{name}</span><div><i class={role} style="width:{seconds / max(timing[:2]):.3%}"></i></div>'
        f"<b>{_duration(seconds)}</b>"
        for name, (seconds, role) in times.items()
    )
    moral = _("Check once, then turn it off: it takes {ratio:,.0f} times as long.", ratio=timing.loop / timing.backward)
    how = _(
        "Timed on {timed} of {n:,} weights. The more weights, the wider the gap.", timed=timing.timed, n=timing.weights
    )
    panels = [
        Text("verdict", evidence.verdict(check, extent)),
        evidence.layers(check, _("backpropagation"), digits=6, most_columns=12),
        Text("timing", f"<p><b>{moral}</b> <small>{how}</small></p><div class=times>{bars}</div>"),
    ]
    return Scene("checked overview", panels)


def _duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{num(seconds * scale)} {unit}"


def specimen_scene(assignment: Assignment) -> Scene:
    """What a diagnosis looks like, until there is one."""
    check = Checker(assignment.network, assignment.examples, assignment.lam).check(EXAMPLE_BUG)
    note = _("An example. Your own result will appear here.")
    verdict = f"<p class=sample>{note}</p>" + evidence.verdict(check) + evidence.rules(EXAMPLE_BUG)
    return Scene("checked handed-in specimen", [Text("verdict", verdict), evidence.layers(check, _("your gradient"))])


def judgement_scene(judged: Judgement) -> Scene:
    check, advice = judged.check, [html(message) for message in judged.advice]
    if judged.cost_is_wrong and check.passed:
        is_right = judged.outcome == "right"
        verdict = headline(
            "wrong",
            sentence("The gradient is right, but {J} is wrong") if is_right else sentence("{J} is wrong"),
            *advice,
        )
    elif judged.outcome == "unclear":
        verdict = headline("unclear", _("Too few digits to tell"), *advice)
    elif check.mistake:
        verdict = evidence.verdict(check, *advice) + evidence.rules(check.mistake)
    elif check.candidates:
        names = " / ".join(html(MISTAKES[name].what) for name in check.candidates)
        verdict = evidence.verdict(check, _("More than one mistake fits: {names}.", names=names), *advice)
    else:
        verdict = evidence.verdict(check, *[_("No known mistake gives these numbers.")] * (not check.passed), *advice)
    return Scene("checked handed-in", [Text("verdict", verdict), evidence.layers(check, _("your gradient"))])
