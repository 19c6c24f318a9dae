"""Get a column of a real table ready for a density estimate: its gaps, rounding and bound."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nonparam.formulas.arrays import Array

FEWEST_VALUES = 20
FEWEST_DIFFERENT_VALUES = 3
MOST_VALUES = 10_000
# With fewer repeats than this share of the values, rounding is too fine to matter.
_REPEATS_THAT_MATTER = 0.05
# One value is a heap if it holds this share of the column, and ten times as many as any other.
_HEAP = 0.1


@dataclass(frozen=True)
class Column:
    """``recorded`` holds the values as written, and ``spread`` the same with the rounding undone.

    ``low`` is the bound below which the density is 0, if there is one.
    """

    recorded: Array
    spread: Array
    low: float | None


def prepare_column(values: ArrayLike, rng: np.random.Generator) -> Column:
    """The usable values in a random order. Prints what it did."""
    recorded = rng.permutation(_without_gaps(values))
    if len(recorded) > MOST_VALUES:
        print(f"To save time, {MOST_VALUES:,} of the {len(recorded):,} values are used, at random.")
        recorded = recorded[:MOST_VALUES]
    distinct, counts = np.unique(recorded, return_counts=True)
    if len(distinct) < FEWEST_DIFFERENT_VALUES:
        raise ValueError(
            f"this column holds only {' and '.join(f'{value:g}' for value in distinct)}, so it has "
            "no density. Choose a column of measurements"
        )
    second, largest = np.sort(counts)[-2:]
    if largest >= max(_HEAP * len(recorded), 10 * second):
        print(
            f"{largest / len(recorded):.0%} of the values are exactly {distinct[counts.argmax()]:g}"
            ". No smooth density fits such a heap. If it marks a gap, or a case of its own, remove "
            "those values and run again."
        )

    # A narrow spike on each repeated value would get any score that it liked.
    is_rounded = len(distinct) <= (1 - _REPEATS_THAT_MATTER) * len(recorded)
    step = rounding_step(distinct, counts) if is_rounded else 0.0
    if is_rounded:
        print(f"Values repeat, so each is moved at random by up to {step / 2:.3g} either way.")
    spread = recorded + step * rng.uniform(-0.5, 0.5, len(recorded))

    low = min(0.0, distinct[0] - step / 2) if distinct[0] >= 0 else None
    if low is not None:
        print(f"No value is negative, so the Parzen estimates stop at {low:.3g}.")
    return Column(recorded, spread, low)


def rounding_step(distinct: Array, counts: np.ndarray) -> float:
    """The typical distance from a repeated value to the nearest different one.

    >>> rounding_step(np.array([0.42, 1, 2, 3, 3.5, 4, 5, 6]), np.array([1, 2, 9, 2, 1, 2, 9, 5]))
    1.0
    """
    gaps = np.diff(distinct)
    to_nearest = np.minimum(np.append(gaps, np.inf), np.append(np.inf, gaps))
    return float(np.quantile(np.repeat(to_nearest, counts - 1), 0.5, method="higher"))


def _without_gaps(values: ArrayLike) -> Array:
    column = np.asarray(values, dtype=float)
    if column.ndim != 1:
        raise ValueError(f"values must be one column, of shape (n,), got shape {column.shape}")
    known = column[np.isfinite(column)]
    if len(known) < FEWEST_VALUES:
        raise ValueError(
            f"a comparison needs {FEWEST_VALUES} values, and this column has {len(known)}"
        )
    if len(known) < len(column):
        print(f"{len(known):,} values are used. Gaps left out: {len(column) - len(known):,}.")
    return known
