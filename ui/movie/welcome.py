"""The home page's picture: a small network learning three classes."""

import nncore as nn
from nncore.problems.problem import Problem
from nncore.training.plan import Training
from ui import jobs, scene
from ui.i18n import _
from ui.movie import panels
from ui.movie.filming import shoot


@jobs.cached
def welcome() -> bytes:
    problem = Problem.from_shape("pinwheel")
    net = nn.Network.random(problem.sizes([4, 4]), seed=1, activation="tanh")
    take = shoot(net, problem, Training(steps=300, optimizer="adam", alpha=0.04), frames=90)
    studio = panels.Studio(problem, net.sizes)
    pitch = _("See every number of backpropagation, one step at a time, in the notation of Andrew Ng's course.")
    status = [panels.stat(_("Step"), str(m.step)) + panels.score_stats(problem, m) for m in take.moments]
    return scene.pack(
        "welcome",
        [
            {"type": "text", "area": "lead", "html": f"<p>{pitch}</p>"},
            {"type": "text", "area": "status", "html": status},
            studio.neurons(take.networks, "neurons"),
            studio.surface(take.networks, "surface", legend=False),
        ],
        len(take.moments),
        times=[moment.step for moment in take.moments],
        fps=24,
        autoplay=True,
        ambient=True,
    )
