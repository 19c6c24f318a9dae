"""Voronoi cells by scipy's Qhull. A cell that it gets wrong is made again by the formula."""

from itertools import chain, pairwise

import numpy as np
from scipy.spatial import Voronoi

from nonparam import formulas
from nonparam.fast.neighbors import NeighborSearch
from nonparam.formulas.arrays import Array, Indices, distinct_rows
from nonparam.formulas.rounding import ROUNDING

# Four points this far out, in diameters, make every cell finite and claim none of the box.
_FRAME = np.array([[2, 2], [-2, 2], [2, -2], [-2, -2]])
_NEAREST_RIVALS = 32
MAX_PAIRS_FOR_THIN_CELLS = 4 * 10**8


def all_voronoi_cells(points: Array, box: Array) -> list[Array]:
    rows = np.sort(np.unique(distinct_rows(points)[1], return_index=True)[1])  # no exact repeats
    sites, cells = points[rows], [points[:0]] * len(points)
    found, search = _qhull_cells(sites, box), NeighborSearch(sites)
    for i, cell in _cells_by_formula(_doubtful(found, search, box), search, box).items():
        found[i] = cell
    for row, cell in zip(rows.tolist(), found, strict=True):
        cells[row] = cell
    return cells


def _cells_by_formula(rows: Indices, search: NeighborSearch, box: Array) -> dict[int, Array]:
    """Try each point's nearest rivals first. Farther ones matter only if the cell is long."""
    if not len(rows):
        return {}
    sites = search.points
    r, near = search.nearest(sites[rows], min(_NEAREST_RIVALS, len(sites)))
    cells, long = {}, []
    for i, rivals, reach in zip(rows.tolist(), np.sort(near), r[:, -1], strict=True):
        cells[i] = formulas.voronoi_cell(int(rivals.searchsorted(i)), sites[rivals], box)
        if (np.linalg.norm(cells[i] - sites[i], axis=1) > reach / 2).any():
            long.append(i)
        if len(long) * len(sites) > MAX_PAIRS_FOR_THIN_CELLS:
            raise ValueError(
                f"over {len(long) - 1:,} of these {len(sites):,} points have very thin cells, as "
                "points on one line do. That is past the limit; subsample, or use a smaller box."
            )
    return cells | {i: formulas.voronoi_cell(i, sites, box) for i in long}


def _doubtful(cells: list[Array], search: NeighborSearch, box: Array) -> Indices:
    """Qhull merges points that are very close, next to the box's size. The corners show it.

    A true corner has three nearest points, its own among them; one fewer for each side of the box.
    """
    sites = search.points
    corners, owners = np.concatenate(cells), np.repeat(np.arange(len(cells)), list(map(len, cells)))
    own = np.linalg.norm(corners - sites[owners], axis=1)
    slack = 1024 * ROUNDING * (own + np.abs(sites).max())
    r, near = search.nearest(corners, min(3, len(sites)))
    equally_near = np.sum(np.abs(r - own[:, None]) <= slack[:, None], axis=1)
    sides = np.sum(np.abs(corners[:, [0, 0, 1, 1]] - box) <= slack[:, None], axis=1)
    wrong = (own - r[:, 0] > slack) | (equally_near + sides < 3)
    # Seen from a far corner, close points are about equally near, so the test above is blind.
    spacing = search.nearest(sites, min(2, len(sites)))[0][:, -1]
    blind = spacing[owners] ** 2 <= 1000 * slack * own
    # Where two corners were merged into one, the cells around it each lack a corner.
    around = near[wrong].ravel()
    return np.unique(np.r_[owners[wrong | blind], around, np.flatnonzero(spacing <= slack.max())])


def _qhull_cells(sites: Array, box: Array) -> list[Array]:
    low, high = np.minimum(sites.min(axis=0), box[::2]), np.maximum(sites.max(axis=0), box[1::2])
    centre, diameter = (low + high) / 2, np.linalg.norm(high - low)
    diagram = Voronoi(np.vstack([(sites - centre) / diameter, _FRAME]))
    regions = [diagram.regions[i] for i in diagram.point_region[: len(sites)].tolist()]
    owners = np.repeat(np.arange(len(sites)), list(map(len, regions)))
    corners = diagram.vertices[list(chain(*regions))] * diameter + centre
    x, y = (corners - sites[owners]).T
    corners = corners[np.lexsort([np.arctan2(y, x), owners])]  # anticlockwise around each point
    limits = np.searchsorted(owners, np.arange(len(sites) + 1)).tolist()
    cells = [corners[start:end] for start, end in pairwise(limits)]
    for axis, sign, edge in zip([0, 0, 1, 1], [-1, 1, -1, 1], box, strict=True):
        outward = sign * np.eye(2)[axis]
        for i in np.unique(owners[sign * (corners[:, axis] - edge) > 0]):
            cells[i] = formulas.keep_half_plane(cells[i], np.full(2, edge), outward)
    return cells
