"""An exercise, and the marking of an answer to it."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from nncore.formulas.arithmetic import calculate
from nncore.formulas.notation import NOTES
from nncore.formulas.text import plain
from nncore.formulas.tree import Formula, Number
from nncore.messages import InputError, Message
from nncore.problems.typed_numbers import read_number
from nncore.translation import Locale, locale, using, writing

LETTERS = "ABCDE"
Answer = float | tuple[int, int] | str  # a number, a shape, or the letter of an option
Outcome = Literal["right", "follow-through", "slip", "wrong", "unreadable", "blank"]


class Slip(NamedTuple):
    """What a known mistake leads to."""

    name: str
    value: Answer
    cause: Message


class Feedback(NamedTuple):
    outcome: Outcome
    message: Message
    slip: str = ""
    is_close: bool = False  # wrong, but perhaps only by rounding


@dataclass(frozen=True)
class Exercise:
    question: Message
    givens: Sequence[Formula]
    asked: Formula  # what stands left of the answer
    answer: Answer
    slips: Sequence[Slip]
    rule: Formula | None = None
    line: Callable[..., Formula] | None = None  # the rule with these numbers, given the `recalled` ones
    recalled: Mapping[str, tuple[Formula, float]] = field(default_factory=dict)  # other topics' answers that it uses
    follow: Callable[..., float] | None = None  # the answer from those, if the line is not all of the work
    options: Sequence[Message] = ()
    decimals: int | None = 3  # None for a count
    spot: tuple[int, ...] = ()  # what it is about: the unit (l, i) or the edge (l, i, j)
    step: str = ""  # at which a stepper works it out, as a path and the step's name
    layout: tuple[int, ...] | None = None  # for an exercise in counting, which has a network of its own
    in_the_notes: bool = False  # it is about the course's own code, and so in its notation whatever the visitor's
    posed_in: Locale = field(default_factory=locale)

    @property
    def solution(self) -> str:
        return self.written(self.answer)

    def written(self, answer: Answer) -> str:
        if isinstance(answer, tuple | str):
            return answer if isinstance(answer, str) else "{} × {}".format(*answer)
        return written(answer, self.decimals or 0)

    def given(self, value: float) -> Number:
        """With a decimal more than is asked for."""
        return Number(float(value), written(value, (self.decimals or 0) + 1))

    @property
    def working(self) -> list[Formula]:
        numbers = [self.given(value) for _name, value in self.recalled.values()]
        with using(self.posed_in):
            return [*filter(None, [self.rule, self.line and self.line(*numbers)])]

    def locale(self) -> AbstractContextManager[None]:
        """The locale for its formulas."""
        return writing(self.layout, **{"notation": NOTES} if self.in_the_notes else {})

    def tolerance(self, value: Answer) -> float:
        """Rounding of the result, and up to 1% for rounding on the way, within two units of the last decimal."""
        if isinstance(value, tuple | str) or self.decimals is None:
            return 0
        return 10**-self.decimals * max(0.6 + min(10 * abs(value), 1.4), 0.7 * abs(value))

    @cached_property
    def telling_slips(self) -> list[Slip]:
        """Those whose result could be neither the right answer nor another slip's."""

        def is_near(one: Answer, other: Answer) -> bool:
            return gap(one, other) <= 1.5 * (self.tolerance(one) + self.tolerance(other))

        slips = [
            each for each in self.slips if not is_near(each.value, self.answer) and gap(each.value, each.value) == 0
        ]
        return [
            each
            for at, each in enumerate(slips)
            if not any(
                is_near(each.value, other.value) and (other.name != each.name or k < at)
                for k, other in enumerate(slips)
                if k != at
            )
        ]

    @cached_property
    def right_answers(self) -> list[Answer]:
        """The exact one, and those that come of using the earlier ones as they were rounded."""
        rounded = {topic: round(value, self.decimals or 0) for topic, (_name, value) in self.recalled.items()}
        return [self.answer, *self._carried(rounded)]

    def read(self, text: str) -> Answer | None:
        text = unicodedata.normalize("NFKC", text).strip()
        if self.options:
            named = {plain(option).casefold(): letter for letter, option in zip(LETTERS, self.options, strict=False)}
            letter = re.fullmatch(r"\(?([a-z])(?:[).:、].*)?", text.casefold())
            found = named.get(text.casefold().replace("-", "−")) or (letter and letter[1].upper())
            return found if found in named.values() else None
        if isinstance(self.answer, tuple):
            shape = re.fullmatch(r"\D*(\d{1,4})[^\d.]+(\d{1,4})\D*", text)
            return shape and (int(shape[1]), int(shape[2]))
        with suppress(InputError):  # no answer reaches a thousand, so a comma is a decimal one
            return read_number(re.split("[=≈~]", text)[-1].replace(",", ".").strip("' "))
        return None

    def mark(self, text: str, earlier: Mapping[str, float] = {}, wrong: Sequence[str] = ()) -> Feedback:
        """`earlier` are the student's answers to other topics, of which some may be `wrong`."""
        if not text.strip():
            return Feedback("blank", Message("No answer."))
        if (given := self.read(text)) is None:
            if self.options:
                return Feedback("unreadable", Message("Write the letter of your choice."))
            if isinstance(self.answer, tuple):
                return Feedback("unreadable", Message("Write the shape as rows × columns, such as 3 × 4 or 3, 4."))
            return Feedback("unreadable", Message("Write one number, such as 0.125 or 12."))

        def gives(value: Answer) -> bool:
            return gap(given, value) <= self.tolerance(value)

        sound = {topic: value for topic, value in earlier.items() if topic not in wrong}
        if gives(self.answer) or any(map(gives, [*self.right_answers, *self._carried(sound)])):
            return Feedback("right", Message("Right: {solution}.", solution=self.solution))
        if wrong and any(map(gives, self._carried(earlier))):
            return Feedback("follow-through", Message("Right, given your earlier answer."))
        if slip := next((each for each, value in self._slipped(sound) if gives(value)), None):
            return Feedback("slip", slip.cause, slip.name)
        if isinstance(given, float) and self.decimals and self._is_close(given):
            advice = Message(
                "Close. Keep {more} decimals while you work, and give {count}.",
                more=self.decimals + 1,
                count=self.decimals,
            )
            return Feedback("wrong", advice, is_close=True)
        return Feedback("wrong", Message("That is not it, and it matches no known mistake."))

    def _slipped(self, sound: Mapping[str, float]) -> Iterator[tuple[Slip, Answer]]:
        """What each slip gives: exactly, and then moved as far as the student's own rounding moves the answer."""
        yield from ((each, each.value) for each in self.telling_slips)
        for carried, each in product(self._carried(sound), self.telling_slips):
            if isinstance(each.value, float) and isinstance(self.answer, float):
                yield each, each.value + carried - self.answer

    def _is_close(self, given: float) -> bool:
        is_rounded = any(
            gap(given, self.answer) <= 0.5 * 10**-count and round(given, count) == given for count in (1, 2, 3)
        )
        return (is_rounded and bool(given)) or gap(given, self.answer) <= 2.5 * self.tolerance(self.answer)

    def _carried(self, theirs: Mapping[str, float]) -> list[float]:
        """The answers that come of using any of these in the place of the true ones."""
        found = []
        if self.line and theirs.keys() & self.recalled.keys():
            choices = [{value, theirs.get(topic, value)} for topic, (_name, value) in self.recalled.items()]
            for values in product(*choices):
                with np.errstate(all="ignore"), suppress(InputError), using(self.posed_in):
                    found.append(
                        self.follow(*values) if self.follow else float(calculate(self.line(*map(self.given, values))))
                    )
        return list(filter(math.isfinite, found))  # h = 0 gives J = ∞, within whose tolerance is every number


def written(value: float, decimals: int = 4) -> str:
    """With a true minus sign. A round number stays short."""
    return (f"{round(value, 2):zg}" if abs(round(value, 2) - value) < 1e-12 else f"{value:z.{decimals}f}").replace(
        "-", "−"
    )


def gap(one: Answer, other: Answer) -> float:
    return float(one != other) if isinstance(one, tuple | str) or isinstance(other, tuple | str) else abs(one - other)
