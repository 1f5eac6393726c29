"""`nn.worked_solution`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from numpy.typing import ArrayLike

from nncore.formulas.notation import NOTATIONS, NOTES
from nncore.messages import InputError
from nncore.network import Network
from nncore.problems.draft import Draft
from nncore.problems.typed import TypedProblem
from nncore.solutions.documents import as_html, as_latex, as_markdown
from nncore.solutions.outline import Item, outline
from nncore.translation import Locale, known_language, using, writing
from nncore.validation import choice, number, whole

MOST_DECIMALS, MOST_UPDATES = 12, 1000


@dataclass(frozen=True)
class Solution:
    problem: TypedProblem
    locale: Locale

    def markdown(self) -> str:
        return self._written(as_markdown)

    def latex(self) -> str:
        """A whole document, with the diagram."""
        return self._written(as_latex)

    def html(self) -> str:
        """For the player's stylesheet."""
        return self._written(as_html)

    def link(self) -> str:
        """The path that opens this problem in the app."""
        draft = Draft.of(self.problem)
        draft.problem()  # refuses what the editor would
        query = {"data": "typed", "net": draft.link()}
        query |= {"notation": self.locale.notation.name} if self.locale.notation.name != NOTES.name else {}
        query |= {"lang": self.locale.language} if self.locale.language != "en" else {}
        return f"/{'forward' if self.problem.Y is None else 'backprop'}?{urlencode(query)}"

    _repr_markdown_ = markdown

    def _written(self, write: Callable[[Iterable[Item]], str]) -> str:
        with using(self.locale), writing(self.problem.network.sizes, decimals=self.problem.decimals):
            return write(outline(self.problem))


def worked_solution(
    net: Network,
    X: ArrayLike,
    Y: ArrayLike | None = None,
    lam: float = 0.0,
    learning_rate: float = 0.5,
    notation: str = "theta",
    decimals: int = 4,
    *,
    update: str = "batch",
    iterations: int = 1,
    input_slopes: bool = False,
    language: str = "en",
) -> Solution:
    """Every line of gradient descent on these examples. With no Y, the forward pass alone.

    notation      "theta", "wb", "nielsen" or "units".
    update        After the whole "batch", or after each "example" in turn.
    iterations    Times through the examples.
    input_slopes  Also work out the slope of the cost against each input.
    """
    inputs, targets = (net.checked_inputs(X), None) if Y is None else net.checked_examples(X, Y)
    problem = TypedProblem(
        net,
        inputs.astype(float),
        None if targets is None else targets.astype(float),
        number(learning_rate, "learning_rate", positive=True),
        number(lam, "lam"),
        choice({"batch": False, "example": True}, update, "update"),
        whole(iterations, "iterations", 1),
        bool(input_slopes),
        whole(decimals, "decimals", 0),
    )
    if decimals > MOST_DECIMALS or problem.update_count > MOST_UPDATES:
        raise InputError(
            "A worked solution has at most {decimals} decimals and {updates:,} updates.",
            decimals=MOST_DECIMALS,
            updates=MOST_UPDATES,
        )
    next(problem.updates())  # refuses numbers that overflow at once
    return Solution(problem, Locale(known_language(language), choice(NOTATIONS, notation, "notation")))
