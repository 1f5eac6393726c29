"""The idea itself: paths share their ends, δ is the shared end, and so one pass backwards gives every slope."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nncore.chain_rule.paths import Weight, multiplications_backwards, multiplications_by_paths, paths
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.html import html, typeset
from nncore.formulas.numbers import number
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Formula, derivative, equal
from nncore.formulas.working import Working
from nncore.messages import Message
from nncore.network import Network
from nncore.scenes.drawing import Drawing
from nncore.scenes.markup import stat
from nncore.scenes.panels import Curves, Plot, Point, Series, Text
from nncore.scenes.scene import Phase, Scene
from nncore.trace import Trace
from nncore.translation import locale, writing
from nncore.unroll import layout_name

WIDTH, DEPTHS = 3, range(1, 7)  # of the hidden layers whose multiplications are counted


class Frame(NamedTuple):
    say: Message
    picture: str
    lines: str
    depth: int = 0


def sharing_scene(trace: Trace, onward: str = "") -> Scene:
    """`trace` is of one example, on a network with two inputs and two hidden layers."""
    with writing(trace.network.sizes):
        idea = list(_idea(trace))
    frames = idea + [_counted(depth) for depth in DEPTHS]
    panels = [
        Text("say", [f"<p>{html(frame.say)}</p>{onward * (frame is frames[-1])}" for frame in frames]),
        Text("drawing", [frame.picture for frame in frames]),
        Text("lines", [frame.lines for frame in frames]),
        Curves("plot", [_plot(frame.depth) for frame in frames]),
    ]
    phases = [Phase(_("Shared ends"), 0), Phase(_("Count the work"), len(idea))]
    return Scene("why shared", panels, len(frames), phases=phases, captions=[plain(frame.say) for frame in frames])


def _idea(trace: Trace) -> Iterator[Frame]:
    drawing, working, end = Drawing(trace.network), Working(trace, 0, 0, 1), derivative(s.J, s.z(2, 1))

    def lit(weight: Weight, skip: int = 0) -> list[Weight]:
        return [edge for path in paths(trace, weight) for edge in path.edges[skip:]]

    def through(j: int) -> Formula:
        operands = [(trace.a[1][0, j], "forward"), (trace.delta[2][0, 0], "delta")]
        numbers = worked(lambda x, end: x * end, operands, trace.D[1][0, j], "delta")
        return equal(derivative(s.J, s.Theta(1, 1, j)), s.x.at(j) * end, numbers)

    def frame(say: Message, spot: tuple[int, ...], edges: list[Weight], *lines: Formula) -> Frame:
        return Frame(say, drawing.svg(spot, edges), "".join(f"<p>{typeset(line)}</p>" for line in lines))

    say = Message("All the paths of this weight start with the same link, and go on from the same unit.")
    yield frame(say, (1, 1, 1), lit((1, 1, 1)), through(1))
    say = Message("Its neighbour's paths have the very same ends. Why multiply along them again?")
    yield frame(say, (1, 1, 2), lit((1, 1, 2)), through(1), through(2))
    say = Message("Work out that shared end once, and give it a name. That is all that {δ} is.")
    named = equal(s.delta(2, 1), locale().notation.signed(end))
    yield frame(say, (2, 1), lit((1, 1, 1), 1), equal(named, number(working.signed(trace.delta[2][0, 0]), "delta")))
    say = Message("The ends share their own ends: each {δ} needs only those of the next layer. So start at the output.")
    line = working.hidden_error(2, 1, 0)
    yield frame(say, (2, 1), [edge for edge in lit((1, 1, 1)) if edge[0] == 2], line.in_symbols, line.in_numbers)
    say = Message("One pass backwards gives every {δ}, and one more product gives each weight's slope.")
    line = working.gradient(1, 1, 1)
    yield frame(say, (), [], equal(s.delta(s.l), rules.hidden_error(s.l)), line.whole)


def _sizes(depth: int) -> list[int]:
    return [WIDTH] * (depth + 1) + [1]


def _counted(depth: int) -> Frame:
    sizes = _sizes(depth)
    slow, quick = multiplications_by_paths(sizes), multiplications_backwards(sizes)
    say = Message(
        "On a {layout} network, path by path takes {times:,.1f} times as many multiplications as going backwards.",
        layout=layout_name(sizes),
        times=slow / quick,
    )
    with writing(tuple(sizes)):
        drawing = Drawing(Network.constant(sizes, 1, bias="none"), labelled=False)
        picture = drawing.svg()
    return Frame(
        say, picture, f"<p>{stat(_('Path by path'), f'{slow:,}')}{stat(_('Backwards'), f'{quick:,}')}</p>", depth
    )


def _plot(depth: int) -> Plot:
    ways = [
        (multiplications_by_paths, "ink", _("Path by path")),
        (multiplications_backwards, "delta", _("Backwards")),
    ]
    lines = [
        Series(np.array(DEPTHS[:depth]), np.array([float(count(_sizes(each))) for each in DEPTHS[:depth]]), color, name)
        for count, color, name in ways
    ]
    marks = [Point(depth, line.y[-1], line.color) for line in lines if depth]
    reach = [multiplications_backwards(_sizes(1)), multiplications_by_paths(_sizes(DEPTHS[-1]))]
    return Plot(
        _("hidden layers"), _("Multiplications"), lines, marks, [1, DEPTHS[-1] + 0.9], reach, whole_x=True, log_y=True
    )
