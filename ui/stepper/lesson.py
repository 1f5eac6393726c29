"""Gathers the steps of a lesson, and packs them as a scene."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

import nncore as nn
from nncore.arrays import Array
from nncore.problems.problem import Problem
from nncore.training.plan import Training
from ui import scene
from ui.arithmetic import digits_for
from ui.drawing import Drawing
from ui.i18n import _
from ui.notation import short
from ui.scene import Spec
from ui.settings import EDIT_X
from ui.stepper.boards import board
from ui.stepper.listing import listing

Unit = tuple[int, int]
Edge = tuple[int, int, int]

MOST_UNITS = 6  # in a layer of the diagram
MOST_CELLS = 8  # a matrix with more rows or columns is a heat map
MOST_PIXELS = 450  # along either side of a heat map


class Term(NamedTuple):
    """A matrix in an equation; see `Lesson.matrix`."""

    label: str
    values: Array
    role: str = "signed"
    marks: Mapping[str, Any] = {}


class Lesson:
    """One example, `e`, on its way through one network. Steps are added in order, and what they reveal stays."""

    def __init__(self, net: nn.Network, problem: Problem, training: Training, example: int, by_unit: bool) -> None:
        self.net, self.problem, self.training, self.by_unit = net, problem, training, by_unit
        self.trace = trace = nn.backprop(net, *problem.train, training.lam, training.penalty)
        self.m, self.L = len(trace.Y), len(net.sizes)
        self.e = e = min(example, self.m) - 1
        interest = {1: np.abs(trace.a[1][e, 1:]), self.L: trace.a[self.L][e] + 2 * trace.Y[e]}
        self.drawing = Drawing(net.sizes, MOST_UNITS, interest)
        self.known: set[Unit] = set()  # units whose a is on show
        self.felt: set[Unit] = set()  # and whose δ
        self.steps: list[Spec] = []
        self._asks: list[bool] = []
        self._captions: list[str] = []
        self._phases: list[Spec] = []
        self._boards: list[Spec] = []
        self._matrices: list[Spec] = []
        self._code: dict[str, Spec] = {}
        self.show_example(e)

    def layer(self, l: int) -> list[Unit]:
        """The units of layer l that the diagram shows, without the bias unit."""
        return [(l, i) for i in self.drawing.shown[l]]

    def edges(self, l: int) -> list[Edge]:
        return [edge for edge in self.drawing.edges if edge[0] == l]

    def phase(self, name: str, link: str = "") -> None:
        """`link` is a word that the URL's `step` can name it by."""
        self._phases.append({"name": name, "start": len(self.steps), "link": link})

    def show_example(self, row: int) -> None:
        """From now on, the diagram holds this example's numbers."""
        self.show_board(self.trace, row, row + 1, self.trace.cost, 0)

    def show_board(self, trace: nn.Trace, row: int, example: int, J: float, updates: int) -> None:
        """From now on, the diagram holds this trace's numbers: those after some further `updates`."""
        time = self.training.steps + updates
        self._boards.append(board(self.drawing, trace, row, example, self.m, J, time, editable=not updates))

    def matrix(self, label: str, values: Array, role: str = "signed", digits: int = 3, **marks: Any) -> Spec:
        """One item of a step's figure. A vector is a column. For `marks`, see matrix.js."""
        values = values.reshape(len(values), -1)
        rows, columns = values.shape
        thinned = values[:: 1 + rows // MOST_PIXELS, :: 1 + columns // MOST_PIXELS]
        spec = {"label": label, "role": role, "rows": rows, "columns": columns}
        spec |= {"levels": scene.levels(thinned), "width": thinned.shape[1]}
        if max(rows, columns) <= MOST_CELLS:
            spec["cells"] = [short(value, digits) for value in values.ravel().tolist()]
        self._matrices.append(spec)
        return {"matrix": len(self._matrices) - 1, **marks}

    def equation(
        self, rule: Callable[..., Any], left: Term, sign: str, right: Term, result: Term, digits: int = 3
    ) -> list[Spec | str]:
        """A figure whose cells work on a calculator. Where that would take more digits than fit, it says ≈."""
        count: int | None = digits
        if all(max(term.values.shape) <= MOST_CELLS for term in (left, right, result)):
            count, digits = digits_for(rule, [left.values, right.values], result.values, digits, digits + 3, short)
        first, second, third = (
            self.matrix(term.label, term.values, term.role, places, **term.marks)
            for term, places in [(left, count or digits), (right, count or digits), (result, digits)]
        )
        return [first, sign, second, "=" if count else "≈", third | {"result": True}]

    def step(
        self,
        say: str,
        symbols: str,
        numbers: str,
        figure: Sequence[Spec | str] = (),
        *,
        code: Sequence[Callable[..., Any]],
        plot: Spec | None = None,
        lit: Iterable[Edge] = (),
        labels: dict[Edge, float] | None = None,
        label_digits: int = 3,
        focus: Iterable[Unit] = (),
        question: bool = True,
        action: str = "",
        **diagram: Any,
    ) -> None:
        """`lit` edges stand out, and `labels` are written on theirs. For `diagram`, see diagram.js.

        If the step is a `question`, "predict first" hides its result. An `action` is a button after its sentence.
        """
        units, edges = self.drawing.units, self.drawing.edges
        names = [f"{function.__module__}.{function.__qualname__}" for function in code]
        self._code.update(zip(names, map(listing, code), strict=True))
        self._asks.append(question and "result" in numbers)
        self._captions.append(f"{say} {numbers}")
        self.steps.append(
            {
                "say": f"{say} {action}".rstrip(),
                "symbols": symbols,
                "numbers": numbers,
                "figure": list(figure),
                "plot": plot,
                "code": names,
                "board": len(self._boards) - 1,
                "known": sorted(units[unit] for unit in self.known),
                "felt": sorted(units[unit] for unit in self.felt),
                "focus": [units[unit] for unit in focus],
                "lit": [edges[edge] for edge in lit or labels or ()],
                "labels": [(edges[edge], short(value, label_digits)) for edge, value in (labels or {}).items()],
                **diagram,
            }
        )

    def pack(self) -> bytes:
        told = ("say", "symbols", "numbers", "figure", "plot", "code")
        diagram = self.drawing.spec(self.problem, self.training.edits) | {
            "type": "diagram",
            "area": "diagram",
            "titles": [_("Layer {l}", l=l) for l in range(1, self.L + 1)],
            "boards": self._boards,
            "editInput": {EDIT_X.name: EDIT_X.format(self.training.input_edits) + "~{time}_0_{example}_{j}_{value}"},
            "beforeUpdate": _("Before this update: {value}", value="{value}"),
            "steps": [{name: value for name, value in step.items() if name not in told} for step in self.steps],
        }
        story = {
            "type": "story",
            "area": "story",
            "matrices": self._matrices,
            "code": self._code,
            "steps": [{name: step[name] for name in told} for step in self.steps],
        }
        return scene.pack(
            "stepper deep" if self.L > 5 else "stepper",
            [diagram, story],
            len(self.steps),
            phases=self._phases,
            captions=self._captions,
            asks=self._asks,
        )
