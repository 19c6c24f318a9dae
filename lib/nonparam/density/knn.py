"""The k-nearest-neighbour estimate of a density."""

from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nonparam import fast, formulas
from nonparam.base.arguments import neighbor_count
from nonparam.base.estimators import Density, all_or_nothing
from nonparam.formulas.arrays import Array, row_blocks
from nonparam.formulas.rounding import distance_slack


class KNNDensity(Density):
    """Grow a ball around x until it holds k points, then divide by its volume (chapter 8)::

        p(x) = k / (n · c_d · r_k(x)^d)

    Here r_k(x) is the Euclidean distance to the k-th nearest point and c_d the volume of the
    unit ball. The estimate is +inf wherever k points coincide with the query. Its integral
    diverges, so it is not a true density, and ``score`` is no way to choose k.

    Parameters
    ----------
    k : int, from 1 to n

    Examples
    --------
    >>> KNNDensity(k=2).fit([0, 1, 3, 7]).pdf([0, 2]).round(3)
    array([0.25, 0.25])
    """

    def __init__(self, k: int = 5) -> None:
        self.k = k

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Keep the points, shape (n, d) or (n,)."""
        points = self._read_training(X, copy=True)
        self.k_ = neighbor_count("k", self.k, len(points))
        self._search = fast.NeighborSearch(points)
        return self

    def radius(self, X: ArrayLike) -> Array:
        """r_k(x) for each query, shape (m,)."""
        x, data = self._read_queries(X), self._search.points
        self._search.refuse_too_much(len(x), self.k_)
        r_k = np.empty(len(x))
        large = fast.pays_off(len(x) * len(data))
        nearest = self._search.nearest if large else partial(formulas.nearest, data=data)
        for block in row_blocks(len(x), self.k_):
            r_k[block] = nearest(x[block], k=self.k_)[0][:, -1]
        return np.where(r_k > distance_slack(x, data)[:, 0], r_k, 0)

    def score_samples(self, X: ArrayLike) -> Array:
        """log p(x) for each query, shape (m,)."""
        return formulas.log_knn_density(self.radius(X), self.k_, *self._search.points.shape)
