"""Seeded exercises that follow one small network through the lecture, with numbers that suit a calculator.

Answers come from the real backward pass, and wrong answers from the passes in `mistakes`.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from nncore.arrays import Examples
from nncore.backward import Rules
from nncore.cost_function import CostFunction, Passes
from nncore.diagnosis.mistakes import MISTAKES
from nncore.diagnosis.verdict import cost_slips
from nncore.messages import Message
from nncore.network import Network
from nncore.numerical import central_difference, nudged
from nncore.practice.marking import Answer, Exercise, written
from nncore.practice.unrolling import positions
from nncore.trace import backprop
from nncore.unroll import layout_name, parameter_count, shapes
from nncore.validation import whole

SIZES = (2, 2, 1)
EPSILON = 0.01  # 10⁻⁴ would need more digits than anyone wants to type

_LOW, _HIGH = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"), str.maketrans("0123456789()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾")


class Variant:
    """A 2-2-1 network, two examples, and an exercise for each of `TOPICS`."""

    def __init__(self, rng: np.random.Generator) -> None:
        n = parameter_count(SIZES)
        self.network = Network.from_vector(rng.integers(2, 16, n) * rng.choice([-1, 1], n) / 10, SIZES)
        X = rng.choice([-2, -1, 0.5, 1, 2], 4, replace=False).reshape(2, 2)
        self.examples = Examples(X, rng.permutation([[0.0], [1.0]]))
        self.lam, self.m = float(rng.choice([0.4, 0.6, 0.8, 1.2])), len(X)
        self.i, self.j = map(int, rng.integers(1, 3, 2))  # the hidden unit and the input that the exercises follow
        self.layout = tuple(map(int, rng.choice(np.arange(3, 10), 4, replace=False)))
        self.l = int(rng.integers(2, 4))
        self.place = int(rng.integers(2, self.layout[self.l] + 1)), int(rng.integers(1, self.layout[self.l - 1]))
        self.trace = backprop(self.network, *self.examples, self.lam)
        self.exercises = {topic: pose(self) for topic, pose in TOPICS.items()}

    def slips(self, read: Callable[[Passes], float], *names: str) -> list[tuple[Answer, Message]]:
        """What `read` finds after a backward pass with each of these mistakes."""

        def result(rules: Rules) -> float:
            done = CostFunction.of(self.network, self.examples, self.lam, rules=rules).passes(self.network.to_vector())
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


def symbol(letter: str, layer: int, *index: int) -> str:
    return letter + "".join(map(str, index)).translate(_LOW) + f"({layer})".translate(_HIGH)


def _factor(value: float) -> str:
    return f"({written(value)})" if value < 0 else written(value)


def _activation(v: Variant) -> Exercise:
    asked, row, x = symbol("a", 2, v.i), v.network.thetas[0][v.i - 1], v.examples.X[0]
    z, a = v.trace.z[2][0, v.i - 1], v.trace.a[2][0, v.i]
    weights = [symbol("Θ", 1, v.i, j) for j in range(3)]
    return Exercise(
        Message("Send example 1 forward. What does hidden unit {i} give?", i=v.i),
        [],
        asked,
        a,
        [
            (z, Message("That is z. Now apply g(z) = 1 / (1 + e⁻ᶻ).")),
            (1 / (1 + np.exp(row[0] - z)), Message("The bias was left out of z.")),
            (1 - a, Message("The minus sign in e⁻ᶻ was lost.")),
        ],
        [
            "g({} + {} x₁ + {} x₂)".format(*weights),
            f"g({written(row[0])} + {_factor(row[1])} · {_factor(x[0])} + {_factor(row[2])} · {_factor(x[1])})",
            f"g({written(round(z, 4))})",
        ],
        spot=(2, v.i),
    )


def _cost(v: Variant) -> Exercise:
    h, y = v.trace.a[3][:, 0], v.examples.Y[:, 0]
    logs = " + ".join(f"ln {written(p)}" if label else f"ln(1 − {written(p)})" for p, label in zip(h, y, strict=True))
    squares = " + ".join(f"{abs(w):g}²" for theta in v.network.thetas for w in theta[:, 1:].ravel())
    return Exercise(
        Message("The two examples give these outputs. What is the cost, with its penalty?"),
        [f"h(x⁽¹⁾) = {written(h[0])}", f"h(x⁽²⁾) = {written(h[1])}"],
        "J",
        v.trace.cost,
        list(cost_slips(v.trace, v.lam)),
        [
            "−(1/m) Σ [y ln h + (1 − y) ln(1 − h)] + (λ/2m) Σ Θ²",
            f"−[{logs}]/{v.m} + ({v.lam:g}/{2 * v.m}) ({squares})",
            f"{written(v.trace.mean_loss)} + {written(v.trace.weight_cost)}",
        ],
    )


def _output_error(v: Variant) -> Exercise:
    h = v.trace.a[3][0, 0]
    return Exercise(
        Message("What is the output unit's error on example 1?"),
        [f"a₁⁽³⁾ = {written(h)}"],
        "δ₁⁽³⁾",
        v.trace.delta[3][0, 0],
        v.slips(lambda done: done.delta[3][0, 0], "sign-flipped", "derivative-at-output"),
        ["a₁⁽³⁾ − y", f"{written(h)} − {v.examples.Y[0, 0]:g}"],
        spot=(3, 1),
    )


def _hidden_error(v: Variant) -> Exercise:
    name, a, above = symbol("a", 2, v.i), v.trace.a[2][0, v.i], v.trace.delta[3][0, 0]
    return Exercise(
        Message("Send the error of example 1 back. What is it at hidden unit {i}?", i=v.i),
        [],
        symbol("δ", 2, v.i),
        v.trace.delta[2][0, v.i - 1],
        v.slips(
            lambda done: done.delta[2][v.i - 1, 0],
            "derivative-missing",
            "derivative-of-activation",
            "wrong-column-dropped",
        ),
        [
            f"{symbol('Θ', 2, 1, v.i)} δ₁⁽³⁾ · {name} (1 − {name})",
            f"{written(v.network.thetas[1][0, v.i])} · {_factor(above)} · {written(a)} · (1 − {written(a)})",
        ],
        recalled=[f"δ₁⁽³⁾ = {written(above)}", f"{name} = {written(a)}"],
        spot=(2, v.i),
    )


def _sum(v: Variant) -> Exercise:
    name, errors, inputs = symbol("δ", 2, v.i), v.trace.delta[2][:, v.i - 1], v.trace.a[1][:, v.j]
    total = v.trace.Delta[1][v.i - 1, v.j]
    return Exercise(
        Message("Accumulate over both examples, from the errors of hidden unit {i}.", i=v.i),
        [f"x⁽²⁾: {name} = {written(errors[1])}"],
        symbol("Δ", 1, v.i, v.j),
        total,
        [
            *v.slips(lambda done: done.Delta[1][v.i - 1, v.j], "last-example-only"),
            (total / v.m, Message("Δ is the plain sum. Dividing by m comes later, in D.")),
            (errors.sum(), Message("Each δ has to be multiplied by the input that the weight carries.")),
        ],
        [
            f"Σ {name} {symbol('a', 1, v.j)}",
            " + ".join(f"{_factor(error)} · {_factor(x)}" for error, x in zip(errors, inputs, strict=True)),
        ],
        recalled=[f"x⁽¹⁾: {name} = {written(errors[0])}"],
        spot=(1, v.i, v.j),
    )


def _gradient(v: Variant, j: int, question: Message, *mistakes: str) -> Exercise:
    name, total = symbol("Δ", 1, v.i, j), v.trace.Delta[1][v.i - 1, j]
    pull = f"{v.lam:g} · {_factor(v.network.thetas[0][v.i - 1, j])}"
    with_penalty = [f"({name} + λ {symbol('Θ', 1, v.i, j)}) / m", f"({written(total)} + {pull}) / {v.m}"]
    known = [f"{name} = {written(total)}"]
    return Exercise(
        question,
        [] if j else known,
        symbol("D", 1, v.i, j),
        v.trace.D[1][v.i - 1, j],
        v.slips(lambda done: done.D[1][v.i - 1, j], "not-averaged", *mistakes),
        with_penalty if j else [f"{name} / m", f"{written(total)} / {v.m}"],
        recalled=known if j else [],
        spot=(1, v.i, j),
    )


def _weight_gradient(v: Variant) -> Exercise:
    question = Message("Turn the sum Δ into the gradient of J.")
    return _gradient(v, v.j, question, "penalty-missing", "penalty-not-averaged")


def _bias_gradient(v: Variant) -> Exercise:
    return _gradient(v, 0, Message("Turn this sum, from column 0, into the gradient of J."), "bias-regularized")


def _numerical(v: Variant) -> Exercise:
    name, theta = symbol("Θ", 1, v.i, v.j), v.network.to_vector()
    J, index = CostFunction.of(v.network, v.examples, v.lam).J, positions(SIZES)[0][v.i - 1, v.j]
    above, below, slope = central_difference(partial(nudged, J, theta, index), EPSILON)
    return Exercise(
        Message("One weight was moved by ε = {epsilon} each way. Estimate the slope of J.", epsilon=EPSILON),
        [f"J({name} + ε) = {above:.6f}", f"J({name} − ε) = {below:.6f}"],
        f"∂J/∂{name}",
        slope,
        [
            (2 * slope, Message("The two points are 2ε apart, not ε.")),
            (-slope, Message("The subtraction is the wrong way round.")),
            (above - below, Message("That is the rise. Divide it by the run, 2ε.")),
        ],
        ["(J(Θ + ε) − J(Θ − ε)) / 2ε", f"({above:.6f} − {below:.6f}) / {2 * EPSILON:g}"],
        spot=(1, v.i, v.j),
    )


def _shape(v: Variant) -> Exercise:
    rows, columns = shapes(v.layout)[v.l - 1]
    here, after = (f"s{l}".translate(_LOW) for l in (v.l, v.l + 1))
    return Exercise(
        Message("A network has layers of {layout} units. What shape has this matrix?", layout=layout_name(v.layout)),
        [],
        f"size({symbol('Θ', v.l)})",
        (rows, columns),
        [
            ((columns, rows), Message("That is the transpose. There is a row for each unit of the next layer.")),
            ((rows, columns - 1), Message("The bias column is missing.")),
            ((rows + 1, columns), Message("No weight leads into a bias unit, so it has no row.")),
        ],
        [f"{after} × ({here} + 1)", f"{rows} × ({columns - 1} + 1)"],
        layout=v.layout,
    )


def _index(v: Variant) -> Exercise:
    (i, j), earlier, rows = v.place, shapes(v.layout)[: v.l - 1], v.layout[v.l]
    k, start = int(positions(v.layout)[v.l - 1][i - 1, j]) + 1, parameter_count(v.layout[: v.l])
    return Exercise(
        Message(
            "A network with layers of {layout} units is unrolled. Where is this weight in Octave's thetaVec?",
            layout=layout_name(v.layout),
        ),
        [f"thetaVec(k) = {symbol('Θ', v.l, i, j)}", f"i = {i}, j = {j}"],
        "k",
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
            " + ".join(
                [
                    *(f"s{l + 1}(s{l} + ".translate(_LOW) + "1)" for l in range(1, v.l)),
                    f"j s{v.l + 1}".translate(_LOW),
                    "i",
                ]
            ),
            " + ".join([*(f"{down} · {across}" for down, across in earlier), f"{j} · {rows}", str(i)]),
        ],
        layout=v.layout,
    )


TOPICS: dict[str, Callable[[Variant], Exercise]] = {
    "a": _activation,
    "cost": _cost,
    "output-delta": _output_error,
    "hidden-delta": _hidden_error,
    "sum": _sum,
    "gradient": _weight_gradient,
    "bias-gradient": _bias_gradient,
    "numerical": _numerical,
    "shape": _shape,
    "index": _index,
}
