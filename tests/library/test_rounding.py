"""Tolerance for rounding must never swallow a real difference, nor miss a mere one."""

import datetime
import enum

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import nonparam as npm

RNG = np.random.default_rng(0)
CLASSIFIERS = [
    npm.KNNClassifier(1),
    npm.ParzenClassifier(),
    npm.SoftmaxClassifier("map"),
    npm.GaussianClassifier("shared", "map"),
]
TABLES = {
    "one float32 column": pd.DataFrame(
        {"t": 1_700_000_000 + np.arange(200), "v": RNG.normal(size=200).astype("f4")}
    ),
    "dense float32": (np.arange(200) / 100 + 50_000).astype("f4"),
    "a huge constant": np.column_stack([np.arange(200) / 50, np.full(200, 1.7e18)]),
}


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize("kind", TABLES)
def test_real_differences_survive(model, kind):
    y = np.arange(200) > 99
    assert model.fit(TABLES[kind], y).score(TABLES[kind], y) > 0.95
    assert np.isfinite(npm.KNNDensity(3).fit(TABLES[kind]).score_samples(TABLES[kind])).all()


def test_float32_measurements_are_taken_as_they_are():
    X = np.random.default_rng(1).normal([40.7, -74], 0.01, size=(500, 2)).astype("f4")
    model = npm.ParzenDensity(0.005, "box")
    assert_array_equal(model.fit(X).pdf(X), model.fit(X.astype(float)).pdf(X.astype(float)))


@pytest.mark.parametrize(
    ("model", "data"),
    [
        (npm.Histogram(edges=np.linspace(-10, 10, 201)), np.arange(-100, 100) / 10),
        (npm.Histogram(0.1, 0), np.arange(-1, 1, 0.1)),
        (npm.Histogram(np.float32(0.1), 0), np.arange(10) / 10),
        (npm.Histogram(edges=np.linspace(0, 1, 11, dtype="f4")), np.arange(10) / 10),
        (npm.Histogram(0.1, 0), (np.arange(10) / 10).astype("f2")),
        (npm.Histogram(0.1, 0), np.arange(10, dtype="f4") * np.float32(0.1)),
    ],
)
def test_one_decimal_in_each_bin(model, data):
    assert_allclose(model.fit(data).bars()[0], np.full(len(data), 10 / len(data)))


@pytest.mark.parametrize("training", [[0.7, 1 / 3, 0.12], [0.7, 0.3, 0.12]])
def test_a_float32_query_does_not_depend_on_its_batch(training):
    model, queries = npm.Histogram(0.1, 0).fit(np.float32(training)), np.float32([0.7, 1 / 3])
    assert model.pdf(queries)[0] == model.pdf(queries[:1])[0] == pytest.approx(10 / 3)


@pytest.mark.parametrize("kernel", ["box", "epanechnikov"])
def test_a_large_job_agrees_with_a_small_one_at_a_huge_offset(kernel):
    x = 1e12 + np.random.default_rng(0).normal(size=1000)
    model = npm.ParzenDensity(0.1, kernel).fit(x)
    assert_allclose(model.pdf(x)[:50], model.pdf(x[:50]), rtol=1e-10)


def test_noise_is_not_spread():
    with pytest.raises(ValueError, match="constant"):
        npm.silverman_bandwidth(np.diff([1.1, 1.2, 1.3, 1.4, 1.5, 1.6]))
    x = np.array([0.3] * 3 + [0.1 + 0.2] * 3 + [9])
    assert npm.silverman_bandwidth(x - 0.3) == pytest.approx(npm.silverman_bandwidth(x))
    jittered = npm.datasets.faithful()["waiting"] + 1e-8 * np.random.default_rng(1).normal(size=272)
    assert npm.loo_bandwidth(jittered) == pytest.approx(2.26, abs=0.005)
    z = np.random.default_rng(1).normal(size=100)
    assert npm.loo_bandwidth([*z, *(z + 1e9)]) == pytest.approx(npm.loo_bandwidth(z), rel=0.01)


def test_flags_are_not_rounded_measurements():
    X = (np.random.default_rng(1).random((150, 100)) < 0.1)[[*range(150), 0]]
    grid = np.geomspace(0.1, 2, 50)
    assert npm.loo_bandwidth(X) == pytest.approx(
        grid[npm.loo_log_likelihood(X, grid).argmax()], rel=0.05
    )


