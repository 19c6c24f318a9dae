"""``bounds``, ``cdf`` and ``sample``: what makes an estimate a whole distribution."""

import literal
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.integrate import cumulative_trapezoid
from sklearn.base import clone

from nonparam import KERNELS, GaussianDensity, Histogram, ParzenDensity

DATA = np.random.default_rng(0).beta(0.8, 3, 40)
BOUNDS = [None, (0, None), (None, 1), (0, 1)]
ON_A_LINE = [
    GaussianDensity(),
    Histogram(),
    Histogram(edges=[-1, 0.1, 0.15, 0.2, 1]),
    *(ParzenDensity(0.3, kernel, bounds=b) for kernel in KERNELS for b in BOUNDS),
    ParzenDensity(1.7, bounds=(0, 1)),
    ParzenDensity(4.4, "epanechnikov", bounds=(0, 1)),
]
every_model = pytest.mark.parametrize("model", ON_A_LINE, ids=repr)


def test_one_point_on_a_bound():
    model = ParzenDensity(1, bounds=(0, None)).fit([0])
    assert_allclose(model.pdf([-0.1, 0, 1]), [0, 0.79788, 0.48394], atol=5e-6)
    assert_allclose(model.cdf([-1, 0, 1]), [0, 0, 0.68269], atol=5e-6)
    assert model.sample(1000, seed=0).min() >= 0
    assert model.score_samples([1000])[0] == pytest.approx(stats.halfnorm.logpdf(1000))
    assert model.score_samples([-1, -2]).tolist() == [-np.inf, -np.inf]


def test_two_bounds_give_the_cosine_series_of_the_heat_equation():
    x, waves = np.linspace(0, 1, 21), np.pi * np.arange(1, 400)[:, None]
    for h in 0.05, 0.5, 30:
        weights = np.cos(waves * DATA).mean(axis=1, keepdims=True) * np.exp(-((waves * h) ** 2) / 2)
        expected = 1 + 2 * np.sum(weights * np.cos(waves * x), axis=0)
        found = ParzenDensity(5 * h, bounds=(-2, 3)).fit(5 * DATA - 2).pdf(5 * x - 2)
        assert_allclose(5 * found, expected, atol=1e-12)


def test_a_lopsided_kernel_keeps_its_mass_inside():
    model = ParzenDensity(0.4, lambda u: stats.gumbel_l.pdf(u[:, 0]), bounds=(0, 1)).fit(DATA)
    x = np.linspace(0, 1, 201)
    assert cumulative_trapezoid(model.pdf(x), x)[-1] == pytest.approx(1, abs=1e-4)
    for job in lambda: model.cdf([0.5]), lambda: model.sample(3):
        with pytest.raises(ValueError, match="kernel of your own has no"):
            job()


def test_data_must_keep_to_the_bounds_to_within_rounding():
    with pytest.raises(ValueError, match=r"outside bounds=\(0, None\), such as -2 \(1 in all"):
        ParzenDensity(bounds=(0, None)).fit([1, -2, 3])
    assert ParzenDensity(1, bounds=(-np.inf, 0.3)).fit([0.1 + 0.2]).pdf([0.1 + 0.2])[0] > 0.79


@every_model
def test_the_cdf_is_the_integral_of_the_density(model):
    x, model = np.linspace(-3, 4, 70_001), clone(model).fit(DATA)
    integral = cumulative_trapezoid(model.pdf(x), x, initial=0)
    assert_allclose(model.cdf(x[::50]), integral[::50], atol=5e-4)  # the rule errs at a jump
    assert_allclose(model.cdf([-1e100, 1e100]), [0, 1], atol=1e-15)


def test_the_cdf_agrees_with_scipy():
    x, peer = np.linspace(-0.5, 1.5, 41), stats.gaussian_kde(DATA)
    found = ParzenDensity(peer.factor * DATA.std(ddof=1)).fit(DATA).cdf(x)
    assert_allclose(found, [peer.integrate_box_1d(-np.inf, end) for end in x], atol=1e-14)
    assert_allclose(GaussianDensity().fit(DATA).cdf(x), stats.norm(*stats.norm.fit(DATA)).cdf(x))
    histogram = Histogram(0.07, 0).fit(DATA)
    peer = stats.rv_histogram(histogram.bars(), density=True)
    assert_allclose(histogram.cdf(x), peer.cdf(x), atol=1e-14)


@every_model
def test_samples_follow_the_cdf(model):
    model = clone(model).fit(DATA)
    draws = model.sample(5000, seed=1)
    assert draws.shape == (5000, 1)
    assert stats.kstest(draws[:, 0], model.cdf).pvalue > 1e-4
    assert_array_equal(model.sample(5000, seed=1), draws)
    assert model.sample(0).shape == (0, 1)
    assert model.sample() != model.sample()


@pytest.mark.parametrize("kernel", literal.KERNELS)
@pytest.mark.parametrize("d", [2, 7])
def test_samples_have_the_kernels_covariance(kernel, d):
    h = np.arange(1.0, d + 1)
    u = ParzenDensity(h, kernel).fit(np.zeros((1, d))).sample(100_000, seed=0) / h
    assert_allclose(np.cov(u.T) / KERNELS[kernel].variance(d), np.eye(d), atol=0.025)
    assert KERNELS[kernel](u).min() > 0


def test_samples_in_the_plane():
    X = np.random.default_rng(0).normal(size=(200, 2)) @ [[2, 1], [0, 1]]
    gaussian = GaussianDensity().fit(X)
    assert_allclose(np.cov(gaussian.sample(10**5, seed=0).T), gaussian.covariance_, rtol=0.03)
    edges = [np.arange(-10, 11, 2), [-9, -1, 0, 3, 9]]
    for model in Histogram(edges=edges), Histogram([2, 1], 0):
        counts, expected = (np.histogramdd(Z, edges)[0] for Z in (model.fit(X).sample(10**5, 0), X))
        assert_allclose(counts / 10**5, expected / 200, atol=0.006)


@pytest.mark.parametrize("model", [GaussianDensity(), Histogram(), ParzenDensity()], ids=repr)
def test_bad_calls(model):
    with pytest.raises(ValueError, match="not fitted"):
        model.sample(3)
    model = clone(model).fit(np.random.default_rng(0).normal(size=(9, 2)))
    with pytest.raises(ValueError, match="cdf needs one feature"):
        model.cdf([[0, 0]])
    with pytest.raises(ValueError, match=r"n must be an integer.*2\.5"):
        model.sample(2.5)
