"""The units in which the plane measures distances, and a view in which they look true."""

import numpy as np

from nonparam.formulas.arrays import Array, column_ranges
from nonparam.formulas.rounding import constant_features
from nonparam.sandbox.axes import padded
from nonparam.sandbox.state import State

# The picture's height, as a share of its width.
HEIGHT = 0.72
# Equal scales are given up if the points would fill less than this share of the width or height.
LEAST_FILL = 1 / 8
TINY = 1e-30
EMPTY_VIEW = np.array([[1.0, 1.0], [9.0, 6.0]])


def scale_of(state: State) -> Array:
    """What each feature is multiplied by. Standardising would undo any stretch."""
    X = state.points[:, :2]
    if not state.settings["standardise"]:
        return np.array([state.settings["stretch"], 1.0])
    if not len(X):
        return np.ones(2)
    sd = X.std(axis=0)
    return 1 / np.where(constant_features(X) | (sd < TINY), 1, sd)


def distortion(box: Array, scale: Array) -> float:
    """How many times more a step across the picture counts than an equally long step up."""
    width, height = (box[1::2] - box[::2]) * scale
    return float(HEIGHT * width / height)


def looks_true(box: Array, scale: Array, tolerance: float = 1.001) -> bool:
    return 1 / tolerance < distortion(box, scale) < tolerance


def box_around(points: Array, scale: Array) -> Array:
    """A view of the points. It has equal scales, unless that would flatten them to a line."""
    points = points if len(points) else EMPTY_VIEW
    low, high = column_ranges(np.where(np.abs(points) < TINY, 0, points))
    limits = np.array([padded(np.array(ends), 0.08) for ends in zip(low, high, strict=True)])
    is_flat = high - low <= 1e-9 * np.maximum(np.abs(low), np.abs(high))
    # The picture's width that each feature needs, in scaled units. One without spread needs none.
    per_unit = scale / [1, HEIGHT]
    needs = (limits[:, 1] - limits[:, 0]) * per_unit
    if not is_flat.any() and needs.min() < LEAST_FILL * needs.max():
        return limits.ravel()
    sizes = (needs.max() if is_flat.all() else needs[~is_flat].max()) / per_unit
    middle = limits.mean(axis=1)
    if (sizes < 1e-10 * np.abs(middle) + TINY).any() or sizes.max() > 5e13:
        return limits.ravel()  # floats could not hold such a view
    return np.column_stack([middle - sizes / 2, middle + sizes / 2]).ravel()
