"""Finding the softmax's weights, with scipy's Newton method."""

from functools import lru_cache, partial

import numpy as np
from scipy.optimize import OptimizeResult, minimize

from nonparam import formulas
from nonparam.formulas.arrays import Array, Indices, column_ranges
from nonparam.formulas.rounding import ROUNDING

_MAX_STEPS = 300
_LEAST_GAIN = 1e-10
# In quartile ranges. Beside a value farther out, the optimiser cannot see the other rows.
_WILDEST = 1e7


def without_outliers(points: Array) -> Array:
    """The points with far values pulled in, so that one of them cannot set a feature's scale."""
    lower, upper = np.quantile(points[:: 1 + len(points) // 1000], [0.25, 0.75], axis=0)
    spread = np.where(upper - lower > ROUNDING * np.abs(upper), upper - lower, np.inf)
    low, high = column_ranges(points)
    for column in np.flatnonzero(high - low > _WILDEST * spread):
        row = np.abs(points[:, column] - lower[column]).argmax()
        raise ValueError(
            f"X has {points[row, column]:g} in row {row}, column {column}: past the softmax's "
            f"limit of {_WILDEST:.0e} times that feature's usual spread. If it marks a gap, drop "
            "such rows; if it is real, use the feature's logarithm."
        )
    return points.clip(lower - 30 * spread, upper + 30 * spread)


def best_weights(x: Array, labels: Indices, precision: Array) -> Array:
    """The weights with the least ``formulas.softmax_loss``, shape (c, width of x)."""
    shape = labels.max() + 1, x.shape[1]

    def loss(flat: Array) -> tuple[float, Array]:
        value, gradient = formulas.softmax_loss(flat.reshape(shape), x, labels, precision)
        return value, gradient.ravel()

    @lru_cache(maxsize=1)  # scipy asks for many directions at the same weights
    def probabilities(weights: bytes) -> Array:
        return formulas.softmax(formulas.linear_scores(x, np.frombuffer(weights).reshape(shape)))

    def curvature(flat: Array, direction: Array) -> Array:
        P = probabilities(flat.tobytes())
        return formulas.softmax_curvature(direction.reshape(shape), x, P, precision).ravel()

    losses = [np.inf]

    def stop_when_level(intermediate_result: OptimizeResult) -> None:
        # Unlike the gradient's size, the gain does not depend on the features' units.
        losses.append(intermediate_result.fun)
        if 0 < losses[-2] - losses[-1] < _LEAST_GAIN * max(1, losses[-1] / 1000):
            raise StopIteration

    solve = partial(minimize, loss, jac=True, hessp=curvature, callback=stop_when_level)
    start, options = np.zeros(shape).ravel(), {"xtol": 1e-12, "maxiter": _MAX_STEPS}
    found = solve(start, method="Newton-CG", options=options)
    if found.nit == _MAX_STEPS:
        # It zigzags where classes almost touch. A trust region does not, but it is slow to start.
        options = {"gtol": 1e-9, "maxiter": _MAX_STEPS, "max_trust_radius": 1e12}
        found = solve(found.x, method="trust-ncg", options=options)
    weights = found.x.reshape(shape)
    separated = (formulas.linear_scores(x, weights).argmax(axis=1) == labels).all()
    if found.nit == _MAX_STEPS and not separated:  # separated classes have no optimum to wait for
        raise ValueError("softmax did not converge. Give it a prior, or a stronger one.")
    return weights - weights.mean(axis=0)  # adding one vector to every wⱼ changes nothing
