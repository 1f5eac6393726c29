"""From what a diagnosis found to its report: the verdict, how the numbers were read, and what to do next."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from typing import Any, Literal

import numpy as np

from nncore.arrays import Examples
from nncore.diagnosis.comparison import COLUMNS, DOUBLE
from nncore.diagnosis.cost_slips import COST_MISTAKES
from nncore.diagnosis.first_wrong import Evidence
from nncore.diagnosis.gradcheck import GradientCheck
from nncore.diagnosis.imitation import ONWARD, Fault
from nncore.diagnosis.judge import Outcome
from nncore.diagnosis.mistakes import MISTAKES
from nncore.diagnosis.readings import Kind
from nncore.diagnosis.report import Difference, Finding, Report
from nncore.diagnosis.search import Case
from nncore.formulas.numbers import num
from nncore.messages import Message
from nncore.unroll import layout_name, places, roll


def report_of(outcome: Outcome, kind: Kind, words: Collection[str], second_column: bool) -> Report:
    right, explanations = outcome.right, outcome.explanations
    check, wrong = _check(outcome), [each for each in outcome.evidence if not each.pair.agrees]
    is_blurred = right.comparison.is_blurred(right.style.weighting)
    J = next((each for each in wrong if each.place.kind == "J"), None)
    passed = bool(explanations) and not explanations[0].names and not J
    is_named = len(explanations) == 1 and not (is_blurred and len(explanations[0].names) > 1)
    findings = list(_findings(explanations[0])) if is_named else []
    candidates = [each.names for each in explanations if not is_named]
    first = None if passed or not wrong else wrong[0]

    verdict: Literal["right", "wrong", "unclear"]
    advice: list[Message] = []
    if passed:
        verdict, headline, advice = _passing(outcome, is_blurred)
    elif not findings and _is_saturated(right):
        verdict, headline = "unclear", Message("The outputs are saturated, so this cannot be judged")
        advice = [Message("They round to 0 or 1, where libraries clip. Scale the inputs, or use smaller weights.")]
    elif [each.name for each in findings] == ["sign-flipped"] and not right.style.lam:
        verdict, headline = (
            "unclear",
            Message("This is the gradient with the opposite sign: right if your update adds it"),
        )
    elif J and check.passed:
        verdict, headline = "wrong", Message("The gradient is right, but {J} is wrong")
    elif not explanations and (doubt := _doubt(outcome, kind, wrong)):
        verdict, headline, advice = "unclear", Message("This could not be matched to a network"), [doubt]
    else:
        verdict, name = "wrong", _name(right, first) if first else ""
        headline = Message("It first goes wrong in {name}", name=name) if name else Message("The gradient is wrong")
        advice = list(_next_steps(outcome, first, candidates, is_blurred))
    if J and verdict == "wrong":
        theirs, ours = (float(each[0, 0]) for each in J.pair[:2])
        advice.insert(0, Message("{J} should be {cost:.6f}, not {given:.7g}.", cost=ours, given=theirs))
        advice[1:1] = [Message("Look for log(0) or a division by zero.")] * (not np.isfinite(theirs))
    if second_column:
        advice.append(Message("Of the two columns, the right one was taken as your gradient, as the course prints it."))
    if outcome.cache and all(each.place.kind in "JWb" for each in outcome.evidence):
        advice.append(Message("No intermediate array could be placed. Name them as in Z1, A1, dZ1, or z2, a2, delta2."))
    difference, reading = first and _difference(right, first), _reading(right, words)
    if verdict == "unclear" and not explanations:
        reading = Message("Only a guess: {reading}", reading=reading)
    return Report(
        passed,
        verdict,
        headline,
        reading,
        findings,
        candidates,
        advice,
        difference,
        check,
        _notation(right),
    )


def _check(outcome: Outcome) -> GradientCheck:
    comparison, style = outcome.right[:2]
    reading, theirs = comparison.reading, comparison.gradient.values
    if comparison.is_transposed:  # as the update would take it
        held, meant = (each.arrangement.parts(each.sizes) for each in (comparison.gradient, reading.weights))
        theirs = np.zeros(len(theirs))
        theirs[np.concatenate([part.positions.ravel() for part in meant])] = comparison.gradient.values[
            np.concatenate([part.positions.ravel() for part in held])
        ]
    ours, tolerance = np.zeros((2, len(theirs)))
    for (kind, l), pair, _name in (each for each in outcome.evidence if each.place.kind in COLUMNS):
        for whole, part in [(ours, pair.ours), (tolerance, pair.tolerance)]:
            roll(whole, reading.weights.sizes)[l - 1][COLUMNS[kind]] = part
    kept = np.flatnonzero(places(reading.weights.sizes)[:, 2] >= ("b" not in comparison.parts))
    never = np.zeros(len(kept), bool)
    return GradientCheck(
        reading.network(style.convention),
        Examples(reading.data.x.T, reading.data.y.T),
        style.lam,
        style.weighting.penalty.name,
        *(kept, ours[kept], theirs[kept], tolerance[kept], never, never, ours[kept]),
    )


def _passing(outcome: Outcome, is_blurred: bool) -> tuple[Literal["right", "unclear"], Message, list[Message]]:
    right, advice = outcome.right, []
    gradient, has_cost = right.comparison.gradient, any(each.place.kind == "J" for each in outcome.evidence)
    if outcome.hides_slopes and not is_blurred:
        hint = Message("These weights are so small that a mistake in {g′} would not show. Try weights of about ±1.")
        return "unclear", Message("Nothing is off, but not every layer can be judged"), [hint]
    if is_blurred:
        hint = (
            Message("Print more digits: format long in Octave or MATLAB, grad.tolist() in NumPy.")
            if gradient.rounding.max() > 1e-7
            else Message(
                "A layer's gradient is about 0 here, which would hide a mistake. Try random weights of about ±1."
            )
        )
        return "unclear", Message("Nothing is off, but not every layer can be judged"), [hint]
    for case in {case.names: case for case in outcome.lookalikes}.values():
        other = Message(
            "A mistake would look the same if you meant {cost}: {what}.", cost=_cost(case), what=_what(case.names)
        )
        advice.append(other)
    if advice:
        advice.append(Message("Give your {J} to decide."))
    if gradient.is_flat and not gradient.arrangement.transposed and not right.comparison.reading.weights.is_flat:
        advice.append(
            Message("Your θ has to be unrolled by rows too. If it is by columns, as in Octave, this is a mistake.")
        )
    if right.style.weighting.with_biases:
        advice.append(
            Message("Your {J} penalises the biases too, and the gradient agrees. Most courses leave them out.")
        )
    if not right.style.lam:
        advice.append(Message("With λ = 0, a mistake in the λ term cannot show. Check a problem with λ > 0 too."))
    if any(_plainness(case) < _plainness(right) for case in outcome.lookalikes):
        return "unclear", Message("The gradient is right, if you meant {cost}", cost=_cost(right)), advice
    return "right", Message("The gradient and {J} are right") if has_cost else Message("The gradient is right"), advice


def _is_saturated(case: Case) -> bool:
    forward, precision = case.comparison.reading.forward, case.comparison.precision
    is_unbounded = (
        case.comparison.reading.output in ("linear", "relu") and not 0 <= forward.y.min() <= forward.y.max() <= 1
    )
    return not is_unbounded and bool(np.abs(forward.z[len(forward.a)]).max() > (36 if precision == DOUBLE else 16))


def _plainness(case: Case) -> tuple[int, bool]:
    return case.style.departures, case.comparison.reading.forward.cost.name == "squared"


def _doubt(outcome: Outcome, kind: Kind, wrong: list[Evidence]) -> Message | None:
    """Why numbers that nothing explains may still be right."""
    first, agreeing = wrong[0], [each for each in outcome.evidence if each.pair.agrees]
    if kind.hidden is not None and kind.cost:
        return None
    sums = {each.place.l: each.pair.theirs for each in agreeing if each.place.kind == "z"}
    if first.place.kind == "a" and first.place.l in sums and sums[first.place.l].shape == first.pair.theirs.shape:
        rising = first.pair.theirs.ravel()[sums[first.place.l].ravel().argsort()]
        if len(rising) > 5 and (np.diff(rising)[len(rising) // 2 :] >= 0).all():
            return Message(
                "{name} is some function of {z}, but not sigmoid, tanh, ReLU or linear, which are the ones known here.",
                name=first.name,
            )
    if first.place.kind == "J" or (not agreeing and first.place.kind in COLUMNS):
        return Message(
            "Either the forward pass or the cost is wrong, or they are of a kind that is not known here. "
            "To find out where, give all you have of {J}, λ, and each layer's {z} and {a}."
        )
    return None


def _next_steps(
    outcome: Outcome, first: Evidence | None, candidates: list[tuple[str, ...]], is_blurred: bool
) -> Iterator[Message]:
    right, has_deltas = outcome.right, any(each.place.kind == "delta" for each in outcome.evidence)
    if candidates:
        yield Message(
            "More than one mistake fits: {names}.", names=_listed([_what(each) for each in candidates[:5]], "/")
        )
        if is_blurred:
            yield Message("Print more digits: format long in Octave or MATLAB, grad.tolist() in NumPy.")
        elif has_deltas:
            yield Message("Try a network with more units, or more examples, to decide.")
        else:
            yield Message("Give each layer's {δ} too, to decide.")
    if outcome.explanations or not first:
        return
    if not first.pair.theirs.any():
        part = Message("the biases' gradient") if first.place.kind == "b" else _name(right, first)
        yield Message("Every entry of {name} is 0: it was never filled in.", name=part)
        return
    yield Message("No known mistake gives these numbers.")
    (kind, l), is_packed = first.place, right.comparison.reading.weights.arrangement.is_packed
    if kind not in COLUMNS:
        yield Message("All that you gave from before it is right, so look at the line that makes it.")
        return
    delta = f"delta{l + 1}" if is_packed else f"dZ{l}"
    parts = {each.place.kind for each in outcome.evidence if each.place.l == l and not each.pair.agrees} & {*COLUMNS}
    if any(each.place == ("delta", l + 1) for each in outcome.evidence):
        yield Message("All that you gave from before it is right, so look at the line that makes it.")
    elif (
        kind == "W"
        and (
            (np.abs(first.pair.theirs - first.pair.ours) <= first.pair.tolerance)
            & (np.abs(first.pair.ours) > 100 * first.pair.tolerance)
        ).mean()
        > 0.1
    ):
        yield Message("Some of its entries are right. Look at how rows and columns are picked, in the λ term too.")
    elif parts == {"b"}:
        yield Message(
            "That layer's weights have the right gradient, so {delta} is right. Look at the line for the biases.",
            delta=delta,
        )
    elif parts == {"W"} and "b" in right.comparison.parts:
        yield Message(
            "That layer's biases have the right gradient, so {delta} is probably right. Look at its product with {a}, "
            "and at the λ term.",
            delta=delta,
        )
    else:
        yield Message("All of that layer is off, which points to {delta}. Print it, and give it too.", delta=delta)


def _findings(case: Case) -> Iterator[Finding]:
    for name in case.slips:
        mistake = MISTAKES.get(name)
        yield Finding(name, mistake.what, mistake.fix) if mistake else Finding(name, COST_MISTAKES[name], None)
    for fault in case.faults:
        yield Finding(fault.name, _detailed(case, fault), MISTAKES[fault.name].fix)


def _detailed(case: Case, fault: Fault) -> Message:
    what = MISTAKES[fault.name].what
    if fault.factor is not None:
        what = Message(
            "{what} ({factor})", what=what, factor=("α = " if "carried" in fault.rules else "× ") + num(fault.factor)
        )
    if fault.l is None:
        return what
    l, part = fault.l - (not ONWARD.isdisjoint(fault.rules)), "Wb"[all("bias" in rule for rule in fault.rules)]
    return Message("{what}, in one layer only: that of {name}", what=what, name=_gradient_name(case, l, part))


def _what(names: Sequence[str]) -> Message:
    return _listed([MISTAKES[name].what if name in MISTAKES else COST_MISTAKES[name] for name in names], "+")


def _listed(parts: Sequence[Message], sign: str) -> Message:
    return reduce(
        lambda first, second: Message("{first} {sign} {second}", first=first, sign=sign, second=second), parts
    )


def _name(case: Case, evidence: Evidence) -> str:
    return evidence.name or _gradient_name(case, evidence.place.l, evidence.place.kind)


def _gradient_name(case: Case, l: int, part: str) -> str:
    gradient = case.comparison.gradient
    slots = gradient.arrangement.slots(len(gradient.sizes) - 1)
    name = next(
        (name for name, slot in zip(gradient.names, slots, strict=False) if slot[0] == l and part in slot[1]), ""
    )
    is_packed = (case.comparison.reading.weights if gradient.is_flat else gradient).arrangement.is_packed
    return name if gradient.names.count(name) == 1 and name else f"D{l}" if is_packed else f"d{part}{l}"


def _difference(case: Case, evidence: Evidence) -> Difference:
    (kind, l), (theirs, ours, tolerance), L = evidence.place, evidence.pair, len(case.comparison.gradient.sizes)
    arrays: list[Any] = [theirs, ours, np.abs(theirs - ours) > tolerance]
    if kind in COLUMNS:
        is_transposed = case.comparison.gradient.arrangement.transposed and not case.comparison.gradient.is_flat
        arrays = [each.reshape(len(each), -1).T if is_transposed else each.reshape(len(each), -1) for each in arrays]
    steps = {"z": f"z{l}", "a": f"a{l}", "J": "cost", "delta": f"delta{l}", "back": f"back{min(l, L - 1)}"}
    return Difference(_name(case, evidence), arrays[0], arrays[1], arrays[2], steps.get(kind, f"D{l}"))


def _notation(case: Case) -> str:
    weights, gradient = case.comparison.reading.weights, case.comparison.gradient
    held = weights if gradient.is_flat else gradient
    if held.arrangement.is_packed:
        return "theta"
    return "nielsen" if held.arrangement.biases == "before all" or "nabla" in "".join(held.names) else "wb"


def _cost(case: Case) -> Message:
    reading, (weighting, convention, lam, _departures) = case.comparison.reading, case.style
    loss = {
        "logistic": Message("the logistic cost"),
        "softmax": Message("softmax with cross-entropy"),
        "squared": Message("{half}(h − y)² on {output} outputs", half="½" * reading.half, output=reading.output),
    }[reading.forward.cost.name]
    cost = {
        "examples": Message("{loss}, averaged over the examples", loss=loss),
        "none": Message("{loss}, summed over the examples", loss=loss),
        "outputs": Message("{loss}, averaged over examples and outputs", loss=loss),
    }[convention.average]
    if not lam:
        return cost
    factors = {"lambda/2m": ("λ/2m", "λ/m"), "lambda/2": ("λ/2", "λ"), "lambda": ("λ", "λ")}[convention.decay]
    penalty = f"{factors[1]} Σ|w|" if weighting.penalty.name == "l1" else f"{factors[0]} Σw²"
    return Message("{cost}, plus {penalty} with λ = {lam}", cost=cost, penalty=penalty, lam=num(lam, 4))


def _reading(case: Case, given: Collection[str]) -> Message:
    """What was `given` of the arrangement is not said back."""
    reading, gradient = case.comparison.reading, case.comparison.gradient
    names = [each.name for each in reading.forward.hidden.values()]
    units = ", ".join(names[:1] if len(set(names)) == 1 else names)
    layout = layout_name(gradient.sizes)
    said = {
        "bias-first": Message("biases first"),
        "bias-last": Message("biases last"),
        "bias-apart": Message("biases apart"),
        "bias-none": Message("no biases"),
        "out-in": Message("weights as (out, in)"),
        "in-out": Message("weights as (in, out)"),
        "by-rows": Message("unrolled by rows"),
        "by-columns": Message("unrolled by columns"),
        "examples-as-rows": Message("examples as rows"),
        "examples-as-columns": Message("examples as columns"),
        "labels-from-0": Message("labels from 0"),
        "labels-from-1": Message("labels from 1"),
    }

    def arranged(words: set[str] | frozenset[str]) -> Message:
        parts = [each for word, each in said.items() if word in words]
        return reduce(lambda first, second: Message("{first}, {second}", first=first, second=second), parts)

    ours, theirs = (each.arrangement.words(each.is_flat) for each in (reading.weights, gradient))
    parts = [arranged(found)] if (found := (ours | reading.data.words) & said.keys() - {*given}) else []
    if ours != theirs or not parts:
        parts.append(Message("in the gradient, {arranged}", arranged=arranged(theirs)))
    return Message(
        "Read as {network} and {cost}; {arranged}.",
        network=Message("a {layout} network with {units} hidden units", layout=layout, units=units)
        if names
        else Message("a {layout} network", layout=layout),
        cost=_cost(case),
        arranged=reduce(lambda first, second: Message("{first}; {second}", first=first, second=second), parts),
    )
