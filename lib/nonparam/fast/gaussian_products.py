"""Sums of Gaussian windows with all the exponents from one matrix product.

In units of h, −|x − p|² / 2 = x·p − |p|² / 2 − |x|² / 2. That loses digits when x is far from the
origin, so each tile uses its own centre, and queries still too far from it are left out.
"""

import math

import numpy as np

from nonparam.fast.tiles import TILE_PAIRS, for_each_tile
from nonparam.formulas.arrays import Array, Indices, row_blocks

# Within this many h of the centre, an exponent is right to about 1e-12.
_TRUSTED_DISTANCE = 45
_QUERIES_WORTH_A_CENTRE = 256
# exp is several times slower when it underflows, so exponents stop here.
_LEAST_EXPONENT = -400.0


def gaussian_sums_by_products(
    points: Array, queries: Array, h: float, leave_out: bool, prune: bool
) -> Array:
    """Σᵢ exp(−|x − xᵢ|² / 2h²) at each query; NaN where only the formula would be accurate."""
    least_log_sum = -10 if prune else -300
    # All the terms beyond this come to less than e^-33, or 5e-15, of a sum that is trusted.
    reach = h * math.sqrt(2 * (33 - least_log_sum + math.log(len(points)))) if prune else np.inf
    sums = np.zeros(len(queries))

    def visit(rows: Indices, columns: Indices) -> None:
        spots = queries.take(rows, axis=0)
        centre = np.ones(len(rows)) @ spots / len(rows)
        left = _extended((spots - centre) / h, squares_at=-1)
        near = left[:, -1] > -(_TRUSTED_DISTANCE**2) / 2
        rows, left = rows[near], left[near]
        right = _extended((points.take(columns, axis=0) - centre) / h, squares_at=-2).T.copy()
        ones = np.ones(len(columns))
        for block in row_blocks(len(rows), len(columns), TILE_PAIRS):
            exponents = left[block] @ right
            if leave_out:
                exponents[np.arange(len(exponents)), columns.searchsorted(rows[block])] = -np.inf
            exponents.clip(_LEAST_EXPONENT, 0, out=exponents)
            sums[rows[block]] = np.exp(exponents, out=exponents) @ ones

    for_each_tile(points, queries, np.full(len(queries), reach), visit, _QUERIES_WORTH_A_CENTRE)
    return np.where(sums > math.exp(least_log_sum), sums, np.nan)


def _extended(points: Array, squares_at: int) -> Array:
    """Two more columns: −|p|² / 2 in one of them, and 1 in the other."""
    extended = np.ones((len(points), points.shape[1] + 2))
    extended[:, :-2] = points
    extended[:, squares_at] = np.einsum("ij,ij->i", points, points) / -2
    return extended
