"""Exact nearest-neighbour search: a KD-tree in few dimensions, a scan in many."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from nonparam.base.limits import refuse_too_many_pairs
from nonparam.fast.neighbor_scan import NeighborScan
from nonparam.fast.threads import thread_count
from nonparam.formulas import METRICS
from nonparam.formulas.arrays import Array, Indices, distinct_rows

MAX_NEIGHBORS_VISITED = 10**9
# Past this many dimensions a tree skips too little to pay for itself (chapter 13).
_TREE_DIMENSIONS = 8
_NEIGHBORS_WORTH_A_THREAD = 10_000
_LEAF_SIZE = 24


class NeighborSearch:
    """Holds points, and builds a tree or a scan of them when one is first needed."""

    def __init__(self, points: Array, metric: str = "euclidean") -> None:
        self.points, self.metric = points, metric
        self._trees: dict[int | None, tuple[KDTree, Indices | None]] = {}

    def _tree(self, k: int) -> tuple[KDTree, Indices | None]:
        """A tree for finding k neighbours, and the rows that it holds, if not all.

        A tree cannot split copies of one point, and would visit them all. k of them are enough.
        """
        most = None if self._copy_numbers is None else max(_LEAF_SIZE, 2 ** (k - 1).bit_length())
        if most not in self._trees:
            kept = None if most is None else np.flatnonzero(self._copy_numbers < most)
            points = self.points if kept is None else self.points[kept]
            # Cutting at the midpoint builds in half the time of cutting at the median.
            tree = KDTree(points, _LEAF_SIZE, balanced_tree=False, compact_nodes=False)
            self._trees[most] = tree, kept
        return self._trees[most]

    @cached_property
    def _copy_numbers(self) -> Any:
        """0 for a point's first copy, 1 for its second, and so on. None if copies are rare."""
        n = len(self.points)
        if n < 5000 or np.bincount(distinct_rows(self.points[:: n // 500])[1]).max() < 4:
            return None
        at = distinct_rows(self.points)[1]
        order, numbers = at.argsort(kind="stable"), np.empty(n, dtype=np.intp)
        numbers[order] = np.arange(n) - at[order].searchsorted(at[order])
        return numbers

    @cached_property
    def _scan(self) -> NeighborScan:
        return NeighborScan(self.points, METRICS[self.metric])

    def is_large_share(self, k: int) -> bool:
        """Whether k is so much of the data that a search can skip nothing."""
        return k > 12 + len(self.points) // 16

    def _scans(self, k: int) -> bool:
        return self.points.shape[1] > _TREE_DIMENSIONS or self.is_large_share(k)

    def refuse_too_much(self, m: int, k: int) -> None:
        if m * k > MAX_NEIGHBORS_VISITED:
            raise ValueError(
                f"{k:,} neighbours of {m:,} queries is past the limit of "
                f"{MAX_NEIGHBORS_VISITED:.0e} in all. Use a smaller k, or fewer queries at a time."
            )
        if self._scans(k):
            refuse_too_many_pairs(m, *self.points.shape)

    def nearest(self, x: Array, k: int) -> tuple[Array, Indices]:
        if self._scans(k):
            return self._scan.nearest(x, k)
        workers = thread_count() if len(x) * k >= _NEIGHBORS_WORTH_A_THREAD else 1
        tree, kept = self._tree(k)
        r, rows = tree.query(x, k, p=METRICS[self.metric], workers=workers)
        return r.reshape(-1, k), (rows if kept is None else kept[rows]).reshape(-1, k)


def nearest(x: Array, data: Array, k: int, metric: str = "euclidean") -> tuple[Array, Indices]:
    return NeighborSearch(data, metric).nearest(x, k)
