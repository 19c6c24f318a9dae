"""The inputs that an answer is tried on, with their right results."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from nonparam.exercises.draws import Draw
from nonparam.exercises.model import Case, Exercise
from nonparam.exercises.outcomes import same_shape
from nonparam.formulas.arrays import Array

_DRAWS = 80
_MOST_ATTEMPTS = 3000
_SCALED_CASES = 12
# About 6e-11 and 1e12. A power of two changes no digit of a float, so ties stay exact.
_FACTORS = (2.0**-34, 2.0**40)
# Only small cases get twins, which keeps a check quick.
_MOST_NUMBERS = 60
_LARGEST_INTEGER = 10_000
# Below this, floats lose digits, and each formula reaches 0 at a place of its own.
_UNDERFLOW = 1e-280


@dataclass(frozen=True, eq=False)
class Input:
    """A twin has an ``original``: the same case in floats, or before scaling by ``factor``.

    ``slack`` is how far a number may be off, besides the share ``rtol`` of its own size.
    """

    case: Case
    expected: Array
    rtol: float
    slack: float
    original: "Input | None" = None
    factor: float = 1.0

    @property
    def is_integer_twin(self) -> bool:
        return self.original is not None and self.factor == 1

    def close(self, found: Array, wanted: Array) -> bool:
        return same_shape(found, wanted) and np.allclose(
            found, wanted, self.rtol, self.slack, equal_nan=True
        )


@cache
def inputs_of(exercise: Exercise) -> tuple[Input, ...]:
    """The cases, shortest first, and then their twins. They are the same on every machine."""
    plain = [_solved(exercise, case) for case in cases_of(exercise)]
    small = [item for item in plain if _size(item.case) <= _MOST_NUMBERS]
    return (*plain, *_integer_twins(exercise, small), *_scaled_twins(exercise, small))


def cases_of(exercise: Exercise) -> list[Case]:
    rng = np.random.default_rng(zlib.crc32(exercise.name.encode()))
    chosen = [tuple(map(_with_default_integers, case)) for case in exercise.cases(rng)]
    cases = {_key(case): case for case in (*chosen, *islice(_drawn(exercise), _DRAWS))}
    return sorted(cases.values(), key=_length_in_print)


def _drawn(exercise: Exercise) -> Iterator[Case]:
    if exercise.draw is None:
        return
    draw = Draw(exercise.name)
    for _ in range(_MOST_ATTEMPTS):
        case = exercise.draw(draw)
        if exercise.allows(*case):
            yield case


def _with_default_integers(value: Any) -> Any:
    """In the page, np.bincount and its kin refuse the 64-bit labels that rng.integers makes."""
    is_integer_array = isinstance(value, np.ndarray) and value.dtype.kind == "i"
    return value.astype(int) if is_integer_array else value


def _key(case: Case) -> tuple[Any, ...]:
    return tuple((np.shape(value), *np.ravel(value).tolist()) for value in case)


def _size(case: Case) -> int:
    return sum(map(np.size, case))


def _length_in_print(case: Case) -> int:
    return sum(len(f"{number:.10g}, ") for value in case for number in np.ravel(value).tolist())


def _solved(
    exercise: Exercise, case: Case, original: Input | None = None, factor: float = 1.0
) -> Input:
    expected = np.array(exercise.solution(*case), dtype=float)
    scale = max(_largest(expected), 1.0)
    if original is not None and factor != 1:
        # The result has a unit too, which has changed by some power of the factor.
        before = _largest(original.expected)
        scale = max(before, 1.0) * _largest(expected) / before
    slack = exercise.atol * scale + _UNDERFLOW
    return Input(case, expected, exercise.rtol, slack, original, factor)


def _largest(numbers: Array) -> float:
    return np.abs(numbers).max(initial=0)


def _integer_twins(exercise: Exercise, originals: list[Input]) -> Iterator[Input]:
    for original in originals:
        if any(map(_is_whole, original.case)):
            case = tuple(_as_integers(v) if _is_whole(v) else v for v in original.case)
            yield Input(case, original.expected, exercise.rtol, original.slack, original)


def _is_whole(value: Any) -> bool:
    array = np.asarray(value)
    return array.dtype.kind == "f" and all(
        number.is_integer() and abs(number) <= _LARGEST_INTEGER for number in array.ravel().tolist()
    )


def _as_integers(value: Any) -> Any:
    # 64 bits in the page too, so that sums of squares behave there as they do in a notebook.
    return value.astype(np.int64) if isinstance(value, np.ndarray) else int(value)


def _scaled_twins(exercise: Exercise, originals: list[Input]) -> Iterator[Input]:
    # A result near 0 does not show how its unit changes.
    usable = [item for item in originals if exercise.units and _largest(item.expected) > 1e-6]
    for original in usable[:: max(1, len(usable) // _SCALED_CASES)]:
        for factor in _FACTORS:
            named = zip(exercise.parameters, original.case, strict=True)
            case = tuple(v * factor if name in exercise.units else v for name, v in named)
            yield _solved(exercise, case, original, factor)
