"""A look at the iterations after the first. While J falls, each stop shows another thing that learning changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from nncore.arrays import Array
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import apart
from nncore.formulas.numbers import num, number, result
from nncore.formulas.sentences import Written
from nncore.formulas.text import _, plain
from nncore.formulas.tree import Fenced, Sum, call, equal, joined
from nncore.messages import InputError, Message
from nncore.optimizers import descent_step, gradient_descent
from nncore.scenes.markup import button
from nncore.scenes.panels import Matrix, Plot, Point, Series
from nncore.scenes.stepper import reasons
from nncore.scenes.stepper.figures import drawn, matrix
from nncore.scenes.stepper.lesson import Lesson
from nncore.trace import Trace, backprop
from nncore.training.budget import steps_within
from nncore.training.run import BLOWN_UP
from nncore.training.train import train
from nncore.unroll import places

MOST_LINES = 6  # for examples, in a chart


class Journey(NamedTuple):
    """The stops so far, from the lesson's own network on."""

    updates: Sequence[int]
    traces: Sequence[Trace]
    costs: Array  # after every update


class Sight(NamedTuple):
    say: Message
    symbols: Written
    figure: Sequence[Matrix | str] | Plot


def look_ahead(lesson: Lesson, progress: Callable[[], object]) -> None:
    """Plain descent from here on, shown at a few iterations."""
    plan, (X, Y) = lesson.plan, lesson.problem.train
    journey = Journey([0], [lesson.trace], np.array([lesson.trace.cost]))
    lesson.phase(_("Repeat"))
    for stop, look in STOPS.items():
        if stop > max(steps_within(lesson.net.sizes, len(X)), 1):
            return
        start, steps = journey.traces[-1], stop - journey.updates[-1]
        run = train(start.network, X, Y, plan.lam, "gd", steps, plan.alpha, penalty=plan.penalty)
        try:
            trace = backprop(run.network, X, Y, plan.lam, plan.penalty)
        except InputError:  # it has overflowed
            trace = start
        now, costs = journey.updates[-1] + run.steps, np.append(journey.costs, run.costs[1:])
        journey = Journey([*journey.updates, now], [*journey.traces, trace], costs)
        lesson.show_board(trace, lesson.e, lesson.e + 1, costs[now], now)
        has_diverged = run.outcome == "diverged" or trace is start
        trouble = _trouble(journey, has_diverged)
        sight = Sight(trouble, _again(), _cost_plot(lesson, journey)) if trouble else look(lesson, journey)
        _stop(lesson, f"after{stop}", journey, sight)
        progress()
        if has_diverged or costs[-1] > BLOWN_UP * max(costs[0], 1):
            return


def _stop(lesson: Lesson, name: str, journey: Journey, sight: Sight) -> None:
    before, now = journey.costs[journey.updates[-2:]]
    made, digits = lesson.plan.steps + journey.updates[-1], apart(before, now, 5)
    onward = lesson.descends_plainly and lesson.links.iteration(made)
    lesson.step(
        name,
        Message("Update {count}:", count=made) + sight.say,
        sight.symbols,
        joined(":", s.J, joined("→", number(before, digits=digits), result(now, digits=digits))),
        sight.figure,
        why=reasons.repeating(),
        code=[gradient_descent, descent_step],
        labels=lesson.weights(journey.traces[-1].network),
        cost=True,
        question=False,
        action=button(_("Step through iteration {iteration}", iteration=made + 1), onward) if onward else "",
    )


def _trouble(journey: Journey, has_diverged: bool) -> Message | None:
    costs = journey.costs[journey.updates[-2] :]
    digits = apart(costs[0], costs[-1], 5)
    if has_diverged:
        return Message("The next step makes {J} blow up. Try a smaller learning rate {α}.")
    if num(costs[-1], digits) == num(costs[0], digits):
        return Message("{J} has not moved: the gradient is too small to change anything.")
    if costs[-1] > costs[0]:
        return Message("{J} went up: the steps overshoot the valley. Try a smaller learning rate {α}.")
    if (np.diff(costs) > 1e-12 * costs[0]).any():
        return Message("{J} is lower, but some steps on the way raised it.")
    return None


def _again() -> Message:
    return Message("forward → {δ} → {Δ} → {D} → update, and again")


def _cost_plot(lesson: Lesson, journey: Journey, *others: Series) -> Plot:
    made, costs = lesson.plan.steps, journey.costs
    return Plot(
        _("updates"),
        plain(call(s.J, s.Theta)),
        [Series(made + np.arange(len(costs)), costs, "ink"), *others],
        [Point(made + len(costs) - 1, costs[-1], "forward", num(costs[-1]))],
        whole_x=True,
    )


def _by_stop(lesson: Lesson, journey: Journey, title: str, lines: Sequence[Series], marks: Sequence[Point]) -> Plot:
    labels = [str(lesson.plan.steps + updates) for updates in journey.updates]
    return Plot(_("updates"), title, lines, marks, x_range=[0, len(labels) + 0.2], x_labels=labels)


def _promise(lesson: Lesson, journey: Journey) -> Sight:
    start, now = journey.costs
    fall = lesson.plan.alpha * float(lesson.trace.gradient @ lesson.trace.gradient)
    promised = Series(
        lesson.plan.steps + np.arange(2), np.array([start, start - fall]), "delta", _("predicted"), (7, 4)
    )
    return Sight(
        Message(
            "The slopes promised that {J} would be lower by {promised}. It is, by {real}.",
            promised=num(fall),
            real=num(start - now),
        ),
        equal(s.alpha * Sum(s.D**2), number(fall, "delta")),
        _cost_plot(lesson, journey, promised),
    )


