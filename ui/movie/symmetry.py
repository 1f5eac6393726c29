"""The scene of /symmetry: a constant start and a random one, on the same data and in lockstep."""

from dataclasses import dataclass, replace

import numpy as np

import nncore as nn
from nncore.experiment import Edit, edited
from nncore.moments import Moment
from nncore.symmetry import clone_gap, fate
from ui import escape, scene, work
from ui.i18n import _, say
from ui.model import Model
from ui.movie import panels
from ui.movie.filming import Take, shoot, take_of
from ui.movie.panels import Studio, series, stat
from ui.notation import num, sym
from ui.scene import Spec
from ui.settings import ALPHA
from ui.setup import Values

DEFAULTS: Values = {ALPHA: 3.0}
NUDGE = 1e-12
MOST_COLUMNS = 12  # of Θ⁽¹⁾'s heat map


@dataclass(frozen=True)
class Pair:
    model: Model
    constant: float
    guard: bool
    nudge: bool


@dataclass(frozen=True)
class Comparison:
    scene: bytes
    explanation: str  # Markdown


def takes(pair: Pair) -> tuple[Take, Take]:
    """Each half is cached apart, since several settings change only one of them."""
    return _from_constant(replace(pair, model=replace(pair.model, spread=0.0))), take_of(pair.model, (1, 2))


@work.cached
def _from_constant(pair: Pair) -> Take:
    problem = pair.model.source.load()
    net = pair.model.start(problem)
    net = nn.Network.constant(net.sizes, pair.constant, net.activation, net.cost)
    if pair.nudge:
        net = edited(net, [Edit(0, 1, 1, 1, pair.constant + NUDGE)])
    precision = "float64" if pair.nudge or not pair.guard else "auto"
    training = replace(pair.model.affordable(problem, runs=2), keep_clones=pair.guard, precision=precision)
    return shoot(net, problem, training, panels.frame_count(problem, net.sizes), (0, 2))


@work.cached
def compare(pair: Pair) -> Comparison:
    problem = pair.model.source.load()
    alike, random = takes(pair)
    times, (left, right) = panels.in_lockstep(alike.moments, random.moments)
    studio = Studio(problem, alike.run.network.sizes)
    names = f"Θ = {num(pair.constant)}", _("Random Θ")
    halves = [*_half(studio, left, names[0], "left"), *_half(studio, right, names[1], "right")]

    costs = [
        series(left, [moment.cost for moment in left], "ink", names[0]),
        series(right, [moment.cost for moment in right], "forward", names[1]),
    ]
    if pair.nudge or not pair.guard:
        gaps = series(left, [clone_gap(moment.network) for moment in left], "ink", "")
        second = panels.curves("second", _("Largest gap between clones"), [gaps], logY=bool(gaps["y"].any()))
    else:
        lines = []
        for moments, color, name in [(left, "ink", names[0]), (right, "delta", names[1])]:
            lines += panels.layer_curves(moments, [moment.delta_sizes for moment in moments], color, named=False)
            lines[-1]["name"] = name
        second = panels.curves("second", _("|δ|, hidden dashed"), lines, logY=True)

    packed = scene.pack(
        "symmetry",
        [*halves, panels.cost_curves("costs", "J", costs), second],
        len(times),
        times=times,
        captions=[f"{a} {b}" for a, b in zip(halves[0]["html"], halves[4]["html"], strict=True)],
        fps=60,
        autoplay=True,
    )
    return Comparison(packed, _explain(alike, random))


def _half(studio: Studio, moments: list[Moment], name: str, side: str) -> list[Spec]:
    networks, problem = [moment.network for moment in moments], studio.problem
    hidden = sum(networks[0].sizes[1:-1])

    def status(moment: Moment) -> str:
        distinct = _("{count} of {all}", count=sum(nn.distinct_units(moment.network)), all=hidden)
        score, label = moment.train_score, _("Training accuracy") if problem.classes else _("Training R²")
        stats = stat(_("Distinct hidden units"), distinct) + stat(label, panels.score_text(problem, score))
        return f"<strong>{name}</strong>{stats}"

    sliced = problem.plane.variance_shown is not None
    first = np.stack([net.thetas[0] for net in networks])
    columns = np.sort(np.argsort(-np.abs(first[-1]).max(axis=0), kind="stable")[:MOST_COLUMNS])
    weights = {
        "type": "tiles",
        "area": f"{side}-weights",
        "title": _("{Theta}: a row for each unit", Theta=sym("Θ", 1)),
        "width": len(columns),
        "height": first.shape[1],
        "count": 1,
        "stretch": True,
        "frames": np.stack([scene.levels(theta[:, columns]) for theta in first]),
    }
    return [
        {"type": "text", "area": f"{side}-status", "html": [status(moment) for moment in moments]},
        studio.neurons(networks, f"{side}-neurons"),
        studio.surface(networks, f"{side}-surface")
        | {"legend": _("Each picture is a flat slice through the inputs.") * sliced},
        weights,
    ]


def _explain(alike: Take, random: Take) -> str:
    """What happened to the constant start in this very run."""
    for take in (alike, random):
        if take.run.outcome == "diverged":
            return escape.markdown(say(take.run.reason))
    story = {
        "frozen": _(
            "**Nothing moved at all.** Here the examples' pulls cancel exactly, so the gradient at the start is zero. "
            "Choose data with unbalanced classes, such as the circle, to see clones that do move."
        ),
        "biases": _(
            "**Only the output biases moved.** This activation gives g(0) = 0, so the hidden units send nothing "
            "forward, and the zero weights send no δ back. The network can learn no more than the average answer."
        ),
        "clones": _(
            "**The hidden units moved, but as clones.** Units with the same weights compute the same a, get the same "
            "δ, and so take the same step. However many there are, they do the work of one. From Θ = 0 the layers "
            "wake one a step, from the output backwards: press Home and then → to see it."
        ),
        "split": _(
            "**The clones split.** Their balance is unstable, so training blew up a tiny difference, from a nudge or "
            "from rounding. That takes long and depends on luck; a random start does it at once."
        ),
    }[fate(alike.moments[0].network, alike.run.network)]
    ends = {"alike": num(alike.moments[-1].cost), "random": num(random.moments[-1].cost)}
    if random.moments[-1].cost < 0.9 * alike.moments[-1].cost:
        story += " " + _("The constant start ends at J = {alike}, and the random one at J = {random}.", **ends)
    else:
        story += " " + _(
            "This time the random start does little or no better: J = {random} against {alike}. One unit may be "
            "enough for this data, or ε_init, α or the number of steps may not suit it.",
            **ends,
        )
    return story
