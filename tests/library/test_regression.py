import literal
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.neighbors import KNeighborsRegressor
from statsmodels.nonparametric.kernel_regression import KernelReg

from nonparam import KernelRegressor, KNNRegressor, datasets

FAITHFUL = datasets.faithful()
every_degree = pytest.mark.parametrize("degree", [0, 1])


def curve(n, d, seed=0):
    rng = np.random.default_rng(seed)
    X, queries = rng.uniform(-2, 2, size=(2, n, d))
    return X, np.sin(2 * X).sum(axis=1) + 0.3 * rng.normal(size=n), queries


def test_small_examples():
    assert KNNRegressor(2).fit([0, 1, 5], [10, 20, 90]).predict([0.4]) == [15]
    assert_allclose(KernelRegressor(1).fit([0, 2], [0, 1]).predict([0]), 1 / (1 + np.e**2))


@pytest.mark.parametrize("metric", [*literal.METRICS, "cosine", "mahalanobis"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("n", [30, 400])
def test_knn_agrees_with_scikit_learn(metric, weights, n):
    X, y, queries = curve(n, 3)
    extra = {"VI": np.linalg.inv(np.cov(X.T))} if metric == "mahalanobis" else None
    peer = KNeighborsRegressor(
        6, weights=weights, algorithm="brute", metric=metric, metric_params=extra
    )
    found = KNNRegressor(6, weights, metric).fit(X, y).predict(queries)
    assert_allclose(found, peer.fit(X, y).predict(queries), atol=1e-9)


@given(seed=st.integers(0, 2**32 - 1), n=st.integers(3, 200), k=st.integers(1, 3))
def test_knn_shares_ties_as_the_vote_does(seed, n, k):
    rng = np.random.default_rng(seed)
    (X, queries), y = rng.integers(5, size=(2, n, 2)), rng.integers(4, size=n)
    shares = [literal.knn(X, y, range(4), q, k, "euclidean")[0] for q in queries]
    assert_allclose(
        KNNRegressor(k).fit(X / 10, y).predict(queries / 10), shares @ np.arange(4), atol=1e-12
    )


@every_degree
@pytest.mark.parametrize(("n", "h"), [(40, [0.5]), (800, [0.1]), (200, [0.5, 0.9])])
def test_kernel_regression_agrees_with_statsmodels(degree, n, h):
    X, y, queries = curve(n, len(h))
    peer = KernelReg(y, X, "c" * len(h), ["lc", "ll"][degree], bw=h, rng=0).fit(queries)[0]
    assert_allclose(KernelRegressor(h, degree=degree).fit(X, y).predict(queries), peer, atol=1e-9)


@every_degree
@pytest.mark.parametrize("kernel", literal.KERNELS)
def test_every_kernel_gives_weighted_least_squares(degree, kernel):
    X, y, queries = curve(30, 1)
    w = np.exp([literal.log_parzen(point[None], queries, 2, kernel) for point in X]).T
    fits = [np.polyfit(X[:, 0] - q, y, degree, w=np.sqrt(w[i]))[-1] for i, q in enumerate(queries)]
    assert_allclose(KernelRegressor(2, kernel, degree).fit(X, y).predict(queries), fits, atol=1e-10)


@every_degree
@pytest.mark.parametrize("seed", range(3))
def test_loo_is_as_good_as_statsmodels_by_its_own_score(degree, seed):
    X, y, _ = curve(60, 1, seed)
    peer = KernelReg(y, X, "c", ["lc", "ll"][degree], bw="cv_ls", rng=0)
    ours, theirs = (
        peer.cv_loo(np.ravel(h), peer.est[peer.reg_type])
        for h in (KernelRegressor(degree=degree).fit(X, y).h_, peer.bw)
    )
    assert ours <= theirs + 1e-9


@every_degree
def test_the_automatic_fit_ignores_units_and_a_constant_feature(degree):
    X, y, queries = curve(150, 2)
    model, units = KernelRegressor(degree=degree), [1000, 0.01]
    expected = model.fit(X, y).predict(queries)
    assert_allclose(
        model.fit(X * units, 1e6 + y).predict(queries * units) - 1e6, expected, atol=1e-4
    )
    padded = [np.column_stack([Z, np.full(150, 0.1)]) for Z in (X, queries)]
    assert_allclose(model.fit(padded[0], y).predict(padded[1]), expected, atol=1e-3)


@every_degree
def test_rounded_data_gets_a_window_wider_than_its_step(degree):
    assert KernelRegressor(degree=degree).fit(FAITHFUL["waiting"], FAITHFUL["eruptions"]).h_ > 1


@every_degree
def test_copied_rows_do_not_change_the_automatic_h(degree):
    X, y, _ = curve(150, 1)
    rows, model = np.r_[0:150, 0:60], KernelRegressor(degree=degree)
    assert model.fit(X[rows], y[rows]).h_ == pytest.approx(model.fit(X, y).h_, rel=1e-3)


def test_far_from_the_data():
    x, y = [0, 1, 5], [10, 20, 60]
    assert_allclose(KernelRegressor(1).fit(x, y).predict([-1000, 1000]), [10, 60])
    assert_allclose(KernelRegressor(1, degree=1).fit(x, y).predict([-1000, 1000]), [-9990, 10010])
    for degree in 0, 1:
        assert_allclose(KernelRegressor(1, "box", degree).fit(x, y).predict([5.2, 100]), [60, 30])


def test_a_line_is_flat_where_the_window_gives_no_slope():
    model = KernelRegressor(1, "box", degree=1).fit([0.3, 0.1 + 0.2, 5], [1, 3, 0])
    assert_allclose(model.predict([0.6]), 2)
    x = np.arange(10.0)
    twice = KernelRegressor(2, degree=1).fit(np.column_stack([x, 2 * x]), 3 * x)
    assert_allclose(twice.predict([[0.5, 1], [12, 24]]), [1.5, 36])


def test_your_own_kernel():
    X, y, queries = curve(100, 2)
    own = KernelRegressor(0.5, lambda u: np.exp(-np.sum(u**2, axis=-1) / 2), degree=1)
    expected = KernelRegressor(0.5, degree=1).fit(X, y).predict(queries)
    assert_allclose(own.fit(X, y).predict(queries), expected, atol=1e-9)


@pytest.mark.parametrize("model", [KNNRegressor(1), KernelRegressor(1)], ids=repr)
@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1, 2], "3 rows.*2 values"),
        ([1, np.nan, 2], "NaN"),
        ([1, None, 2], "missing"),
        (pd.Series([1, None, 2], dtype="Int64"), "missing"),
        (["a", "b", "a"], "numbers only.*classifier"),
        (pd.date_range("2020", periods=3), "dates"),
    ],
)
def test_bad_values(model, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit([0, 1, 2], y)
