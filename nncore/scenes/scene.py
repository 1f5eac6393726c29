"""What Python hands the browser: a scene, packed into bytes. `player/unpack.js` reads them."""

import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from typing import Any

import numpy as np

from nncore.formulas.text import _
from nncore.scenes import colors
from nncore.scenes.panels import Panel
from nncore.translation import locale

_ARRAY_TYPES = {"uint8": "Uint8", "int8": "Int8", "int32": "Int32", "float32": "Float32"}


@dataclass(frozen=True)
class Phase:
    name: str
    start: int


def _labels() -> dict[str, str]:
    return {
        "first": _("Back to the start"),
        "back": _("Back"),
        "next": _("Next"),
        "play": _("Play"),
        "pause": _("Pause"),
        "speed": _("Speed"),
        "scrubber": _("Step"),
        "predict": _("Predict first"),
        "answer": _("Your answer"),
        "digits": _("three digits"),
        "notANumber": _("Write one number, such as 0.125 or 12."),
        "check": _("Check"),
        "code": _("Code"),
        "why": _("Why?"),
        "set": _("Set"),
        "save": _("Save this step"),
        "png": _("Picture as PNG"),
        "svg": _("Picture as SVG"),
        "latex": _("Formula as LaTeX"),
        "print": _("Print, or save as PDF"),
    }


@dataclass(frozen=True)
class Scene:
    style: str  # CSS classes, whose `.stage` names the panels' areas
    panels: Sequence[Panel]
    frames: int = 1  # with one, there are no controls
    fps: float | None = None  # without it, the frames are steps
    start: int = 0
    autoplay: bool = False
    ambient: bool = False  # an illustration, which takes no keys and is in no link
    growing: bool = False  # more frames are on their way
    lineage: str | None = None  # a new scene with the same one continues from where this one is
    times: Sequence[int] | None = None  # what a link calls each frame, if not its index
    names: Sequence[str] | None = None  # and what it may call it instead
    phases: Sequence[Phase] = ()
    captions: Sequence[str] | None = None  # HTML for screen readers
    asks: Sequence[bool] | None = None  # which frames have a result that "predict first" can hide
    language: str = field(default_factory=lambda: locale().language)
    labels: dict[str, str] = field(default_factory=_labels)

    def pack(self) -> bytes:
        """Deflated: the length of the JSON, the JSON, and then the arrays that it points to.

        Fields arrive in camelCase, and those that are None are left out. Arrays arrive flat and typed, floats as
        float32. NaN and unknown types are refused here, since they would fail obscurely in the browser.
        """
        buffer = bytearray()

        def encode(value: Any) -> Any:
            if is_dataclass(value):
                fields = {_camel_case(name): each for name, each in vars(value).items() if each is not None}
                return fields | {"type": type(value).__name__.lower()} if isinstance(value, Panel) else fields
            if isinstance(value, np.generic):
                return value.item()
            if not isinstance(value, np.ndarray):
                raise TypeError(f"A scene cannot hold {type(value).__name__}")
            if np.isnan(value).any():
                raise ValueError("A scene cannot hold NaN")
            if value.dtype.name not in _ARRAY_TYPES:
                is_float = value.dtype.kind == "f"
                value = value.clip(-3e38, 3e38).astype(np.float32) if is_float else value.astype(np.int32)
            start = len(buffer)
            buffer.extend(value.tobytes())
            return {"$array": [_ARRAY_TYPES[value.dtype.name], start, len(buffer)]}

        whole = encode(self) | {"colors": colors.NAMED, "classColors": colors.CLASSES}
        text = json.dumps(whole, default=encode, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode()
        return zlib.compress(len(text).to_bytes(4, "little") + text + buffer, level=1)


@cache
def _camel_case(name: str) -> str:
    return re.sub("_(.)", lambda after: after[1].upper(), name)
