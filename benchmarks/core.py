"""The jobs that the book spends its time on, each with a target ratio."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.stats import gaussian_kde
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from statsmodels.nonparametric.kde import KDEUnivariate
from statsmodels.nonparametric.kernel_density import KDEMultivariate

from benchmarks.timing import Job, Race, close_to_peak, labelled, normal, run_races
from nonparam import (
    KERNELS,
    KNNClassifier,
    ParzenDensity,
    loo_bandwidth,
    loo_log_likelihood,
    theory,
)
from nonparam.formulas.arrays import Array


def _white(n: int, d: int) -> Array:
    """scipy shapes its kernel like the data's covariance. On white data that is our kernel."""
    X = normal(n, d)
    return X @ np.linalg.inv(np.linalg.cholesky(np.atleast_2d(np.cov(X.T)))).T


def _parzen(
    name: str, X: Array, queries: Array, h: float, kernel: str, peers: dict[str, Job], target: float
) -> Race:
    sampled = queries[:: len(queries) // 50]
    literal = np.array([KERNELS[kernel]((x - X) / h).mean() for x in sampled]) / h ** X.shape[1]

    def agree(ours: Array, theirs: Array) -> bool:
        return close_to_peak(ours[:: len(queries) // 50], literal) and close_to_peak(ours, theirs)

    title = f"{name} Parzen, {len(X):,} × {len(queries):,}, d={X.shape[1]}"
    return Race(title, lambda: ParzenDensity(h, kernel).fit(X).pdf(queries), peers, agree, target)


def gaussian(n: int, m: int, d: int, target: float) -> Race:
    X, queries, h = _white(n, d), normal(m, d, seed=1), n ** (-1 / (d + 4))
    peers: dict[str, Job] = {"scipy": lambda: gaussian_kde(X.T, h)(queries.T)}
    if d == 1:
        peers["statsmodels"] = lambda: KDEMultivariate(X, "c", [h], rng=0).pdf(queries)
        peers["statsmodels, 1-D"] = lambda: KDEUnivariate(X[:, 0]).fit(bw=h).evaluate(queries[:, 0])
    return _parzen("Gaussian", X, queries, h, "gaussian", peers, target)


def compact(kernel: str, d: int, target: float) -> Race:
    X, queries, h = normal(100_000, d), normal(10_000, d, seed=1), 0.2

    def peer() -> Array:
        model = KernelDensity(bandwidth=h / 2, kernel=kernel, breadth_first=False)
        if kernel == "box":
            # scikit-learn divides by the volume of a ball even under the Chebyshev metric.
            model.set_params(kernel="tophat", metric="chebyshev")
            return np.exp(model.fit(X).score_samples(queries)) * (np.pi / 4) ** (d - 1)
        return np.exp(model.fit(X).score_samples(queries))

    return _parzen(kernel, X, queries, h, kernel, {"scikit-learn": peer}, target)


def leave_one_out(n: int, d: int, target: float) -> Race:
    X = normal(n, d)

    def by_grid_search() -> float:
        grid = {"bandwidth": np.geomspace(0.05, 1, 20)}
        search = GridSearchCV(KernelDensity(breadth_first=False), grid, refit=False)
        return search.fit(X).best_params_["bandwidth"]

    # statsmodels fits one h for each feature, so it does our job only on a line.
    peers: dict[str, Job] = {"GridSearchCV, 20 h × 5 folds": by_grid_search}
    if d == 1:
        peers = {"statsmodels cv_ml": lambda: KDEMultivariate(X, "c", "cv_ml", rng=0).bw[0]}

    def at_least_as_good(ours: float, theirs: float) -> bool:
        mine, other = loo_log_likelihood(X, [ours, theirs])
        return mine >= other - 1e-6

    title = f"leave-one-out h, n={n:,}, d={d}"
    return Race(title, lambda: loo_bandwidth(X), peers, at_least_as_good, target)


def knn(n: int, m: int, d: int, target: float) -> Race:
    (X, y), queries = labelled(n, d), normal(m, d, seed=1)

    def peer(jobs: int | None) -> Job:
        return lambda: KNeighborsClassifier(5, n_jobs=jobs).fit(X, y).predict(queries)

    return Race(
        f"kNN, {n:,} × {m:,}, k=5, d={d}",
        lambda: KNNClassifier(5).fit(X, y).predict(queries),
        {"scikit-learn": peer(None), "scikit-learn, all cores": peer(-1)},
        np.array_equal,
        target,
    )


def every_k() -> Race:
    X, y = labelled(2000, 2)

    def peer() -> Array:
        search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": range(1, 51)}, refit=False)
        return 1 - search.fit(X, y).cv_results_["mean_test_score"]

    # Five folds only estimate the leave-one-out error, so the exact check is made apart.
    votes = y[KNeighborsClassifier(50).fit(X, y).kneighbors()[1]].cumsum(axis=1)
    exact = np.mean((2 * votes > np.arange(1, 51)) != y[:, None], axis=0)
    return Race(
        "error for every k to 50, n=2,000",
        lambda: KNNClassifier().fit(X, y).loo_errors(50),
        {"GridSearchCV, 5 folds": peer},
        lambda ours, theirs: (
            np.array_equal(ours[::2], exact[::2]) and np.allclose(ours, theirs, atol=0.03)
        ),
        50,
    )


def simulation(d: int, target: float) -> Race:
    problem = theory.two_gaussians(2, d=d)

    def peer() -> float:
        rng, errors = np.random.default_rng(1), []
        for _ in range(200):
            y = rng.integers(2, size=2000)
            X = rng.normal(size=(2000, d))
            X[:, 0] += 2 * y
            predicted = KNeighborsClassifier(1).fit(X[:1000], y[:1000]).predict(X[1000:])
            errors.append(np.mean(predicted != y[1000:]))
        return float(np.mean(errors))

    def ours(**other: Any) -> theory.ErrorEstimate:
        return theory.simulate_error(problem, n=1000, trials=200, test_size=1000, **other)

    on_the_same_draws = ours(classifier=KNeighborsClassifier(1))
    return Race(
        f"1-NN simulation, 200 trials of 1,000 × 1,000, d={d}",
        ours,
        {"scikit-learn loop": peer},
        lambda mine, theirs: (
            mine == on_the_same_draws and abs(mine.mean - theirs) < 6 * mine.stderr
        ),
        target,
    )


def races() -> Iterator[Race]:
    yield gaussian(200, 400, 1, target=1)
    yield gaussian(5000, 5000, 1, target=10)
    yield gaussian(5000, 5000, 2, target=2)
    yield gaussian(2000, 2000, 20, target=2)
    for d, target in (1, 10), (2, 3):
        yield from (compact(kernel, d, target) for kernel in ("box", "epanechnikov"))
    for d, target in (1, 5), (2, 15):
        yield from (leave_one_out(n, d, target) for n in (1000, 3000))
    yield knn(100_000, 10_000, 2, target=2)
    yield knn(5000, 2000, 64, target=1.2)
    yield every_k()
    yield simulation(1, target=10)
    yield simulation(2, target=3)


def report() -> None:
    run_races(races())
