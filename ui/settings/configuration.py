"""The settings of the teaching pages, gathered into one hashable description of data, network and training."""

from dataclasses import dataclass
from typing import Any, Self

import nncore as nn
from nncore.formulas.text import _
from nncore.optimizers import OPTIMIZERS
from nncore.problems.problem import Problem
from nncore.problems.shapes import SHAPES
from nncore.problems.worked import WORKED
from nncore.training.plan import Plan
from ui import settings as s
from ui.settings import data_choice
from ui.settings.data_choice import DataChoice
from ui.settings.setup import Setup, Values

DATA_SETTINGS = (s.DATA, s.POINTS, s.NOISE, s.SPLIT, s.INPUTS, s.SEED)
NETWORK_SETTINGS = (s.NET, s.HIDDEN, s.ACTIVATION, s.COST, s.SPREAD, s.EDIT)
TRAINING_SETTINGS = (s.OPTIMIZER, s.ALPHA, s.LAMBDA, s.PENALTY, s.BATCH)

REGRESSION_ALPHA = 0.1  # linear outputs diverge at rates that suit sigmoid ones


@dataclass(frozen=True)
class Configuration:
    data: DataChoice
    hidden: tuple[int, ...]
    activation: str
    cost: str
    spread: float  # ε_init; 0 for automatic
    plan: Plan
    constant: float | None = None  # of every weight, in the place of a random start

    @classmethod
    def of(cls, setup: Setup, needs_targets: bool = True) -> Self:
        data = data_choice.of(setup)
        if typed := data.typed():
            if needs_targets and typed.Y is None:
                raise nn.InputError("This page needs targets, and the typed problem has none.")
            own: Values = {s.ALPHA: typed.alpha, s.LAMBDA: typed.lam, s.BATCH: int(typed.per_example)}
            for setting, value in own.items():
                setup.change_default(setting, value)
            setup.idle = (s.HIDDEN, s.ACTIVATION, s.COST, s.PENALTY, s.SPLIT)
        if data.is_regression():
            setup.change_default(s.ALPHA, min(setup.default(s.ALPHA), REGRESSION_ALPHA))
        plan = Plan(
            steps=setup[s.ITERATION] if s.ITERATION in setup else setup[s.STEPS],
            optimizer=setup[s.OPTIMIZER],
            alpha=setup[s.ALPHA],
            lam=setup[s.LAMBDA],
            penalty="l2" if typed else setup[s.PENALTY],
            batch_size=setup[s.BATCH] or None,
            seed=setup[s.SEED],
            shuffle=not typed,
            edits=setup[s.EDIT],
            input_edits=setup[s.EDIT_X],
        )
        hidden = typed.network.sizes[1:-1] if typed else setup[s.HIDDEN]
        return cls(data, hidden, setup[s.ACTIVATION], setup[s.COST], setup[s.SPREAD], plan)

    def start(self, problem: Problem) -> nn.Network:
        """The first weights."""
        net = self._usual_start(problem)
        return net if self.constant is None else nn.Network.constant(net.sizes, self.constant, net.activation, net.cost)

    def _usual_start(self, problem: Problem) -> nn.Network:
        """A worked or typed example's own weights while they fit and the seed is 0, and otherwise random ones."""
        sizes = problem.sizes(self.hidden)
        if typed := self.data.typed():
            activation, cost, bias, convention = typed.network.kind
            if not self.plan.seed and not self.spread:
                return typed.network
            return nn.Network.random(
                sizes, self.plan.seed, activation, cost, self.spread or None, bias=bias, convention=convention
            )
        cost = self.cost if problem.classes else "squared"
        if cost == "softmax" and (sizes[-1] == 1 or problem.targets):
            cost = "logistic"
        for worked in WORKED[self.data.name].networks if self.data.name in WORKED else ():
            if list(worked.sizes) == sizes and not self.plan.seed and not self.spread:
                return nn.Network(worked.thetas, self.activation, cost)
        return nn.Network.random(sizes, self.plan.seed, self.activation, cost, self.spread or None)

    def affordable(self, problem: Problem, runs: int = 1) -> Plan:
        return self.plan.affordable(problem.sizes(self.hidden), len(problem.train.X), runs)


def data_widgets(setup: Setup) -> None:
    """The settings that the chosen data has."""
    if setup[s.DATA] in SHAPES:
        for setting in (s.INPUTS, s.NOISE, s.POINTS):
            setup.widget(setting)
    if setup[s.DATA] not in (*WORKED, s.UPLOAD):
        setup.widget(s.SPLIT)


def spread_widget(setup: Setup, **options: Any) -> None:
    automatic = _("Automatic")
    setup.widget(s.SPREAD, format_func=lambda value: s.SPREAD.format(value) if value else automatic, **options)


def optimizer_widget(setup: Setup) -> None:
    """A learning rate that suits one optimiser ruins another, so each brings its own."""
    most = REGRESSION_ALPHA if data_choice.of(setup).is_regression() else 100

    def rate(name: str) -> Values:
        usual = setup.default(s.ALPHA) if name == setup.default(s.OPTIMIZER) else OPTIMIZERS[name].learning_rate
        return {s.ALPHA: min(usual or setup[s.ALPHA], most)}

    setup.widget(s.OPTIMIZER, also=rate)


def rate_widget(setup: Setup, **options: Any) -> None:
    """CG and L-BFGS choose their own step, and need every example for it."""
    setup.widget(s.ALPHA, disabled=OPTIMIZERS[setup[s.OPTIMIZER]].searches, **options)


def batch_widget(setup: Setup, **options: Any) -> None:
    everything, searches = _("All"), OPTIMIZERS[setup[s.OPTIMIZER]].searches
    setup.widget(s.BATCH, format_func=lambda size: str(size or everything), disabled=searches, **options)
