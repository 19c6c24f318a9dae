"""The Voronoi cells of the sandbox's points, all at once and on numpy alone."""

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array, Indices
from nonparam.formulas.polygons import Polygons, beyond_bisectors
from nonparam.sandbox.plane_nearby import nearby_distances

NEAREST_RIVALS = 6
MOST_ROUNDS = 40


def voronoi_cells(points: Array, box: Array) -> list[Array]:
    """What ``formulas.all_voronoi_cells`` gives, for points that are all different.

    Cut each cell by its point's nearest rivals. Then, as long as another point is nearer to one of
    its corners, cut it by that point.
    """
    n, axes, frame = len(points), points.T.copy(), box[[[0, 1, 1, 0], [2, 2, 3, 3]]]
    cells = Polygons(np.tile(frame, n), np.repeat(np.arange(n), 4))
    first_rivals = _nearest_others(points, min(NEAREST_RIVALS, n - 1))
    reach = np.linalg.norm(points[first_rivals] - points[:, None], axis=2).max(axis=1, initial=0)
    for rivals in first_rivals.T:
        cells = cells.cut(beyond_bisectors(cells, axes, rivals[cells.owners]))
    finished = []
    for _ in range(MOST_ROUNDS):
        # The other points are beyond the reach, so they cannot cut off a corner within half of it.
        own = np.hypot(*(cells.corners - axes[:, cells.owners]))
        in_doubt = cells.where(own > reach[cells.owners] / 2)
        nearest = _nearest(in_doubt.corners.T, points)
        is_cut_off, rivals = beyond_bisectors(in_doubt, axes, nearest) > 0, np.full(n, -1)
        rivals[in_doubt.owners[is_cut_off]] = nearest[is_cut_off]
        is_open = rivals[cells.owners] >= 0
        finished.append(cells.where(~is_open))
        cells = cells.where(is_open)
        if not is_open.any():
            break
        cells = cells.cut(beyond_bisectors(cells, axes, rivals[cells.owners]))

    corners, owners = (np.concatenate(parts, axis=-1) for parts in zip(*finished, strict=True))
    ends = np.bincount(owners, minlength=n).cumsum()
    found = np.split(corners.T[owners.argsort(kind="stable")], ends[:-1])
    for i in np.unique(cells.owners):  # one with very many sides, as in the middle of a ring
        found[i] = formulas.voronoi_cell(i, points, box)
    return found


def _nearest_others(points: Array, k: int) -> Indices:
    found = np.empty((len(points), k), dtype=np.intp)
    for rows, near, r in nearby_distances(points, points, k, own=np.arange(len(points))):
        found[rows] = near[r.argsort(axis=1)[:, :k]]
    return found


def _nearest(x: Array, points: Array) -> Indices:
    found = np.empty(len(x), dtype=np.intp)
    for rows, near, r in nearby_distances(x, points, 1):
        found[rows] = near[r.argmin(axis=1)]
    return found
