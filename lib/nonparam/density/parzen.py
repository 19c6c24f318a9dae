"""The Parzen window estimate of a density."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nonparam import fast, formulas
from nonparam.base.estimators import Density, all_or_nothing
from nonparam.base.limits import refuse_too_many_pairs
from nonparam.density.bandwidth import choose_density_bandwidth
from nonparam.density.bounds import read_bounds, refuse_too_wide, within
from nonparam.density.kernels import KernelArgument, read_kernel
from nonparam.formulas.arrays import Array, Seed
from nonparam.formulas.sampling import KERNEL_DRAWS


class ParzenDensity(Density):
    """The average of one window on each point (chapters 6 and 7)::

        p(x) = 1 / (n h^d) · Σᵢ φ((x − xᵢ) / h)

    Parameters
    ----------
    h : float, one for each feature, "silverman", "loo" or "lscv"
        The window's size in the data's own units: the standard deviation of the Gaussian, the
        side of the box, the diameter of the other kernels. For the first two rules see
        ``silverman_bandwidth`` and ``loo_bandwidth``. ``"lscv"``, on a line, minimises the
        leave-one-out estimate of ∫ (p̂ − p)². In several dimensions a rule chooses one factor, and
        each feature's h is that factor times its spread, so the features' units do not matter.
    kernel : "gaussian", "box", "epanechnikov", "triangular" or "biweight", or a function
        Your own φ takes u, shape (m, d), and returns φ(u), shape (m,). It needs a number for h.
        It is used as given, so make it integrate to 1. If it jumps, as a box does, rounding decides
        whether a point exactly on the jump is inside; the built-in box always takes it in.
    candidates : sequence of float, optional
        With ``h="loo"``, the only values to try. Each is one h for all the features.
    bounds : (low, high), optional
        On a line, the limits that values cannot pass, such as ``(0, None)`` for a length. What
        would leak past a bound is reflected back. The rules choose h as they do without bounds.

    Attributes
    ----------
    h_ : float, or array of shape (d,) when the features have their own
        The h in use.
    points_ : array of shape (n, d)

    Examples
    --------
    >>> ParzenDensity(h=2, kernel="box").fit([0, 0.5, 4]).pdf([0, 2, 5]).round(3)
    array([0.333, 0.   , 0.167])
    >>> positive = ParzenDensity(h=1, bounds=(0, None)).fit([0])
    >>> positive.pdf([-0.1, 0, 1]).round(3), positive.cdf([1]).round(3)
    (array([0.   , 0.798, 0.484]), array([0.683]))
    >>> import numpy as np
    >>> laplace = lambda u: np.prod(np.exp(-np.abs(u)) / 2, axis=-1)
    >>> ParzenDensity(h=1, kernel=laplace).fit([0]).pdf([0, 1]).round(3)
    array([0.5  , 0.184])
    """

    def __init__(
        self,
        h: ArrayLike | str = "silverman",
        kernel: KernelArgument = "gaussian",
        candidates: ArrayLike | None = None,
        bounds: tuple[float | None, float | None] | None = None,
    ) -> None:
        self.h = h
        self.kernel = kernel
        self.candidates = candidates
        self.bounds = bounds

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Keep the points, shape (n, d) or (n,), and settle h."""
        self.kernel_ = read_kernel(self.kernel)
        self.points_ = self._read_training(X, copy=True)
        self._bounds = read_bounds(self.bounds, self.points_)
        self.h_ = choose_density_bandwidth(self.h, self.points_, self.kernel_, self.candidates)
        if self._bounds:
            refuse_too_wide(float(self.h_), *self._bounds)
        return self

    def score_samples(self, X: ArrayLike) -> Array:
        """log p(x) for each query, shape (m,); −inf where no window reaches."""
        x = self._read_queries(X)
        if not self._bounds:
            return self._log_density(x)
        inside, logs = within(x[:, 0], *self._bounds), np.full(len(x), -np.inf)
        logs[inside] = formulas.log_reflected_density(
            x[inside, 0], self._log_density, *self._bounds, self._reach
        )
        return logs

    def _log_density(self, x: Array) -> Array:
        data, h, kernel = self.points_, self.h_, self.kernel_
        refuse_too_many_pairs(len(x), *data.shape)
        density = (fast if fast.pays_off(len(x) * len(data)) else formulas).log_parzen_density
        if isinstance(h, float):
            return density(x, data, h, kernel)
        return formulas.log_parzen_density_by_feature(x, data, h, kernel, density)

    def cdf(self, X: ArrayLike) -> Array:
        """On a line: the area to the left of each query, shape (m,)."""
        x = self._read_line(X, "cdf")
        self._require_listed_kernel("cdf")
        if not self._bounds:
            return self._cdf(x)
        low, high = self._bounds
        areas = formulas.reflected_cdf(x.clip(low, high), self._cdf, low, high, self._reach)
        return np.select([x <= low, x >= high], [0, 1], areas.clip(0, 1))

    def _cdf(self, x: Array) -> Array:
        data = self.points_[:, 0]
        refuse_too_many_pairs(len(x), len(data), 1)
        using = fast if fast.pays_off(len(x) * len(data)) else formulas
        return using.parzen_cdf(x, data, float(self.h_), self.kernel_)

    def sample(self, n: int = 1, seed: Seed | None = None) -> Array:
        """n new points from the estimate, shape (n, d). The same seed gives the same points."""
        rng = self._read_draws(n, seed)
        self._require_listed_kernel("sample")
        draws = formulas.draw_parzen(n, self.points_, self.h_, self.kernel_, rng)
        return formulas.fold_inside(draws, *self._bounds) if self._bounds else draws

    @property
    def _reach(self) -> float:
        return float(self.h_) * self.kernel_.reach

    def _require_listed_kernel(self, method: str) -> None:
        if self.kernel_.log_phi not in KERNEL_DRAWS:
            raise ValueError(
                f"a kernel of your own has no {method}; use one of {', '.join(formulas.KERNELS)}"
            )
