"""Seeded exercises that follow one small network through the lecture, with numbers that suit a calculator.

Answers come from the real backward pass, and wrong answers from the passes in `mistakes`.
"""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import NamedTuple, SupportsFloat

import numpy as np

from nncore.arrays import Examples
from nncore.cost_function import CostFunction, Passes
from nncore.diagnosis.cost_slips import SLIPS, Terms
from nncore.diagnosis.imitation import Faulty, Rules
from nncore.diagnosis.mistakes import MISTAKES
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.notation import NOTES, Notation
from nncore.formulas.numbers import operand
from nncore.formulas.tree import Fenced, Formula, Number, Sum, both, call, derivative, equal, joined, ln, of, total
from nncore.messages import N_, Message
from nncore.network import Network
from nncore.numerical import central_difference, nudged
from nncore.practice.marking import SIZES, Answer, Exercise, written
from nncore.practice.unrolling import positions
from nncore.trace import backprop
from nncore.unroll import layout_name, parameter_count, shapes
from nncore.validation import whole

EPSILON = 0.01  # 10⁻⁴ would need more digits than anyone wants to type


class Topic(NamedTuple):
    title: str  # marked with N_
    pose: Callable[["Variant"], Exercise]


class Variant:
    """A 2-2-1 network, two examples, and an exercise for each of `TOPICS`."""

    def __init__(self, rng: np.random.Generator) -> None:
        n, self.notation = parameter_count(SIZES), NOTES
        self.network = Network.from_vector(rng.integers(2, 16, n) * rng.choice([-1, 1], n) / 10, SIZES)
        X = rng.choice([-2, -1, 0.5, 1, 2], 4, replace=False).reshape(2, 2)
        self.examples = Examples(X, rng.permutation([[0.0], [1.0]]))
        self.lam, self.m = float(rng.choice([0.4, 0.6, 0.8, 1.2])), len(X)
        self.i, self.j = map(int, rng.integers(1, 3, 2))  # the hidden unit and the input that the exercises follow
        self.layout = tuple(map(int, rng.choice(np.arange(3, 10), 4, replace=False)))
        self.l = int(rng.integers(2, 4))
        self.place = int(rng.integers(2, self.layout[self.l] + 1)), int(rng.integers(1, self.layout[self.l - 1]))
        self.trace = backprop(self.network, *self.examples, self.lam)
        self.exercises = {topic: each.pose(self) for topic, each in TOPICS.items()}

    def under(self, notation: Notation) -> "Variant":
        """The same numbers, with the questions and answers that this notation has for them."""
        other = copy(self)
        other.notation = notation
        other.exercises = {topic: each.pose(other) for topic, each in TOPICS.items()}
        return other

    def slips(self, read: Callable[[Passes], float], *names: str) -> list[tuple[Answer, Message]]:
        """What `read` finds after a backward pass with each of these mistakes."""

        def result(wrong: Rules) -> float:
            done = Faulty(CostFunction.of(self.network, self.examples, self.lam), wrong).passes(
                self.network.to_vector()
            )
            return round(float(read(done)), 9)

        return [
            (value, Message("{what}.", what=MISTAKES[name].what))
            for name in names
            for value in sorted(set(map(result, MISTAKES[name].forms)))
        ]


def variant(seed: int) -> Variant:
    """The first draw in which no two mistakes give the same answer."""
    rng = np.random.default_rng(whole(seed, "seed", 0))
    while True:
        drawn = Variant(rng)
        if all(exercise.is_fair for exercise in drawn.exercises.values()):
            return drawn


def _number(value: SupportsFloat) -> Number:
    return Number(float(value), written(float(value)))


def _factor(value: float) -> Formula:
    return operand(_number(value))


def _activation(v: Variant) -> Exercise:
    asked, row, x = s.a(2, v.i), v.network.thetas[0][v.i - 1], v.examples.X[0]
    z, a = v.trace.z[2][0, v.i - 1], v.trace.a[2][0, v.i]
    return Exercise(
        Message("Send example 1 forward. What does this hidden unit give?"),
        [],
        asked,
        a,
        [
            (z, Message("That is {z}. Now apply {g}({z}) = 1 / (1 + e⁻ᶻ).")),
            (1 / (1 + np.exp(row[0] - z)), Message("The bias was left out of {z}.")),
            (1 - a, Message("The minus sign in e⁻ᶻ was lost.")),
        ],
        [
            call(s.g, s.Theta(1, v.i, 0) + s.Theta(1, v.i, 1) * s.x.at(1) + s.Theta(1, v.i, 2) * s.x.at(2)),
            call(s.g, _number(row[0]) + _factor(row[1]) * _factor(x[0]) + _factor(row[2]) * _factor(x[1])),
            call(s.g, _number(round(z, 4))),
        ],
        spot=(2, v.i),
    )


