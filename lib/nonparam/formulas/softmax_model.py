"""The softmax classifier's loss, its derivatives, and Laplace's prediction (chapters 1 to 3).

Each row of x ends in a 1, so the weights w, shape (c, d + 1), include the intercepts.
``precision`` is that of each class's Gaussian prior, shape (d + 1, d + 1); it is 0 for ML.
"""

import numpy as np

from nonparam.formulas.arrays import Array, Indices
from nonparam.formulas.bayes import log_sum_exp, softmax


def linear_scores(x: Array, w: Array) -> Array:
    """aⱼ = wⱼᵀx, shape (m, c)."""
    return (w @ x.T).T  # stored class by class, which makes sums over the classes fast


def softmax_loss(w: Array, x: Array, labels: Indices, precision: Array) -> tuple[float, Array]:
    """−Σᵢ log P(yᵢ | xᵢ, w) + ½ Σⱼ wⱼᵀ Λ wⱼ, and its gradient."""
    scores, own = linear_scores(x, w), (np.arange(len(x)), labels)
    loss = np.sum(log_sum_exp(scores) - scores[own]) + np.sum(w @ precision * w) / 2
    residuals = softmax(scores)
    residuals[own] -= 1
    return loss, residuals.T @ x + w @ precision


def softmax_curvature(direction: Array, x: Array, P: Array, precision: Array) -> Array:
    """The loss's Hessian times ``direction``, where the model's probabilities are P."""
    change = P * linear_scores(x, direction)
    change -= P * change.sum(axis=1, keepdims=True)
    return change.T @ x + direction @ precision


def softmax_hessian(x: Array, P: Array, precision: Array) -> Array:
    """The whole Hessian, whose block (j, l) is Σᵢ Pᵢⱼ (δⱼₗ − Pᵢₗ) xᵢ xᵢᵀ + δⱼₗ Λ."""
    classes = range(P.shape[1])

    def block(j: int, k: int) -> Array:
        return x.T * (P[:, j] * ((j == k) - P[:, k])) @ x + (j == k) * precision

    return np.block([[block(j, k) for k in classes] for j in classes])


def laplace_scores(x: Array, w: Array, covariance: Array) -> Array:
    """Scores whose softmax is about the average of the softmax under the Gaussian N(w, covariance).

    Each difference of two scores is divided by √(1 + πv/8), where v is its variance.
    """
    scores, blocks = linear_scores(x, w), covariance.reshape(*w.shape, *w.shape)
    together = np.einsum("mjkb,mb->mjk", np.tensordot(x, blocks, axes=(1, 1)), x)
    alone = np.einsum("mjj->mj", together)
    v = np.maximum(alone[:, :, None] + alone[:, None, :] - 2 * together, 0)
    gaps = (scores[:, None, :] - scores[:, :, None]) / np.sqrt(1 + np.pi * v / 8)
    return -np.logaddexp.reduce(gaps, axis=2)
