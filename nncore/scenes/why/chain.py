"""One chain: a nudge travels from a weight to J."""

import numpy as np

from nncore.arrays import Array
from nncore.chain_rule.chain import Chain
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.html import html, typeset
from nncore.formulas.numbers import num, number, result
from nncore.formulas.text import _, plain
from nncore.formulas.tree import call, derivative, equal, joined
from nncore.messages import Message
from nncore.scenes.markup import sentence
from nncore.scenes.panels import Curves, Plot, Point, Series, Slider, Text
from nncore.scenes.scene import Scene
from nncore.scenes.why.strip import strip
from nncore.translation import writing

NUDGES = np.arange(-50, 51) / 50
WEIGHT = s.Theta(1, 1, 1)
NAMES = [WEIGHT, s.z(2, 1), s.a(2, 1), s.z(3, 1), s.h, s.J]
RULES = [s.x, call(s.slope, s.z(2, 1)), s.Theta(2, 1, 1), call(s.slope, s.z(3, 1)), s.h - s.y]
CLOSE = 0.05  # of the real change


def chain_scene(chain: Chain, onward: str = "") -> Scene:
    """A frame for each nudge."""
    with writing((1, 1, 1)):
        rest, factors, slope = chain.values(), chain.factors(), chain.slope()
        changes = np.array([chain.values(nudge) - rest for nudge in NUDGES])
        product = worked(lambda *each: joined("×", *each), [(factor, "delta") for factor in factors], slope, "delta")
        given = Message(
            "The input is {input}, the target is {target}, and {cost}. Each link multiplies a small change by its own "
            "slope, so the whole chain multiplies it by their product. That is the chain rule.",
            input=equal(s.x, number(chain.x)),
            target=equal(s.y, number(chain.y)),
            cost=equal(s.J, rules.loss(chain.trace().network, s.h, s.y)),
        )
        verdicts = [verdict(slope * change[0], change[-1]) for change in changes]
        panels = [
            Text("say", f"<p>{html(given)}</p>{onward}"),
            Slider("slider", sentence("Drag {weight}", weight=WEIGHT)),
            Text(
                "strip",
                [strip(NAMES, RULES, factors, list(map(_note, rest, change, strict=True))) for change in changes],
            ),
            Text("product", typeset(equal(derivative(s.J, WEIGHT), product))),
            Text("answer", [_answer(slope, *each) for each in zip(changes, verdicts, strict=True)]),
            Curves("plot", [_plot(changes[:, -1], slope, at) for at in range(len(NUDGES))]),
        ]
        captions = [f"{num(nudge)}. {plain(say)}" for nudge, say in zip(NUDGES, verdicts, strict=True)]
        return Scene("why nudged", panels, len(NUDGES), fps=20, start=int(np.argmax(NUDGES >= 0.1)), captions=captions)


def verdict(predicted: float, real: float) -> Message:
    if not predicted and not real:
        return Message("Nothing has moved yet. Drag the weight.")
    miss = abs(predicted - real) / max(abs(real), 1e-300)
    if miss <= CLOSE:
        return Message("The slope predicts it to within {miss:.0%}.", miss=np.ceil(100 * miss) / 100)
    return Message("The prediction is off by {miss:.0%}: {J} bends, and a slope holds only nearby.", miss=miss)


def _signed(change: float) -> str:
    return "+" * bool(change > 0) + num(change)


def _note(rest: float, change: float) -> str:
    """Bars grow with the root of the change, so that the small ones at the far end can be seen."""
    bar = f'<span class=bar style="--change:{np.sign(change) * np.sqrt(abs(change) / 2):.3f}"></span>'
    return f"<span>{num(rest + change)}</span>{bar}<em>{_signed(change)}</em>"


def _answer(slope: float, change: Array, say: Message) -> str:
    nudge = change[0]
    predicted = worked(lambda slope, nudge: slope * nudge, [(slope, "delta"), (nudge, "plain")], slope * nudge, "delta")
    rows = {_("Predicted change in {J}"): predicted, _("Real change in {J}"): result(change[-1], "forward")}
    return "".join(f"<small>{name}</small>{typeset(line)}" for name, line in rows.items()) + f"<p>{html(say)}</p>"


def _plot(real: Array, slope: float, at: int) -> Plot:
    lines = [
        Series(NUDGES, real, "forward", _("real")),
        Series(NUDGES[[0, -1]], slope * NUDGES[[0, -1]], "delta", _("predicted"), dash=[7, 5]),
    ]
    marks = [Point(NUDGES[at], slope * NUDGES[at], "delta"), Point(NUDGES[at], real[at], "forward")]
    return Plot(_("nudge"), _("Change in {J}"), lines, marks)
