"""The ``metric`` and ``weights`` of a kNN estimator, settled on its training points."""

import numpy as np

from nonparam import formulas
from nonparam.base.arguments import one_of
from nonparam.base.limits import refuse_too_many_features
from nonparam.formulas.arrays import Array
from nonparam.formulas.rounding import constant_features


class Metric:
    """Mahalanobis and cosine distances are Euclidean ones in other coordinates.

    ``norm`` is the metric to use on ``coordinates``. A vote has the weight 1 / r^``power``, where
    r is measured there.
    """

    def __init__(self, metric: str, weights: str, points: Array) -> None:
        self.name = one_of("metric", metric, (*formulas.METRICS, "mahalanobis", "cosine"))
        self.norm = self.name if self.name in formulas.METRICS else "euclidean"
        self.power = 0
        if one_of("weights", weights, ("uniform", "distance")) == "distance":
            self.power = 2 if self.name == "cosine" else 1
        if self.name == "mahalanobis":
            self._find_axes(points)

    def coordinates(self, x: Array) -> Array:
        if self.name == "mahalanobis":
            return (x - self._mean) @ self._axes + self._size
        return formulas.unit_directions(x) if self.name == "cosine" else x

    def distances(self, r: Array) -> Array:
        """Distances between coordinates, as the metric counts them."""
        return r**2 / 2 if self.name == "cosine" else r

    def _find_axes(self, points: Array) -> None:
        refuse_too_many_features(points)
        n, d = points.shape
        self._mean, covariance = formulas.ml_gaussian(points)
        if n <= d or constant_features(points).all():
            raise ValueError(
                f"metric='mahalanobis' needs a covariance, so the data must vary and have more "
                f"points than features (n_samples={n}, n_features={d}). Use another metric."
            )
        self._axes = formulas.whitening(covariance * n / (n - 1), self._mean)
        # Ties are judged by the size of the coordinates. This keeps it as large as it was.
        self._size = (np.abs(self._mean) + 4 * np.sqrt(np.diag(covariance))) @ np.abs(self._axes)
