"""The kNN vote from a search of the nearest few points, widened only where there are ties.

Points at the same distance from a query form a *ring*.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from nonparam import formulas
from nonparam.fast.neighbors import NeighborSearch
from nonparam.fast.threads import in_threads
from nonparam.formulas.arrays import Array, Indices, Mask, distinct_rows, row_blocks
from nonparam.formulas.rounding import distance_slack
from nonparam.formulas.votes import MOST_DISTANCES_FOR_A_TIE

# Takes queries' rows, and the r, members and slack of formulas.still_tied. Says which are done.
Settle = Callable[[Indices, Array, Array, Array], Mask]


class Voters(NeighborSearch):
    """Labelled points. Where a method takes ``own``, each query is a training point of that class,
    to be left out."""

    def __init__(self, points: Array, labels: Indices, metric: str = "euclidean") -> None:
        super().__init__(points, metric)
        self.labels, self._c = labels, int(labels.max()) + 1

    def knn_posterior(self, x: Array, k: int) -> Array:
        votes = np.empty((len(x), self._c), order="F")
        if self.is_large_share(k) or k == len(self.points):
            blocks = row_blocks(len(x), len(self.points), 2**17)
            votes[:] = np.concatenate(in_threads(lambda rows: self._in_ball(x[rows], k), blocks))
        else:
            for block in row_blocks(len(x), k + self._c):
                votes[block] = self._among_nearest(x[block], k)
        tied = np.flatnonzero(votes.sum(axis=1) != k)
        votes[tied] = self._shared_votes(x[tied], np.array([k]))[:, 0]
        return votes / k

    def _in_ball(self, x: Array, k: int) -> Indices:
        """Each class's points within r_k. With a tie they add up to more than k."""
        points, class_starts = self._by_class
        r = cdist(x, points, "minkowski", p=formulas.METRICS[self.metric])
        r_k = np.partition(r, k - 1, axis=1)[:, [k - 1]]
        inside = r <= r_k + distance_slack(x, points, r_k)
        return np.add.reduceat(inside, class_starts, axis=1, dtype=np.int32)

    def _among_nearest(self, x: Array, k: int) -> Indices:
        """Each class's points among the nearest k, or 0 for all if the k-th is tied."""
        (r, rows), m = self.nearest(x, k + 1), len(x)
        cells = self.labels[rows[:, :k]] * m + np.arange(m)[:, None]
        votes = np.bincount(cells.ravel(), minlength=self._c * m).reshape(-1, m).T
        return votes * (r[:, [k]] - r[:, [k - 1]] > distance_slack(x, self.points, r[:, [k]]))

    def nearer_class(self, tied: Mask, x: Array, own: Indices | None = None) -> Indices:
        tied = tied.copy()

        def settle(rows: Indices, r: Array, members: Array, slack: Array) -> Mask:
            tied[rows] = formulas.still_tied(tied[rows], r, members, slack)
            rings = np.sum(np.diff(r, axis=1) > slack, axis=1)
            return (tied[rows].sum(axis=1) == 1) | (rings >= MOST_DISTANCES_FOR_A_TIE)

        self._look_outwards(x, 2, settle, own)
        return tied.argmax(axis=1)

    def left_out_answers(self, rows: Indices, max_k: int) -> Indices:
        x, own = self.points[rows], self.labels[rows]
        votes = self._shared_votes(x, np.arange(1, max_k + 1), own)
        tied = formulas.leaders(np.asfortranarray(votes.reshape(-1, self._c)))
        answers, undecided = tied.argmax(axis=1), np.flatnonzero(tied.sum(axis=1) > 1)
        queries = undecided // max_k
        answers[undecided] = self.nearer_class(tied[undecided], x[queries], own[queries])
        return answers.reshape(len(rows), max_k)

    def _shared_votes(self, x: Array, ks: Indices, own: Indices | None = None) -> Array:
        """Each class's votes for each of the rising ``ks``, shape (m, len(ks), c)."""
        votes = np.empty((len(x), len(ks), self._c))

        def settle(rows: Indices, r: Array, members: Array, slack: Array) -> Mask:
            votes[rows], complete = _votes_by_rings(members, np.diff(r, axis=1) > slack, ks)
            return complete

        self._look_outwards(x, int(ks[-1]) + 2, settle, own)
        return votes

    @cached_property
    def _by_class(self) -> tuple[Array, Indices]:
        order = np.argsort(self.labels, kind="stable")
        return self.points[order], self.labels[order].searchsorted(np.arange(self._c))

    @cached_property
    def _one_hot(self) -> csr_array:
        """Sparse, since there may be as many classes as points."""
        n = len(self.labels)
        return csr_array((np.ones(n), self.labels, np.arange(n + 1)))

    @cached_property
    def _places(self) -> tuple[NeighborSearch, csr_array]:
        """Copies of a point as one place with counts, so that a crowded ring stays cheap."""
        places, at = distinct_rows(self.points)
        return NeighborSearch(places, self.metric), csr_array((np.ones(len(at)), (at, self.labels)))

    def _look_outwards(self, x: Array, width: int, settle: Settle, own: Indices | None) -> None:
        """Show ``settle`` ever more neighbours of the queries that it has not settled."""
        pending, is_first = np.arange(len(x)), True
        while len(pending):
            # Merging the copies takes a sort of all the data, which one look often makes needless.
            search, counts = (self, self._one_hot) if is_first and own is None else self._places
            unsettled, n = [], len(search.points)
            for block in row_blocks(len(pending), width * self._c):
                rows = pending[block]
                r, near = search.nearest(x[rows], min(width + 1, n))
                if width >= n:
                    r = np.column_stack([r, np.full(len(r), np.inf)])
                near = near[:, :width]
                members = counts[near.ravel()].toarray().reshape(*near.shape, self._c)
                if own is not None:
                    members[np.arange(len(rows)), 0, own[rows]] -= 1
                done = settle(rows, r, members, distance_slack(x[rows], self.points, r[:, :-1]))
                unsettled.append(rows[~done & (width < n)])
            pending, width, is_first = np.concatenate(unsettled), 2 * width, False


