"""The outline of a set of grid points, as a path with few corners."""

import numpy as np
from contourpy import contour_generator
from matplotlib.path import Path

from nonparam.formulas.arrays import Array, Mask

# In grid steps. A straight border comes off the grid as a staircase, almost one step high.
_TOLERANCE = 0.9


def outline(inside: Mask) -> Path:
    """Closed rings, in columns and rows, that pass between the points inside and the others.

    The ring of a hole runs the other way round, so the path can be filled as it is.
    """
    if not inside.any():
        return Path(np.empty((0, 2)))
    rows, columns = np.flatnonzero(inside.any(axis=1)), np.flatnonzero(inside.any(axis=0))
    # The frame of outside points closes every ring.
    framed = np.pad(inside[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 1)
    tracer = contour_generator(z=framed, line_type="ChunkCombinedCode")
    corners, codes = (np.asarray(chunks[0]) for chunks in tracer.lines(0.5))
    kept = _needed(corners, ends=codes != Path.LINETO)
    return Path(corners[kept] + (columns[0] - 1, rows[0] - 1), codes[kept])


def _needed(corners: Array, ends: Mask) -> Mask:
    """The corners that Douglas and Peucker's rule keeps, for all rings at once.

    Between two kept corners, keep the one farthest from their segment, until all are near enough.
    """
    places, kept = corners @ (1, 1j), ends.copy()
    open_ = np.arange(len(places))
    while len(open_):
        z, starts = places[open_], np.flatnonzero(kept[open_])
        piece = np.cumsum(kept[open_]) - 1
        start, chord = z[starts][piece], np.diff(z[starts], append=z[-1])[piece]
        along = ((z - start) * chord.conj()).real / np.maximum(np.abs(chord) ** 2, 1e-12)
        gap = np.abs(z - start - along.clip(0, 1) * chord)
        widest = np.maximum.reduceat(gap, starts)[piece]
        unsettled = widest > _TOLERANCE
        farthest = np.flatnonzero(unsettled & (gap == widest))
        kept[open_[farthest[np.diff(piece[farthest], prepend=-1) > 0]]] = True
        # A piece that is still open needs the corner that ends it, too.
        open_ = open_[unsettled | np.append(False, unsettled[:-1])]
    return kept
