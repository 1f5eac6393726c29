"""How to list things in a message."""

from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from nncore.messages import Message

SHOWN = 8  # items that a message lists
LONGEST = 60  # characters of each


def label(value: object) -> str:
    """A cell as people write it: 3, and not 3.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def shortened(text: str, length: int = LONGEST) -> str:
    return text if len(text) <= length else text[:length] + "…"


class Listing(Message):
    """The first few of `count` things, and the count if they are many. `items()` gives them all."""

    def __init__(self, items: Callable[[], Iterable[str]], count: int) -> None:
        first = list(islice(items(), SHOWN + 1))
        self.items, self.is_cut = items, len(first) > SHOWN or any(len(item) > LONGEST for item in first)
        text = ", ".join([*map(shortened, first[:SHOWN]), *["…"] * (len(first) > SHOWN)])
        counted = Message("{items} ({count:,} in all)", items=text, count=count)
        super().__init__("{items}", items=counted if count > SHOWN else text)


def listed(items: Iterable[object]) -> Listing:
    things = list(items)
    return Listing(lambda: map(label, things), len(things))


def spans(lines: ArrayLike) -> Listing:
    """Rising line numbers, as in "1–3, 7"."""
    numbers = np.asarray(lines)
    breaks = np.diff(numbers) > 1
    firsts, lasts = numbers[np.r_[True, breaks]], numbers[np.r_[breaks, True]]
    return Listing(lambda: (f"{a}–{b}" if b > a else str(a) for a, b in zip(firsts, lasts, strict=True)), len(numbers))


def cut_lists(message: Message) -> list[Listing]:
    """The lists of which a message shows only a part."""
    return [value for value in message.values.values() if isinstance(value, Listing) and value.is_cut]
