"""Choosing h: by Silverman's rule, or by leaving one point out."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nonparam import fast, formulas
from nonparam.base.arguments import length, numbers, one_of, per_feature
from nonparam.base.limits import most_pairs, refuse_constant, refuse_too_many_pairs
from nonparam.base.tables import read_points
from nonparam.density.kernels import Kernel, KernelArgument, read_kernel
from nonparam.formulas.arrays import Array

# A search evaluates the likelihood about this often, which sets how much data it accepts.
_EVALUATIONS = 40


def silverman_bandwidth(X: ArrayLike, kernel: str = "gaussian") -> float:
    """Silverman's rule of thumb for data of shape (n, d) or (n,) (chapter 7).

    On a line the window's standard deviation is 0.9 · s · n^(−1/5), where s is the lesser of the
    standard deviation and IQR / 1.34: R's ``bw.nrd0``. In d dimensions it is
    (4 / ((d + 2) n))^(1 / (d + 4)) · s, with s the root mean square over the features. The result
    is the h that gives ``kernel`` that standard deviation.

    >>> from nonparam.datasets import faithful
    >>> round(silverman_bandwidth(faithful()["eruptions"]), 4)
    0.3348
    """
    return choose_bandwidth("silverman", [read_points(X)], read_kernel(kernel))


def loo_bandwidth(
    X: ArrayLike, kernel: str = "gaussian", candidates: ArrayLike | None = None
) -> float:
    """The h that maximises ``loo_log_likelihood`` for data of shape (n, d) or (n,) (chapter 7).

    A repeated point predicts its copy perfectly and pulls h to 0, so on rounded or repeated data
    no window narrower than the data's resolution is tried. Copies that rounding does not
    explain count once, if they would cut h by a third. ``candidates`` restricts the search to
    the values given. A full search is refused past 50,000 points.

    >>> from nonparam.datasets import faithful
    >>> round(loo_bandwidth(faithful()["waiting"]), 2)
    2.26
    """
    return choose_bandwidth("loo", [read_points(X)], read_kernel(kernel), candidates)


def loo_log_likelihood(X: ArrayLike, h: ArrayLike, kernel: KernelArgument = "gaussian") -> Array:
    """Σᵢ log p₋ᵢ(xᵢ), where p₋ᵢ is the Parzen estimate without point i (chapter 7).

    ``X`` has shape (n, d) or (n,). The result has one value for each h, ready to plot; it is
    −inf where a compact window leaves a point alone.

    >>> loo_log_likelihood([0, 1], [1.5, 2, 4], kernel="box").round(3)
    array([  -inf, -1.386, -2.773])
    """
    points = read_points(X)
    widths, window = _read_widths("h", h), read_kernel(kernel)
    if len(points) < 2:
        raise ValueError("X must have 2 points or more to leave one out, got 1")
    refuse_too_many_pairs(len(points) * len(widths), *points.shape)
    return _scores([points], widths, window)


def choose_density_bandwidth(
    h: Any, points: Array, kernel: Kernel, candidates: ArrayLike | None
) -> float | Array:
    """A density's ``h`` argument as a number, or as one for each feature."""
    d = points.shape[1]
    if candidates is not None:
        return choose_bandwidth(h, [points], kernel, candidates)
    if not isinstance(h, str):
        return read_bandwidths(h, d)
    rule = read_rule(h, [points], kernel, ("silverman", "loo", "lscv"))
    if d == 1:
        return _by_rule(rule, [points], kernel)
    if rule == "lscv":
        raise ValueError(f"h='lscv' is for points on a line, but X has {d} features; use h='loo'")
    # Each feature is measured in its own spread, so that its units do not matter.
    spreads = formulas.feature_spreads(points)
    factor = _by_rule(rule, [points / spreads], kernel)
    if rule == "loo":  # one rounded feature pulls the factor down, even if no whole row repeats
        factor = max(factor, formulas.rounding_step(points / spreads) / kernel.std(d))
    return factor * spreads


