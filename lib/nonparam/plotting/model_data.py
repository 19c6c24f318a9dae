"""Where in the plane a fitted classifier's training data lies, as far as it still knows."""

from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from nonparam.formulas.arrays import Array

# Where models keep training points: the book's classifiers, then scikit-learn's.
_KEPT_POINTS = ("_points_for_plot_limits", "_fit_X", "support_vectors_")


def data_of(model: Any) -> Array:
    """Points that span the training data, shape (m, 2). There are none if the model kept none."""
    if hasattr(model, "best_estimator_"):
        return data_of(model.best_estimator_)
    if isinstance(model, Pipeline):
        points = data_of(model[-1])
        if len(model) > 1 and len(points):
            points = _before(model[:-1], points)
        return points if len(points) else data_of(model[0])
    for kept in (getattr(model, name, None) for name in _KEPT_POINTS):
        if isinstance(kept, np.ndarray) and kept.shape[1:] == (2,):
            return kept
    return _range_of_scaler(model)


def _range_of_scaler(step: Any) -> Array:
    def has(name: str) -> bool:
        return np.size(getattr(step, name, ())) == 2

    if has("data_min_"):
        return np.array([step.data_min_, step.data_max_])
    if has("mean_") and has("var_"):
        return step.mean_ + np.outer([-3, 3], np.sqrt(step.var_))
    return np.empty((0, 2))


def _before(steps: Pipeline, points: Array) -> Array:
    """The points that ``steps`` turns into ``points``, or none if it cannot be undone."""
    for undo in Pipeline.inverse_transform, _undo_linear:
        try:
            with np.errstate(all="ignore"):
                originals = np.asarray(undo(steps, points), dtype=float)
                again = steps.transform(originals)
        except (AttributeError, ValueError):
            continue
        # A step without an inverse may hand its input back, so check the way there again.
        if np.allclose(again, points, atol=1e-6 * np.ptp(points)):
            return originals
    return np.empty((0, 2))


def _undo_linear(steps: Pipeline, points: Array) -> Array:
    start, *others = np.asarray(steps.transform(np.array([[1.0, 1], [2, 1], [1, 2]])))
    return 1 + np.linalg.solve(np.transpose(others - start), (points - start).T).T
