"""What `diagnose` found."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from nncore.arrays import Array, Examples
from nncore.diagnosis.gradcheck import GradientCheck
from nncore.display import Summarised
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.text import plain
from nncore.messages import Message
from nncore.network import Network
from nncore.translation import writing


class Finding(NamedTuple):
    name: str
    what: Message  # with its layer and its factor, if it has them
    fix: Message | None  # a mistake in J has none


class Difference(NamedTuple):
    """An array that is wrong, the caller's way round."""

    name: str
    theirs: Array
    right: Array
    wrong: Array  # for each entry
    step: str  # of the stepper, at which it is worked out


@dataclass(frozen=True, repr=False)
class Report(Summarised):
    passed: bool  # whether the gradient, and J if it was given, agree with a reading
    outcome: Literal["right", "wrong", "unclear"]
    headline: Message
    reading: Message
    findings: list[Finding]
    candidates: list[tuple[str, ...]]  # if several sets of mistakes fit, and so none is named
    advice: list[Message]
    difference: Difference | None
    check: GradientCheck  # the caller's gradient as Θ has it, beside the right one
    notation: str  # the one nearest to the caller's

    @property
    def mistakes(self) -> list[str]:
        return [each.name for each in self.findings]

    @property
    def first_wrong(self) -> str | None:
        return self.difference and self.difference.name

    @property
    def network(self) -> Network:
        return self.check.network

    @property
    def examples(self) -> Examples:
        return self.check.examples

    def link(self, notation: str | None = None) -> str:
        """The path that opens the stepper at the step that went wrong. The network has to fit the app's editor."""
        from nncore.solutions.solution import worked_solution  # which takes a moment to import

        solution = worked_solution(self.network, *self.examples, self.check.lam, notation=notation or self.notation)
        return solution.link() + (f"&step={self.difference.step}" if self.difference else "")

    def __repr__(self) -> str:
        found = [part for each in self.findings for part in (each.what, each.fix) if part]
        with writing(self.network.sizes, notation=NOTATIONS[self.notation]):
            return "\n".join(map(plain, [self.headline, *found, *self.advice, self.reading]))