@pytest.mark.parametrize("outlier", [999, 999_999, 9_999_999])
@pytest.mark.parametrize("estimate", ["ml", "map"])
def test_softmax_with_a_wild_value(estimate, outlier):
    x, y = (
        np.append(
            np.random.default_rng(1).normal(size=100), np.random.default_rng(2).normal(3, size=100)
        ),
        np.arange(200) // 100,
    )
    model = npm.SoftmaxClassifier(estimate)
    expected = model.fit(x, y).predict_proba(x)
    assert_allclose(model.fit([*x, outlier], [*y, 1]).predict_proba(x), expected, atol=1e-6)
    # On the wrong side, it really does force the slope to 0.
    assert_allclose(model.fit([*x, outlier], [*y, 0]).predict_proba(x), 0.5, atol=0.01)
    with pytest.raises(ValueError, match=r"1e\+09 in row 200, column 0.*gap"):
        model.fit([*x, 999_999_999], [*y, 1])


@pytest.mark.parametrize("features", [2, 40])
def test_softmax_with_a_wild_value_and_three_classes(features):
    y = np.arange(300) % 3
    X = np.random.default_rng(features).normal(size=(300, features))
    X[:, 0] += y
    model = npm.SoftmaxClassifier("map")

    def fit_with(value, label):
        return model.fit([*X, [value, *X[0, 1:]]], [*y, label]).predict_proba(X)

    assert_allclose(fit_with(1e6, 2), model.fit(X, y).predict_proba(X), atol=1e-6)
    # Class 1 must win far out, which pins its slope to class 2's and leaves class 0's free.
    fit_with(1e6, 1)
    slopes = model.coef_[:, 0]
    assert slopes[1] == pytest.approx(slopes[2], abs=1e-4)
    assert slopes[0] < slopes[1] - 0.5
    with pytest.raises(ValueError, match=r"1e\+12 in row 300, column 0.*gap"):
        fit_with(1e12, 1)


@pytest.mark.parametrize("model", [*CLASSIFIERS, npm.GaussianClassifier()], ids=repr)
@pytest.mark.parametrize("shift", [0, 1e6])
def test_a_tie_stays_a_tie_when_shifted(model, shift):
    for labels in "aabb", "bbaa":
        assert (
            model.fit(np.array([0.1, 0.2, 0.4, 0.5]) + shift, list(labels)).predict(0.3 + shift)
            == "a"
        )
    with pytest.raises(ValueError, match=r"far|size|too small"):
        model.predict(1e200)


def test_shared_gda_in_the_far_tails_and_between_far_clusters():
    model = npm.GaussianClassifier("shared").fit([0, 1, 3, 4], list("aabb"))
    assert model.predict([-1e12, 1e12]).tolist() == ["a", "b"]
    near = model.predict_proba(1.75)
    model.fit([-1e9, -1e9 + 1, 0, 1, 3, 4], list("--aabb"))
    assert_allclose(model.predict_proba(1.75)[:, 1:], near)
    for y in [0, 1, 1, 1, 0], [1, 0, 0, 0, 1]:
        with pytest.raises(ValueError, match="singular"):
            model.fit([[0, 0], [1, 0.3], [2, 0.1 + 0.2], [3, 0.3], [0.5, 0]], y)


@pytest.mark.parametrize(
    "labels",
    [
        pd.Series([True, False], dtype="boolean"),
        pd.Series([2**53, 2**53 + 1], dtype="Int64"),
        np.array(["b", "a"], dtype=np.dtypes.StringDType()),
    ],
)
def test_labels_come_back_as_given(labels):
    predicted = npm.KNNClassifier(1).fit([0, 1], labels).predict([0, 1]).tolist()
    assert list(map(repr, predicted)) == list(map(repr, labels.tolist()))


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([0, 1], np.ma.masked_equal([1, -9], -9)),
        ([0, 1], list(enum.Enum("Kind", "a b"))),
        (pd.Series([datetime.date(2020, 1, 1)] * 2), [0, 1]),
        (pd.Series([np.ones(2), np.ones(3)]), [0, 1]),
    ],
)
def test_odd_objects_are_refused(X, y):
    with pytest.raises(ValueError, match=r"masked|text or numbers|numbers only"):
        npm.KNNClassifier(1).fit(X, y)


def test_tables_and_arrays_mix_without_a_warning():
    table = pd.DataFrame({"w": np.arange(8.0)})
    assert_allclose(npm.Histogram(4).fit(table).bars()[0], 1 / 8)
    assert_allclose(npm.Histogram(4).fit(table.w).pdf(table), 1 / 8)


@pytest.mark.large
def test_classes_with_the_same_points_are_not_searched_to_the_end():
    X = np.random.default_rng(1).normal(
        size=(40_000, 2)
    )  # the whole search would be past the limit
    assert (
        not npm.KNNClassifier(2).fit(np.vstack([X, X]), np.repeat([0, 1], len(X))).predict(X).any()
    )


def test_an_infinite_density_wins():
    problem = npm.theory.Problem([stats.gamma(0.5), stats.expon()])
    assert problem.posterior([0]).tolist() == [[1, 0]]
