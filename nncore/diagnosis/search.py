"""The fewest mistakes that give a caller's numbers. Each is tried by working its gradient out."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from nncore.conventions import NOTES
from nncore.diagnosis.comparison import Comparison, Spot
from nncore.diagnosis.cost_slips import SLIPS, WRONG_AXIS
from nncore.diagnosis.imitation import ONWARD, RIGHT, Fault, Layer, Rules, layers
from nncore.diagnosis.mistakes import MISTAKES
from nncore.diagnosis.readings import Reading, Style

MOST_MISTAKES = 2
MOST_CASES = {1: 120, 2: 12}  # in which so many mistakes are looked for: the plainest
EVIDENCE = 3  # digits that have to agree, beyond those that fix a fitted factor


class Cost(NamedTuple):
    """The caller's J."""

    value: float
    tolerance: float

    def equals(self, J: float) -> bool:
        return abs(J - self.value) <= self.tolerance


class Case(NamedTuple):
    """A whole reading, and what would be wrong under it."""

    comparison: Comparison
    style: Style
    slips: tuple[str, ...] = ()  # outside the backward pass
    faults: tuple[Fault, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return *self.slips, *(fault.name for fault in self.faults)

    @property
    def J(self) -> float:
        return sum(self.comparison.reading.terms(self.style.weighting)[:2])


class Suspect(NamedTuple):
    name: str
    rules: Rules  # of a fitted form: with the factor 1
    fitted: Callable[[float], Rules] | None = None
    l: int | None = None


SUSPECTS = [
    *(Suspect(name, rules) for name, each in MISTAKES.items() for rules in each.forms if "order" not in rules),
    *(Suspect(name, form(1), form) for name, each in MISTAKES.items() for form in each.fitted),
]

_LAST_SUMS = [  # every way to make the last layer's Δ
    Fault("", {"output_error": error, "weight_sum": summed})
    for error, summed in product(
        *(
            [RIGHT[rule], *(each.rules[rule] for each in SUSPECTS if rule in each.rules)]
            for rule in ("output_error", "weight_sum")
        )
    )
]


def last_layer_gap(comparison: Comparison, styles: Sequence[Style]) -> float:
    """How far the last layer's weight gradient is from any mix of a Δ, right or wrong, and the weights themselves.

    Up to 1, the reading could be the caller's. That needs no convention, and rules out nearly all the others.
    """
    reading, kept = comparison.reading, comparison.reading.forward.kept
    if "sums" not in kept:
        kept["sums"] = np.stack([_last(reading, styles[0], [fault]).weight_sum.ravel() for fault in _LAST_SUMS])
    last, rests = _last(reading, styles[0], []), []
    theirs, _ours, tolerance = comparison.pair(last, "W")
    for penalty in {style.weighting.penalty for style in styles}:
        pull = penalty.slope(last.W).ravel()
        target, sums = (
            each - np.multiply.outer(each @ pull / (pull @ pull or 1), pull) for each in (theirs.ravel(), kept["sums"])
        )
        shares = np.nan_to_num(sums @ target / np.square(sums).sum(axis=1))
        rests.append(np.fmin.reduce(np.linalg.norm(target - shares[:, np.newaxis] * sums, axis=1)))
    return float(np.nan_to_num(min(rests) / (np.linalg.norm(tolerance) or 1e-300), nan=np.inf))


def fitting(reading: Reading, styles: Sequence[Style], cost: Cost | None) -> Iterator[tuple[Style, tuple[str, ...]]]:
    """Each style that gives the caller's J, with the slip that it takes, if any."""
    for style in styles:
        if cost is None or cost.equals(sum((terms := reading.terms(style.weighting))[:2])):
            yield style, ()
        elif not style.weighting.with_biases:
            slips = (each for each in SLIPS if style.convention.decay == NOTES.decay or not each.needs_m)
            yield from ((style, (slip.name,)) for slip in slips if cost.equals(slip.J(terms)))


def case_of(comparison: Comparison, style: Style, slips: tuple[str, ...]) -> Case:
    known = (WRONG_AXIS,) * comparison.reading.has_wrong_axis + ("row-major",) * comparison.is_transposed
    return Case(comparison, style, known + slips)


def with_implied_penalty(comparison: Comparison, style: Style) -> Style:
    """For a caller who has a penalty, and has not said so."""
    last = _last(comparison.reading, style, [])
    theirs, ours, _tolerance = comparison.pair(last, "W")
    decay = max(0.0, float(np.nan_to_num(((theirs - ours) * last.W).sum() / (last.W**2).sum()))) * (last.W.size > 1)
    return Style(style.weighting._replace(decay=decay), style.convention, decay * last.a.shape[1], style.departures + 1)


def explained(cases: Sequence[Case], count: int, progress: Callable[[float], object]) -> list[Case]:
    """Those in which just `count` mistakes give the caller's numbers."""
    cases = sorted((case for case in cases if len(case.slips) <= count), key=lambda case: case.style.departures)
    found, searched = [], 0
    for at, case in enumerate(cases):
        more = count - len(case.slips)
        searched += more == count
        if more < max(count, 1) or searched <= MOST_CASES[count]:
            spot = case.comparison.first_mismatch(case.style.weighting)
            tick = _ticker(progress, at / len(cases))
            found += [
                case._replace(faults=each) for each in _search(case, (), (), spot, more, tick) if len(each) == more
            ]
    return found


def best(cases: Sequence[Case]) -> list[Case]:
    """One for each set of names that remains. A mistake that needs a fitted factor gives way to one that does not."""

    def rank(case: Case) -> tuple[int, int]:
        return case.names.count("scaled"), sum(fault.factor is not None for fault in case.faults)

    least, by_names = min(map(rank, cases)), dict[frozenset[str], Case]()
    for case in sorted(cases, key=lambda case: sum(fault.l is not None for fault in case.faults)):
        if rank(case) == least:
            by_names.setdefault(frozenset(case.names), case)
    return list(by_names.values())


def _ticker(progress: Callable[[float], object], share: float) -> Callable[[], object]:
    return lambda: progress(share)


def _search(
    case: Case,
    settled: tuple[Fault, ...],
    pending: tuple[Suspect, ...],
    spot: Spot | None,
    more: int,
    tick: Callable[[], object],
) -> Iterator[tuple[Fault, ...]]:
    """`spot` is the first array that the `settled` faults leave wrong. The `pending` have not mended it alone."""
    if spot is None:
        yield settled
    if spot is None or not more:
        return
    chosen: list[Fault | Suspect] = [*settled, *pending]
    taken = {rule for each in chosen for rule in each.rules}
    for suspect in _suspects(spot[0], len(case.comparison.gradient.sizes) - 1):
        is_new = taken.isdisjoint(suspect.rules) and all(suspect.name != each.name for each in chosen)
        if not is_new or (pending and (suspect.l or suspect.name < pending[0].name)):
            continue
        tick()
        faults = _fitted(case, settled, (*pending, suspect), spot[0])
        after = spot if faults is None else case.comparison.first_mismatch(case.style.weighting, faults)
        if faults is not None and (after is None or _order(after) > _order(spot)):
            yield from _search(case, faults, (), after, more - 1, tick)
        if after and after[0] == spot[0] and not suspect.l:
            yield from _search(case, settled, (suspect,), spot, more - 1, tick)


def _order(spot: Spot) -> tuple[int, bool]:
    return -spot[0], spot[1] == "W"


@cache
def _suspects(l: int, last: int) -> list[Suspect]:
    """Those that can spoil the gradient of Θ⁽ˡ⁾: everywhere, or in one layer alone."""
    onward = [each for each in SUSPECTS if ONWARD & {*each.rules} and l < last]
    here = [
        each for each in SUSPECTS if ONWARD.isdisjoint(each.rules) and (l == last or "output_error" not in each.rules)
    ]
    confined = [each._replace(l=l + 1) for each in onward if last > 2]
    confined += [each._replace(l=l) for each in here if last > 1 and "output_error" not in each.rules]
    return [*onward, *here, *confined]


def _fitted(case: Case, settled: tuple[Fault, ...], suspects: Sequence[Suspect], l: int) -> tuple[Fault, ...] | None:
    """The suspects as faults. A factor is chosen to suit Θ⁽ˡ⁾'s gradient, which then has to bear it out."""
    faults = (*settled, *(Fault(each.name, each.rules, each.l) for each in suspects if not each.fitted))
    forms = [(each, each.fitted) for each in suspects if each.fitted]
    if len(forms) != 1:
        return None if forms else faults
    ((suspect, form),), comparison = forms, case.comparison

    def at(factor: float) -> Layer:
        tried = (*faults, Fault(suspect.name, form(factor), suspect.l))
        return next(each for each in layers(comparison.reading.forward, case.style.weighting, tried) if each.l == l)

    without, with_one, columns = at(0), at(1), []
    for part in comparison.parts:
        theirs, base, tolerance = comparison.pair(without, part)
        columns.append(
            [each.ravel() for each in (theirs - base, comparison.pair(with_one, part).ours - base, tolerance)]
        )
        if np.count_nonzero(columns[0][1]) > 8:
            break
    wanted, response, tolerance = np.hstack(columns)
    factor = float(np.nan_to_num(wanted @ response / (response @ response)))
    digits = np.log10(np.maximum(np.abs(factor * response) / np.maximum(tolerance, 1e-300), 1))
    return (
        (*faults, Fault(suspect.name, form(factor), suspect.l, factor))
        if digits.sum() - digits.max() >= EVIDENCE
        else None
    )


def _last(reading: Reading, style: Style, faults: Sequence[Fault]) -> Layer:
    return next(layers(reading.forward, style.weighting, faults))
