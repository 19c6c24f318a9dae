"""The ``metric`` and ``weights`` of a kNN estimator, checked against its training points."""

from nonparam.base.arguments import one_of
from nonparam.base.limits import refuse_too_many_features
from nonparam.formulas.arrays import Array
from nonparam.formulas.metric import METRIC_NAMES, WEIGHTS, FittedMetric, has_covariance


class Metric(FittedMetric):
    def __init__(self, metric: str, weights: str, points: Array) -> None:
        metric = one_of("metric", metric, METRIC_NAMES)
        weights = one_of("weights", weights, WEIGHTS)
        if metric == "mahalanobis":
            refuse_too_many_features(points)
            if not has_covariance(points):
                n, d = points.shape
                raise ValueError(
                    f"metric='mahalanobis' needs a covariance, so the data must vary and have more "
                    f"points than features (n_samples={n}, n_features={d}). Use another metric."
                )
        super().__init__(metric, weights, points)
