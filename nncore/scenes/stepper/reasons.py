"""What "Why?" says beside a step: a short derivation, with the numbers of the example on show."""

from collections.abc import Iterator
from operator import mul

from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.numbers import number, result
from nncore.formulas.sentences import Written
from nncore.formulas.tree import Fenced, Formula, Sum, both, call, derivative, equal, joined, ln, of
from nncore.messages import Message
from nncore.scenes.stepper.lesson import Lesson

Reason = Iterator[Written]


def slopes() -> Reason:
    yield Message("To improve a weight, we need to know how {J} would change if it were nudged: its slope.")
    yield equal(derivative(s.J, s.Theta), _chain(s.Theta, s.z, s.a, s.J))
    yield Message(
        "That is the chain rule. The way forward finds where each link stands; the way back multiplies their slopes."
    )


def bias() -> Reason:
    yield Message(
        "With no bias, {z} would have to be 0 whenever the inputs are. A bias shifts the point at which a unit "
        "responds."
    )
    yield Message("As the weight of an input that is always 1, it is learned like any other weight.")


def weighted_sum(lesson: Lesson, l: int, i: int) -> Reason:
    j = lesson.graph.shown[l - 1][0]
    z, weight, a = s.z(l, i), s.Theta(l - 1, i, j), s.a(l - 1, j)
    yield Message("In a sum of products, each factor's slope is simply the other factor. The way back will use both:")
    yield equal(derivative(z, weight), a, number(lesson.trace.a[l - 1][lesson.e, j], "forward"))
    yield equal(derivative(z, a), weight, number(lesson.net.Theta[l - 1][i - 1, j]))


def activation(lesson: Lesson, l: int) -> Reason:
    name = lesson.net.functions[l]
    if name == "linear":
        yield Message("A linear unit passes its sum on unchanged, so it can give any number.")
    elif name == "softmax":
        yield Message(
            "exp makes every output positive, and the division makes them add up to 1: they are probabilities."
        )
    elif l == lesson.L:
        yield Message("{g} keeps the prediction in the range that the targets are expected to have.")
    else:
        yield Message(
            "A weighted sum of weighted sums is just another weighted sum. Without the bend in {g}, all the layers "
            "could do no more than one."
        )


def loss(lesson: Lesson) -> Reason:
    if lesson.net.cost.startswith("squared"):
        yield Message("Squaring makes a miss to either side cost something, and a large miss cost much more.")
        yield from [
            Message("The ½ is there to cancel the 2 that the slope of a square brings.")
        ] * lesson.net.convention.half
    else:
        yield Message(
            "Read {h} as a probability. The cost is −ln of the probability that the network gave to the right answer: "
            "0 if it was sure and right, and without limit if it was sure and wrong."
        )


def mean(lesson: Lesson) -> Reason:
    yield Message("The slope of a sum is the sum of the slopes, so each example can be worked by itself.")
    if lesson.working.divisor > 1:
        yield Message(
            "{J} divides the sum by {count}, so that it does not grow with the data. Its slopes are then divided by "
            "{count} too.",
            count=lesson.working.divisor,
        )


def penalty() -> Reason:
    yield Message(
        "Large weights make the prediction change sharply with the input, which lets a network fit noise. A bias only "
        "shifts it, so biases are not penalised, and their slopes get no λ term."
    )


def output_error(lesson: Lesson, k: int) -> Reason:
    net, L, trace = lesson.net, lesson.L, lesson.trace
    z, a, y, delta = s.z(L, k), s.a(L, k), s.y.at(k), trace.delta[L][lesson.e, k - 1]
    said, wanted, name = trace.a[L][lesson.e, k - 1], trace.Y[lesson.e, k - 1], net.functions[L]
    ours = equal(_by_z(lesson, L, k), derivative(s.cost, z))
    if net.cost == "softmax":
        yield Message("Put the softmax into the cost. Since the targets add up to 1, that gives:")
        yield equal(s.cost, ln(Sum(call("exp", s.z(L, s.k)), s.k)) - Sum(s.y.at(s.k) * s.z(L, s.k), s.k))
        yield Message("The slope of the first term is the softmax itself, and that of the second is the target.")
        yield equal(ours, a - y, result(delta, "delta"))
    elif name == "softmax":
        yield Message(
            "Under a softmax, each {z} moves every output. So there is a path through each of them, and the paths add."
        )
        yield equal(ours, Sum(_chain(z, s.a(L, s.k), s.cost), s.k), result(delta, "delta"))
    else:
        is_logistic, slope = net.cost == "logistic", rules.slope(name, a)
        by_a = (a - y) / slope if is_logistic else a - y if net.convention.half else 2 * (a - y)
        yield Message("{z} reaches the cost only through {a}, so the slopes of those two links multiply.")
        if is_logistic:  # the slope of ln a is 1/a
            yield both(equal(s.cost, rules.loss(net, a, y)), equal(derivative(s.cost, a), (1 - y) / (1 - a) - y / a))
        yield equal(ours, _chain(z, a, s.cost), by_a.times("·", slope))
        if is_logistic:
            yield Message("The sigmoid's slope cancels the denominator, and only the miss is left.")
            yield equal(a - y, worked(lambda a, y: a - y, [(said, "forward"), (wanted, "plain")], delta, "delta"))
        elif name != "linear":
            yield Message("Nothing cancels, so an output on a flat part of {g} learns slowly, however wrong it is.")


