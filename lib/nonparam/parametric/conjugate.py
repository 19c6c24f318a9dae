"""Bayesian estimation of a Gaussian's mean when its standard deviation is known."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nonparam.base.arguments import finite, positive
from nonparam.base.tables import read_line
from nonparam.formulas import posterior_of_mean
from nonparam.parametric.normal import Normal


@dataclass(frozen=True)
class MeanEstimate:
    """What ``bayesian_mean`` has learnt (chapter 3).

    ``posterior`` is p(μ | D) = N(μₙ, σₙ²), and ``map`` is its peak. ``predictive`` is
    p(x | D) = N(μₙ, σ² + σₙ²), and ``plug_in`` is N(μₙ, σ²), which forgets the doubt about μ.

    >>> bayesian_mean([2], sd=1, prior_mean=0, prior_sd=1).plug_in
    Normal(mean=1.0, sd=1.0)
    """

    map: float
    posterior: Normal
    predictive: Normal
    plug_in: Normal


def bayesian_mean(X: ArrayLike, sd: float, prior_mean: float, prior_sd: float) -> MeanEstimate:
    """Update the prior N(μ₀, σ₀²) on a mean with n points of known spread σ (chapter 3)::

        1/σₙ² = n/σ² + 1/σ₀²        μₙ = σₙ² · (n x̄ / σ² + μ₀ / σ₀²)

    ``X`` has shape (n,). With no points the posterior is the prior.

    >>> estimate = bayesian_mean([0.7, 0.8, 0.9], sd=0.3, prior_mean=0, prior_sd=0.3)
    >>> round(estimate.map, 3), round(estimate.posterior.sd, 3)
    (0.6, 0.15)
    """
    sd, prior_sd = positive("sd", sd), positive("prior_sd", prior_sd)
    data = read_line(X) if np.size(X) else np.empty(0)
    mean, spread = map(
        float, posterior_of_mean(data, sd, finite("prior_mean", prior_mean), prior_sd)
    )
    return MeanEstimate(
        map=mean,
        posterior=Normal(mean, spread),
        predictive=Normal(mean, math.hypot(sd, spread)),
        plug_in=Normal(mean, sd),
    )
