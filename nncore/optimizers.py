"""Ways to go downhill. An optimiser sees only a vector and an objective, as `fminunc` does.

It calls `report(θ, J)` at the start and after every step, and returns when `report` answers False
or when it can do no better. It never changes a θ that it has reported. One that remembers earlier steps
reports its memory too, and goes on from there when that is passed back to it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import numpy as np

from nncore.arrays import Array

Objective = Callable[[Array], tuple[float, Array]]  # θ → J(θ), ∇J(θ)
Report = Callable[..., bool]  # θ, J, and any memory by name → whether to take another step


def descent_step(theta: Array, D: Array, alpha: float) -> Array:
    """θ := θ − αD"""
    return theta - alpha * D


def gradient_descent(objective: Objective, theta: Array, report: Report, alpha: float) -> None:
    J, D = objective(theta)
    while report(theta, J):
        theta = descent_step(theta, D, alpha)
        J, D = objective(theta)


def momentum(objective: Objective, theta: Array, report: Report, alpha: float, v: Array | float = 0) -> None:
    """Descent that keeps rolling, with a velocity v: v := βv + D, then θ := θ − αv."""
    beta = 0.9
    J, D = objective(theta)
    while report(theta, J, v=v):
        v = beta * v + D
        theta = theta - alpha * v
        J, D = objective(theta)


def adam(
    objective: Objective,
    theta: Array,
    report: Report,
    alpha: float,
    m: Array | float = 0,
    v: Array | float = 0,
    t: int = 0,
) -> None:
    """Momentum with a step size for each weight, as in Kingma and Ba (2015). m and v are running means of D and D²."""
    beta1, beta2, epsilon = 0.9, 0.999, 1e-8
    J, D = objective(theta)
    while report(theta, J, m=m, v=v, t=t):
        t = t + 1
        m = beta1 * m + (1 - beta1) * D
        v = beta2 * v + (1 - beta2) * D**2
        m_hat = m / (1 - beta1**t)  # both means started at 0, which would bias them
        v_hat = v / (1 - beta2**t)
        theta = theta - alpha * m_hat / (np.sqrt(v_hat) + epsilon)
        J, D = objective(theta)


def line_search(
    method: Literal["CG", "L-BFGS-B"], objective: Objective, theta: Array, report: Report, alpha: float
) -> None:
    """One of SciPy's methods, which choose their own step size and so ignore α."""
    from scipy.optimize import minimize  # takes a moment to import, and most pages never need it

    def in_float64(x: Array) -> tuple[float, Array]:
        J, D = objective(x)
        return J, D.astype(np.float64, copy=False)

    def after_step(intermediate_result: Any) -> None:
        if not report(intermediate_result.x.copy(), intermediate_result.fun):
            raise StopIteration

    endless = 2**31 - 1
    options: Any = {"maxiter": endless, "gtol": 1e-8} | ({"maxfun": endless, "ftol": 0} if method != "CG" else {})
    if report(theta, objective(theta)[0]):
        with _scipys_threads().limit(limits=1):
            start = theta.astype(np.float64)
            minimize(in_float64, start, jac=True, method=method, callback=after_step, options=options)


@cache
def _scipys_threads() -> Any:
    """SciPy's wheels bring their own BLAS, whose idle threads would fight NumPy's for the processor."""
    from threadpoolctl import ThreadpoolController

    pools = ThreadpoolController()
    return pools.select(
        filepath=[pool["filepath"] for pool in pools.info() if "scipy" in Path(pool["filepath"]).parent.name]
    )


@dataclass(frozen=True)
class Optimizer:
    minimize: Callable[..., None]
    learning_rate: float | None  # the default α; None where a line search sets the step

    @property
    def searches(self) -> bool:
        """Whether it searches along a line, and so takes no α and needs the full batch."""
        return self.learning_rate is None


OPTIMIZERS = {
    "gd": Optimizer(gradient_descent, 1.0),
    "momentum": Optimizer(momentum, 0.1),
    "adam": Optimizer(adam, 0.01),
    "cg": Optimizer(partial(line_search, "CG"), None),
    "lbfgs": Optimizer(partial(line_search, "L-BFGS-B"), None),
}
