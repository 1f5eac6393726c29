"""Why unroll at all: the optimiser, the vector and the cost function, as a loop of five steps."""

from nncore.formulas import symbols as s
from nncore.formulas.html import html, typeset
from nncore.formulas.text import _
from nncore.formulas.tree import Quantity, becomes
from nncore.practice.unrolling import stretches
from nncore.scenes.panels import Text
from nncore.scenes.scene import Scene
from nncore.scenes.unrolling.ribbon import HUES
from nncore.unroll import parameter_count, shapes


def loop_scene(sizes: tuple[int, ...]) -> Scene:
    n, update = parameter_count(sizes), typeset(becomes(s.theta, s.theta - s.alpha * s.D))
    steps = [
        (_("The optimiser"), f"<b class=update>{update}</b>", "fminunc(@costFunction, initialTheta, options)"),
        (_("One vector in"), _vector(sizes), "function [J, gradientVec] = costFunction(thetaVec)"),
        (
            _("Reshape"),
            _matrices(sizes, s.Theta),
            "Theta1 = reshape(thetaVec(1:{2}), {3}, {4}); …".format(*stretches(sizes)[0]),
        ),
        (_("Forward and back"), _matrices(sizes, s.D), "J = …; D1 = …; …"),
        (
            _("One vector out"),
            _vector(sizes),
            f"gradientVec = [{'; '.join(f'D{l}(:)' for l in range(1, len(sizes)))}];",
        ),
    ]
    sayings = [
        _("The optimiser knows nothing of layers. It holds {n:,} numbers, and a function to call.", n=n),
        _("It hands the cost function all the weights as one vector."),
        _("The cost function cuts the vector up and reshapes each piece into a matrix."),
        _("Forward propagation gives {J}. Backpropagation gives a {D} of the same shape as each {Θ}."),
        _("The {D} are unrolled in the same order, so each slope meets its own weight. Then the loop starts again."),
    ]
    cards = [f"<h4>{k}. {name}</h4>{drawing}<code>{code}</code>" for k, (name, drawing, code) in enumerate(steps, 1)]
    frames = [
        "".join(f"<section aria-current={str(at == now).lower()}>{card}</section>" for at, card in enumerate(cards))
        for now in range(len(steps))
    ]
    return Scene("looped", [Text("say", sayings), Text("loop", frames)], len(steps), captions=sayings)


def _vector(sizes: tuple[int, ...]) -> str:
    pieces = "".join(
        f'<i style="flex:{stop - start};--hue:{HUES[l - 1]}"></i>' for l, start, stop, *_ in stretches(sizes)
    )
    return f"<div class=laid-out><div>{pieces}</div><small>{parameter_count(sizes)} × 1</small></div>"


def _matrices(sizes: tuple[int, ...], name: Quantity) -> str:
    longest = max(map(max, shapes(sizes)))
    blocks = "".join(
        f'<div><i style="--across:{columns / longest:.3f};--down:{rows / longest:.3f};--hue:{HUES[l - 1]}"></i>'
        f"<span>{html(name(l))}</span><small>{rows} × {columns}</small></div>"
        for l, (rows, columns) in enumerate(shapes(sizes), start=1)
    )
    return f"<div class=blocks>{blocks}</div>"
