"""For each kind of number in an iteration: what it comes to, and what the usual slips would make of it."""

import math
from typing import Literal, NamedTuple

import numpy as np

from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import apart
from nncore.formulas.numbers import num, value_of
from nncore.formulas.tree import Formula, Marked, Number, equal
from nncore.formulas.working import Working
from nncore.messages import Message
from nncore.practice.marking import Slip
from nncore.translation import locale

RIGHT_WITHIN, CLOSE_WITHIN = 0.01, 0.1  # as shares of the answer


class Reply(NamedTuple):
    """To any answer from `low` to `high`."""

    low: float
    high: float
    outcome: Literal["right", "wrong", "unclear"]
    message: Message


class Prediction(NamedTuple):
    asked: Formula
    answer: float
    slips: list[Slip]
    start: float = 0  # of a change. It is the change that has to be right

    def replies(self) -> list[Reply]:
        """The first that fits is the one to give. A slip is named only if its result could be nothing else."""
        answer, shown = self.answer, num(self.answer, apart(self.answer, self.start))
        rounding = abs(value_of(num(answer)) - answer) * 1.001 + 1e-12

        def around(value: float, share: float) -> tuple[float, float]:
            room = share * abs(value - self.start) + rounding
            return value - room, value + room

        slips = [*self.slips, Slip("sign-flipped", -answer, Message("The size is right, but not the sign."))]
        found = {
            (float(value), name): cause
            for name, value, cause in slips
            if isinstance(value, float) and math.isfinite(value)
        }
        values, truth = (
            [answer, *(value for value, _name in found)],
            Message("The result: {line}", line=equal(self.asked, Marked(Number(answer, shown), "result"))),
        )
        replies = [Reply(*around(answer, RIGHT_WITHIN), "right", Message("Right: {solution}.", solution=shown))]
        for (value, _name), cause in found.items():
            low, high = around(value, 3 * RIGHT_WITHIN)
            if sum(low <= other <= high for other in values) == 1:
                replies.append(Reply(*around(value, RIGHT_WITHIN), "wrong", cause + truth))
        return [
            *replies,
            Reply(*around(answer, CLOSE_WITHIN), "unclear", Message("Close: the rest may be rounding.") + truth),
            Reply(-1e300, 1e300, "unclear", Message("Compare your working with the line above.") + truth),
        ]


def weighted_sum(working: Working, l: int, i: int, e: int) -> Prediction:
    z, theta = working.trace.z[l][e, i - 1], working.trace.network.Theta[l - 1][i - 1]
    slips = [Slip("bias-missing", z - theta[0], Message("The bias was left out of {z}."))]
    slips.append(
        Slip("a-for-z", working.a_of(l, e)[i - 1], Message("That is already {a}. This step stops at the sum, {z}."))
    )
    if l > 2:
        slips.append(
            Slip("z-for-a", theta[0] + theta[1:] @ working.trace.z[l - 1][e], Message("Weights multiply {a}, not {z}."))
        )
    return Prediction(s.z(l, i), z, slips)


@np.errstate(all="ignore")
def activation(working: Working, l: int, i: int, e: int) -> Prediction:
    net, z, a = working.trace.network, working.trace.z[l][e], working.a_of(l, e)[i - 1]
    slips = [Slip("activation-missing", z[i - 1], Message("That is {z}, before it goes through {g}."))]
    slips.append(
        Slip("bias-missing", net.g[l](z - net.Theta[l - 1][:, 0])[i - 1], Message("The bias was left out of {z}."))
    )
    if net.functions[l] == "sigmoid":
        slips.append(Slip("exponent-sign", 1 - a, Message("The minus sign in e⁻ᶻ was lost.")))
    return Prediction(s.a(l, i), a, slips)


def loss(working: Working, k: int | None, e: int) -> Prediction:
    """Of output k, or of them all."""
    net, losses = working.trace.network, working.trace.losses[e]
    value = losses[k - 1] if k else losses.sum()
    if not net.cost.startswith("squared"):
        slips = [
            Slip(
                "cost-log10",
                value / math.log(10),
                Message("That is the logarithm to base 10. Use the natural one, ln."),
            )
        ]
    else:
        slips = [Slip("half-missing", 2 * value, Message("The ½ was left out."))] * net.convention.half
    return Prediction(s.cost.at(k) if k else s.cost, value, slips)


def mean_cost(working: Working) -> Prediction:
    value = working.trace.mean_loss
    slips = [Slip("not-averaged", value * working.divisor, Message("That is the sum, not yet divided."))]
    return Prediction(working.mean_cost().name, value, slips)


def weight_cost(working: Working) -> Prediction:
    value, thetas = working.trace.weight_cost, working.trace.network.thetas
    slips = [Slip("half-missing", 2 * value, Message("The ½ was left out."))] * (
        working.trace.network.convention.decay != "lambda"
    )
    if value and working.penalty == "l2":
        whole, weights = (sum((theta[:, first:] ** 2).sum() for theta in thetas) for first in (0, 1))
        slips.append(Slip("bias-regularized", float(value * whole / weights), Message("The biases are not penalised.")))
    return Prediction(working.cost_names()[1], value, slips if working.penalty == "l2" else [])


