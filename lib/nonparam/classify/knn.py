"""The k-nearest-neighbour classifier."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nonparam import fast, formulas
from nonparam.base.arguments import neighbor_count, one_of
from nonparam.base.estimators import Classifier, all_or_nothing
from nonparam.classify.ties import settle_ties
from nonparam.formulas.arrays import Array, Indices, row_blocks

MAX_NEIGHBORS_LISTED = 10**8
_DEFAULT_LARGEST_K = 50


class KNNClassifier(Classifier):
    """The share of the k nearest points that each class holds (chapters 10 and 11)::

        P(Cⱼ | x) = kⱼ / k

    Points tied at the k-th distance share the votes that are left. Tied votes go to the class
    with the nearer point, then to the one with the nearer second point, and so on; the winner's
    probability may be larger in its last bit. If two classes are still tied after the 100 smallest
    distances, the first in ``classes_`` wins.

    Parameters
    ----------
    k : int, from 1 to n
    metric : "euclidean", "manhattan" or "chebyshev"

    Attributes
    ----------
    classes_ : array of shape (c,)

    Examples
    --------
    >>> model = KNNClassifier(k=3).fit([0, 1, 2, 5, 6], ["a", "a", "b", "b", "b"])
    >>> model.predict_proba([0.5]).round(2), model.predict([0.5, 4]).tolist()
    (array([[0.67, 0.33]]), ['a', 'b'])
    >>> model.neighbors([4.75])
    (array([[0.25, 1.25, 2.75]]), array([[3, 4, 2]]))
    >>> model.loo_errors(max_k=3)
    array([0.4, 0.4, 0.6])
    """

    def __init__(self, k: int = 5, metric: str = "euclidean") -> None:
        self.k = k
        self.metric = metric

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the points, shape (n, d) or (n,), and their labels, shape (n,)."""
        points, labels = self._read_labelled(X, y, copy=True)
        self.k_ = neighbor_count("k", self.k, len(points))
        self._voters = fast.Voters(points, labels, one_of("metric", self.metric, formulas.METRICS))
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """kⱼ / k for each query and class, shape (m, c)."""
        x, voters = self._read_queries(X), self._voters
        voters.refuse_too_much(len(x), self.k_)
        if fast.pays_off((len(x) + len(self.classes_)) * len(voters.points)):
            P = voters.knn_posterior(x, self.k_)
        else:
            P = formulas.knn_posterior(x, voters.points, voters.labels, self.k_, voters.metric)
        return settle_ties(P, x, voters)

    def neighbors(self, X: ArrayLike) -> tuple[Array, Indices]:
        """Distances and training rows of each query's k nearest points, both shape (m, k).

        Of points tied at the k-th distance any may be listed; all of them vote.
        """
        x, voters = self._read_queries(X), self._voters
        if len(x) * self.k_ > MAX_NEIGHBORS_LISTED:
            raise ValueError(
                f"{self.k_:,} neighbours of {len(x):,} queries is past the limit of "
                f"{MAX_NEIGHBORS_LISTED:.0e} listed. Ask for fewer queries at a time."
            )
        voters.refuse_too_much(len(x), self.k_)
        if fast.pays_off(len(x) * len(voters.points)):
            return voters.nearest(x, self.k_)
        return formulas.nearest(x, voters.points, self.k_, voters.metric)

    def loo_errors(self, max_k: int | None = None) -> Array:
        """The leave-one-out error on the training data for k = 1, …, ``max_k``, shape (max_k,).

        One search serves every k. By default ``max_k`` is 50, or n − 1 if that is less.
        """
        self._require_fit()
        voters, n = self._voters, len(self._voters.points)
        if max_k is None:
            max_k = max(1, min(_DEFAULT_LARGEST_K, n - 1))
        voters.refuse_too_much(n, neighbor_count("max_k", max_k, n - 1))
        mistakes = np.zeros(max_k)
        for block in row_blocks(n, max_k * len(self.classes_)):
            rows = np.arange(n)[block]
            if fast.pays_off(n * n * max_k * len(self.classes_)):
                answers = voters.left_out_answers(rows, max_k)
            else:
                data, labels = voters.points, voters.labels
                answers = formulas.left_out_answers(rows, data, labels, max_k, voters.metric)
            mistakes += np.sum(answers != voters.labels[block, None], axis=0)
        return mistakes / n
