"""How each book writes the quantities of the lecture, and what it calls their layers and units."""

from dataclasses import dataclass
from typing import ClassVar

from nncore.formulas.symbols import EVERY, L
from nncore.formulas.tree import Formula, Index, Letter, Negative, Quantity, Symbol, derivative
from nncore.messages import N_, Message


@dataclass(frozen=True)
class Notation:
    """The notes': Θ⁽ˡ⁾ leads out of layer l, with the biases in column 0, and layers count from 1."""

    sizes: tuple[int, ...] = ()  # of the network at hand, for a notation that numbers its units through it

    name: ClassVar = "theta"
    title: ClassVar = N_("Θ, as in Ng's Machine Learning")
    letters: ClassVar[dict[str, str]] = {}  # that differ from the notes'
    bias_column: ClassVar = True  # or else the biases are a vector of their own
    sign: ClassVar = 1  # of δ and Δ
    has_matrices: ClassVar = True  # or else its books list the weights one by one

    def symbol(self, quantity: Quantity) -> Formula:
        if quantity.name == "∂a":
            return self.by_activation(quantity)
        if quantity.name in "ΘΔD" and not self.bias_column:
            is_bias = quantity.index[1:] == (0,)
            index = tuple(each for each in quantity.index[: 2 - is_bias] if each != EVERY)
            return self.of_weight(Quantity(quantity.name, quantity.role, quantity.layer, index), is_bias)
        return self.of_unit(quantity)

    def of_unit(self, quantity: Quantity) -> Symbol:
        above = f"({quantity.example})" if quantity.example else self.above(quantity.layer)
        return Symbol(self.letters.get(quantity.name, quantity.name), above, indices(*quantity.index), quantity.role)

    def of_weight(self, quantity: Quantity, is_bias: bool) -> Formula:
        raise NotImplementedError

    def by_activation(self, quantity: Quantity) -> Formula:
        """What comes back to a unit, before its own slope scales it."""
        return derivative(
            self.symbol(Quantity("cost")), self.symbol(Quantity("a", "forward", quantity.layer, quantity.index))
        )

    def signed(self, formula: Formula) -> Formula:
        """From δ or Δ to the slope that it stands for, or back."""
        return formula if self.sign > 0 else -formula

    def above(self, l: Index | None) -> str:
        return "" if l is None else f"({l})"

    def number(self, l: int) -> int:
        """Of the notes' layer l."""
        return l

    def layer(self, l: int) -> Message:
        return Message("layer {l}", l=self.number(l))

    def heading(self, l: int) -> Message:
        return Message("Layer {l}", l=self.number(l))

    def unit(self, l: int, i: int) -> Message:
        return Message("Unit {i} of layer {l}", i=i, l=self.number(l))


class DeepLearning(Notation):
    """W^[l] and b^[l] lead into layer l, and the inputs are layer 0. dZ is short for ∂loss/∂Z."""

    name, title, bias_column = "wb", N_("W and b, as in Ng's Deep Learning"), False
    letters: ClassVar = {"δ": "dZ", "h": "ŷ", "cost": "loss", "∂a": "dA", "s": "n"}

    def of_unit(self, quantity: Quantity) -> Symbol:
        symbol = super().of_unit(quantity)
        is_whole = quantity.name in "za" and quantity.layer is not None and not quantity.index
        return Symbol(symbol.letter.upper() if is_whole else symbol.letter, symbol.above, symbol.below, symbol.role)

    by_activation = of_unit

    def of_weight(self, quantity: Quantity, is_bias: bool) -> Formula:
        letter = {"Θ": "", "Δ": "Σd", "D": "d"}[quantity.name] + ("b" if is_bias else "W")
        return Symbol(letter, self.above(_after(quantity.layer)), indices(*quantity.index), quantity.role)

    def above(self, l: Index | None) -> str:
        return "" if l is None else f"[{l if l == L else l + -1}]"

    def number(self, l: int) -> int:
        return l - 1


