"""Sums of compact windows in any dimension, over only the points that are near each query."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist

from nonparam import formulas
from nonparam.fast.tiles import TILE_PAIRS, for_each_tile
from nonparam.formulas.arrays import Array, Indices, row_blocks

Shape = Callable[[Array], Array]

# φ(u) / φ(0) as a function of s = ‖u‖². Each is a polynomial in ‖u‖ up to the edge, and overwrites
# s, since it runs on every pair. A kernel that is not listed goes through the formula.
SHAPES: dict[Callable[[Array], Array], Shape] = {
    formulas.log_box_kernel: lambda s: np.less_equal(s, 1 / 4, out=s),
    formulas.log_epanechnikov_kernel: lambda s: _one_minus(4, s),
    formulas.log_triangular_kernel: lambda s: _one_minus(2, np.sqrt(s, out=s)),
    formulas.log_biweight_kernel: lambda s: np.square(_one_minus(4, s), out=s),
}


def _one_minus(factor: float, values: Array) -> Array:
    values *= -factor
    values += 1
    return values.clip(0, 1, out=values)


def compact_shapes(
    queries: Array, points: Array, reach: Array, kernel: formulas.Kernel, own: Indices | None
) -> Array:
    """The shape for each query and point, and 0 for each query's ``own`` point."""
    is_cube = kernel.metric == "chebyshev"
    s = cdist(queries, points, "chebyshev" if is_cube else "sqeuclidean")
    if is_cube:
        np.square(s, out=s)
    s *= (2 * reach[:, None]) ** -2
    if own is not None:
        s[np.arange(len(own)), own] = np.inf
    return SHAPES[kernel.log_phi](s)


def compact_sums_by_tiles(
    points: Array, queries: Array, reach: Array, kernel: formulas.Kernel, leave_out: bool
) -> Array:
    """The sum of the shape over each query's window, whose radius is its ``reach``."""
    sums = np.zeros(len(queries))

    def visit(rows: Indices, columns: Indices) -> None:
        near = points.take(columns, axis=0)
        for block in row_blocks(len(rows), len(columns), TILE_PAIRS):
            part = rows[block]
            own = columns.searchsorted(part) if leave_out else None
            sums[part] = compact_shapes(queries[part], near, reach[part], kernel, own).sum(axis=1)

    for_each_tile(points, queries, reach, visit)
    return sums
