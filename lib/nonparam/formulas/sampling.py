"""Drawing m new points from an estimate. Each result has shape (m, d)."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from nonparam.formulas import kernels
from nonparam.formulas.arrays import Array
from nonparam.formulas.histogram import Tally


def draw_gaussian(m: int, mean: Array, covariance: Array, rng: Generator) -> Array:
    """μ + L z, where Σ = L Lᵀ and z is standard normal."""
    return mean + rng.standard_normal((m, len(mean))) @ np.linalg.cholesky(covariance).T


def draw_bins(m: int, tally: Tally, rng: Generator) -> Array:
    """Bins, each as often as its count says. A histogram's point is then uniform in its bin."""
    bins = tally.bins.view(float).reshape(len(tally.bins), -1)
    return bins[rng.choice(len(bins), size=m, p=tally.counts / tally.counts.sum())]


def draw_parzen(
    m: int, data: Array, h: Array | float, kernel: kernels.Kernel, rng: Generator
) -> Array:
    """xᵢ + h u, for a training point xᵢ chosen at random and u drawn from φ."""
    n, d = data.shape
    return data[rng.integers(n, size=m)] + h * KERNEL_DRAWS[kernel.log_phi](m, d, rng)


def _draw_in_ball(a: int, b: int, m: int, d: int, rng: Generator) -> Array:
    """From φ(u) ∝ (1 − tᵃ)ᵇ with t = 2‖u‖. Then tᵃ has the distribution Beta(d / a, b + 1)."""
    directions = rng.standard_normal((m, d))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return directions * rng.beta(d / a, b + 1, size=(m, 1)) ** (1 / a) / 2


KERNEL_DRAWS: dict[Callable[[Array], Array], Callable[[int, int, Generator], Array]] = {
    kernels.log_gaussian_kernel: lambda m, d, rng: rng.standard_normal((m, d)),
    kernels.log_box_kernel: lambda m, d, rng: rng.uniform(-1 / 2, 1 / 2, size=(m, d)),
    kernels.log_epanechnikov_kernel: partial(_draw_in_ball, 2, 1),
    kernels.log_triangular_kernel: partial(_draw_in_ball, 1, 1),
    kernels.log_biweight_kernel: partial(_draw_in_ball, 2, 2),
}
