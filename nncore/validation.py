"""Checks on what callers pass in, gathered here so that the mathematics elsewhere stays uncluttered."""

import math
from collections.abc import Iterable, Mapping
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from nncore.arrays import Array
from nncore.messages import InputError
from nncore.unroll import parameter_count

MAX_PARAMETERS = 50_000_000


def numbers(values: ArrayLike, name: str, ndim: int) -> Array:
    """`values` as an array of finite floats with `ndim` axes."""
    try:
        array = np.asarray(values)
        if array.dtype != np.float32:
            array = array.astype(np.float64, casting="same_kind" if array.dtype.kind == "c" else "unsafe", copy=False)
    except TypeError, ValueError:
        raise InputError("{name} must hold only real numbers, in rows of equal length.", name=name) from None
    if array.ndim != ndim:
        raise InputError(
            "{name} must be a {ndim}-D array, but its shape is {shape}.", name=name, ndim=ndim, shape=array.shape
        )
    if array.size == 0:
        raise InputError("{name} is empty.", name=name)
    if not within(array, np.inf):
        at = np.argwhere(~np.isfinite(array))[0].tolist()
        raise InputError("{name} holds NaN or infinity at index {at}.", name=name, at=at)
    return array


@np.errstate(all="ignore")
def within(array: Array, limit: float) -> bool:
    """Whether every entry lies between ±limit. The norm is found much sooner, and usually settles it."""
    return bool(np.linalg.norm(array) < limit or -limit < array.min() <= array.max() < limit)


def number(value: float, name: str, *, positive: bool = False) -> float:
    """A finite setting that is at least 0, or above 0 if `positive`."""
    if not isinstance(value, Real) or not math.isfinite(value) or value < 0:
        raise InputError("{name} must be a finite number that is not negative; got {value}.", name=name, value=value)
    if positive and value == 0:
        raise InputError("{name} must be above 0.", name=name)
    return float(value)


def whole(value: int, name: str, least: int) -> int:
    """A setting that counts something."""
    if not isinstance(value, Integral) or value < least:
        raise InputError(
            "{name} must be a whole number of at least {least}; got {value}.", name=name, least=least, value=value
        )
    return int(value)


def choice[T](options: Mapping[str, T], key: str, name: str) -> T:
    """The option called `key`."""
    if not isinstance(key, str) or key not in options:
        raise InputError(
            "{name} must be one of {options}; got {value!r}.", name=name, options=", ".join(options), value=key
        )
    return options[key]


def by_column[T](values: Mapping[str, T] | None, name: str) -> dict[str, T]:
    """An option that says something of each of some columns."""
    if not isinstance(values, Mapping | None):
        raise InputError("{name} must be a dictionary with columns' names as its keys.", name=name)
    return dict(values or {})


def layout(sizes: Iterable[int]) -> tuple[int, ...]:
    """The layer sizes s₁ … s_L, without the bias units."""
    checked = tuple(whole(size, "sizes", 1) for size in sizes) if isinstance(sizes, Iterable) else ()
    if len(checked) < 2:
        raise InputError("A network needs at least two layer sizes: its inputs and its outputs.")
    count = parameter_count(checked)
    if count > MAX_PARAMETERS:
        raise InputError(
            "This layout has {count:,} weights; the limit is {limit:,}.", count=count, limit=MAX_PARAMETERS
        )
    return checked


def refuse_overflow(*results: Array | float) -> None:
    """Finite weights and inputs can still be too large to give a finite cost or gradient."""
    if not all(np.isfinite(result).all() for result in results):
        raise InputError("The cost overflows: the weights or the inputs are too large.")
