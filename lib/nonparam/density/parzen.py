"""The Parzen window estimate of a density."""

from typing import Self

from numpy.typing import ArrayLike

from nonparam import fast, formulas
from nonparam.base.estimators import Density, all_or_nothing
from nonparam.base.limits import refuse_too_many_pairs
from nonparam.density.bandwidth import choose_bandwidth
from nonparam.density.kernels import KernelArgument, read_kernel
from nonparam.formulas.arrays import Array


class ParzenDensity(Density):
    """The average of one window on each point (chapters 6 and 7)::

        p(x) = 1 / (n h^d) · Σᵢ φ((x − xᵢ) / h)

    Parameters
    ----------
    h : float, "silverman" or "loo"
        The window's size in the data's own units: the standard deviation of the Gaussian, the
        side of the box, the diameter of the other kernels. For the two rules see
        ``silverman_bandwidth`` and ``loo_bandwidth``.
    kernel : "gaussian", "box", "epanechnikov", "triangular" or "biweight", or a function
        Your own φ takes u, shape (m, d), and returns φ(u), shape (m,). It needs a number for h.
        It is used as given, so make it integrate to 1. If it jumps, as a box does, rounding decides
        whether a point exactly on the jump is inside; the built-in box always takes it in.
    candidates : sequence of float, optional
        With ``h="loo"``, the only values to try.

    Attributes
    ----------
    h_ : float
        The h in use.
    points_ : array of shape (n, d)

    Examples
    --------
    >>> ParzenDensity(h=2, kernel="box").fit([0, 0.5, 4]).pdf([0, 2, 5]).round(3)
    array([0.333, 0.   , 0.167])
    >>> import numpy as np
    >>> laplace = lambda u: np.prod(np.exp(-np.abs(u)) / 2, axis=-1)
    >>> ParzenDensity(h=1, kernel=laplace).fit([0]).pdf([0, 1]).round(3)
    array([0.5  , 0.184])
    """

    def __init__(
        self,
        h: float | str = "silverman",
        kernel: KernelArgument = "gaussian",
        candidates: ArrayLike | None = None,
    ) -> None:
        self.h = h
        self.kernel = kernel
        self.candidates = candidates

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Keep the points, shape (n, d) or (n,), and settle h."""
        self.kernel_ = read_kernel(self.kernel)
        self.points_ = self._read_training(X, copy=True)
        self.h_ = choose_bandwidth(self.h, [self.points_], self.kernel_, self.candidates)
        return self

    def score_samples(self, X: ArrayLike) -> Array:
        """log p(x) for each query, shape (m,); −inf where no window reaches."""
        x, data = self._read_queries(X), self.points_
        refuse_too_many_pairs(len(x), *data.shape)
        using = fast if fast.pays_off(len(x) * len(data)) else formulas
        return using.log_parzen_density(x, data, self.h_, self.kernel_)
