"""A model as one JSON file: its weights and its recipe, no training rows, and nothing that can run."""

import json
import math
from dataclasses import asdict
from typing import Any, TypeVar

from nncore.data.encoding import Categories, Encoder, Scale
from nncore.data.recipe import Recipe
from nncore.data.source import Source, load
from nncore.messages import InputError
from nncore.model import Model
from nncore.network import Network

FORMAT = "backprop-lab-model"
VERSION = 1
LARGEST = 50 * 2**20  # bytes

T = TypeVar("T")


def describe(model: Model) -> dict[str, Any]:
    """The model in plain lists and dictionaries. docs/data.md explains each key."""
    net = model.network
    weights = {"activation": net.activation, "cost": net.cost, "thetas": [theta.tolist() for theta in net.thetas]}
    return {"format": FORMAT, "version": VERSION} | asdict(model.recipe) | weights


def save_model(model: Model) -> bytes:
    """The content of a model file."""
    return json.dumps(describe(model), ensure_ascii=False, allow_nan=False).encode()


def load_model(source: Source) -> Model:
    """The model in a file from `save_model`."""
    data = load(source)
    if len(data) > LARGEST:
        raise InputError("The file is larger than the limit of {limit} MB.", limit=LARGEST // 2**20)
    try:
        saved = json.loads(data)
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("This is not a model saved by Backprop Lab, or it is cut short.")
    if saved.get("version") != VERSION:
        raise InputError(
            "This model file has version {found}, but only version {known} can be read. Update Backprop Lab.",
            found=repr(saved.get("version"))[:20],
            known=VERSION,
        )
    try:
        return _model(saved)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InputError("The model file is damaged: its parts are missing or do not fit together.") from None


def _model(saved: dict[str, Any]) -> Model:
    recipe = Recipe(
        tuple(map(_encoder, saved["inputs"])),
        _encoder(saved["output"]),
        _texts(saved["columns"]),
        _a(bool, saved["header"]),
        _a(bool, saved["numeric_classes"]),
    )
    net = Network(saved["thetas"], saved["activation"], saved["cost"])
    used = [encoder.column for encoder in (*recipe.inputs, recipe.output)]
    if (
        (net.sizes[0], net.sizes[-1]) != (len(recipe.input_names), len(recipe.output_names))
        or len(set(used) & set(recipe.columns)) < len(used)
        or len(recipe.classes) == 1
        or (recipe.numeric_classes and not all(math.isfinite(float(name)) for name in recipe.classes))
    ):
        raise ValueError
    return Model(net, recipe)


def _encoder(saved: dict[str, Any]) -> Encoder:
    column = _a(str, saved["column"])
    if "labels" in saved:
        return Categories(column, _texts(saved["labels"]))
    mean, spread, median = (float(saved[name]) for name in ("mean", "spread", "median"))
    if not (all(map(math.isfinite, (mean, spread, median))) and spread > 0):
        raise ValueError
    return Scale(column, mean, spread, median)


def _texts(saved: object) -> tuple[str, ...]:
    texts = tuple(_a(str, text) for text in _a(list, saved))
    if not 0 < len(texts) == len(set(texts)):
        raise ValueError
    "".join(texts).encode()  # JSON can spell half a character, which nothing can show
    return texts


def _a(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError
    return value
