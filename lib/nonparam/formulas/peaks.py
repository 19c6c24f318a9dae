"""Finding the highest point of a curve, without scipy."""

from collections.abc import Callable
from functools import cache

import numpy as np


def highest_point(
    score: Callable[[float], float],
    low: float,
    high: float,
    jagged: bool,
    ceiling: Callable[[float], float] = lambda h: np.inf,
) -> float:
    """The h from ``low`` to ``high`` with the best score: first on a grid of log h, then between.

    No score from h upwards may exceed ``ceiling(h)``. A ``jagged`` score gets finer grids.
    """
    at_log_ratio, span = cache(lambda t: score(low * np.exp(t))), np.log(max(1, high / low))

    def height(t: float) -> float:
        return at_log_ratio(round(t, 12))  # a place that is reached twice is scored once

    steps = min(int(np.ceil(span / np.log(1.1 if jagged else 1.6))), 80) + 1
    best, step = 0.0, span / steps
    for t in np.linspace(0, span, steps + 1).tolist():
        if ceiling(low * np.exp(t)) < height(best):
            break
        best = max(best, t, key=height)
    if jagged:
        step /= 6
        best = max((best + step * np.arange(-5, 6)).clip(0, span).tolist(), key=height)
    t = refine_peak(height, max(best - step, 0), best, min(best + step, span))
    return float(low * np.exp(t))


def foot_of_slope(score: Callable[[float], float], low: float, high: float) -> float:
    """The first h, from ``low`` up, after which the score rises. If it only falls, ``low``."""
    h = low
    while h < high and score(1.3 * h) < score(h):
        h *= 1.3
    return h if h < high else low


def refine_peak(curve: Callable[[float], float], low: float, best: float, high: float) -> float:
    """The peak of ``curve`` between ``low`` and ``high``, starting at a place that beats both.

    Each step tries the top of the parabola through the three, and keeps the best in the middle.
    """
    height, tolerance = cache(curve), 1e-6 * (high - low)
    for _ in range(100):
        left = (best - low) * (height(best) - height(high))
        right = (high - best) * (height(best) - height(low))
        if 0 < left + right < np.inf:
            step = ((high - best) * right - (best - low) * left) / (2 * (left + right))
        else:  # no parabola, so look into the longer side
            step = max(low - best, high - best, key=abs) / 3
        if abs(step) < tolerance:
            break
        trial = best + step
        if height(trial) > height(best):
            low, best, high = (best, trial, high) if step > 0 else (low, trial, best)
        else:
            low, high = (low, trial) if step > 0 else (trial, high)
    return best
