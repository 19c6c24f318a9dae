"""How far apart two floats may be and still stand for the same number.

In binary, 0.3 − 0.2 is not 0.2 − 0.1. Bin edges, window edges and tied distances are therefore
judged to within the last few bits of the coordinates that they come from.
"""

import numpy as np

from nonparam.formulas.arrays import Array, Mask, column_ranges

ROUNDING = 4 * float(np.finfo(np.float64).eps)


def distance_slack(x: Array, data: Array, r: Array | float = 0) -> Array:
    """The rounding error of a distance r from each query x to the data, shape (m, ·)."""
    # A feature that is the same in the query and in all the data adds no error, however large.
    constant = data[0] == data[-1]
    constant[constant] = (data[:, constant] == data[0, constant]).all(axis=0)
    sizes = np.where(constant & (x == data[0]), 0, np.abs(x))
    d = data.shape[1]
    return ROUNDING * (sizes @ np.ones((d, 1)) + np.sqrt(d) * r)


def constant_features(data: Array) -> Mask:
    """Which columns vary by no more than rounding, shape (d,)."""
    low, high = column_ranges(data)
    # 16 times as much, because the data may itself consist of differences of rounded numbers.
    return high - low <= 16 * ROUNDING * np.maximum(np.abs(low), np.abs(high))
