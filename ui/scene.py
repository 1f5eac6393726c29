"""What Python hands the browser: a scene, packed into bytes. See docs/architecture.md for its fields."""

import json
import zlib
from typing import Any

import numpy as np

from ui import colors, escape
from ui.i18n import _, language

Spec = dict[str, Any]

_ARRAY_TYPES = {"uint8": "Uint8", "int8": "Int8", "int32": "Int32", "float32": "Float32"}


def pack(layout: str, panels: list[Spec], frames: int = 1, **playback: Any) -> bytes:
    """Deflated: the length of the JSON, the JSON, and then the arrays that it points to.

    Arrays arrive flat and typed, floats as float32. NaN and unknown types are refused here, since they
    would fail obscurely in the browser.
    """
    buffer = bytearray()

    def encode(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"A scene cannot hold {type(value).__name__}")
        if np.isnan(value).any():
            raise ValueError("A scene cannot hold NaN")
        if value.dtype.name not in _ARRAY_TYPES:
            value = value.clip(-3e38, 3e38).astype(np.float32) if value.dtype.kind == "f" else value.astype(np.int32)
        start = len(buffer)
        buffer.extend(value.tobytes())
        return {"$array": [_ARRAY_TYPES[value.dtype.name], start, len(buffer)]}

    scene = {
        "layout": layout,
        "panels": panels,
        "frames": frames,
        "colors": colors.NAMED,
        "classColors": colors.CLASSES,
        "language": language(),
        "labels": _labels(),
        **playback,
    }
    text = json.dumps(scene, default=encode, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode()
    return zlib.compress(len(text).to_bytes(4, "little") + text + buffer, level=1)


def levels(values: Any, limit: float | None = None) -> Any:
    """Signed values as bytes from −127 to 127, for colouring. `limit` gets the full colour."""
    limit = limit or float(np.abs(values).max()) or 1.0
    return np.round(np.clip(values / limit, -1, 1) * 127).astype(np.int8)


def button(label: str, settings: dict[str, str], title: str = "") -> str:
    """HTML for a button in a scene that changes settings. An exported file leaves it out."""
    named = f' title="{escape.html(title)}" aria-label="{escape.html(title)}"' if title else ""
    return f'<button class=chip data-set="{escape.html(json.dumps(settings))}"{named}>{label}</button>'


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
        "code": _("Code"),
        "set": _("Set"),
    }
