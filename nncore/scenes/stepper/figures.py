"""The matrices below a step's formulas."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from nncore.arrays import Array
from nncore.formulas.arithmetic import digits_for
from nncore.formulas.html import html
from nncore.formulas.numbers import short
from nncore.formulas.sentences import Written
from nncore.scenes.colors import levels
from nncore.scenes.panels import Matrix

MOST_CELLS = 8  # a matrix with more rows or columns is a heat map
MOST_PIXELS = 450  # along either side of a heat map


class Term(NamedTuple):
    """The arguments of `matrix`, for one whose digits are yet to be chosen."""

    label: Written
    values: Array
    role: str = "signed"
    marks: Mapping[str, int | None] = {}


def matrix(label: Written, values: Array, role: str = "signed", digits: int = 3, **marks: Any) -> Matrix:
    """A vector is a column. `marks` are the optional fields of a `Matrix`."""
    values = values.reshape(len(values), -1)
    rows, columns = values.shape
    thinned = values[:: 1 + rows // MOST_PIXELS, :: 1 + columns // MOST_PIXELS]
    cells = [short(value, digits) for value in values.ravel().tolist()] if max(rows, columns) <= MOST_CELLS else None
    return Matrix(html(label), role, rows, columns, levels(thinned), thinned.shape[1], cells, **marks)


def equation(rule: Callable[..., Any], *parts: Term | str, digits: int = 3) -> list[Matrix | str]:
    """Matrices with signs between them, and last the result of the `rule`.

    Its cells work on a calculator. Where that would take more digits than fit, it says ≈.
    """
    *operands, result = (part for part in parts if isinstance(part, Term))
    count: int | None = digits
    if all(max(term.values.shape) <= MOST_CELLS for term in (*operands, result)):
        count, digits = digits_for(rule, [term.values for term in operands], result.values, digits, digits + 3, short)
    shown = [part if isinstance(part, str) else drawn(part, count or digits) for part in parts[:-1]]
    return [*shown, "=" if count else "≈", drawn(result, digits, result=True)]


def drawn(term: Term, digits: int = 3, **marks: Any) -> Matrix:
    return matrix(term.label, term.values, term.role, digits, **{**term.marks, **marks})
