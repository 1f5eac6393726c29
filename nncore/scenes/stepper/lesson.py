"""Gathers the steps of a lesson into a scene."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, Literal, NamedTuple

import numpy as np

from nncore.arrays import Array
from nncore.formulas import symbols as s
from nncore.formulas.html import html, typeset
from nncore.formulas.latex import latex
from nncore.formulas.numbers import compact, short
from nncore.formulas.sentences import Written
from nncore.formulas.speech import speech
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Quantity
from nncore.formulas.working import Working
from nncore.messages import Message
from nncore.network import Network
from nncore.practice.predictions import Prediction
from nncore.problems.problem import Problem
from nncore.problems.typed import TypedProblem
from nncore.scenes.graph import Edge, Graph, Node
from nncore.scenes.markup import badge
from nncore.scenes.panels import (
    Board,
    Diagram,
    Explanation,
    Highlights,
    Listing,
    Matrix,
    Plot,
    Question,
    Settings,
    Story,
)
from nncore.scenes.scene import Phase, Scene
from nncore.scenes.stepper.boards import board
from nncore.scenes.stepper.figures import Term
from nncore.scenes.stepper.listing import listing
from nncore.trace import Trace, backprop
from nncore.training.plan import Plan
from nncore.translation import locale

MOST_UNITS = 6  # in a layer of the diagram
MOST_LABELS = 15


class Links(NamedTuple):
    """The settings by which a page lets the visitor change the problem. Without them, it can only be read."""

    edit_weight: Settings | None = None
    edit_input: Settings | None = None
    iteration: Callable[[int], Settings | None] = lambda updates: None  # to step through the one after so many


class Shown(NamedTuple):
    """What a lesson is about. `net` is the network after the `plan`'s steps."""

    net: Network
    problem: Problem
    plan: Plan
    example: int = 1
    by_unit: bool = True
    links: Links = Links()
    typed: TypedProblem | None = None  # if so, the lesson leaves out what does not apply, and works every weight


