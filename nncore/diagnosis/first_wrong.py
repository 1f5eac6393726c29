"""The first of a caller's arrays that is wrong, in the order in which their code made them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nncore.arrays import Array
from nncore.diagnosis.comparison import Pair, Precision
from nncore.diagnosis.imitation import layers
from nncore.diagnosis.printout import Block
from nncore.diagnosis.readings import Reading
from nncore.diagnosis.search import Case, Cost

KINDS = {  # of intermediate array, and the names that people give them
    "z": r"(?i:zs?|net|sums?)",
    "a": r"(?i:as?|h|activations?)",
    "delta": r"(?i:d_?zs?|δ)|deltas?|d",
    "back": r"(?i:d_?a)",
}
INTERMEDIATE = re.compile(rf"(?:{'|'.join(KINDS.values())})_?(?:\[?\d+\]?|L)")


class Place(NamedTuple):
    kind: str  # one of `KINDS`; "J"; or "W" or "b" for a part of the gradient
    l: int = 0  # as the notes count


class Evidence(NamedTuple):
    place: Place
    pair: Pair  # an intermediate array's is the caller's way round
    name: str = ""  # the caller's, if it has one


def placed(cache: Sequence[Block], sizes: Sequence[int], m: int, from_zero: bool) -> dict[Place, Block]:
    """Layers may be counted from 0, from 1 or by a list. Shapes decide, and then the style of the weights."""
    found: dict[Place, Block] = {}
    for kind, pattern in KINDS.items():
        named = {at[1]: each for each in cache if (at := re.fullmatch(rf"(?:{pattern})_?\[?(\d+|L)\]?", each.name))}
        options = []
        for offset in (1, 0, 2) if from_zero else (0, 1, 2):
            places = {len(sizes) if number == "L" else int(number) + offset: each for number, each in named.items()}
            options.append({l: each for l, each in places.items() if _fits(each, sizes, l, m, kind)})
        found |= {Place(kind, l): each for l, each in max(options, key=len).items() if l > 1}
    return found


def _fits(block: Block, sizes: Sequence[int], l: int, m: int, kind: str) -> bool:
    if not (kind != "a" and kind != "back") < l <= len(sizes) or not block.shape:
        return False
    return any(sorted(block.shape) == sorted((units, m)) for units in (sizes[l - 1], sizes[l - 1] + 1))


def forward_evidence(reading: Reading, cache: dict[Place, Block], precision: Precision) -> Iterator[Evidence]:
    f = reading.forward
    for l in f.z:
        for place, ours in [(Place("z", l), f.z[l]), (Place("a", l), f.a[l][l < len(f.a) :])]:
            if place in cache:
                yield Evidence(place, _beside(cache[place], ours, precision), cache[place].name)


def backward_evidence(case: Case, cache: dict[Place, Block]) -> Iterator[Evidence]:
    """Under the case's faults. δ may have the 1/m in it, but then in every layer."""
    comparison, weighting, factors = case.comparison, case.style.weighting, [1, 1 / case.style.weighting.m]
    for layer in layers(comparison.reading.forward, weighting, case.faults):
        doubt = comparison.doubt(layer)
        steps = [("back", layer.above.carried)] if layer.above else []
        for place, ours in ((Place(kind, layer.l + 1), ours) for kind, ours in [*steps, ("delta", layer.delta)]):
            if place in cache:
                pairs = {
                    each: _beside(cache[place], ours * each, comparison.precision, each, doubt) for each in factors
                }
                factors = [min(factors, key=lambda each: pairs[each].gap)]
                yield Evidence(place, pairs[factors[0]], cache[place].name)
        yield from (Evidence(Place(part, layer.l), comparison.pair(layer, part)) for part in comparison.parts[::-1])


def cost_evidence(case: Case, cost: Cost | None) -> Iterator[Evidence]:
    if cost:
        yield Evidence(Place("J"), Pair(*(np.array([[each]]) for each in (cost.value, case.J, cost.tolerance))), "J")


def evidence_of(case: Case, cache: dict[Place, Block], cost: Cost | None) -> Iterator[Evidence]:
    yield from forward_evidence(case.comparison.reading, cache, case.comparison.precision)
    yield from cost_evidence(case, cost)
    yield from backward_evidence(case, cache)


def likeliest[T](options: Sequence[T], evidence: Callable[[T], Iterator[Evidence]]) -> list[T]:
    """Those that agree with the caller for longest, and where none does, come nearest."""
    running = [(option, evidence(option)) for option in options]
    while len(running) > 1:
        found = [next(each, None) for _option, each in running]
        if not any(found):
            break
        gaps = [0 if each is None or each.pair.agrees else each.pair.gap + 1e-300 for each in found]
        running = [each for each, gap in zip(running, gaps, strict=True) if gap <= min(gaps) * (1 + 1e-9)]
    return [option for option, _evidence in running]


def _beside(block: Block, right: Array, precision: Precision, scale: float = 1, doubt: Array | None = None) -> Pair:
    """Either way round, and with or without the bias unit."""
    theirs, rounding, pairs = block.matrix(), block.rounding.reshape(block.matrix().shape), []
    unsure = np.zeros(right.shape) if doubt is None else doubt * scale
    for ours, kinks in [(right, unsure), (right.T, unsure.T)]:
        for kept in (np.s_[:, :], np.s_[1:], np.s_[:, 1:], np.s_[:-1], np.s_[:, :-1]):
            if theirs[kept].shape == ours.shape:
                slack = precision.relative * np.abs(ours) + 30 * precision.absolute * np.abs(ours).max(
                    initial=scale / 30
                )
                pairs.append(Pair(theirs[kept], ours, rounding[kept] + slack + kinks))
    return min(pairs, key=lambda pair: pair.gap, default=Pair(theirs, theirs, rounding))
