"""What the guide says, and where. Its texts are marked with N_."""

from typing import NamedTuple

from nncore.messages import N_
from nncore.practice import ideas
from nncore.practice.ideas import Option


class Card(NamedTuple):
    link: str  # a page, and the settings and step to open it at
    text: str
    spot: str  # the part of the player to light up: see guide.css
    answers: tuple[Option, ...] = ()  # if it ends its chapter with a question


CHAPTERS = {
    N_("One neuron"): [
        Card(
            "forward?step=start",
            N_(
                "A network learns from examples. Each has inputs {x}, at the left, and a right answer, the target "
                "{y}. Each circle is a unit, and each line has a weight. Find the prediction {h} in the last unit: "
                "how far is it from {y}?"
            ),
            "diagram",
        ),
        Card(
            "forward?step=z2.1",
            N_(
                "The ringed unit multiplies each incoming value by its weight {Θ}, and adds them up. The dashed unit "
                "is always 1; its weight is the bias. A symbol's small numbers only say which layer and unit. Find "
                "this sum's numbers in the picture."
            ),
            "numbers",
        ),
        Card(
            "forward?step=a2.1",
            N_(
                "The sum {z} then goes through a curve, {g}, and comes out as {a}. Predict: could a very large sum "
                "give an {a} above 1? Check it on the curve. Then press → a few times, and watch the other "
                "units."
            ),
            "figure",
        ),
        Card(
            "forward?step=cost.1",
            N_(
                "The last unit is the prediction. The cost says how far it is from the target. Click a line in the "
                "picture and change its weight: can you make the cost smaller?"
            ),
            "diagram",
        ),
        Card(
            "forward?step=penalty",
            N_(
                "The costs of all the examples are averaged. A penalty is often added, so that weights stay small: "
                "their squares, times a number λ that we choose. Which weight adds the most to it?"
            ),
            "numbers",
        ),
        Card(
            "forward?step=J",
            N_("{J} is the cost over all the examples. What does a network change, to make {J} small?"),
            "diagram",
            answers=(
                Option(
                    N_("The inputs"),
                    N_("The inputs are the question that it is asked. It has to answer them as they come."),
                    "inputs",
                ),
                Option(
                    N_("The weights"),
                    N_(
                        "Yes. But a network can have millions, so trying them by hand will not do. We need their "
                        "slopes."
                    ),
                ),
                Option(
                    N_("The targets"),
                    N_("That would be changing the right answers to suit its own. The targets are given."),
                    "targets",
                ),
            ),
        ),
    ],
    N_("The chain rule"): [
        Card(
            "why?view=chain&step=start",
            N_(
                "A slope, written with ∂, says how much {J} changes when one weight is nudged; {g′} is the slope of "
                "the curve {g}. Here the cost is a plain squared miss. Drag the weight a little, and then far to the "
                "right. When does the slope predict well?"
            ),
            "slider",
        ),
        Card(
            "why?view=two&step=0",
            N_(
                "Here a nudge reaches {J} by two paths. Predict: the second has a negative weight on it, so will it "
                "help the first or work against it? Press → twice to see."
            ),
            "sum",
        ),
        Card(
            "why?view=share&step=0",
            N_(
                "A deep network has far too many paths to follow one by one. (This one's curve is tanh, whose slope "
                "is 1 − {a}².) Keep pressing → to the end, and watch for the moment when {δ} gets its name."
            ),
            "transport",
        ),
        Card("why?view=two&step=2", ideas.PATHS.question, "sum", ideas.PATHS.options),
    ],
    N_("The four rules"): [
        Card(
            "backprop?step=delta3",
            N_(
                "Back to the first network, and its cost. {δ}, the “error”, is the slope of the cost against a unit's "
                "{z}. The first rule gives it at the output. Press “Why?” to see why it is so simple."
            ),
            "why",
        ),
        Card(
            "backprop?step=delta2.1&predict=1",
            N_(
                "The second rule takes {δ} one layer back: through the weight, and then through the unit's own slope, "
                "which “Why?” derives. Then press →, and work out the other unit's {δ} yourself."
            ),
            "numbers",
        ),
        Card(
            "backprop?step=sum2.1",
            N_(
                "The third rule turns {δ} into a weight's slope: the {δ} at its end, times the {a} at its start. "
                "Check one of the orange numbers on the lines against its two ends."
            ),
            "diagram",
        ),
        Card(
            "backprop?step=sum2.2",
            N_(
                "Each example has its own slopes, and they can pull in opposite ways. {Δ} is their running total. "
                "Press → until all three examples are in: does the total keep its sign?"
            ),
            "numbers",
        ),
        Card(
            "backprop?step=D2",
            N_(
                "The fourth rule divides that total by the number of examples, m, and adds the penalty's own slope. "
                "That is the gradient, {D}. Predict: does a weight with a positive {D} go up or down? Press → until "
                "it is updated."
            ),
            "numbers",
        ),
        Card("backprop?step=sum1.1", ideas.ZERO_INPUT.question, "numbers", ideas.ZERO_INPUT.options),
    ],
    N_("Learning"): [
        Card(
            "why?view=surface&step=0",
            N_(
                "Learning is many small steps against the gradient. Predict where the dot will end, and then press "
                "Play."
            ),
            "transport",
        ),
        Card(
            "gradient-check?step=0",
            N_(
                "A gradient can be checked with no calculus: nudge the weight both ways, and measure. Press → "
                "to shrink the nudge. How small must it be for the two numbers to agree?"
            ),
            "formula",
        ),
        Card(
            "train?preset=first",
            N_(
                "Now hundreds of steps. Each dot is an example, to be sorted by colour, and the shading is the "
                "network's answer. Each small square shows where one unit is active. Drag the bar back: at about "
                "which step does the boundary close into a ring?"
            ),
            "transport",
        ),
        Card("symmetry?width=4", ideas.SYMMETRY.question, "weights", ideas.SYMMETRY.options),
    ],
    N_("Over to you"): [
        Card(
            "backprop?step=start",
            N_(
                "The four rules again: the miss at the output; back through the weights, times {g′}; {δ} times the "
                "value that a weight carries; and the mean over the examples. Can you get each from “multiply along a "
                "path, and add the paths”?"
            ),
            "diagram",
        ),
        Card(
            "digits?view=draw",
            N_(
                "The same four rules, on some ten thousand weights, have learned to read digits. Draw one. Can you "
                "fool it?"
            ),
            "sketch",
        ),
        Card(
            "practice?topic=hidden-delta",
            N_(
                "That is the whole of it. Now work one {δ} by hand. Or type your own textbook's exercise into “Your "
                "problem”."
            ),
            "question",
        ),
    ],
}
CARDS = [(chapter, card) for chapter, cards in CHAPTERS.items() for card in cards]