class Lesson:
    """One example, in row `e` of the trace, on its way through one network. What its steps reveal stays."""

    def __init__(self, shown: Shown) -> None:
        self.net, self.problem, self.plan, example, self.by_unit, self.links, self.typed = shown
        net, plan, self.notation, count = self.net, self.plan, locale().notation, len(self.problem.train.X)
        if self.typed:
            self.rows, self.trace, _after = self.typed.update(net, self.problem.train, plan.steps)
        else:
            self.rows, self.trace = list(range(count)), backprop(net, *self.problem.train, plan.lam, plan.penalty)
        self.working = Working(self.trace, plan.lam, plan.alpha, count, plan.penalty, terse=bool(self.typed))
        self.has_targets = not self.typed or self.typed.Y is not None
        self.m, self.L = len(self.rows), len(net.sizes)
        self.e = e = min(example, self.m) - 1
        interest = {1: np.abs(self.trace.a[1][e, 1:]), self.L: self.trace.a[self.L][e] + 2 * self.trace.Y[e]}
        self.graph = Graph(net, MOST_UNITS, interest)
        self.suffix = ""  # of the steps' names
        self.with_value: set[Node] = set()  # the units whose a is on show
        self.with_delta: set[Node] = set()
        self._steps: list[tuple[str, Highlights, Explanation, str, bool]] = []
        self._phases: list[Phase] = []
        self._boards: list[Board] = []
        self._code: dict[str, Listing] = {}
        self.show_example(e)

    def layer(self, l: int) -> list[Node]:
        """The units of layer l that the diagram shows, without the bias unit."""
        return [(l, i) for i in self.graph.shown[l]]

    def edges(self, l: int) -> list[Edge]:
        return [edge for edge in self.graph.edges if edge[0] == l]

    def weights(self, net: Network) -> dict[Edge, float]:
        """All of them, if they are few enough to be labelled."""
        edges = self.graph.edges if len(self.graph.edges) <= MOST_LABELS else {}
        return {(l, i, j): net.Theta[l][i - 1, j] for l, i, j in edges}

    @property
    def descends_plainly(self) -> bool:
        return self.plan.optimizer == "gd" and (self.plan.batch_size or self.m) >= self.m

    def phase(self, name: str) -> None:
        self._phases.append(Phase(name, len(self._steps)))

    def show_example(self, row: int) -> None:
        """From now on, the diagram holds this example's numbers."""
        self.show_board(self.trace, row, self.rows[row] + 1, self.trace.cost, 0)

    def show_board(self, trace: Trace, row: int, example: int, J: float, updates: int) -> None:
        """From now on, the diagram holds this trace's numbers: those after some further `updates`."""
        m, time = len(self.problem.train.X), self.plan.steps + updates
        iteration = time // (m if self.typed and self.typed.per_example else 1) + 1
        note = _("Example {example} of {m} · iteration {iteration}", example=example, m=m, iteration=iteration)
        shown = board(
            self.graph,
            trace,
            row,
            note,
            J if self.has_targets else None,
            example=example,
            time=time,
            editable=not updates,
        )
        self._boards.append(shown)

    def part(
        self, name: Quantity, l: int, values: Array, role: str, i: int | None = None, j: int | None = None
    ) -> Term:
        """Θ⁽ˡ⁾, or a matrix like it, as the notation has it, with row i or the entry (i, j) marked.

        Where the biases are a vector of their own, it is that vector for j = 0, and otherwise the weights.
        """
        row = None if i is None else i - 1
        if self.has_bias_column:
            return Term(name(l), values, role, {"row": row, "column": j})
        if j == 0:
            return Term(name(l, s.EVERY, 0), values[:, 0], role, {"row": row})
        marks: dict[str, Any] = {"row": row, "column": j and j - 1}
        if not self.notation.has_matrices:  # whose wᵢⱼ would suggest the other way round
            marks["note"] = _("a row for each unit fed")
        return Term(name(l), values[:, 1:], role, marks)

    def inputs_of(self, l: int, e: int) -> Array:
        """a⁽ˡ⁾, with its bias unit if the notation counts one."""
        return self.trace.a[l][e, int(not self.has_bias_column) :]

    @property
    def has_bias_column(self) -> bool:
        return self.notation.bias_column and self.net.bias != "none"

    def step(
        self,
        name: str,
        say: Message,
        symbols: Written,
        numbers: Written,
        figure: Sequence[Matrix | str] | Plot,
        *,
        why: Iterable[Written],
        code: Sequence[Callable[..., Any] | Listing],
        focus: Iterable[Node] = (),
        dropped: Iterable[Node] = (),
        sums: Mapping[Node, float] = {},
        lit: Iterable[Edge] = (),
        labels: Mapping[Edge, float] = {},
        label_digits: int = 3,
        tone: Literal["plain", "delta"] = "plain",
        flow: Literal["forward", "delta", "both"] | None = None,
        asks: Literal["value", "delta", "labels"] | None = None,
        weights: Array | None = None,
        cost: bool = False,
        question: bool = True,
        prediction: Prediction | None = None,
        action: str = "",
    ) -> None:
        """A link can open the step by its `name`. Most options are fields of `Highlights`.

        If the step is a `question`, "predict first" hides its result, and takes an answer to its `prediction`.
        An `action` is a button after its sentence.
        """
        units, edges = self.graph.units, self.graph.edges
        listings = [each if isinstance(each, Listing) else listing(each) for each in code]
        functions = {each.place: each for each in listings}
        self._code |= functions
        shown = Highlights(
            board=len(self._boards) - 1,
            with_value=[units[unit] for unit in self.with_value & units.keys()],
            with_delta=[units[unit] for unit in self.with_delta],
            focus=[units[unit] for unit in focus if unit in units],
            dropped=[units[unit] for unit in dropped if unit in units],
            sums=[(units[unit], compact(z)) for unit, z in sums.items()],
            lit=[edges[edge] for edge in lit or labels],
            labels=[(edges[edge], short(value, label_digits)) for edge, value in labels.items()],
            tone=tone,
            flow=flow,
            asks=asks,
            weights=weights,
            cost=cost,
        )
        source = "\n".join(f"\\[ {latex(line)} \\]" for line in (symbols, numbers))
        reason = "".join(f"<p>{html(part) if isinstance(part, Message) else typeset(part)}</p>" for part in why)
        told = Explanation(
            f"{html(say)} {action}".rstrip(),
            typeset(symbols),
            typeset(numbers),
            source,
            figure,
            [*functions],
            reason,
            prediction and _question(prediction),
        )
        caption = f"{escape(speech(say))} <span class=result>{escape(speech(numbers))}</span>"
        self._steps.append((name + self.suffix, shown, told, caption, question and "class=result" in told.numbers))

    def scene(self) -> Scene:
        names, shown, told, captions, asks = zip(*self._steps, strict=True)
        net = self.graph.net(self.problem, self.links.edit_weight)
        titles = [plain(self.notation.heading(l)) for l in range(1, self.L + 1)]
        return Scene(
            "stepper deep" if self.L > 5 else "stepper tall" if max(self.net.sizes) > 3 else "stepper",
            [
                Diagram("diagram", net, titles, self._boards, shown, self.links.edit_input),
                Story("story", told, self._code),
            ],
            len(names),
            names=names,
            phases=self._phases,
            captions=captions,
            asks=asks,
        )


def _question(prediction: Prediction) -> Question:
    replies = [
        (low, high, outcome == "right", f"{badge(outcome)} <b>{{given}}</b> {html(message)}")
        for low, high, outcome, message in prediction.replies()
    ]
    return Question(html(prediction.asked), replies)
