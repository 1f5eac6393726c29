"""One weight: the secant against the tangent as ε shrinks, and the error at each ε."""

from collections.abc import Callable

import numpy as np

from nncore.diagnosis.checker import Checker, Secant
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import MOST_DIGITS, digits_for
from nncore.formulas.html import html, typeset
from nncore.formulas.numbers import num, number, result
from nncore.formulas.text import _, plain
from nncore.formulas.tree import call, equal
from nncore.messages import Message
from nncore.scenes.markup import weight_picker
from nncore.scenes.panels import Choices, Curves, Plot, Point, Series, Settings, Text
from nncore.scenes.scene import Scene
from nncore.unroll import parameter_count, places

USUAL = 1e-4


def secant_scene(checker: Checker, index: int, choose: Callable[[int], Settings]) -> tuple[Scene, Message]:
    """For the weight at `index` in θ, and what it shows. `choose` gives the settings that lead to another."""
    secants, D, sizes = checker.secants(index), float(checker.gradient()[index]), checker.network.sizes
    best = min(secants, key=lambda secant: secant.error)
    usual = next(secant for secant in secants if secant.epsilon == USUAL)
    sayings = [_saying(secant, best, D) for secant in secants]
    before, after = (choose((index + step) % parameter_count(sizes)) for step in (-1, 1))
    place = places(sizes)[index].tolist()
    name = f"<span>{typeset(equal(s.theta, s.Theta(*place)))}</span>"
    panels = [
        Choices("picker", weight_picker(name, before, after)),
        Text("say", [html(saying) for saying in sayings]),
        Text("formula", [_formula(secant, D, place) for secant in secants]),
        Curves("secant", [_secant_plot(secant, D) for secant in secants]),
        Curves("error", [_error_plot(secants, secant, usual) for secant in secants]),
    ]
    captions = [f"ε = {num(each.epsilon, 2)}. {plain(saying)}" for each, saying in zip(secants, sayings, strict=True)]
    return Scene("secants", panels, len(secants), fps=1.5, captions=captions), _finding(secants, best, usual)


def _saying(secant: Secant, best: Secant, D: float) -> Message:
    error = num(secant.error, 2)
    if secant.error <= max(1e-6 * abs(D), 1e-10):
        return Message("The secant and the tangent agree to within {error}.", error=num(max(secant.error, 1e-16), 1))
    if secant.epsilon >= best.epsilon:
        return Message("{J} bends between θ − ε and θ + ε, so the secant misses the tangent by {error}.", error=error)
    return Message("ε is too small: rounding in {J} swamps the change, and the slope is off by {error}.", error=error)


def _formula(secant: Secant, D: float, place: list[int]) -> str:
    symbols = rules.secant(call(s.J, s.theta + s.epsilon) - call(s.J, s.theta - s.epsilon), s.epsilon)
    operands = secant.above - secant.below, secant.epsilon
    count, digits = digits_for(lambda rise, epsilon: rise / (2 * epsilon), operands, secant.slope, 8)
    numbers = rules.secant(*(number(each, digits=count or MOST_DIGITS) for each in operands))
    sides = {
        _("Measured"): equal(symbols, numbers, result(secant.slope, "forward", digits)),
        _("Backpropagation"): equal(s.D(*place), result(D, "delta", 8)),
    }
    return "".join(f"<p><small>{name}</small>{typeset(side)}</p>" for name, side in sides.items())


def _secant_plot(secant: Secant, D: float) -> Plot:
    ends, middle, e = secant.offsets[[0, -1]], (secant.above + secant.below) / 2, secant.epsilon
    lines = [
        Series(secant.offsets, secant.curve, "ink", plain(s.J)),
        Series(ends, middle + secant.slope * ends, "forward", _("secant")),
        Series(ends, D * ends, "delta", _("tangent, with slope {D}"), dash=[7, 5]),
    ]
    marks = [
        Point(0, 0, "delta", "θ" if ends[1] < 3 * e else ""),
        Point(-e, secant.below, "forward", "θ − ε"),
        Point(e, secant.above, "forward", "θ + ε"),
    ]
    return Plot(_("change in θ"), _("Change in {J}"), lines, marks)


def _error_plot(secants: list[Secant], now: Secant, usual: Secant) -> Plot:
    def place(secant: Secant) -> tuple[float, float]:
        return -np.log10(secant.epsilon), max(secant.error, 1e-16)  # a log axis has no 0

    x, y = np.transpose([place(secant) for secant in secants])
    apart = abs(place(now)[0] - place(usual)[0]) > 2.5  # or the two labels would collide
    marks = [
        Point(*place(usual), "neutral", "10⁻⁴" * bool(apart)),
        Point(*place(now), "forward", f"ε = {num(now.epsilon, 2)}"),
    ]
    return Plot("ε", _("Error of the secant's slope"), [Series(x, y, "neutral")], marks, shrinking_x=True, log_y=True)


def _finding(secants: list[Secant], best: Secant, usual: Secant) -> Message:
    """In Markdown."""
    if secants[0].error <= max(usual.error, 1e-12):
        return Message(
            "Along this weight {J} is straight, or a parabola, so even a large ε is exact. Try another weight."
        )
    return Message(
        "**Why 10⁻⁴?** A large ε sees {J} bend, and a tiny one sees only rounding. Here the error is {usual} at "
        "ε = 10⁻⁴, least near ε = {best}, and {last} at ε = {smallest}.",
        usual=num(usual.error, 1),
        best=num(best.epsilon, 1),
        last=num(secants[-1].error, 1),
        smallest=num(secants[-1].epsilon, 1),
    )
