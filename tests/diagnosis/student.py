"""The notes' loop over examples as a student writes it, with a switch for each mistake. It uses nothing of nncore."""

import numpy as np

BUGS = [
    "bias-regularized",
    "penalty-not-averaged",
    "penalty-missing",
    "not-averaged",
    "derivative-missing",
    "derivative-of-activation",
    "derivative-at-output",
    "wrong-column-dropped",
    "last-example-only",
    "row-major",
    "sign-flipped",
]
OTHER_SPELLINGS = {
    "nothing-averaged": "not-averaged",
    "padded-with-one": "wrong-column-dropped",
    "padded-with-zero": "wrong-column-dropped",
}


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


UNITS = {
    "sigmoid": (sigmoid, lambda z: sigmoid(z) * (1 - sigmoid(z))),
    "tanh": (np.tanh, lambda z: np.cosh(z) ** -2.0),
    "relu": (lambda z: z * (z > 0), lambda z: 1.0 * (z > 0)),
}


def matrices(thetas, X, Y, lam, bug=None, activation="sigmoid"):
    g, slope = UNITS[activation]
    sums = [np.zeros(theta.shape) for theta in thetas]
    for x, y in zip(X, Y, strict=True):
        a, z = [np.r_[1, x]], [None]
        for theta in thetas[:-1]:
            z.append(theta @ a[-1])
            a.append(np.r_[1, g(z[-1])])
        h = sigmoid(thetas[-1] @ a[-1])
        delta = {"sign-flipped": y - h, "derivative-at-output": (h - y) * h * (1 - h)}.get(bug, h - y)
        for k in reversed(range(len(thetas))):
            sums[k] = np.outer(delta, a[k]) + (0 if bug == "last-example-only" else sums[k])
            if k:
                back = thetas[k].T @ delta
                delta = {
                    "derivative-missing": back[1:],
                    "derivative-of-activation": back[1:] * slope(a[k][1:]),
                    "wrong-column-dropped": back[:-1] * slope(z[k]),
                    "padded-with-one": (back * np.r_[1, slope(z[k])])[:-1],
                    "padded-with-zero": (back * np.r_[0, slope(z[k])])[:-1],
                }.get(bug, back[1:] * slope(z[k]))

    m, found = len(X), []
    for theta, total in zip(thetas, sums, strict=True):
        pull = lam * (theta if bug == "bias-regularized" else np.c_[np.zeros(len(theta)), theta[:, 1:]])
        found.append(
            {
                "penalty-not-averaged": total / m + pull,
                "penalty-missing": total / m,
                "not-averaged": total + pull / m,
                "nothing-averaged": total + pull,
            }.get(bug, (total + pull) / m)
        )
    return found


def gradient(thetas, X, Y, lam, bug=None, activation="sigmoid"):
    found = matrices(thetas, X, Y, lam, bug, activation)
    return np.concatenate([(D if bug == "row-major" else D.T).flatten() for D in found])
