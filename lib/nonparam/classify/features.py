"""Pick the features that are worth drawing, out of many."""

import numpy as np

from nonparam.datasets.dataset import Dataset


def most_separating(data: Dataset, count: int) -> list[str]:
    """The features whose class means lie farthest apart, in units of the feature's own spread.

    >>> from nonparam.datasets import penguins
    >>> most_separating(penguins(), 1)
    ['flipper_length_mm']
    """
    X = np.ma.masked_invalid(data.X)  # means and variances now skip the gaps
    means = np.ma.vstack([X[data.y == name].mean(axis=0) for name in np.unique(data.y)])
    separation = np.ma.filled(means.var(axis=0) / X.var(axis=0), -1)  # a constant comes last
    return [data.features[j] for j in np.argsort(-separation, kind="stable")[:count]]