def _compromise(lesson: Lesson, journey: Journey) -> Sight:
    before, now = (trace.losses.sum(axis=1) for trace in (journey.traces[0], journey.traces[-1]))
    if worse := int((now > before).sum()):
        say = Message(
            "{J} is lower, yet the cost has risen for {count} of {m} examples. {D} serves the whole, not each one.",
            count=worse,
            m=len(now),
        )
    else:
        say = Message("{J} is lower, and no example has paid for it: so far, they all pull the same way.")
    parts = [(Message("at first"), before), (Message("now"), now), (Message("change"), now - before)]
    first, last, change = (matrix(name, values, "neutral") for name, values in parts)
    return Sight(say, Message("Each example's cost"), [first, "→", last, ":", change])


def _moves(lesson: Lesson, journey: Journey) -> Sight:
    old, new = lesson.net, journey.traces[-1].network
    at = int(np.abs(new.to_vector() - old.to_vector()).argmax())
    l, i, j = places(old.sizes)[at].tolist()
    ends = old.Theta[l][i - 1, j], new.Theta[l][i - 1, j]
    first, last = (drawn(lesson.part(s.Theta, l, net.Theta[l], "signed", i, j)) for net in (old, new))
    return Sight(
        Message("The steeper a weight's slope, the further it moves. {weight} leads.", weight=s.Theta(l, i, j)),
        joined(":", s.Theta(l, i, j), joined("→", *(number(each, digits=apart(*ends, most=6)) for each in ends))),
        [first, "→", last],
    )


def _predictions(lesson: Lesson, journey: Journey) -> Sight:
    Y, h = lesson.trace.Y, np.stack([trace.a[lesson.L] for trace in journey.traces])
    first, last = np.abs(h[[0, -1]] - Y).sum(axis=2)
    stops, shown = np.arange(len(h)), [(row, int(Y[row].argmax())) for row in range(min(len(Y), MOST_LINES))]
    targets = [num(Y[row, k]) for row, k in shown]
    lines = [
        Series(stops, h[:, row, k], "forward", f"{plain(s.y)} = {y}" * (alike == row), (9 - alike, 3) * bool(alike))
        for (row, k), y, alike in zip(shown, targets, map(targets.index, targets), strict=True)
    ]
    return Sight(
        Message(
            "The prediction is nearer its target than at first for {count} of {m} examples.",
            count=int((last < first).sum()),
            m=len(Y),
        ),
        joined("→", s.h, s.y),
        _by_stop(lesson, journey, _("{h}: a line for each example shown"), lines, []),
    )


def _errors(lesson: Lesson, journey: Journey) -> Sight:
    sizes = np.array([np.abs(trace.delta[lesson.L]).mean() for trace in journey.traces])
    if sizes[-1] < sizes[0]:
        say = Message("The errors {δ} at the output have shrunk. They drive the steps, so learning brakes by itself.")
    else:
        say = Message("The errors {δ} at the output are no smaller yet, so there is still plenty to drive the steps.")
    stops, ends = np.arange(len(sizes)), (number(each, "delta", apart(sizes[0], sizes[-1])) for each in sizes[[0, -1]])
    line, mark = Series(stops, sizes, "delta"), Point(len(sizes) - 1, sizes[-1], "delta", num(sizes[-1]))
    return Sight(
        say,
        joined(":", Fenced(s.delta(lesson.L), "||"), joined("→", *ends)),
        _by_stop(lesson, journey, _("Mean |{δ}| at the output"), [line], [mark]),
    )


def _features(lesson: Lesson, journey: Journey) -> Sight:
    if lesson.L == 2:
        return _arrival(lesson, journey)
    first, last = (trace.a[2][:, 1:] for trace in (journey.traces[0], journey.traces[-1]))
    if (moved := float(np.abs(last - first).max())) >= 0.05:
        say = Message(
            "Nobody gave the hidden units targets, yet their values have moved, by up to {gap}.", gap=num(moved)
        )
    else:
        say = Message("The hidden units of {layer} have hardly changed so far.", layer=lesson.notation.layer(2))
    parts = [(Message("{a} at first", a=s.a(2)), first), (Message("{a} now", a=s.a(2)), last)]
    before, now = (matrix(name, values, "forward", note=_("a row for each example")) for name, values in parts)
    return Sight(say, _again(), [before, "→", now])


def _arrival(lesson: Lesson, journey: Journey) -> Sight:
    first, last = (float(np.linalg.norm(trace.gradient)) for trace in (journey.traces[0], journey.traces[-1]))
    if last < first / 10:
        say = Message("The gradient is under a tenth of its first size: the ground is nearly flat here.")
    else:
        say = Message("{J} keeps falling, and the gradient is still over a tenth of its first size.")
    sizes = joined("→", number(first, "delta"), number(last, "delta"))
    return Sight(say, joined(":", Fenced(s.D, "||"), sizes), _cost_plot(lesson, journey))


STOPS = {1: _promise, 2: _compromise, 3: _moves, 10: _predictions, 30: _errors, 100: _features, 300: _arrival}
