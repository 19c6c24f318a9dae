"""Array types, and working on many queries without running out of memory."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Seed = int | np.random.Generator
Formula = TypeVar("Formula", bound=Callable[..., Any])


def row_blocks(rows: int, width: int, cells: int = 2**20) -> list[slice]:
    """Slices that cover ``rows`` rows of ``width`` numbers, about ``cells`` numbers each."""
    step = max(1, cells // max(1, width))
    return [slice(start, start + step) for start in range(0, rows, step)]


def in_blocks(formula: Formula) -> Formula:
    """Give ``formula(x, data, ...)`` a few rows of x at a time.

    A table of every query against every point may not fit in memory.
    """

    @wraps(formula)
    def blockwise(x: Any, data: Array, *others: Any, **named: Any) -> Any:
        blocks = row_blocks(len(x), data.size, 2**17) or [slice(0)]
        return np.concatenate([formula(x[block], data, *others, **named) for block in blocks])

    return cast(Formula, blockwise)


def one_hot(labels: Indices) -> Array:
    """A row for each point, with 1 in its class's column."""
    return (labels[:, None] == np.arange(labels.max() + 1)).astype(float)


def column_ranges(data: Array) -> tuple[Array, Array]:
    """The least and the greatest value of each column."""
    # numpy reduces a few long rows far faster than many short ones.
    columns = np.ascontiguousarray(data.T) if data.shape[1] < 16 else data.T
    return columns.min(axis=1), columns.max(axis=1)


def distinct_rows(data: Array) -> tuple[Array, Indices]:
    """The distinct rows, and each original row's position among them. np.unique is far slower."""
    order = np.lexsort(data.T)
    ordered = data[order]
    is_new = np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1))
    positions = np.empty(len(data), dtype=np.intp)
    positions[order] = np.cumsum(is_new) - 1
    return ordered[is_new], positions
