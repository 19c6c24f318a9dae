"""Choosing a histogram's bins from the data (chapter 4)."""

import numpy as np

from nonparam.formulas.arrays import Array, Indices, column_ranges
from nonparam.formulas.resolution import distinct_values, lattice_step
from nonparam.formulas.rounding import constant_features
from nonparam.formulas.spread import robust_spread

MOST_AUTOMATIC_BINS = 1000


def scott_widths(data: Array) -> Array:
    """3.5 s n^(−1 / (d + 2)) for each feature, where s is its spread."""
    n, d = data.shape
    return 3.5 * robust_spread(data, np.abs(column_ranges(data)).max(axis=0)) * n ** (-1 / (d + 2))


def automatic_bins(data: Array) -> tuple[Array, Array]:
    """Each feature's width and origin: Scott's rule, fitted to the values that can occur."""
    (origins, high), constant = column_ranges(data), constant_features(data)
    narrowest = (high - origins) / (MOST_AUTOMATIC_BINS - 2)
    widths = np.maximum(scott_widths(data), narrowest)
    for j in np.flatnonzero(~constant):
        values, counts = distinct_values(data[:, j])
        if step := lattice_step(values, counts):
            widths[j], origins[j] = lattice_bins(values, counts, step, widths[j], narrowest[j])
    return np.where(constant, widths[~constant].mean(), widths), origins


def lattice_bins(
    values: Array, counts: Indices, step: float, wanted: float, narrowest: float
) -> tuple[float, float]:
    """A width near ``wanted`` that is a whole number of steps, and an origin between two values.

    Any other width gives some bins more possible values than others, and so false peaks.
    """
    anchor = values[counts.argmax()]  # the commonest value is surely on the lattice
    first, last = np.floor((values[[0, -1]] - anchor) / step + 1 / 2)
    sizes = np.ceil(np.maximum(wanted * np.geomspace(1 / 16, 2, 200), narrowest) / step)
    spare = -(last - first + 1) % sizes  # the places of the end bin that lie beyond the data
    at_low = counts[values < values[0] + wanted].sum()
    at_high = counts[values > values[-1] - wanted].sum()
    # Spare places make that bin too low. In a thin tail nobody sees it, so they go to the thinner
    # end. If both ends are full, weigh the dip, in standard errors, against a change of width.
    thinner = min(at_low, at_high)
    dip = np.sqrt(thinner) * spare / sizes if thinner > 5 else 0
    best = np.argmin(np.abs(np.log(sizes * step / wanted)) + 2 * dip)
    start = first - spare[best] if at_low < at_high else first
    return sizes[best] * step, anchor + (start - 1 / 2) * step
