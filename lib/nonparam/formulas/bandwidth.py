"""Choosing h (chapter 7). ``groups`` lists data sets that share one h, such as classes.

Where a function takes ``search`` or ``density``, a faster twin of the formula may be passed.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from nonparam.formulas.arrays import Array, Indices, column_ranges, distinct_rows
from nonparam.formulas.kernels import Kernel
from nonparam.formulas.neighbors import nearest
from nonparam.formulas.parzen import log_left_out_density
from nonparam.formulas.peaks import refine_peak
from nonparam.formulas.spread import merge_near_copies, rounding_step, spread_within

Search = Callable[[Array, Array, int, str], tuple[Array, Indices]]
LeftOutDensity = Callable[[Indices, Array, float, Kernel], Array]


def silverman_rule(groups: list[Array], kernel: Kernel) -> float:
    """0.9 s n^(−1/5) on a line, and (4 / ((d + 2) n))^(1 / (d + 4)) s in d dimensions.

    That is the window's standard deviation. s is the spread within the groups.
    """
    n, d = np.mean([len(data) for data in groups]), groups[0].shape[1]
    s = spread_within(groups)
    factor = 0.9 if d == 1 else (4 / (d + 2)) ** (1 / (d + 4))
    return float(factor * s * n ** (-1 / (d + 4)) / kernel.std(d))


def loo_score(
    groups: list[Array], h: float, kernel: Kernel, density: LeftOutDensity = log_left_out_density
) -> float:
    """L(h) = Σᵢ log p̂₋ᵢ(xᵢ), added up over the groups."""
    return float(sum(density(np.arange(len(data)), data, h, kernel).sum() for data in groups))


def narrowest_window(
    groups: list[Array], kernel: Kernel, search: Search = nearest
) -> tuple[float, bool]:
    """The least h worth trying, and whether the data has repeats.

    Repeats raise L(h) without limit as h → 0, so then h stays above the data's resolution.
    """
    groups, d = [merge_near_copies(data) for data in groups], groups[0].shape[1]
    found = [distinct_rows(data) for data in groups]
    to_others = [search(s, s, 2, kernel.metric)[0][at, 1] for s, at in found if len(s) > 1]
    if not to_others:
        raise ValueError("the data is constant to within rounding; give h as a number")
    gaps = np.concatenate(to_others)
    # A compact window must reach every point's neighbour. At the Gaussian's best h, h² d is a
    # weighted mean of squared distances, so it is at least the mean squared gap.
    least = float(2 * gaps.max() if kernel.compact else np.sqrt(np.mean(gaps**2) / d))
    if all(len(sites) == len(at) for sites, at in found):
        return least, False
    return max(least, rounding_step(np.concatenate(groups)) / kernel.std(d)), True


def best_loo_bandwidth(
    groups: list[Array], kernel: Kernel, low: float, density: LeftOutDensity = log_left_out_density
) -> float:
    """The h, from ``low`` up, that maximises L(h): first on a grid of log h, then between."""
    n, d = sum(map(len, groups)), groups[0].shape[1]
    score = cache(lambda log_ratio: loo_score(groups, low * np.exp(log_ratio), kernel, density))
    grid = _log_ratios_to_try(groups, kernel, low)
    log_peak, best = kernel.log_phi(np.zeros((1, d)))[0] - d * np.log(low), 0
    for i, log_ratio in enumerate(grid):
        # No estimate is higher than one window's peak, so wider windows cannot catch up.
        if n * (log_peak - d * log_ratio) < score(grid[best]):
            break
        best = i if score(log_ratio) > score(grid[best]) else best
    around = grid[max(best - 1, 0)], grid[best], grid[min(best + 1, len(grid) - 1)]
    return float(low * np.exp(refine_peak(score, *around)))


def _log_ratios_to_try(groups: list[Array], kernel: Kernel, low: float) -> list[float]:
    diameter = max(float(np.linalg.norm(np.subtract(*column_ranges(data)))) for data in groups)
    # A compact kernel's L(h) has a kink or a jump at every pair's distance, so its grid is finer.
    reach, ratio = (5, 1.1) if kernel.compact else (groups[0].shape[1] ** -0.5, 1.6)
    span = np.log(max(1, reach * diameter / low))
    return np.linspace(0, span, min(int(np.ceil(span / np.log(ratio))), 80) + 2).tolist()
