"""The histogram as an estimate of a density."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nonparam import formulas
from nonparam.base.arguments import numbers
from nonparam.base.estimators import Density, all_or_nothing
from nonparam.base.limits import refuse_constant
from nonparam.formulas.arrays import Array, column_ranges, row_blocks

MAX_BARS = 10**7


class Histogram(Density):
    """The share of the points in x's bin, divided by the bin's volume (chapter 4)::

        p(x) = n(x) / (n · Δ(x))

    Bins are closed on the left. Only occupied bins are stored, so any dimension works.

    Parameters
    ----------
    width : float, or one for each feature, optional
        By default Scott's rule with a robust spread s, 3.5 · s · n^(−1 / (d + 2)), widened if it
        would cut a feature into more than 1000 bins.
    origin : float, or one for each feature, optional
        Where one bin starts. By default the least value of each feature.
    edges : rising sequence, or one for each feature, optional
        Bins of any sizes, instead of ``width`` and ``origin``. They must cover the data. As in
        numpy, the last bin also holds its right edge.

    Attributes
    ----------
    width_ : float, or array of shape (d,) when the features have their own; None with ``edges``

    Examples
    --------
    >>> histogram = Histogram(width=0.5, origin=0).fit([0.1, 0.2, 0.4, 0.9])
    >>> histogram.pdf([0.25, 0.5, 1.0])
    array([1.5, 0.5, 0. ])
    >>> histogram.bars()
    (array([1.5, 0.5]), array([0. , 0.5, 1. ]))
    """

    def __init__(
        self,
        width: ArrayLike | None = None,
        origin: ArrayLike | None = None,
        edges: ArrayLike | None = None,
    ) -> None:
        self.width = width
        self.origin = origin
        self.edges = edges

    @all_or_nothing
    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Count the points, shape (n, d) or (n,), in each bin."""
        points = self._read_training(X)
        self.width_: float | Array | None = None
        if self.edges is None:
            self._settle_equal_bins(points)
        else:
            self._settle_edges(points)
        self._tally = formulas.tally_bins(self._bins(points))
        return self

    def score_samples(self, X: ArrayLike) -> Array:
        """log p(x) for each query, shape (m,); −inf in an empty bin."""
        bins = self._bins(self._read_queries(X))
        return formulas.log_histogram_density(bins, self._tally, self._log_volumes(bins))

    def bars(self) -> tuple[Array, Array]:
        """On a line: the heights, shape (b,), and edges, shape (b + 1,), for ``ax.stairs``."""
        self._require_fit()
        if self.n_features_in_ != 1:
            raise ValueError(f"bars needs one feature, got {self.n_features_in_}; call pdf instead")
        first, last = self._tally.bins[[0, -1]]
        if last - first >= MAX_BARS:
            raise ValueError(
                f"the data spans {last - first + 1:.3g} bins, and {MAX_BARS:.0e} is the most that "
                "can be listed. Use a larger width, or call pdf."
            )
        if self.width_ is None:
            edges = self._edges[0]
        else:
            edges = self._origins + self._widths * np.arange(first, last + 2)
        return self.pdf((edges[:-1] + edges[1:]) / 2), edges

    def _bins(self, x: Array) -> Array:
        bins = np.empty(x.shape)
        if self.width_ is None:
            for j, edges in enumerate(self._edges):
                bins[:, j] = formulas.bins_between(x[:, j], edges)
            return bins
        for block in row_blocks(
            len(x), x.shape[1], 2**14
        ):  # small enough for the processor's cache
            bins[block] = formulas.equal_bins(x[block], self._widths, self._origins)
        return bins

    def _log_volumes(self, bins: Array) -> Array:
        if self.width_ is not None:
            return np.log(self._widths).sum()
        widths = [np.diff(edges)[bins[:, j].astype(int)] for j, edges in enumerate(self._edges)]
        return np.log(widths).sum(axis=0)

    def _settle_equal_bins(self, points: Array) -> None:
        (low, high), d = column_ranges(points), points.shape[1]
        origins = low if self.origin is None else _per_feature("origin", self.origin, d)
        if self.width is None:
            refuse_constant([points], "width")
            widths = formulas.scott_widths(points)
        else:
            widths = _per_feature("width", self.width, d)
        if (widths <= 0).any():
            raise ValueError(f"width must be positive, got {self.width!r}")
        if (np.maximum(high - origins, origins - low) > 2.0**52 * widths).any():
            raise ValueError(
                f"width={self.width!r} is too small: the data must lie within 2^52 bins of origin"
            )
        shared = d == 1 or (self.width is not None and np.ndim(self.width) == 0)
        self.width_ = float(widths[0]) if shared else widths
        self._widths, self._origins = widths, origins

    def _settle_edges(self, points: Array) -> None:
        if self.width is not None or self.origin is not None:
            raise ValueError("give either edges, or width and origin, but not both")
        self._edges = _read_edges(self.edges, points.shape[1])
        for values, edges in zip(points.T, self._edges, strict=True):
            outside = values[formulas.bins_between(values, edges) < 0]
            if len(outside):
                raise ValueError(
                    f"edges must cover the data, but they run from {edges[0]:g} to {edges[-1]:g} "
                    f"and X holds {outside[0]:g}"
                )


def _per_feature(name: str, value: ArrayLike, d: int) -> Array:
    array = numbers(name, value)
    if array.shape not in ((), (d,)) or isinstance(value, str | bool):
        raise ValueError(
            f"{name} must be one number, or one for each of {d} features, got {value!r}"
        )
    return array * np.ones(d)


def _read_edges(edges: Any, d: int) -> list[Array]:
    nested = np.iterable(edges) and all(np.ndim(item) == 1 for item in edges)
    axes = [numbers("edges", cuts) for cuts in (edges if nested else [edges] * d)]
    if len(axes) != d or any(c.ndim != 1 or len(c) < 2 or (np.diff(c) <= 0).any() for c in axes):
        raise ValueError(
            f"edges must be 2 or more strictly rising numbers, or one such sequence for each of "
            f"{d} features, got {edges!r}"
        )
    return axes
