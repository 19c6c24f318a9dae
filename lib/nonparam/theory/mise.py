"""The exact error of a Gaussian Parzen estimate when the truth is a mixture of Gaussians."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize_scalar

from nonparam.base.arguments import numbers, whole
from nonparam.formulas import KERNELS
from nonparam.formulas.arrays import Array
from nonparam.parametric.normal import Normal
from nonparam.theory.mixture import Mixture


class Mise(NamedTuple):
    """The mean integrated squared error, and the two parts that add up to it."""

    total: Array
    squared_bias: Array
    variance: Array


def mise(truth: Mixture | Normal, n: int, h: ArrayLike) -> Mise:
    """E ∫ (p̂ − p)² for the Gaussian kernel and n points, in closed form (chapter 7).

    Returns ``total``, ``squared_bias`` and ``variance``, each with the shape of ``h``.

    >>> mise(Normal(0, 1), n=100, h=0.445).total.round(5)
    np.float64(0.00541)
    """
    n, widths = whole("n", n), numbers("h", h)
    if (widths <= 0).any():
        raise ValueError(f"h must be positive, got {h!r}")
    weights, gaps, variances = _pairs(truth)

    def overlap(windows: int) -> Array:
        """∫ of the product of two copies of the truth, ``windows`` of them smoothed."""
        spread = variances + windows * widths[..., None] ** 2
        return np.exp(-(gaps**2) / (2 * spread)) / np.sqrt(2 * math.pi * spread) @ weights

    squared_bias = overlap(2) - 2 * overlap(1) + overlap(0)
    variance = (KERNELS["gaussian"].roughness / widths - overlap(2)) / n
    return Mise(squared_bias + variance, squared_bias, variance)


def best_bandwidth(truth: Mixture | Normal, n: int) -> float:
    """The h at which ``mise`` is least (chapter 7).

    >>> round(best_bandwidth(Normal(0, 1), n=100), 4)
    0.4455
    """
    # A mixture's MISE can have several dips, so look widely first.
    grid = asymptotic_bandwidth(truth, n) * np.geomspace(0.1, 1e4, 400)
    best = int(mise(truth, n, grid).total.argmin())
    bracket = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    found = minimize_scalar(
        lambda h: mise(truth, n, h).total, bounds=bracket, options={"xatol": 1e-10 * grid[best]}
    )
    return float(found.x)


def asymptotic_bandwidth(truth: Mixture | Normal, n: int) -> float:
    """h = (∫φ² / (n ∫p″²))^(1/5), the Gaussian kernel's best h for large n (chapter 7).

    >>> round(asymptotic_bandwidth(Normal(0, 1), n=100), 4)
    0.4217
    """
    weights, gaps, variances = _pairs(truth)
    z2 = gaps**2 / variances
    # ∫ p″² is a sum of fourth derivatives of Gaussians.
    fourth = (z2**2 - 6 * z2 + 3) * np.exp(-z2 / 2) / (math.sqrt(2 * math.pi) * variances**2.5)
    return float((KERNELS["gaussian"].roughness / (whole("n", n) * (fourth @ weights))) ** 0.2)


def _pairs(truth: Mixture | Normal) -> tuple[Array, Array, Array]:
    """For each pair of components: the product of weights, gap of means and sum of variances."""
    mixture = truth if isinstance(truth, Mixture) else Mixture([1], [truth])
    normals = [part for part in mixture.components if isinstance(part, Normal)]
    if len(normals) < len(mixture.components):
        raise ValueError(f"truth must be a Normal or a gaussian_mixture, got {truth!r}")
    means, variances = np.array([(part.mean, part.sd**2) for part in normals]).T
    return (
        np.outer(mixture.weights, mixture.weights).ravel(),
        np.subtract.outer(means, means).ravel(),
        np.add.outer(variances, variances).ravel(),
    )
