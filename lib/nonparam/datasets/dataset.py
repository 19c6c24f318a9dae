"""A table of measurements with named columns."""

from dataclasses import dataclass

import numpy as np

from nonparam.formulas.arrays import Array


@dataclass(frozen=True)
class Dataset:
    """A table of measurements, used from chapter 1 on.

    ``X`` has shape (n, d) and ``features`` names its columns. ``y`` holds the n labels, and is
    empty where the data has no classes. Index by name for one column, shape (n,), or by several
    names for shape (n, number of names).

    >>> from nonparam.datasets import faithful, penguins
    >>> faithful()["waiting"][:3]
    array([79., 54., 74.])
    >>> penguins()["bill_length_mm", "body_mass_g"].shape
    (342, 2)
    """

    X: Array
    y: np.ndarray
    features: tuple[str, ...]

    def __getitem__(self, names: str | tuple[str, ...] | list[str]) -> Array:
        if not isinstance(names, str):
            return np.column_stack([self[name] for name in names])
        if names not in self.features:
            raise KeyError(f"no feature {names!r}; there are: {', '.join(self.features)}")
        return self.X[:, self.features.index(names)].copy()
