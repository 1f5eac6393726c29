"""Each mistake's formula beside the right one, with the part in which they differ stressed."""

from nncore.formulas.rules import carried_back
from nncore.formulas.symbols import EVERY, D, Delta, J, L, Theta, a, alpha, by_a, delta, g, j, l, lam, m, slope, y, z
from nncore.formulas.tree import (
    DOTS,
    Call,
    Fenced,
    Formula,
    Marked,
    Sum,
    Symbol,
    Words,
    becomes,
    call,
    derivative,
    equal,
    joined,
    of,
)
from nncore.translation import locale


def _here(part: Formula) -> Formula:
    return Marked(part, "stressed")


def _hidden(factor: Formula) -> Formula:
    return equal(delta(l), carried_back(l).times("⊙", factor))


def _keeping(entries: str) -> Formula:
    kept = Call(Fenced(Theta.T * delta), _here(Fenced(Words(entries), "[]")))
    return equal(delta, kept.times("⊙", call(slope, z)))


def _unrolled(*entries: Formula) -> Formula:
    return Fenced(joined(",", D.at(1, 0), _here(joined(",", *entries)), DOTS), "[]")


_MEAN, _PULL, _SHARE = Delta.times("/", m), (lam * Theta).times("/", m), delta(l + 1) * a(l).T
_SLOPE, _NEXT, _FACTOR = call(slope, z(l)), delta(l + 1), Symbol("c")
_BIAS, _BIAS_MEAN = D(l, EVERY, 0), Sum(_NEXT).times("/", m)


def _through(matrix: Formula, error: Formula = _NEXT) -> Formula:
    return equal(delta(l), (matrix * error).times("⊙", _SLOPE))


def _bias(wrong: Formula) -> tuple[Formula, Formula]:
    return equal(_BIAS, _here(_BIAS_MEAN)), equal(_BIAS, _here(wrong))


def _slope(wrong: Formula) -> tuple[Formula, Formula]:
    return _hidden(_here(_SLOPE)), _hidden(_here(wrong))


def _output(wrong: Formula) -> tuple[Formula, Formula]:
    return equal(delta(L), _here(a(L) - y)), equal(delta(L), _here(wrong))


FORMULAS = {  # right, wrong
    "bias-regularized": tuple(joined(",", equal(D, _MEAN + _PULL), _here(joined("≥", j, first))) for first in (1, 0)),
    "penalty-not-averaged": (equal(D, _MEAN + _here(_PULL)), equal(D, _MEAN + _here(lam * Theta))),
    "penalty-missing": (equal(D, _MEAN + _here(_PULL)), equal(D, _MEAN)),
    "not-averaged": (equal(D, _here(_MEAN) + _PULL), equal(D, _here(Delta) + _PULL)),
    "derivative-missing": (_hidden(_here(call(slope, z(l)))), equal(delta(l), carried_back(l))),
    "derivative-of-activation": (_hidden(call(slope, _here(z(l)))), _hidden(call(slope, _here(a(l))))),
    "derivative-at-output": (
        equal(delta(L), a(L) - y),
        equal(delta(L), (a(L) - y).times("⊙", _here(call(slope, z(L))))),
    ),
    "wrong-column-dropped": (_keeping("2:end"), _keeping("1:end−1")),
    "last-example-only": (becomes(Delta(l), _here(Delta(l)) + _SHARE), becomes(Delta(l), _SHARE)),
    "row-major": (_unrolled(D.at(2, 0), D.at(3, 0)), _unrolled(D.at(1, 1), D.at(1, 2))),
    "sign-flipped": _output(y - a(L)),
    "updated-too-early": (_through(_here(Theta(l)).T), _through(_here(Fenced(Theta(l) - alpha * D(l))).T)),
    "gradient-for-weights": (_through(_here(Theta(l)).T), _through(_here(D(l)).T)),
    "transpose-missing": (_through(_here(Theta(l).T)), _through(_here(Theta(l)))),
    "delta-averaged": (_hidden(_SLOPE), _through(_here(1 / m) * Theta(l).T)),
    "bias-not-averaged": _bias(Sum(_NEXT)),
    "bias-averaged-twice": _bias(Sum(_NEXT).times("/", m**2)),
    "bias-summed-over-units": _bias(Sum(Sum(delta(l + 1, j), j)).times("/", m)),
    "bias-from-weights": _bias(Sum(D(l), j)),
    "derivative-formula-on-z": tuple(equal(_SLOPE, _here(each) * (1 - _here(each))) for each in (a(l), z(l))),
    "wrong-derivative": _slope(call(Symbol("f′"), z(l))),
    "derivative-is-function": _slope(call(g, z(l))),
    "output-derivative-missing": (
        equal(delta(L), (a(L) - y).times("⊙", _here(call(slope, z(L))))),
        equal(delta(L), a(L) - y),
    ),
    "raw-error": (_through(Theta(l).T, _here(_NEXT)), _through(Theta(l).T, _here(by_a(l + 1)))),
    "upstream-missing": (equal(delta(l), _here(carried_back(l)).times("⊙", _SLOPE)), equal(delta(l), _SLOPE)),
    "softmax-diagonal": _output((-y).times("⊙", 1 - a(L))),
    "labels-not-one-hot": (
        equal(delta(L), a(L) - _here(Fenced(joined(";", 0, 1, 0), "[]"))),
        equal(delta(L), a(L) - _here(of(2))),
    ),
    "z-for-a": tuple(becomes(Delta(l), Delta(l) + _NEXT * _here(each).T) for each in (a(l), z(l))),
    "penalty-scaled": (equal(D, _MEAN + _PULL), equal(D, _MEAN + _here(_FACTOR) * _PULL)),
    "penalty-of-ones": (equal(_BIAS, _BIAS_MEAN), equal(_BIAS, _BIAS_MEAN + _here(lam.times("/", m)))),
    "scaled": (equal(D, derivative(J, Theta)), equal(D, _here(_FACTOR) * derivative(J, Theta))),
}


def formulas_of(name: str) -> tuple[Formula, ...]:
    """The right one, and the wrong one."""
    if name == "bias-regularized" and not locale().notation.bias_column:
        return equal(_BIAS, _BIAS_MEAN), equal(_BIAS, _BIAS_MEAN + _here((lam * Theta(l, EVERY, 0)).times("/", m)))
    return FORMULAS[name]
