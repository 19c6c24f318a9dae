"""What all densities, all classifiers and all regressors have in common."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, DensityMixin, RegressorMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import validate_data

from nonparam.base.arguments import generator, probabilities, whole
from nonparam.base.labels import read_labels, read_values
from nonparam.base.limits import FEWER_CLASSES, MAX_CELLS, refuse_too_many_cells
from nonparam.base.tables import as_table, read_queries, read_training
from nonparam.formulas.arrays import Array, Indices, Seed, row_blocks

Fit = TypeVar("Fit", bound=Callable[..., Any])
Priors = ArrayLike | Mapping[Any, float] | None
_PROBABILITIES_AT_A_TIME = 10**7


def all_or_nothing(fit: Fit) -> Fit:
    """If ``fit`` fails, put the estimator back as it was."""

    @wraps(fit)
    def guarded(self: Any, *args: Any, **kwargs: Any) -> Any:
        before = dict(self.__dict__)
        try:
            return fit(self, *args, **kwargs)
        except BaseException:
            self.__dict__ = before
            raise

    return cast(Fit, guarded)


class Estimator(BaseEstimator):
    """Reads training data and queries, and holds the second to the shape of the first."""

    n_features_in_: int

    def _read_training(self, X: ArrayLike, copy: bool = False) -> Array:
        table = as_table(X)
        points, self._measured_columns = read_training(table, copy)
        if hasattr(table, "columns") or hasattr(self, "feature_names_in_"):
            validate_data(self, table, skip_check_array=True)
        self.n_features_in_ = points.shape[1]
        return points

    def _read_queries(self, X: ArrayLike) -> Array:
        self._require_fit()
        table = as_table(X)
        queries = read_queries(table, self._measured_columns)
        if hasattr(table, "columns") and hasattr(self, "feature_names_in_"):
            validate_data(self, table, reset=False, skip_check_array=True)
        if queries.shape[1] != self.n_features_in_:
            message = (
                f"X has {queries.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
            if queries.shape[1] == 1:
                message += " Reshape your data: 1-D input is points on a line; one is [[a, b]]."
            raise ValueError(message)
        return queries

    def _require_fit(self) -> None:
        if not hasattr(self, "n_features_in_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet; call fit first.")


class Density(DensityMixin, Estimator):
    """A density estimate. Subclasses supply ``fit`` and ``score_samples``."""

    def score_samples(self, X: ArrayLike) -> Array:
        raise NotImplementedError

    def pdf(self, X: ArrayLike) -> Array:
        """The density at each query, shape (m,). In high dimension prefer ``score_samples``."""
        with np.errstate(over="ignore"):
            return np.exp(self.score_samples(X))

    def score(self, X: ArrayLike, y: None = None) -> float:
        """The log-likelihood of ``X``: the sum of ``score_samples``."""
        return float(self.score_samples(X).sum())

    def _read_line(self, X: ArrayLike, method: str) -> Array:
        self._require_line(method)
        return self._read_queries(X)[:, 0]

    def _require_line(self, method: str) -> None:
        self._require_fit()
        if self.n_features_in_ != 1:
            raise ValueError(
                f"{method} needs one feature, got {self.n_features_in_}; call pdf instead"
            )

    def _read_draws(self, n: int, seed: Seed | None) -> np.random.Generator:
        self._require_fit()
        cells = whole("n", n, least=0) * self.n_features_in_
        refuse_too_many_cells(cells, f"a sample of n={n:,}", "Draw fewer at a time.")
        return np.random.default_rng() if seed is None else generator(seed)


class Classifier(ClassifierMixin, Estimator):
    """A classifier by the MAP rule. Subclasses supply ``fit`` and ``predict_proba``."""

    classes_: np.ndarray

    def predict_proba(self, X: ArrayLike) -> Array:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable class of each query, shape (m,)."""
        self._require_fit()
        table, c = as_table(X), len(self.classes_)
        if table.shape[0] * c <= _PROBABILITIES_AT_A_TIME:
            return self.classes_[self.predict_proba(table).argmax(axis=1)]
        self._refuse_too_many_probabilities(table.shape[0], parts=10)
        parts = (table[block] for block in row_blocks(table.shape[0], c, _PROBABILITIES_AT_A_TIME))
        return np.concatenate([self.predict(part) for part in parts])

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The fraction of ``X`` that is classified as ``y`` says."""
        classes, labels = read_labels(y, as_table(X).shape[0])
        return float(super().score(X, classes[labels], sample_weight))

    def _read_labelled(
        self, X: ArrayLike, y: ArrayLike, copy: bool = False
    ) -> tuple[Array, Indices]:
        points = self._read_training(X, copy)
        self.classes_, labels = read_labels(y, len(points))
        # In the plane, a picture of the model needs to know where its data lies.
        self._points_for_plot_limits = points if copy else _plane_corners(points)
        return points, labels

    def _refuse_too_many_probabilities(self, m: int, parts: int = 1) -> None:
        c, most = len(self.classes_), parts * MAX_CELLS
        if m * c > most:
            raise ValueError(
                f"{c:,} classes for each of {m:,} queries is past the limit of {most:.0e} "
                f"probabilities. Ask for fewer queries at a time. {FEWER_CLASSES}"
            )

    def _read_priors(self, priors: Priors, labels: Indices) -> Array:
        if priors is None:
            return np.bincount(labels) / len(labels)
        if hasattr(priors, "keys"):
            by_class = dict(cast(Mapping[Any, float], priors))
            classes = self.classes_.tolist()
            if set(by_class) != set(classes):
                raise ValueError(f"priors must name the classes {classes}, got {list(by_class)}")
            priors = [by_class[name] for name in classes]
        return probabilities("priors", cast(ArrayLike, priors), len(self.classes_))


class Regressor(RegressorMixin, Estimator):
    """A model of a number y. Subclasses supply ``fit`` and ``predict``; ``score`` is R²."""

    def _read_measured(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        points = self._read_training(X, copy=True)
        return points, read_values(y, len(points))


def _plane_corners(points: Array) -> Array | None:
    if points.shape[1] != 2:
        return None
    (left, right), (bottom, top) = ((column.min(), column.max()) for column in points.T)
    return np.array([[left, bottom], [right, bottom], [left, top], [right, top]])
