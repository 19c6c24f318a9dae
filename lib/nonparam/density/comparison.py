"""Compare density estimates of one column by their held-out log-likelihood."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import bootstrap
from tqdm import tqdm

from nonparam.density.candidates import candidates
from nonparam.density.column import prepare_column
from nonparam.density.knn import KNNDensity
from nonparam.formulas.arrays import Array

FOLDS = 5
# A value that lowers the best score by this much is worth a warning.
_LARGE_EFFECT = 1
_SECONDS_BEFORE_PROGRESS_BAR = 2


@dataclass(frozen=True)
class DensityComparison:
    """What ``compare_densities`` found.

    Attributes
    ----------
    values : array of shape (n,)
        What was scored: without gaps, in a random order, and with any rounding undone.
    models : dict
        Each estimate, fitted to all the values.
    log_densities : dict of arrays of shape (n,)
        log p(x) for each value, by the estimate that was fitted without its fold. kNN has none.
    best : str
        The estimate with the highest mean of these.
    differences, intervals : dict
        An estimate's mean minus the best one's, and its 95% interval. Only finite ones are here.
    """

    values: Array
    models: dict[str, Any]
    log_densities: dict[str, Array]
    best: str
    differences: dict[str, float]
    intervals: dict[str, tuple[float, float]]

    @property
    def needs_log_axis(self) -> bool:
        """Whether the tail is so long that an ordinary axis would squeeze most values together."""
        median, high = np.quantile(self.values, [0.5, 0.99])
        return "Parzen, log scale" in self.models and bool(high > 20 * median > 0)

    def curves(self) -> tuple[Array, dict[str, Array]]:
        """Points x over all but the most extreme values, and each estimate's density there."""
        low, high = np.quantile(self.values, [0.01, 0.99])
        x = np.linspace(low - (high - low) / 8, high + (high - low) / 8, 600)
        if self.needs_log_axis:
            low, high = np.quantile(self.values[self.values > 0], [0.01, 0.99])
            x = np.geomspace(low, high, 600)
        return x, {name: np.exp(model.score_samples(x)) for name, model in self.models.items()}

    def summary(self) -> dict[str, dict[str, str]]:
        """A row for each estimate, ready for ``pandas.DataFrame``."""
        scores, remarks = {}, {}
        for name, logs in self.log_densities.items():
            scores[name] = _number(logs.mean())
            if name == self.best:
                remarks[name] = "the best"
            elif name in self.intervals:
                remarks[name] = " to ".join(map(_number, self.intervals[name]))
            else:
                remarks[name] = f"p(x) = 0 for {np.isneginf(logs).sum()} of {len(logs):,}"
        scores["kNN"], remarks["kNN"] = "none", "not a density"
        return {"score": scores, "difference (95%)": remarks}


def compare_densities(values: ArrayLike, seed: int = 0) -> DensityComparison:
    """Estimate the density of one column in several ways, and score each (after chapter 14).

    The score is the mean of log p(x) in five-fold cross-validation. Gaps are left out. Rounded
    values are spread at random over their rounding interval. If no value is negative, the Parzen
    estimates are reflected at 0, and a skewed column also gets one on a log scale. It needs 20
    values and uses up to 10,000, and it prints what it did.

    The kNN estimate, with k = √n, is fitted but not scored, since its integral is infinite.

    >>> from nonparam.datasets import faithful
    >>> result = compare_densities(faithful()["waiting"])
    Values repeat, usually 1 apart. Each is moved at random by up to half that.
    No value is negative, so the Parzen estimates stop at 0.
    >>> low, high = result.intervals["Gaussian"]
    >>> high < 0
    True
    """
    rng = np.random.default_rng(seed)
    column = prepare_column(values, rng)
    x, n = column.spread, len(column.spread)
    fold = np.arange(n) % FOLDS  # the column is already in a random order
    models, logs = {}, {}
    fits = candidates(column)
    for name in tqdm(fits, unit="estimate", delay=_SECONDS_BEFORE_PROGRESS_BAR, file=sys.stdout):
        logs[name] = np.empty(n)
        for i in range(FOLDS):
            logs[name][fold == i] = fits[name](fold != i).score_samples(x[fold == i])
        models[name] = fits[name](np.full(n, True))
    if np.isfinite(logs["histogram"]).all():  # then it needs no repair
        del logs["histogram + 1"], models["histogram + 1"]
    models["kNN"] = KNNDensity(round(np.sqrt(n))).fit(x)

    best = max(logs, key=lambda name: logs[name].mean())
    if logs[best].mean() < np.sort(logs[best])[1:].mean() - _LARGE_EFFECT:
        print(
            f"One value, {column.recorded[logs[best].argmin()]:g}, is so far from the others that "
            "it decides the scores. Check whether it is a mistake."
        )
    # All the estimates met the same values, so compare them value by value.
    gaps = {name: logs[name] - logs[best] for name in logs if np.isfinite(logs[name]).all()}
    differences = {name: float(gap.mean()) for name, gap in gaps.items()}
    intervals = {name: _interval_of_mean(gap, rng) for name, gap in gaps.items()}
    return DensityComparison(x, models, logs, best, differences, intervals)


def _number(value: float) -> str:
    return f"{value:.3f}".replace("-", "−").replace("inf", "∞")


def _interval_of_mean(gaps: Array, rng: np.random.Generator) -> tuple[float, float]:
    """By resampling, because a few extreme values often make the gaps very lopsided."""
    result = bootstrap(
        (gaps,), np.mean, n_resamples=2000, batch=200, method="percentile", random_state=rng
    )
    low, high = result.confidence_interval
    return float(low), float(high)
