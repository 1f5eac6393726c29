"""The kinds of formula. Python's operators join them, and put in the brackets that are needed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Literal

Role = Literal["plain", "forward", "delta"]  # a quantity has the same colour wherever it stands
type Operand = Formula | int

PRODUCTS = ("", "×", "·", "⊙", "/")  # "" sets its factors side by side


class Formula:
    def __add__(self, other: Operand) -> Formula:
        return Operation(self, "+", _signless(of(other)))

    def __radd__(self, other: int) -> Formula:
        return of(other) + self

    def __sub__(self, other: Operand) -> Formula:
        return Operation(self, "−", _signless(_factor(other)))

    def __rsub__(self, other: int) -> Formula:
        return of(other) - self

    def __neg__(self) -> Formula:
        return Negative(_signless(_factor(self)))

    def __mul__(self, other: Operand) -> Formula:
        """Letters stand side by side. A number needs a sign before it."""
        return self.times("×" if _starts_with_number(of(other)) else "", other)

    def __rmul__(self, other: int) -> Formula:
        return of(other) * self

    def __truediv__(self, other: Operand) -> Formula:
        return Fraction(self, of(other))

    def __rtruediv__(self, other: int) -> Formula:
        return of(other) / self

    def __pow__(self, exponent: Operand) -> Formula:
        is_bare = isinstance(self, Number | Fenced | Table) or (isinstance(self, Quantity) and self.layer is None)
        return Power(self if is_bare else Fenced(self), of(exponent))

    def times(self, sign: str, other: Operand) -> Formula:
        """A product with this sign, which is one of `PRODUCTS`."""
        return Operation(_factor(self), sign, _signless(_factor(other)))

    @property
    def T(self) -> Formula:
        return self**TRANSPOSE


@dataclass(frozen=True)
class Letter(Formula):
    """An index that is no number, such as l, or l + 1."""

    name: str
    offset: int = 0

    def __add__(self, offset: int) -> Letter:  # type: ignore[override]
        return Letter(self.name, self.offset + offset)

    def __str__(self) -> str:
        return f"{self.name}{self.offset:+}".replace("-", "−") if self.offset else self.name


Index = int | Letter


@dataclass(frozen=True)
class Quantity(Formula):
    """Something that books write in different ways, called by its letter in the notes and indexed as they index it."""

    name: str
    role: Role = "plain"
    layer: Index | None = None
    index: tuple[Index, ...] = ()
    example: Index | None = None

    def __call__(self, layer: Index | None, *index: Index) -> Quantity:
        """`Theta(2, 1, 0)` is Θ₁₀⁽²⁾."""
        return Quantity(self.name, self.role, layer, index)

    def at(self, *index: Index, example: Index | None = None) -> Quantity:
        """For one that belongs to no layer: `y.at(2, example=1)` is y₂⁽¹⁾."""
        return Quantity(self.name, self.role, self.layer, index, example)


@dataclass(frozen=True)
class Symbol(Formula):
    """A letter as it is written, with its indices."""

    letter: str
    above: str = ""
    below: str = ""
    role: Role = "plain"


@dataclass(frozen=True)
class Number(Formula):
    value: float
    text: str
    role: Role = "plain"


@dataclass(frozen=True)
class Words(Formula):
    text: str
    role: Role = "plain"


@dataclass(frozen=True)
class Operation(Formula):
    left: Formula
    sign: str
    right: Formula


@dataclass(frozen=True)
class Negative(Formula):
    inner: Formula


@dataclass(frozen=True)
class Fraction(Formula):
    top: Formula
    bottom: Formula


@dataclass(frozen=True)
class Power(Formula):
    base: Formula
    exponent: Formula


@dataclass(frozen=True)
class Call(Formula):
    function: Formula
    argument: Formula  # with its brackets, if it has any


@dataclass(frozen=True)
class Fenced(Formula):
    inner: Formula
    brackets: Literal["()", "[]", "||"] = "()"


@dataclass(frozen=True)
class Sum(Formula):
    body: Formula
    below: Formula | None = None
    above: Formula | None = None


@dataclass(frozen=True)
class Table(Formula):
    """A matrix, written out."""

    rows: tuple[tuple[Formula, ...], ...]


@dataclass(frozen=True)
class Marked(Formula):
    """A result is what a step computes, and what "predict first" hides."""

    inner: Formula
    mark: Literal["result", "stressed", "dropped"]


TRANSPOSE = Words("T")
DOTS = Words("⋯")


def of(operand: Operand) -> Formula:
    return operand if isinstance(operand, Formula) else Number(operand, str(operand))


def joined(sign: str, *parts: Operand) -> Formula:
    return reduce(lambda left, right: Operation(left, sign, right), map(of, parts))


def equal(*sides: Operand) -> Formula:
    return joined("=", *sides)


def becomes(old: Formula, new: Formula) -> Formula:
    return Operation(old, ":=", new)


def both(*statements: Formula) -> Formula:
    """Side by side, with a space between them."""
    return joined("and", *statements)


def total(terms: Iterable[Formula], more: bool = False) -> Formula:
    """`more` adds dots for the terms that are left out."""
    return joined("+", *terms, *[DOTS] * more)


def call(function: Formula | str, *arguments: Operand) -> Formula:
    bare = (each.inner if isinstance(each, Fenced) and each.brackets == "()" else each for each in arguments)
    return Call(Words(function) if isinstance(function, str) else function, Fenced(joined(",", *bare)))


def ln(argument: Formula) -> Formula:
    return Call(Words("ln"), _factor(argument))


def derivative(top: Formula, bottom: Formula) -> Formula:
    return Call(Words("∂"), top) / Call(Words("∂"), bottom)


def _factor(operand: Operand) -> Formula:
    is_sum = isinstance(operand, Operation) and operand.sign not in PRODUCTS
    return Fenced(of(operand)) if is_sum else of(operand)


def _signless(formula: Formula) -> Formula:
    """No sign follows straight on another."""
    first = formula
    while isinstance(first, Operation):
        first = first.left
    return Fenced(formula) if isinstance(first, Negative) else formula


def _starts_with_number(formula: Formula) -> bool:
    match formula:
        case Operation(left, sign) if sign in PRODUCTS:
            return _starts_with_number(left)
        case Number() | Fenced(Number()) | Power(Number()):
            return True
    return False
