"""The ways in which books and libraries depart from the notes' J. The notes' own way is the default of each."""

from dataclasses import dataclass

from nncore.activations import ACTIVATIONS
from nncore.arrays import Array
from nncore.costs import COSTS, Cost
from nncore.messages import InputError
from nncore.validation import choice

AVERAGES = ("examples", "none", "outputs")
DECAYS = ("lambda/2m", "lambda/2", "lambda")
BIASES = ("learned", "fixed", "none")


@dataclass(frozen=True)
class Convention:
    """J = (the sum of the losses) / divisor + decay × Σ Θ²"""

    half: bool = True  # whether squared error is ½(h − y)²
    average: str = "examples"  # over those, over "outputs" too, or "none" for a plain sum
    decay: str = "lambda/2m"  # or "lambda/2", or "lambda". Under an L1 penalty, none has its 2

    def __post_init__(self) -> None:
        choice(dict.fromkeys(AVERAGES), self.average, "average")
        choice(dict.fromkeys(DECAYS), self.decay, "decay")

    def divisor(self, m: int, K: int) -> int:
        return {"examples": m, "none": 1, "outputs": m * K}[self.average]

    def pull(self, lam: float, m: int, penalty: str) -> float:
        """The factor on Θ in the gradient, which in the notes is λ/m."""
        return {"lambda/2m": lam / m, "lambda/2": lam, "lambda": lam * (2 if penalty == "l2" else 1)}[self.decay]


NOTES = Convention()


def cost_of(name: str, output: str, half: bool) -> Cost:
    """The cost with this function in the output layer. Only squared error can follow any."""
    usual = choice(COSTS, name, "cost")
    if output == usual.output.__name__ and (half or not name.startswith("squared")):
        return usual
    if name != "squared" and output != usual.output.__name__:
        raise InputError(
            "The {cost} cost needs {needed} outputs, not {output}. Squared error takes any.",
            cost=name,
            needed=usual.output.__name__,
            output=output,
        )
    factor = 1 / 2 if half else 1

    def squared_loss(z: Array, h: Array, y: Array) -> Array:
        return factor * (h - y) ** 2

    def squared_error(h: Array, y: Array) -> Array:
        """δ⁽ᴸ⁾ = ∂loss/∂h ⊙ g′(z⁽ᴸ⁾)"""
        return 2 * factor * (h - y) * ACTIVATIONS[output].slope(h)

    def squared_softmax_error(h: Array, y: Array) -> Array:
        """Each z moves every h: ∂hₖ/∂zᵢ = hₖ([k = i] − hᵢ)."""
        return 2 * factor * h * (h - y - (h * (h - y)).sum(axis=0))

    if output == "softmax":
        return Cost(name, COSTS["softmax"].output, squared_loss, squared_softmax_error)
    return Cost(name, ACTIVATIONS[output].g, squared_loss, squared_error)
