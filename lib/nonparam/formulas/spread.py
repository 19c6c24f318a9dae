"""How widely, and how finely, data is spread. The automatic choices of h and of bins use these."""

import numpy as np

from nonparam.formulas.arrays import Array, column_ranges
from nonparam.formulas.rounding import ROUNDING


def robust_spread(data: Array, size: Array) -> Array:
    """min(s, IQR / 1.34) for each feature, shape (d,).

    Where the quartiles differ only by the rounding of numbers of ``size``, it is s alone.
    """
    columns = np.ascontiguousarray(data.T)
    s = columns.std(axis=1, ddof=1)
    lower, upper = np.quantile(columns, [0.25, 0.75], axis=1)
    return np.where(upper - lower > ROUNDING * size, np.minimum(s, (upper - lower) / 1.34), s)


def spread_within(groups: list[Array]) -> float:
    """One robust spread for all features and groups, with each group measured from its median."""
    centred = np.concatenate([data - np.median(data, axis=0) for data in groups])
    size = np.abs(column_ranges(np.concatenate(groups))).max(axis=0)
    return float(np.sqrt(np.mean(robust_spread(centred, size) ** 2)))


def merge_near_copies(data: Array) -> Array:
    """The data, with values made equal where they differ by a negligible amount."""
    merged = data.copy()
    for column in merged.T:
        order = column.argsort()
        values = column[order]
        # The median gap between deciles is a scale that neither outliers nor far clusters inflate.
        negligible = 1e-5 * np.median(np.diff(np.quantile(values, np.linspace(0, 1, 11))))
        is_new = np.append(True, np.diff(values) > negligible + ROUNDING * np.abs(values[1:]))
        column[order] = values[is_new][np.cumsum(is_new) - 1]
    return merged


def rounding_step(data: Array) -> float:
    """The step to which the data was rounded: the median gap between a feature's values.

    A feature without repeats has step 0. One with two values is a yes or no, and does not count.
    The result is the median over the features.
    """
    steps = []
    for gaps in np.diff(np.sort(data.T, axis=1), axis=1):
        if np.count_nonzero(gaps) > 1:
            steps.append(0.0 if gaps.all() else np.median(gaps[gaps > 0]))
    return float(np.median(steps or [0]))
