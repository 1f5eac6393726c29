"""Exercises that follow one unit and one weight of a variant's network through an iteration."""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import Any

import numpy as np

from nncore.arrays import Array
from nncore.chain_rule.paths import paths
from nncore.cost_function import CostFunction
from nncore.diagnosis.cost_slips import SLIPS, Terms
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import calculate
from nncore.formulas.numbers import operand, table
from nncore.formulas.text import _
from nncore.formulas.tree import (
    Fenced,
    Formula,
    Number,
    Sum,
    Table,
    Words,
    both,
    call,
    derivative,
    equal,
    joined,
    ln,
    of,
    total,
)
from nncore.messages import Message
from nncore.network import Network
from nncore.numerical import central_difference, nudged
from nncore.optimizers import descent_step
from nncore.practice import predictions
from nncore.practice.marking import Exercise, Slip, written
from nncore.practice.predictions import Prediction
from nncore.practice.unrolling import position
from nncore.practice.variants import Variant
from nncore.trace import backprop, cost
from nncore.translation import locale

EPSILON = 0.01  # 10⁻⁴ would need more digits than anyone wants to type


def _number(v: Variant, value: Any, more: int = 1) -> Number:
    return Number(float(value), written(float(value), v.form.decimals + more))


def _factor(v: Variant, value: Any) -> Formula:
    return operand(_number(v, value))


def _exercise(
    v: Variant, question: Message, found: Prediction, *rest: Any, givens: Sequence[Formula] = (), **more: Any
) -> Exercise:
    more["decimals"] = v.form.decimals
    return Exercise(question, givens, found.asked, float(found.answer), found.slips, *rest, **more)


def _weighted_sum(v: Variant, l: int, i: int, inputs: Sequence[Formula]) -> Formula:
    row = v.network.Theta[l - 1][i - 1]
    terms = [_factor(v, weight) * each for weight, each in zip(row[1:], inputs, strict=True)]
    return total([_number(v, row[0])] * (v.network.bias != "none") + terms)


def _own_a(v: Variant) -> tuple[Formula, float]:
    return s.a(2, v.i), v.trace.a[2][0, v.i]


def _own_output(v: Variant) -> tuple[Formula, float]:
    return s.a(v.working.L, v.k), v.trace.a[v.working.L][0, v.k - 1]


def _others(v: Variant, name: Callable[[int], Formula], values: Array, own: int | None) -> list[Formula]:
    return [equal(name(at), _number(v, value)) for at, value in enumerate(values, start=1) if at != own]


def _with_own(v: Variant, values: Array, at: int | None, own: Sequence[Number]) -> list[Formula]:
    """A layer's numbers, with the student's own in its place if they have worked one out."""
    return [operand(own[0]) if own and k == at else _factor(v, value) for k, value in enumerate(values, start=1)]


def activation(v: Variant) -> Exercise:
    def line() -> Formula:
        return rules.activation(
            v.network.functions[2], Fenced(_weighted_sum(v, 2, v.i, _with_own(v, v.examples.X[0], None, ())))
        )

    columns = v.working.columns(1)
    rule = call(s.g, total(s.Theta(1, v.i, j) * s.x.at(j) if j else s.Theta(1, v.i, 0) for j in columns))
    question = Message("Send example 1 forward. What does this hidden unit give?")
    return _exercise(
        v, question, predictions.activation(v.working, 2, v.i, 0), rule, line, spot=(2, v.i), step=f"a2.{v.i}"
    )


def output(v: Variant) -> Exercise:
    L, name = v.working.L, v.network.functions[v.working.L]
    below, own = v.trace.a[L - 1][0, 1:], v.i if L == 3 else None

    def line(*a: Number) -> Formula:
        z = [Fenced(_weighted_sum(v, L, k, _with_own(v, below, own, a))) for k in range(1, v.network.sizes[-1] + 1)]
        if name != "softmax":
            return rules.activation(name, z[v.k - 1])
        powers = [call("exp", _number(v, calculate(each))) for each in z]
        return powers[v.k - 1] / total(powers)

    return _exercise(
        v,
        Message("Carry example 1 on to this output."),
        predictions.activation(v.working, L, v.k, 0),
        equal(call(s.g, s.z(L, v.k)), rules.activation(name, s.z(L, v.k))),
        line,
        {"a": _own_a(v)} if own else {},
        givens=_others(v, partial(s.a, L - 1), below, own),
        spot=(L, v.k),
        step=f"a{L}",
    )


