"""Get a column of a real table ready for a density estimate: its gaps, rounding and bound."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nonparam.formulas.arrays import Array
from nonparam.formulas.resolution import rounding_step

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
    _mention_a_heap(distinct, counts)

    # A narrow spike on each repeated value would get any score that it liked.
    is_rounded = len(distinct) <= (1 - _REPEATS_THAT_MATTER) * len(recorded)
    step = rounding_step(recorded[:, None]) if is_rounded else 0.0
    if is_rounded:
        print(
            f"Values repeat, usually {step:.3g} apart. Each is moved at random by up to half that."
        )
    spread = recorded + step * rng.uniform(-0.5, 0.5, len(recorded))

    low = None
    if distinct[0] > 0:
        low, spread = 0.0, np.abs(spread)
    elif distinct[0] == 0:
        low = 0.0 - step / 2  # a recorded 0 needs its whole interval, like any other value
    if low is not None:
        moved = ", the lowest place to which a 0 is moved" if low else ""
        print(f"No value is negative, so the Parzen estimates stop at {low:.3g}{moved}.")
    return Column(recorded, spread, low)


def _mention_a_heap(distinct: Array, counts: np.ndarray) -> None:
    second, largest = np.sort(counts)[-2:]
    if largest >= max(_HEAP * counts.sum(), 10 * second):
        value = distinct[counts.argmax()]
        print(
            f"{largest / counts.sum():.1%} of the values are exactly {value:g}, and no smooth "
            f"density fits such a heap. To leave them out, give gaps=[{value:g}] with the file."
        )


def _without_gaps(values: ArrayLike) -> Array:
    column = np.asarray(values, dtype=float)
    if column.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"values must be one column of numbers, got shape {column.shape}. Words have no density"
        )
    known = column[np.isfinite(column)]
    if len(known) < FEWEST_VALUES:
        raise ValueError(
            f"a comparison needs {FEWEST_VALUES} values, and this column has {len(known)}"
        )
    if len(known) < column.size:
        print(f"{len(known):,} values are used. Gaps left out: {column.size - len(known):,}.")
    return known
