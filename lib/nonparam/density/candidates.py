"""The density estimates that the second project compares."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import skew

from nonparam.density.column import Column
from nonparam.density.histogram import Histogram
from nonparam.density.parzen import ParzenDensity
from nonparam.formulas.arrays import Array, Mask
from nonparam.parametric.gaussian import GaussianDensity

# Past this skewness, a column with a lower bound has a long tail on the right.
_SKEWED = 1


def candidates(column: Column) -> dict[str, Callable[[Mask], Any]]:
    """For each estimate, a function that fits it to some of the column's rows."""
    x, low = column.spread, column.low
    bounds = None if low is None else (low, None)
    fits: dict[str, Callable[[Mask], Any]] = {
        "Gaussian": lambda rows: GaussianDensity().fit(x[rows]),
        "histogram": lambda rows: _histogram(column, rows),
        "histogram + 1": lambda rows: HistogramPlusOne(_histogram(column, rows), x[rows]),
        "Parzen, Silverman": lambda rows: ParzenDensity("silverman", bounds=bounds).fit(x[rows]),
        "Parzen, LOO": lambda rows: ParzenDensity("loo", bounds=bounds).fit(x[rows]),
    }
    if low is not None and skew(x / x.max()) > _SKEWED:
        fits["Parzen, log scale"] = lambda rows: LogScaleParzen(x[rows], low)
    return fits


def _histogram(column: Column, rows: Mask) -> Histogram:
    """Of the values as written, if they are evenly spaced, so that the bins fit their steps."""
    histogram = Histogram().fit(column.recorded[rows])
    holds_spread_values = (histogram.pdf(column.spread[rows]) > 0).all()
    return histogram if holds_spread_values else Histogram().fit(column.spread[rows])


class HistogramPlusOne:
    """A histogram with one more point, which is spread out as a Gaussian::

        p(x) = n / (n + 1) · histogram(x) + 1 / (n + 1) · Gaussian(x)

    So no value is impossible.
    """

    def __init__(self, histogram: Histogram, values: Array) -> None:
        self.histogram, self.gaussian, self.n = (
            histogram,
            GaussianDensity().fit(values),
            len(values),
        )

    def score_samples(self, x: ArrayLike) -> Array:
        bars = np.log(self.n) + self.histogram.score_samples(x)
        return np.logaddexp(bars, self.gaussian.score_samples(x)) - np.log(self.n + 1)


class LogScaleParzen:
    """A Parzen estimate q of t = log(x − a), so that windows grow wider along a tail::

        p(x) = q(log(x − a)) / (x − a)

    The point a lies a little below the bound ``low``, because log 0 is −∞.
    """

    def __init__(self, values: Array, low: float) -> None:
        margin = np.quantile(values[values > low] - low, 0.05)
        self.low, self.a = low, low - margin
        bounds = (np.log(low - self.a), None)
        self.q = ParzenDensity("loo", bounds=bounds).fit(np.log(values - self.a))
        self.h_ = self.q.h_  # on the log scale

    def score_samples(self, x: ArrayLike) -> Array:
        t = np.log(np.maximum(x, self.low) - self.a)
        return np.where(np.less(x, self.low), -np.inf, self.q.score_samples(t) - t)
