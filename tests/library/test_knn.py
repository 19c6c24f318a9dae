import literal
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import trapezoid
from scipy.spatial.distance import cdist
from scipy.special import gammaln
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale

from nonparam import KNNClassifier, KNNDensity, datasets

seeds = st.integers(0, 2**32 - 1)
every_metric = pytest.mark.parametrize("metric", literal.METRICS)


@given(seed=seeds, d=st.sampled_from([1, 2, 5, 30, 500]), k=st.integers(1, 20))
def test_density_equals_the_literal_formula(seed, d, k):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=(20, d)), rng.normal(size=(9, d))
    radius = np.sort(cdist(queries, X))[:, k - 1]
    log_volume = d / 2 * np.log(np.pi) - gammaln(d / 2 + 1) + d * np.log(radius)
    assert_allclose(KNNDensity(k).fit(X).score_samples(queries), np.log(k / 20) - log_volume)


def test_density_has_no_finite_integral():
    model = KNNDensity(3).fit([0, 1, 2, 4, 7])
    for start in 1e3, 1e6, 1e9:
        decade = np.geomspace(start, 10 * start, 2000)
        mass = trapezoid(model.pdf(decade), decade)
        assert mass == pytest.approx(3 / (2 * 5) * np.log(10), rel=1e-2)


def test_density_is_infinite_on_repeats():
    assert KNNDensity(2).fit([1, 1, 1, 5]).pdf([1])[0] == np.inf
    assert KNNDensity(2).fit([0.3, 0.1 + 0.2, 5]).score_samples([0.3])[0] == np.inf


@every_metric
@given(
    seed=seeds,
    n=st.integers(2, 70),
    d=st.sampled_from([1, 2, 3, 12]),
    levels=st.sampled_from([2, 4, 1000]),
    unit=st.sampled_from([1, 0.1]),
)
def test_votes_and_ties_equal_the_literal_rule(metric, seed, n, d, levels, unit):
    rng = np.random.default_rng(seed)
    X, queries = rng.integers(levels, size=(n, d)), rng.integers(levels, size=(12, d))
    y, k = rng.integers(3, size=n), int(rng.integers(1, min(n, 9) + 1))
    model = KNNClassifier(k, metric).fit(X * unit + 0.7, y)
    expected = [literal.knn(X, y, model.classes_, q, k, metric) for q in queries]
    assert_allclose(model.predict_proba(queries * unit + 0.7), [p for p, _ in expected], atol=1e-13)
    assert_array_equal(model.predict(queries * unit + 0.7), [winner for _, winner in expected])


@every_metric
@given(seed=seeds, n=st.integers(2, 24), levels=st.sampled_from([2, 4, 1000]))
def test_leave_one_out_equals_refitting(metric, seed, n, levels):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(levels, size=(n, 2)), rng.integers(3, size=n)
    ks = range(1, int(rng.integers(1, min(n, 8))) + 1)

    def wrong(i, k):
        others = np.delete(X, i, 0), np.delete(y, i)
        return literal.knn(*others, np.unique(y), X[i], k, metric)[1] != y[i]

    expected = [np.mean([wrong(i, k) for i in range(n)]) for k in ks]
    assert_allclose(KNNClassifier(1, metric).fit(X / 10, y).loo_errors(len(ks)), expected)


@every_metric
@pytest.mark.parametrize("d", [1, 2, 9, 64, 300])
@pytest.mark.parametrize("gap", [0, 30, 1e9])
def test_neighbors_are_exact_even_in_far_clusters(metric, d, gap):
    rng = np.random.default_rng(d)
    X, queries = (rng.normal(size=(n, d)) + gap * rng.integers(2, size=(n, 1)) for n in (1500, 60))
    distances = cdist(queries, X, {"manhattan": "cityblock"}.get(metric, metric))
    for k in 1, 7:
        found, rows = KNNClassifier(k, metric).fit(X, np.arange(1500) % 2).neighbors(queries)
        assert_allclose(found, np.sort(distances)[:, :k], rtol=1e-12)
        assert_allclose(found, np.take_along_axis(distances, rows, axis=1), rtol=1e-12)


@every_metric
def test_agrees_with_scikit_learn(metric):
    rng = np.random.default_rng(0)
    X, y, queries = rng.normal(size=(400, 3)), rng.integers(4, size=400), rng.normal(size=(99, 3))
    peer = KNeighborsClassifier(7, metric=metric).fit(X, y).predict_proba(queries)
    assert_allclose(KNNClassifier(7, metric).fit(X, y).predict_proba(queries), peer)


def test_tied_distances_share_the_vote_and_the_first_class_wins():
    for X, y in ([-1, 1], "ab"), ([1, -1], "ba"):
        model = KNNClassifier(1).fit(X, list(y))
        assert model.predict_proba([0]).tolist() == [[0.5, 0.5]]
        assert model.predict([0]) == ["a"]


@pytest.mark.parametrize("labels", [["a", "b"], ["b", "a"], [7, 3], [True, False]])
def test_tied_votes_go_to_the_nearer_point(labels):
    model = KNNClassifier(2).fit([0, 10], labels)
    assert model.predict([1, 9]).tolist() == labels
    assert model.classes_[model.predict_proba([1, 9]).argmax(axis=1)].tolist() == labels


def test_optdigits_against_the_published_table():
    train, test = datasets.digits("train"), datasets.digits("test")
    table = [98.00, 97.38, 97.83, 97.61, 97.89, 97.77, 97.66, 97.66, 97.72, 97.55, 97.89]
    for k, accuracy in enumerate(table, start=1):
        published = round(1797 * (1 - accuracy / 100))
        ours = np.sum(KNNClassifier(k).fit(train.X, train.y).predict(test.X) != test.y)
        if k == 1:
            assert ours == published == 36
        elif k % 2:
            assert abs(ours - published) <= 3
        else:
            assert ours < published


def test_leave_one_out_on_iris_and_penguins():
    def mistakes(X, y):
        return round(KNNClassifier(1).fit(X, y).loo_errors(1)[0] * len(y))

    penguins = datasets.penguins()
    assert mistakes(*load_iris(return_X_y=True)) == 6
    assert mistakes(penguins.X, penguins.y) == 44
    assert mistakes(scale(penguins.X), penguins.y) == 6


def test_a_long_tie_ends_the_same_for_one_query_and_for_many():
    rng = np.random.default_rng(0)
    X, y, queries = (
        rng.integers(0, 3, (600, 10)),
        rng.integers(0, 2, 600),
        rng.integers(0, 3, (300, 10)),
    )
    model = KNNClassifier(1, "chebyshev").fit(X, y)
    together = model.predict(queries)
    assert together.tolist() == [model.predict([x])[0] for x in queries]
    assert (KNNClassifier(1, "chebyshev").fit(X, 1 - y).predict(queries) == 1 - together).all()
