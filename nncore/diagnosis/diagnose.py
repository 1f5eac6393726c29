"""`nn.diagnose`: is this gradient right, and if not, where does it first go wrong, and why?"""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from nncore.arrays import Array
from nncore.conventions import Convention
from nncore.costs import PENALTIES
from nncore.diagnosis.arrangements import Unrolled, checked_words, gradient_readings
from nncore.diagnosis.comparison import DOUBLE, SINGLE, Comparison, Precision
from nncore.diagnosis.judge import Judge
from nncore.diagnosis.parameters import Parameters, read_parameters
from nncore.diagnosis.printout import Block
from nncore.diagnosis.readings import Data, Kind, data_readings, readings_of
from nncore.diagnosis.report import Report
from nncore.diagnosis.search import Cost
from nncore.diagnosis.submission import Submission, misfit, sorted_out
from nncore.diagnosis.variables import array_of, block, blocks_of
from nncore.diagnosis.wording import report_of
from nncore.messages import InputError
from nncore.network import Network
from nncore.unroll import layout_name
from nncore.validation import choice, layout, number, numbers, refuse_overflow

TYPED_ROUNDING = 1e-4  # weights and inputs with fewer decimals are exact
MOST_WORK = 2e9  # weights × examples
OnShare = Callable[[float], object]


@np.errstate(all="ignore")
def diagnose(
    params: Any,
    X: Any,
    Y: Any,
    grads: Any = None,
    J: Any = None,
    lam: float = 0.0,
    cache: Any = None,
    activation: str | Sequence[str] | None = None,
    cost: str | None = None,
    *,
    convention: Convention | None = None,
    penalty: str | None = None,
    arrangement: str | Collection[str] | None = None,
    sizes: Sequence[int] | None = None,
    progress: OnShare | None = None,
) -> Report:
    """Judges the gradient that someone's own code computed. What is not given is worked out.

    params, grads  Arrays, tensors, lists or dictionaries of them, or printed text. `params` may be a PyTorch module,
                   whose own gradients are the default.
    J              The cost that the same code computed. It tells which activations and cost were meant.
    cache          Intermediate arrays by name, such as Z1, A1 and dZ1, or z2, a2 and delta2.
    arrangement    Words such as "bias-last", "in-out", "by-columns", "examples-as-columns" or "labels-from-1".
    sizes          The layout, for `params` that are a flat vector.
    progress       Called with the share of the work that is done.
    """
    words, lam, report = checked_words(arrangement), number(lam, "lam"), progress or (lambda share: None)
    if is_ours := isinstance(params, Network):
        activation, cost = activation or [*params.functions.values()], cost or params.cost
        params, convention, words = params.thetas, convention or params.convention, words | {"bias-first", "out-in"}
    inputs, targets = (
        numbers(np.atleast_2d(_flat_examples(array_of(X, "X"))), "X", ndim=2).astype(float),
        np.atleast_1d(_flat_examples(array_of(Y, "Y"))),
    )
    if targets.dtype.kind not in "OSU":
        numbers(np.atleast_2d(targets), "Y", ndim=2)
    held = read_parameters(
        params, words, lambda count: [layout(sizes)] if sizes else _one_hidden(count, inputs, targets)
    )
    pairs = _pairs(held, inputs, targets, words, sizes)
    is_printed = isinstance(grads, str) or (isinstance(grads, list) and all(isinstance(each, Block) for each in grads))
    given = _submission(held, grads, is_printed)
    kind = _kind(pairs[0][0], held, activation, cost, convention, penalty)
    gradients = {
        id(weights): _gradients(weights, held, given.gradient, is_printed or is_ours) for weights, _data in pairs
    }
    if not (fitting := [pair for pair in pairs if gradients[id(pair[0])]]):
        raise misfit(given.gradient, pairs[0][0].sizes, held.blocks)

    precision = _precision(held.blocks, given.gradient, inputs)
    theirs = given.cost if J is None else _one_number(J)
    arrays = [*given.cache, *(blocks_of(cache, "cache") if cache is not None and len(cache) else ())]
    judge = Judge(lam, kind, theirs and _cost(theirs, precision), arrays, report)
    for are_mixed in (False, True):
        if not judge.right():
            readings = readings_of(fitting, kind, are_mixed, lambda share: report(0.2 * share))
            judge.consider(
                {
                    reading: [
                        Comparison(reading, gradient, precision, is_transposed)
                        for gradient, is_transposed in gradients[id(reading.weights)]
                    ]
                    for reading in readings
                }
            )
    if not judge.options:
        raise InputError("This cost needs Y between 0 and 1. One-hot encode classes, or use the squared cost.")
    refuse_overflow(np.nanmin([np.inf, *(each.loss for each in judge.options)]))
    found = report_of(judge.outcome(), kind, words, given.second_column)
    report(1.0)
    return found


def _flat_examples(array: np.ndarray) -> np.ndarray:
    """Pictures, or a list of columns, as a row each."""
    return array.reshape(len(array), -1) if array.ndim > 2 else array


