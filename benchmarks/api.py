"""Every public function at its usual size, and on ten times the rows."""

from collections.abc import Callable
from functools import partial

import numpy as np

import nncore as nn
from benchmarks.reading import survey
from benchmarks.timing import duration, print_table, race
from nncore import exports


def calls(m: int) -> dict[str, Callable[[], object]]:
    rng = np.random.default_rng(m)
    net, X, Y = nn.Network.random([20, 16, 3]), rng.normal(size=(m, 20)), np.eye(3)[rng.integers(3, size=m)]
    content = survey(m).to_csv(index=False).encode()
    table, h, wrong = nn.read_table(content), net.predict(X), -nn.backprop(net, X, Y).gradient
    data = nn.Dataset.from_table(table)
    model = nn.fit(data)
    saved = nn.save_model(model)
    return {
        "`predict`": partial(net.predict, X),
        "`cost`": partial(nn.cost, net, X, Y),
        "`backprop`": partial(nn.backprop, net, X, Y),
        "`check_gradient`": partial(nn.check_gradient, net, X, Y),
        "`check.mistake`": lambda: nn.check_gradient(net, X, Y, gradient=wrong).mistake,
        **{f"`train`, 100 steps of {o}": partial(nn.train, net, X, Y, 1, o) for o in ("gd", "adam", "cg", "lbfgs")},
        "`worked_solution`, as LaTeX": lambda: nn.worked_solution(net, X, Y).latex(),
        "`show`": lambda: nn.show(net, X, Y)._repr_html_(),
        "`Network.from_params`": partial(nn.Network.from_params, net.thetas),
        "`accuracy`, `confusion`, `r_squared`": lambda: [f(h, Y) for f in (nn.accuracy, nn.confusion, nn.r_squared)],
        "`read_table`": partial(nn.read_table, content),
        "`Dataset.from_table`": partial(nn.Dataset.from_table, table),
        "`fit`": partial(nn.fit, data),
        "`evaluate`": partial(nn.evaluate, model, data),
        "`model.predict`": partial(model.predict, table),
        "`save_model`, `load_model`": lambda: (nn.save_model(model), nn.load_model(saved)),
        "`to_csv`, `to_mat`, `to_script`": lambda: (
            exports.to_csv(table.frame),
            exports.to_mat(model),
            exports.to_script(model),
        ),
    }


def main() -> None:
    usual, larger = (race(calls(m), rounds=3) for m in (1_000, 10_000))
    rows = ([name, duration(usual[name]), duration(larger[name])] for name in usual)
    print_table(
        "The Python API: a 20-16-3 network, and a table of 11 columns", ["Call", "1,000 rows", "10,000 rows"], rows
    )


if __name__ == "__main__":
    main()
