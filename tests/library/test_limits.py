import cProfile
import pstats
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import nonparam as npm


def normal(n, d):
    return np.random.default_rng(n + d).normal(size=(n, d))


def labels(n):
    return np.arange(n) % 3


LARGE_JOBS = {
    "parzen": lambda X: npm.ParzenDensity(0.5).fit(X).pdf(X),
    "compact": lambda X: npm.ParzenDensity(1, "biweight").fit(X).pdf(X),
    "knn": lambda X: npm.KNNClassifier().fit(X, labels(len(X))).predict(X),
    "knn on ties": lambda X: npm.KNNClassifier().fit(X.round(), labels(len(X))).predict(X.round()),
    "knn in 20-d": lambda X: npm.KNNDensity().fit(normal(len(X), 20)).pdf(normal(len(X), 20)),
    "knn, a class for each point": lambda X: (
        npm.KNNClassifier().fit(X, np.arange(len(X))).predict(X[:10])
    ),
    "knn regression": lambda X: npm.KNNRegressor().fit(X.round(1), X[:, 0]).predict(X),
    "local line": lambda X: npm.KernelRegressor(0.2, degree=1).fit(X, X[:, 0]).predict(X[:3000]),
    "cdf": lambda X: npm.ParzenDensity(0.5).fit(X[:, 0]).cdf(X[:3000, 0]),
    "loo h": lambda X: npm.loo_log_likelihood(X[:20_000], [0.2]),
    "loo k": lambda X: npm.KNNClassifier().fit(X[:20_000], labels(20_000)).loo_errors(),
}


@pytest.mark.parametrize("job", LARGE_JOBS)
@pytest.mark.large
def test_no_matrix_is_held_whole(job):
    tracemalloc.start()
    try:
        LARGE_JOBS[job](normal(50_000, 2))
        assert tracemalloc.get_traced_memory()[1] < 250e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "job",
    [
        lambda: npm.ParzenDensity(1).fit(normal(10**6, 2)).pdf(normal(10**6, 2)),
        lambda: (
            npm.ParzenClassifier(1).fit(normal(10**6, 2), labels(10**6)).predict(normal(10**6, 2))
        ),
        lambda: npm.ParzenDensity("loo").fit(normal(50_001, 2)),
        lambda: npm.KNNDensity(10**5).fit(normal(10**5, 1)).pdf(normal(10**5, 1)),
        lambda: npm.KNNClassifier().fit(normal(10**5, 1), labels(10**5)).loo_errors(90_000),
        lambda: npm.GaussianClassifier(estimate="map").fit(normal(6, 10**4), labels(6)),
        lambda: npm.SoftmaxClassifier("bayes").fit(normal(6, 4000), labels(6)),
        lambda: npm.voronoi_cells(normal(10**6 + 1, 2), (0, 1, 0, 1)),
        lambda: npm.theory.simulate_error(npm.theory.two_gaussians(1), n=10**6, trials=10**5),
        lambda: npm.theory.simulate_error(npm.theory.two_gaussians(1), n=9 * 10**7),
        lambda: npm.GaussianClassifier(estimate="map").fit(normal(400, 4096), np.arange(400) % 40),
        lambda: (
            npm.KNNClassifier().fit(normal(40_000, 2), range(40_000)).predict(normal(40_000, 2))
        ),
        lambda: npm.KNNClassifier().fit(normal(40_000, 2), range(40_000)).loo_errors(),
        lambda: (
            npm.KNNClassifier().fit(normal(9000, 2), range(9000)).predict_proba(normal(9000, 2))
        ),
        lambda: npm.SoftmaxClassifier().fit(normal(40_000, 2), range(40_000)),
        lambda: npm.ParzenDensity(1).fit(normal(5, 2)).sample(10**9),
        lambda: npm.ParzenDensity("lscv").fit(normal(50_001, 1)),
        lambda: npm.ParzenDensity(1e9, bounds=(0, 1)).fit([0.5]),
        lambda: npm.KernelRegressor().fit(normal(50_001, 2), labels(50_001)),
        lambda: npm.KernelRegressor(degree=1).fit(normal(20_000, 8), labels(20_000)),
        lambda: npm.KernelRegressor(1, degree=1).fit(normal(9, 101), labels(9)),
        lambda: npm.theory.two_gaussians(1).sample(10**10, seed=0),
        lambda: npm.theory.gaussian_classes(10, 1).knn_limit(101),
    ],
)
def test_jobs_past_a_limit_are_refused(job):
    with pytest.raises(ValueError, match="past the limit"):
        job()


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        (
            "from nonparam import datasets, exercises; datasets.penguins(); exercises.names()",
            ["scipy", "sklearn", "matplotlib", "ipywidgets", "IPython"],
        ),
        (
            "import nonparam as n; n.theory; [getattr(n, x) for x in n._HOMES]",
            ["matplotlib", "ipywidgets", "sphinx"],
        ),
        (
            "import nonparam.formulas",
            ["scipy", "sklearn", "pandas", "matplotlib", "nonparam.base", "nonparam.fast"],
        ),
        ("import nonparam.fast", ["sklearn", "nonparam.density", "nonparam.classify"]),
        ("import nonparam.plotting", ["nonparam.explore", "ipywidgets"]),
        ("import nonparam.explore, nonparam.exercises", ["nonparam.site", "sphinx"]),
    ],
)
def test_imports_run_one_way(code, absent):
    report = f"; import sys; print([name for name in {absent} if name in sys.modules])"
    printed = subprocess.check_output([sys.executable, "-c", code + report], text=True)
    assert printed.strip() == "[]"


@pytest.mark.parametrize(
    ("job", "formula"),
    [
        (lambda x, y: npm.ParzenDensity(1).fit(x).pdf(x), "log_gaussian_kernel"),
        (lambda x, y: npm.KNNClassifier(3).fit(x, y).predict(x), "knn_posterior"),
        (lambda x, y: npm.GaussianClassifier().fit(x, y).predict(x), "bayes_rule"),
    ],
)
def test_a_small_job_runs_the_lectures_formula(job, formula):
    with cProfile.Profile() as profile:
        job([0, 1, 3, 6, 8, 9], list("aaabbb"))
    assert formula in pstats.Stats(profile).get_stats_profile().func_profiles


@pytest.mark.large
def test_many_classes_are_predicted_a_part_at_a_time():
    X = normal(4000, 2)
    assert npm.KNNClassifier(1).fit(X, range(4000)).predict(X).tolist() == list(range(4000))
