"""Non-parametric estimation and classification: the library behind the book.

Names load on first use, so ``exercises`` and ``datasets`` need numpy alone.
"""

from importlib import import_module
from typing import Any

_SUBPACKAGES = ("datasets", "exercises", "explore", "formulas", "plotting", "sandbox", "theory")
_HOMES = {
    "GaussianDensity": "parametric.gaussian",
    "gaussian_log_likelihood": "parametric.gaussian",
    "bayesian_mean": "parametric.conjugate",
    "Normal": "parametric.normal",
    "GaussianClassifier": "parametric.gda",
    "SoftmaxClassifier": "parametric.softmax",
    "Histogram": "density.histogram",
    "ParzenDensity": "density.parzen",
    "KERNELS": "formulas",
    "silverman_bandwidth": "density.bandwidth",
    "loo_bandwidth": "density.bandwidth",
    "loo_log_likelihood": "density.bandwidth",
    "KNNDensity": "density.knn",
    "compare_densities": "density.comparison",
    "ball_volume": "density.volume",
    "ParzenClassifier": "classify.parzen",
    "KNNClassifier": "classify.knn",
    "KNNRegressor": "regression.knn",
    "KernelRegressor": "regression.kernel",
    "voronoi_cells": "classify.voronoi",
    "voronoi_edges": "classify.voronoi",
    "nn_boundary": "classify.voronoi",
    "split_table": "classify.splitting",
    "make_folds": "classify.splitting",
    "compare_classifiers": "classify.comparison",
}
__all__ = [*_HOMES, *_SUBPACKAGES]


def __getattr__(name: str) -> Any:
    if name in _SUBPACKAGES:
        return import_module(f"nonparam.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'nonparam' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"nonparam.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted(__all__)
