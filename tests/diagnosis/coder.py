"""Someone's own backpropagation, with W and b and an example in each column. It shares nothing with `nncore`."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np


def logistic(Z):
    return 0.5 + 0.5 * np.tanh(Z / 2)


FUNCTIONS = {"sigmoid": logistic, "tanh": np.tanh, "relu": lambda Z: Z * (Z > 0), "linear": lambda Z: Z}
SLOPES = {
    "sigmoid": lambda Z: 0.25 / np.cosh(Z / 2) ** 2,
    "tanh": lambda Z: np.cosh(Z) ** -2,
    "relu": lambda Z: (Z > 0) * np.ones_like(Z),
    "linear": np.ones_like,
}
BUGS = (  # noqa: SIM905
    "bias-regularized penalty-not-averaged penalty-missing not-averaged derivative-missing derivative-of-activation "
    "derivative-at-output wrong-column-dropped last-example-only sign-flipped updated-too-early gradient-for-weights "
    "transpose-missing delta-averaged bias-not-averaged bias-averaged-twice bias-summed-over-units bias-from-weights "
    "derivative-formula-on-z wrong-derivative derivative-is-function output-derivative-missing raw-error "
    "upstream-missing softmax-diagonal labels-not-one-hot z-for-a penalty-scaled penalty-of-ones scaled"
).split()


@dataclass
class Code:
    W: list
    b: list
    X: np.ndarray
    Y: np.ndarray
    hidden: list
    cost: str  # "logistic", "softmax", or the output function under squared error
    lam: float = 0.0
    half: bool = True
    average: str = "examples"
    decay: str = "lambda/2m"

    @classmethod
    def random(cls, sizes, m, hidden, cost, seed=0, dtype=float, **options):
        rng = np.random.default_rng(seed)
        W = [rng.normal(0, 1.2 / np.sqrt(n), (k, n)).astype(dtype) for n, k in pairwise(sizes)]
        b = [rng.uniform(0.1, 0.7, (k, 1)).astype(dtype) for k in sizes[1:]]
        Y = np.eye(max(2, sizes[-1]), dtype=dtype)[-sizes[-1] :, rng.permutation(m) % max(2, sizes[-1])]
        hidden = [hidden] * (len(sizes) - 2) if isinstance(hidden, str) else hidden
        return cls(W, b, rng.normal(size=(sizes[0], m)).astype(dtype), Y, hidden, cost, **options)

    def run(self, *bugs, only=None, spoil=None):
        """J, dW, db and the arrays on the way. The bugs are in layer `only`, if that is given."""
        (K, m), L, Y, kept = self.Y.shape, len(self.W), self.Y, {}
        N = {"examples": m, "none": 1, "outputs": m * K}[self.average]
        pull = self.lam * {"lambda/2m": 1 / m, "lambda/2": 1, "lambda": 2}[self.decay]

        def made(name, array):
            kept[name] = array + np.cos(np.arange(array.size) ** 2).reshape(array.shape) / 4 if name == spoil else array
            return kept[name]

        Z, A = [self.X], [self.X]
        for l in range(1, L + 1):
            Z.append(made(f"Z{l}", self.W[l - 1] @ A[-1] + self.b[l - 1]))
            name = self.hidden[l - 1] if l < L else self.cost.replace("logistic", "sigmoid")
            axis = int("softmax-wrong-axis" in bugs)
            new = np.exp(Z[l]) / np.exp(Z[l]).sum(axis, keepdims=True) if name == "softmax" else FUNCTIONS[name](Z[l])
            A.append(made(f"A{l}", new))
        H, log, is_squared = A[L], np.log10 if "cost-log10" in bugs else np.log, self.cost in FUNCTIONS
        if is_squared:
            loss, dH = ((H - Y) ** 2).sum() / (1 + self.half), (H - Y) * (2 - self.half)
        else:
            loss, dH = -log(np.where(Y == 1, H, 1 - H if self.cost == "logistic" else 1)).sum(), H - Y
        squares = sum((each**2).sum() for each in self.W + self.b * ("cost-bias-penalized" in bugs))
        J = loss / (1 if "cost-not-averaged" in bugs else N) + pull / 2 * squares

        if "labels-not-one-hot" in bugs and K > 1:
            dH = (H - Y.argmax(axis=0)) * (2 - self.half if is_squared else 1)
        if "softmax-diagonal" in bugs and self.cost == "softmax":
            dH = -Y / H * H * (1 - H)
        dZ = dH * SLOPES[self.cost](Z[L]) if is_squared and "output-derivative-missing" not in bugs else dH
        dZ = dZ * (H - H**2 if "derivative-at-output" in bugs else 1) * (-1 if "sign-flipped" in bugs else 1)
        dW, db = [None] * L, [None] * L
        for l in range(L, 0, -1):
            has, W, b = set(bugs) if only in (None, l) else set(), self.W[l - 1], self.b[l - 1]
            dZ, used = made(f"dZ{l}", dZ), slice(-1 if "last-example-only" in has else 0, None)
            by = 1 if "not-averaged" in has else N
            mean = dZ[:, used] @ (Z if "z-for-a" in has else A)[l - 1][:, used].T / by
            share = dZ[:, used].sum(axis=None if "bias-summed-over-units" in has else 1, keepdims=True) + 0 * b
            share = share / (1 if "bias-not-averaged" in has else by * N if "bias-averaged-twice" in has else by)
            share = mean.sum(axis=1, keepdims=True) if "bias-from-weights" in has else share
            factor = pull * ("penalty-missing" not in has) * (N if "penalty-not-averaged" in has else 1)
            factor *= -0.7 if "penalty-scaled" in has else 1
            dW[l - 1] = made(f"dW{l}", (mean + factor * W) * (3.5 if "scaled" in has and l == (only or 1) else 1))
            db[l - 1] = made(f"db{l}", share + factor * (b * ("bias-regularized" in has) + ("penalty-of-ones" in has)))
            if l == 1:
                break
            if "updated-too-early" in has:
                dA = (W - 0.2 * dW[l - 1]).T @ dZ
            elif "transpose-missing" in has and W.shape[0] == W.shape[1]:
                dA = W @ dZ
            elif "wrong-column-dropped" in has:
                dA = np.hstack([b, W[:, :-1]]).T @ dZ
            else:
                dA = (dW[l - 1] if "gradient-for-weights" in has else W).T @ (dH if "raw-error" in has else dZ)
            dH, name, z, a = W.T @ dH, self.hidden[l - 2], Z[l - 1], A[l - 1]
            slopes = {
                "derivative-missing": 1,
                "derivative-of-activation": SLOPES[name](a),
                "derivative-formula-on-z": z - z**2,
                "wrong-derivative": SLOPES["sigmoid" if name == "tanh" else "tanh"](z),
                "derivative-is-function": a,
            }
            dZ = (1 + 0 * dA if "upstream-missing" in has else dA) / (N if "delta-averaged" in has else 1)
            dZ = dZ * next((slope for bug, slope in slopes.items() if bug in has), SLOPES[name](z))
        return J, dW, db, {name: each for name, each in kept.items() if name[:2] not in ("dW", "db")}

    def labels(self, first):
        return (self.Y.argmax(axis=0) + first) if len(self.Y) > 1 else self.Y[0]

    def held(self, way, dW, db):
        """params, X, Y and grads."""
        weights, slopes, examples = WAYS[way]
        return weights(self.W, self.b), *examples(self), (slopes or weights)(dW, db)


def packed(W, b):
    return [np.hstack([bias, weights]) for weights, bias in zip(W, b, strict=True)]


def turns(W, b, turn=False):
    return [each for weights, bias in zip(W, b, strict=True) for each in (weights.T if turn else weights, bias.ravel())]


def named(W, b, prefix=""):
    return {f"{prefix}{letter}{l}": each for letter, arrays in [("W", W), ("b", b)] for l, each in enumerate(arrays, 1)}


def flat(arrays, order="C"):
    return np.concatenate([each.ravel(order) for each in arrays])


def printed(W, b):
    with np.printoptions(threshold=10**6):
        return "\n".join(f"{name} = {each}" for name, each in named(W, b, "d").items())


def rows(code):
    return code.X.T, code.Y.T


WAYS = {
    "thetas": (packed, None, rows),
    "octave": (packed, lambda W, b: flat(packed(W, b), "F"), lambda code: (code.X.T, code.labels(1))),
    "ravel": (packed, lambda W, b: flat(packed(W, b)), lambda code: (code.X.T, code.labels(0))),
    "bias last": (lambda W, b: [np.roll(each, -1, axis=1) for each in packed(W, b)], None, rows),
    "transposed": (lambda W, b: [each.T for each in packed(W, b)], None, rows),
    "ones in X": (packed, None, lambda code: (np.insert(code.X.T, 0, 1, axis=1), code.Y.T)),
    "dictionary": (named, lambda W, b: named(W, b, "d"), lambda code: (code.X, code.Y)),
    "in-out": (lambda W, b: turns(W, b, True), None, lambda code: (code.X.T, code.labels(0))),
    "biases first": (lambda W, b: (b, W), None, lambda code: (code.X, code.Y)),
    "lists": (lambda W, b: [each.tolist() for each in turns(W, b)], None, rows),
    "one vector": (turns, lambda W, b: flat(turns(W, b)), rows),
    "backwards": (turns, lambda W, b: turns(W[::-1], b[::-1]), rows),
    "text": (named, printed, lambda code: (code.X, code.Y)),
}
