"""Queries that are close together need only the points near them. This is the plane's shortcut."""

from collections.abc import Iterator

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array, Indices, column_ranges
from nonparam.formulas.rounding import distance_slack

# Below so many pairs of query and point, splitting a group costs more than it saves.
FEW_PAIRS = 30_000


def nearby_groups(
    x: Array, data: Array, k: int, metric: str = "euclidean", margin: float = 0
) -> Iterator[tuple[Indices, Indices]]:
    """Rows of x, with rows of the data that include each query's k nearest points.

    They also include every point that is at most ``margin`` farther away than the k-th.
    """
    waiting = [(np.arange(len(x)), np.arange(len(data)))] if len(x) else []
    while waiting:
        rows, near = waiting.pop()
        if len(rows) * len(near) <= FEW_PAIRS:
            yield rows, near
            continue
        low, high = column_ranges(x[rows])
        middle, order = (low + high)[None] / 2, x[rows, np.argmax(high - low)].argsort()
        if k < len(near):
            # No query is farther from the middle than ``radius``. So its k nearest points are
            # within r_k + radius of itself, and within r_k + 2 radius of the middle.
            radius = formulas.distances(middle, high[None], metric).item()
            r = formulas.distances(middle, data[near], metric)[0]
            reach = np.partition(r, k - 1)[k - 1] + 2 * radius + margin
            near = near[r <= reach + 8 * distance_slack(middle, data, reach).item()]
        if len(rows) * len(near) <= FEW_PAIRS:
            yield rows, near
        else:
            waiting += [(half, near) for half in np.array_split(rows[order], 2)]


def nearby_distances(
    x: Array, data: Array, k: int, metric: str = "euclidean", own: Indices | None = None
) -> Iterator[tuple[Indices, Indices, Array]]:
    """The same groups, with their tables of distances.

    ``own`` gives each query a row of the data to leave out, which is put infinitely far away.
    """
    for rows, near in nearby_groups(x, data, k + (own is not None), metric):
        r = formulas.distances(x[rows], data[near], metric)
        if own is not None:
            r[own[rows, None] == near] = np.inf
        yield rows, near, r
