"""The Parzen classifier in the plane: its answers, its window and its working."""

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array, Indices
from nonparam.formulas.rounding import distance_slack
from nonparam.sandbox.axes import number
from nonparam.sandbox.kind import Working
from nonparam.sandbox.plane_model import (
    Model,
    Sample,
    Verdict,
    ball,
    bayes_in_words,
    chance,
    from_log,
    pair,
    tie_in_words,
    winners,
)
from nonparam.sandbox.plane_nearby import nearby_groups
from nonparam.sandbox.sketch import Sketch


class Windows(Model):
    """Gives the answers of ``ParzenClassifier``."""

    def __init__(self, sample: Sample, h: float, kernel: str) -> None:
        self.sample, self.h, self.kernel = sample, h, formulas.KERNELS[kernel]

    def answers(self, x: Array) -> Indices:
        sample, kernel = self.sample, self.kernel
        logs = np.empty((len(x), len(sample.names)))
        for rows, near in nearby_groups(x, sample.X, 1, kernel.metric, kernel.reach * self.h):
            logs[rows] = self._log_densities(x[rows], near)
        P = self._posterior(x, logs, sample.counts)
        return winners(P, x, sample.X, sample.labels, kernel.metric)

    def left_out_answers(self) -> Indices:
        sample, everyone = self.sample, np.arange(len(self.sample.X))
        P = np.empty((len(everyone), len(sample.names)))
        for j, members in enumerate(sample.members()):
            is_member, members = sample.labels == j, np.asfortranarray(members)
            logs = self._log_densities(members, everyone[~is_member])
            if len(members) > 1:
                rows = np.arange(len(members))
                logs[:, j] = formulas.log_left_out_density(rows, members, self.h, self.kernel)
            counts = sample.counts
            counts[j] -= 1
            P[is_member] = self._posterior(members, logs, counts)
        return winners(P, sample.X, sample.X, sample.labels, self.kernel.metric, own=everyone)

    def _log_densities(self, x: Array, near: Indices) -> Array:
        """log p̂(x | Cⱼ), shape (m, c), where only the points ``near`` add to the sums."""
        sample = self.sample
        # Stored a feature at a time, the tables are several times faster to work out.
        x, logs = np.asfortranarray(x), np.full((len(x), len(sample.names)), -np.inf)
        for j, n_j in enumerate(sample.counts):
            some = np.asfortranarray(sample.X[near[sample.labels[near] == j]])
            if len(some):
                share = np.log(len(some) / n_j)  # the formula divides by its own number of points
                logs[:, j] = formulas.log_parzen_density(x, some, self.h, self.kernel) + share
        return logs

    def _posterior(self, x: Array, logs: Array, counts: Indices) -> Array:
        slack = distance_slack(x, self.sample.X, self.h) / self.h
        return formulas.parzen_posterior(logs, counts / counts.sum(), slack)

    def explain(self, query: Array, box: Array, sketch: Sketch) -> Verdict:
        sample, h, kernel = self.sample, self.h, self.kernel
        logs = self._log_densities(query, np.arange(len(sample.X)))
        P = self._posterior(query, logs, sample.counts)
        winner = int(winners(P, query, sample.X, sample.labels, kernel.metric)[0])
        sums = [
            [name, from_log(log + np.log(n_j * h**2)), str(n_j), from_log(log)]
            for name, n_j, log in zip(sample.names, sample.counts, logs[0], strict=True)
        ]
        ties = tie_in_words(P, sample.names)
        working = Working(
            "Parzen estimates, then Bayes' rule",
            [
                f"The query is x = {pair(query, 6)}, and h = {number(h, 4)}.",
                "Add up φ((x − xᵢ) / h) over the n points of a class. "
                "Its density at x is this sum / (n h²).",
            ],
            [["class", "sum", "n", "density"], *sums],
            [*bayes_in_words(sample, logs, P), *ties, f"The answer is {sample.names[winner]}."],
        )
        radius, label = (h / 2, "the window") if kernel.compact else (h, "distance h")
        sketch.lines(
            [ball(query, radius, kernel.metric) / sample.scale], label, "accent", width=1.5
        )
        reason = f", with probability {chance(P[0, winner])}" + " (a tie)" * bool(ties)
        if np.isneginf(logs).all():
            reason += ", which is only the prior"
        return Verdict(winner, reason, working)
