"""Questions about the ideas, in which each wrong answer has its own explanation. The texts are marked with N_."""

from typing import NamedTuple

from nncore.messages import N_


class Option(NamedTuple):
    text: str
    reply: str
    slip: str = ""  # the right one has none

    @property
    def is_right(self) -> bool:
        return not self.slip


class Idea(NamedTuple):
    question: str
    options: tuple[Option, ...]


PATHS = Idea(
    N_("A weight has two paths to {J}, whose products are 0.3 and −0.1. What is its slope?"),
    (
        Option(
            "−0.03",
            N_("Slopes multiply along one path. Separate paths each bring their own change, and changes add."),
            "paths-multiplied",
        ),
        Option("0.3", N_("The weaker path counts too: a nudge travels along both at once."), "one-path"),
        Option("0.2", N_("Yes. Multiply along a path, and add the paths. Backpropagation is nothing more.")),
    ),
)
ZERO_INPUT = Idea(
    N_(
        "Suppose that an input is 0 in one example. What does that example add to the slope of a weight that leaves "
        "this input?"
    ),
    (
        Option(N_("Nothing"), N_("Yes. The weight multiplies 0, so nudging it changes nothing.")),
        Option(
            N_("The {δ} at its end"),
            N_("That is true of a bias, whose input is 1. Here {δ} is multiplied by 0."),
            "input-missing",
        ),
        Option(
            N_("The weight itself"),
            N_("The weight carries {δ} further back, but its own slope is {δ} times its input."),
            "weight-for-input",
        ),
    ),
)
SYMMETRY = Idea(
    N_("One network starts with every weight at 0, and fails. The other starts at random. What would save the first?"),
    (
        Option(N_("Larger steps"), N_("Its units would still all take the same step."), "larger-steps"),
        Option(N_("More units"), N_("They would all be alike too."), "more-units"),
        Option(
            N_("Unequal weights"), N_("Yes. Equal units get equal slopes, so they stay equal, and do the work of one.")
        ),
    ),
)
