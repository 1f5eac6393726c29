"""From parameters as people hold them to the ways in which they can be read as Θ."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from nncore.arrays import Array
from nncore.diagnosis.arrangements import Unrolled, agrees, checked_words, weight_readings
from nncore.diagnosis.frameworks import Imported, imported
from nncore.diagnosis.printout import Block
from nncore.diagnosis.variables import BIAS, blocks_of
from nncore.messages import InputError
from nncore.unroll import roll
from nncore.validation import layout

PARAMETER = r"(?:theta|w|b|weights?|bias(?:es)?)_?\d+|[\w.]+\.(?:weight|bias)"
USUAL_COSTS = {"sigmoid": "logistic", "softmax": "softmax"}  # of an output; the others have squared error


class Parameters(NamedTuple):
    blocks: list[Block]
    readings: list[Unrolled]
    library: Imported | None


def read_parameters(params: Any, words: Collection[str], layouts: Callable[[int], list[tuple[int, ...]]]) -> Parameters:
    """`layouts` gives those that a flat vector of some length could have."""
    library = imported(params)
    blocks = blocks_of(library.arrays if library else params, "params")
    if named := [each for each in blocks if re.fullmatch(PARAMETER, each.name, re.IGNORECASE)]:
        blocks = named
    said = library.words if library else words
    readings = [
        each
        for each in weight_readings(blocks, layouts(len(blocks[0].values)))
        if agrees(each.arrangement.words(each.is_flat), said)
    ]
    if not readings:
        raise InputError(
            "No fully connected network has parameters of these shapes: {shapes}. A flat vector needs sizes= too.",
            shapes=shapes_of(blocks),
        )
    return Parameters(blocks, readings, library)


def shapes_of(blocks: Sequence[Block]) -> str:
    shapes = ["{}×{}".format(*each.shape) if each.shape else str(len(each.values)) for each in blocks[:12]]
    return ", ".join(f"{each.name[:20]} {shape}".strip() for each, shape in zip(blocks, shapes, strict=False))


def network_arguments(
    params: Any, activation: Any, cost: str | None, arrangement: Any, sizes: Sequence[int] | None
) -> tuple[list[Array], Any, str, str]:
    """Θ, the activations, the cost and the kind of biases. With no examples to try them on, shapes have to decide."""
    if not isinstance(activation, str | None) and not all(isinstance(each, str) for each in activation):
        raise InputError("Give the weights and the biases as one argument, such as (weights, biases).")
    blocks, readings, library = read_parameters(
        params, checked_words(arrangement), lambda count: [layout(sizes)] if sizes else []
    )
    readings = [each for each in readings if not sizes or each.sizes == tuple(sizes)] or readings
    readings = [each for each in readings if _has_exact_shapes(each, blocks)] or readings
    first, biases = readings[0], [each for each in blocks if BIAS.fullmatch(each.name) or each.is_vector]
    is_told = first.arrangement.is_packed or any(BIAS.fullmatch(each.name) for each in blocks)
    if not is_told and any(len(each.sizes) != len(first.sizes) for each in readings):
        raise InputError("These shapes fit more than one network. Give its layout as sizes=.")
    rivals = [each for each in readings if each.arrangement.biases == first.arrangement.biases]
    if not first.arrangement.is_packed and any((each.values != first.values).any() for each in rivals[1:]):
        are_columns = any(len(each.rows) > 1 for each in biases)
        if not (are_columns or first.is_flat or blocks[0].name.endswith("weight")):
            raise InputError('These shapes allow W to be either way round. Say arrangement="out-in" or "in-out".')
    if library:
        cost = cost or USUAL_COSTS.get(library.output, "squared")
        activation = activation or [*library.hidden, *[library.output] * (cost == "squared")]
    bias = "none" if first.arrangement.biases == "none" else "learned"
    return roll(first.values, first.sizes), activation or "sigmoid", cost or "logistic", bias


def _has_exact_shapes(reading: Unrolled, blocks: Sequence[Block]) -> bool:
    """With no matrix that is a column where a row is needed."""
    parts = zip(reading.arrangement.parts(reading.sizes), blocks, strict=False)
    return all(part.holds == "b" or part.positions.shape == each.shape for part, each in parts)
