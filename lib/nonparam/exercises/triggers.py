"""Say which kind of input makes an answer fail."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nonparam.exercises.inputs import Input
from nonparam.exercises.trials import Trial

# 13! is the first factorial that does not fit in 32 bits.
_LARGE_COUNT = 13
# A trait is named if the failures would all have it by chance less often than this.
_CHANCE = 1e-4

_TRAITS: dict[str, Callable[[np.ndarray], Any]] = {
    "{} is empty": lambda a: a.size == 0,
    "{} is negative": lambda a: a.ndim == 0 and a < 0,
    "{} is 0": lambda a: a.ndim == 0 and a == 0,
    "{} is 1": lambda a: a.ndim == 0 and a == 1,
    "{} is not 1": lambda a: a.ndim == 0 and a != 1,
    "{} is not a whole number": lambda a: a.ndim == 0 and a % 1 != 0,
    "{} holds a negative number": lambda a: a.ndim > 0 and (a < 0).any(),
    "{} holds a 0": lambda a: a.ndim > 0 and (a == 0).any(),
    "{} holds a repeated value": lambda a: a.ndim == 1 and len(set(a.tolist())) < len(a),
    "{} holds a repeated row": lambda a: a.ndim == 2 and len(set(map(tuple, a.tolist()))) < len(a),
    "{} is not sorted": lambda a: a.ndim == 1 and (a[1:] < a[:-1]).any(),
    "{} has one row": lambda a: a.ndim == 2 and len(a) == 1,
    "{} has more than one row": lambda a: a.ndim == 2 and len(a) > 1,
    "{} has one column": lambda a: a.ndim == 2 and a.shape[1] == 1,
    "{} has more than one column": lambda a: a.ndim == 2 and a.shape[1] > 1,
    "{} has more than two columns": lambda a: a.ndim == 2 and a.shape[1] > 2,
}


def twin_trigger(twin: Input) -> str:
    """For an answer that is right on the twin's original."""
    if twin.is_integer_twin:
        may_overflow = any((np.abs(value) >= _LARGE_COUNT).any() for value in twin.case)
        return (
            "The cause is integer input: your function is right when the same numbers are floats. "
            "An array of integers cannot hold a fraction or np.inf, and neither can one made from "
            "it by np.zeros_like. Convert first, with np.asarray(a, dtype=float) or float(a). "
            + (_integer_limit() if may_overflow else "")
        )
    return (
        f"The cause is very {'small' if twin.factor < 1 else 'large'} numbers: your function is "
        "right on the same input in ordinary units. Look for anything that assumes a size, such "
        "as an added 1e-12, rounding, np.isclose, or a large number in place of np.inf."
    )


def large_counts(failed: Sequence[Trial]) -> str:
    """Powers and factorials of counts are what outgrows numpy's integers."""

    def is_large(case: Sequence[Any]) -> bool:
        counts = sum(value for value in case if isinstance(value, int))
        return all(map(np.isscalar, case)) and counts >= _LARGE_COUNT

    if not all(is_large(trial.given.case) for trial in failed):
        return ""
    return (
        f"It is right on all the small counts, so look for an overflow. {_integer_limit()} "
        "Python's own integers have no limit, but a float ends at about 10³⁰⁸."
    )


def _integer_limit() -> str:
    if np.iinfo(np.int_).bits == 32:
        return (
            "In this page numpy's integers have 32 bits, not 64 as in a notebook, so they go wrong "
            "above about 2 × 10⁹."
        )
    return "numpy's integers have 64 bits, so they go wrong above about 9 × 10¹⁸."


def shared_trait(trials: Sequence[Trial], parameters: Sequence[str]) -> str:
    """A trait that every failing input has, and that mostly brings failure."""
    failed = np.array([not trial.right for trial in trials])
    named = []
    for position, name in enumerate(parameters):
        values = [np.asarray(trial.given.case[position]) for trial in trials]
        for words, has in _TRAITS.items():
            if all(has(value) for value, fails in zip(values, failed, strict=True) if fails):
                present = np.array([bool(has(value)) for value in values])
                if present.mean() ** failed.sum() < _CHANCE and failed[present].mean() >= 0.6:
                    named.append((present.sum(), words.format(name)))
    return f"In this check, it fails only where {min(named)[1]}." if named else ""
