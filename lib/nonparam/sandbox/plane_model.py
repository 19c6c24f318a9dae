"""What the plane asks of a classifier, and the tie rule and the wording that they share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array, Indices
from nonparam.formulas.rounding import distance_slack
from nonparam.sandbox.axes import number
from nonparam.sandbox.kind import Working
from nonparam.sandbox.plane_nearby import nearby_distances
from nonparam.sandbox.sketch import Sketch

_ANGLES = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


class NoModelError(ValueError):
    """These points are not enough for the classifier. The message is for the reader."""


@dataclass(frozen=True)
class Sample:
    """The points as a classifier sees them: each feature times its ``scale``.

    ``labels`` numbers only the classes that have points, and ``names`` and ``colors`` are theirs.
    """

    X: Array
    labels: Indices
    names: Sequence[str]
    colors: Sequence[str]
    scale: Array

    @property
    def counts(self) -> Indices:
        return np.bincount(self.labels)

    def members(self) -> list[Array]:
        return [self.X[self.labels == j] for j in range(len(self.names))]


@dataclass(frozen=True)
class Verdict:
    """The answer for the query. ``reason`` continues the sentence "The query goes to A"."""

    winner: int
    reason: str
    working: Working


class Model:
    """A fitted classifier. Queries, and boxes, are in the sample's scaled units."""

    def answers(self, x: Array) -> Indices:
        raise NotImplementedError

    def left_out_answers(self) -> Indices:
        """The class that the other points give each point."""
        raise NotImplementedError

    def explain(self, query: Array, box: Array, sketch: Sketch) -> Verdict:
        """Answer one query, shape (1, 2), and draw what the answer rests on."""
        raise NotImplementedError


def winners(
    P: Array, x: Array, data: Array, labels: Indices, metric: str, own: Indices | None = None
) -> Indices:
    """The most probable classes. A tie goes to the class with the nearer point, and so on.

    It is ``formulas.nearer_class``, but looks at a few points first, since they settle most ties.
    """
    tied, members = formulas.leaders(P), formulas.one_hot(labels)
    others = len(data) - (own is not None)
    for count in sorted({min(4, others), min(60, others), others}):
        still = np.flatnonzero(tied.sum(axis=1) > 1)
        left_out = None if own is None else own[still]
        for group, near, r in nearby_distances(x[still], data, count + 1, metric, left_out):
            rows, nearest = still[group], near[r.argsort(axis=1)[:, :count]]
            r = np.column_stack([np.sort(r, axis=1), np.full(len(r), np.inf)])[:, : count + 1]
            slack = distance_slack(x[rows], data, r[:, :-1])
            tied[rows] = formulas.still_tied(tied[rows], r, members[nearest], slack)
    return tied.argmax(axis=1)


def tie_in_words(P: Array, names: Sequence[str]) -> list[str]:
    tied = [name for name, leads in zip(names, formulas.leaders(P)[0], strict=True) if leads]
    if len(tied) < 2:
        return []
    return [
        f"{' and '.join(tied)} are tied. The class with the nearer point wins, then the one with "
        "the nearer second point, and so on. If nothing separates them, the first name wins."
    ]


def bayes_in_words(sample: Sample, log_densities: Array, P: Array) -> list[str]:
    """Bayes' rule for one query. These are lines, since a table would not fit on a phone."""
    n, names = len(sample.X), sample.names
    products = log_densities[0] + np.log(sample.counts / n)
    if np.isneginf(products).all():
        rows = zip(names, sample.counts, P[0], strict=True)
        return [
            "Every density is 0 here, so the priors decide.",
            *(f"P({name} | x) = {n_j}/{n} = {chance(p)}" for name, n_j, p in rows),
        ]
    total = from_log(formulas.log_sum_exp(products[None])[0])
    return [
        "Multiply each density by its class's prior:",
        *(
            f"{name}: {from_log(log)} × {n_j}/{n} = {from_log(product)}"
            for name, log, n_j, product in zip(
                names, log_densities[0], sample.counts, products, strict=True
            )
        ),
        f"Divide by their sum, {total}:",
        *(
            f"P({name} | x) = {from_log(product)} / {total} = {chance(p)}"
            for name, product, p in zip(names, products, P[0], strict=True)
        ),
    ]


def from_log(log: float) -> str:
    """A density far from the points is too small for a float, but it is not 0."""
    if np.isinf(log) or abs(log) < 700:
        return number(np.exp(log), 4)
    return f"exp({number(log, 5)})"


def chance(probability: float) -> str:
    return f"{probability:.3f}"


def pair(point: Array, digits: int = 4) -> str:
    return f"({', '.join(number(value, digits) for value in point.ravel().tolist())})"


def ball(centre: Array, radius: float, metric: str) -> Array:
    """The outline of the places within ``radius`` of the centre."""
    return centre + radius * CIRCLE / formulas.distances(CIRCLE, np.zeros((1, 2)), metric)
