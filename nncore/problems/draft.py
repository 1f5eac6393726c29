"""A problem as it is being typed: the text of each box, right or wrong, and the link that carries them all.

A box is called `w2.1.0` (Θ₁₀⁽²⁾), `x3.1` (example 3, input 1), `y3.1`, `g2` (layer 2's activation), or by an option.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any, Self, SupportsFloat
from urllib.parse import unquote

import numpy as np

from nncore.activations import ACTIVATIONS
from nncore.conventions import AVERAGES, BIASES, DECAYS, Convention, cost_of
from nncore.messages import InputError, Message
from nncore.network import Network
from nncore.problems.typed import TypedProblem
from nncore.problems.typed_numbers import read_number
from nncore.unroll import layout_name, parameter_count, shapes

MOST_LAYERS, MOST_UNITS, MOST_WEIGHTS = 6, 12, 300
LONGEST_LINK = 12_000  # characters

DEFAULTS = {"sizes": "2-2-1", "m": "1", "alpha": "0.5", "lambda": "0", "iterations": "1", "decimals": "4"}
RANGES = {"m": (1, 12), "iterations": (1, 20), "decimals": (0, 10)}
CHOICES = {  # the first is the default
    "bias": BIASES,
    "cost": ("half-squared", "squared", "logistic", "softmax"),
    "average": AVERAGES,
    "decay": DECAYS,
    "update": ("batch", "example"),
    "slopes": ("weights", "inputs"),
}
BOX = re.compile(rf"w[1-9]\.\d\d?\.\d\d?|[xy]\d\d?\.\d\d?|g[2-9]|{'|'.join(DEFAULTS | CHOICES)}")


@dataclass(frozen=True)
class Draft:
    """Boxes outside the present layout keep their text, for when it grows again."""

    texts: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, box: str) -> str:
        usual = "sigmoid" if box[0] == "g" else CHOICES[box][0] if box in CHOICES else DEFAULTS.get(box, "")
        return self.texts.get(box, usual)

    @classmethod
    def from_link(cls, link: str) -> Self:
        """Parts that name no box are passed over."""
        texts = {}
        for name, *cells in (part.split("_") for part in link.split("~")):
            is_row = re.fullmatch(r"w\d\.\d+|[xy]\d+", name)
            for j, cell in enumerate(cells, start=name[:1] != "w"):
                texts[f"{name}.{j}" if is_row else name] = unquote(cell)
        return cls.of_boxes(texts)

    @classmethod
    def of_boxes(cls, texts: Mapping[str, object]) -> Self:
        return cls({box: str(text) for box, text in texts.items() if BOX.fullmatch(box) and (text or box in DEFAULTS)})

    def link(self) -> str:
        """Such as `sizes_2-1~w1.1_0.1_0.4_1/2~x1_1_0~y1_1`: a part for each option and for each row."""
        quoted = {box: re.sub("[_~%,:]", lambda sign: f"%{ord(sign[0]):X}", text) for box, text in self.texts.items()}
        parts = [f"{box}_{text}" for box, text in quoted.items() if "." not in box and text != Draft()[box]]
        for row, boxes in groupby(sorted(box for box in quoted if "." in box), lambda box: box.rpartition(".")[0]):
            last = max(int(box.rpartition(".")[2]) for box in boxes)
            parts.append("_".join([row, *(quoted.get(f"{row}.{j}", "") for j in range(row[0] != "w", last + 1))]))
        return "~".join(parts) or "m_1"

    @classmethod
    def of(cls, typed: TypedProblem) -> Self:
        net, convention = typed.network, typed.network.convention
        squared = "half-squared" if convention.half else "squared"
        texts: dict[str, Any] = {
            **{"sizes": layout_name(net.sizes), "m": len(typed.X), "alpha": typed.alpha, "lambda": typed.lam},
            **{"iterations": typed.iterations, "decimals": typed.decimals, "bias": net.bias},
            **{"cost": squared if net.cost.startswith("squared") else net.cost, "average": convention.average},
            **{"decay": convention.decay, "update": CHOICES["update"][typed.per_example]},
            **{"slopes": CHOICES["slopes"][typed.input_slopes], **{f"g{l}": name for l, name in net.functions.items()}},
        }
        _check_layout(net.sizes)
        if len(typed.X) > RANGES["m"][1]:
            raise InputError("The editor holds up to {most} examples.", most=RANGES["m"][1])
        for l, theta in net.Theta.items():
            texts |= {f"w{l}.{i + 1}.{j}": value for (i, j), value in np.ndenumerate(theta) if j or net.bias != "none"}
        for letter, rows in [("x", typed.X), ("y", np.zeros((0, 0)) if typed.Y is None else typed.Y)]:
            texts |= {f"{letter}{e + 1}.{j + 1}": value for (e, j), value in np.ndenumerate(rows)}
        return cls({box: text if isinstance(text, str) else written(text) for box, text in texts.items()})

    def read(self) -> Reading:
        return Reading(self)

    def problem(self) -> TypedProblem:
        """Raises the first fault."""
        reading = self.read()
        if reading.problem is None:
            raise InputError(
                "The typed problem has a mistake in it. {fault}", fault=next(iter(reading.faults.values()))
            )
        return reading.problem


def written(value: SupportsFloat) -> str:
    """The shortest text that reads back as the same number: 0.5, or 1/3."""
    decimal, fraction = repr(float(value)).removesuffix(".0"), Fraction(float(value)).limit_denominator(1000)
    return str(fraction) if len(decimal) > 12 and float(fraction) == value else decimal


class Reading:
    """What a draft means: a problem, or else what is wrong in which box. An empty weight or input is 0."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.faults = draft, dict[str, Message]()
        self.sizes, self.m = self._sizes(), self._whole("m")
        self.options = {box: self._choice(box, words) for box, words in CHOICES.items()}
        L, alpha, lam = len(self.sizes), self._number("alpha"), self._number("lambda")
        functions = [self._choice(f"g{l}", (*ACTIVATIONS, "softmax")[: 4 + (l == L)]) for l in range(2, L + 1)]
        counts = self._whole("iterations"), self.options["slopes"] == "inputs", self._whole("decimals")
        self.thetas = [np.zeros(shape) for shape in shapes(self.sizes)]
        for box, (l, i, j) in self.weights():
            self.thetas[l - 1][i - 1, j] = self._number(box)
        X, Y = (np.array([list(map(self._number, row)) for row in self.rows(letter)]) for letter in "xy")
        blank = [box for row in self.rows("y") for box in row if not draft[box].strip()]
        if has_targets := len(blank) < Y.size:
            self.faults |= dict.fromkeys(blank, Message("Give every target, or none for the forward pass alone."))
        if alpha <= 0:
            self.faults.setdefault("alpha", Message("{name} must be above 0.", name=Message("Learning rate {α}")))
        if lam < 0:
            self.faults["lambda"] = Message("λ cannot be negative.")
        self.problem: TypedProblem | None = None
        if not self.faults and (net := self._network(functions, X, Y if has_targets else None)):
            per_example = self.options["update"] == "example"
            self.problem = TypedProblem(net, X, Y if has_targets else None, alpha, lam, per_example, *counts)

    def weights(self) -> Iterator[tuple[str, tuple[int, int, int]]]:
        for l, (rows, columns) in enumerate(shapes(self.sizes), start=1):
            for i, j in np.ndindex(rows, columns):
                if j or self.options["bias"] != "none":
                    yield f"w{l}.{i + 1}.{j}", (l, i + 1, j)

    def rows(self, letter: str) -> list[list[str]]:
        """The boxes of X or of Y."""
        width = self.sizes[0 if letter == "x" else -1]
        return [[f"{letter}{e}.{j}" for j in range(1, width + 1)] for e in range(1, self.m + 1)]

    def _network(self, functions: list[str], X: Any, Y: Any) -> Network | None:
        options, box = self.options, "cost"
        cost = options["cost"].removeprefix("half-") if Y is not None else "squared"
        convention = Convention(options["cost"] != "squared", options["average"], options["decay"])
        try:
            cost_of(cost, functions[-1], convention.half)
            box = f"g{len(self.sizes)}"
            net = Network(self.thetas, functions, cost, options["bias"], convention)
            box = "y1.1"
            net.checked_examples(X, net.predict(X) if Y is None else Y)
        except InputError as error:
            self.faults[box] = error.message
            return None
        return net

    def _sizes(self) -> tuple[int, ...]:
        parts = re.split(r"[-–—,，x×;:→\s]+", self.draft["sizes"].strip(" []()"))
        try:
            if len(parts) < 2 or not all(re.fullmatch(r"\d{1,4}", part) and int(part) for part in parts):
                raise InputError("Give the number of units in each layer, inputs first, such as 3-2-1.")
            return _check_layout(tuple(map(int, parts)))
        except InputError as error:
            self.faults["sizes"] = error.message
            return 2, 2, 1

    def _number(self, box: str) -> float:
        try:
            return read_number(self.draft[box]) if self.draft[box].strip() else 0.0
        except InputError as error:
            self.faults[box] = error.message
            return 0.0

    def _whole(self, box: str) -> int:
        (low, high), text = RANGES[box], self.draft[box].strip()
        if re.fullmatch(r"\d{1,4}", text) and low <= int(text) <= high:
            return int(text)
        self.faults[box] = Message("Give a whole number from {low} to {high}.", low=low, high=high)
        return low

    def _choice(self, box: str, words: tuple[str, ...]) -> str:
        if self.draft[box] not in words:
            self.faults[box] = Message("Choose one from the list.")
        return self.draft[box] if self.draft[box] in words else words[0]


def _check_layout(sizes: tuple[int, ...]) -> tuple[int, ...]:
    if len(sizes) > MOST_LAYERS or max(sizes) > MOST_UNITS or parameter_count(sizes) > MOST_WEIGHTS:
        raise InputError(
            "The editor holds up to {layers} layers of {units} units, and {weights} weights in all.",
            layers=MOST_LAYERS,
            units=MOST_UNITS,
            weights=MOST_WEIGHTS,
        )
    return sizes