def carry_back(lesson: Lesson, l: int) -> Reason:
    j = lesson.graph.shown[l][0]
    a, z = s.a(l, j), s.z(l + 1, s.i)
    yield Message("{unit} feeds every unit of the next layer. Each is a path to the cost, and paths add.", unit=a)
    yield equal(derivative(s.cost, a), Sum(_chain(a, z, s.cost), s.i))
    yield (
        lesson.working.carried_back(l, j, lesson.e).whole
        if len(lesson.net.Theta[l]) <= 3
        else equal(s.by_a(l), rules.carried_back(l))
    )
    yield Message(
        "The weights out of one unit are a column of the matrix. The transpose makes that a row, ready to multiply {δ}."
    )


def hidden_error(lesson: Lesson, l: int, j: int) -> Reason:
    z, a, name = s.z(l, j), s.a(l, j), lesson.net.functions[l]
    yield Message("{z} reaches the cost only through {a}, so the slopes of those two links multiply.")
    yield equal(_by_z(lesson, l, j), derivative(s.cost, z), _chain(z, a, s.cost))
    yield from _slope_of(name)
    yield lesson.working.slope(l, j, lesson.e).in_numbers


def _slope_of(name: str) -> Reason:
    fall, slope = call("exp", -s.z), call(s.slope, s.z)
    if name == "sigmoid":
        below = 1 + fall
        yield equal(slope, fall / below**2, (1 / below).times("·", fall / below), rules.slope(name, s.a))
    elif name == "tanh":
        yield equal(slope, 1 - Fenced(call("tanh", s.z)) ** 2, rules.slope(name, s.a))
    elif name == "relu":
        yield Message("A ReLU is flat up to 0, and has a slope of 1 after it.")


def sizes(lesson: Lesson) -> Reason:
    yield Message(
        "Each layer on the way back multiplies {δ} by weights and by {g′}. Many factors below 1 make a tiny product, "
        "and many above 1 a huge one."
    )
    if "sigmoid" in (each.name for each in lesson.net.hidden.values()):
        yield joined("≥", of(1) / 4, equal(rules.slope("sigmoid", s.a), call(s.slope, s.z)))


def meaning() -> Reason:
    yield Message(
        "This is the definition of {δ}; all else is the chain rule. It is taken at {z} because every weight into a "
        "unit acts through that one number."
    )


def share(lesson: Lesson, l: int, i: int, j: int, row: int) -> Reason:
    weight, z, trace = s.Theta(l, i, j), s.z(l + 1, i), lesson.trace
    delta, a = trace.delta[l + 1][row, i - 1], trace.a[l][row, j]
    yield Message(
        "{weight} reaches the cost only through {sum}, and moves that by whatever it multiplies.", weight=weight, sum=z
    )
    yield equal(
        derivative(s.cost, weight), _chain(weight, z, s.cost), _by_z(lesson, l + 1, i) * (s.a(l, j) if j else 1)
    )
    yield equal(derivative(s.cost, weight), worked(mul, [(delta, "delta"), (a, "forward")], delta * a, "delta"))


def gradient(lesson: Lesson, l: int, i: int, j: int) -> Reason:
    yield from share(lesson, l, i, j, 0) if lesson.working.is_single else mean(lesson)
    if lesson.plan.lam and lesson.net.bias != "none":
        yield from penalty()


def descent(lesson: Lesson, l: int, i: int, j: int) -> Reason:
    D, alpha = lesson.trace.D[l][i - 1, j], lesson.plan.alpha
    change = worked(lambda alpha, D: -alpha * D**2, [(alpha, "plain"), (D, "delta")], -alpha * D * D)
    yield Message(
        "A small change in a weight changes {J} by its slope times that change. So this weight's step should change "
        "{J} by about:"
    )
    yield equal(s.D(l, i, j) * (-s.alpha * s.D(l, i, j)), change)
    yield Message("That is never positive, whatever the slope's sign. It holds only while the step is small.")


def repeating() -> Reason:
    yield Message(
        "A slope holds only near the weights at which it was found. After each step they are new, so it all has to be "
        "worked again."
    )


def _chain(*stops: Formula) -> Formula:
    """The links' slopes, from the last one back, as books write them."""
    return joined("·", *(derivative(stops[k], stops[k - 1]) for k in range(len(stops) - 1, 0, -1)))


def _by_z(lesson: Lesson, l: int, i: int) -> Formula:
    return lesson.notation.signed(s.delta(l, i))
