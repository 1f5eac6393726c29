"""The steps of the update."""

from nncore.formulas import rules
from nncore.formulas import symbols as s
from nncore.formulas.arithmetic import apart
from nncore.formulas.numbers import number, result
from nncore.formulas.text import _, plain
from nncore.formulas.tree import becomes, equal, joined
from nncore.messages import InputError, Message
from nncore.network import Network
from nncore.optimizers import descent_step
from nncore.practice import predictions
from nncore.problems.typed import TypedProblem
from nncore.problems.worked import WORKED
from nncore.scenes.markup import button
from nncore.scenes.stepper import reasons
from nncore.scenes.stepper.calculations import Descent, update
from nncore.scenes.stepper.figures import drawn, equation
from nncore.scenes.stepper.gradient_steps import entries, row_labels
from nncore.scenes.stepper.lesson import Lesson
from nncore.trace import cost
from nncore.unroll import unroll

MOST_RESULTS = 8  # of a typed problem's updates


def descend(lesson: Lesson) -> None:
    done = update(lesson.trace, lesson.plan.alpha)
    lesson.phase(_("Update"))
    for l in range(lesson.L - 1, 0, -1):
        for name, (i, j) in entries(lesson, l).items():
            _update(lesson, f"update{name}", done.after, l, i, j, one_by_one=name.count(".") == 2)
    if lesson.problem.train.Y is WORKED["mazur"].examples.Y:
        _where_mazur_parts(lesson, done)


def _update(lesson: Lesson, name: str, after: Network, l: int, i: int, j: int, one_by_one: bool) -> None:
    old, new, alpha = lesson.net.Theta[l], after.Theta[l], lesson.plan.alpha
    line, digits = lesson.working.update(l, i, j, new[i - 1, j]), apart(old[i - 1, j], new[i - 1, j], most=5)
    weights, slopes = (each(l) if j else each(l, s.EVERY, 0) for each in (s.Theta, s.D))
    lesson.step(
        name,
        Message("Each weight takes a small step against its gradient.")
        if lesson.descends_plainly
        else Message("This is the step that plain descent would take. The run that you came from used its own rule."),
        line.in_symbols if one_by_one else becomes(weights, weights - s.alpha * slopes),
        line.in_numbers,
        equation(
            lambda weights, slopes: descent_step(weights, slopes, alpha),
            lesson.part(s.Theta, l, old, "signed", i, j),
            f"− {plain(s.alpha)}",
            lesson.part(s.D, l, lesson.trace.D[l], "delta", i, j),
            lesson.part(s.Theta, l, new, "signed", i, j),
            digits=3 if lesson.typed else digits,
        ),
        why=reasons.descent(lesson, l, i, j),
        code=[descent_step],
        labels=row_labels(lesson, l, i, new, j if one_by_one else None),
        label_digits=3 if lesson.typed else digits,
        weights=lesson.graph.on_edges(unroll([*lesson.net.thetas[: l - 1], *after.thetas[l - 1 :]])),
        asks="labels",
        prediction=predictions.update(lesson.working, l, i, j),
    )


def _where_mazur_parts(lesson: Lesson, done: Descent) -> None:
    his, ours = (cost(net, *lesson.problem.train, lesson.plan.lam) for net in (done.with_biases_kept, done.after))
    lesson.step(
        "biases",
        Message("Here the numbers part: Mazur updates no biases. The notes update them too, as we do."),
        Message("Biases kept: {cost}", cost=equal(s.J, number(his, digits=6))),
        Message("Biases updated: {cost}", cost=equal(s.J, result(ours, digits=6))),
        [drawn(lesson.part(s.Theta, l, theta, "signed", j=0)) for l, theta in done.after.Theta.items()],
        why=reasons.bias(),
        code=[update, descent_step],
        lit=[edge for edge in lesson.graph.edges if not edge[2]],
    )


def later_updates(lesson: Lesson, typed: TypedProblem) -> None:
    """The weights after this update, and after each further one that the problem asks for."""
    net, examples, made = lesson.net, lesson.problem.train, lesson.plan.steps
    before, count = cost(net, *examples, typed.lam), max(typed.update_count - made, 1)
    lesson.phase(_("Result"))
    for now in range(1, count + 1):
        try:
            net = typed.update(net, examples, made + now - 1).after
            rows, trace, _after = typed.update(net, examples, made + now)
        except InputError:  # it has overflowed
            return
        if now < MOST_RESULTS or now == count:
            J, onward = cost(net, *examples, typed.lam), lesson.links.iteration(made + now)
            lesson.show_board(
                trace, min(lesson.e, len(rows) - 1), rows[min(lesson.e, len(rows) - 1)] + 1, trace.cost, now
            )
            parts = [(l, j) for l in net.Theta for j in [None, 0][: 1 + rules.adds_biases(net)]]
            say = Message("These are the weights after update {count}.", count=made + now)
            lesson.step(
                f"after{now}",
                say + Message("Here {J} is over all the examples.") if lesson.m < lesson.working.m else say,
                becomes(s.Theta, s.Theta - s.alpha * s.D),
                joined(":", s.J, joined("→", number(before), result(J))),
                [drawn(lesson.part(s.Theta, l, net.Theta[l], "signed", j=j), result=True) for l, j in parts],
                why=reasons.repeating(),
                code=[TypedProblem.update, descent_step],
                question=False,
                action=button(_("Step through the next update"), onward) if onward else "",
            )
            before = J