class Nielsen(Notation):
    """wˡ and bˡ lead into layer l. The cost is C, the learning rate η, and the activation σ."""

    name, title, bias_column = "nielsen", N_("w, b and C, as in Nielsen and 3Blue1Brown"), False
    letters: ClassVar = {"J": "C", "α": "η", "g": "σ", "g′": "σ′", "s": "n"}

    def of_unit(self, quantity: Quantity) -> Symbol:
        if quantity.name == "cost":
            return Symbol("C", below=indices(Letter("x"), *quantity.index))
        return super().of_unit(Quantity("a", "forward", L, quantity.index) if quantity.name == "h" else quantity)

    def of_weight(self, quantity: Quantity, is_bias: bool) -> Formula:
        letter, scripts = "b" if is_bias else "w", (self.above(_after(quantity.layer)), indices(*quantity.index))
        if quantity.name == "D":
            return derivative(Symbol("C", role="delta"), Symbol(letter, *scripts, "delta"))
        return Symbol("∇" * (quantity.name == "Δ") + letter, *scripts, quantity.role)

    def above(self, l: Index | None) -> str:
        return "" if l is None else str(l)


class Units(Notation):
    """Units are numbered through the network, and wᵢⱼ leads from i to j. δ points downhill."""

    name, title, bias_column, sign = "units", N_("Numbered units, as in Han and Kamber"), False, -1
    has_matrices = False
    letters: ClassVar = {
        "z": "net",
        "a": "o",
        "h": "o",
        "y": "t",
        "J": "E",
        "cost": "E",
        "α": "η",
        "g": "f",
        "g′": "f′",
    }

    def of_unit(self, quantity: Quantity) -> Symbol:
        layer = len(self.sizes) if quantity.name in ("h", "y", "cost") and quantity.index else quantity.layer
        letter = "x" if (quantity.name, layer) == ("a", 1) else self.letters.get(quantity.name, quantity.name)
        below = self._numbers(layer, *quantity.index) if layer else indices(*quantity.index)
        if quantity.name == "cost" and not (below or quantity.example):
            below = "d"  # of one example, where a bare E is that of them all
        return Symbol(letter, f"({quantity.example})" if quantity.example else "", below, quantity.role)

    def of_weight(self, quantity: Quantity, is_bias: bool) -> Formula:
        l, below = quantity.layer, ""
        if l is not None:
            source, target = self._numbers(l, *quantity.index[1:]), self._numbers(l + 1, *quantity.index[:1])
            below = target if is_bias else indices(source, target) if quantity.index else f"{source}→{target}"
        letter = "θ" if is_bias else "w"
        if quantity.name == "D":
            return derivative(Symbol("E", role="delta"), Symbol(letter, "", below, "delta"))
        return Symbol(("Σδ" if is_bias else "Σδo") if quantity.name == "Δ" else letter, "", below, quantity.role)

    def by_activation(self, quantity: Quantity) -> Formula:
        return Negative(super().by_activation(quantity))

    def _numbers(self, l: Index, i: Index | None = None) -> str:
        """Of one unit, or of all in its layer."""
        if isinstance(i, Letter) or isinstance(l, Letter) or not self.sizes:
            return str(i or "")
        before = sum(self.sizes[: l - 1])
        return str(before + (i or 1)) if i or self.sizes[l - 1] == 1 else f"{before + 1}…{before + self.sizes[l - 1]}"

    def layer(self, l: int) -> Message:
        return Message("the output layer") if l == len(self.sizes) else Message("hidden layer {l}", l=l - 1)

    def heading(self, l: int) -> Message:
        if l in (1, len(self.sizes)):
            return Message("Inputs") if l == 1 else Message("Outputs")
        return Message("Hidden") if len(self.sizes) == 3 else Message("Hidden {l}", l=l - 1)

    def number(self, l: int) -> int:
        return l - 1

    def unit(self, l: int, i: int) -> Message:
        return Message("Unit {i}", i=self._numbers(l, i))


def indices(*index: Index | str) -> str:
    """Side by side, or with commas where 1, 12 could be taken for 11, 2."""
    return ("," if any(len(str(part)) > 1 for part in index) else "").join(map(str, index))


def _after(l: Index | None) -> Index | None:
    return None if l is None else l + 1


NOTATIONS = {each.name: each for each in (Notation(), DeepLearning(), Nielsen(), Units())}
NOTES = NOTATIONS["theta"]
