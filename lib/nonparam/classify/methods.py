"""The four classifiers of chapter 14: the steps around each, and the values to try."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from nonparam.classify.knn import KNNClassifier
from nonparam.classify.parzen import ParzenClassifier
from nonparam.formulas.arrays import Array, Mask
from nonparam.parametric.gda import GaussianClassifier
from nonparam.parametric.softmax import SoftmaxClassifier


@dataclass(frozen=True)
class Method:
    """A classifier with its hyperparameter.

    ``values`` holds all that a search may try, from the roughest model to the smoothest, and
    ``first`` picks those that it tries first.
    """

    model: Any
    hyperparameter: str
    values: list[float]
    first: slice


def four_methods(X: Array, most_neighbors: int) -> dict[str, Method]:
    """GDA, the softmax, Parzen and kNN, for features X that are already filled in and scaled."""
    strengths = [10.0**power for power in range(-6, 9)]
    from_hundredth_to_thousand = slice(4, 10)
    from_one_to_thousand = slice(6, 10)  # with a weaker prior, the softmax is slow to fit
    # Distances grow with the units and with the number of features, and h must follow them.
    spread = np.sqrt(X.var(axis=0).sum())
    if spread == 0:
        raise ValueError("no feature varies in the training set, so there is nothing to learn")
    widths = [2.0 ** (round(np.log2(spread)) + step) for step in range(-15, 6)]
    from_spread_over_32_to_spread = slice(10, 16)
    counts = [1, *(2**power + 1 for power in range(1, 20))]  # odd, so that few votes are tied
    gda, softmax = GaussianClassifier(estimate="map"), SoftmaxClassifier(estimate="map")
    return {
        "GDA": Method(gda, "prior_strength", strengths, from_hundredth_to_thousand),
        "softmax": Method(softmax, "prior_strength", strengths, from_one_to_thousand),
        "Parzen": Method(ParzenClassifier(), "h", widths, from_spread_over_32_to_spread),
        "kNN": Method(KNNClassifier(), "k", [k for k in counts if k <= most_neighbors], slice(6)),
    }


def preparation(scale: bool) -> Pipeline:
    """Fill each gap with its feature's median. Then, if ``scale``, standardise the measurements."""
    measurements = make_column_transformer(
        (StandardScaler(), _is_measurement), remainder="passthrough"
    )
    return Pipeline(
        [
            ("impute", SimpleImputer(strategy="median", keep_empty_features=True)),
            ("scale", measurements if scale else "passthrough"),
        ]
    )


def _is_measurement(X: Array) -> Mask:
    """Not a 0/1 column. Standardised, a rare 1 would be large enough to dominate the distance."""
    is_yes_or_no = np.isin(X, [0, 0.5, 1])  # the median that fills a gap can be 0.5
    return np.logical_not(is_yes_or_no.all(axis=0))


class EqualPriors(ClassifierMixin, BaseEstimator):
    """Any classifier, deciding as if all classes were equally common.

    By Bayes' rule a posterior is proportional to the prior, and the model took each class's share
    of the training set as its prior. So we divide by that share.
    """

    def __init__(self, model: Any) -> None:
        self.model = model

    def fit(self, X: ArrayLike, y: np.ndarray) -> Self:
        self.model_ = clone(self.model).fit(X, y)
        self.classes_, self.sizes_ = np.unique(y, return_counts=True)
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        scores = self.model_.predict_proba(X) / self.sizes_
        return scores / scores.sum(axis=1, keepdims=True)

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
