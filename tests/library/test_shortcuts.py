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
