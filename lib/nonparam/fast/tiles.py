"""Pair groups of nearby queries with the only points that can reach them."""

from collections.abc import Callable

import numpy as np

from nonparam.fast.threads import in_threads, thread_count
from nonparam.formulas.arrays import Array, Indices

# A block of this many distances stays in the processor's cache.
TILE_PAIRS = 2**16
_PAIRS_WORTH_SPLITTING = 2**19
_PAIRS_WORTH_A_THREAD = 2**23


def for_each_tile(
    points: Array,
    queries: Array,
    reach: Array,
    visit: Callable[[Indices, Indices], None],
    fewest_queries: int = 32,
) -> None:
    """Call ``visit(rows, columns)`` so that a query meets every point within its ``reach``.

    ``rows`` index queries and ``columns`` index points, in rising order. A query is in one tile
    at most. Tiles may be visited from several threads at once. A tile of ``fewest_queries`` is not
    split further.
    """
    rows, columns = np.arange(len(queries)), np.arange(len(points))
    pairs = len(rows) * len(columns)
    threads = thread_count() if pairs >= _PAIRS_WORTH_A_THREAD else 1
    if pairs < _PAIRS_WORTH_SPLITTING:
        visit(rows, columns)
        return
    if np.isinf(reach).all():
        in_threads(lambda part: visit(part, columns), np.array_split(rows, min(threads, len(rows))))
        return
    point_axes, query_axes = np.ascontiguousarray(points.T), np.ascontiguousarray(queries.T)

    def split(rows: Indices, columns: Indices, parts: int) -> list[tuple[Indices, Indices]]:
        spots = query_axes.take(rows, axis=1)
        axis = np.ptp(spots, axis=1).argmax()
        along = point_axes[axis].take(columns)
        tiles = []
        for order in np.array_split(spots[axis].argsort(), min(parts, len(rows))):
            part, spot = rows[order], spots[axis, order]
            near = (along >= (spot - reach[part]).min()) & (along <= (spot + reach[part]).max())
            tiles.append((part, columns.compress(near)))
        return tiles

    def descend(tile: tuple[Indices, Indices]) -> None:
        rows, columns = tile
        if len(rows) > fewest_queries and len(rows) * len(columns) > 2 * TILE_PAIRS:
            for half in split(rows, columns, 2):
                descend(half)
        elif len(columns):
            visit(rows, columns)

    in_threads(descend, split(rows, columns, 2 * threads) if threads > 1 else [(rows, columns)])
