"""Sums of compact windows on a line, in time proportional to n + m instead of n × m.

On each side of its centre, every compact kernel is a polynomial. Its sum over a run of sorted
points therefore follows from the running sums of their powers.
"""

import math
from functools import cache

import numpy as np
from numpy.polynomial import polynomial

from nonparam.fast.compact_tiles import Shape
from nonparam.fast.line_cells import LineCells
from nonparam.formulas.arrays import Array

_HIGHEST_DEGREE = 4
# If a window's points weigh less than this share of the peak on average, too many digits cancel.
_TRUSTED_WEIGHT = 0.05


@cache
def _coefficients(shape: Shape) -> Array:
    u = np.linspace(0, 0.5, _HIGHEST_DEGREE + 1)
    # They are whole numbers, so rounding makes them exact.
    fitted = polynomial.polyfit(u, shape(u**2), len(u) - 1).round(8)
    return np.array(polynomial.polytrim(fitted), dtype=float)


def compact_sums_on_a_line(
    cells: LineCells, queries: Array, reach: Array, shape: Shape, h: float, leave_out: bool
) -> Array:
    """The sum of the shape at each query; NaN where only the formula would be accurate."""
    order = queries.argsort()  # searching for sorted values is several times faster
    queries, reach = queries[order], reach[order]
    first = np.searchsorted(cells.points, queries - reach)
    last = np.searchsorted(cells.points, queries + reach, side="right")
    coefficients, count = _coefficients(shape), last - first - leave_out
    sums = coefficients[0] * count
    if len(coefficients) > 1:
        powers = polynomial.polyvander(cells.offsets, len(coefficients) - 1).T
        means = powers.mean(axis=1, keepdims=True)  # taken out, to keep the running sums small
        running = np.zeros((len(powers), len(cells.points) + 1))
        np.cumsum(powers - means, axis=1, out=running[:, 1:])
        middle = np.searchsorted(cells.points, queries)
        sums = np.full(len(queries), -coefficients[0] * leave_out)
        for side, start, end in (-1, first, middle), (1, middle, last):
            cell = np.searchsorted(cells.limits[:-1], start, side="right") - 1
            split = np.minimum(end, cells.limits[cell + 1])
            # Half a window meets two cells at most.
            for low, high, home in (start, split, cell), (split, end, cell + 1):
                moments = running[:, high] - running[:, low] + means * (high - low)
                u = side * (cells.centres.take(home, mode="clip") - queries) / h * (high > low)
                for k, moment in enumerate(moments):  # Taylor's formula about the cell's centre
                    slope = polynomial.polyval(u, polynomial.polyder(coefficients, k))
                    sums += slope * moment * (side**k / math.factorial(k))
        sums[sums < _TRUSTED_WEIGHT * coefficients[0] * count] = np.nan
        sums[count == 0] = 0
    result = np.empty(len(queries))
    result[order] = sums
    return result
