"""`nn.show`: the app's player in a notebook's cell."""

from dataclasses import dataclass
from html import escape

from numpy.typing import ArrayLike

from nncore.diagnosis.report import Report
from nncore.formulas.notation import NOTATIONS
from nncore.formulas.text import _
from nncore.messages import InputError
from nncore.network import Network
from nncore.problems.typed import TypedProblem
from nncore.scenes import export
from nncore.scenes.gradient_check.reports import report_scene
from nncore.scenes.scene import Scene
from nncore.scenes.stepper.lesson import Shown
from nncore.scenes.stepper.lessons import backprop_scene
from nncore.scenes.training.replay import replay_scene
from nncore.training.plan import Plan
from nncore.training.run import Run
from nncore.translation import Locale, known_language, using
from nncore.validation import choice, number

MOST_TYPED = 4  # examples, up to which every weight is worked as by hand


@dataclass(frozen=True, repr=False)
class Player:
    """It holds all that it needs, so it works with no server, and in a notebook that was saved as HTML."""

    scene: Scene
    title: str

    def _repr_html_(self) -> str:
        page = export.html_file(self.scene.pack(), self.title, self.scene.language, is_embedded=True)
        looks = "width: 100%; height: 36rem; border: 0; border-radius: 0.5rem"
        return f'<iframe title="{escape(self.title)}" style="{looks}" srcdoc="{escape(page)}"></iframe>'

    def __repr__(self) -> str:
        return f"<{self.title}: a player, which a notebook shows once it is trusted>"


def show(
    what: Network | Run | Report,
    X: ArrayLike | None = None,
    Y: ArrayLike | None = None,
    lam: float = 0.0,
    learning_rate: float = 0.5,
    *,
    notation: str | None = None,
    language: str = "en",
) -> Player:
    """A network's iteration on X and Y, step by step; a run, with its pictures if X and Y are given; or a report."""
    name = notation or (what.notation if isinstance(what, Report) else "theta")
    with using(Locale(known_language(language), choice(NOTATIONS, name, "notation"))):
        if isinstance(what, Report):
            return Player(report_scene(what), _("Check my code"))
        if isinstance(what, Run):
            problem = (
                None
                if X is None or Y is None
                else TypedProblem(what.network, *what.network.checked_examples(X, Y)).problem()
            )
            return Player(replay_scene(what, problem), _("Watch it learn"))
        if not isinstance(what, Network) or X is None:
            raise InputError("nn.show takes a network with X and Y, a run, or a report.")
        inputs, targets = (what.checked_inputs(X), None) if Y is None else what.checked_examples(X, Y)
        plan = Plan(0, alpha=number(learning_rate, "learning_rate", positive=True), lam=number(lam, "lam"))
        typed = TypedProblem(what, inputs, targets, plan.alpha, plan.lam)
        is_typed = targets is None or len(inputs) <= MOST_TYPED
        return Player(
            backprop_scene(Shown(what, typed.problem(), plan, typed=typed if is_typed else None)), _("Backpropagation")
        )
