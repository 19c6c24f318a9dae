"""A kNN metric and its weights, settled on the training points (chapter 10)."""

import numpy as np

from nonparam.formulas.arrays import Array
from nonparam.formulas.gaussian import ml_gaussian, whitening
from nonparam.formulas.neighbors import METRICS, unit_directions
from nonparam.formulas.rounding import constant_features

METRIC_NAMES = (*METRICS, "mahalanobis", "cosine")
WEIGHTS = ("uniform", "distance")


def has_covariance(points: Array) -> bool:
    """Whether the points are enough for the Mahalanobis metric."""
    n, d = points.shape
    return n > d and not constant_features(points).all()


class FittedMetric:
    """Mahalanobis and cosine distances are Euclidean ones in other coordinates.

    ``norm`` is the metric to use on ``coordinates``. A vote has the weight 1 / r^``power``, where
    r is measured there.
    """

    def __init__(self, metric: str, weights: str, points: Array) -> None:
        self.name = metric
        self.norm = metric if metric in METRICS else "euclidean"
        self.power = 0
        if weights == "distance":
            self.power = 2 if metric == "cosine" else 1
        if metric == "mahalanobis":
            self._find_axes(points)

    def coordinates(self, x: Array) -> Array:
        if self.name == "mahalanobis":
            return (x - self._mean) @ self._axes + self._size
        return unit_directions(x) if self.name == "cosine" else x

    def distances(self, r: Array) -> Array:
        """Distances between coordinates, as the metric counts them."""
        return r**2 / 2 if self.name == "cosine" else r

    def _find_axes(self, points: Array) -> None:
        n = len(points)
        self._mean, covariance = ml_gaussian(points)
        self._axes = whitening(covariance * n / (n - 1), self._mean)
        # Ties are judged by the size of the coordinates. This keeps it as large as it was.
        self._size = (np.abs(self._mean) + 4 * np.sqrt(np.diag(covariance))) @ np.abs(self._axes)
