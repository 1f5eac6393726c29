"""Which reading of a caller's numbers to believe: the one that needs the fewest mistakes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nncore.diagnosis import search
from nncore.diagnosis.comparison import Comparison
from nncore.diagnosis.first_wrong import Evidence, Place, evidence_of, forward_evidence, likeliest, placed
from nncore.diagnosis.imitation import Fault
from nncore.diagnosis.mistakes import MISTAKES
from nncore.diagnosis.printout import Block
from nncore.diagnosis.readings import Kind, Reading, Style, styles_of
from nncore.diagnosis.search import Case, Cost

STAGES = [(0.2, 0.1), (0.3, 0.2), (0.5, 0.45)]  # of the work, in which to look for 0, 1 and 2 mistakes


class Outcome(NamedTuple):
    right: Case  # the reading, with no mistake in it
    explanations: list[Case]  # none if nothing known gives the caller's numbers
    lookalikes: list[Case]  # mistakes that would give the same numbers as a right gradient, under another J
    evidence: list[Evidence]  # in the order in which the arrays were made
    cache: Sequence[Block]
    hides_slopes: bool = False  # z is so near 0 that a mistake in g′ would pass too


class Judge:
    def __init__(
        self, lam: float, kind: Kind, cost: Cost | None, cache: Sequence[Block], progress: Callable[[float], object]
    ) -> None:
        self.lam, self.kind, self.cost, self.cache, self.progress = lam, kind, cost, cache, progress
        self.options: dict[Reading, list[Comparison]] = {}
        self.cases: list[Case] = []  # that give the caller's J, and could give their last layer's gradient
        self._gaps: dict[Comparison, float] = {}
        self._placed: dict[object, dict[Place, Block]] = {}

    def consider(self, options: dict[Reading, list[Comparison]]) -> None:
        self.options |= options
        self.cases += self._cases(options, self.cost)

    def right(self) -> list[Case]:
        return self._explained(self.cases, 0)

    def outcome(self) -> Outcome:
        if right := self.right():
            plain = [case for case in self.cases if not (self.cost or case.style.departures)]
            alike = [
                case for case in self._explained(plain, 1) if all(each[2:] == (None, None) for each in case.faults)
            ]
            return self._of(right[:1], alike)._replace(hides_slopes=any(map(_hides_slopes, self.cases)))
        for count in range(1, len(STAGES)):
            if found := self._explained(self.cases, count):
                return self._of(self._likeliest(search.best(found)))
            if count == 1 and (found := self._explained(list(self._with_implied_penalty()), 0)):
                return self._of(found[:1])
        if self.cost and (found := self._explained(self._cases(self.options, None), 0)):
            return self._of(found[:1])  # J is wrong, in some unknown way
        return self._of([self._nearest()])._replace(explanations=[])

    def _styles(self, reading: Reading) -> list[Style]:
        return styles_of(*reading.forward.y.shape, reading.half, self.lam, self.kind, bool(self.cost))

    def _is_possible(self, comparison: Comparison) -> bool:
        if comparison not in self._gaps:
            self._gaps[comparison] = search.last_layer_gap(comparison, self._styles(comparison.reading))
        return self._gaps[comparison] <= 1

    def _cases(self, options: dict[Reading, list[Comparison]], cost: Cost | None) -> list[Case]:
        found = []
        for reading, comparisons in options.items():
            if fits := list(search.fitting(reading, self._styles(reading), cost)):
                found += [search.case_of(each, *fit) for each in comparisons if self._is_possible(each) for fit in fits]
        return found

    def _with_implied_penalty(self) -> Iterator[Case]:
        for comparison, style, *_rest in [] if self.lam else self._cases(self.options, None):
            styles = [search.with_implied_penalty(comparison, style)]
            yield from (
                search.case_of(comparison, *fit) for fit in search.fitting(comparison.reading, styles, self.cost)
            )

    def _explained(self, cases: list[Case], count: int) -> list[Case]:
        start, length = STAGES[count]
        return search.explained(cases, count, lambda share: self.progress(start + length * share))

    def _arrays(self, reading: Reading) -> dict[Place, Block]:
        key = reading.weights.sizes, reading.data.x.shape[1], not reading.weights.arrangement.is_packed
        if key not in self._placed:
            self._placed[key] = placed(self.cache, *key)
        return self._placed[key]

    def _likeliest(self, cases: list[Case]) -> list[Case]:
        return likeliest(cases, lambda case: evidence_of(case, self._arrays(case.comparison.reading), None))

    def _nearest(self) -> Case:
        """For numbers that nothing explains."""
        readings = likeliest(
            [each for each in self.options if not each.has_wrong_axis],
            lambda each: forward_evidence(each, self._arrays(each), self.options[each][0].precision),
        )
        fits = {each: [*search.fitting(each, self._styles(each), self.cost)] for each in readings}
        styles = {each: [style for style, slips in fits[each] if not slips] for each in readings}
        if not any(styles.values()):
            styles = {each: self._styles(each) for each in readings}
        options = [
            each for reading in readings if styles[reading] for each in self.options[reading] if not each.is_transposed
        ]
        cases = [Case(each, style) for each in options if self._is_possible(each) for style in styles[each.reading]]
        return self._likeliest(cases or [Case(each, styles[each.reading][0]) for each in options])[0]

    def _of(self, cases: list[Case], lookalikes: Sequence[Case] = ()) -> Outcome:
        right, reading = cases[0]._replace(faults=()), cases[0].comparison.reading
        if reading.has_wrong_axis:
            siblings = (each for each in self.options if each.forward.z is reading.forward.z)
            reading = next(each for each in siblings if each.forward.cost.name == "softmax")
            right = right._replace(comparison=replace(right.comparison, reading=reading))
        return Outcome(
            right, cases, list(lookalikes), list(evidence_of(right, self._arrays(reading), self.cost)), self.cache
        )


def _hides_slopes(case: Case) -> bool:
    is_curved = any(each.name in ("sigmoid", "tanh") for each in case.comparison.reading.forward.hidden.values())
    faults = [Fault(name, MISTAKES[name].forms[0]) for name in ("derivative-missing", "derivative-formula-on-z")]
    return (
        is_curved
        and not case.slips
        and any(not case.comparison.first_mismatch(case.style.weighting, [each]) for each in faults)
    )
