"""One weight: the secant against the tangent as ε shrinks, and the error at each ε."""

import numpy as np
import streamlit as st

from nncore.diagnosis.checker import Secant
from nncore.unroll import parameter_count, places
from ui import jobs, scene
from ui.arithmetic import MOST_DIGITS, digits_for
from ui.checking.bench import checker_of
from ui.i18n import _
from ui.markup import panel
from ui.notation import frac, num, result, sym
from ui.scene import Spec
from ui.settings import WEIGHT
from ui.settings.configuration import Configuration
from ui.settings.setup import Setup
from ui.shell import page, player

USUAL = 1e-4


def show(setup: Setup, model: Configuration) -> None:
    if setup[WEIGHT] > parameter_count(checker_of(model).network.sizes):
        setup.refuse(WEIGHT, str(setup[WEIGHT]))
    picture, finding = _scene(model, setup[WEIGHT])
    player.show(picture, setup, key="slope")
    page.prose()
    st.markdown(
        _(
            "Backpropagation claims that D is the slope of J. To test the claim without calculus, move one weight "
            "by ε each way and see how much J changes. Press → to shrink ε; the chart zooms in to follow it."
        )
    )
    st.markdown(finding)
    page.sharing(picture, _("Gradient check"), "gradient-check.html")


@jobs.cached
def _scene(model: Configuration, weight: int) -> tuple[bytes, str]:
    bench = checker_of(model)
    index = weight - 1 if weight else bench.most_curved()
    secants, D = bench.secants(index), float(bench.gradient()[index])
    best = min(secants, key=lambda secant: secant.error)
    usual = next(secant for secant in secants if secant.epsilon == USUAL)
    sayings = [_saying(secant, best, D) for secant in secants]
    picker = _picker(bench.network.sizes, index)
    panels: list[Spec] = [
        {"type": "choices", "area": "picker", "html": picker},
        panel("say", sayings),
        panel("formula", [_formula(secant, D) for secant in secants]),
        {"type": "curves", "area": "secant", "plots": [_secant_plot(secant, D) for secant in secants]},
        {"type": "curves", "area": "error", "plots": [_error_plot(secants, secant, usual) for secant in secants]},
    ]
    captions = [f"ε = {num(secant.epsilon, 2)}. {saying}" for secant, saying in zip(secants, sayings, strict=True)]
    return scene.pack("secants", panels, len(secants), fps=1.5, captions=captions), _finding(secants, best, usual)


def _picker(sizes: tuple[int, ...], index: int) -> str:
    n = parameter_count(sizes)
    before = scene.button("‹", {WEIGHT.name: str((index - 1) % n + 1)}, _("Previous weight"))
    after = scene.button("›", {WEIGHT.name: str((index + 1) % n + 1)}, _("Next weight"))
    return f"{before}<span>θ = {sym('Θ', *places(sizes)[index])}</span>{after}"


def _saying(secant: Secant, best: Secant, D: float) -> str:
    if secant.error <= max(1e-6 * abs(D), 1e-10):
        return _("The secant and the tangent agree to within {error}.", error=num(max(secant.error, 1e-16), 1))
    if secant.epsilon >= best.epsilon:
        return _(
            "J bends between θ − ε and θ + ε, so the secant misses the tangent by {error}.", error=num(secant.error, 2)
        )
    return _(
        "ε is too small: rounding in J swamps the change, and the slope is off by {error}.", error=num(secant.error, 2)
    )


def _formula(secant: Secant, D: float) -> str:
    symbols = frac("J(θ + ε) − J(θ − ε)", "2ε")
    operands = secant.above - secant.below, secant.epsilon
    count, digits = digits_for(lambda rise, epsilon: rise / (2 * epsilon), operands, secant.slope, 8)
    numbers = frac(num(operands[0], count or MOST_DIGITS), f"2 × {num(secant.epsilon, count or MOST_DIGITS)}")
    measured = f"{symbols} = {numbers} = {result(secant.slope, 'forward', digits)}"
    claimed = f"{sym('D')} = {result(D, 'delta', 8)}"
    sides = {_("Measured"): measured, _("Backpropagation"): claimed}
    return "".join(f"<p><small>{name}</small><span>{side}</span></p>" for name, side in sides.items())


def _secant_plot(secant: Secant, D: float) -> Spec:
    ends, middle, e = secant.offsets[[0, -1]], (secant.above + secant.below) / 2, secant.epsilon
    return {
        "y": _("Change in J"),
        "x": _("change in θ"),
        "series": [
            {"x": secant.offsets, "y": secant.curve, "color": "ink", "name": "J"},
            {"x": ends, "y": middle + secant.slope * ends, "color": "forward", "name": _("secant")},
            {"x": ends, "y": D * ends, "color": "delta", "dash": [7, 5], "name": _("tangent, with slope D")},
        ],
        "marks": [
            {"x": 0, "y": 0, "color": "delta", "label": "θ" if ends[1] < 3 * e else ""},
            {"x": -e, "y": secant.below, "color": "forward", "label": "θ − ε"},
            {"x": e, "y": secant.above, "color": "forward", "label": "θ + ε"},
        ],
    }


def _error_plot(secants: list[Secant], now: Secant, usual: Secant) -> Spec:
    def point(secant: Secant) -> Spec:
        return {"x": -np.log10(secant.epsilon), "y": max(secant.error, 1e-16)}  # a log axis has no 0

    line = {axis: np.array([point(secant)[axis] for secant in secants]) for axis in "xy"}
    apart = abs(point(now)["x"] - point(usual)["x"]) > 2.5  # or the two labels would collide
    marks = [point(usual) | {"color": "neutral", "label": "10⁻⁴" if apart else ""}]
    return {
        "y": _("Error of the secant's slope"),
        "x": "ε",
        "shrinkingX": True,
        "logY": True,
        "series": [line | {"color": "neutral"}],
        "marks": [*marks, point(now) | {"color": "forward", "label": f"ε = {num(now.epsilon, 2)}"}],
    }


def _finding(secants: list[Secant], best: Secant, usual: Secant) -> str:
    if secants[0].error <= max(usual.error, 1e-12):
        return _("Along this weight J is straight, or a parabola, so even a large ε is exact. Try another weight.")
    return _(
        "**Why 10⁻⁴?** A large ε sees J bend, and a tiny one sees only rounding. Here the error is {usual} at "
        "ε = 10⁻⁴, least near ε = {best}, and {last} at ε = {smallest}.",
        usual=num(usual.error, 1),
        best=num(best.epsilon, 1),
        last=num(secants[-1].error, 1),
        smallest=num(secants[-1].epsilon, 1),
    )
