"""Softmax regression: a model of the posterior itself."""

import math
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import helmert, inv

from nonparam._arguments import one_of, positive
from nonparam._base import Classifier, all_or_nothing, posterior
from nonparam._blocks import row_blocks
from nonparam._rounding import ROUNDING
from nonparam._types import Array
from nonparam.parametric.ellipsoid import mean_and_scatter, refuse_unworkable
from nonparam.parametric.gda import ESTIMATES
from nonparam.parametric.softmax_fit import SoftmaxLoss, whitening
from nonparam.parametric.wild_values import refuse_unfittable, tame_rows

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
        strength = positive("prior_strength", self.prior_strength) * (estimate != "ml")
        points, labels = self._read_labelled(X, y)
        refuse_unworkable(points)
        c, d = len(self.classes_), points.shape[1]
        if c < 2:
            raise ValueError(f"y holds one class, {self.classes_[0]}; softmax needs at least two")
        if estimate == "bayes" and (c - 1) * (d + 1) > MAX_LAPLACE_WEIGHTS:
            raise ValueError(
                f"{(c - 1) * (d + 1):,} weights is past the limit of {MAX_LAPLACE_WEIGHTS:,} for "
                'estimate="bayes". Use estimate="map", or fewer features.'
            )

        # One wild value would set the scale of everything, so the start ignores such rows.
        tame = tame_rows(points)
        self._mean, scatter = mean_and_scatter(points if tame.all() else points[tame])
        self._basis = whitening(scatter, tame.sum(), self._mean, strength)
        # Adding one vector to every wⱼ changes nothing, so only c − 1 contrasts are free.
        self._contrasts = helmert(c).T
        penalty = np.append(strength * np.sum(self._basis**2, axis=0), 0) if strength else 0.0
        loss = SoftmaxLoss(self._design(points), labels, self._contrasts, penalty)
        free = np.zeros((c - 1, loss.design.shape[1]))
        if not tame.all():
            start = replace(loss, design=loss.design[tame], labels=labels[tame]).minimise(free)
            if c > 2:  # two classes have one boundary, which such a row simply pins
                guesses = (self._contrasts @ start @ loss.design.T).argmax(axis=0)
                refuse_unfittable(points, misfits=guesses != labels)
            free = min(free, start, key=loss.value)
        free = loss.minimise(free)
        self._weights = self._contrasts @ free
        self._weight_covariance: Array | None = None
        if estimate == "bayes":
            self._weight_covariance = inv(loss.hessian(free))
        self.coef_ = self._weights[:, :-1] @ self._basis.T
        self.intercept_ = self._weights[:, -1] - self.coef_ @ self._mean
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """P(Cⱼ | x) for each query and class, shape (m, c)."""
        queries = self._read_queries(X)
        refuse_unworkable(queries, allow_tiny=True)
        design = self._design(queries)
        scores = self._weights @ design.T
        if self._weight_covariance is not None:
            for block in row_blocks(len(design), len(scores) * self._weights.size):
                scores[:, block] = self._moderated(
                    scores[:, block], design[block], self._weight_covariance
                )
        rounding = ROUNDING * np.abs(self._mean) @ np.abs(self.coef_).sum(axis=0)
        return posterior(scores, _SCORE_SLACK + rounding)

    def _design(self, points: Array) -> Array:
        return np.column_stack([(points - self._mean) @ self._basis, np.ones(len(points))])

    def _moderated(self, scores: Array, design: Array, weight_covariance: Array) -> Array:
        """log of 1 / Σₗ exp(aₗ − aⱼ), with each difference shrunk by its own uncertainty."""
        (m, width), free = design.shape, len(scores) - 1
        by_feature = weight_covariance.reshape(free, width, -1).transpose(1, 0, 2)
        half = (design @ by_feature.reshape(width, -1)).reshape(m, free, free, width)
        covariance = self._contrasts @ np.einsum("mabj,mj->mab", half, design) @ self._contrasts.T
        own = np.einsum("mii->mi", covariance)
        variance = np.maximum(own[:, :, None] + own[:, None, :] - 2 * covariance, 0)
        gaps = (scores.T[:, None, :] - scores.T[:, :, None]) / np.sqrt(1 + math.pi / 8 * variance)
        return -np.logaddexp.reduce(gaps, axis=2).T
