"""A Parzen estimate's cumulative function at many places. A window wholly to the left counts 1."""

import numpy as np
from scipy.special import ndtr

from nonparam.fast.tiles import TILE_PAIRS, for_each_tile
from nonparam.formulas import Kernel
from nonparam.formulas.arrays import Array, Indices, row_blocks
from nonparam.formulas.cumulative import KERNEL_CDFS

normal_cdf = ndtr


def parzen_cdf(x: Array, data: Array, h: float, kernel: Kernel) -> Array:
    data, reach = np.sort(data), h * kernel.reach
    area = KERNEL_CDFS[kernel.log_phi] if kernel.compact else normal_cdf
    totals = data.searchsorted(x).astype(float)  # right for a query that no window reaches

    def visit(rows: Indices, columns: Indices) -> None:
        near = data[columns]
        for block in row_blocks(len(rows), len(columns), TILE_PAIRS):
            u = (x[rows[block], None] - near) / h
            totals[rows[block]] = columns[0] + area(u).sum(axis=1)

    for_each_tile(data[:, None], x[:, None], np.full(len(x), reach), visit)
    return totals / len(data)
