"""How finely data was recorded. No automatic bin or window is finer than that."""

import numpy as np

from nonparam.formulas.arrays import Array, Indices
from nonparam.formulas.rounding import ROUNDING


def distinct_values(values: Array) -> tuple[Array, Indices]:
    """The different values in rising order, and their counts. Near copies count as one."""
    values = np.sort(values)
    # The median gap between deciles is a scale that neither outliers nor far clusters inflate.
    negligible = 1e-5 * np.median(np.diff(np.quantile(values, np.linspace(0, 1, 11))))
    is_new = np.append(True, np.diff(values) > negligible + ROUNDING * np.abs(values[1:]))
    starts = np.flatnonzero(is_new)
    return values[starts], np.diff(starts, append=len(values))


def merge_near_copies(data: Array) -> Array:
    """The data, with values made equal where they differ by a negligible amount."""
    merged = data.copy()
    for column in merged.T:
        column[column.argsort()] = np.repeat(*distinct_values(column))
    return merged


def lattice_step(values: Array, counts: Indices) -> float:
    """The step of evenly spaced values, such as a die's or marks out of 30. Otherwise 0.

    The frequent values are asked first, so that some unrounded ones cannot hide the step.
    """
    repeated = np.sort(counts[counts > 1])
    if len(repeated) > 2:
        # How many copies a typical repeated point has. One or two spikes do not set it.
        typical = min(repeated[repeated.cumsum().searchsorted(repeated.sum() / 2)], repeated[-3])
        frequent = counts >= max(2, typical / 4)
        held = counts[frequent].sum() / counts.sum()
        too_many_for_chance = frequent.sum() >= 5 and held * counts.sum() >= 30 and held > 0.15
        if too_many_for_chance or held > 0.8:
            step = _common_step(values[frequent]) or _step_before_rounding(values[frequent])
            if step:
                return step
    return _common_step(values)


def _common_step(values: Array) -> float:
    """A gap of which nearly all the gaps are whole multiples, or 0."""
    gaps = np.diff(values)
    for step in np.quantile(gaps, [0.5, 0], method="lower") if len(gaps) else []:
        multiples = np.rint(gaps / step)
        fits = np.abs(gaps / step - multiples) < 0.04 * multiples.clip(max=1)
        if fits.mean() > 0.8 and np.median(multiples) < 100:
            return float(gaps[fits].sum() / multiples[fits].sum())
    return 0.0


def _step_before_rounding(values: Array) -> float:
    """Thirds, rounded to one decimal, lie 0.3 or 0.4 apart but near a line. Otherwise 0."""
    gaps = np.diff(values)
    if len(gaps) < 4:
        return 0.0
    places = np.append(0, np.rint(gaps / gaps[gaps < 1.6 * gaps.min()].mean()).cumsum())
    step, start = np.polyfit(places, values - values[0], 1)
    is_near = np.abs(start + step * places - (values - values[0])) < step / 4
    return float(step) if is_near.all() and places[-1] < 2 * len(values) else 0.0


def rounding_step(data: Array) -> float:
    """The step to which the data was rounded: the median of its features' steps.

    A feature without repeats has step 0. One with two values is a yes or no, and does not count.
    """
    steps = []
    for values, counts in map(distinct_values, data.T):
        if len(values) > 2:
            step = max(np.median(np.diff(values)), lattice_step(values, counts))
            steps.append(step if counts.max() > 1 else 0.0)
    return float(np.median(steps or [0]))
