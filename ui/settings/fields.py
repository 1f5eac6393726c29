"""The kinds of setting: how each is read from a URL, written to one, and shown as a widget."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from nncore.formulas.text import _
from nncore.training.plan import Edit
from nncore.unroll import layout_name


@dataclass(frozen=True, eq=False)
class Setting[T](ABC):
    name: str  # in the URL
    label: str  # marked with N_
    default: T
    help: str | None = field(default=None, kw_only=True)
    resets: tuple[str, ...] = field(default=(), kw_only=True)  # names that lose their meaning when this changes

    @abstractmethod
    def parse(self, text: str) -> T:
        """Raises ValueError for text that is no value, or is out of range."""

    def format(self, value: T) -> str:
        return str(value)

    def describe(self, value: T) -> str:
        return f"{_(self.label)} = {self.format(value)}"

    def in_widget(self, value: T) -> object:
        return value

    def widget(self, value: T, **options: Any) -> None:
        """Draws the widget. `options` holds its label, key, help and callback."""
        raise TypeError(f"{self.name} has no widget of its own")


def _within(value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise ValueError(value)


def _among(stops: list[Any], listed: bool = False, **options: Any) -> None:
    """A slider, or a list where there is little room."""
    if listed:
        st.selectbox(options=stops, filter_mode=None, **options)
    else:
        st.select_slider(options=stops, **options)


@dataclass(frozen=True, eq=False)
class Whole(Setting[int]):
    low: int
    high: int
    stops: tuple[int, ...] = ()  # for a slider; without them the widget is a box to type in

    def parse(self, text: str) -> int:
        _within(int(text), self.low, self.high)
        return int(text)

    def widget(self, value: int, **options: Any) -> None:
        if self.stops:
            _among(sorted({*self.stops, value}), **options)
        else:
            options.setdefault("max_value", self.high)
            st.number_input(min_value=self.low, step=1, **options)


@dataclass(frozen=True, eq=False)
class Number(Setting[float]):
    stops: tuple[float, ...]  # a link may give any value from the first to the last

    def parse(self, text: str) -> float:
        _within(float(text), self.stops[0], self.stops[-1])
        return float(text)

    def format(self, value: float) -> str:
        return repr(float(value)).removesuffix(".0")

    def widget(self, value: float, **options: Any) -> None:
        options.setdefault("format_func", self.format)
        _among(sorted({*map(float, self.stops), value}), **options)


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    options: Mapping[str, str]  # URL word → label marked with N_
    buttons: bool = False  # side by side, instead of in a list

    def parse(self, text: str) -> str:
        if text.lower() not in self.options:
            raise ValueError(text)
        return text.lower()

    def describe(self, value: str) -> str:
        return _(self.options[value])

    def widget(self, value: str, **options: Any) -> None:
        labels = {word: _(label) for word, label in self.options.items()}
        options.setdefault("options", list(labels))
        options.setdefault("format_func", labels.get)
        if self.buttons:
            st.segmented_control(required=True, **options)
        else:
            st.selectbox(filter_mode=None, **options)


@dataclass(frozen=True, eq=False)
class Several(Setting[tuple[str, ...]]):
    """At least one of the options."""

    options: Mapping[str, str]

    def parse(self, text: str) -> tuple[str, ...]:
        if not set(text.split(".")) <= set(self.options):
            raise ValueError(text)
        return tuple(word for word in self.options if word in text.split("."))

    def format(self, value: tuple[str, ...]) -> str:
        return ".".join(value)

    def in_widget(self, value: tuple[str, ...]) -> object:
        return list(value)

    def widget(self, value: tuple[str, ...], **options: Any) -> None:
        labels = {word: _(label) for word, label in self.options.items()}
        st.pills(
            options=list(self.options), format_func=labels.__getitem__, selection_mode="multi", wrap=True, **options
        )


@dataclass(frozen=True, eq=False)
class Switch(Setting[bool]):
    def parse(self, text: str) -> bool:
        if text.lower() not in ("0", "1", "false", "true"):
            raise ValueError(text)
        return text.lower() in ("1", "true")

    def format(self, value: bool) -> str:
        return str(int(value))

    def widget(self, value: bool, **options: Any) -> None:
        st.toggle(**options)


@dataclass(frozen=True, eq=False)
class Layers(Setting[tuple[int, ...]]):
    """Layer sizes, written as 8-8. No layers at all is written as 0."""

    most_layers: int
    most_units: int
    least_layers: int = 0

    def parse(self, text: str) -> tuple[int, ...]:
        parts = text.translate(str.maketrans("-–,，x×", "      ")).split()
        sizes = () if parts == ["0"] else tuple(map(int, parts))
        _within(len(sizes), self.least_layers, self.most_layers)
        for size in sizes:
            _within(size, 1, self.most_units)
        return sizes

    def format(self, value: tuple[int, ...] | str) -> str:
        return value if isinstance(value, str) else layout_name(value) or "0"

    def in_widget(self, value: tuple[int, ...]) -> object:
        return self.format(value)

    def widget(self, value: tuple[int, ...], **options: Any) -> None:
        st.text_input(max_chars=60, **options)


@dataclass(frozen=True, eq=False)
class Place(Setting[tuple[int, ...]]):
    """A weight's l, i and j, or nothing."""

    def parse(self, text: str) -> tuple[int, ...]:
        place = tuple(map(int, text.translate(str.maketrans(",，、;()", "      ")).split()))
        if len(place) not in (0, 3):
            raise ValueError(text)
        return place

    def format(self, value: tuple[int, ...] | str) -> str:
        return value if isinstance(value, str) else ",".join(map(str, value))

    def in_widget(self, value: tuple[int, ...]) -> object:
        return self.format(value)

    def widget(self, value: tuple[int, ...], **options: Any) -> None:
        st.text_input(max_chars=30, **options)


