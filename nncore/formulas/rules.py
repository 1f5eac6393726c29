"""The lecture's rules as formulas. Each takes symbols, or the numbers to put in their place."""

from collections.abc import Sequence

from nncore.costs import plain_error
from nncore.formulas import symbols as s
from nncore.formulas.tree import Fenced, Formula, Index, Sum, call, equal, joined, ln, of, total
from nncore.network import Network
from nncore.translation import locale


def activation(name: str, z: Formula) -> Formula:
    """g(z), for a hidden layer or for the output."""
    return {
        "sigmoid": 1 / (1 + call("exp", -z)),
        "tanh": call("tanh", z),
        "relu": call("max", z, 0),
        "linear": z,
        "softmax": call("exp", z) / Sum(call("exp", s.z)),
    }[name]


def adds_biases(net: Network) -> bool:
    """Whether they are a term of their own."""
    return net.bias != "none" and not locale().notation.bias_column


def weighted_sums(net: Network, l: int) -> Formula:
    product = s.Theta(l - 1) * s.a(l - 1)
    return product + s.Theta(l - 1, s.EVERY, 0) if adds_biases(net) else product


def slope(name: str, a: Formula) -> Formula:
    """g′(z), written with a = g(z)."""
    return {"sigmoid": a * (1 - a), "tanh": 1 - a**2, "relu": Fenced(joined(">", a, 0), "[]"), "linear": of(1)}[name]


def loss(net: Network, h: Formula, y: Formula) -> Formula:
    if net.cost == "logistic":
        return -likelihood(h, y)
    if net.cost == "softmax":
        return -y * ln(h)
    return of(1) / 2 * miss(h, y) ** 2 if net.convention.half else miss(h, y) ** 2


def miss(h: Formula, y: Formula) -> Formula:
    """The way round that gives δ its sign in the notation."""
    return h - y if locale().notation.sign > 0 else y - h


def likelihood(h: Formula, y: Formula) -> Formula:
    return Fenced(y * ln(h) + (1 - y) * ln(1 - h), "[]")


def whole_cost() -> Formula:
    """J(Θ) as the notes write it."""
    h, y = (each.at(s.k, example=s.i) for each in (s.h, s.y))
    losses = Sum(Sum(likelihood(h, y), equal(s.k, 1), s.K), equal(s.i, 1), s.m)
    squares = Sum(Sum(s.Theta(s.l, s.i, s.j) ** 2, equal(s.j, 1), s.size.at(s.l)), equal(s.i, 1), s.size.at(s.l + 1))
    return equal(call(s.J, s.Theta), -(1 / s.m) * losses + s.lam / (2 * s.m) * Sum(squares, equal(s.l, 1), s.L - 1))


def couples_outputs(net: Network) -> bool:
    """Whether each output's δ depends on all of them, as it does under squared error after a softmax."""
    return net.cost == "squared" and net.functions[len(net.sizes)] == "softmax"


def is_plain_miss(net: Network) -> bool:
    """Whether δ⁽ᴸ⁾ is just a − y."""
    return net.cost_rules.error is plain_error


def output_error(net: Network, a: Sequence[Formula], y: Sequence[Formula], k: int = 0, sign: str = "×") -> Formula:
    """Of the k-th of these outputs. `sign` is ⊙ for whole vectors."""
    error, output = miss(a[k], y[k]), net.functions[len(net.sizes)]
    if is_plain_miss(net):
        return error
    if couples_outputs(net):
        shares = [each * miss(each, target) for each, target in zip(a, y, strict=True)]
        error, factor = error - (total(shares) if shares[1:] else Sum(shares[0])), a[k]
    else:
        factor = slope(output, a[k])
    error = error if net.convention.half else 2 * error
    return error if output == "linear" else error.times(sign, factor)


def carried_back(l: Index) -> Formula:
    return s.Theta(l).T * s.delta(l + 1)


def hidden_error(l: Index) -> Formula:
    return carried_back(l).times("⊙", call(s.slope, s.z(l)))


def secant(rise: Formula, epsilon: Formula) -> Formula:
    """A central difference: the rise from −ε to ε, over the run."""
    return rise / (2 * epsilon)
