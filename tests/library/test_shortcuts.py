"""Each shortcut in ``fast`` against the formula of the same name."""

import literal
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nonparam import KERNELS, fast, formulas

seeds = st.integers(0, 2**32 - 1)
every_metric = pytest.mark.parametrize("metric", literal.METRICS)


@pytest.mark.parametrize("kernel", KERNELS.values(), ids=KERNELS)
@pytest.mark.parametrize(("n", "d"), [(3, 1), (60, 1), (900, 1), (900, 2), (900, 3), (80, 30)])
@pytest.mark.parametrize("h", [0.02, 0.6, 9])
@pytest.mark.parametrize("decimals", [1, 15], ids=["rounded", "not rounded"])
def test_parzen_sums(kernel, n, d, h, decimals):
    x, data = np.random.default_rng(n + d).standard_t(3, size=(2, n, d)).round(decimals)
    for name, first in ("log_parzen_density", x), ("log_left_out_density", np.arange(n)):
        found, expected = (getattr(way, name)(first, data, h, kernel) for way in (fast, formulas))
        assert_allclose(found, expected, rtol=1e-10, atol=1e-9)


def labelled(seed, n, d, levels):
    rng = np.random.default_rng(seed)
    x, data = rng.integers(levels, size=(2, n, d)) / 10 + 0.7
    return x, data, rng.permutation(np.arange(n) % 3), int(rng.integers(1, n))


votes = given(
    seed=seeds,
    n=st.integers(4, 120),
    d=st.sampled_from([1, 2, 12]),
    levels=st.sampled_from([2, 6, 10**9]),
)


@every_metric
@votes
def test_neighbours_and_votes(metric, seed, n, d, levels):
    x, data, labels, k = labelled(seed, n, d, levels)
    voters = fast.Voters(data, labels, metric)
    assert_allclose(fast.nearest(x, data, k, metric)[0], formulas.nearest(x, data, k, metric)[0])
    for each in 1, 2, k, n:
        expected = formulas.knn_posterior(x, data, labels, each, metric)
        assert_allclose(voters.knn_posterior(x, each), expected, atol=1e-13)
    level = np.ones((n, 3), dtype=bool)
    expected = formulas.nearer_class(level, x, data, labels, metric)
    assert_array_equal(voters.nearer_class(level, x), expected)


@every_metric
@votes
def test_leaving_one_out(metric, seed, n, d, levels):
    _, data, labels, k = labelled(seed, n, d, levels)
    expected = formulas.left_out_answers(np.arange(n), data, labels, k, metric)
    found = fast.Voters(data, labels, metric).left_out_answers(np.arange(n), k)
    assert_array_equal(found, expected)


@pytest.mark.parametrize("power", [0, 1, 2])
@votes
def test_weighted_votes_and_averages(power, seed, n, d, levels):
    x, data, labels, k = labelled(seed, n, d, levels)
    y, voters = np.random.default_rng(seed).normal(size=n), fast.Voters(data, labels)
    for each in 1, k, n:
        expected = formulas.knn_average(
            x, data, np.c_[y, np.eye(3)[labels]], each, "euclidean", power
        )
        found = fast.Targets(data, y, "euclidean").knn_average(x, each, power)[:, 0]
        assert_allclose(np.c_[found, voters.knn_average(x, each, power)], expected, atol=1e-12)
    for priors in None, np.array([0.2, 0.3, 0.5]):
        expected = formulas.left_out_answers(
            np.arange(n), data, labels, k, "euclidean", power, priors
        )
        assert_array_equal(voters.left_out_answers(np.arange(n), k, power, priors), expected)


@pytest.mark.parametrize("k", [1, 24, 25, 70])
def test_a_search_among_very_many_copies(k):
    rng = np.random.default_rng(k)
    data, x = (
        np.r_[rng.integers(3, size=(6000, 2)), rng.normal(size=(99, 2))],
        rng.normal(size=(50, 2)),
    )
    r, rows = fast.nearest(x, data, k)
    assert_allclose(r, formulas.nearest(x, data, k)[0])
    assert_allclose(r, np.linalg.norm(x[:, None] - data[rows], axis=2))
    assert all(len(set(listed)) == k for listed in rows)


@pytest.mark.parametrize("kernel", KERNELS.values(), ids=KERNELS)
@pytest.mark.parametrize(("n", "d"), [(3, 1), (60, 1), (750, 1), (750, 2), (80, 6)])
@pytest.mark.parametrize("h", [0.02, 0.6, 9])
@pytest.mark.parametrize("decimals", [1, 15], ids=["rounded", "not rounded"])
def test_kernel_regression(kernel, n, d, h, decimals):
    rng = np.random.default_rng(n + d)
    (x, data), y = rng.standard_t(3, size=(2, n, d)).round(decimals), rng.normal(5, 1, n)
    for degree in 0, 1:
        for name, first in ("kernel_regression", x), ("left_out_regression", np.arange(n)):
            job = first, data, y, h, kernel, degree
            assert_allclose(getattr(fast, name)(*job), getattr(formulas, name)(*job), 1e-8, 1e-8)


@pytest.mark.parametrize("kernel", KERNELS.values(), ids=KERNELS)
@pytest.mark.parametrize("h", [0.002, 0.6])
def test_cumulative_sums(kernel, h):
    x, data = np.random.default_rng(0).standard_t(2, size=(2, 900))
    found, expected = (way.parzen_cdf(x, data, h, kernel) for way in (fast, formulas))
    assert_allclose(found, expected, atol=1e-14)


@given(seed=seeds, n=st.integers(1, 60), decimals=st.sampled_from([0, 1, 15]))
def test_voronoi_cells(seed, n, decimals):
    points = np.random.default_rng(seed).normal(1, 2, size=(n, 2)).round(decimals)
    found, expected = (
        [(literal.area(cell), *cell.min(axis=0, initial=9)) for cell in cells]
        for cells in (
            way.all_voronoi_cells(points, np.array([0.0, 4, 0, 2])) for way in (fast, formulas)
        )
    )
    assert_allclose(found, expected, atol=1e-10)


@pytest.mark.parametrize("k", [1, 2, 3, 10, 301])
def test_the_risk_with_two_classes(k):
    q = np.column_stack([np.linspace(0, 1, 41), np.linspace(1, 0, 41)])
    assert_allclose(fast.knn_limit_risk(q, k), formulas.knn_limit_risk(q, k), atol=1e-12)


@given(seed=seeds, d=st.sampled_from([1, 2, 12]), n=st.integers(1, 50), k=st.integers(1, 6))
def test_one_trial(seed, d, n, k):
    rng = np.random.default_rng(seed)
    trial = rng.normal(size=(n + 30, d)), rng.integers(3, size=n + 30), n, min(k, n)
    assert fast.trial_error(*trial) == formulas.trial_error(*trial)
