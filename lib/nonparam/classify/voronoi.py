"""Voronoi cells in the plane, and the 1-NN boundary that is made of their edges."""

import numpy as np
from numpy.typing import ArrayLike

from nonparam import fast, formulas
from nonparam.base.arguments import numbers
from nonparam.base.labels import read_labels
from nonparam.base.tables import read_points
from nonparam.classify.knn import KNNClassifier
from nonparam.formulas.arrays import Array, Indices

MAX_POINTS = 10**6
# Cutting one cell takes as long as measuring about this many distances.
_WORK_FOR_A_CELL = 1000


def voronoi_cells(points: ArrayLike, box: ArrayLike) -> list[Array]:
    """The part of the box that is nearer to each point than to any other (chapter 11)::

        Vᵢ = { x : ‖x − xᵢ‖ ≤ ‖x − xⱼ‖ for every j }

    ``points`` has shape (n, 2) and ``box`` is (xmin, xmax, ymin, ymax). The result has one
    anticlockwise polygon, shape (m, 2), for each point, in order. Of repeated points the first
    gets the cell. The others get shape (0, 2), as does a point whose cell misses the box.

    >>> voronoi_cells([(1, 1), (3, 1)], (0, 4, 0, 2))[0].tolist()
    [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]]
    """
    sites = _read_sites(points)
    using = fast if fast.pays_off(len(sites) * _WORK_FOR_A_CELL) else formulas
    return using.all_voronoi_cells(sites, _read_box(box))


def voronoi_edges(points: ArrayLike, box: ArrayLike) -> tuple[Array, Indices]:
    """The edges between Voronoi cells inside the box, each listed once (chapter 11).

    Returns their end points, shape (e, 2, 2), and the two points that each separates, shape (e, 2).

    >>> segments, pairs = voronoi_edges([(1, 1), (3, 1)], (0, 4, 0, 2))
    >>> segments.tolist(), pairs.tolist()
    ([[[2.0, 0.0], [2.0, 2.0]]], [[0, 1]])
    """
    sites = _read_sites(points)
    using = fast if fast.pays_off(len(sites) ** 2) else formulas
    return formulas.shared_edges(voronoi_cells(sites, box), sites, _read_box(box), using.nearest)


def nn_boundary(points: ArrayLike, labels: ArrayLike, box: ArrayLike) -> Array:
    """The 1-NN decision boundary: the cell edges with another class on each side (chapter 11).

    The result has shape (e, 2, 2), ready for matplotlib's ``LineCollection``. Repeated points
    have the class that ``KNNClassifier(k=1)`` gives their place.

    >>> nn_boundary([(1, 1), (2, 1), (3, 1)], ["a", "a", "b"], (0, 4, 0, 2)).tolist()
    [[[2.5, 0.0], [2.5, 2.0]]]
    """
    sites = _read_sites(points)
    _, classes = read_labels(labels, len(sites))
    classes = KNNClassifier(k=1).fit(sites, classes).predict(sites)
    segments, pairs = voronoi_edges(sites, box)
    return segments[classes[pairs[:, 0]] != classes[pairs[:, 1]]]


def _read_sites(points: ArrayLike) -> Array:
    sites = read_points(points)
    if sites.shape[1] != 2:
        raise ValueError(f"points must have shape (n, 2), got {np.shape(points)}")
    if len(sites) > MAX_POINTS:
        raise ValueError(f"{len(sites):,} points is past the limit of {MAX_POINTS:,}; subsample")
    return sites


def _read_box(box: ArrayLike) -> Array:
    limits = numbers("box", box)
    if limits.shape != (4,) or limits[0] >= limits[1] or limits[2] >= limits[3]:
        raise ValueError(
            f"box must be (xmin, xmax, ymin, ymax), each min below its max, got {box!r}"
        )
    return limits
