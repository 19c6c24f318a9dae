"""Many convex polygons in one array, so that each can be cut by its own line in one step."""

from typing import NamedTuple

import numpy as np

from nonparam.formulas.arrays import Array, Indices, Mask
from nonparam.formulas.rounding import ROUNDING


class Polygons(NamedTuple):
    """All the corners, shape (2, ·), polygon after polygon, and the number of each one's owner."""

    corners: Array
    owners: Indices

    def where(self, chosen: Mask) -> "Polygons":
        return Polygons(self.corners.compress(chosen, axis=1), self.owners.compress(chosen))

    def cut(self, beyond: Array) -> "Polygons":
        """Keep a half-plane of every polygon, given how far each corner is past its line."""
        corners, owners = self
        ends, following = np.flatnonzero(np.diff(owners, append=-1)), np.arange(1, len(owners) + 1)
        following[ends] = np.append(0, ends[:-1] + 1)[: len(ends)]  # back to the first corner
        survives = np.bincount(owners, beyond < 0)[owners] > 0
        crosses = np.sign(beyond) * np.sign(beyond[following]) < 0
        # A side gives its first corner if that is kept, and then its crossing if it has one.
        gives = np.column_stack([survives & (beyond <= 0), crosses])
        sides, is_crossing = np.divmod(np.flatnonzero(gives), 2)
        found, new = corners.take(sides, axis=1), np.flatnonzero(is_crossing)
        a, b = sides[new], following[sides[new]]
        a, b = np.where(np.abs(beyond[a]) < np.abs(beyond[b]), [a, b], [b, a])  # a is the nearer
        start, end = corners.take(a, axis=1), corners.take(b, axis=1)
        found[:, new] = start + beyond[a] / (beyond[a] - beyond[b]) * (end - start)
        return Polygons(found, owners[sides])


def beyond_bisectors(cells: Polygons, axes: Array, rivals: Indices) -> Array:
    """How far each corner is on its rival's side, times their distance. Rounding counts as 0."""
    a, b = axes.take(cells.owners, axis=1), axes.take(rivals, axis=1)
    middle, normal = (a + b) / 2, b - a
    offsets = cells.corners - middle
    beyond, size = np.einsum("ij,ij->j", offsets, normal), np.abs(middle).sum(axis=0)
    length, gap = np.abs(offsets).sum(axis=0), np.abs(normal).sum(axis=0)
    # Rounding shifts a bisector. It also turns it, and would split a corner where many cells meet.
    shift, turn = (
        ROUNDING * (size + length) * gap,
        np.minimum(32 * ROUNDING * size, 1e-11 * gap) * length,
    )
    return np.where(np.abs(beyond) > shift + turn, beyond, 0)
