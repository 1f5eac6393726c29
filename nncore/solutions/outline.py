"""What a worked solution says, as headings, sentences and lines, in no format yet."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from nncore.arrays import Array
from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.numbers import ToNumber, as_given, number, table
from nncore.formulas.tree import Formula, Marked, Quantity, Sum, becomes, both, call, equal
from nncore.formulas.working import Working
from nncore.messages import InputError, Message
from nncore.network import Network
from nncore.problems.typed import TypedProblem, Update
from nncore.scenes.drawing import Drawing
from nncore.trace import cost
from nncore.translation import locale
from nncore.unroll import layout_name, parameter_count

MOST_UNITS, MOST_EXAMPLES = 6, 6  # beyond which it is worked in matrices
MOST_LINES = 600  # beyond which later updates give only their results


class Heading(NamedTuple):
    level: int
    text: Message


Item = Heading | Message | Formula | Drawing


def outline(typed: TypedProblem) -> Iterator[Item]:
    net, m = typed.network, len(typed.X)
    in_matrices = max(net.sizes) > MOST_UNITS or (m > MOST_EXAMPLES and not typed.per_example)
    lines = 3 * parameter_count(net.sizes) + 5 * sum(net.sizes[1:]) * (1 if typed.per_example else m)
    yield from _given(typed, in_matrices)
    try:
        for count, update in enumerate(typed.updates(), start=1):
            working = Working(update.trace, typed.lam, typed.alpha, m)
            if typed.Y is None:
                yield from _forward(working, update.rows, in_matrices)
                return
            if typed.update_count > 1:
                yield Heading(1, Message("Update {count} of {all}", count=count, all=typed.update_count))
            if count <= max(1, 4 if in_matrices else MOST_LINES // lines):
                yield from _forward(working, update.rows, in_matrices)
                yield from _cost(working, update.rows, in_matrices)
                yield from _backward(working, update.rows, in_matrices, typed.input_slopes)
                yield from (_update_in_matrices if in_matrices else _update)(working, update)
            yield Heading(2, Message("The new weights"))
            yield from weights(update.after)
            J = equal(s.J, Marked(number(cost(update.after, typed.X, typed.Y, typed.lam)), "result"))
            yield Message("With them, over all the examples, {cost}.", cost=J)
    except InputError:
        yield Message("The next step makes {J} blow up. Try a smaller learning rate {α}.")


def weights(net: Network, write: ToNumber = number) -> Iterator[Formula]:
    for l, theta in net.Theta.items():
        if _is_listed(net):
            columns = [*range(1, theta.shape[1]), *[0] * (net.bias != "none")]
            for i, row in enumerate(theta, start=1):
                yield both(*(equal(s.Theta(l, i, j), write(row[j], "plain")) for j in columns))
        else:
            yield both(*(equal(s.Theta(l, *at), table(part, write=write)) for at, part in _parts(net, theta)))


def _is_listed(net: Network) -> bool:
    return not locale().notation.has_matrices and max(net.sizes) <= MOST_UNITS


def _parts(net: Network, values: Array, learned: bool = False) -> list[tuple[tuple[Any, ...], Array]]:
    """A matrix like Θ as the notation writes it: whole, or as weights and biases. With each goes its index."""
    has_biases = net.bias == "learned" if learned and not locale().notation.bias_column else net.bias != "none"
    if has_biases and locale().notation.bias_column:
        return [((), values)]
    return [((), values[:, 1:]), ((s.EVERY, 0), values[:, 0])][: 1 + has_biases]


def _given(typed: TypedProblem, in_matrices: bool) -> Iterator[Item]:
    net, notation = typed.network, locale().notation
    yield Heading(1, Message("The problem"))
    say = Message("A {layout} network.", layout=layout_name(net.sizes))
    if net.bias != "learned":
        say += Message("Its biases are never updated.") if net.bias == "fixed" else Message("It has no biases.")
    if net.bias != "none" and notation.bias_column:
        say += Message("Column 0 holds the biases.")
    if not notation.has_matrices and (in_matrices or not _is_listed(net)):
        say += Message("In a matrix, a row holds the weights into one unit.")
    if typed.per_example and len(typed.X) > 1 and typed.Y is not None:
        say += Message("The weights are updated after each example.")
    yield say
    yield Drawing(net)
    yield from weights(net, as_given)
    for l, name in net.functions.items():
        yield Message(
            "{layer}: {rule}", layer=notation.heading(l), rule=equal(call(s.g, s.z), rules.activation(name, s.z))
        )
    for e, x in enumerate(typed.X[: 2 * MOST_EXAMPLES]):
        given = [(s.x, x), *([] if typed.Y is None else [(s.y, typed.Y[e])])]
        yield both(
            *(
                equal(name.at(example=e + 1 if typed.X[1:].size else None), table(row[None], write=as_given).T)
                for name, row in given
            )
        )
    if typed.Y is not None:
        yield both(
            equal(s.alpha, as_given(typed.alpha)),
            *[equal(s.lam, as_given(typed.lam))] * bool(typed.lam),
        )


def _by_example(working: Working, rows: list[int]) -> Iterator[tuple[int, list[Heading]]]:
    for e, row in enumerate(rows):
        yield e, [Heading(3, Message("Example {example}", example=row + 1))] * (working.m > 1)


def _columns(name: Quantity, l: int, rule: Formula, rows: Array) -> Formula:
    return equal(name(l), rule, table(rows.T, name.role))


def _forward(working: Working, rows: list[int], in_matrices: bool) -> Iterator[Item]:
    trace, net, L = working.trace, working.trace.network, working.L
    yield Heading(2, Message("Forward propagation"))
    if in_matrices:
        yield Message("Each column is one example. Large matrices show only a corner.")
        for l in range(2, L + 1):
            yield _columns(s.z, l, rules.weighted_sums(net, l), trace.z[l])
            yield _columns(s.a, l, call(s.g, s.z(l)), trace.a[l][:, int(l < L) :])
        return
    for e, heading in _by_example(working, rows):
        yield from heading
        for l in range(2, L + 1):
            units = range(1, net.sizes[l - 1] + 1)
            yield from (line(l, i, e).whole for line in (working.z, working.a) for i in units)


def _cost(working: Working, rows: list[int], in_matrices: bool) -> Iterator[Item]:
    K = working.trace.network.sizes[-1]
    yield Heading(2, Message("Cost"))
    if in_matrices:
        yield equal(s.cost, working.example_cost(0).rule, table(working.trace.losses.sum(axis=1)[None]))
    for e, heading in () if in_matrices else _by_example(working, rows):
        yield from heading
        yield from (working.loss(k, e).whole for k in range(1, K + 1))
        yield from [working.example_cost(e).whole] * (K > 1)
    if working.count > 1 and not in_matrices:
        yield Heading(3, Message("All the examples"))
    yield working.mean_cost().whole
    yield from (line().whole for line in (working.weight_cost, working.whole_cost) if working.is_penalised)


def _backward(working: Working, rows: list[int], in_matrices: bool, input_slopes: bool) -> Iterator[Item]:
    trace, net, L, signed = working.trace, working.trace.network, working.L, working.signed
    yield Heading(2, Message("Backpropagation"))
    if in_matrices:
        yield _columns(s.delta, L, rules.output_error(net, [s.a(L)], [s.y], sign="⊙"), signed(trace.delta[L]))
        if net.bias != "none" and locale().notation.bias_column and (L > 2 or input_slopes):
            yield Message("The bias unit's row of each product is dropped.")
        yield from (_columns(s.delta, l, rules.hidden_error(l), signed(trace.delta[l])) for l in range(L - 1, 1, -1))
        yield from [_columns(s.by_a, 1, rules.carried_back(1), signed(trace.input_slope))] * input_slopes
        return
    for e, heading in _by_example(working, rows):
        yield from heading
        yield from (working.output_error(k, e).whole for k in range(1, net.sizes[-1] + 1))
        for l in range(L - 1, 1, -1):
            for j in range(1, net.sizes[l - 1] + 1):
                yield from (line(l, j, e).whole for line in (working.carried_back, working.slope, working.scaled_error))
        yield from (working.carried_back(1, j, e).whole for j in range(1, net.sizes[0] + 1) if input_slopes)


def _update(working: Working, update: Update) -> Iterator[Item]:
    sizes = update.after.sizes
    entries = [
        (l, i, j)
        for l in range(working.L - 1, 0, -1)
        for i, j in product(range(1, sizes[l] + 1), working.columns(l, learned=True))
    ]
    yield Heading(2, Message("The gradient"))
    for entry in entries:
        yield from [working.accumulated(*entry).whole] if not working.is_single else []
        yield working.gradient(*entry).whole
    yield Heading(2, Message("Update"))
    yield from (working.update(l, i, j, update.after.Theta[l][i - 1, j]).whole for l, i, j in entries)


def _update_in_matrices(working: Working, update: Update) -> Iterator[Item]:
    trace, net = working.trace, update.after
    yield Heading(2, Message("The gradient"))
    if locale().notation.bias_column and (net.bias == "fixed" or (net.bias == "learned" and working.is_penalised)):
        yield Message("Column 0 is left at 0.") if net.bias == "fixed" else Message("Column 0 gets no λ term.")
    for l in range(working.L - 1, 0, -1):
        for at, Delta in () if working.is_single else _parts(net, working.signed(trace.Delta[l]), learned=True):
            rule = Sum(s.delta(l + 1)) if at else s.delta(l + 1) * s.a(l).T
            yield equal(s.Delta(l, *at), rule, table(Delta, "delta"))
        for at, D in _parts(net, trace.D[l], learned=True):
            yield equal(s.D(l, *at), working.whole_gradient(l, biases=bool(at)), table(D, "delta"))
    yield Heading(2, Message("Update"))
    steps = (
        becomes(s.Theta(s.l, *at), s.Theta(s.l, *at) - s.alpha * s.D(s.l, *at))
        for at, _ in _parts(net, trace.D[1], learned=True)
    )
    yield both(*steps)