def _cost_line(v: Variant, net: Network, h: Array, *own: Number) -> Formula:
    """Terms that a target of 0 or 1 removes are left out."""
    terms: list[Formula] = []
    for (e, k), y in np.ndenumerate(v.examples.Y):
        said = own[0] if own and (e, k + 1) == (0, v.k) else _number(v, h[e, k])
        if net.cost.startswith("squared"):
            terms.append(rules.loss(net, operand(said), _factor(v, y)))
        else:
            shares = [(y, said), (1 - y, 1 - said)][: 1 + (net.cost == "logistic")]
            terms += [ln(each) if share == 1 else _number(v, share) * ln(each) for share, each in shares if share]
    losses: Formula = Fenced(total(terms), "[]")
    losses = losses if v.working.divisor == 1 else 1 / of(v.working.divisor) * losses
    losses = losses if net.cost.startswith("squared") else -losses
    if not v.lam:
        return losses
    squares = total(_number(v, abs(w)) ** 2 for theta in net.thetas for w in theta[:, 1:].ravel())
    return losses + v.working.penalty_factor(_number(v, v.lam), of(v.working.m)) * squares


def _cost_slips(v: Variant, net: Network, loss: float, penalty: float) -> list[Slip]:
    whole = net.convention.pull(v.lam, v.working.m, "l2") / 2 * float(np.sum(net.to_vector() ** 2))
    terms = Terms(loss, penalty, whole, v.working.divisor, not net.cost.startswith("squared"))
    return [Slip(each.name, each.J(terms), each.what) for each in SLIPS]


def whole_cost(v: Variant) -> Exercise:
    L, h = v.working.L, v.trace.a[v.working.L]
    outputs = [
        joined(":", s.x.at(example=e + 1), both(*known))
        for e, row in enumerate(h)
        if (known := _others(v, partial(s.a, L), row, None if e else v.k))
    ]
    return _exercise(
        v,
        Message("The examples give these outputs. What is the cost, with its penalty?")
        if v.lam
        else Message("The examples give these outputs. What is the cost?"),
        Prediction(s.J, v.trace.cost, _cost_slips(v, v.network, v.trace.mean_loss, v.trace.weight_cost)),
        v.working.cost_rule(),
        partial(_cost_line, v, v.network, h),
        {"output": (joined(":", s.x.at(example=1), _own_output(v)[0]), _own_output(v)[1])},
        givens=outputs,
        step="cost",
    )


def output_error(v: Variant) -> Exercise:
    L, net, found = v.working.L, v.network, predictions.output_error(v.working, v.k, 0)
    ks = range(1, net.sizes[-1] + 1) if rules.couples_outputs(net) else [v.k]
    h, at = v.trace.a[L][0], ks.index(v.k)

    def line(own: Number) -> Formula:
        said = [operand(own) if k == v.k else _factor(v, h[k - 1]) for k in ks]
        return rules.output_error(net, said, [_factor(v, v.examples.Y[0, k - 1]) for k in ks], at)

    flipped = Slip("sign-flipped", -found.answer, Message("The subtraction is the wrong way round."))
    return _exercise(
        v,
        Message("What is this output unit's error on example 1?"),
        found._replace(slips=[flipped, *found.slips]),
        rules.output_error(net, [s.a(L, k) for k in ks], [s.y.at(k) for k in ks], at),
        line,
        {"output": _own_output(v)},
        givens=_others(v, partial(s.a, L), h, v.k) * rules.couples_outputs(net),
        spot=(L, v.k),
        step=f"delta{L}",
    )


def hidden_error(v: Variant) -> Exercise:
    above, own, name = v.working.signed(v.trace.delta[3][0]), v.k if v.working.L == 3 else None, v.network.functions[2]
    ks = range(1, len(above) + 1)

    def line(a: Number, *delta: Number) -> Formula:
        shares = zip(v.network.Theta[2][:, v.i], _with_own(v, above, own, delta), strict=True)
        return Fenced(total(_factor(v, weight) * each for weight, each in shares)).times(
            "×", rules.slope(name, operand(a))
        )

    return _exercise(
        v,
        Message("Send the error of example 1 back. What is it at this hidden unit?"),
        predictions.hidden_error(v.working, 2, v.i, 0),
        Fenced(total(s.Theta(2, k, v.i) * s.delta(3, k) for k in ks)).times("·", rules.slope(name, s.a(2, v.i))),
        line,
        {"a": _own_a(v)} | ({"output-delta": (s.delta(3, own), above[own - 1])} if own else {}),
        givens=_others(v, partial(s.delta, 3), above, own),
        spot=(2, v.i),
        step=f"delta2.{v.i}",
    )


