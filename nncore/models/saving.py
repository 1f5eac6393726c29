"""A model as one JSON file: its weights and its recipe, no training rows, and nothing that can run."""

import codecs
import json
import math
from dataclasses import asdict
from typing import Any

from nncore.conventions import Convention
from nncore.data.preparing.dates import ORDERS
from nncore.data.preparing.encoding import Categories, Encoder, Scale
from nncore.data.preparing.recipe import Recipe
from nncore.data.reading.files import FileLike, load
from nncore.data.spelling import Style
from nncore.messages import InputError
from nncore.models.model import Model
from nncore.network import Network

FORMAT = "backprop-lab-model"
VERSION = 2
LARGEST = 50 * 2**20  # bytes


def describe(model: Model) -> dict[str, Any]:
    """The model in plain lists and dictionaries. docs/data.md explains each key."""
    net = model.network
    weights: dict[str, Any] = {"activation": net.activation, "cost": net.cost, "bias": net.bias}
    weights |= {"convention": asdict(net.convention), "thetas": [theta.tolist() for theta in net.thetas]}
    return {"format": FORMAT, "version": VERSION} | asdict(model.recipe) | weights


def save_model(model: Model) -> bytes:
    """The content of a model file."""
    return json.dumps(describe(model), ensure_ascii=False, allow_nan=False).encode()


def load_model(source: FileLike) -> Model:
    """The model in a file from `save_model`."""
    data = load(source)
    if len(data) > LARGEST:
        raise InputError("The file is larger than the limit of {limit} MB.", limit=LARGEST // 2**20)
    try:
        saved = json.loads(data)
    except ValueError, RecursionError:
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError("This is not a model saved by Backprop Lab, or it is cut short.")
    if saved.get("version") not in (1, VERSION):
        raise InputError(
            "This model file has version {found}, but only versions up to {known} can be read. Update Backprop Lab.",
            found=repr(saved.get("version"))[:20],
            known=VERSION,
        )
    try:
        return _model(_from_version_1(saved) if saved["version"] == 1 else saved)
    except LookupError, TypeError, ValueError, OverflowError:
        raise InputError("The model file is damaged: its parts are missing or do not fit together.") from None


def _from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """It had one output, and did not say how the training file was written."""
    unknown = {"style": asdict(Style(unit=None)), "numeric": False}
    return saved | {
        "inputs": [unknown | encoder for encoder in saved["inputs"]],
        "outputs": [unknown | saved["output"] | {"numeric": saved["numeric_classes"]}],
        "targets": [saved["output"]["column"]],
        **dict.fromkeys(["encoding", "separator", "sheet"]),
    }


def _model(saved: dict[str, Any]) -> Model:
    recipe = Recipe(
        tuple(map(_encoder, saved["inputs"])),
        tuple(map(_encoder, saved["outputs"])),
        _texts(saved["targets"]),
        _texts(saved["columns"]),
        _a(bool, saved["header"]),
        *(_text_or_none(saved[name]) for name in ("encoding", "separator", "sheet")),
    )
    codecs.lookup(recipe.encoding or "utf-8")
    convention = Convention(**saved.get("convention", {}))
    net = Network(saved["thetas"], saved["activation"], saved["cost"], saved.get("bias", "learned"), convention)
    used = [*(encoder.column for encoder in recipe.inputs), *recipe.targets]
    classes = [encoder for encoder in recipe.outputs if isinstance(encoder, Categories)]
    if (
        (net.sizes[0], net.sizes[-1]) != (len(recipe.input_names), len(recipe.output_names))
        or len(set(used) & set(recipe.columns)) < len(used)
        or len({encoder.column for encoder in recipe.outputs}) < len(recipe.outputs)
        or 0 < len(classes) < len(recipe.outputs)
        or any(encoder.is_flag for encoder in classes)
        or not all(math.isfinite(float(name)) for encoder in classes if encoder.numeric for name in encoder.labels)
    ):
        raise ValueError
    return Model(net, recipe)


def _encoder(saved: dict[str, Any]) -> Encoder:
    [column] = _texts([saved["column"]])
    if "labels" in saved:
        return Categories(column, _texts(saved["labels"]), _a(bool, saved["numeric"]))
    written = saved["style"]
    mean, spread, median = (_finite(saved[name]) for name in ("mean", "spread", "median"))
    decimal, unit, date = (_text_or_none(written[name]) for name in ("decimal", "unit", "date"))
    if spread <= 0 or decimal not in (None, ".", ",") or date not in (None, *ORDERS["date"]):
        raise ValueError
    style = Style(decimal, unit, _finite(written["fractions"]), tuple(map(_finite, written["codes"])), date)
    return Scale(column, mean, spread, median, style)


def _finite(saved: Any) -> float:
    if not math.isfinite(saved := float(saved)):
        raise ValueError
    return saved


def _text_or_none(saved: object) -> str | None:
    return None if saved is None else _texts([saved])[0]


def _texts(saved: object) -> tuple[str, ...]:
    texts = tuple(_a(str, text) for text in _a(list, saved))
    if not 0 < len(texts) == len(set(texts)):
        raise ValueError
    "".join(texts).encode()  # JSON can spell half a character, which nothing can show
    return texts


def _a[T](kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError
    return value
