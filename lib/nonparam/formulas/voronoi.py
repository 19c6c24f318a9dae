"""Voronoi cells in the plane, by half-planes (chapter 11).

A polygon is its corners, anticlockwise, shape (·, 2). ``box`` is (xmin, xmax, ymin, ymax).
"""

import numpy as np

from nonparam.formulas.arrays import Array, Indices
from nonparam.formulas.bandwidth import Search
from nonparam.formulas.neighbors import nearest
from nonparam.formulas.rounding import ROUNDING, distance_slack


def voronoi_cell(i: int, points: Array, box: Array) -> Array:
    """The places in the box that are nearest to point i: cut by one bisector after another."""
    cell = np.column_stack([box[[0, 1, 1, 0]], box[[2, 2, 3, 3]]])
    r = np.linalg.norm(points - points[i], axis=1)
    same_place = r <= distance_slack(points[[i]], points)[0]
    if same_place[:i].any():  # of repeated points, the first gets the cell
        return cell[:0]
    for rival in r.argsort()[same_place.sum() :]:
        # A rival this far away, and so every later one, has its bisector outside the cell.
        if not len(cell) or r[rival] / 2 > np.linalg.norm(cell - points[i], axis=1).max():
            break
        a, b = points[i], points[rival]
        cell = keep_half_plane(cell, (a + b) / 2, (b - a) / r[rival])
    return cell


def keep_half_plane(polygon: Array, through: Array, normal: Array) -> Array:
    """The part of a convex polygon where normalᵀ(x − through) ≤ 0, for a normal of length 1."""
    beyond = (polygon - through) @ normal
    beyond[np.abs(beyond) <= ROUNDING * np.abs(polygon).max(initial=0)] = 0
    corners = []
    for this in range(len(polygon)):
        following = (this + 1) % len(polygon)
        if beyond[this] <= 0:
            corners.append(polygon[this])
        if beyond[this] * beyond[following] < 0:  # this side crosses the line
            share = beyond[this] / (beyond[this] - beyond[following])
            corners.append(polygon[this] + share * (polygon[following] - polygon[this]))
    return np.array(corners) if len(corners) > 2 else polygon[:0]


def all_voronoi_cells(points: Array, box: Array) -> list[Array]:
    return [voronoi_cell(i, points, box) for i in range(len(points))]


def shared_edges(
    cells: list[Array], points: Array, box: Array, search: Search = nearest
) -> tuple[Array, Indices]:
    """The edges between cells, shape (e, 2, 2), and the two points that each separates, (e, 2)."""
    sizes = np.array([len(cell) for cell in cells])
    owners, sites = np.repeat(np.arange(len(cells)), sizes), np.flatnonzero(sizes)
    starts, following = np.concatenate(cells), np.arange(1, sizes.sum() + 1)
    following[sizes.cumsum()[sites] - 1] -= sizes[sites]  # a last corner leads back to the first
    edges = np.stack([starts, starts[following]], axis=1)
    middles, slack = edges.mean(axis=1), 16 * ROUNDING * np.abs(box).max()
    inner = ((box[::2] + slack < middles) & (middles < box[1::2] - slack)).all(axis=1)
    inner &= np.abs(edges[:, 0] - edges[:, 1]).max(axis=1) > slack
    if not inner.any():
        return edges[inner], np.empty((0, 2), dtype=np.intp)
    # The middle of an edge has two nearest points. The cells of both list it, so keep one copy.
    pairs = np.sort(sites[search(middles[inner], points[sites], 2, "euclidean")[1]], axis=1)
    once = pairs[:, 0] == owners[inner]
    return edges[inner][once], pairs[once]
