"""Read y: the classes of a classifier, or the numbers of a regressor."""

from typing import Any

import numpy as np
from sklearn.utils import column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from nonparam.base.limits import LARGEST, SIZE_LIMIT
from nonparam.base.tables import is_missing
from nonparam.formulas.arrays import Array, Indices


def read_labels(y: Any, n: int) -> tuple[np.ndarray, Indices]:
    """The sorted classes, and each of the n labels as a position among them."""
    if y is None:
        raise ValueError("a classifier requires y to be passed, but the target y is None")
    if np.ma.is_masked(y):
        raise ValueError("y has masked (missing) labels; drop the rows without a label")
    labels = np.asarray(y)
    # numpy would quietly turn a list's NaN or 1 into text.
    if labels.dtype.kind in "OT" or (labels.dtype.kind == "U" and labels is not y):
        labels = _labels_of_one_kind(np.asarray(y, dtype=object))
    if labels.ndim != 1 or labels.dtype.kind == "c":
        labels = column_or_1d(labels, warn=True)
    if len(labels) != n:
        raise ValueError(f"X has {n} rows but y has {len(labels)} labels; they must match")
    classes = np.unique(labels)
    if classes.dtype.kind == "f" and not np.isfinite(classes).all():
        raise ValueError("y holds NaN or infinity; drop the rows without a label")
    if classes.dtype.kind not in "iubU":
        check_classification_targets(labels)
    return classes, np.searchsorted(classes, labels)


def _labels_of_one_kind(labels: np.ndarray) -> np.ndarray:
    distinct = set(labels.ravel().tolist())
    if any(map(is_missing, distinct)):
        raise ValueError("y holds a missing label (None or NaN); drop the rows without a label")
    if len({isinstance(label, str) for label in distinct}) > 1:
        raise ValueError("y mixes text and numbers; use one kind of label")
    plain = np.array(labels.tolist())
    if plain.dtype.kind == "O":
        raise ValueError(f"Unknown label type: y must hold text or numbers, got {labels.flat[0]!r}")
    return plain


def read_values(y: Any, n: int) -> Array:
    """A regressor's n numbers, as a copy."""
    if y is None:
        raise ValueError("a regressor requires y to be passed, but the target y is None")
    values = np.asarray(y)
    if values.ndim != 1 or values.dtype.kind == "c":
        values = column_or_1d(values, warn=True)
    if len(values) != n:
        raise ValueError(f"X has {n} rows but y has {len(values)} values; they must match")
    if values.dtype.kind in "Mm":
        raise ValueError("y holds dates or durations; convert them to numbers in a unit you choose")
    try:
        values = values.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"y must hold numbers only; for classes, use a classifier ({error})"
        ) from None
    if np.ma.is_masked(y) or not np.isfinite(values).all():
        raise ValueError("y holds NaN, infinity or a missing value; drop those rows")
    if np.abs(values).max() >= LARGEST:
        raise ValueError(f"y is too large: {SIZE_LIMIT}; rescale it")
    return values
