"""Read the data that users pass: lists, arrays, Series and DataFrames."""

from typing import Any

import numpy as np
from sklearn.utils import check_array

from nonparam.base.limits import LARGEST, SIZE_LIMIT
from nonparam.base.narrow_floats import NARROW, short_decimals
from nonparam.formulas.arrays import Array


class _NotNumbers(ValueError, TypeError):
    """scikit-learn's conventions ask for a TypeError where a cell holds an object."""


def as_table(X: Any) -> Any:
    """``X`` with two dimensions: a number or a 1-D sequence is points on a line."""
    if hasattr(X, "columns") or hasattr(X, "toarray"):
        return X
    if np.ma.is_masked(X):
        raise ValueError("X has masked (missing) values; drop those rows or fill them in")
    try:
        array = np.asarray(X)
    except ValueError as error:
        raise ValueError("X must have the same number of values in every row") from error
    return array.reshape(-1, 1) if array.ndim < 2 else array


def read_points(X: Any) -> Array:
    """``X`` as floats, shape (n, d). The result may be the caller's own array."""
    return read_training(as_table(X), copy=False)[0]


def read_training(table: Any, copy: bool) -> tuple[Array, set[int]]:
    """The points, and the float32 columns that hold measurements and not short decimals."""
    points, measured = _floats(table, copy), set()
    # The first row usually settles it, without a pass over all the data.
    if np.abs(points[0]).max() < 1 / LARGEST and 0 < np.abs(points).max() < 1 / LARGEST:
        raise ValueError(f"all of X is too small: {SIZE_LIMIT}; rescale it")
    for j, kind in _narrow_columns(table):
        decimals, typed = short_decimals(points[:, j], kind)
        if typed.all():
            points[:, j] = decimals
        else:
            measured.add(j)
    return points, measured


def read_queries(table: Any, measured: set[int]) -> Array:
    """Each value is read by itself, so that no query depends on the others."""
    queries = _floats(table, copy=False)
    for j, kind in _narrow_columns(table):
        if j not in measured:
            decimals, typed = short_decimals(queries[:, j], kind)
            queries[typed, j] = decimals[typed]
    return queries


def _floats(table: Any, copy: bool) -> Array:
    if table.shape[0] == 0:
        raise ValueError(f"X has no rows (shape {table.shape}); at least one point is needed")
    _refuse_text_and_dates(table)
    if type(table) is np.ndarray and table.ndim == 2 and table.size and table.dtype.kind in "fiub":
        # scikit-learn's general reader would take longer than a small fit does.
        points = np.array(table, dtype=np.float64, order="C", copy=copy or None)
    else:
        points = check_array(
            table, dtype=np.float64, order="C", copy=True, ensure_all_finite=False, input_name="X"
        )
    size = max(points.max(), -points.min())
    if not np.isfinite(size):
        row, column = np.argwhere(~np.isfinite(points))[0]
        raise ValueError(
            f"X holds NaN or infinity, first in row {row} (counting from 0) of column "
            f"{_column_name(table, column)}; drop those rows or fill them in. "
            "np.isnan finds the gaps, as in values[~np.isnan(values)]"
        )
    if size >= LARGEST:
        raise ValueError(f"X holds a value of size {size:.0e}, but {SIZE_LIMIT}; rescale it")
    return points


def _narrow_columns(table: Any) -> list[tuple[int, type]]:
    if not hasattr(table, "columns"):
        kinds = [table.dtype.type] * table.shape[1]
    else:
        kinds = [getattr(dtype, "type", float) for dtype in table.dtypes]
    return [(j, kind) for j, kind in enumerate(kinds) if kind in NARROW]


def _column_name(table: Any, position: int) -> str:
    return repr(table.columns[position]) if hasattr(table, "columns") else str(position)


def _refuse_text_and_dates(table: Any) -> None:
    dtypes = list(table.dtypes) if hasattr(table, "columns") else [table.dtype]
    kinds = {getattr(dtype, "kind", "O") for dtype in dtypes}
    if kinds & set("Mm"):
        raise ValueError("X holds dates or durations; convert them to numbers in a unit you choose")
    if not kinds & set("OUST") or table.ndim != 2:
        return
    for (_, column), value in np.ndenumerate(np.asarray(table, dtype=object)):
        try:
            float(value)
        except (TypeError, ValueError) as error:
            what = "a missing value (NaN)," if is_missing(value) else "the value"
            raise _NotNumbers(
                f"X must hold numbers only, but column {_column_name(table, column)} holds {what} "
                f"{value!r}; drop it, or convert it to numbers ({error})"
            ) from None


def is_missing(value: Any) -> bool:
    # NaN and pandas' NA are the values that do not equal themselves.
    return value is None or (np.ndim(value) == 0 and (value == value) not in {True})


def read_line(X: Any) -> Array:
    """Points on a line, shape (n,)."""
    points = read_points(X)
    if points.shape[1] != 1:
        raise ValueError(f"X must be points on a line, shape (n,) or (n, 1), got {points.shape}")
    return points[:, 0]
