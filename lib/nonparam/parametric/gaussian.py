"""One Gaussian, fitted by maximum likelihood."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nonparam import fast, formulas
from nonparam.base.arguments import numbers
from nonparam.base.estimators import Density, all_or_nothing
from nonparam.base.limits import refuse_too_many_features
from nonparam.base.tables import read_line
from nonparam.formulas.arrays import Array, Seed


class GaussianDensity(Density):
    """The Gaussian under which the data is most probable (chapter 2)::

        μ = 1/n · Σᵢ xᵢ        Σ = 1/n · Σᵢ (xᵢ − μ)(xᵢ − μ)ᵀ

    Attributes
    ----------
    mean_ : array of shape (d,)
    covariance_ : array of shape (d, d)
        The ML estimate, which divides by n.
    unbiased_covariance_ : array of shape (d, d)
        The same sum divided by n − 1.

    Examples
    --------
    >>> model = GaussianDensity().fit([1, 2, 3, 6])
    >>> model.mean_, model.covariance_, model.unbiased_covariance_.round(2)
    (array([3.]), array([[3.5]]), array([[4.67]]))
    """

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Estimate the mean and covariance of the points, shape (n, d) or (n,)."""
        points = self._read_training(X)
        refuse_too_many_features(points)
        n, d = points.shape
        self.mean_, self.covariance_ = formulas.ml_gaussian(points)
        if n <= d or formulas.is_singular(self.covariance_, self.mean_):
            raise ValueError(
                f"the covariance of X is singular (n_samples={n}, n_features={d}): a feature is "
                "constant or a combination of others, or there are no more points than features. "
                "Drop such features, or collect more points."
            )
        self.unbiased_covariance_ = self.covariance_ * n / (n - 1)
        self._factored = formulas.factorise(self.covariance_)
        return self

    def score_samples(self, X: ArrayLike) -> Array:
        """log N(x | μ, Σ) for each query, shape (m,)."""
        return formulas.log_gaussian(self._read_queries(X), self.mean_, self._factored)

    def cdf(self, X: ArrayLike) -> Array:
        """On a line: the probability of a value up to each query, shape (m,)."""
        u = (self._read_line(X, "cdf") - self.mean_) / np.sqrt(self.covariance_[0])
        return (fast if fast.pays_off(len(u)) else formulas).normal_cdf(u)

    def sample(self, n: int = 1, seed: Seed | None = None) -> Array:
        """n new points from the estimate, shape (n, d). The same seed gives the same points."""
        rng = self._read_draws(n, seed)
        return formulas.draw_gaussian(n, self.mean_, self.covariance_, rng)


def gaussian_log_likelihood(X: ArrayLike, mean: ArrayLike, sd: ArrayLike) -> Array:
    """ℓ(μ, σ) = Σᵢ log N(xᵢ | μ, σ²) for n points on a line (chapter 2).

    ``mean`` and ``sd`` broadcast against each other, so one call gives a whole surface.

    >>> gaussian_log_likelihood([-1, 1], mean=[0, 1], sd=1).round(3)
    array([-2.838, -3.838])
    """
    points, means, sds = read_line(X), numbers("mean", mean), numbers("sd", sd)
    if (sds <= 0).any():
        raise ValueError(f"sd must be positive, got {sd!r}")
    return formulas.normal_log_likelihood(points, means, sds)