def accumulated(v: Variant) -> Exercise:
    name, inputs, errors = s.delta(2, v.i), v.trace.a[1][:, v.j], v.working.signed(v.trace.delta[2][:, v.i - 1])
    slips = [
        Slip(
            "last-example-only",
            errors[-1] * inputs[-1],
            Message("That is the last example's share. Add those of them all."),
        ),
        Slip(
            "averaged-too-soon",
            errors @ inputs / len(errors),
            Message("{Δ} is the plain sum. Dividing by m comes later, in {D}."),
        ),
        Slip(
            "input-missing",
            errors.sum(),
            Message("Each {δ} has to be multiplied by the input that the weight carries."),
        ),
    ]

    def line(own: Number) -> Formula:
        return total(error * _factor(v, x) for error, x in zip(_with_own(v, errors, 1, [own]), inputs, strict=True))

    return _exercise(
        v,
        Message("Accumulate over the examples, from the errors {delta}.", delta=name),
        Prediction(s.Delta(1, v.i, v.j), errors @ inputs, slips),
        Sum(name * s.a(1, v.j)),
        line,
        {"hidden-delta": (joined(":", s.x.at(example=1), name), errors[0])},
        givens=_others(v, lambda e: joined(":", s.x.at(example=e), name), errors, 1),
        spot=(1, v.i, v.j),
        step="sum1" if len(errors) > 1 else "D1",
    )


def _gradient(v: Variant, j: int, question: Message) -> Exercise:
    name, Delta = s.Delta(1, v.i, j), v.working.signed(v.trace.Delta[1][v.i - 1, j])

    def line(*own: Number) -> Formula:
        weight = _factor(v, v.network.Theta[1][v.i - 1, j]) if j else None
        return v.working.gradient_rule(
            operand(own[0] if own else _number(v, Delta)), _number(v, v.lam), weight, in_numbers=True
        )

    return _exercise(
        v,
        question,
        predictions.gradient(v.working, 1, v.i, j),
        v.working.gradient_rule(name, s.lam, s.Theta(1, v.i, j) if j else None),
        line,
        {"sum": (name, Delta)} if j else {},
        givens=[] if j else [equal(name, _number(v, Delta))],
        spot=(1, v.i, j),
        step=f"D1.{v.i}.{j}",
    )


def weight_gradient(v: Variant) -> Exercise:
    return _gradient(v, v.j, Message("Turn the sum {Δ} into the gradient of {J}."))


def bias_gradient(v: Variant) -> Exercise:
    return _gradient(v, 0, Message("Turn this sum, for a bias, into the gradient of {J}."))


def update(v: Variant) -> Exercise:
    name, slope, old = s.Theta(1, v.i, v.j), s.D(1, v.i, v.j), v.network.Theta[1][v.i - 1, v.j]
    return _exercise(
        v,
        Message(
            "Take one step of gradient descent, with {α} = {alpha}. What does this weight become?",
            alpha=written(v.alpha),
        ),
        predictions.update(v.working, 1, v.i, v.j)._replace(asked=_new(name)),
        name - s.alpha * slope,
        lambda D: _number(v, old) - _number(v, v.alpha) * operand(D),
        {"gradient": (slope, v.trace.D[1][v.i - 1, v.j])},
        spot=(1, v.i, v.j),
        step=f"update1.{v.i}.{v.j}",
    )


def _new(name: Formula) -> Formula:
    return call(Words(_("new")), name)


