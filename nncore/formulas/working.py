"""One iteration as it is worked by hand: for each number, its formula and that formula with the numbers put in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import add, mul
from typing import Any, NamedTuple

from nncore.costs import PENALTIES
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.numbers import MOST_TERMS
from nncore.formulas.text import _
from nncore.formulas.tree import Fenced, Formula, Number, Operation, Sum, Words, call, equal, joined, of, total
from nncore.trace import Trace
from nncore.translation import locale


class Line(NamedTuple):
    name: Formula
    rule: Formula
    numbers: Formula  # and the result
    sign: str = "="

    @property
    def in_symbols(self) -> Formula:
        return Operation(self.name, self.sign, self.rule)

    @property
    def in_numbers(self) -> Formula:
        return Operation(self.name, self.sign, self.numbers)

    @property
    def whole(self) -> Formula:
        return self.in_numbers if isinstance(self.rule, Number) else equal(self.in_symbols, self.numbers)


@dataclass(frozen=True)
class Working:
    """e is an example's row in the trace. A sum can be cut short to `some` of its terms."""

    trace: Trace
    lam: float
    alpha: float
    m: int  # all the examples, of which the trace may hold only one
    penalty: str = "l2"
    terse: bool = True  # whether to leave out what has no effect, such as ÷ 1 and the penalty at λ = 0

    @property
    def L(self) -> int:
        return len(self.trace.a)

    @property
    def count(self) -> int:
        return len(self.trace.Y)

    @property
    def is_single(self) -> bool:
        """Whether there is nothing to add up over the examples."""
        return self.terse and self.count == 1

    @property
    def is_penalised(self) -> bool:
        return bool(self.lam) or not self.terse

    def columns(self, l: int, learned: bool = False) -> range:
        """Those of Θ⁽ˡ⁾ that exist, or that are updated."""
        net = self.trace.network
        return range(int(net.bias != "learned" if learned else net.bias == "none"), net.sizes[l - 1] + 1)

    def a_of(self, l: int, e: int) -> Sequence[float]:
        """Without the bias unit."""
        return self.trace.a[l][e, int(l < self.L) :].tolist()

    def z(self, l: int, i: int, e: int, some: Sequence[int] | None = None) -> Line:
        theta, a, apart = (
            self.trace.network.Theta[l - 1][i - 1],
            self.trace.a[l - 1][e],
            not locale().notation.bias_column,
        )
        js = list(self.columns(l - 1) if some is None else some)
        more, bias = len(js) < len(self.columns(l - 1)), apart and js[0] == 0

        def line(*factors: Formula) -> Formula:
            products = total(map(mul, factors[2 * bias :: 2], factors[2 * bias + 1 :: 2], strict=True), more)
            return products + factors[0] if bias else products

        operands = [each for j in js for each in [(theta[j], "plain"), (a[j], "forward")]]
        rule = line(*(each for j in js for each in [s.Theta(l - 1, i, j), s.a(l - 1, j)]))
        return Line(s.z(l, i), rule, worked(line, operands, self.trace.z[l][e, i - 1], "forward", partial=more))

    def a(self, l: int, i: int, e: int) -> Line:
        name, z, a = self.trace.network.functions[l], self.trace.z[l][e], self.a_of(l, e)[i - 1]
        if name == "softmax":
            numbers = worked(
                lambda *z: call("exp", z[i - 1]) / total(call("exp", each) for each in z),
                [(each, "forward") for each in z],
                a,
                "forward",
            )
        else:
            numbers = worked(partial(rules.activation, name), [(z[i - 1], "forward")], a, "forward")
        return Line(s.a(l, i), equal(call(s.g, s.z(l, i)), rules.activation(name, s.z(l, i))), numbers)

    def loss(self, k: int, e: int) -> Line:
        trace, rule = self.trace, partial(rules.loss, self.trace.network)
        operands = [(trace.a[self.L][e, k - 1], "forward"), (trace.Y[e, k - 1], "plain")]
        return Line(s.cost.at(k), rule(s.h.at(k), s.y.at(k)), worked(rule, operands, trace.losses[e, k - 1]))

    def example_cost(self, e: int) -> Line:
        losses, rule = self.trace.losses[e], rules.loss(self.trace.network, s.h.at(s.k), s.y.at(s.k))
        return Line(s.cost, Sum(rule, s.k), self._sum(losses.tolist(), losses.sum()))

    def mean_cost(self) -> Line:
        costs, rule = self.trace.losses.sum(axis=1).tolist(), Sum(s.cost.at(example=s.i), equal(s.i, 1), s.m)
        numbers = self._sum(costs, self.trace.mean_loss, partial(self._averaged, in_numbers=True))
        return Line(
            self.cost_names()[0] if self.is_penalised else s.J,
            self._averaged(s.cost if self.is_single else rule),
            numbers,
        )

    def weight_cost(self) -> Line:
        weight, net, is_l2 = s.Theta(s.l, s.i, s.j), self.trace.network, self.penalty == "l2"
        size = weight**2 if is_l2 else Fenced(weight, "||")
        sizes = (1 + is_l2) * sum(float(PENALTIES[self.penalty].size(theta[:, 1:]).sum()) for theta in net.thetas)

        every = Sum(Sum(Sum(size, joined("≥", s.j, 1)), s.i), s.l) if locale().notation.bias_column else Sum(size)
        operands = [(self.lam, "plain"), (sizes, "plain")]
        numbers = worked(
            lambda lam, sizes: self.penalty_factor(lam, of(self.m)) * sizes, operands, self.trace.weight_cost
        )
        return Line(self.cost_names()[1], self.penalty_factor(s.lam, s.m) * every, numbers)

    def penalty_factor(self, lam: Formula, m: Formula) -> Formula:
        decay, is_l2 = self.trace.network.convention.decay, self.penalty == "l2"
        if decay == "lambda/2m":
            return lam / (2 * m if is_l2 else m)
        return lam / 2 if is_l2 and decay == "lambda/2" else lam

    def cost_rule(self) -> Formula:
        """J in one line, under an L2 penalty."""
        losses = self._averaged(Sum(Fenced(rules.loss(self.trace.network, s.h, s.y))))
        return losses + self.penalty_factor(s.lam, s.m) * Sum(s.Theta**2) if self.lam else losses

    def cost_names(self) -> tuple[Words, Words]:
        is_sum = self.trace.network.convention.average == "none"
        if self.is_single and self.divisor == 1:
            return Words(_("example's cost")), Words(_("penalty"))
        return Words(_("total cost") if is_sum else _("mean cost")), Words(_("penalty"))

    def whole_cost(self) -> Line:
        trace = self.trace
        terms = [(trace.mean_loss, "plain"), (trace.weight_cost, "plain")]
        return Line(s.J, total(self.cost_names()), worked(add, terms, trace.cost, digits=4, unlike=trace.mean_loss))

    def slope(self, l: int, i: int, e: int) -> Line:
        rule, a = partial(rules.slope, self.trace.network.functions[l]), self.a_of(l, e)[i - 1]
        numbers = worked(rule, [(a, "forward")], self.trace.slope[l][e, i - 1], "forward")
        return Line(call(s.slope, s.z(l, i)), rule(s.a(l, i)), numbers)

    def output_error(self, k: int, e: int) -> Line:
        trace, L, net = self.trace, self.L, self.trace.network
        ks = range(1, net.sizes[-1] + 1) if rules.couples_outputs(net) else [k]

        def line(*values: Formula) -> Formula:
            return rules.output_error(net, values[::2], values[1::2], ks.index(k))

        operands = [each for k in ks for each in [(trace.a[L][e, k - 1], "forward"), (trace.Y[e, k - 1], "plain")]]
        rule = line(*(each for k in ks for each in [s.a(L, k), s.y.at(k)]))
        return Line(s.delta(L, k), rule, worked(line, operands, self.signed(trace.delta[L][e, k - 1]), "delta"))

    def carried_back(self, l: int, j: int, e: int) -> Line:
        """Into unit j of layer l, which may be an input."""
        operands, symbols, _more = self._shares(l, j, e, None)
        value = self.trace.back[l][e, j] if l > 1 else self.trace.input_slope[e, j - 1]
        return Line(s.by_a(l, j), _products(*symbols), worked(_products, operands, self.signed(value), "delta"))

    def hidden_error(self, l: int, j: int, e: int, some: Sequence[int] | None = None) -> Line:
        (operands, symbols, more), name = self._shares(l, j, e, some), self.trace.network.functions[l]
        numbers = worked(
            lambda a, *factors: Fenced(_products(*factors, more=more)).times("×", rules.slope(name, a)),
            [(self.trace.a[l][e, j], "forward"), *operands],
            self.signed(self.trace.delta[l][e, j - 1]),
            "delta",
            partial=more,
        )
        return Line(s.delta(l, j), Fenced(_products(*symbols, more=more)).times("·", call(s.slope, s.z(l, j))), numbers)

    def scaled_error(self, l: int, j: int, e: int) -> Line:
        """The same δ, from the lines `carried_back` and `slope`."""
        trace = self.trace
        operands = [(self.signed(trace.back[l][e, j]), "delta"), (trace.slope[l][e, j - 1], "forward")]
        numbers = worked(mul, operands, self.signed(trace.delta[l][e, j - 1]), "delta")
        return Line(s.delta(l, j), s.by_a(l, j).times("·", call(s.slope, s.z(l, j))), numbers)

    def accumulated(self, l: int, i: int, j: int) -> Line:
        deltas, inputs = self.signed(self.trace.delta[l + 1][:, i - 1]), self.trace.a[l][:, j]
        value, rule = self.signed(self.trace.Delta[l][i - 1, j]), Sum(self._share(l, i, j))
        numbers = worked(lambda *shares: total(shares), [(each, "delta") for each in deltas * inputs], value, "delta")
        if j:
            operands = [
                each
                for pair in zip(deltas, inputs, strict=True)
                for each in zip(pair, ("delta", "forward"), strict=True)
            ]
            if isinstance(products := worked(_products, operands, value, "delta"), Operation):
                numbers = equal(products.left, numbers)
        return Line(s.Delta(l, i, j), rule, numbers)

    def gradient_rule(self, summed: Formula, lam: Formula, weight: Formula | None, in_numbers: bool = False) -> Formula:
        """D from Δ. A bias has no `weight` to be pulled."""
        convention, summed = self.trace.network.convention, locale().notation.signed(summed)
        if weight is None or not self.is_penalised:
            return self._averaged(summed, in_numbers)
        pull, m = weight if self.penalty == "l2" else call("sign", weight), of(self.m) if in_numbers else s.m
        if (convention.decay, convention.average, self.count) == ("lambda/2m", "examples", self.m):
            return self._averaged(summed + lam * pull, in_numbers)
        factors = {"lambda/2m": lam / m, "lambda/2": lam, "lambda": 2 * lam if self.penalty == "l2" else lam}
        return self._averaged(summed, in_numbers) + factors[convention.decay] * pull

    def whole_gradient(self, l: int, biases: bool = False) -> Formula:
        """The rule for a whole layer's weights, or for its `biases`."""
        if biases:
            return self.gradient_rule(s.delta(l + 1) if self.is_single else s.Delta(l, s.EVERY, 0), s.lam, None)
        return self.gradient_rule(s.delta(l + 1) * s.a(l).T if self.is_single else s.Delta(l), s.lam, s.Theta(l))

    def gradient(self, l: int, i: int, j: int) -> Line:
        trace = self.trace
        summed = self._factors(l, i, j) if self.is_single else [(self.signed(trace.Delta[l][i - 1, j]), "delta")]

        def line(lam: Formula, weight: Formula, *factors: Formula) -> Formula:
            return self.gradient_rule(joined("×", *factors), lam, weight if j else None, in_numbers=True)

        operands = [(self.lam, "plain"), (trace.network.Theta[l][i - 1, j], "plain"), *summed]
        share = self._share(l, i, j) if self.is_single else s.Delta(l, i, j)
        rule = self.gradient_rule(share, s.lam, s.Theta(l, i, j) if j else None)
        return Line(s.D(l, i, j), rule, worked(line, operands, trace.D[l][i - 1, j], "delta"))

    def update(self, l: int, i: int, j: int, new: float) -> Line:
        """Books whose δ points downhill go from it straight to the new weight, where nothing else comes in."""
        net, name, old = self.trace.network, s.Theta(l, i, j), self.trace.network.Theta[l][i - 1, j]
        is_direct = locale().notation.sign < 0 and self.is_single and self.divisor == 1 and not (j and self.lam)

        def line(weight: Formula, alpha: Formula, *factors: Formula) -> Formula:
            step = alpha * (factors[0] * factors[1] if factors[1:] else factors[0])
            return weight + step if is_direct else weight - step

        slope = self._factors(l, i, j) if is_direct else [(self.trace.D[l][i - 1, j], "delta")]
        numbers = worked(line, [(net.Theta[l][i - 1, j], "plain"), (self.alpha, "plain"), *slope], new, unlike=old)
        return Line(name, line(name, s.alpha, self._share(l, i, j) if is_direct else s.D(l, i, j)), numbers, ":=")

    @staticmethod
    def signed(value: Any) -> Any:
        """δ or Δ, with the sign that the notation gives it."""
        return locale().notation.sign * value

    @property
    def divisor(self) -> int:
        return self.trace.network.convention.divisor(*self.trace.Y.shape)

    def _averaged(self, summed: Formula, in_numbers: bool = False) -> Formula:
        average = self.trace.network.convention.average
        if average == "none" or (self.divisor == 1 and self.terse):
            return summed
        symbols = s.m if average == "examples" else s.K if self.is_single else s.m * s.K
        return 1 / (of(self.divisor) if in_numbers else symbols) * summed

    def _sum(self, terms: list[float], value: float, around: Callable[[Formula], Formula] = of) -> Formula:
        shown = terms[: 2 * MOST_TERMS if self.terse else MOST_TERMS]
        more = len(terms) > len(shown)
        return worked(lambda *each: around(total(each, more)), [(term, "plain") for term in shown], value, partial=more)

    def _shares(
        self, l: int, j: int, e: int, some: Sequence[int] | None
    ) -> tuple[list[tuple[float, str]], list[Formula], bool]:
        """The weights out of unit j and the δ at their ends, in turn: as numbers, and as symbols."""
        theta, delta = self.trace.network.Theta[l][:, j], self.signed(self.trace.delta[l + 1][e])
        targets = some or range(1, len(theta) + 1)
        operands = [each for i in targets for each in [(theta[i - 1], "plain"), (delta[i - 1], "delta")]]
        return (
            operands,
            [each for i in targets for each in [s.Theta(l, i, j), s.delta(l + 1, i)]],
            len(targets) < len(theta),
        )

    def _share(self, l: int, i: int, j: int) -> Formula:
        return s.delta(l + 1, i) * s.a(l, j) if j else s.delta(l + 1, i)

    def _factors(self, l: int, i: int, j: int) -> list[tuple[float, str]]:
        delta = self.signed(self.trace.delta[l + 1][0, i - 1])
        return [(delta, "delta"), (self.trace.a[l][0, j], "forward")][: 1 + bool(j)]


def _products(*factors: Formula, more: bool = False) -> Formula:
    """a × b + c × d + ⋯"""
    return total(map(mul, factors[::2], factors[1::2], strict=True), more)
