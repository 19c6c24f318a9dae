"""Measure a classifier's error by drawing training sets and test points, again and again."""

import math
from dataclasses import dataclass, field

import numpy as np
from sklearn.base import BaseEstimator, clone
from tqdm import tqdm

from nonparam import fast, formulas
from nonparam.base.arguments import generator, neighbor_count, whole
from nonparam.formulas.arrays import Array, Indices, Seed, row_blocks
from nonparam.theory.mixture import sample_size
from nonparam.theory.problem import Problem

MAX_SIMULATED_VALUES = 10**10
MAX_TRIALS = 10**6
_SECONDS_BEFORE_PROGRESS_BAR = 3


@dataclass(frozen=True)
class ErrorEstimate:
    """The result of ``simulate_error`` (chapter 12).

    ``errors`` has one test error for each trial. ``mean`` is their average, and ``stderr`` its
    standard error: their standard deviation over √trials.

    >>> print(ErrorEstimate.of(np.array([0.1, 0.3])))
    0.2000 ± 0.1000
    """

    mean: float
    stderr: float
    errors: Array = field(repr=False, compare=False)

    @classmethod
    def of(cls, errors: Array) -> "ErrorEstimate":
        return cls(float(errors.mean()), float(errors.std(ddof=1)) / math.sqrt(len(errors)), errors)

    def __str__(self) -> str:
        return f"{self.mean:.4f} ± {self.stderr:.4f}"


def simulate_error(
    problem: Problem,
    k: int = 1,
    n: int = 100,
    trials: int = 100,
    test_size: int = 1000,
    seed: Seed = 0,
    classifier: BaseEstimator | None = None,
) -> ErrorEstimate:
    """The expected error of k-NN trained on n points of ``problem``, by simulation (chapter 12).

    Each trial draws a new training set and ``test_size`` new test points, classifies them and
    counts the mistakes. Pass ``classifier`` to measure another model on the same draws. A run
    that takes more than 3 seconds shows a progress bar.

    >>> from nonparam.theory import triangular_nn_error, triangular_pair
    >>> result = simulate_error(triangular_pair(), k=1, n=10, trials=200, seed=0)
    >>> abs(result.mean - triangular_nn_error(10)) < 4 * result.stderr
    True
    """
    n, test_size = sample_size("n", n, problem.d), sample_size("test_size", test_size, problem.d)
    k, trials, rng = neighbor_count("k", k, n), whole("trials", trials, 2), generator(seed)
    if classifier is not None and k != 1:
        raise ValueError(f"give either k or classifier, not both; got k={k}")
    size = n + test_size
    if trials > MAX_TRIALS or trials * (size * problem.d + k * test_size) > MAX_SIMULATED_VALUES:
        raise ValueError(
            f"{trials:,} trials of {size:,} points is past the limit ({MAX_TRIALS:.0e} trials, "
            f"{MAX_SIMULATED_VALUES:.0e} numbers in all). Use fewer trials or smaller samples."
        )

    using = fast if fast.pays_off(trials * n * test_size) else formulas

    def trial(sample: tuple[Array, Indices]) -> float:
        X, y = sample
        if classifier is None:
            return using.trial_error(X, y, n, k)
        try:
            answers = clone(classifier).fit(X[:n], y[:n]).predict(X[n:])
        except ValueError as error:
            raise ValueError(f"on a simulated training set of n={n} points: {error}") from error
        return np.count_nonzero(answers != y[n:]) / test_size

    errors: list[float] = []
    with tqdm(total=trials, unit="trial", delay=_SECONDS_BEFORE_PROGRESS_BAR, leave=False) as bar:
        for block in row_blocks(trials, size * problem.d, 2**17):
            count = len(range(trials)[block])
            X, y = problem.sample(count * size, rng)
            samples = zip(X.reshape(count, size, -1), y.reshape(count, size), strict=True)
            errors += map(trial, samples)
            bar.update(count)
    return ErrorEstimate.of(np.array(errors))
