"""Find the class at every point of a fine grid, while asking the classifier about few of them.

The grid is cut into square tiles. A tile is *mixed* if the points in it and on its edges do not
all have one class. Every point of a mixed tile is asked about. The answers on its edges can make
the next tile mixed, so a border is followed to its end, however thin the region beside it is.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import binary_dilation

from nonparam.formulas.arrays import Indices, Mask

# Rows and columns: about one for each pixel of the largest panel. Each is 16 m + 1.
SHAPE = (449, 641)
_TILE = 4


def class_grid(classify: Callable[[Indices, Indices], Indices], hints: Indices) -> Indices:
    """The class at each grid point, shape ``SHAPE``.

    ``classify`` takes rows and columns, and gives each point's class as a number. ``hints``,
    shape (m, 2), are the rows and columns of places where a tiny region may hide.
    """
    grid = _Grid(classify)
    grid.ask(*np.mgrid[: SHAPE[0] : _TILE**2, : SHAPE[1] : _TILE**2])
    grid.refine(stride=_TILE)
    grid.ask(*_scouts())
    grid.ask(*hints.T)
    grid.refine(stride=1)
    return grid.classes


@cache
def _scouts() -> tuple[Indices, ...]:
    """Points that look for islands and stripes: one in 31, on a slanted lattice.

    This slant spreads them evenly, 5 or 6 steps apart, and puts some in every row and column.
    """
    rows, columns = np.indices(SHAPE)
    return np.nonzero((columns - 12 * rows) % 31 == 0)


class _Grid:
    def __init__(self, classify: Callable[[Indices, Indices], Indices]) -> None:
        self._classify = classify
        self.classes = np.zeros(SHAPE, dtype=np.intp)
        self._asked = np.zeros(SHAPE, dtype=bool)

    def ask(self, rows: Indices, columns: Indices) -> None:
        places = np.sort(np.ravel_multi_index((rows, columns), SHAPE), axis=None)
        places = places[~self._asked.take(places) & (np.diff(places, prepend=-1) > 0)]
        if len(places):
            self.classes.put(places, self._classify(*np.divmod(places, SHAPE[1])))
            self._asked.put(places, True)

    def refine(self, stride: int) -> None:
        """Settle every ``stride``-th row and column, given the corners of their tiles."""
        classes, asked = self.classes[::stride, ::stride], self._asked[::stride, ::stride]
        guesses = classes[::_TILE, ::_TILE].repeat(_TILE, axis=0).repeat(_TILE, axis=1)
        np.copyto(classes, guesses[: classes.shape[0], : classes.shape[1]], where=~asked)

        tiles = sliding_window_view(classes, (_TILE + 1, _TILE + 1))[::_TILE, ::_TILE]
        inside = np.indices(tiles.shape[2:]).reshape(2, 1, -1)
        pending, done = _mixed(tiles), np.zeros(tiles.shape[:2], dtype=bool)
        while pending.any():
            corners = _TILE * np.array(pending.nonzero())[:, :, None]
            self.ask(*(stride * (corners + inside)))
            done |= pending
            pending = binary_dilation(pending, np.ones((3, 3))) & ~done
            pending[pending] = _mixed(tiles[pending])


def _mixed(tiles: Indices) -> Mask:
    return np.asarray((tiles != tiles[..., :1, :1]).any(axis=(-2, -1)))
