"""How widely data is spread. The automatic choices of h and of bins use these."""

import numpy as np

from nonparam.formulas.arrays import Array, column_ranges
from nonparam.formulas.rounding import ROUNDING, constant_features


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


def feature_spreads(data: Array) -> Array:
    """Each feature's robust spread. A constant one gets the geometric mean of the others'."""
    spreads = robust_spread(data, np.abs(column_ranges(data)).max(axis=0))
    constant = constant_features(data)
    return np.where(constant, np.exp(np.log(spreads[~constant]).mean()), spreads)
