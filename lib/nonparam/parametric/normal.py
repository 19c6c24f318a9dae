"""A normal distribution on a line that costs nothing to create."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from nonparam.base.arguments import finite, positive
from nonparam.formulas import log_normal
from nonparam.formulas.arrays import Array


@dataclass(frozen=True)
class Normal:
    """N(mean, sd²) on a line, with the method names of ``scipy.stats`` (chapters 1 to 3).

    Each method keeps the shape of its argument.

    >>> Normal(0, 2).pdf([0, 2]).round(4)
    array([0.1995, 0.121 ])
    """

    mean: float = 0.0
    sd: float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "mean", finite("mean", self.mean))
        object.__setattr__(self, "sd", positive("sd", self.sd))

    def logpdf(self, x: ArrayLike) -> Array:
        return log_normal(np.asarray(x, dtype=float), self.mean, self.sd)

    def pdf(self, x: ArrayLike) -> Array:
        return np.exp(self.logpdf(x))

    def cdf(self, x: ArrayLike) -> Array:
        return ndtr((np.asarray(x, dtype=float) - self.mean) / self.sd)

    def ppf(self, q: ArrayLike) -> Array:
        return self.mean + self.sd * ndtri(q)

    def rvs(self, size: int, random_state: np.random.Generator) -> Array:
        return random_state.normal(self.mean, self.sd, size)
