"""A classification problem whose densities are known, so that its errors can be computed."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from nonparam import formulas
from nonparam.base.arguments import generator, probabilities, whole
from nonparam.base.tables import read_line, read_points
from nonparam.formulas.arrays import Array, Indices, Seed
from nonparam.theory.bounds import knn_risk
from nonparam.theory.mixture import Distribution, Mixture, sample_size

_TAIL = 10.0 ** -np.arange(2, 14)
_LEVELS = np.concatenate([[0], _TAIL, np.linspace(0.05, 0.95, 19), 1 - _TAIL, [1]])


class Problem:
    """Classes 0, 1, … with known densities p(x | Cⱼ) and priors P(Cⱼ) (chapters 1, 12 and 13).

    The classes differ along the first feature. Any further feature is N(0, 1) noise, which
    changes neither the Bayes error nor the limits, only how soon they are reached.

    Parameters
    ----------
    densities : sequence of ``Normal``, ``Mixture`` or frozen ``scipy.stats`` distributions
    priors : sequence of probabilities, equal by default
    d : int
        The number of features.

    Examples
    --------
    >>> from scipy.stats import uniform
    >>> problem = Problem([uniform(0, 2), uniform(1, 2)])
    >>> round(problem.bayes_error(), 6), round(problem.knn_limit(1), 6)
    (0.25, 0.25)
    >>> problem.posterior([0.5, 1.5])
    array([[1. , 0. ],
           [0.5, 0.5]])
    """

    def __init__(
        self,
        densities: Sequence[Distribution | Mixture],
        priors: ArrayLike | None = None,
        d: int = 1,
    ) -> None:
        self.classes, self.d = len(densities), whole("d", d)
        if self.classes < 2:
            raise ValueError(f"densities must hold two classes or more, got {self.classes}")
        equal = np.full(self.classes, 1 / self.classes)
        self.priors = equal if priors is None else probabilities("priors", priors, self.classes)
        self._overall = Mixture(self.priors, densities)

    def __repr__(self) -> str:
        return f"Problem({self._overall.components}, priors={self.priors.tolist()}, d={self.d})"

    def sample(self, n: int, seed: Seed) -> tuple[Array, Indices]:
        """n independent points, shape (n, d), and their classes, shape (n,)."""
        n, rng = sample_size("n", n, self.d), generator(seed)
        X = np.empty((n, self.d))
        X[:, 0], y = self._overall.draw(n, rng)
        X[:, 1:] = rng.standard_normal((n, self.d - 1))
        return X, y

    def joint(self, x: ArrayLike) -> Array:
        """p(x | Cⱼ) P(Cⱼ) at m places along the first feature, shape (m, c)."""
        return self._joint(read_line(x))

    def posterior(self, X: ArrayLike) -> Array:
        """P(Cⱼ | x) for points of shape (m, d), shape (m, c). Off every support, the priors."""
        points = read_points(X)
        if points.shape[1] != self.d:
            raise ValueError(f"X has {points.shape[1]} features, but the problem has d={self.d}")
        with np.errstate(divide="ignore", over="ignore"):
            logs = np.transpose([part.logpdf(points[:, 0]) for part in self._overall.components])
        return formulas.bayes_rule(logs.clip(max=1e300), self.priors)  # a density may be +inf

    def bayes_error(self) -> float:
        """P* = E[1 − maxⱼ P(Cⱼ | x)], the least error that any classifier can have."""
        return formulas.average_risk(formulas.bayes_risk, self._joint, self._cuts)

    def knn_limit(self, k: int = 1) -> float:
        """The error of k-NN as n → ∞: the average of ``knn_risk`` over x."""
        return formulas.average_risk(lambda q: knn_risk(q, k), self._joint, self._cuts)

    def _joint(self, x: Array) -> Array:
        return np.exp(self._overall.log_parts(x)).T

    @cached_property
    def _cuts(self) -> Array:
        landmarks = self._overall.landmarks(_LEVELS)
        cuts = np.unique(landmarks[np.isfinite(landmarks)])
        mass = (
            formulas.average_risk(lambda q: np.ones(len(q)), self._joint, cuts) if len(cuts) else 0
        )
        if abs(mass - 1) > 1e-6:
            raise ValueError(
                f"the densities integrate to {mass:.7g} instead of 1. Check their parameters; a "
                "density that is too sharply infinite cannot be integrated."
            )
        return cuts
