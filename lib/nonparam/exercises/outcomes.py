"""Call a function on one input, and read what comes back."""

import copy
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nonparam.exercises.model import Case
from nonparam.formulas.arrays import Array


@dataclass(frozen=True)
class Outcome:
    """``numbers`` is ``value`` as floats, if it can be read so. ``changed`` lists arguments."""

    value: Any = None
    numbers: Array | None = None
    error: BaseException | None = None
    changed: tuple[int, ...] = ()


def outcome_of(function: Callable[..., Any], case: Case) -> Outcome:
    arguments = copy.deepcopy(case)
    try:
        # An overflow or a division by zero shows in the value, where it gets explained.
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            value = function(*arguments)
    except (Exception, SystemExit) as error:
        return Outcome(error=error)
    changed = tuple(i for i, given in enumerate(case) if not _untouched(given, arguments[i]))
    return Outcome(value, as_numbers(value), changed=changed)


def _untouched(before: Any, after: Any) -> bool:
    return np.array_equal(before, after, equal_nan=np.asarray(before).dtype.kind == "f")


def as_numbers(value: Any) -> Array | None:
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and all(hasattr(item, "__float__") for item in array.flat):
            return array.astype(float)  # fractions, or integers too large for numpy
    except (TypeError, ValueError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def same_shape(found: Array, expected: Array) -> bool:
    """A single number may come with or without brackets, but a 1 × 1 matrix must be a matrix."""
    return found.shape == expected.shape or (found.size == expected.size == 1 and expected.ndim < 2)
