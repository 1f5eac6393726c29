"""The lecture's rules as formulas. Each takes symbols, or the numbers to put in their place."""

from nncore.formulas import symbols as s
from nncore.formulas.tree import Fenced, Formula, Index, Sum, call, equal, joined, ln, of


def activation(name: str, z: Formula) -> Formula:
    """g(z), for a hidden layer or for the output."""
    return {
        "sigmoid": 1 / (1 + call("exp", -z)),
        "tanh": call("tanh", z),
        "relu": call("max", z, 0),
        "linear": z,
        "softmax": call("exp", z) / Sum(call("exp", s.z)),
    }[name]


def slope(name: str, a: Formula) -> Formula:
    """g′(z), written with a = g(z)."""
    return {"sigmoid": a * (1 - a), "tanh": 1 - a**2, "relu": Fenced(joined(">", a, 0), "[]"), "linear": of(1)}[name]


def loss(cost: str, h: Formula, y: Formula) -> Formula:
    if cost == "logistic":
        return -likelihood(h, y)
    return -y * ln(h) if cost == "softmax" else of(1) / 2 * (h - y) ** 2


def likelihood(h: Formula, y: Formula) -> Formula:
    return Fenced(y * ln(h) + (1 - y) * ln(1 - h), "[]")


def whole_cost() -> Formula:
    """J(Θ) as the notes write it."""
    h, y = (each.at(s.k, example=s.i) for each in (s.h, s.y))
    losses = Sum(Sum(likelihood(h, y), equal(s.k, 1), s.K), equal(s.i, 1), s.m)
    squares = Sum(Sum(s.Theta(s.l, s.i, s.j) ** 2, equal(s.j, 1), s.size.at(s.l)), equal(s.i, 1), s.size.at(s.l + 1))
    return equal(call(s.J, s.Theta), -(1 / s.m) * losses + s.lam / (2 * s.m) * Sum(squares, equal(s.l, 1), s.L - 1))


def output_error(cost: str, a: Formula, y: Formula) -> Formula:
    return (a - y) * slope("sigmoid", a) if cost == "squared-sigmoid" else a - y


def carried_back(l: Index) -> Formula:
    return s.Theta(l).T * s.delta(l + 1)


def secant(rise: Formula, epsilon: Formula) -> Formula:
    """A central difference: the rise from −ε to ε, over the run."""
    return rise / (2 * epsilon)
