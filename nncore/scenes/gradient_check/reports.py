"""The diagnosis of someone's own code: the verdict, each mistake's formula, and their numbers beside the right ones."""

from html import escape

import numpy as np

from nncore.arrays import Array
from nncore.diagnosis.assignments import Assignment
from nncore.diagnosis.checker import Checker
from nncore.diagnosis.report import Difference, Report
from nncore.formulas.arithmetic import apart
from nncore.formulas.html import html
from nncore.formulas.numbers import num
from nncore.formulas.text import _
from nncore.scenes.gradient_check import evidence
from nncore.scenes.markup import headline
from nncore.scenes.panels import Text
from nncore.scenes.scene import Scene
from nncore.translation import writing

EXAMPLE_BUG = "derivative-of-activation"
MOST_WEIGHTS = 3_000  # that are pictured one by one
CORNER = 5, 4  # the rows and columns of a wrong array that are shown


def report_scene(report: Report, action: str = "", lead: str = "") -> Scene:
    """`action` is a button to stand below the verdict, and `lead` HTML for above it."""
    check, difference = report.check, report.difference
    with writing(report.network.sizes):
        parts = [lead, headline(report.outcome, html(report.headline), *map(html, report.advice))]
        for name, what, fix in report.findings:
            parts.append(f"<p class=finding>{html(what)}</p>{evidence.rules(name) if fix else ''}")
        is_pictured = len(check.indices) <= MOST_WEIGHTS and (report.passed or report.outcome == "wrong")
        is_readable = is_pictured and evidence.is_readable(check)
        if difference and difference.name != "J" and not (is_readable and difference.step.startswith("D")):
            parts.append(_side_by_side(difference))
        parts.append(f"<p class=actions>{action}</p>" * bool(action))
        panels = [Text("verdict", "".join(parts)), Text("reading", f"<small>{html(report.reading)}</small>")]
        if is_pictured:
            panels.insert(1, evidence.layers(check, _("your gradient"), _("the right gradient")))
    return Scene("checked handed-in specimen" if lead else "checked handed-in", panels)


def specimen_scene(assignment: Assignment) -> Scene:
    """What a diagnosis looks like, until there is one."""
    checker = Checker(assignment.network, assignment.examples, assignment.lam)
    J, gradient = checker.objective(EXAMPLE_BUG)(assignment.network.to_vector())
    report = assignment.diagnose((J, gradient))
    return report_scene(report, lead=f"<p class=sample>{_('An example. Your own result will appear here.')}</p>")


def _side_by_side(difference: Difference) -> str:
    """The corner that starts at the first wrong entry, or as near to it as there is room."""
    name, theirs, right, wrong, _step = difference
    first = np.argwhere(wrong)[0].tolist() if wrong.any() else [0, 0]
    top, left = (max(0, min(at, size - most)) for at, size, most in zip(first, wrong.shape, CORNER, strict=True))
    corner = np.s_[top : top + CORNER[0], left : left + CORNER[1]]
    digits = apart(theirs[*first], right[*first], most=7)

    def table(title: str, values: Array, outcome: str) -> str:
        cells = "".join(
            f"<span{f' class=is-{outcome}' * bool(is_off)}>{num(value, digits)}</span>"
            for value, is_off in zip(values[corner].ravel().tolist(), wrong[corner].ravel(), strict=True)
        )
        grid = f'<div class=entries style="--columns:{values[corner].shape[1]}">{cells}</div>'
        return f"<div><b>{escape(title)}</b>{grid}</div>"

    note = _("{wrong:,} of its {count:,} entries differ.", wrong=int(wrong.sum()), count=wrong.size)
    if wrong[corner].size < wrong.size:
        note += " " + _("The part shown starts at index [{row}, {column}].", row=top, column=left)
    both = table(_("Your {name}", name=name), theirs, "wrong") + table(_("What it should be"), right, "right")
    return f"<div class=beside>{both}</div><p><small>{note}</small></p>"
