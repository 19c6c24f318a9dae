import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import trapezoid
from scipy.stats import laplace
from sklearn.neighbors import KernelDensity

from nonparam import KERNELS, ParzenClassifier, ParzenDensity, loo_log_likelihood
from nonparam.density.kernels import Kernel


def two_sided(u):
    return np.prod(np.exp(-np.abs(u)) / 2, axis=-1)


@pytest.mark.parametrize("d", [1, 2, 7])
@pytest.mark.parametrize("n", [5, 900])
def test_a_plain_function_in_any_dimension_and_at_any_size(n, d):
    X, queries = np.random.default_rng(d).normal(size=(2, n, d))
    expected = [laplace(X, 0.7).pdf(x).prod(axis=1).mean() for x in queries[:20]]
    model = pickle.loads(pickle.dumps(ParzenDensity(0.7, two_sided).fit(X)))
    assert_allclose(model.pdf(queries)[:20], expected)


def test_it_is_used_as_given_even_if_lopsided_and_of_another_area():
    def to_the_right(u):
        return 3.0 * ((u >= 0) & (u <= 2))  # on a line, it may keep the last axis

    assert_allclose(
        ParzenDensity(2, to_the_right).fit([10]).pdf([9, 11, 13.9, 15]), [0, 1.5, 1.5, 0]
    )


def test_in_the_classifier_and_the_likelihood():
    def bell(u):
        return np.exp(-np.sum(u**2, axis=-1) / 2) / (2 * np.pi)

    X, y = np.random.default_rng(0).normal(size=(200, 2)), np.arange(200) % 3
    found, expected = (
        ParzenClassifier(0.5, k).fit(X, y).predict_proba(X) for k in (bell, "gaussian")
    )
    assert_allclose(found, expected)
    assert_allclose(loo_log_likelihood(X, 0.5, bell), loo_log_likelihood(X, 0.5))


@pytest.mark.parametrize(
    ("h", "phi", "cause"),
    [
        ("silverman", two_sided, "needs a number for h"),
        ("loo", two_sided, "needs a number for h"),
        (1, lambda u: np.exp(-np.abs(u)), r"shape.*axis=-1"),
        (1, lambda u: 1 - np.sum(u**2, axis=-1), "never negative"),
        (1, lambda u: np.full(u.shape[:-1], np.nan), "finite"),
    ],
)
def test_what_cannot_work_is_named(h, phi, cause):
    with pytest.raises(ValueError, match=cause):
        ParzenDensity(h, phi).fit([[0, 0], [1, 3], [2, 1]]).pdf([[0, 0]])


@pytest.mark.parametrize("n", [5, 2000])
def test_a_kernel_added_like_the_others_needs_nothing_else(n, monkeypatch):
    def log_cosine_kernel(u):
        inside = np.abs(u[..., 0]) < 1 / 2
        return np.where(inside, np.log(np.pi / 2 * np.abs(np.cos(np.pi * u[..., 0]))), -np.inf)

    added = Kernel(
        "cosine",
        log_phi=log_cosine_kernel,
        variance=lambda d: 1 / 4 - 2 / np.pi**2,
        roughness=np.pi**2 / 8,
        compact=True,
    )
    monkeypatch.setitem(KERNELS, "cosine", added)
    data, x = np.random.default_rng(0).normal(size=(n, 1)), np.linspace(-9, 9, 2001)
    model = ParzenDensity(kernel="cosine").fit(data)
    assert trapezoid(model.pdf(x), x) == pytest.approx(1, abs=1e-4)
    peer = KernelDensity(bandwidth=model.h_ / 2, kernel="cosine").fit(data)
    assert_allclose(model.pdf(x), np.exp(peer.score_samples(x[:, None])), atol=1e-9)


def test_a_kernel_written_for_one_number_is_told_about_arrays():
    with pytest.raises(ValueError, match=r"np\.where in place of `if`"):
        ParzenDensity(h=1, kernel=lambda u: 1 if abs(u) < 0.5 else 0).fit([0, 1]).pdf([0])


def test_phi_cannot_be_taken_for_its_log_by_position():
    with pytest.raises(TypeError):
        Kernel("laplace", two_sided, lambda d: 2, 1 / 4)


def test_axis_1_is_the_features_even_with_as_many_points_as_features():
    model = ParzenDensity(1, lambda u: np.prod(np.exp(-abs(u)) / 2, axis=1)).fit([[0, 0], [1, 3]])
    assert_allclose(model.pdf([[0, 2]]), np.exp(-2) / 4)
