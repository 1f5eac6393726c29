"""nncore against scikit-learn, PyTorch and JAX, each called as its users call it, on the same data."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import jax
import numpy as np
import torch
from sklearn.neural_network import MLPClassifier

import nncore as nn
from benchmarks.timing import duration, print_table, race
from nncore.arrays import Array
from nncore.problems import digits
from nncore.unroll import shapes

DIGITS = digits.load(Path(__file__).parents[1] / "data" / "digits.npz")
RATE = 0.5
SEEDS = 3


def examples(sizes: list[int], m: int) -> nn.Examples:
    if sizes == [2, 2, 1]:
        return nn.Examples(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[0.0], [1], [1], [0]]))
    if sizes[0] == 400:
        return DIGITS
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, sizes[0]))
    score = X @ rng.normal(size=(sizes[0], sizes[-1]))
    return nn.Examples(X, (score > 0 if sizes[-1] == 1 else score == score.max(axis=1, keepdims=True)).astype(float))


def ours(sizes: list[int], X: Array, Y: Array, steps: int, precision: str = "auto") -> None:
    nn.train(nn.Network.random(sizes), X, Y, steps=steps, learning_rate=RATE, precision=precision)


def scikit_learn(sizes: list[int], X: Array, Y: Array, steps: int) -> None:
    plain = {"momentum": 0, "nesterovs_momentum": False, "shuffle": False, "n_iter_no_change": steps, "alpha": 0}
    model = MLPClassifier(
        sizes[1:-1], "logistic", solver="sgd", batch_size=len(X), learning_rate_init=RATE, max_iter=steps, **plain
    )
    model.fit(X, Y[:, 0] if Y.shape[1] == 1 else Y)


def pytorch(sizes: list[int], X: Array, Y: Array, steps: int) -> None:
    layers = [part for pair in pairwise(sizes) for part in (torch.nn.Linear(*pair), torch.nn.Sigmoid())]
    model, loss = torch.nn.Sequential(*layers[:-1]), torch.nn.BCEWithLogitsLoss()
    optimizer = torch.optim.SGD(model.parameters(), lr=RATE)
    x, y = torch.from_numpy(X).float(), torch.from_numpy(Y).float()
    for _ in range(steps):
        optimizer.zero_grad()
        loss(model(x), y).backward()
        optimizer.step()


def jax_run(sizes: list[int], X: Array, Y: Array, steps: int) -> Callable[[], None]:
    """A run whose first call compiles its step."""

    def cost(thetas: Any, a: Any, y: Any) -> Any:
        for theta in thetas:
            z = a @ theta[:, 1:].T + theta[:, 0]
            a = jax.nn.sigmoid(z)
        return (jax.nn.softplus(z) - y * z).sum() / len(y)

    @jax.jit
    def step(thetas: Any, x: Any, y: Any) -> Any:
        J, D = jax.value_and_grad(cost)(thetas, x, y)
        return J, [theta - RATE * slope for theta, slope in zip(thetas, D, strict=True)]

    def run() -> None:
        thetas, x, y = (
            [jax.numpy.array(theta) for theta in nn.Network.random(sizes).thetas],
            *map(jax.numpy.array, (X, Y)),
        )
        for _ in range(steps):
            _, thetas = step(thetas, x, y)
        jax.block_until_ready(thetas)

    return run


def bare_products(sizes: list[int], X: Array, steps: int) -> Callable[[], None]:
    """Only the float32 matrix products that any backpropagation must do."""
    work = []
    for l, (rows, columns) in enumerate(shapes(sizes)):
        theta, a, delta = (np.ones(shape, np.float32) for shape in [(rows, columns), (columns, len(X)), (rows, len(X))])
        a = a if l else np.asfortranarray(a)
        work += [(theta, a), (delta, a.T), (theta.T, delta)][: 3 if l else 2]

    def run() -> None:
        for left, right in work * steps:
            left @ right

    return run


def versus(times: dict[str, float], rival: str, per: int = 1, base: str = "ours") -> str:
    return f"{duration(times[rival] / per)} ({times[rival] / times[base]:.1f}×)"


def training_steps() -> Iterator[list[str]]:
    for sizes, m, steps in [
        ([2, 2, 1], 4, 2000),
        ([2, 8, 8, 1], 500, 1000),
        ([64, 25, 10], 1800, 200),
        ([400, 25, 10], 5000, 60),
        ([13, 20, 3], 178, 1000),
        ([30, 64, 64, 1], 3000, 60),
        ([784, 100, 10], 10_000, 15),
    ]:
        X, Y = examples(sizes, m)
        singles = X.astype(np.float32), Y.astype(np.float32)
        times = race(
            {
                "ours": partial(ours, sizes, X, Y, steps),
                "ours64": partial(ours, sizes, X, Y, steps, "float64"),
                "sklearn": partial(scikit_learn, sizes, X, Y, steps),
                "sklearn32": partial(scikit_learn, sizes, *singles, steps),
                "torch": partial(pytorch, sizes, X, Y, steps),
                "bare": bare_products(sizes, X, steps),
            }
        )
        yield [
            f"{'-'.join(map(str, sizes))} on {m:,}",
            duration(times["ours"] / steps),
            *(versus(times, rival, steps) for rival in ("sklearn", "sklearn32", "torch")),
            f"{duration(times['ours64'] / steps)} ({times['sklearn'] / times['ours64']:.1f}×)",
            f"{times['ours'] / times['bare']:.2f}",
        ]


def whole_runs() -> Iterator[list[str]]:
    for sizes, m in [([2, 2, 1], 4), ([2, 8, 8, 1], 500)]:
        problem = (sizes, *examples(sizes, m), 1000)
        times = race(
            {
                "ours": partial(ours, *problem),
                "cold": partial(lambda *problem: jax_run(*problem)(), *problem),
                "warm": jax_run(*problem),
            }
        )
        yield ["-".join(map(str, sizes)), duration(times["ours"]), versus(times, "cold"), versus(times, "warm")]


def time_to_accuracy() -> Iterator[list[str]]:
    """The mean over a few seeds. Each run takes the fewest epochs that get it to 95%, found beforehand."""
    X, Y = DIGITS
    labels = Y.argmax(axis=1)

    def nncore(n: int, seed: int, **options: Any) -> float:
        start = nn.Network.random([400, 25, 10], seed, cost="softmax")  # with scikit-learn's cost, and below its λ
        return nn.accuracy(nn.train(start, X, Y, lam=1e-4, steps=n, seed=seed, **options).network.predict(X), Y)

    def sklearn(n: int, seed: int, **options: Any) -> float:
        return MLPClassifier([25], "logistic", max_iter=n, random_state=seed, **options).fit(X, labels).score(X, labels)

    def runs(solver: Callable[[int, int], float]) -> Callable[[], object]:
        epochs = [next(n for n in range(1, 200) if solver(n, seed) >= 0.95) for seed in range(SEEDS)]
        return lambda: list(map(solver, epochs, range(SEEDS), strict=True))

    solvers: dict[str, Callable[[int, int], float]] = {
        "nncore Adam": lambda n, seed: nncore(25 * n, seed, optimizer="adam", batch_size=200, learning_rate=0.03),
        "nncore Adam, float64": lambda n, seed: nncore(
            25 * n, seed, optimizer="adam", batch_size=200, learning_rate=0.03, precision="float64"
        ),
        "nncore L-BFGS": partial(nncore, optimizer="lbfgs"),
        "scikit-learn Adam, same α": partial(sklearn, solver="adam", learning_rate_init=0.03),
        "scikit-learn Adam, defaults": lambda n, seed: sklearn(10 * n, seed, solver="adam"),
        "scikit-learn SGD, α = 0.5": partial(sklearn, solver="sgd", learning_rate_init=0.5),
        "scikit-learn L-BFGS": partial(sklearn, solver="lbfgs"),
    }
    times = race({name: runs(solver) for name, solver in solvers.items()})
    return ([name, versus(times, name, SEEDS, base="nncore Adam")] for name in solvers)


def gradient_checks() -> Iterator[list[str]]:
    net, Y = nn.Network.random([400, 25, 10]), DIGITS.Y[::50]
    for name, X in [("100 digits", DIGITS.X[::50]), ("100 dense rows", np.random.default_rng(0).random((100, 400)))]:

        def cost(*thetas: Any, x: Any = torch.tensor(X), y: Any = torch.tensor(Y)) -> Any:  # noqa: B008
            hidden = torch.sigmoid(torch.nn.functional.linear(x, thetas[0], thetas[1]))
            z = torch.nn.functional.linear(hidden, thetas[2], thetas[3])
            return torch.nn.functional.binary_cross_entropy_with_logits(z, y, reduction="sum") / len(y)

        thetas = [torch.tensor(part.copy(), requires_grad=True) for t in net.thetas for part in (t[:, 1:], t[:, 0])]
        times = race(
            {"ours": partial(nn.check_gradient, net, X, Y), "torch": partial(torch.autograd.gradcheck, cost, thetas)}, 3
        )
        yield [name, duration(times["ours"]), versus(times, "torch")]


def main() -> None:
    warnings.simplefilter("ignore")  # scikit-learn warns when it is stopped at max_iter
    header = ["Network", "nncore", "scikit-learn", "scikit-learn, float32", "PyTorch, float32"]
    print_table("A training step", [*header, "nncore, float64", "nncore ÷ bare products"], training_steps())
    print_table("1,000 steps", ["Network", "nncore", "JAX with compilation", "JAX compiled"], whole_runs())
    print_table("To 95% training accuracy on the digits", ["Solver", "Time"], time_to_accuracy())
    print_table("A full gradient check of 400-25-10", ["Data", "nncore", "torch gradcheck"], gradient_checks())


if __name__ == "__main__":
    main()
