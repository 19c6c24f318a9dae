"""Gaussian discriminant analysis in the plane: its answers, its ellipses and its working."""

from dataclasses import replace

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array, Indices, Mask
from nonparam.formulas.bayes import gaussian_rounding
from nonparam.sandbox.kind import Working
from nonparam.sandbox.plane_model import (
    CIRCLE,
    Model,
    NoModelError,
    Sample,
    Verdict,
    bayes_in_words,
    chance,
    pair,
    tie_in_words,
)
from nonparam.sandbox.sketch import Sketch

# Below this standard deviation, the squares in a density are too large for a float.
LEAST_SPREAD = 1e-100


class Gaussians(Model):
    """Gives the answers of ``GaussianClassifier``, by maximum likelihood."""

    def __init__(self, sample: Sample, covariance: str) -> None:
        self.sample, self.covariance, self.shared = sample, covariance, covariance == "shared"
        counts, fits = sample.counts, [formulas.ml_gaussian(X) for X in sample.members()]
        self.means, self.covariances = (np.array(part) for part in zip(*fits, strict=True))
        if self.shared:
            self.covariances[:] = np.average(self.covariances, axis=0, weights=counts)
            size = np.abs(self.means).max(axis=0)
            if _is_singular(self.covariances[0], size, counts.sum() - len(counts)):
                raise NoModelError(
                    "The shared covariance is singular: inside the classes, the points do not "
                    "spread in every direction. Add more points, not on one line."
                )
        else:
            for j, name in enumerate(sample.names):
                if _is_singular(self.covariances[j], self.means[j], counts[j] - 1):
                    raise NoModelError(
                        f"The covariance of class {name} is singular, so it has no Gaussian. It "
                        "needs three points that are not on one line. Or try a shared covariance."
                    )
        self.factored = [formulas.factorise(matrix) for matrix in self.covariances]
        sds = np.sqrt(np.einsum("jii->ji", self.covariances))
        self.rounding = gaussian_rounding(self.means, sds)

    def answers(self, x: Array) -> Indices:
        return self._posterior(self._log_densities(x)).argmax(axis=1)

    def _log_densities(self, x: Array) -> Array:
        gaussians = zip(self.means, self.factored, strict=True)
        return np.column_stack([formulas.log_gaussian(x, *gaussian) for gaussian in gaussians])

    def _posterior(self, logs: Array) -> Array:
        return formulas.bayes_rule(logs, self.sample.counts / len(self.sample.X), self.rounding)

    def left_out_answers(self) -> Indices:
        scores, is_safe = self._left_out_scores()
        answers, ranked = scores.argmax(axis=1), np.sort(scores, axis=1)
        is_close = ranked[:, -1] - ranked[:, -2] < 1e-5
        for i in np.flatnonzero(is_close | ~is_safe).tolist():
            answers[i] = self._answer_without(i)
        return answers

    def _left_out_scores(self) -> tuple[Array, Mask]:
        """log p̂(xᵢ | Cⱼ) nⱼ without point i, and for which points this shortcut is safe.

        Fitting n times is too slow for a drag. Leaving a point out takes one term u uᵀ from the
        covariance, and the Sherman–Morrison formula gives the effect on the density.
        """
        X, labels, counts = self.sample.X, self.sample.labels, self.sample.counts
        is_own, scores = formulas.one_hot(labels) > 0, self._log_densities(X)
        is_safe = counts[labels] > 1
        # Without the point, its class's mean is this many times as far from it.
        farther = (counts / np.maximum(counts - 1, 1))[labels, None]
        for j, (W, _) in enumerate(self.factored):
            rows = np.flatnonzero(is_own[:, j] | self.shared)
            n = len(rows)
            u = (X[rows] - self.means[labels[rows]]) @ W * np.sqrt(farther[rows] / n)
            before = (X[rows] - self.means[j]) @ W
            after = np.where(is_own[rows, j, None], farther[rows] * before, before)
            kept = 1 - np.sum(u * u, axis=1)  # the share of the scatter's determinant that is left
            is_safe[rows] &= kept > 1e-3
            kept = kept.clip(1e-3)
            squares = np.sum(after**2, axis=1) + np.sum(u * after, axis=1) ** 2 / kept
            change = np.sum(before**2, axis=1) - (n - 1) / n * squares - np.log(kept)
            scores[rows, j] += change / 2 + np.log((n - 1) / n)
        return scores + np.log(np.maximum(counts - is_own, 1)), is_safe

    def _answer_without(self, i: int) -> int:
        sample = self.sample
        left, labels = np.unique(np.delete(sample.labels, i), return_inverse=True)
        names = [sample.names[j] for j in left]
        others = replace(sample, X=np.delete(sample.X, i, axis=0), labels=labels, names=names)
        try:
            return int(left[Gaussians(others, self.covariance).answers(sample.X[[i]])[0]])
        except NoModelError:
            raise NoModelError(
                "There is no leave-one-out error: with a point left out, a covariance is singular."
            ) from None

    def draw(self, sketch: Sketch) -> None:
        for mean, matrix, color in zip(
            self.means, self.covariances, self.sample.colors, strict=True
        ):
            ellipse = mean + 2 * CIRCLE @ np.linalg.cholesky(matrix).T
            sketch.lines([ellipse / self.sample.scale], color=color, line="dashed", width=1.4)
        sketch.lines([], "2σ from the mean", "muted", "dashed", width=1.4)

    def explain(self, query: Array, box: Array, sketch: Sketch) -> Verdict:
        names, logs = self.sample.names, self._log_densities(query)
        P = self._posterior(logs)
        winner, is_tied = int(P.argmax()), bool(tie_in_words(P, names))
        matrices = [f"Σ has the rows {pair(top)} and {pair(low)}" for top, low in self.covariances]
        fits = [
            f"{name}: μ = {pair(mean)}."
            if self.shared
            else f"{name}: μ = {pair(mean)}, and {matrix}."
            for name, mean, matrix in zip(names, self.means, matrices, strict=True)
        ]
        working = Working(
            "A Gaussian for each class, then Bayes' rule",
            [
                f"The query is x = {pair(query, 6)}, and a class's density is N(x | μ, Σ).",
                *fits,
                *([f"The shared {matrices[0]}."] if self.shared else []),
            ],
            after=[
                *bayes_in_words(self.sample, logs, P),
                *(["The best classes are tied, so the first name wins."] if is_tied else []),
                f"The answer is {names[winner]}.",
            ],
        )
        reason = f", with probability {chance(P[0, winner])}" + " (a tie)" * is_tied
        return Verdict(winner, reason, working)


def _is_singular(covariance: Array, mean: Array, spare_points: int) -> bool:
    """Each mean uses up one point, and a covariance in the plane needs two more."""
    is_tiny = np.diag(covariance).min() < LEAST_SPREAD**2
    return bool(spare_points < 2 or is_tiny or formulas.is_singular(covariance, mean))
