"""Finding the highest point of a curve, without scipy."""

from collections.abc import Callable
from functools import cache

import numpy as np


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
