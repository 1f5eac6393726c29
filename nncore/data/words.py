"""When two spellings mean the same, and how to list things in a message."""

import unicodedata
from collections.abc import Iterable
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

SHOWN = 6  # items that a message lists before "…"


def key(value: object) -> str:
    """What is left of a label without its letter case, padding and final full stop. 1, 1.0 and "1" are the same."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split())
    whole, point, fraction = text.partition(".")
    if point and whole.lstrip("-").isdecimal() and (fraction.isdecimal() or not fraction):
        return f"{whole}.{fraction}".rstrip("0").rstrip(".")
    return text.removesuffix(".") or text


def label(value: object) -> str:
    """A cell as people write it: 3, and not 3.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def listed(items: Iterable[object]) -> str:
    """The first few items, each cut to a readable length."""
    first = [text if len(text) <= 60 else text[:60] + "…" for text in map(label, islice(items, SHOWN + 1))]
    return ", ".join(first[:SHOWN] + ["…"] * (len(first) > SHOWN))


def spans(lines: ArrayLike) -> str:
    """Rising line numbers, as in "1–3, 7"."""
    numbers = np.asarray(lines)
    breaks = np.diff(numbers) > 1
    ends = zip(numbers[np.r_[True, breaks]], numbers[np.r_[breaks, True]], strict=True)
    return listed(f"{first}–{last}" if last > first else first for first, last in ends)
