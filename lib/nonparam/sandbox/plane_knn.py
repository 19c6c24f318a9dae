"""The kNN vote in the plane: its answers, its ball and its working."""

from collections.abc import Sequence

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array, Indices
from nonparam.formulas.metric import FittedMetric, has_covariance
from nonparam.formulas.rounding import distance_slack
from nonparam.sandbox.axes import number
from nonparam.sandbox.kind import Working
from nonparam.sandbox.plane_model import (
    CIRCLE,
    Model,
    NoModelError,
    Sample,
    Verdict,
    ball,
    chance,
    pair,
    tie_in_words,
    winners,
)
from nonparam.sandbox.plane_nearby import nearby_distances
from nonparam.sandbox.sketch import Sketch

MOST_ROWS = 15
DISTANCE_IN_WORDS = {
    "euclidean": "r = √(Δ₁² + Δ₂²), where Δ = x − xᵢ",
    "manhattan": "r = |Δ₁| + |Δ₂|, where Δ = x − xᵢ",
    "chebyshev": "r = max(|Δ₁|, |Δ₂|), where Δ = x − xᵢ",
    "mahalanobis": "r = √(Δᵀ Σ⁻¹ Δ), where Δ = x − xᵢ and Σ is the covariance of all the points",
    "cosine": "r = 1 − cos θ, where θ is the angle between x and xᵢ, seen from (0, 0)",
}


class Neighbors(Model):
    """Gives the answers of ``KNNClassifier``."""

    def __init__(self, sample: Sample, k: int, metric: str, weights: str) -> None:
        if metric == "mahalanobis" and not has_covariance(sample.X):
            raise NoModelError(
                "The Mahalanobis distance needs a covariance: at least three points, not all in "
                "one place. Add points, or choose another metric."
            )
        self.sample, self.k = sample, k
        self.metric = FittedMetric(metric, weights, sample.X)
        self.data, self.members = self.metric.coordinates(sample.X), formulas.one_hot(sample.labels)
        if not self.data.size:
            raise NoModelError("The points are too close together for the Mahalanobis distance.")

    def answers(self, x: Array) -> Indices:
        return self._answers(self.metric.coordinates(x))

    def left_out_answers(self) -> Indices:
        if self.k >= len(self.data):
            raise NoModelError("The leave-one-out error needs more than k points.")
        return self._answers(self.data, own=np.arange(len(self.data)))

    def _answers(self, x: Array, own: Indices | None = None) -> Indices:
        votes = np.empty((len(x), self.members.shape[1]))
        for rows, near, r in nearby_distances(x, self.data, self.k, self.metric.norm, own):
            weights = self._votes(x[rows], r)
            if self.metric.power:
                slack = distance_slack(x[rows], self.data)
                weights *= formulas.inverse_distances(r, slack, self.metric.power)
            votes[rows] = weights @ self.members[near]
        P = self._posterior(votes)
        return winners(P, x, self.data, self.sample.labels, self.metric.norm, own)

    def _votes(self, x: Array, r: Array) -> Array:
        r_k = np.partition(r, self.k - 1, axis=1)[:, [self.k - 1]]
        return formulas.vote_weights(r, r_k, self.k, distance_slack(x, self.data, r_k))

    def _posterior(self, votes: Array) -> Array:
        shares = votes / votes.sum(axis=1, keepdims=True)
        return formulas.finish_vote(shares, self.sample.counts, self.metric.power, None)

    def explain(self, query: Array, box: Array, sketch: Sketch) -> Verdict:
        sample, x = self.sample, self.metric.coordinates(query)
        apart = formulas.distances(x, self.data, self.metric.norm)
        r, votes = self.metric.distances(apart)[0], self._votes(x, apart)[0]
        voters = np.flatnonzero(votes)[np.argsort(r[votes > 0], kind="stable")]
        notes = []
        if len(voters) > self.k:
            notes.append("Points tied at the k-th distance share the votes that are left.")
        exact = apart[0] <= distance_slack(x, self.data)[0]
        if self.metric.power and exact.any():
            votes = votes * exact
            notes.append("A point at distance 0 takes all the weight.")
        elif self.metric.power:
            votes = votes / np.maximum(r, 1e-300)
            notes.append("A vote counts 1 / r.")

        totals = votes @ self.members
        P = self._posterior(totals[None])
        winner = int(winners(P, x, self.data, sample.labels, self.metric.norm)[0])
        total, ties = number(totals.sum(), 4), tie_in_words(P, sample.names)
        shares = [
            f"P({name} | x) = {number(mine, 4)} / {total} = {chance(p)}"
            for name, mine, p in zip(sample.names, totals, P[0], strict=True)
        ]
        working = Working(
            f"The vote, with k = {self.k}",
            [f"The query is x = {pair(query, 6)}.", f"{DISTANCE_IN_WORDS[self.metric.name]}."],
            self._table(voters, r, votes),
            [*notes, *shares, *ties, f"The answer is {sample.names[winner]}."],
        )

        spokes = [np.vstack([query, sample.X[i]]) / sample.scale for i in voters[:100]]
        sketch.lines(spokes, color="ink", width=0.8)
        outline = [path / sample.scale for path in self._ball(query, r[voters[-1]], box)]
        sketch.lines(outline, "the query's neighbours", "accent", width=1.5)
        if self.metric.power:
            reason = f", with {P[0, winner]:.0%} of the weighted vote"
        else:
            reason = f", with {number(totals[winner])} of {self.k} vote{'s' * (self.k > 1)}"
        return Verdict(winner, reason + " (a tie)" * bool(ties), working)

    def _table(self, voters: Indices, r: Array, votes: Array) -> list[Sequence[str]]:
        X, labels, names = self.sample.X, self.sample.labels, self.sample.names
        rows = [
            [pair(X[i], 5), names[labels[i]], number(r[i], 4), number(votes[i], 4)]
            for i in voters[:MOST_ROWS]
        ]
        more = [[f"{len(voters) - MOST_ROWS} more", "…", "…", "…"]] * (len(voters) > MOST_ROWS)
        return [["xᵢ", "class", "r", "vote"], *rows, *more]

    def _ball(self, query: Array, radius: float, box: Array) -> list[Array]:
        """The places at the distance ``radius`` from the query."""
        size = box[1::2] - box[::2]
        if self.metric.name == "cosine":  # two rays from the origin
            if not query.any():
                return []
            middle, half = np.arctan2(query[0, 1], query[0, 0]), np.arccos(max(1 - radius, -1))
            lengths = (np.linalg.norm(query) + np.linalg.norm(size) * np.linspace(-1, 1, 99)).clip(
                0
            )
            return [
                np.outer(lengths, [np.cos(a), np.sin(a)]) for a in middle + np.array([-half, half])
            ]
        if self.metric.name == "mahalanobis":
            # Its coordinates are x W plus a constant, so two steps from the query reveal W.
            ends = self.metric.coordinates(query + np.vstack([[0, 0], np.diag(size)]))
            W = ends[1:] - ends[0]
            if W.shape[1] == 2:
                return [query + radius * CIRCLE @ np.linalg.pinv(W) * size]
            # The points are on a line, and a step across it counts for nothing: a band.
            across = np.outer([-2, 2], [-W[1, 0], W[0, 0]]) / (np.linalg.norm(W) or 1)
            return [query + (r * np.linalg.pinv(W) + across) * size for r in (-radius, radius)]
        return [ball(query, radius, self.metric.name)]
