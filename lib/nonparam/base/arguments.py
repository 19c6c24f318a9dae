"""Checks of single arguments. Each error names the argument, its value and what is allowed."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nonparam.base.limits import LARGEST, SIZE_LIMIT
from nonparam.base.narrow_floats import as_typed
from nonparam.formulas.arrays import Array, Seed


def _as_float(value: Any) -> float:
    return float(str(value) if isinstance(value, np.floating) else value)  # float32's 0.1 is 0.1


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def finite(name: str, value: Any) -> float:
    if not _is_number(value):
        raise ValueError(f"{name} must be a finite number, got {value!r}")
    return _as_float(value)


def positive(name: str, value: Any) -> float:
    if not _is_number(value) or value <= 0:
        raise ValueError(f"{name} must be a positive, finite number, got {value!r}")
    return _as_float(value)


def length(name: str, value: Any) -> float:
    """A positive size in the data's units, such as h."""
    if not 1 / LARGEST < positive(name, value) < LARGEST:
        raise ValueError(f"{name} is too small or too large: {SIZE_LIMIT}, got {value!r}")
    return _as_float(value)


def between(name: str, value: Any, low: float, high: float) -> float:
    if not _is_number(value) or not low <= value <= high:
        raise ValueError(f"{name} must be a number from {low:g} to {high:g}, got {value!r}")
    return _as_float(value)


def whole(name: str, value: Any, least: int = 1) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(f"{name} must be an integer, {least} or more, got {value!r}")
    return int(value)


def neighbor_count(name: str, value: Any, n: int) -> int:
    if whole(name, value) > n:
        raise ValueError(
            f"{name} must be at most the number of points to choose from (n_samples={n}), "
            f"got {value!r}"
        )
    return int(value)


def one_of(name: str, value: Any, allowed: Collection[str]) -> str:
    if not isinstance(value, str) or value.lower() not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}, got {value!r}")
    return value.lower()


def numbers(name: str, values: Any) -> Array:
    """Finite floats, in whatever shape they came."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only, got {values!r}") from error
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, but it holds NaN or infinity")
    return as_typed(array, np.asarray(values).dtype.type)


def per_feature(name: str, value: ArrayLike, d: int) -> Array:
    array = numbers(name, value)
    if array.shape not in ((), (d,)) or isinstance(value, str | bool):
        raise ValueError(
            f"{name} must be one number, or one for each of {d} features, got {value!r}"
        )
    return array * np.ones(d)


def probabilities(name: str, values: ArrayLike, count: int) -> Array:
    array = numbers(name, values)
    if array.shape != (count,) or (array < 0).any() or abs(array.sum() - 1) > 1e-6:
        raise ValueError(
            f"{name} must be {count} non-negative numbers that sum to 1, got {values!r}"
        )
    return array / array.sum()


def generator(seed: Seed) -> np.random.Generator:
    if isinstance(seed, np.random.Generator):
        return seed
    return np.random.default_rng(whole("seed", seed, least=0))
