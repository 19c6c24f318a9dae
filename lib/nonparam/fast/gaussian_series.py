"""Sums of Gaussian windows on a line, in time proportional to n + m instead of n × m.

Cut the line into cells of width h. For a point t and a query u, both measured in h from the
centre of the point's cell,

    exp(−(u − t)² / 2) = exp(−u² / 2) · Σₖ uᵏ · [exp(−t² / 2) tᵏ / k!].

The bracket does not involve the query, so it is summed over each cell once. With |t| ≤ ½,
twenty terms leave an error below 1e-15 for each point.
"""

import numpy as np

from nonparam.fast.line_cells import LineCells
from nonparam.formulas.arrays import Array, row_blocks

_TERMS = 20
# A cell whose centre is farther than this many h adds less than 3e-18 for each of its points.
_REACH = 9.5
# Below this share of n, those errors could pass 1e-10 of the sum.
_TRUSTED_SHARE = 1e-5


def gaussian_sums_on_a_line(line: LineCells, queries: Array, h: float, leave_out: bool) -> Array:
    """Σᵢ exp(−(x − xᵢ)² / 2h²) at each query; NaN in the tails, which need the formula."""
    sums = weighted_sums_on_a_line(line, queries, h) - leave_out
    return np.where(sums > _TRUSTED_SHARE * len(line.points), sums, np.nan)


def weighted_sums_on_a_line(
    line: LineCells, queries: Array, h: float, weights: Array | float = 1
) -> Array:
    """The same sum with a weight for each sorted point, and an error below 1e-15 of each."""
    centres, t = line.centres, line.offsets
    coefficients = np.empty((_TERMS, len(centres)))
    term = np.exp(-t * t / 2) * weights
    for k in range(_TERMS):
        coefficients[k] = np.add.reduceat(term, line.limits[:-1])
        term *= t / (k + 1)

    first = np.searchsorted(centres, queries - _REACH * h)
    last = np.searchsorted(centres, queries + _REACH * h, side="right")
    steps = np.arange((last - first).max())[:, None]
    sums = np.empty(len(queries))
    for block in row_blocks(len(queries), len(steps), 2**14):
        cells = first[block] + steps
        in_reach = cells < last[block]
        cells *= in_reach
        u = (queries[block] - centres[cells]) / h * in_reach
        series = coefficients[-1].take(cells)
        for k in range(_TERMS - 2, -1, -1):
            series *= u
            series += coefficients[k].take(cells)
        sums[block] = (series * np.exp(-u * u / 2) * in_reach).sum(axis=0)
    return sums
