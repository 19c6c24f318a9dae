"""Weighted votes, priors, and the Mahalanobis and cosine metrics."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.neighbors import KNeighborsClassifier

from nonparam import KNNClassifier


def classes(n, seed=0):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=(2, n, 3)) @ rng.normal(size=(3, 3))
    return X, rng.permutation(np.arange(n) % 4 % 3), queries


def test_a_weighted_vote():
    model = KNNClassifier(3, weights="distance").fit([1, 4, 4], list("abb"))
    assert_allclose(model.predict_proba([0, 4, 1]), [[2 / 3, 1 / 3], [0, 1], [1, 0]])


def test_a_vote_with_priors():
    model = KNNClassifier(3, priors={"a": 0.5, "b": 0.5}).fit([0, 1, 2, 10, 11], list("abbbb"))
    assert_allclose(model.predict_proba([1]), [[2 / 3, 1 / 3]])
    assert model.set_params(priors=[1, 0]).fit([0, 1, 2, 10, 11], list("abbbb")).predict([11]) == [
        "a"
    ]


def test_the_datas_own_priors_change_nothing():
    X, y, queries = classes(200)
    plain, given_priors = (KNNClassifier(4, priors=p).fit(X, y) for p in (None, [0.5, 0.25, 0.25]))
    assert_allclose(given_priors.predict_proba(queries), plain.predict_proba(queries))
    assert_array_equal(given_priors.predict(queries), plain.predict(queries))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "mahalanobis", "cosine"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("n", [30, 400])
def test_agrees_with_scikit_learn_and_scipy(metric, weights, n):
    X, y, queries = classes(n)
    extra = {"VI": np.linalg.inv(np.cov(X.T))} if metric == "mahalanobis" else {}
    r = cdist(queries, X, {"manhattan": "cityblock"}.get(metric, metric), **extra)
    peer = KNeighborsClassifier(7, weights=weights, metric="precomputed").fit(np.zeros((n, n)), y)
    model = KNNClassifier(7, metric, weights).fit(X, y)
    assert_allclose(model.predict_proba(queries), peer.predict_proba(r), atol=1e-8)
    assert_allclose(model.neighbors(queries)[0], np.sort(r)[:, :7], atol=1e-12)


@pytest.mark.parametrize("metric", ["euclidean", "mahalanobis"])
@pytest.mark.parametrize("shift", [0, 1000, -77777])
def test_a_weighted_tie_does_not_turn_on_rounding(metric, shift):
    for labels in "ab", "ba":
        model = KNNClassifier(2, metric, "distance").fit([shift + 0.1, shift + 0.3], list(labels))
        assert model.predict_proba([shift + 0.2]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("metric", ["euclidean", "mahalanobis", "cosine"])
def test_a_training_point_matches_itself(metric):
    X, y, _ = classes(300)
    model = KNNClassifier(5, metric, "distance").fit(X + 100, y)
    assert_array_equal(model.predict_proba(X + 100), np.eye(3)[y])
    assert_array_equal(model.predict_proba(X[[7]] + 100), np.eye(3)[y[[7]]])


def test_mahalanobis_ignores_units_and_redundant_features():
    X, y, queries = classes(100)

    def recoded(Z):
        return np.column_stack([Z * [1e6, 1, 1e-6], Z[:, 0] + Z[:, 1], np.full(len(Z), 0.1)])

    model = KNNClassifier(3, "mahalanobis")
    expected = model.fit(X, y).neighbors(queries)[0]
    assert_allclose(model.fit(recoded(X), y).neighbors(recoded(queries))[0], expected)
    with pytest.raises(ValueError, match="more points than features"):
        model.fit(X[:3], y[:3])


def test_cosine_ties_points_in_one_direction_and_keeps_the_origin_apart():
    model = KNNClassifier(1, "cosine").fit([[0.1, 0.3], [7, 21], [0, 0], [-1, 0]], list("abcd"))
    assert model.predict_proba([[1, 3], [0, 0]]).tolist() == [[0.5, 0.5, 0, 0], [0, 0, 1, 0]]
    assert_allclose(
        model.set_params(k=2).fit([[0, 0], [-1, 0]], [0, 1]).neighbors([[5, 0]])[0], [[1, 2]]
    )


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("priors", [None, [0.2, 0.5, 0.3]])
@given(seed=st.integers(0, 2**32 - 1), n=st.integers(8, 24), decimals=st.sampled_from([0, 15]))
def test_leave_one_out_equals_refitting(weights, priors, seed, n, decimals):
    X, y, _ = classes(n, seed)
    X, model = X.round(decimals), KNNClassifier(3, weights=weights, priors=priors)
    others = (clone(model).fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(n))
    wrong = [fitted.predict(X[[i]])[0] != y[i] for i, fitted in enumerate(others)]
    assert model.fit(X, y).loo_errors(3)[-1] == pytest.approx(np.mean(wrong))
