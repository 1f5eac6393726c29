"""When two spellings mean the same, and how to list things in a message."""

import unicodedata
from collections.abc import Iterable
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

SHOWN = 8  # items that a message lists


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


def listed(items: Iterable[object], count: int | None = None) -> str:
    """The first few of `count` items, each cut to a readable length, and how many more there are."""
    remaining = iter(items)
    first = [text if len(text) <= 60 else text[:60] + "…" for text in map(label, islice(remaining, SHOWN))]
    more = sum(1 for _ in remaining) if count is None else count - len(first)
    return ", ".join(first) + (f" (+{more:,})" if more else "")


def spans(lines: ArrayLike) -> str:
    """Rising line numbers, as in "1–3, 7"."""
    numbers = np.asarray(lines)
    breaks = np.diff(numbers) > 1
    firsts, lasts = numbers[np.r_[True, breaks]], numbers[np.r_[breaks, True]]
    return listed((f"{a}–{b}" if b > a else a for a, b in zip(firsts, lasts, strict=True)), len(firsts))
