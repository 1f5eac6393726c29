"""Gathers the steps of a lesson into a scene."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any, Literal, NamedTuple

import numpy as np

from nncore.arrays import Array
from nncore.formulas.html import html, typeset
from nncore.formulas.latex import latex
from nncore.formulas.numbers import short
from nncore.formulas.sentences import Written
from nncore.formulas.speech import speech
from nncore.formulas.text import _
from nncore.messages import Message
from nncore.network import Network
from nncore.problems.problem import Problem
from nncore.scenes.graph import Edge, Graph, Node
from nncore.scenes.panels import Board, Diagram, Explanation, Highlights, Listing, Matrix, Plot, Settings, Story
from nncore.scenes.scene import Phase, Scene
from nncore.scenes.stepper.boards import board
from nncore.scenes.stepper.listing import listing
from nncore.trace import Trace, backprop
from nncore.training.plan import Plan

MOST_UNITS = 6  # in a layer of the diagram


class Links(NamedTuple):
    """The settings by which a page lets the visitor change the problem. Without them, it can only be read."""

    edit_weight: Settings | None = None
    edit_input: Settings | None = None
    iteration: Callable[[int], Settings | None] = lambda updates: None  # to step through the one after so many


class Lesson:
    """One example, `e`, on its way through one network. Steps are added in order, and what they reveal stays."""

    def __init__(self, net: Network, problem: Problem, plan: Plan, example: int, by_unit: bool, links: Links) -> None:
        self.net, self.problem, self.plan, self.by_unit, self.links = net, problem, plan, by_unit, links
        self.trace = trace = backprop(net, *problem.train, plan.lam, plan.penalty)
        self.m, self.L = len(trace.Y), len(net.sizes)
        self.e = e = min(example, self.m) - 1
        interest = {1: np.abs(trace.a[1][e, 1:]), self.L: trace.a[self.L][e] + 2 * trace.Y[e]}
        self.graph = Graph(net.sizes, MOST_UNITS, interest)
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

    def phase(self, name: str) -> None:
        self._phases.append(Phase(name, len(self._steps)))

    def show_example(self, row: int) -> None:
        """From now on, the diagram holds this example's numbers."""
        self.show_board(self.trace, row, row + 1, self.trace.cost, 0)

    def show_board(self, trace: Trace, row: int, example: int, J: float, updates: int) -> None:
        """From now on, the diagram holds this trace's numbers: those after some further `updates`."""
        self._boards.append(board(self.graph, trace, row, example, self.m, J, self.plan.steps + updates, not updates))

    def step(
        self,
        name: str,
        say: Message,
        symbols: Written,
        numbers: Written,
        figure: Sequence[Matrix | str] | Plot,
        *,
        code: Sequence[Callable[..., Any]],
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
        action: str = "",
    ) -> None:
        """A link can open the step by its `name`. Most options are fields of `Highlights`.

        If the step is a `question`, "predict first" hides its result. An `action` is a button after its sentence.
        """
        units, edges = self.graph.units, self.graph.edges
        functions = {f"{function.__module__}.{function.__qualname__}": listing(function) for function in code}
        self._code |= functions
        shown = Highlights(
            board=len(self._boards) - 1,
            with_value=[units[unit] for unit in self.with_value],
            with_delta=[units[unit] for unit in self.with_delta],
            focus=[units[unit] for unit in focus],
            dropped=[units[unit] for unit in dropped],
            sums=[(units[unit], short(z)) for unit, z in sums.items()],
            lit=[edges[edge] for edge in lit or labels],
            labels=[(edges[edge], short(value, label_digits)) for edge, value in labels.items()],
            tone=tone,
            flow=flow,
            asks=asks,
            weights=weights,
            cost=cost,
        )
        lines, source = (
            (typeset(symbols), typeset(numbers)),
            "\n".join(f"\\[ {latex(line)} \\]" for line in (symbols, numbers)),
        )
        told = Explanation(f"{html(say)} {action}".rstrip(), *lines, source, figure, [*functions])
        caption = f"{escape(speech(say))} <span class=result>{escape(speech(numbers))}</span>"
        self._steps.append((name, shown, told, caption, question and "class=result" in told.numbers))

    def scene(self) -> Scene:
        names, shown, told, captions, asks = zip(*self._steps, strict=True)
        net = self.graph.net(self.problem, self.links.edit_weight)
        titles = [_("Layer {l}", l=l) for l in range(1, self.L + 1)]
        return Scene(
            "stepper deep" if self.L > 5 else "stepper",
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
