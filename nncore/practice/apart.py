"""Exercises that have numbers of their own: a softmax, a ReLU layer, counting, and ideas."""

import numpy as np

from nncore.activations import relu, sigmoid, softmax
from nncore.formulas import symbols as s
from nncore.formulas.numbers import number, operand, table
from nncore.formulas.tree import Formula, Sum, Words, both, call, equal, of, total
from nncore.messages import Message
from nncore.practice.ideas import Idea
from nncore.practice.marking import LETTERS, Exercise, Slip
from nncore.practice.unrolling import positions
from nncore.practice.variants import WEIGHTS, Variant
from nncore.translation import locale
from nncore.unroll import layout_name, parameter_count, shapes


def _listed(name: Formula, values: np.ndarray) -> Formula:
    return equal(name, table(values[np.newaxis]))


def softmax_output(v: Variant) -> Exercise:
    z, k = np.array(v.dice.shuffled("softmax", WEIGHTS)[:3]), v.dice.pick("class", (1, 2, 3))
    slips = [
        Slip("not-normalised", np.exp(z[k - 1]), Message("Divide by the sum of all three.")),
        Slip(
            "sigmoid-for-softmax",
            float(sigmoid(z)[k - 1]),
            Message("That is a sigmoid. A softmax looks at all three sums."),
        ),
        Slip("exp-missing", z[k - 1] / (z.sum() or np.nan), Message("Each sum goes through exp first.")),
    ]
    return Exercise(
        Message("Another network ends in a softmax over these three sums. What is output {k}?", k=k),
        [_listed(s.z, z)],
        s.a.at(k),
        float(softmax(z)[k - 1]),
        slips,
        call("exp", s.z.at(k)) / Sum(call("exp", s.z.at(s.k))),
        lambda: call("exp", number(z[k - 1])) / total(call("exp", number(each)) for each in z),
        decimals=v.form.decimals,
    )


def relu_layer(v: Variant) -> Exercise:
    sizes, weights, slopes = (np.array(v.dice.shuffled(f"relu {name}", WEIGHTS)[:3]) for name in "zwa")
    z, w, back = np.abs(sizes) * v.dice.shuffled("relu signs", (1, 1, -1)), Words("w"), Words("∂J/∂a")
    slips = [
        Slip("derivative-missing", weights @ slopes, Message("A ReLU whose {z} is negative passes nothing back.")),
        Slip(
            "derivative-is-function",
            weights @ (slopes * relu(z)),
            Message("That multiplies by {a}. It should be the slope, {g′}."),
        ),
    ]
    return Exercise(
        Message(
            "In another network, one input {x} feeds three ReLUs through the weights w. What is the slope against {x}?"
        ),
        [_listed(w, weights), _listed(s.z, z), _listed(back, slopes)],
        Words("∂J/∂x"),
        float(weights @ (slopes * (z > 0))),
        slips,
        Sum(w.times("·", call(s.slope, s.z)).times("·", back)),
        lambda: total(
            operand(number(a)) * int(b > 0) * operand(number(c)) for a, b, c in zip(weights, z, slopes, strict=True)
        ),
        decimals=v.form.decimals,
    )


def idea(about: Idea, label: str, v: Variant) -> Exercise:
    options = dict(zip(LETTERS, v.dice.shuffled(label, about.options), strict=False))
    return Exercise(
        Message(about.question),
        [],
        Words(""),
        next(letter for letter, each in options.items() if each.is_right),
        [Slip(each.slip, letter, Message(each.reply)) for letter, each in options.items() if each.slip],
        options=[Message(each.text) for each in options.values()],
        decimals=None,
    )


def shape(v: Variant) -> Exercise:
    l, notation = v.place[0], locale().notation
    (rows, columns), here, after = shapes(v.layout)[l - 1], *(s.size.at(notation.number(each)) for each in (l, l + 1))
    question = Message(
        "A network has layers of {layout} units. What shape has this matrix?", layout=layout_name(v.layout)
    )
    if notation.bias_column:
        rule, width = after.times("×", here + 1), of(columns - 1) + 1
        slips = [
            Slip("bias-missing", (rows, columns - 1), Message("The bias column is missing.")),
            Slip("bias-row", (rows + 1, columns), Message("No weight leads into a bias unit, so it has no row.")),
        ]
    else:
        question += Message("Give it a row for each unit that it leads into.")
        slips, columns = (
            [Slip("bias-column", (rows, columns), Message("The biases are a vector of their own."))],
            columns - 1,
        )
        rule, width = after.times("×", here), of(columns)
    slips.append(
        Slip(
            "transposed",
            (columns, rows),
            Message("That is the transpose. There is a row for each unit of the next layer."),
        )
    )
    return Exercise(
        question,
        [],
        call("size", s.Theta(l)),
        (rows, columns),
        slips,
        rule,
        lambda: of(rows).times("×", width),
        decimals=None,
        layout=v.layout,
    )


def index(v: Variant) -> Exercise:
    (l, i, j), start = v.place, parameter_count(v.layout[: v.place[0]])
    k, by_rows = (int(positions(v.layout, order)[l - 1][i - 1, j]) + 1 for order in ("F", "C"))
    return Exercise(
        Message(
            "A network with layers of {layout} units is unrolled. Where is this weight in Octave's thetaVec?",
            layout=layout_name(v.layout),
        ),
        [equal(call("thetaVec", s.k), s.Theta(l, i, j)), both(equal(s.i, i), equal(s.j, j))],
        s.k,
        k,
        [
            Slip("row-major", by_rows, Message("That counts along the rows. Go down the columns.")),
            Slip("from-zero", k - 1, Message("That is NumPy's index. Octave counts from 1.")),
            Slip("earlier-missing", k - start, Message("The earlier matrices come first in the vector.")),
            Slip("bias-missing", k - v.layout[l], Message("Columns are numbered from 0: the bias column comes first.")),
        ],
        total([*(s.size.at(each + 1) * (s.size.at(each) + 1) for each in range(1, l)), s.j * s.size.at(l + 1), s.i]),
        lambda: total([*(of(down) * across for down, across in shapes(v.layout)[: l - 1]), of(j) * v.layout[l], of(i)]),
        decimals=None,
        layout=v.layout,
        in_the_notes=True,
    )
