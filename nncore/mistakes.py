"""The mistakes that students make in backpropagation. Each swaps one rule of `Backprop` for a wrong one."""

from dataclasses import dataclass

import numpy as np

from nncore.backward import Backprop
from nncore.inputs import Array
from nncore.messages import Message
from nncore.unroll import roll


class BiasRegularized(Backprop):
    def regularization(self) -> Array:
        return self.lam / self.m * self.penalty.slope(self.theta)


class PenaltyNotAveraged(Backprop):
    def regularization(self) -> Array:
        return super().regularization() * self.m


class PenaltyMissing(Backprop):
    def regularization(self) -> Array:
        return np.zeros_like(self.theta)


class NotAveraged(Backprop):
    def average(self) -> Array:
        return self.sums.copy()


class NothingAveraged(Backprop):
    """D = Δ + λΘ: the same slip, made in the form D = (Δ + λΘ)/m."""

    def gradient(self) -> Array:
        return super().gradient() * self.m


class DerivativeMissing(Backprop):
    def slope(self, l: int) -> Array:
        return np.ones_like(self.z[l])


class DerivativeOfActivation(Backprop):
    def slope(self, l: int) -> Array:
        twice = self.activation.g(self.units[l], np.empty_like(self.z[l]))
        return self.activation.slope(twice, self.slopes[l])


class DerivativeAtOutput(Backprop):
    def output_error(self) -> None:
        super().output_error()
        self.delta[self.L] *= self.h * (1 - self.h)


class WrongColumnDropped(Backprop):
    def drop_bias(self, back: Array) -> Array:
        return back[:-1]


class WrongEndDropped(Backprop):
    """The same slip in the notes' code, which first multiplies by [1; g′(z)] and then drops an entry."""

    bias_slope = 1.0

    def hidden_error(self, l: int) -> None:
        padded = np.vstack([np.full(self.m, self.bias_slope), self.slope(l)])
        self.delta[l][:] = (self.Theta[l].T @ self.delta[l + 1] * padded)[:-1]


class WrongEndDroppedFromA(WrongEndDropped):
    """The same again with g′ = a ⊙ (1 − a), which is 0 for the bias unit."""

    bias_slope = 0.0


class LastExampleOnly(Backprop):
    def accumulate(self, l: int) -> None:
        self.Delta[l][:] = np.outer(self.delta[l + 1][:, -1], self.a[l][:, -1])


class RowMajor(Backprop):
    def gradient(self) -> Array:
        return np.concatenate([D.ravel(order="C") for D in roll(super().gradient(), self.sizes)])


class SignFlipped(Backprop):
    def output_error(self) -> None:
        super().output_error()
        self.delta[self.L] *= -1


@dataclass(frozen=True)
class Mistake:
    forms: tuple[type[Backprop], ...]  # the usual form first
    what: Message
    fix: Message


MISTAKES = {
    "bias-regularized": Mistake(
        (BiasRegularized,),
        Message("Column 0 got the λ term too"),
        Message("Column 0 holds the biases, which are not penalised. Set it to zero in the λ term."),
    ),
    "penalty-not-averaged": Mistake(
        (PenaltyNotAveraged,),
        Message("λΘ was added instead of λΘ/m"),
        Message("Divide the λ term by m, as you do Δ."),
    ),
    "penalty-missing": Mistake(
        (PenaltyMissing,),
        Message("The λ term was left out"),
        Message("J includes the penalty, so D must too: add λΘ/m to every column but column 0."),
    ),
    "not-averaged": Mistake(
        (NotAveraged, NothingAveraged),
        Message("Δ was not divided by m"),
        Message("J is a mean over the examples, so divide Δ by m after the loop."),
    ),
    "derivative-missing": Mistake(
        (DerivativeMissing,),
        Message("g′ was left out of the hidden δ"),
        Message("Multiply Θᵀδ by g′(z), entry by entry. The lecture's “intuition” formulas leave this out."),
    ),
    "derivative-of-activation": Mistake(
        (DerivativeOfActivation,),
        Message("g′(a) was used instead of g′(z)"),
        Message("Give the derivative function z, not a: it applies g itself."),
    ),
    "derivative-at-output": Mistake(
        (DerivativeAtOutput,),
        Message("The output δ was multiplied by g′"),
        Message("With this cost g′ cancels at the output, and δ is just a − y."),
    ),
    "wrong-column-dropped": Mistake(
        (WrongColumnDropped, WrongEndDropped, WrongEndDroppedFromA),
        Message("The last entry of Θᵀδ was dropped instead of the first"),
        Message("The bias unit comes first. Keep entries 2:end in Octave, or 1: in NumPy."),
    ),
    "last-example-only": Mistake(
        (LastExampleOnly,),
        Message("Δ was overwritten in the loop"),
        Message("Set Δ to zero once, before the loop, and add each example's δaᵀ to it."),
    ),
    "row-major": Mistake(
        (RowMajor,),
        Message("D was unrolled by rows"),
        Message('Unroll column by column: D(:) in Octave, or D.ravel(order="F") in NumPy.'),
    ),
    "sign-flipped": Mistake(
        (SignFlipped,),
        Message("The output δ was y − a"),
        Message("Use a − y. The minus sign belongs to the update, Θ − αD."),
    ),
}