def _one_hidden(count: int, X: Array, Y: np.ndarray) -> list[tuple[int, ...]]:
    """The layouts with one hidden layer that have `count` weights, and suit these examples."""
    outputs = {1, *Y.shape, len(np.unique(Y)), *([int(Y.max()), int(Y.max()) + 1] if Y.dtype.kind in "iuf" else ())}
    shares = {(n, K): divmod(count - K, n + 1 + K) for n in X.shape for K in sorted(outputs) if K > 0}
    return [(n, hidden, K) for (n, K), (hidden, rest) in shares.items() if hidden > 0 and not rest]


def _pairs(
    held: Parameters, X: Array, Y: np.ndarray, words: set[str], sizes: Sequence[int] | None
) -> list[tuple[Unrolled, Data]]:
    pairs = [
        (weights, data)
        for weights in held.readings
        for data in data_readings(X, Y, weights.sizes[0], weights.sizes[-1], words)
        if not sizes or weights.sizes == tuple(sizes)
    ]
    if not pairs:
        raise InputError(
            "X has shape {X} and Y {Y}, which does not fit a {layout} network. Y may be one-hot, or labels from 0 or "
            "1.",
            X=X.shape,
            Y=Y.shape,
            layout=layout_name(held.readings[0].sizes),
        )
    if len(pairs[0][0].values) * pairs[0][1].x.shape[1] > MOST_WORK:
        most = int(MOST_WORK / len(pairs[0][0].values))
        raise InputError("Run your code on fewer examples: at most {most:,} for this network.", most=most)
    return pairs


def _submission(held: Parameters, grads: Any, is_printed: bool) -> Submission:
    if grads is None and held.library:
        grads = {name: getattr(each, "grad", None) for name, each in held.library.arrays.items()}
    given = sorted_out(
        [] if is_printed and not grads else blocks_of(grads, "grads"),
        sum(len(each.values) for each in held.blocks),
        is_printed,
    )
    by_name = {re.sub(r"^(?:d_?|grad_?)|[_.]grad$", "", each.name): each for each in given.gradient}
    if len(by_name) == len(given.gradient) == len(held.blocks) and by_name.keys() == {
        each.name for each in held.blocks
    }:
        return given._replace(gradient=[by_name[each.name] for each in held.blocks])
    return given


def _kind(
    weights: Unrolled, held: Parameters, activation: Any, cost: str | None, convention: Convention | None, penalty: Any
) -> Kind:
    """What was said is checked by making a network of it."""
    count, said = len(weights.sizes) - 2, activation or (held.library and held.library.hidden)
    net = Network.zeros([2] * (count + 2), said or "sigmoid", cost or "squared")
    has_output = bool(cost and cost != "squared") or (not isinstance(said, str | None) and len(said) > count)
    *hidden, output = net.functions.values()
    return Kind(
        tuple(hidden) if said else None,
        output if has_output else None,
        cost and cost.removesuffix("-sigmoid"),
        convention,
        penalty and choice(PENALTIES, penalty, "penalty").name,
    )


def _gradients(weights: Unrolled, held: Parameters, blocks: list[Block], is_free: bool) -> list[tuple[Unrolled, bool]]:
    """Each reading, and whether it is transposed where it should be arranged as the weights are, to update them."""
    ours, found = weights.arrangement, dict[bytes, tuple[Unrolled, bool]]()
    is_alike = not is_free and [each.shape for each in blocks] == [each.shape for each in held.blocks]
    options = gradient_readings(blocks, weights.sizes, ours.biases != "none")
    for each in sorted(options, key=lambda each: each.arrangement != ours):
        theirs, is_tied = each.arrangement, (weights.is_flat and each.is_flat) or is_alike
        is_reordered = not each.is_flat and not (theirs.is_packed or ours.is_packed)
        if not is_tied or is_reordered or (theirs.biases == ours.biases and not (theirs.backwards and each.is_flat)):
            found.setdefault(each.values.tobytes(), (each, is_tied and theirs.transposed != ours.transposed))
    return list(found.values())


def _precision(weights: list[Block], gradient: list[Block], X: Array) -> Precision:
    def is_single(blocks: list[Block]) -> bool:
        values = np.concatenate([each.values for each in blocks])
        return np.array_equal(values.astype(np.float32), values) and not np.array_equal(values.round(6), values)

    is_printed_short = any(each.rounding.max() > 1e-10 * np.abs(each.values).max() for each in gradient)
    usual = SINGLE if is_printed_short or is_single(weights) or is_single(gradient) else DOUBLE
    roundings = [float(np.median(each.rounding)) for each in (*weights, block("X", X[:50]))]
    return usual._replace(absolute=max([usual.absolute, *(2 * each for each in roundings if each < TYPED_ROUNDING)]))


def _one_number(J: Any) -> Block:
    """It may be NaN, which is one more way to be wrong."""
    if (array := array_of(J, "J")).size != 1 or array.dtype.kind not in "fiu":
        raise InputError("J must be a single number.")
    return block("J", array)


def _cost(given: Block, precision: Precision) -> Cost:
    if not np.isfinite(value := float(given.values[0])):
        return Cost(value, 0)
    rounding = given.rounding[0] or 0.005 * (value == round(value, 2))
    return Cost(value, rounding + 1e-5 * abs(value) + 10 * precision.absolute * max(1, abs(value)))
