"""How long `nn.diagnose` takes, from a right gradient to one that nothing explains.

Run it with `python -m benchmarks.diagnose`.
"""

import time
from collections.abc import Iterator

import numpy as np

import nncore as nn
from benchmarks.timing import duration, print_table
from nncore.cost_function import CostFunction
from nncore.diagnosis.imitation import Faulty

PROBLEMS = [((2, 2, 1), 4), ((4, 5, 5, 3), 7), ((20, 7, 5, 3, 1), 200), ((400, 25, 10), 5000), ((784, 100, 10), 1000)]
BUGS = [(), ("derivative-missing",), ("bias-regularized", "delta-averaged")]


def rows() -> Iterator[list[str]]:
    rng = np.random.default_rng(0)
    for sizes, m in PROBLEMS:
        net, X = nn.Network.random(sizes, activation="tanh"), rng.normal(size=(m, sizes[0]))
        Y = np.eye(max(sizes[-1], 2))[rng.integers(max(sizes[-1], 2), size=m), : sizes[-1]]
        f, theta = CostFunction.of(net, nn.Examples(X, Y), 1.0), net.to_vector()
        rules = [{name: rule for bug in bugs for name, rule in nn.MISTAKES[bug].forms[0].items()} for bugs in BUGS]
        gradients = [[*Faulty(f, each).passes(theta).D.values()] for each in rules]
        gradients.append([gradients[0][0] + rng.normal(size=net.Theta[1].shape), *gradients[0][1:]])
        times = []
        for grads, J in [*((each, f.J(theta)) for each in gradients), (gradients[0], None), (gradients[-1], None)]:
            start = time.perf_counter()
            nn.diagnose(net.thetas, X, Y, grads, J, lam=1.0)
            times.append(duration(time.perf_counter() - start))
        yield [f"{'-'.join(map(str, sizes))} on {m:,}", *times]


def main() -> None:
    header = ["Network", "Right", "One mistake", "Two", "Unexplained", "Right, no J", "Unexplained, no J"]
    print_table("nn.diagnose", header, rows())


if __name__ == "__main__":
    main()
