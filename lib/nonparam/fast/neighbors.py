"""Exact nearest-neighbour search: a KD-tree in few dimensions, a scan in many."""

from functools import cached_property

from scipy.spatial import KDTree

from nonparam.base.limits import refuse_too_many_pairs
from nonparam.fast.neighbor_scan import NeighborScan
from nonparam.fast.threads import thread_count
from nonparam.formulas import METRICS
from nonparam.formulas.arrays import Array, Indices

MAX_NEIGHBORS_VISITED = 10**9
# Past this many dimensions a tree skips too little to pay for itself (chapter 13).
_TREE_DIMENSIONS = 8
_NEIGHBORS_WORTH_A_THREAD = 10_000


class NeighborSearch:
    """Holds points, and builds a tree or a scan of them when one is first needed."""

    def __init__(self, points: Array, metric: str = "euclidean") -> None:
        self.points, self.metric = points, metric

    @cached_property
    def _tree(self) -> KDTree:
        # Cutting at the midpoint builds in half the time of cutting at the median.
        return KDTree(self.points, leafsize=24, balanced_tree=False, compact_nodes=False)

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
        r, rows = self._tree.query(x, k, p=METRICS[self.metric], workers=workers)
        return r.reshape(-1, k), rows.reshape(-1, k)


def nearest(x: Array, data: Array, k: int, metric: str = "euclidean") -> tuple[Array, Indices]:
    return NeighborSearch(data, metric).nearest(x, k)