def read_bandwidths(h: Any, d: int) -> float | Array:
    if not hasattr(h, "__len__"):
        return length("h", h)
    widths = _read_widths("h", per_feature("h", h, d).tolist())
    return widths if d > 1 else float(widths[0])


def choose_bandwidth(
    h: float | str, groups: list[Array], kernel: Kernel, candidates: ArrayLike | None = None
) -> float:
    """One h for all the features, from an argument. A classifier has one group for each class."""
    if candidates is not None and not (isinstance(h, str) and h.lower() == "loo"):
        raise ValueError(f"candidates are only used with h='loo', got h={h!r}")
    if not isinstance(h, str):
        return length("h", h)
    rule = read_rule(h, groups, kernel, ("silverman", "loo"))
    groups = [points for points in groups if len(points) > 1]
    if candidates is None:
        return _by_rule(rule, groups, kernel)
    refuse_long_search(rule, groups, np.size(candidates))
    using = _fast_or_formulas(groups)
    low, has_repeats = formulas.narrowest_window(groups, kernel, using.nearest)
    widths = _read_widths("candidates", candidates)
    return _best_candidate(groups, kernel, widths, resolution=low if has_repeats else 0)


def read_rule(h: str, groups: list[Array], kernel: Kernel, rules: tuple[str, ...]) -> str:
    rule = one_of("h, if not a number,", h, rules)
    if math.isnan(kernel.std()):
        raise ValueError(f"a kernel of your own needs a number for h, got h={h!r}")
    refuse_constant(groups, "h")
    return rule


def _by_rule(rule: str, groups: list[Array], kernel: Kernel) -> float:
    if rule == "silverman":
        return formulas.silverman_rule(groups, kernel)
    refuse_long_search(rule, groups)
    using = _fast_or_formulas(groups)
    shortcuts = using.nearest, using.log_parzen_density, using.log_left_out_density
    return formulas.left_out_bandwidth(rule, groups, kernel, *shortcuts)


def refuse_long_search(rule: str, groups: list[Array], evaluations: int = _EVALUATIONS) -> None:
    if evaluations * _pairs(groups) > most_pairs(groups[0].shape[1]):
        raise ValueError(
            f"h={rule!r} on {sum(map(len, groups)):,} points is past the limit (50,000 points in "
            "up to 10 dimensions, fewer in more). Choose h on a subsample, and give it as a number."
        )


def _pairs(groups: list[Array]) -> int:
    return sum(len(points) ** 2 for points in groups)


def _fast_or_formulas(groups: list[Array]) -> Any:
    return fast if fast.pays_off(_pairs(groups)) else formulas


def _scores(groups: list[Array], widths: Array, kernel: Kernel) -> Array:
    density = _fast_or_formulas(groups).log_left_out_density
    return np.array([formulas.loo_score(groups, h, kernel, density) for h in widths])


def _read_widths(name: str, values: ArrayLike) -> Array:
    widths = np.atleast_1d(numbers(name, values))
    if widths.ndim != 1 or not len(widths) or (widths <= 0).any():
        raise ValueError(f"{name} must be one or more positive numbers, got {values!r}")
    return np.array([length(name, h) for h in widths])


def _best_candidate(groups: list[Array], kernel: Kernel, widths: Array, resolution: float) -> float:
    usable = np.sort(widths[widths >= resolution * (1 - 1e-9)])
    if not len(usable):
        raise ValueError(
            f"no candidate for h works: the data is rounded or repeated, and all are below its "
            f"resolution. Give candidates of {resolution:.3g} or more, got up to {widths.max():g}"
        )
    scores = _scores(groups, usable, kernel)
    if scores.max() == -np.inf:
        raise ValueError(
            f"no candidate for h works: with the {kernel.name} kernel even {usable[-1]:g} leaves a "
            "point alone in its window. Give larger candidates, or use kernel='gaussian'"
        )
    return float(usable[scores.argmax()])
