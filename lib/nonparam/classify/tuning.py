"""Choose a hyperparameter by cross-validation, in a list that widens by itself."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from tqdm import tqdm

from nonparam.classify.methods import EqualPriors, Method, four_methods, preparation
from nonparam.classify.scores import row_weights
from nonparam.classify.splitting import make_folds
from nonparam.datasets.dataset import Dataset
from nonparam.formulas.arrays import Array

_SECONDS_BEFORE_PROGRESS_BAR = 1


@dataclass(frozen=True)
class Search:
    """The ``values`` that were tried, rising, and their cross-validation ``errors``.

    ``model`` is the whole pipeline, fitted to the training set with the ``best`` value.
    """

    hyperparameter: str
    values: Array
    errors: Array
    best: float
    model: Pipeline


def widening_search(
    error_of: Callable[[float], float], values: Sequence[float], first: slice
) -> dict[float, float]:
    """The error at ``values[first]``, and at further values while an end of the list is best.

    An end stops moving when ``values`` runs out, or when its last three errors are equal.
    """
    low, high, _ = first.indices(len(values))
    errors = [error_of(value) for value in values[low:high]]
    while True:
        if low > 0 and _may_go_on(errors):
            low -= 1
            errors.insert(0, error_of(values[low]))
        elif high < len(values) and _may_go_on(errors[::-1]):
            errors.append(error_of(values[high]))
            high += 1
        else:
            return dict(zip(values[low:high], errors, strict=True))


def _may_go_on(errors: list[float]) -> bool:
    """Whether the first error is the least, and the curve is not flat there."""
    is_flat = len(errors) >= 3 and errors[0] == errors[1] == errors[2]
    return errors[0] == min(errors) and not is_flat


class Tuner:
    """Tunes each method on the same folds of a training set."""

    def __init__(self, train: Dataset, scale: bool, balanced: bool, seed: int) -> None:
        self.train, self.scale, self.balanced = train, scale, balanced
        self.weights = row_weights(train.y, balanced)
        self.folds = make_folds(train, seed)
        # Medians and scales are learnt without the held-out fold, once for all the models.
        self.prepared = [
            preparation(scale).fit(train.X[fitted]).transform(train.X) for fitted, _ in self.folds
        ]
        most_neighbors = min(len(fitted) for fitted, _ in self.folds)
        self.methods = four_methods(self.prepared[0], most_neighbors)

    def tune(self, name: str) -> Search:
        method = self.methods[name]
        with tqdm(
            desc=f"Tuning {name}",
            bar_format="{desc}: value {n}, after {elapsed}",
            delay=_SECONDS_BEFORE_PROGRESS_BAR,
            file=sys.stdout,
        ) as progress:

            def error_of(value: float) -> float:
                error = self._error(self._model(method, value))
                progress.update()
                return error

            errors = widening_search(error_of, method.values, method.first)
        best = min(reversed(errors), key=lambda value: errors[value])  # a tie goes to the smoothest
        steps = [*preparation(self.scale).steps, ("model", self._model(method, best))]
        model = Pipeline(steps).fit(self.train.X, self.train.y)
        values, curve = np.array(list(errors.items())).T
        return Search(method.hyperparameter, values, curve, best, model)

    def _model(self, method: Method, value: float) -> Any:
        model = clone(method.model).set_params(**{method.hyperparameter: value})
        return EqualPriors(model) if self.balanced else model

    def _error(self, model: Any) -> float:
        y, error = self.train.y, 0.0
        for X, (fitted, held_out) in zip(self.prepared, self.folds, strict=True):
            wrong = model.fit(X[fitted], y[fitted]).predict(X[held_out]) != y[held_out]
            error += self.weights[held_out] @ wrong
        return round(float(error), 12)  # so that equal counts of mistakes give equal errors
