"""The scene of /symmetry: a constant start and a random one, on the same data and in lockstep."""

from dataclasses import dataclass, replace

import numpy as np

import nncore as nn
from nncore.training.clones import clone_gap
from nncore.training.measurements import Measurement
from nncore.training.plan import Edit, edited
from nncore.training.symmetry import Explanation, Half, explain
from ui import escape, jobs, scene
from ui.i18n import _, say
from ui.movie import panels
from ui.movie.filming import Take, shoot, take_of
from ui.movie.panels import Studio, series, stat
from ui.notation import num, sym
from ui.scene import Spec
from ui.settings import ALPHA
from ui.settings.configuration import Configuration
from ui.settings.setup import Values

DEFAULTS: Values = {ALPHA: 3.0}
NUDGE = 1e-12
MOST_COLUMNS = 12  # of Θ⁽¹⁾'s heat map


@dataclass(frozen=True)
class Pair:
    model: Configuration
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


@jobs.cached
def _from_constant(pair: Pair) -> Take:
    problem = pair.model.source.load()
    net = pair.model.start(problem)
    net = nn.Network.constant(net.sizes, pair.constant, net.activation, net.cost)
    if pair.nudge:
        net = edited(net, [Edit(0, 1, 1, 1, pair.constant + NUDGE)])
    precision = "float64" if pair.nudge or not pair.guard else "auto"
    training = replace(pair.model.affordable(problem, runs=2), keep_clones=pair.guard, precision=precision)
    return shoot(net, problem, training, panels.frame_count(problem, net.sizes), (0, 2))


@jobs.cached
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
    lesson = lesson_of(pair)
    headline, *sentences = (escape.markdown(say(each)) for each in (lesson.headline, *lesson.sentences))
    return Comparison(packed, f"**{headline}** {' '.join(sentences)}")


def _half(studio: Studio, moments: list[Measurement], name: str, side: str) -> list[Spec]:
    networks, problem = [moment.network for moment in moments], studio.problem
    hidden = sum(networks[0].sizes[1:-1])

    def status(moment: Measurement) -> str:
        distinct = _("{count} of {all}", count=sum(nn.distinct_units(moment.network)), all=hidden)
        score, label = moment.train_score, _("Training accuracy") if problem.classes else _("Training R²")
        stats = stat(_("Distinct hidden units"), distinct) + stat(label, panels.score_text(problem, score))
        return f"<strong>{name}</strong>{stats}"

    sliced = problem.projection.variance_shown is not None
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
        "frames": np.stack(
            [scene.levels(theta[:, columns], max(np.abs(theta).max(), panels.FAINTEST)) for theta in first]
        ),
    }
    return [
        {"type": "text", "area": f"{side}-status", "html": [status(moment) for moment in moments]},
        studio.neurons(networks, f"{side}-neurons"),
        studio.surface(networks, f"{side}-surface")
        | {"legend": _("Each picture is a flat slice through the inputs.") * sliced},
        weights,
    ]


def lesson_of(pair: Pair) -> Explanation:
    problem = pair.model.source.load()
    alike, random = (Half(take.moments, take.conclusion(problem)) for take in takes(pair))
    return explain(problem, alike, random)
