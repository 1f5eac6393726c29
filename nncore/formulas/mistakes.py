"""Each mistake's formula beside the right one, with the part in which they differ stressed."""

from nncore.formulas.rules import carried_back
from nncore.formulas.symbols import D, Delta, L, Theta, a, delta, j, l, lam, m, slope, y, z
from nncore.formulas.tree import DOTS, Call, Fenced, Formula, Marked, Words, becomes, call, equal, joined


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
    "sign-flipped": (equal(delta(L), _here(a(L) - y)), equal(delta(L), _here(y - a(L)))),
}
