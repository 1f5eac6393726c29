"""Networks that a library holds: a PyTorch module or a scikit-learn MLP. Neither library is imported."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from nncore.activations import ACTIVATIONS, softmax
from nncore.arrays import Array
from nncore.diagnosis.variables import array_of
from nncore.forward import add_bias, by_layer, forward
from nncore.messages import InputError

MOST_MIXED = 4  # hidden layers, up to which each may have its own activation
OUTPUTS = {
    **{name: each.g for name, each in ACTIVATIONS.items()},
    "softmax": softmax,
    "log-softmax": lambda z: np.log(softmax(z)),
}


class Imported(NamedTuple):
    arrays: dict[str, Any]  # by the library's names
    words: set[str]  # on how they are arranged
    hidden: tuple[str, ...]
    output: str


def imported(model: Any) -> Imported | None:
    if hasattr(model, "named_parameters"):
        return _from_torch(model)
    if hasattr(model, "hidden_layer_sizes"):
        return _from_sklearn(model)
    return None


def mixtures(count: int) -> list[tuple[str, ...]]:
    """The activations that so many hidden layers could have, the uniform ones first."""
    uniform = [(name,) * count for name in ACTIVATIONS]
    return list(dict.fromkeys([*uniform, *(product(ACTIVATIONS, repeat=count) if count <= MOST_MIXED else ())]))


def _from_sklearn(model: Any) -> Imported:
    if not hasattr(model, "coefs_"):
        raise InputError("This MLP has no weights yet. Call its fit() first.")
    ours = {"logistic": "sigmoid", "identity": "linear"}
    hidden, output = (ours.get(name, name) for name in (model.activation, model.out_activation_))
    arrays = {f"{name}[{l}]": each for name in ("coefs_", "intercepts_") for l, each in enumerate(getattr(model, name))}
    return Imported(arrays, {"bias-apart", "in-out"}, (hidden,) * (len(model.coefs_) - 1), output)


@np.errstate(all="ignore")
def _from_torch(model: Any) -> Imported:
    """Its activations may be plain function calls, so they are found by running it."""
    arrays, linears = dict(model.named_parameters()), [each for each in model.modules() if hasattr(each, "in_features")]
    owned = [each for linear in linears for each in linear.parameters()]
    if not linears or len(owned) != len(arrays) or len({linear.bias is None for linear in linears}) > 1:
        raise InputError("Only modules made of Linear layers can be read, and either all or none of them need biases.")
    Theta = by_layer([_theta(linear) for linear in linears])
    X = 2 * np.random.default_rng(0).normal(size=(16, linears[0].in_features))
    theirs = array_of(model(linears[0].weight.new_tensor(X)), "output").reshape(len(X), -1).T
    if all(len(Theta[l - 1]) + 1 == Theta[l].shape[1] for l in Theta if l > 1) and len(theirs) == len(
        Theta[len(Theta)]
    ):
        gaps: dict[tuple[tuple[str, ...], str], float] = {}
        for hidden in mixtures(len(Theta) - 1):
            g = {l: ACTIVATIONS[name].g for l, name in enumerate([*hidden, "linear"], start=2)}
            z = forward(Theta, add_bias(X.T), g)[0][len(Theta) + 1]
            gaps |= {(hidden, name): np.abs(OUTPUTS[name](z) - theirs).max() for name in ("linear", *OUTPUTS)}
        hidden, output = min(gaps, key=lambda kind: np.nan_to_num(gaps[kind], nan=np.inf))
        if gaps[hidden, output] < 1e-4 * np.abs(theirs).max():
            words = {"bias-none" if linears[0].bias is None else "bias-apart", "out-in"}
            return Imported(arrays, words, hidden, output.removeprefix("log-"))
    raise InputError(
        "This module is no plain chain of Linear layers with sigmoid, tanh or ReLU between them. "
        "If it has dropout, call its eval() first."
    )


def _theta(linear: Any) -> Array:
    W = array_of(linear.weight, "weight")
    return np.column_stack([np.zeros(len(W)) if linear.bias is None else array_of(linear.bias, "bias"), W])
