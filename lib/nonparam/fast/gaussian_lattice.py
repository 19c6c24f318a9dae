"""Sums of Gaussian windows in the plane, in time proportional to n + m instead of n × m.

A Gaussian is the convolution of two narrower ones. Along one axis, in units of h,

    exp(−(x − p)² / 2) = √(2/π) ∫ exp(−(x − t)²) · exp(−(p − t)²) dt.

The integrand is a narrow Gaussian about (x + p) / 2, so a sum over evenly spaced t gives the
integral to 1e-15 of its value. The second factor does not involve the query, so the points are
spread over a lattice once, and each query gathers from the lattice.
"""

import math
from collections.abc import Iterator
from itertools import tee

import numpy as np

from nonparam.formulas.arrays import Array, column_ranges, row_blocks

# The sum's relative error is 2 exp(−π² / 2 step²), and exp(−2 margin²) bounds what is cut off.
_STEP, _MARGIN = 0.37, 4.2
_MOST_NODES_ON_AN_AXIS = 1000
_MOST_FACTORS_KEPT = 2**22
# Four such factors multiply without underflow, and vanish beside a sum that is trusted.
_LEAST_EXPONENT = -150
_LEAST_SUM = math.exp(-80)
# Taking away a point's own term leaves the rounding error of 1.
_LEAST_SUM_OF_OTHERS = 1e-3
# Costs, in evaluations of exp: visiting a node, and the setting up.
_NODE_COST, _FIXED_COST = 1 / 100, 20_000
# Pair by pair, only the points within an area of about this many nodes would be visited.
_NODES_IN_REACH = 15_000


def gaussian_sums_on_a_lattice(
    points: Array, queries: Array, h: float, leave_out: bool
) -> Array | None:
    """Σᵢ exp(−|x − xᵢ|² / 2h²) at each query, and NaN where only the formula would be accurate.

    None if the data is so many h wide that going pair by pair is quicker.
    """
    # The box of all midpoints, measured from a point so that a large shift cannot round it.
    origin = points[0]
    low, high = (np.array([column_ranges(points), column_ranges(queries)]) - origin).mean(axis=0)
    counts = np.ceil(((high - low) / h + 2 * _MARGIN) / _STEP) + 1
    if counts.max() > _MOST_NODES_ON_AN_AXIS:
        return None
    n, m, nodes = len(points), len(queries), counts.prod()
    # When the queries are the points, their factors are kept for the second use, if they fit.
    shared = leave_out and n * counts.sum() <= _MOST_FACTORS_KEPT
    cost = _FIXED_COST + (n if shared else n + m) * counts.sum() + (n + m) * nodes * _NODE_COST
    if cost > n * m * min(1, _NODES_IN_REACH / nodes):
        return None
    across, up = (np.arange(count) * _STEP - _MARGIN for count in counts)

    def factors(spots: Array) -> Iterator[tuple[Array, Array]]:
        for block in row_blocks(len(spots), len(across) + len(up), 2**15):
            x, y = ((spots[block] - origin - low) / h).T.copy()
            yield _narrow_gaussians(x, across), _narrow_gaussians(y, up)

    spread, gathered = tee(factors(points)) if shared else (factors(points), factors(queries))
    lattice = 2 / math.pi * _STEP**2 * sum(x @ y.T for x, y in spread)
    sums = np.concatenate([np.einsum("ij,ij->j", lattice @ y, x) for x, y in gathered])
    sums -= leave_out
    return np.where(sums > (_LEAST_SUM_OF_OTHERS if leave_out else _LEAST_SUM), sums, np.nan)


def _narrow_gaussians(spots: Array, nodes: Array) -> Array:
    """exp(−(spot − node)²), with a row for each node."""
    terms = np.subtract.outer(nodes, spots)
    np.negative(np.square(terms, out=terms), out=terms)
    return np.exp(terms.clip(_LEAST_EXPONENT, 0, out=terms), out=terms)
