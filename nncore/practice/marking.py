"""An exercise, and the marking of an answer to it."""

import re
import unicodedata
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from nncore.diagnosis.printout import read_blocks
from nncore.formulas.notation import NOTES
from nncore.formulas.tree import Formula
from nncore.messages import InputError, Message
from nncore.translation import writing

TOLERANCE = 0.002  # three decimals, with room for rounding on the way

SIZES = (2, 2, 1)  # of the network that most exercises are about

Answer = float | tuple[int, int]  # a number or a shape


class Feedback(NamedTuple):
    outcome: Literal["right", "wrong", "unclear"]
    message: Message


@dataclass(frozen=True)
class Exercise:
    question: Message
    givens: list[Formula]
    asked: Formula  # what stands left of the answer
    answer: Answer
    slips: list[tuple[Answer, Message]]  # what known mistakes lead to
    working: list[Formula]  # the rule, and the rule with these numbers
    recalled: list[Formula] = field(default_factory=list)  # earlier exercises' answers, so that this one stands alone
    spot: tuple[int, ...] = ()  # what it is about: the unit (l, i) or the edge (l, i, j)
    layout: tuple[int, ...] | None = None  # for an exercise in counting, which has a network of its own
    in_the_notes: bool = False  # it is about the course's own code, and so in its notation whatever the visitor's

    @property
    def solution(self) -> str:
        return "{} × {}".format(*self.answer) if isinstance(self.answer, tuple) else written(self.answer, 3)

    def locale(self) -> AbstractContextManager[None]:
        """The locale for its formulas."""
        return writing(self.layout or SIZES, **{"notation": NOTES} if self.in_the_notes else {})

    @property
    def is_fair(self) -> bool:
        """Whether the right answer and every slip are far enough apart to be told from each other."""
        answers = [self.answer, *(value for value, _ in self.slips)]
        return all(_gap(one, other) > 3 * TOLERANCE for one, other in combinations(answers, 2))

    def mark(self, text: str) -> Feedback:
        if isinstance(self.answer, tuple):
            if not (shape := re.fullmatch(r"\D*(\d{1,4})[^\d.]+(\d{1,4})\D*", unicodedata.normalize("NFKC", text))):
                return Feedback("unclear", Message("Write the shape as rows × columns, such as 3 × 4 or 3, 4."))
            return self._judge((int(shape[1]), int(shape[2])), 0)
        try:
            (block,) = read_blocks(text)
            (given,), (rounding,) = block.values, block.rounding
        except (InputError, ValueError):
            return Feedback("unclear", Message("Write one number, such as 0.125 or 12."))
        return self._judge(given, 0 if self.layout else rounding)

    def _judge(self, given: Answer, rounding: float) -> Feedback:
        gap = _gap(given, self.answer)
        if gap <= TOLERANCE:
            return Feedback("right", Message("Right: {solution}.", solution=self.solution))
        for value, cause in self.slips:
            if _gap(given, value) <= TOLERANCE:
                return Feedback("wrong", cause)
        if gap <= min(max(rounding, 2.5 * TOLERANCE), 0.05):
            return Feedback("unclear", Message("Close. Keep four decimals while you work, and give three."))
        return Feedback("wrong", Message("That is not it, and it matches no known mistake."))


def written(value: float, decimals: int = 4) -> str:
    """With a true minus sign. A round number stays short."""
    return (f"{value:g}" if round(value, 2) == value else f"{value:z.{decimals}f}").replace("-", "−")


def _gap(one: Answer, other: Answer) -> float:
    return float(np.abs(np.subtract(one, other)).max())