@dataclass(frozen=True, eq=False)
class Text(Setting[str]):
    """Any text that is not too long. It is checked when it is used."""

    longest: int

    def parse(self, text: str) -> str:
        _within(len(text), 0, self.longest)
        return text

    def describe(self, value: str) -> str:
        return _(self.label)


@dataclass(frozen=True, eq=False)
class Changes(Text):
    """Another setup, as its differences from the preset: alpha:0.3,hidden:4."""

    @staticmethod
    def split(text: str) -> dict[str, str]:
        return {name: value for name, colon, value in (part.partition(":") for part in text.split(",")) if colon}

    @staticmethod
    def join(texts: Mapping[str, str]) -> str:
        return ",".join(f"{name}:{value}" for name, value in texts.items()) or "preset"


@dataclass(frozen=True, eq=False)
class Edits(Setting[tuple[Edit, ...]]):
    """Edited numbers, each written step_l_i_j_value and joined by ~. Of two edits of one place, the later wins."""

    most: int = 200
    largest: float = 1e6

    def parse(self, text: str) -> tuple[Edit, ...]:
        edits = {}
        for part in filter(None, text.split("~")):
            *place, value = part.split("_")
            step, l, i, j = map(int, place)
            _within(min(step, l, i, j), 0, math.inf)
            _within(float(value), -self.largest, self.largest)
            edits[step, l, i, j] = Edit(step, l, i, j, float(value))
        _within(len(edits), 0, self.most)
        return tuple(edits.values())

    def format(self, value: tuple[Edit, ...]) -> str:
        return "~".join("_".join(map(str, edit)) for edit in value)

    def and_one(self, made: tuple[Edit, ...], l_and_i: str) -> dict[str, str]:
        """The setting with one more edit, as a template for the player to fill in."""
        return {self.name: f"{self.format(made)}~{{time}}_{l_and_i}_{{j}}_{{value}}"}
