"""An oracle that shares nothing with `nncore`: a network in scalar loops, and no backward pass at all.

Every slope is a complex step, Im f(x + ih) / h, which is exact to the last digits.
"""

import cmath
from dataclasses import dataclass, replace

import numpy as np
from hypothesis import strategies as st

import nncore as nn

H = 1e-30
G = {
    "sigmoid": lambda z: 1 / (1 + cmath.exp(-z)),
    "tanh": cmath.tanh,
    "relu": lambda z: z if z.real > 0 else 0j,
    "linear": lambda z: z,
}


@dataclass(frozen=True)
class Exercise:
    thetas: list
    X: list
    Y: list
    functions: list
    cost: str
    bias: str
    half: bool
    average: str
    decay: str
    lam: float
    alpha: float
    update: str
    iterations: int

    def network(self):
        convention = nn.Convention(self.half, self.average, self.decay)
        return nn.Network(self.thetas, self.functions, self.cost, self.bias, convention)

    def forward(self, e, nudged=None):
        """z and a by layer and unit, both counted from 1. `nudged` is ("z" or "a", layer, unit)."""

        def nudge(name, l, values):
            return [value + H * 1j * (nudged == (name, l, i)) for i, value in enumerate(values, start=1)]

        z, a = {}, {1: nudge("a", 1, self.X[e])}
        for l, (theta, name) in enumerate(zip(self.thetas, self.functions, strict=True), start=2):
            z[l] = nudge("z", l, [row[0] + sum(w * x for w, x in zip(row[1:], a[l - 1], strict=True)) for row in theta])
            if name == "softmax":
                a[l] = [1 / sum(cmath.exp(other - each) for other in z[l]) for each in z[l]]
            else:
                a[l] = nudge("a", l, map(G[name], z[l]))
        return z, a

    def losses(self, e, nudged=None):
        pairs = zip(self.forward(e, nudged)[1][len(self.thetas) + 1], self.Y[e], strict=True)
        if self.cost == "logistic":
            return [-y * cmath.log(h) - (1 - y) * cmath.log(1 - h) for h, y in pairs]
        if self.cost == "softmax":
            return [-y * cmath.log(h) for h, y in pairs]
        return [(h - y) * (h - y) / (1 + self.half) for h, y in pairs]

    def slope(self, e, *nudged):
        return sum(self.losses(e, nudged)).imag / H

    def mean_cost(self, rows):
        divisor = {"none": 1, "examples": len(rows), "outputs": len(rows) * len(self.Y[0])}[self.average]
        return sum(sum(self.losses(e)) for e in rows) / divisor

    def penalty(self):
        factor = {"lambda/2m": 1 / (2 * len(self.X)), "lambda/2": 1 / 2, "lambda": 1}[self.decay]
        return self.lam * factor * sum(w * w for theta in self.thetas for row in theta for w in row[1:])

    def J(self, rows=None):
        return self.mean_cost(rows or range(len(self.X))) + self.penalty()

    def moved(self, l, i, j):
        thetas = [np.array(theta, complex) for theta in self.thetas]
        thetas[l - 1][i - 1, j] += H * 1j
        return replace(self, thetas=[theta.tolist() for theta in thetas])

    def by_weight(self, measure, biases=True):
        """The slope of `measure(exercise)` against each weight, as matrices."""
        return [
            np.reshape(
                [measure(self.moved(l, i + 1, j)).imag / H * (j > 0 or biases) for i, j in np.ndindex(np.shape(theta))],
                np.shape(theta),
            )
            for l, theta in enumerate(self.thetas, start=1)
        ]

    def D(self, rows=None):
        return self.by_weight(lambda moved: moved.J(rows), self.bias == "learned")

    def updates(self):
        """For each: the exercise before it, the examples that it learns from, and the exercise after it."""
        now, every = self, list(range(len(self.X)))
        for rows in ([every] if self.update == "batch" else [[e] for e in every]) * self.iterations:
            thetas = [(theta - self.alpha * D).tolist() for theta, D in zip(now.thetas, now.D(rows), strict=True)]
            yield now, rows, (now := replace(now, thetas=thetas))


@st.composite
def exercises(draw, most_units=3, most_examples=3):
    """With round numbers, as books have, which makes for zeros and ties."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))

    def one_of(*options):
        return options[rng.integers(len(options))]

    sizes, m = rng.integers(1, most_units + 1, one_of(2, 3, 3, 4)), rng.integers(1, most_examples + 1)
    output = one_of("sigmoid", *G, *["softmax"] * 2 * int(sizes[-1] > 1))
    cost = one_of("squared", {"sigmoid": "logistic", "softmax": "softmax"}.get(output, "squared"))
    bias = one_of("learned", "learned", "fixed", "none")
    thetas = [rng.uniform(-1, 1, (sizes[l + 1], sizes[l] + 1)).round(one_of(1, 2)) for l in range(len(sizes) - 1)]
    for theta in thetas:
        theta[:, 0] *= bias != "none"
    Y = np.eye(sizes[-1])[rng.integers(sizes[-1], size=m)] if cost == "softmax" else rng.random((m, sizes[-1])).round(1)
    return Exercise(
        [theta.tolist() for theta in thetas],
        rng.uniform(-1, 1, (m, sizes[0])).round(2).tolist(),
        Y.tolist(),
        [*(one_of(*G) for _ in sizes[2:]), output],
        cost,
        bias,
        half=one_of(True, cost != "squared"),
        average=one_of("examples", "none", "outputs"),
        decay=one_of("lambda/2m", "lambda/2", "lambda"),
        lam=one_of(0, 0.1, 0.3),
        alpha=one_of(0.01, 0.1, 1 / 6),
        update=one_of("batch", "example"),
        iterations=one_of(1, 1, 2),
    )


def answers_by_hand(variant, sign=1):
    """The answers to a sheet's questions about its network."""
    net, i, j, k, L = variant.network, variant.i, variant.j, variant.k, len(variant.network.sizes)
    arrays = [[theta.tolist() for theta in net.thetas], *(each.tolist() for each in variant.examples)]
    kind = [[*net.functions.values()], net.cost.partition("-")[0], net.bias, *vars(net.convention).values()]
    now = Exercise(*arrays, *kind, variant.lam, variant.alpha, "batch", 1)
    a, D, (*_before, after) = now.forward(0)[1], now.D()[0][i - 1], next(now.updates())
    found = {
        "a": a[2][i - 1],
        "output": a[L][k - 1],
        "cost": now.J(),
        "output-delta": sign * now.slope(0, "z", L, k),
        "hidden-delta": sign * now.slope(0, "z", 2, i),
        "sum": sign * sum(now.slope(e, "z", 2, i) * x[j - 1] for e, x in enumerate(now.X)),
        "gradient": D[j],
        "bias-gradient": D[0],
        "update": after.thetas[0][i - 1][j],
        "cost-after": after.J(),
    }
    if net.sizes[2:] == (1,):
        found["path"] = now.slope(0, "z", 2, i) * now.X[0][j - 1]
    return {name: value.real for name, value in found.items()}
