"""Two classes on a line whose densities are made of straight pieces (chapter 12).

A shape has a row (x, height) for each corner, in order of x. Straight lines join the corners, and
the height is 0 before the first and after the last. Two corners with the same x make a jump.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.polynomial import legendre
from numpy.random import Generator

from nonparam.formulas.arrays import Array, Indices

# Gauss's rule. It has no node at the end of a piece, where a density may jump.
_NODES, _WEIGHTS = legendre.leggauss(32)


class Pieces(NamedTuple):
    """Between two ``cuts``, p(x | Cⱼ) P(Cⱼ) goes straight from ``left`` to ``right``.

    Those two have a row for each piece and a column for each class.
    """

    cuts: Array
    left: Array
    right: Array


def shape_area(shape: Array) -> float:
    x, height = shape.T
    return float(np.sum(np.diff(x) * (height[:-1] + height[1:]) / 2))


def joint_pieces(shapes: Sequence[Array], priors: Sequence[float]) -> Pieces:
    """p(x | Cⱼ) P(Cⱼ) = shapeⱼ(x) / areaⱼ · P(Cⱼ)."""
    scales = np.divide(priors, [shape_area(shape) for shape in shapes])

    def cut_at(cuts: Array) -> Pieces:
        left, right = np.stack([_heights_at_ends(shape, cuts) for shape in shapes], axis=-1)
        return Pieces(cuts, left * scales, right * scales)

    corners = np.unique(np.concatenate([shape[:, 0] for shape in shapes]))
    # The risk has a kink where the classes cross, so we cut there too.
    return cut_at(np.union1d(corners, _crossings(cut_at(corners))))


def _heights_at_ends(shape: Array, cuts: Array) -> Array:
    """The shape at the left and at the right end of each piece, shape (2, pieces)."""
    x, height = shape.T
    inside = (x[0] <= cuts[:-1]) & (cuts[1:] <= x[-1])
    ends = np.array([cuts[:-1], cuts[1:]])[:, inside]
    i = np.searchsorted(x, ends[0], side="right") - 1  # the corner before the piece
    t = (ends - x[i]) / (x[i + 1] - x[i])
    heights = np.zeros((2, len(inside)))
    heights[:, inside] = (1 - t) * height[i] + t * height[i + 1]
    return heights


def _crossings(pieces: Pieces) -> Array:
    cuts, left, right = pieces
    before, after = left[:, 0] - left[:, 1], right[:, 0] - right[:, 1]
    crosses = np.sign(before) * np.sign(after) < 0
    t = before[crosses] / (before - after)[crosses]
    return cuts[:-1][crosses] + t * np.diff(cuts)[crosses]


def average_over_pieces(risk: Callable[[Array], Array], pieces: Pieces) -> float:
    """∫ risk(q(x)) p(x) dx, to about seven decimal places."""
    cuts, left, right = pieces
    t = (_NODES[:, None, None] + 1) / 2
    joint = (1 - t) * left + t * right
    p, dx = joint.sum(axis=-1), np.outer(_WEIGHTS / 2, np.diff(cuts))
    used = p > 0
    return float(np.sum(risk(joint[used] / p[used, None]) * p[used] * dx[used]))


def draw_from_pieces(m: int, pieces: Pieces, rng: Generator) -> tuple[Array, Indices]:
    """m independent points and their classes, each of shape (m,)."""
    cuts, left, right = pieces
    widths = np.diff(cuts)
    # Under each straight line lie two triangles, one that falls and one that rises.
    areas = np.array([left, right]) * widths[:, None] / 2
    chosen = rng.choice(areas.size, size=m, p=areas.ravel() / areas.sum())
    rises, piece, y = np.unravel_index(chosen, areas.shape)
    t = np.sqrt(rng.random(m))  # it has the rising density 2t
    return cuts[piece] + widths[piece] * np.where(rises, t, 1 - t), y


def line_trial_error(x: Array, y: Indices, n: int) -> float:
    """One trial: 1-NN learns from the first n points. The share of the others that it gets wrong.

    On a line, the Voronoi cells end halfway between the sorted training points.
    """
    order = x[:n].argsort()
    training = x[order]
    cells = ((training[:-1] + training[1:]) / 2).searchsorted(x[n:])
    return np.count_nonzero(y[order[cells]] != y[n:]) / len(cells)
