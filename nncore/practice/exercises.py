"""The topics, and the choice of numbers for which every exercise on a sheet is a fair one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from nncore.formulas.notation import NOTES
from nncore.messages import N_, InputError
from nncore.practice import apart, ideas, iteration
from nncore.practice.marking import Exercise, gap
from nncore.practice.variants import Dice, Form, Variant
from nncore.translation import writing
from nncore.validation import choice, whole

PROBES, MOST_DRAWS = 30, 60


class Topic(NamedTuple):
    title: str  # marked with N_
    pose: Callable[[Variant], Exercise]


TOPICS = {
    "a": Topic(N_("Activation {a}"), iteration.activation),
    "output": Topic(N_("Prediction {h}"), iteration.output),
    "cost": Topic(N_("Cost {J}"), iteration.whole_cost),
    "output-delta": Topic(N_("Output {δ}"), iteration.output_error),
    "hidden-delta": Topic(N_("Hidden {δ}"), iteration.hidden_error),
    "path": Topic(N_("One path"), iteration.path),
    "sum": Topic(N_("Sum {Δ}"), iteration.accumulated),
    "gradient": Topic(N_("Gradient {D}"), iteration.weight_gradient),
    "bias-gradient": Topic(N_("{D} of a bias"), iteration.bias_gradient),
    "update": Topic(N_("Updated weight"), iteration.update),
    "cost-after": Topic(N_("Cost after the update"), iteration.cost_after),
    "numerical": Topic(N_("Numerical gradient"), iteration.numerical),
    "softmax": Topic(N_("A softmax"), apart.softmax_output),
    "relu": Topic(N_("A ReLU layer"), apart.relu_layer),
    "shape": Topic(N_("Shape of {Θ}"), apart.shape),
    "index": Topic(N_("Unrolled index"), apart.index),
    "idea-paths": Topic(N_("Idea: two paths"), partial(apart.idea, ideas.PATHS, "paths")),
    "idea-input": Topic(N_("Idea: an input of 0"), partial(apart.idea, ideas.ZERO_INPUT, "input")),
    "idea-symmetry": Topic(N_("Idea: starting at 0"), partial(apart.idea, ideas.SYMMETRY, "symmetry")),
}
PRACTICE = (
    "a",
    "cost",
    "output-delta",
    "hidden-delta",
    "sum",
    "gradient",
    "bias-gradient",
    "numerical",
    "shape",
    "index",
)
HOMEWORK = ("a", "output", "cost", "output-delta", "hidden-delta", "sum", "gradient", "update", "idea-symmetry")


def topics_for(form: Form, wanted: Iterable[str]) -> tuple[str, ...]:
    """In their own order, in which each comes after those that it uses."""
    chosen = {name for name in wanted if choice(TOPICS, name, "questions")}
    if not (
        topics := tuple(
            name for name in TOPICS if name in chosen and (name != "bias-gradient" or form.bias == "learned")
        )
    ):
        raise InputError("Choose at least one question that this network has.")
    return topics


def exercises(variant: Variant, topics: Iterable[str]) -> dict[str, Exercise]:
    """In the present locale, since a notation can change an answer."""
    with writing(variant.network.sizes), np.errstate(all="ignore"):
        return {name: TOPICS[name].pose(variant) for name in topics}


def practice_variant(seed: int, form: Form = Form(), topics: Sequence[str] = PRACTICE) -> Variant:  # noqa: B008
    key = f"practice\n{whole(seed, 'seed', 0)}"
    if form != Form():
        return drawn(form, key, fair_draw(form, tuple(topics), key))
    rng = np.random.default_rng(seed)
    return next(filter(_suits_practice, (Variant.for_practice(rng, Dice(key)) for _draw in count())))


def _suits_practice(variant: Variant) -> bool:
    """Variant 7 on a printed sheet has to stay variant 7, so this test never changes."""
    later = {"derivative-is-function", "derivative-formula-on-z", "one-path"}
    with writing(notation=NOTES):
        for exercise in exercises(variant, PRACTICE).values():
            slips = {
                (name, f"{value:.9f}" if isinstance(value, float) else value): value
                for name, value, _ in exercise.slips
                if name not in later
            }
            if any(gap(*pair) <= 0.006 for pair in combinations([exercise.answer, *slips.values()], 2)):
                return False
    return True


def drawn(form: Form, key: str, draw: int) -> Variant:
    return Variant.drawn(form, Dice(f"{key}\n{draw}"))


def fair_draw(form: Form, topics: tuple[str, ...], key: str) -> int:
    """The first in which every usual slip can be told from the answer and from the others; or else the fairest."""
    expected, reached = _usual_slips(form, topics), []
    for draw in range(MOST_DRAWS):
        variant = drawn(form, key, draw)
        fairness = (_is_plain(each) and expected[name] <= _names(each) for name, each in _posed(variant, expected))
        unfair = (at for at, is_fair in enumerate(fairness) if not is_fair)
        reached.append(-1 if _has_inexact_zero(variant) else next(unfair, len(topics)))
        if reached[-1] == len(topics):
            break
    return reached.index(max(reached))


def _posed(variant: Variant, topics: Iterable[str]) -> Iterator[tuple[str, Exercise]]:
    return ((name, exercises(variant, [name])[name]) for name in topics)


def _has_inexact_zero(variant: Variant) -> bool:
    """A z that is 0 on paper and 10⁻¹⁷ in floating point gives ReLU one slope for the student, another in the key."""
    sizes = np.abs(np.hstack([variant.trace.z[l] for l in range(2, len(variant.form.sizes))]))
    return bool(((sizes > 0) & (sizes < 1e-9)).any())


def _is_plain(exercise: Exercise) -> bool:
    """Not so small that 0 is nearly right, nor so large that its decimals are out of reach, nor from a rounded 0."""
    decimals = exercise.decimals or 0
    if any(value and not round(value, decimals) for _name, value in exercise.recalled.values()):
        return False
    return not isinstance(exercise.answer, float) or 5 * 10**-decimals <= abs(exercise.answer) < 100


def _names(exercise: Exercise) -> set[str]:
    return {slip.name for slip in exercise.telling_slips}


@lru_cache(maxsize=32)
def _usual_slips(form: Form, topics: tuple[str, ...]) -> dict[str, set[str]]:
    """Those that can show under this form, as most draws have them; the topics that are most often unfair first."""
    probes = [exercises(drawn(form, "probe", draw), topics) for draw in range(PROBES)]
    usual, fair = {}, {}
    for name in topics:
        plain = [_names(each[name]) for each in probes if _is_plain(each[name])]
        usual[name] = {
            slip for slip, seen in Counter(slip for each in plain for slip in each).items() if 2 * seen > len(plain)
        }
        fair[name] = sum(usual[name] <= each for each in plain)
    return {name: usual[name] for name in sorted(topics, key=fair.__getitem__)}
