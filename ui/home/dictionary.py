"""The same quantities of one 2-2-1 network, in each notation."""

from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.latex import inline
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.text import _
from nncore.formulas.tree import Formula, both, call, equal
from nncore.translation import writing
from ui import jobs

COLORS = {"forward": "blue", "delta": "orange"}


@jobs.cached
def dictionary() -> str:
    """A table in Markdown, since for `st.table` the first page would have to load pandas and Arrow."""
    columns = [["", ":--", *(meaning for meaning, _formula, _role in _entries())]]
    for notation in NOTATIONS.values():
        with writing((2, 2, 1), notation=notation):
            cells = (
                f":{COLORS[role]}[{inline(formula)}]" if role else inline(formula)
                for _meaning, formula, role in _entries()
            )
            columns.append([_(notation.title), ":--", *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def _entries() -> list[tuple[str, Formula, str]]:
    return [
        (_("The weight from input 2 to the first hidden unit"), s.Theta(1, 1, 2), ""),
        (_("That unit's bias"), s.Theta(1, 1, 0), ""),
        (_("Its weighted sum, and its activation"), both(s.z(2, 1), equal(s.a(2, 1), call(s.g, s.z(2, 1)))), "forward"),
        (_("The prediction, and its target"), both(s.h, s.y), ""),
        (
            _("The output's error on one example, under the logistic cost"),
            equal(s.delta(3, 1), rules.miss(s.a(3, 1), s.y)),
            "delta",
        ),
        (_("Error times input for that weight, summed over the examples"), s.Delta(1, 1, 2), "delta"),
        (_("The slope of the cost against that weight"), s.D(1, 1, 2), "delta"),
        (_("The cost, and the learning rate"), both(s.J, s.alpha), ""),
    ]
