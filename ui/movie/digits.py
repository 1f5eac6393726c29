"""The scenes of /digits: the hidden units' weight images forming, the mistakes, and the reading of one digit."""

import math
from dataclasses import dataclass, replace

import numpy as np

import nncore as nn
from nncore.arrays import Array
from nncore.problems.digits import DIGITS, SIDE, as_pictures
from nncore.training.measurements import Measurement
from nncore.training.metrics import class_of
from ui import jobs, scene
from ui import settings as s
from ui.i18n import _
from ui.movie import panels
from ui.movie.filming import Take, shoot
from ui.movie.panels import series, stat
from ui.notation import num
from ui.scene import Spec
from ui.settings.configuration import Configuration
from ui.settings.setup import Values

DEFAULTS: Values = {s.DATA: "digits", s.SPLIT: 20, s.WIDTH: 25, s.LAMBDA: 1.0, s.OPTIMIZER: "lbfgs", s.STEPS: 50}
FRAMES = 20
MOST_UNITS = 64
MOST_MISTAKES = 48


@dataclass(frozen=True)
class Trained:
    scene: bytes
    network: nn.Network
    remark: str  # Markdown


def _tiles(area: str, title: str | list[str], frames: Array, **options: object) -> Spec:
    """`frames` is (frames, pictures, 400). Each picture is scaled to its own strongest pixel."""
    count = frames.shape[1]
    scaled = frames / np.maximum(np.abs(frames).max(axis=2, keepdims=True), panels.FAINTEST)
    wall = {"width": SIDE, "height": SIDE, "count": count, "columns": math.ceil(count**0.5)}
    return {
        "type": "tiles",
        "area": area,
        "title": title,
        "frames": scene.levels(as_pictures(scaled), 1),
        **wall,
        **options,
    }


def _weight_images(net: nn.Network) -> Array:
    return net.thetas[0][:MOST_UNITS, 1:]


@jobs.cached
def _from_zero(model: Configuration) -> Take:
    """Cached apart, since it is the same whatever the seed."""
    problem = model.source.load()
    return shoot(nn.Network.zeros(problem.sizes(model.hidden)), problem, model.training, FRAMES, (1, 2), sizes=False)


@jobs.cached
def learn(model: Configuration) -> Trained:
    problem = model.source.load()
    start, training = model.start(problem), model.affordable(problem, runs=2)
    random = shoot(start, problem, training, FRAMES, (0, 2), sizes=False)
    zero = _from_zero(replace(model, training=replace(training, seed=0)))
    times, (left, right) = panels.in_lockstep(random.moments, zero.moments)

    def half(moments: list[Measurement], name: str, side: str) -> list[Spec]:
        def status(moment: Measurement) -> str:
            accuracies = [(_("Training"), moment.train_score), (_("Held out"), moment.test_score)]
            return f"<strong>{name}</strong>" + "".join(stat(label, f"{score:.1%}") for label, score in accuracies)

        title = [_("Different weight images: {count}", count=nn.distinct_units(each.network)[0]) for each in moments]
        return [
            {"type": "text", "area": f"{side}-status", "html": [status(moment) for moment in moments]},
            _tiles(side, title, np.stack([_weight_images(moment.network) for moment in moments])),
        ]

    runs = [(random.moments, "forward", _("Random Θ")), (zero.moments, "ink", "Θ = 0")]
    costs = [series(moments, [m.cost for m in moments], color, name) for moments, color, name in runs]
    scores = [
        series(
            moments, [100 * (getattr(m, field) or 0) for m in moments], color, name * (color == "forward"), dash=dash
        )
        for moments, color, _name in runs
        for field, name, dash in [("train_score", _("training"), []), ("test_score", _("held out"), [5, 4])]
    ]
    halves = [*half(left, _("Random Θ"), "left"), *half(right, "Θ = 0", "right")]
    ending = _("The random start: {finding}", finding=panels.concluded(random.conclusion(problem)))
    if random.run.outcome == "finished" and training.steps < model.training.steps:
        ending += " " + _("That is the most for a network and data of this size.")
    packed = scene.pack(
        "digits",
        [
            *halves,
            panels.cost_curves("costs", "J", costs),
            panels.curves("scores", _("Accuracy (%)"), scores, yRange=[0, 100]),
            {"type": "text", "area": "ending", "html": f"<p>{ending}</p>"},
        ],
        len(times),
        times=times,
        captions=halves[0]["html"],
        fps=20,
        autoplay=True,
    )
    remark = _(
        "Trained on {train:,} digits, the random start reads {score:.1%} of the {test:,} that it has never seen, with "
        "J = {J}. The start from zero reads {zero:.1%}.",
        train=len(problem.train.X),
        test=len(problem.test.X) if problem.test else 0,
        score=left[-1].test_score,
        zero=right[-1].test_score,
        J=num(left[-1].cost),
    )
    return Trained(packed, random.run.network, remark)


def mistakes(net: nn.Network, examples: nn.Examples) -> tuple[Array, bytes]:
    """The predictions, and a wall of the wrong ones that the network was surest of."""
    h = net.predict(examples.X)
    said, true = class_of(h), class_of(examples.Y)
    wrong = np.flatnonzero(said != true)
    worst = wrong[np.argsort(-h[wrong].max(axis=1), kind="stable")][:MOST_MISTAKES]
    title = _("{wrong:,} of {all:,} are misread. The surest: true → read as", wrong=len(wrong), all=len(h))
    captions = [f"{DIGITS[true[at]]}→<b class=alarm>{DIGITS[said[at]]}</b>" for at in worst]
    wall = _tiles("only", title, examples.X[np.newaxis, worst], tone="forward", captions=captions, columns=8)
    return h, scene.pack("gallery", [wall])


def pad() -> bytes:
    return scene.pack("pad-only", [{"type": "sketch", "area": "only", "title": _("Draw here"), "clear": _("Clear")}])


def reading(net: nn.Network, x: Array, title: str) -> bytes:
    """One digit, (1, 400), on its way through the network."""
    a = net.activations(x)
    h = a[len(a)][0]
    bars = "".join(
        f'<div class=bar>{digit}<i style="--share:{h[k]:.1%}"></i><span>{h[k]:.2f}</span></div>'
        for digit, k in sorted(zip(DIGITS, range(len(h)), strict=True))
    )
    answer = f"<div class=answer>{_('It reads')}<b data-answer>{DIGITS[h.argmax()]}</b></div>"
    meters = [f'<i title="{value:.2f}" style="--share:{value:.1%}"></i>' for value in a[2][0, :MOST_UNITS]]
    return scene.pack(
        "reading",
        [
            _tiles("input", title, x[np.newaxis], tone="forward"),
            _tiles(
                "hidden",
                _("Each hidden unit's weights, with its a as a bar"),
                _weight_images(net)[np.newaxis],
                captions=meters,
            ),
            {"type": "text", "area": "answer", "html": answer},
            {"type": "text", "area": "output", "html": bars},
        ],
    )
