"""Say how wrong results differ from the right ones, in words that fit any exercise."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from nonparam.exercises.outcomes import same_shape
from nonparam.exercises.trials import Trial
from nonparam.formulas.arrays import Array

# Fewer wrong results than this can share a pattern by chance.
_ENOUGH = 6

# What is said, and the result that it implies on one trial.
Pattern = tuple[str, Callable[[Trial], Array]]

_CHANGES: dict[str, Callable[[Array], Array]] = {
    "Every result has the wrong sign.": np.negative,
    "Your results have the right size, but are never negative.": np.abs,
    "You return 0 wherever the right result is negative.": lambda right: np.maximum(right, 0),
    "Every result is 1 minus the right one.": lambda right: 1 - right,
    "Every result is 1 divided by the right one.": np.reciprocal,
    "Every result is the square of the right one.": np.square,
    "Every result is the square root of the right one.": np.sqrt,
    "Every result is the logarithm of the right one.": np.log,
    "You return the right numbers in reverse order.": np.flip,
    "You return the right numbers, but sorted.": np.sort,
    "Your results are the right ones rounded down. Do not round.": np.floor,
    "Your results are the right ones rounded up. Do not round.": np.ceil,
}


def unusable(trial: Trial) -> str:
    """What is wrong with a result that is not finite numbers of the right shape."""
    found, expected = trial.found, trial.given.expected
    if found.value is None:
        return "Your function returned None. Is a return statement missing? Printing is not enough."
    if found.numbers is None:
        return (
            f"Your function returned a {type(found.value).__name__} that does not read as real "
            f"numbers. It should return {_shape(expected)}."
        )
    if not same_shape(found.numbers, expected):
        return f"Your result is {_shape(found.numbers)}, but it should be {_shape(expected)}."
    if np.isnan(found.numbers).any():
        return (
            "Your result holds NaN. That can come from 0/0, inf/inf, inf − inf, 0 × inf, the mean "
            "of nothing, or the log or root of a negative number."
        )
    if np.isinf(found.numbers).any():
        return "Your result holds an infinity. Look for a division by 0, log(0) or an overflow."
    return ""


def _shape(numbers: Array) -> str:
    return "a single number" if numbers.ndim == 0 else f"an array of shape {numbers.shape}"


def pattern(trials: Sequence[Trial], parameters: Sequence[str]) -> str:
    """A simple rule that turns the right result into the student's on every input, if any."""
    wrong = [trial for trial in trials if not trial.right]
    if len(wrong) < _ENOUGH or not all(map(_comparable, trials)):
        return ""
    with np.errstate(all="ignore"):
        for words, implied in _patterns(wrong, parameters):
            if all(trial.given.close(_found(trial), implied(trial)) for trial in trials):
                return words
    return ""


def tendency(trials: Sequence[Trial]) -> str:
    """Which number of a pair is wrong, or how far and to which side the results err."""
    wrong = [trial for trial in trials if not trial.right]
    if len(wrong) < _ENOUGH or not all(map(_comparable, wrong)):
        return ""
    signs = [_signs(trial) for trial in wrong]
    if all(trial.given.expected.shape == (2,) for trial in trials):
        first, second = np.any(signs, axis=0)
        if not first:
            return "Your first number is always right. Look at the second."
        if not second:
            return "Your second number is always right. Look at the first."
    if all(np.allclose(_found(t), t.given.expected, rtol=0.01, atol=0.005) for t in wrong):
        return (
            "Your results are close, but not exact. A wrong constant can do that, and so can "
            "rounding, adding a tiny number, or leaving out small terms."
        )
    sides = set(np.concatenate(signs).tolist()) - {0}
    if sides == {1}:
        return "Every wrong number is too high."
    if sides == {-1}:
        return "Every wrong number is too low."
    return ""


def _comparable(trial: Trial) -> bool:
    found = trial.found.numbers
    if found is None or not same_shape(found, trial.given.expected):
        return False
    return bool(np.isfinite(found).all())


def _found(trial: Trial) -> Array:
    assert trial.found.numbers is not None
    return trial.found.numbers.reshape(trial.given.expected.shape)


def _signs(trial: Trial) -> Array:
    found, given = _found(trial), trial.given
    near = np.isclose(found, given.expected, given.rtol, given.slack)
    return np.where(near, 0, np.sign(found - given.expected)).ravel()


def _patterns(wrong: Sequence[Trial], parameters: Sequence[str]) -> Iterator[Pattern]:
    # The largest result shows a factor or an offset with the least rounding.
    sample = max(wrong, key=lambda trial: np.abs(trial.given.expected).max())
    place = np.abs(sample.given.expected).argmax()
    found, right = _found(sample).flat[place], sample.given.expected.flat[place]

    def of_right(words: str, change: Callable[[Array], Array]) -> Pattern:
        return words, lambda trial: change(np.atleast_1d(trial.given.expected))

    yield of_right(f"Every result is {found:.6g}, whatever the input.", lambda r: 0 * r + found)
    for words, change in _CHANGES.items():
        yield of_right(words, change)
    yield of_right(
        f"Every result is {found / right:.6g} times the right one.", lambda r: r * found / right
    )
    side = "high" if found > right else "low"
    yield of_right(
        f"Every result is too {side} by {abs(found - right):.6g}.", lambda r: r + (found - right)
    )
    yield from map(_rounded, range(9))
    for position, name in enumerate(parameters):
        is_array = np.ndim(sample.given.case[position]) > 0
        yield from _factors(position, f"len({name})" if is_array else name)


def _rounded(decimals: int) -> Pattern:
    words = "Your results are the right ones, but rounded. Do not round."
    return words, lambda trial: trial.given.expected.round(decimals)


def _factors(position: int, name: str) -> Iterator[Pattern]:
    """The right result multiplied or divided by an argument, or by an array's length."""

    def amount(trial: Trial) -> float:
        value = trial.given.case[position]
        return len(value) if np.ndim(value) else value

    yield f"Every result is the right one times {name}.", lambda t: t.given.expected * amount(t)
    yield (
        f"Every result is the right one divided by {name}.",
        lambda t: t.given.expected / amount(t),
    )
