"""Softmax regression: a model of the posterior itself."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nonparam import formulas
from nonparam.base.arguments import one_of, positive
from nonparam.base.estimators import Classifier, all_or_nothing
from nonparam.base.limits import FEWER_CLASSES, refuse_too_many_cells, refuse_too_many_features
from nonparam.formulas.arrays import Array, row_blocks
from nonparam.formulas.rounding import ROUNDING
from nonparam.parametric.gda import ESTIMATES
from nonparam.parametric.softmax_fit import best_weights, without_outliers

MAX_LAPLACE_WEIGHTS = 6000
# The optimiser stops about this near the optimum, so closer scores are level.
_SCORE_SLACK = 1e-8


class SoftmaxClassifier(Classifier):
    """The discriminative linear classifier (chapters 1 and 3)::

        P(Cⱼ | x) = exp(wⱼᵀx + bⱼ) / Σₗ exp(wₗᵀx + bₗ)

    Parameters
    ----------
    estimate : "ml", "map" or "bayes"
        On separable classes the likelihood has no maximum; ML stops once the training
        probabilities are 0 and 1 to many digits. ``"bayes"`` **approximates** the predictive
        twice. The posterior is replaced by Laplace's Gaussian at its peak. The average of the
        softmax under that Gaussian is then replaced by shrinking each difference of scores by
        1 / √(1 + π v / 8), where v is its variance. On separable classes with a weak prior the
        posterior is far from Gaussian, and the result is much too cautious.
    prior_strength : float
        The precision λ of the prior wⱼ ~ N(0, I / λ), in the data's own units, so standardise
        features of unlike sizes. The intercepts have a flat prior. Ignored by ML. The
        ``alpha`` (or 1 / ``C``) of scikit-learn's ``LogisticRegression`` is λ, or λ / 2 for two
        classes.

    Attributes
    ----------
    classes_ : array of shape (c,)
    coef_ : array of shape (c, d)
    intercept_ : array of shape (c,)
        Both sum to zero over the classes. There may be up to 5,000 features.

    Examples
    --------
    >>> X, y = [0, 1, 2, 3], ["a", "a", "b", "b"]
    >>> for estimate in ("ml", "map", "bayes"):
    ...     print(SoftmaxClassifier(estimate).fit(X, y).predict_proba([3]).round(2))
    [[0. 1.]]
    [[0.11 0.89]]
    [[0.21 0.79]]
    """

    def __init__(self, estimate: str = "ml", prior_strength: float = 1.0) -> None:
        self.estimate = estimate
        self.prior_strength = prior_strength

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the weights from X of shape (n, d) or (n,), and y of shape (n,)."""
        estimate = one_of("estimate", self.estimate, ESTIMATES)
        strength = positive("prior_strength", self.prior_strength)
        if estimate == "ml":
            strength = 0
        points, labels = self._read_labelled(X, y)
        refuse_too_many_features(points)
        c, d = len(self.classes_), points.shape[1]
        if c < 2:
            raise ValueError(f"y holds one class, {self.classes_[0]}; softmax needs at least two")
        job = f"a softmax of {len(points):,} points in {c:,} classes"
        refuse_too_many_cells(c * len(points), job, FEWER_CLASSES)
        if estimate == "bayes" and (c - 1) * (d + 1) > MAX_LAPLACE_WEIGHTS:
            raise ValueError(
                f"{(c - 1) * (d + 1):,} weights is past the limit of {MAX_LAPLACE_WEIGHTS:,} for "
                'estimate="bayes". Use estimate="map", or fewer features.'
            )

        self._mean, covariance = formulas.ml_gaussian(without_outliers(points))
        # The solver is quickest on axes along which the loss curves about equally.
        # A typical point adds P (1 − P) ≈ 1/30 times the covariance to the loss's curvature.
        self._basis = formulas.whitening(covariance, self._mean, 30 * strength / len(points))
        x = self._whitened(points)
        precision = np.pad(strength * self._basis.T @ self._basis, (0, 1))  # none for intercepts
        self._weights = best_weights(x, labels, precision)
        self._weight_covariance: Array | None = None
        if estimate == "bayes":
            P = formulas.softmax(formulas.linear_scores(x, self._weights))
            # Moving all the intercepts together changes nothing, so the Hessian is singular.
            # This term makes it invertible.
            intercepts = np.tile(np.eye(x.shape[1])[-1], c)
            hessian = formulas.softmax_hessian(x, P, precision) + np.outer(intercepts, intercepts)
            self._weight_covariance = np.linalg.inv(hessian)
        self.coef_ = self._weights[:, :-1] @ self._basis.T
        self.intercept_ = self._weights[:, -1] - self.coef_ @ self._mean
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """P(Cⱼ | x) for each query and class, shape (m, c)."""
        x, w = self._whitened(self._read_queries(X)), self._weights
        self._refuse_too_many_probabilities(len(x))
        scores = formulas.linear_scores(x, w)
        if self._weight_covariance is not None:
            for block in row_blocks(len(x), len(w) * w.size):
                scores[block] = formulas.laplace_scores(x[block], w, self._weight_covariance)
        rounding = _SCORE_SLACK + ROUNDING * np.abs(self._mean) @ np.abs(self.coef_).sum(axis=0)
        return formulas.softmax(formulas.equalise_near_ties(scores, rounding))

    def _whitened(self, points: Array) -> Array:
        return np.column_stack([(points - self._mean) @ self._basis, np.ones(len(points))])