def _cost(v: Variant) -> Exercise:
    h, y = v.trace.a[3][:, 0], v.examples.Y[:, 0]
    logs = total(ln(_number(p) if label else 1 - _number(p)) for p, label in zip(h, y, strict=True))
    biases = v.lam / (2 * v.m) * sum((theta[:, 0] ** 2).sum() for theta in v.network.thetas)
    terms = Terms(v.trace.mean_loss, v.trace.weight_cost, biases, v.m)
    squares = total(_number(abs(w)) ** 2 for theta in v.network.thetas for w in theta[:, 1:].ravel())
    return Exercise(
        Message("The two examples give these outputs. What is the cost, with its penalty?"),
        [equal(call(s.h, s.x.at(example=i)), _number(h[i - 1])) for i in (1, 2)],
        s.J,
        v.trace.cost,
        [(slip.J(terms), slip.what) for slip in SLIPS],
        [
            -(1 / s.m) * Sum(rules.likelihood(s.h, s.y)) + s.lam / (2 * s.m) * Sum(s.Theta**2),
            -(1 / of(v.m)) * Fenced(logs, "[]") + _number(v.lam) / (2 * v.m) * squares,
            _number(v.trace.mean_loss) + _number(v.trace.weight_cost),
        ],
    )


def _output_error(v: Variant) -> Exercise:
    h, y, sign = _number(v.trace.a[3][0, 0]), _number(v.examples.Y[0, 0]), v.notation.sign
    flipped, damped = v.slips(lambda done: sign * done.delta[3][0, 0], "sign-flipped", "derivative-at-output")
    if sign < 0:
        flipped = flipped[0], Message("In this notation {δ} is {y} − {a}, and not the other way round.")
    return Exercise(
        Message("What is the output unit's error on example 1?"),
        [equal(s.a(3, 1), h)],
        s.delta(3, 1),
        sign * v.trace.delta[3][0, 0],
        [flipped, damped],
        [s.a(3, 1) - s.y, h - y] if sign > 0 else [s.y - s.a(3, 1), y - h],
        spot=(3, 1),
    )


def _hidden_error(v: Variant) -> Exercise:
    name, a, sign = s.a(2, v.i), v.trace.a[2][0, v.i], v.notation.sign
    above, mistakes = sign * v.trace.delta[3][0, 0], ["derivative-missing", "derivative-of-activation"]
    return Exercise(
        Message("Send the error of example 1 back. What is it at this hidden unit?"),
        [],
        s.delta(2, v.i),
        sign * v.trace.delta[2][0, v.i - 1],
        v.slips(
            lambda done: sign * done.delta[2][v.i - 1, 0], *mistakes, *["wrong-column-dropped"] * v.notation.bias_column
        ),
        [
            (s.Theta(2, 1, v.i) * s.delta(3, 1)).times("·", rules.slope("sigmoid", name)),
            _number(v.network.Theta[2][0, v.i]) * _factor(above) * rules.slope("sigmoid", _number(a)),
        ],
        recalled=[equal(s.delta(3, 1), _number(above)), equal(name, _number(a))],
        spot=(2, v.i),
    )


def _sum(v: Variant) -> Exercise:
    name, sign, inputs = s.delta(2, v.i), v.notation.sign, v.trace.a[1][:, v.j]
    errors, Delta = sign * v.trace.delta[2][:, v.i - 1], sign * v.trace.Delta[1][v.i - 1, v.j]
    return Exercise(
        Message("Accumulate over both examples, from the errors {delta}.", delta=name),
        [joined(":", s.x.at(example=2), equal(name, _number(errors[1])))],
        s.Delta(1, v.i, v.j),
        Delta,
        [
            *v.slips(lambda done: sign * done.Delta[1][v.i - 1, v.j], "last-example-only"),
            (Delta / v.m, Message("{Δ} is the plain sum. Dividing by m comes later, in {D}.")),
            (errors.sum(), Message("Each {δ} has to be multiplied by the input that the weight carries.")),
        ],
        [
            Sum(name * s.a(1, v.j)),
            total(_factor(error) * _factor(x) for error, x in zip(errors, inputs, strict=True)),
        ],
        recalled=[joined(":", s.x.at(example=1), equal(name, _number(errors[0])))],
        spot=(1, v.i, v.j),
    )


def _gradient(v: Variant, j: int, question: Message, *mistakes: str) -> Exercise:
    name, Delta = s.Delta(1, v.i, j), v.notation.sign * v.trace.Delta[1][v.i - 1, j]
    summed, value = (name, _number(Delta)) if v.notation.sign > 0 else (-name, -_factor(Delta))
    pull, known = _number(v.lam) * _factor(v.network.thetas[0][v.i - 1, j]), [equal(name, _number(Delta))]
    return Exercise(
        question,
        [] if j else known,
        s.D(1, v.i, j),
        v.trace.D[1][v.i - 1, j],
        v.slips(lambda done: done.D[1][v.i - 1, j], "not-averaged", *mistakes),
        [(summed + s.lam * s.Theta(1, v.i, j)) / s.m, (value + pull) / v.m] if j else [summed / s.m, value / v.m],
        recalled=known if j else [],
        spot=(1, v.i, j),
    )


