"""Cumulative distribution functions on a line: F(x) = ∫ p up to x. Arrays have shape (m,), (n,)."""

import math
from collections.abc import Callable

import numpy as np

from nonparam.formulas import kernels
from nonparam.formulas.arrays import Array, in_blocks
from nonparam.formulas.histogram import Tally, count_in


def normal_cdf(u: Array) -> Array:
    """Φ(u), the area under N(0, 1) to the left of u."""
    return np.vectorize(math.erfc, otypes=[float])(-u / math.sqrt(2)) / 2


def _from_centre(area: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """A compact kernel's F, from its area between 0 and u."""
    return lambda u: 1 / 2 + area(u.clip(-1 / 2, 1 / 2))


KERNEL_CDFS: dict[Callable[[Array], Array], Callable[[Array], Array]] = {
    kernels.log_gaussian_kernel: normal_cdf,
    kernels.log_box_kernel: _from_centre(lambda u: u),
    kernels.log_epanechnikov_kernel: _from_centre(lambda u: u * (3 / 2 - 2 * u**2)),
    kernels.log_triangular_kernel: _from_centre(lambda u: 2 * u * (1 - np.abs(u))),
    kernels.log_biweight_kernel: _from_centre(lambda u: u * (15 / 8 - u**2 * (5 - 6 * u**2))),
}


@in_blocks
def parzen_cdf(x: Array, data: Array, h: float, kernel: kernels.Kernel) -> Array:
    """1/n Σᵢ F((x − xᵢ) / h), where F is the kernel's own cumulative function."""
    return KERNEL_CDFS[kernel.log_phi]((x[:, None] - data) / h).mean(axis=1)


def histogram_cdf(bins: Array, part: Array, tally: Tally) -> Array:
    """The share of points in the bins to the left, and the ``part`` of x's bin that lies left."""
    before = np.append(0, tally.counts.cumsum())[tally.bins.searchsorted(bins)]
    return (before + part * count_in(bins[:, None], tally)) / tally.counts.sum()
