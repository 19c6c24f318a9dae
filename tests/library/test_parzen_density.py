import math

import literal
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import quad
from scipy.stats import gaussian_kde
from sklearn.neighbors import KernelDensity

from nonparam import KERNELS, ParzenDensity
from nonparam.fast.gaussian_lattice import gaussian_sums_on_a_lattice

seeds = st.integers(0, 2**32 - 1)
every_kernel = pytest.mark.parametrize("kernel", literal.KERNELS)


@every_kernel
@given(seed=seeds, n=st.integers(1, 40), d=st.sampled_from([1, 2, 3, 12]), h=st.floats(0.05, 20))
def test_equals_the_literal_formula(kernel, seed, n, d, h):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=(n, d)), 2 * rng.normal(size=(15, d))
    found = ParzenDensity(h, kernel).fit(X).score_samples(queries)
    assert_allclose(found, literal.log_parzen(X, queries, h, kernel), rtol=1e-10, atol=1e-9)


@every_kernel
@pytest.mark.parametrize("d", [1, 2, 3, 5])
@pytest.mark.parametrize("h", [0.01, 0.4, 30])
@pytest.mark.parametrize("gap", [0, 1e8])
def test_large_jobs_equal_the_literal_formula_in_the_tails_and_in_far_clusters(kernel, d, h, gap):
    rng = np.random.default_rng(d)
    X = rng.standard_t(3, size=(3000, d)) + gap * rng.integers(2, size=(3000, 1))
    queries = 5 * rng.standard_t(2, size=(900, d)) + gap * rng.integers(2, size=(900, 1))
    queries[:450] = X[:450] + h * rng.normal(size=(450, d)) / 3
    found = ParzenDensity(h, kernel).fit(X).score_samples(queries)[::9]
    assert_allclose(found, literal.log_parzen(X, queries[::9], h, kernel), rtol=1e-10, atol=1e-9)


@given(
    seed=seeds,
    h=st.floats(0.5, 50),
    offset=st.floats(-25, 25),
    shift=st.sampled_from([0, -1e9]),
    height=st.sampled_from([0, 1e-3, 1]),
)
def test_the_lattice_equals_the_literal_formula(seed, h, offset, shift, height):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(1500, 2)) * [1, height] + shift
    queries = 2 * rng.normal(size=(1500, 2)) + [offset * h, 0] + shift
    assert gaussian_sums_on_a_lattice(X, queries, h, leave_out=False) is not None
    found = ParzenDensity(h).fit(X).score_samples(queries)[::50]
    assert_allclose(found, literal.log_parzen(X, queries[::50], h, "gaussian"), rtol=0, atol=1e-11)


def test_a_window_narrower_than_the_spacing_of_floats():
    X = np.full((1000, 2), 2.0**55)
    queries = X + np.array([8, 0])
    assert_allclose(ParzenDensity(1).fit(X).score_samples(queries), -32 - math.log(2 * math.pi))


@pytest.mark.parametrize("n", [1000, 40_000])
def test_the_lattice_leaves_out_each_point_but_not_its_copies(n):
    X = np.random.default_rng(n).normal(size=(n, 2))
    X[:4] = [[7, 0], [7, 0], [-7, 0], [0, 5]]
    sums = gaussian_sums_on_a_lattice(X, X, 0.4, leave_out=True)[:40]
    terms = np.exp(-np.sum((X[:40, None] - X) ** 2, axis=2) / (2 * 0.4**2))
    np.fill_diagonal(terms, 0)
    expected = terms.sum(axis=1)
    assert_allclose(sums, np.where(expected > 1e-3, expected, np.nan), rtol=1e-11)
    assert np.isnan(sums[2])


@every_kernel
def test_hundreds_of_dimensions(kernel):
    rng = np.random.default_rng(0)
    X, queries, h = rng.normal(size=(20, 600)), rng.normal(size=(5, 600)), 80.0
    found = ParzenDensity(h, kernel).fit(X).score_samples(queries)
    assert np.isfinite(found).all()
    assert_allclose(found, literal.log_parzen(X, queries, h, kernel), rtol=1e-10)


def test_agrees_with_scipy_and_scikit_learn():
    rng = np.random.default_rng(1)
    x, grid = rng.normal(size=200), np.linspace(-3, 3, 41)
    scipy_pdf = gaussian_kde(x, bw_method=0.3 / x.std(ddof=1))(grid)
    assert_allclose(ParzenDensity(0.3).fit(x).pdf(grid), scipy_pdf, rtol=1e-11)
    X, queries = rng.normal(size=(200, 2)), rng.normal(size=(30, 2)) / 2
    for ours, theirs in [("epanechnikov", "epanechnikov"), ("triangular", "linear")]:
        peer = KernelDensity(bandwidth=1.0, kernel=theirs).fit(X).score_samples(queries)
        assert_allclose(ParzenDensity(2.0, ours).fit(X).score_samples(queries), peer, rtol=1e-9)


@every_kernel
@pytest.mark.parametrize(("d", "steps"), [(1, 20000), (2, 500), (3, 100)])
def test_integrates_to_one_and_has_the_stated_spread(kernel, d, steps):
    half = 0.5 if KERNELS[kernel].compact else 7
    axis = (np.arange(steps) + 0.5) / steps * 2 * half - half
    grid = np.stack(np.meshgrid(*[axis] * d), axis=-1).reshape(-1, d)
    mass = ParzenDensity(1, kernel).fit(np.zeros((1, d))).pdf(grid) * (2 * half / steps) ** d
    assert mass.sum() == pytest.approx(1, abs=2e-4)
    assert math.sqrt(mass @ grid[:, 0] ** 2) == pytest.approx(KERNELS[kernel].std(d), rel=3e-4)


@every_kernel
def test_roughness(kernel):
    squared = quad(lambda u: KERNELS[kernel](u)[0] ** 2, -9, 9, points=[-0.5, 0, 0.5])[0]
    assert KERNELS[kernel].roughness == pytest.approx(squared)


def test_published_efficiencies():
    published = {"biweight": 99.39, "triangular": 98.59, "gaussian": 95.12, "box": 92.95}
    assert {name: round(100 * KERNELS[name].efficiency, 2) for name in published} == published


def test_h_is_absolute():
    assert ParzenDensity(h=1).fit([0, 10]).pdf(0) == pytest.approx([0.1994711402], abs=1e-10)


def test_outside_the_support():
    model = ParzenDensity(2, "epanechnikov").fit([0, 1])
    assert_allclose(model.pdf([0.5, 5]), [0.5625, 0])
    assert model.score_samples([5])[0] == -np.inf


def test_far_tails_have_a_finite_log():
    expected = -(1000**2) / 2 - math.log(2 * math.pi) / 2
    assert ParzenDensity(1).fit([0]).score_samples([1000]) == pytest.approx([expected])


@pytest.mark.parametrize("copies", [1, 300])
@pytest.mark.parametrize("shift", [0, 0.7, -1000.3])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_decimals_on_the_edge_of_a_window(shift, dtype, copies):
    x = np.tile((np.arange(10) / 10 + shift).astype(dtype), copies)
    inner = np.tile(x[1:9], copies)
    assert_allclose(ParzenDensity(0.2, "box").fit(x).pdf(inner), 3 / (10 * 0.2))
    beside = np.tile((np.array([-0.1, 1.0]) + shift).astype(dtype), copies)
    for kernel in literal.SHAPES:
        assert not ParzenDensity(0.2, kernel).fit(x).pdf(beside).any()