def _weight_gradient(v: Variant) -> Exercise:
    question = Message("Turn the sum {Δ} into the gradient of {J}.")
    return _gradient(v, v.j, question, "penalty-missing", "penalty-not-averaged")


def _bias_gradient(v: Variant) -> Exercise:
    return _gradient(v, 0, Message("Turn this sum, for a bias, into the gradient of {J}."), "bias-regularized")


def _numerical(v: Variant) -> Exercise:
    name, theta = s.Theta(1, v.i, v.j), v.network.to_vector()
    J, index = CostFunction.of(v.network, v.examples, v.lam).J, positions(SIZES)[0][v.i - 1, v.j]
    above, below, slope = central_difference(partial(nudged, J, theta, index), EPSILON)
    up, down = (Number(value, f"{value:.6f}") for value in (above, below))
    return Exercise(
        Message("One weight was moved by ε = {epsilon} each way. Estimate the slope of {J}.", epsilon=EPSILON),
        [equal(call(s.J, name + s.epsilon), up), equal(call(s.J, name - s.epsilon), down)],
        derivative(s.J, name),
        slope,
        [
            (2 * slope, Message("The two points are 2ε apart, not ε.")),
            (-slope, Message("The subtraction is the wrong way round.")),
            (above - below, Message("That is the rise. Divide it by the run, 2ε.")),
        ],
        [
            rules.secant(call(s.J, s.Theta + s.epsilon) - call(s.J, s.Theta - s.epsilon), s.epsilon),
            (up - down) / _number(2 * EPSILON),
        ],
        spot=(1, v.i, v.j),
    )


def _shape(v: Variant) -> Exercise:
    (rows, columns), here, after = shapes(v.layout)[v.l - 1], *(s.size.at(v.notation.number(l)) for l in (v.l, v.l + 1))
    question = Message(
        "A network has layers of {layout} units. What shape has this matrix?", layout=layout_name(v.layout)
    )
    transposed = Message("That is the transpose. There is a row for each unit of the next layer.")
    if not v.notation.bias_column:
        question += Message("Give it a row for each unit that it leads into.")
        slips: list[tuple[Answer, Message]] = [((columns - 1, rows), transposed)]
        slips.append(((rows, columns), Message("The biases are a vector of their own.")))
        working = [after.times("×", here), of(rows).times("×", columns - 1)]
        return Exercise(question, [], call("size", s.Theta(v.l)), (rows, columns - 1), slips, working, layout=v.layout)
    slips = [
        ((columns, rows), transposed),
        ((rows, columns - 1), Message("The bias column is missing.")),
        ((rows + 1, columns), Message("No weight leads into a bias unit, so it has no row.")),
    ]
    working = [after.times("×", here + 1), of(rows).times("×", of(columns - 1) + 1)]
    return Exercise(question, [], call("size", s.Theta(v.l)), (rows, columns), slips, working, layout=v.layout)


def _index(v: Variant) -> Exercise:
    (i, j), earlier, rows = v.place, shapes(v.layout)[: v.l - 1], v.layout[v.l]
    k, start = int(positions(v.layout)[v.l - 1][i - 1, j]) + 1, parameter_count(v.layout[: v.l])
    return Exercise(
        Message(
            "A network with layers of {layout} units is unrolled. Where is this weight in Octave's thetaVec?",
            layout=layout_name(v.layout),
        ),
        [equal(call("thetaVec", s.k), s.Theta(v.l, i, j)), both(equal(s.i, i), equal(s.j, j))],
        s.k,
        k,
        [
            (
                int(positions(v.layout, "C")[v.l - 1][i - 1, j]) + 1,
                Message("That counts along the rows. Go down the columns."),
            ),
            (k - 1, Message("That is NumPy's index. Octave counts from 1.")),
            (k - start, Message("The earlier matrices come first in the vector.")),
            (k - rows, Message("Columns are numbered from 0: the bias column comes first.")),
        ],
        [
            total([*(s.size.at(l + 1) * (s.size.at(l) + 1) for l in range(1, v.l)), s.j * s.size.at(v.l + 1), s.i]),
            total([*(of(down) * across for down, across in earlier), of(j) * rows, of(i)]),
        ],
        layout=v.layout,
        in_the_notes=True,
    )


TOPICS = {
    "a": Topic(N_("Activation {a}"), _activation),
    "cost": Topic(N_("Cost {J}"), _cost),
    "output-delta": Topic(N_("Output {δ}"), _output_error),
    "hidden-delta": Topic(N_("Hidden {δ}"), _hidden_error),
    "sum": Topic(N_("Sum {Δ}"), _sum),
    "gradient": Topic(N_("Gradient {D}"), _weight_gradient),
    "bias-gradient": Topic(N_("{D} of a bias"), _bias_gradient),
    "numerical": Topic(N_("Numerical gradient"), _numerical),
    "shape": Topic(N_("Shape of {Θ}"), _shape),
    "index": Topic(N_("Unrolled index"), _index),
}
