"""An illustration: a small network learning three classes."""

from nncore.formulas.text import _
from nncore.network import Network
from nncore.problems.problem import Problem
from nncore.scenes.markup import stat
from nncore.scenes.panels import Text
from nncore.scenes.scene import Scene
from nncore.scenes.training.charts import score_stats
from nncore.scenes.training.pictures import Pictures
from nncore.training.measured_run import train_and_measure
from nncore.training.plan import Plan


def welcome_scene() -> Scene:
    problem = Problem.from_shape("pinwheel")
    net = Network.random(problem.sizes([4, 4]), seed=1, activation="tanh")
    done = train_and_measure(net, problem, Plan(steps=300, optimizer="adam", alpha=0.04), snapshots=90)
    pictures, times = Pictures(problem, net), [each.step for each in done.measured]
    pitch = _("See every number of backpropagation, one step at a time, in the notation of Andrew Ng's course.")
    panels = [
        Text("lead", f"<p>{pitch}</p>"),
        Text("status", [stat(_("Step"), str(each.step)) + score_stats(problem, each) for each in done.measured]),
        pictures.neurons("neurons", done.networks),
        pictures.surface("surface", done.networks, legend=""),
    ]
    return Scene("welcome", panels, len(times), fps=24, autoplay=True, ambient=True, times=times)
