"""The paths of one weight, lit one after another, and their sum."""

from nncore.chain_rule.paths import Path, Weight, paths
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import worked
from nncore.formulas.html import html, typeset
from nncore.formulas.numbers import number
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Formula, derivative, equal, joined, total
from nncore.messages import Message
from nncore.scenes.drawing import Choose, Drawing
from nncore.scenes.markup import weight_picker
from nncore.scenes.panels import Choices, Text
from nncore.scenes.scene import Scene
from nncore.scenes.why.strip import strip_of
from nncore.trace import Trace
from nncore.translation import writing

MOST_PATHS = 6  # that get a frame and a line each


def paths_scene(trace: Trace, weight: Weight, weights: list[Weight], choose: Choose, onward: str = "") -> Scene:
    """`trace` is of one example, whose cost is J. `choose` gives the settings that lead to another of the `weights`."""
    with writing(trace.network.sizes):
        every, drawing = list(paths(trace, weight)), Drawing(trace.network)
        shown = (
            every if len(every) <= MOST_PATHS else sorted(every, key=lambda path: -abs(path.slope))[: MOST_PATHS - 1]
        )
        lines = [(_("Path {count}", count=count), _product(path)) for count, path in enumerate(shown, start=1)]
        terms = [path.slope for path in shown]
        if others := len(every) - len(shown):
            terms.append(sum(path.slope for path in every if path not in shown))
            lines.append((_("{count} others", count=others), number(terms[-1], "delta")))
        added = worked(lambda *each: total(each), [(term, "delta") for term in terms], sum(terms), "delta")
        l, i, j = weight
        by_backprop = equal(s.D(l, i, j), number(trace.D[l][i - 1, j], "delta"))
        ending = [(_("Sum"), equal(derivative(s.J, s.Theta(*weight)), added)), (_("Backpropagation"), by_backprop)]

        sayings = [_saying(weight, path, count, len(every)) for count, path in enumerate(shown, start=1)]
        sayings.append(
            Message("Changes that arrive by different paths add up. Backpropagation gives the same slope.")
            if every[1:]
            else Message("With one path, its product is the slope. Backpropagation gives the same.")
        )
        sayings[-1] += Message("Click an edge to follow another weight.")
        lit = [*(path.edges for path in shown), [edge for path in every for edge in path.edges]]
        tables = [_table(lines[: at + 1], at) for at in range(len(shown))] + [_table(lines + ending, len(lines))]
        panels = [
            Text("say", [f"<p>{html(say)}</p>{onward * (say is sayings[-1])}" for say in sayings]),
            Choices("picker", picker(weights, weight, choose)),
            Text("drawing", [drawing.svg(weight, edges, choose) for edges in lit]),
            Text("sum", tables),
            Text("strip", [strip_of(path) for path in [*shown, shown[-1]]]),
        ]
        return Scene("why routes", panels, len(sayings), captions=list(map(plain, sayings)))


def picker(weights: list[Weight], weight: Weight, choose: Choose) -> str:
    at = weights.index(weight)
    before, after = (choose(weights[(at + step) % len(weights)]) or {} for step in (-1, 1))
    return f"<div>{weight_picker(typeset(s.Theta(*weight)), before, after)}</div>"


def _saying(weight: Weight, path: Path, count: int, paths: int) -> Message:
    say = Message("{weight} reaches {J} by one path.", weight=s.Theta(*weight))
    if paths > 1:
        say = Message(
            "{weight} reaches {J} by {all} paths. This is path {count}.",
            weight=s.Theta(*weight),
            all=paths,
            count=count,
        )
    if 0 in path.factors:
        return say + Message("One of its links is 0, so no change gets through.")
    return say + Message("Multiply along it.")


def _product(path: Path) -> Formula:
    return worked(lambda *each: joined("×", *each), [(factor, "plain") for factor in path.factors], path.slope, "delta")


def _table(lines: list[tuple[str, Formula]], first_new: int) -> str:
    return "".join(
        f"<p class={'new' if at >= first_new else 'old'}><small>{name}</small>{typeset(line)}</p>"
        for at, (name, line) in enumerate(lines)
    )
