"""Ties between classes, settled by the data and never by row order or names (chapter 10)."""

import numpy as np

from nonparam.formulas.arrays import Array, Indices, Mask, in_blocks, one_hot
from nonparam.formulas.neighbors import distances
from nonparam.formulas.rounding import distance_slack

# Classes with equal counts at so many different distances, from the nearest outwards, stay tied.
MOST_DISTANCES_FOR_A_TIE = 100


def leaders(P: Array) -> Mask:
    """The most probable classes. Shared votes are fractions, whose sums differ by rounding."""
    return P.max(axis=1, keepdims=True) * (1 - 1e-13) <= P


def still_tied(tied: Mask, r: Array, members: Array, slack: Array) -> Mask:
    """Grow the ball, and drop each class from ``tied`` as soon as a rival has more points in it.

    Here r rises along each row, and ``members``, shape (m, w, c), counts each class's points at
    each distance. r has one more column than that: the next distance, or infinity.
    """
    totals, is_gap = members.cumsum(axis=1), np.diff(r, axis=1) > slack
    is_gap &= is_gap.cumsum(axis=1) <= MOST_DISTANCES_FOR_A_TIE
    for step in np.flatnonzero(is_gap.any(axis=0)):
        counts = np.where(tied, totals[:, step], -1)
        tied = tied & ~(is_gap[:, [step]] & (counts < counts.max(axis=1, keepdims=True)))
        if tied.sum() == len(tied):
            break
    return tied


def nearer_class(tied: Mask, x: Array, data: Array, labels: Indices, metric: str) -> Indices:
    """Of each query's ``tied`` classes: the one with the nearer point, then the nearer second
    point, and so on. If nothing separates them, the first."""
    return _nearer_class(np.arange(len(x)), data, tied, x, one_hot(labels), metric)


@in_blocks
def _nearer_class(
    rows: Indices, data: Array, tied: Mask, x: Array, members: Array, metric: str
) -> Indices:
    r = distances(x[rows], data, metric)
    order, r = r.argsort(axis=1), np.sort(r, axis=1)
    slack = distance_slack(x[rows], data, r)
    r = np.column_stack([r, np.full(len(r), np.inf)])
    return still_tied(tied[rows], r, members[order], slack).argmax(axis=1)


def break_ties(P: Array, winners: Indices) -> Array:
    """Make the leaders equal, then raise each winner by the smallest step that a float has."""
    P = np.where(leaders(P), P.max(axis=1, keepdims=True), P)
    rows = np.flatnonzero(P.argmax(axis=1) != winners)
    P[rows, winners[rows]] = np.nextafter(P[rows, winners[rows]], 1)
    return P