def cost_after(v: Variant) -> Exercise:
    theta, at = descent_step(v.network.to_vector(), v.trace.gradient, v.alpha), position(v.network.sizes, 1, v.i, v.j)
    after = v.network.with_vector(theta)
    trace, name = backprop(after, *v.examples, v.lam), _new(s.Theta(1, v.i, v.j))

    def follow(own: float) -> float:
        return cost(after.with_vector(np.where(np.arange(len(theta)) == at, own, theta)), *v.examples, v.lam)

    def matrices(l: int) -> list[Formula]:
        rows = [[*row] for row in table(after.Theta[l], write=lambda value, _role: _number(v, value)).rows]
        if l == 1:
            rows[v.i - 1][v.j] = Words("?")
        parts = (
            [((), slice(None))]
            if locale().notation.bias_column and after.bias != "none"
            else [((), slice(1, None)), ((s.EVERY, 0), slice(1))][: 1 + (after.bias != "none")]
        )
        return [equal(s.Theta(l, *index), Table(tuple(tuple(row[part]) for row in rows))) for index, part in parts]

    stale = Slip("not-updated", v.trace.cost, Message("That is the cost before the update."))
    return _exercise(
        v,
        Message("These are the weights after that step; “?” is {weight}. What is the cost now?", weight=name),
        Prediction(s.J, trace.cost, [stale, *_cost_slips(v, after, trace.mean_loss, trace.weight_cost)]),
        v.working.cost_rule(),
        lambda own: _cost_line(v, after, trace.a[v.working.L]),
        {"update": (name, theta[at])},
        follow,
        givens=[each for l in after.Theta for each in matrices(l)],
        step="after1",
    )


def path(v: Variant) -> Exercise:
    net, L, sign = v.network, v.working.L, locale().notation.sign
    chosen = v.dice.pick("path", [each for each in paths(v.trace, (1, v.i, v.j)) if each.edges[-1][1] == v.k])
    units = [(l + 1, i) for l, i, _j in chosen.edges]

    def line(a: Number, delta: Number) -> Formula:
        factors: list[Formula] = [_factor(v, chosen.factors[0])]
        for (l, i), (_l, target, _source) in zip(units, chosen.edges[1:], strict=False):
            value = operand(a) if l == 2 else _factor(v, v.trace.a[l][0, i])
            factors += [Fenced(rules.slope(net.functions[l], value)), _factor(v, net.Theta[l][target - 1, i])]
        return joined("×", *factors, Fenced(-operand(delta)) if sign < 0 else operand(delta))

    links = [
        each
        for (l, i), edge in zip(units, chosen.edges[1:], strict=False)
        for each in (call(s.slope, s.z(l, i)), s.Theta(*edge))
    ]
    slips = [
        Slip("links-added", sum(chosen.factors), Message("Along one path, the slopes multiply.")),
        Slip(
            "derivative-missing",
            prod(chosen.factors[::2]) * chosen.factors[-1],
            Message("Each unit on the way brings its {g′}."),
        ),
        Slip(
            "input-missing", prod(chosen.factors[1:]), Message("The first link is the input that the weight carries.")
        ),
    ]
    route = joined("→", s.Theta(1, v.i, v.j), *(s.a(*unit) for unit in units), s.cost)
    return _exercise(
        v,
        Message("For example 1, multiply the slopes along this path: {route}", route=route),
        Prediction(Words(_("product")), chosen.slope, slips),
        joined("·", s.x.at(v.j), *links, derivative(s.cost, s.z(L, v.k))),
        line,
        {"a": _own_a(v), "output-delta": (s.delta(L, v.k), sign * chosen.factors[-1])},
        givens=[equal(s.a(l, i), _number(v, v.trace.a[l][0, i])) for l, i in units[1:-1]],
        spot=(1, v.i, v.j),
        step=f"delta2.{v.i}",
    )


def numerical(v: Variant) -> Exercise:
    name, theta = s.Theta(1, v.i, v.j), v.network.to_vector()
    J, index = CostFunction.of(v.network, v.examples, v.lam).J, position(v.network.sizes, 1, v.i, v.j)
    above, below, slope = central_difference(partial(nudged, J, theta, index), EPSILON)
    up, down = (_number(v, value, more=3) for value in (above, below))
    slips = [
        Slip("one-epsilon", 2 * slope, Message("The two points are 2ε apart, not ε.")),
        Slip("sign-flipped", -slope, Message("The subtraction is the wrong way round.")),
        Slip("rise-only", above - below, Message("That is the rise. Divide it by the run, 2ε.")),
    ]
    return _exercise(
        v,
        Message("One weight was moved by ε = {epsilon} each way. Estimate the slope of {J}.", epsilon=EPSILON),
        Prediction(derivative(s.J, name), slope, slips),
        rules.secant(call(s.J, s.Theta + s.epsilon) - call(s.J, s.Theta - s.epsilon), s.epsilon),
        lambda: (up - down) / _number(v, 2 * EPSILON),
        givens=[equal(call(s.J, name + s.epsilon), up), equal(call(s.J, name - s.epsilon), down)],
        spot=(1, v.i, v.j),
        step="slope",
    )
