"""Read the ``bounds`` of a Parzen estimate, and hold its data to them."""

from typing import Any

import numpy as np

from nonparam.base.arguments import finite
from nonparam.formulas.arrays import Array, Mask
from nonparam.formulas.rounding import ROUNDING

# In widths of the interval. Long before this, the estimate is flat.
WIDEST_WINDOW = 100


def read_bounds(bounds: Any, points: Array) -> tuple[float, float] | None:
    """(low, high), with ±∞ for an open end. None if both ends are open."""
    if bounds is None:
        return None
    if np.ndim(bounds) != 1 or len(bounds) != 2:
        raise ValueError(f"bounds must be (low, high), with None for an open end, got {bounds!r}")
    low, high = (
        open_end if end is None or end == open_end else finite("each of bounds, if not None,", end)
        for end, open_end in zip(bounds, (-np.inf, np.inf), strict=True)
    )
    if low >= high:
        raise ValueError(f"bounds must have low below high, got {bounds!r}")
    if np.isinf([low, high]).all():
        return None
    if points.shape[1] != 1:
        raise ValueError(f"bounds are for points on a line, but X has {points.shape[1]} features")
    outside = points[~within(points[:, 0], low, high), 0]
    if len(outside):
        raise ValueError(
            f"X has values outside bounds={bounds!r}, such as {outside[0]:g} ({len(outside):,} in "
            "all). Correct or drop them, or widen the bounds."
        )
    return low, high


def within(x: Array, low: float, high: float) -> Mask:
    slack = ROUNDING * np.abs(x)
    return (low <= x + slack) & (x - slack <= high)


def refuse_too_wide(h: float, low: float, high: float) -> None:
    if h > WIDEST_WINDOW * (high - low):
        raise ValueError(
            f"h={h:g} is past the limit of {WIDEST_WINDOW} times the distance between the bounds"
        )