def output_error(working: Working, k: int, e: int) -> Prediction:
    trace, L = working.trace, working.L
    h, miss = trace.a[L][e, k - 1], working.signed(trace.a[L][e, k - 1] - trace.Y[e, k - 1])
    slips = [
        Slip(
            "output-derivative-missing", miss, Message("Under this cost, the miss still has to be multiplied by {g′}.")
        )
    ]
    if rules.is_plain_miss(trace.network):
        slips = [
            Slip(
                "derivative-at-output",
                miss * h * (1 - h),
                Message("Under this cost {g′} cancels, and only the miss is left."),
            )
        ]
    elif not trace.network.convention.half:
        slips = [
            Slip(
                "two-missing",
                working.signed(trace.delta[L][e, k - 1]) / 2,
                Message("The slope of a square brings a 2."),
            )
        ]
    return Prediction(s.delta(L, k), working.signed(trace.delta[L][e, k - 1]), slips)


def carried_back(working: Working, l: int, j: int, e: int) -> Prediction:
    shares = working.signed(working.trace.network.Theta[l][:, j] * working.trace.delta[l + 1][e])
    return Prediction(
        s.by_a(l, j), shares.sum(), [Slip("one-path", shares[0], Message("That is one path. Add those to every unit."))]
    )


@np.errstate(all="ignore")
def hidden_error(working: Working, l: int, j: int, e: int) -> Prediction:
    trace, (_asked, back, paths, _start) = working.trace, carried_back(working, l, j, e)
    function, z, a, slope = trace.network.hidden[l], trace.z[l][e, j - 1], trace.a[l][e, j], trace.slope[l][e, j - 1]
    # With the wrong end of Θᵀδ dropped, each unit gets its neighbour's share, and in two spellings its slope too.
    shifted, dropped = (
        carried_back(working, l, j - 1, e).answer,
        Message("The last entry of {Θ}ᵀ{δ} was dropped instead of the first."),
    )
    slopes = (
        [slope, *([trace.slope[l][e, j - 2]] if j > 1 else [1.0, 0.0])]
        if locale().notation.bias_column and trace.network.bias != "none"
        else ()
    )
    return Prediction(
        s.delta(l, j),
        back * slope,
        [
            Slip("derivative-missing", back, Message("That still has to be multiplied by the unit's own slope, {g′}.")),
            Slip("derivative-is-function", back * a, Message("That multiplies by {a}. It should be the slope, {g′}.")),
            Slip(
                "derivative-formula-on-z",
                float(back * function.slope(z)),
                Message("The formula for {g′} takes {a}, not {z}."),
            ),
            Slip(
                "derivative-of-activation",
                float(back * function.slope(function.g(a))),
                Message("{a} has already been through {g}: do not apply it again."),
            ),
            *(each._replace(value=each.value * slope) for each in paths),
            *(Slip("wrong-column-dropped", shifted * each, dropped) for each in slopes),
        ],
    )


def accumulated(working: Working, l: int, i: int, j: int, e: int, before: float) -> Prediction:
    delta, a = working.signed(working.trace.delta[l + 1][e, i - 1]), working.trace.a[l][e, j]
    return Prediction(
        s.Delta(l, i, j),
        before + delta * a,
        [
            Slip(
                "last-example-only", delta * a, Message("That is this example's share. Add it to what the others gave.")
            ),
            Slip(
                "input-missing",
                before + delta,
                Message("Each {δ} has to be multiplied by the input that the weight carries."),
            ),
        ],
    )


def gradient(working: Working, l: int, i: int, j: int) -> Prediction:
    trace, net = working.trace, working.trace.network
    D, Delta = trace.D[l][i - 1, j], trace.Delta[l][i - 1, j]
    slips = [Slip("not-averaged", D * working.divisor, Message("That is the sum, not yet divided."))]
    if j:
        pull, undivided = D - Delta / working.divisor, Message("That is the sum, not yet divided.")
        slips.append(Slip("not-averaged", Delta + pull, undivided))
        slips.append(
            Slip(
                "penalty-not-averaged",
                Delta / working.divisor + pull * working.divisor,
                Message("Divide the λ term by m, as you do {Δ}."),
            )
        )
        slips.append(Slip("penalty-missing", Delta / working.divisor, Message("The penalty's pull was left out.")))
    elif working.penalty == "l2":
        pull = net.convention.pull(working.lam, working.m, "l2") * net.Theta[l][i - 1, 0]
        slips.append(Slip("bias-regularized", D + pull, Message("The biases are not penalised.")))
    return Prediction(s.D(l, i, j), D, slips)


def update(working: Working, l: int, i: int, j: int) -> Prediction:
    old, D, alpha = working.trace.network.Theta[l][i - 1, j], working.trace.D[l][i - 1, j], working.alpha
    return Prediction(
        s.Theta(l, i, j),
        old - alpha * D,
        [
            Slip("uphill", old + alpha * D, Message("That step goes uphill. Go against the slope.")),
            Slip("rate-missing", old - D, Message("The learning rate {α} was left out.")),
            Slip("step-only", -alpha * D, Message("That is the step. Add it to the old weight.")),
        ],
        start=old,
    )
