"""Training: hand backpropagation to an optimiser, and keep a record."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from nncore.arrays import Array, Examples
from nncore.cost_function import CostFunction
from nncore.messages import InputError
from nncore.network import Network
from nncore.optimizers import OPTIMIZERS, Objective
from nncore.training.batches import full_batch, mini_batches
from nncore.training.clones import shared_weights
from nncore.training.run import Progress, Recorder, Run
from nncore.validation import choice, number, refuse_overflow, whole, within

PRECISIONS = {"float64": np.float64, "float32": np.float32, "auto": None}
# From either of these on, float32 is worth its rounding.
MANY_PRODUCTS = 1_000_000  # examples × weights
MANY_EXAMPLES = 2_000
MODEST = 30  # a column's usual size. In a year, float32 has few digits left for the differences that matter


@np.errstate(all="ignore")  # a run that overflows is stopped by its recorder, with a reason
def train(
    net: Network,
    X: ArrayLike,
    Y: ArrayLike,
    lam: float = 0.0,
    optimizer: str = "gd",
    steps: int = 100,
    learning_rate: float | None = None,
    *,
    batch_size: int | None = None,
    penalty: str = "l2",
    seed: int = 0,
    shuffle: bool = True,
    snapshots: int | set[int] = 2,
    keep_clones: bool = True,
    precision: str = "auto",
    progress: Progress | None = None,
    earlier: Run | None = None,
) -> Run:
    """Takes `steps` steps downhill from `net`, which is left as it was.

    optimizer    "gd", "momentum", "adam", "cg" or "lbfgs". The last two choose their own step size.
    batch_size   Examples a step, drawn with `seed`; all of them by default. With mini-batches,
                 the first and last cost are over all examples and those between over one batch.
    shuffle      False takes the batches in the order of the examples, as exercises do.
    snapshots    How many networks to keep along the way, at most; or at which steps.
    keep_clones  Stop rounding errors from splitting identical hidden units (see `clones`).
    precision    "float64", "float32", or "auto": float32 only on large, well-scaled problems.
    progress     Called up to 100 times a second with the recorder. A true answer stops the run.
    earlier      A run of this same call with fewer steps. It changes nothing but the time: where
                 it can, training goes on from there. SciPy's line searches cannot, nor can another call.
    """
    examples = net.checked_examples(X, Y)
    m, theta = len(examples.X), net.to_vector()
    method = choice(OPTIMIZERS, optimizer, "optimizer")
    alpha = method.learning_rate if learning_rate is None else number(learning_rate, "learning_rate", positive=True)
    size = m if batch_size is None else min(m, whole(batch_size, "batch_size", 1))
    if size < m and method.searches:
        raise InputError("CG and L-BFGS search along a line, which needs the full batch. Leave out batch_size.")
    dtype = choice(PRECISIONS, precision, "precision") or _enough_precision(theta, examples)

    shared = shared_weights(net) if keep_clones else None
    order = whole(seed, "seed", 0) if shuffle and size < m else None

    def objective_of(f: CostFunction) -> Objective:
        plain = full_batch(f) if size == m else mini_batches(f, size, order, taken)
        return plain if shared is None else _with_shared_weights(plain, shared)

    def rebuild(theta: Array) -> Network:
        return net.with_vector(theta if shared is None else theta[shared])

    everything = CostFunction.of(net, examples, lam, penalty, dtype)
    wanted = snapshots if isinstance(snapshots, set) else whole(snapshots, "snapshots", 0)
    call = net.kind, optimizer, alpha, lam, penalty, size, order, dtype, keep_clones, *map(_summary, (theta, *examples))
    recorder = Recorder(rebuild, theta, whole(steps, "steps", 0), wanted, progress, hash(call))
    taken = recorder.take_over(earlier) if earlier and not method.searches else 0
    start = recorder.theta.astype(dtype)
    method.minimize(objective_of(everything), start, recorder.report, alpha or 0.0, **recorder.memory)
    if recorder.outcome == "running" and precision == "auto" and dtype == np.float32:
        # A line search gives up when J's changes drown in rounding. In float32, that can be far from the minimum.
        exact = objective_of(CostFunction.of(net, examples, lam, penalty))
        method.minimize(exact, recorder.theta.astype(np.float64), recorder.second_report(), 0.0)
    refuse_overflow(recorder.cost)  # NaN if not even the start could be recorded
    if recorder.outcome == "running":
        recorder.outcome = "converged"
    run = recorder.run()
    if size < m:
        run.costs[[0, -1]] = [everything.J(end.to_vector()) for end in (net, run.network)]
    return run


def _enough_precision(theta: Array, examples: Examples) -> DTypeLike:
    """float32 halves the time spent on large arrays, but its seven digits need numbers of modest size."""
    if len(examples.X) < MANY_EXAMPLES and len(examples.X) * theta.size < MANY_PRODUCTS:
        return np.float64
    some = [part[:: 1 + len(part) // 200] for part in examples]
    modest = all(within(part, 1e4) for part in (theta, *examples))
    return np.float32 if modest and all(np.square(part).mean(axis=0).max() < MODEST**2 for part in some) else np.float64


def _summary(values: Array) -> tuple[object, ...]:
    """Enough to tell one array from another, for less than it costs to hash it whole."""
    return values.shape, float(np.linalg.norm(values)), values[:: 1 + len(values) // 50].tobytes()


def _with_shared_weights(objective: Objective, shared: np.ndarray) -> Objective:
    """The objective with each clone reading its leader's weights, and getting its leader's gradient."""

    def tied(theta: Array) -> tuple[float, Array]:
        J, D = objective(theta[shared])
        return J, D[shared]

    return tied
