"""The kNN vote (chapter 10), with ties settled by the data and never by row order or names.

Labels are the numbers 0 to c − 1. ``r`` holds distances, with a row for each query, and ``slack``
their rounding error.
"""

import numpy as np

from nonparam.formulas.arrays import Array, Indices, Mask, in_blocks
from nonparam.formulas.neighbors import distances
from nonparam.formulas.rounding import distance_slack

# Classes with equal counts at so many different distances, from the nearest outwards, stay tied.
MOST_DISTANCES_FOR_A_TIE = 100


@in_blocks
def knn_posterior(x: Array, data: Array, labels: Indices, k: int, metric: str) -> Array:
    """P(Cⱼ | x) = kⱼ / k, shape (m, c)."""
    r = distances(x, data, metric)
    r_k = np.partition(r, k - 1, axis=1)[:, [k - 1]]
    k_j = vote_weights(r, r_k, k, distance_slack(x, data, r_k)) @ one_hot(labels)
    return k_j / k


def one_hot(labels: Indices) -> Array:
    """A row for each point, with 1 in its class's column."""
    return (labels[:, None] == np.arange(labels.max() + 1)).astype(float)


def vote_weights(r: Array, r_k: Array, k: int, slack: Array, copies: Array | int = 1) -> Array:
    """Each point's vote: 1 inside the ball of radius r_k. Those on its edge share what is left.

    A column of r may stand for several ``copies`` of a point.
    """
    inside, on_edge = r < r_k - slack, np.abs(r - r_k) <= slack
    left = k - np.sum(inside * copies, axis=1, keepdims=True)
    return inside + on_edge * left / np.sum(on_edge * copies, axis=1, keepdims=True)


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


@in_blocks
def left_out_answers(
    rows: Indices, data: Array, labels: Indices, max_k: int, metric: str
) -> Indices:
    """The class that the other points give each of ``rows``, for k = 1 to max_k: (m, max_k)."""
    x, r = data[rows], distances(data[rows], data, metric)
    r[np.arange(len(rows)), rows] = np.inf  # no point votes for itself
    members, r = one_hot(labels)[r.argsort(axis=1)[:, :-1]], np.sort(r, axis=1)
    slack = distance_slack(x, data, r[:, :-1])
    answers = np.empty((len(rows), max_k), dtype=np.intp)
    for k in range(1, max_k + 1):
        weights = vote_weights(r[:, :-1], r[:, [k - 1]], k, slack[:, [k - 1]])
        tied = leaders(np.einsum("mn,mnc->mc", weights, members))
        answers[:, k - 1] = still_tied(tied, r, members, slack).argmax(axis=1)
    return answers