def _votes_by_rings(members: Array, ends_ring: Mask, ks: Indices) -> tuple[Array, Mask]:
    """The votes for many k at once, and whether each query's last ring was seen whole."""
    (m, w), c = ends_ring.shape, members.shape[2]
    totals = np.zeros((m, w + 1, c))  # the points of each class in the first 0, 1, … w places
    np.cumsum(members, axis=1, out=totals[:, 1:])
    sizes, row, place = totals @ np.ones(c), np.arange(m)[:, None], np.arange(w + 1)
    if ends_ring.all() and (sizes[:, 1:] == place[:-1]).all():
        return totals[:, ks + 1], ends_ring[:, 0]  # no ties, and the left-out point comes first
    # The first place at which the total reaches k. Lifting each row above the one before keeps the
    # whole table sorted, so that one search serves all the rows.
    lift = row * (sizes.max() + 1)
    reached = np.searchsorted((sizes + lift).ravel(), ks + lift) - row * (w + 1)
    is_end = np.column_stack([np.ones(m, dtype=bool), ends_ring])
    before = np.maximum.accumulate(np.where(is_end, place, 0), axis=1)[row, reached - 1]
    after = np.minimum.accumulate(np.where(is_end, place, w + 1)[:, ::-1], axis=1)[row, w - reached]
    inner, outer = before + row * (w + 1), after.clip(max=w) + row * (w + 1)
    share = (ks - sizes.take(inner)) / (sizes.take(outer) - sizes.take(inner))
    inside, with_ring = (totals.reshape(-1, c).take(at, axis=0) for at in (inner, outer))
    return inside + (with_ring - inside) * share[:, :, None], after[:, -1] <= w
