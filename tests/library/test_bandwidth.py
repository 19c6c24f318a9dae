import literal
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.integrate import trapezoid
from scipy.stats import gaussian_kde
from sklearn.model_selection import KFold
from statsmodels.nonparametric.kernel_density import KDEMultivariate

from nonparam import (
    KERNELS,
    Histogram,
    ParzenClassifier,
    ParzenDensity,
    datasets,
    formulas,
    loo_bandwidth,
    loo_log_likelihood,
    silverman_bandwidth,
)

FAITHFUL = datasets.faithful()
every_kernel = pytest.mark.parametrize("kernel", literal.KERNELS)


def test_silverman_matches_r():
    assert silverman_bandwidth(FAITHFUL["eruptions"]) == pytest.approx(0.3347770345, abs=1e-10)


@pytest.mark.parametrize("data", [[2] * 6 + [9], [0.3] * 3 + [0.1 + 0.2] * 3 + [7.3]])
def test_silverman_without_a_quartile_range(data):
    assert ParzenDensity("silverman").fit(data).h_ == pytest.approx(1.6135, abs=1e-4)


@every_kernel
@pytest.mark.parametrize("d", [1, 3])
def test_silverman_gives_every_kernel_the_same_spread(kernel, d):
    X = np.random.default_rng(0).normal(size=(50, d))
    spread = silverman_bandwidth(X, kernel) * KERNELS[kernel].std(d)
    assert spread == pytest.approx(silverman_bandwidth(X))


@pytest.mark.parametrize("data", [[0.1] * 5, [0.3, 0.1 + 0.2], [4.0], [[1, 2]] * 3, [0, 0]])
@pytest.mark.parametrize("model", [ParzenDensity("silverman"), ParzenDensity("loo"), Histogram()])
def test_no_spread(model, data):
    with pytest.raises(ValueError, match=r"constant.*give (h|width)"):
        model.fit(data)


@pytest.mark.parametrize("rule", ["silverman", "loo"])
def test_no_spread_within_the_classes(rule):
    with pytest.raises(ValueError, match=r"constant within each class.*give h"):
        ParzenClassifier(rule).fit([1, 1, 5, 5, 9], list("aabbc"))


@every_kernel
@pytest.mark.parametrize(("n", "d"), [(30, 1), (30, 2), (25, 9), (800, 1), (800, 2)])
def test_curve_equals_the_literal_formula(kernel, n, d):
    X, widths = np.random.default_rng(n + d).normal(size=(n, d)), [0.07, 0.9, 12]
    expected = [literal.loo_log_likelihood(X, h, kernel) for h in widths]
    assert_allclose(loo_log_likelihood(X, widths, kernel), expected, rtol=1e-10)


@every_kernel
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("n", "d"), [(2, 1), (7, 1), (60, 1), (60, 2), (20, 100)])
def test_search_is_as_good_as_a_fine_grid(kernel, seed, n, d):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d)) + 4 * rng.integers(2, size=(n, 1))
    found = loo_log_likelihood(X, loo_bandwidth(X, kernel), kernel)[0]
    best = loo_log_likelihood(X, np.geomspace(0.01, 500, 300), kernel).max()
    # The box's likelihood is a saw, and the other compact kernels' has kinks.
    assert found >= best - {"gaussian": 1e-8, "box": 1.0}.get(kernel, 0.1)


def test_old_faithful():
    assert loo_bandwidth(FAITHFUL["eruptions"]) == pytest.approx(0.1027, abs=5e-5)
    assert loo_bandwidth(FAITHFUL["waiting"]) == pytest.approx(2.26, abs=5e-3)
    assert loo_bandwidth(FAITHFUL["waiting"], candidates=[0.227, 1, 2.25, 5]) == 2.25


def test_a_few_unrounded_values_do_not_bring_the_spike_back():
    waiting = FAITHFUL["waiting"]
    waiting[:6] += [1e-3, 1e-6, 0.02, 0.5, 1e-13, -1e-9]
    assert loo_bandwidth(waiting) == pytest.approx(2.26, abs=0.03)
    assert loo_bandwidth(FAITHFUL["waiting"] / 60 + 0.1) * 60 == pytest.approx(2.26, abs=5e-3)


@every_kernel
@pytest.mark.parametrize("d", [1, 2, 5])
def test_never_below_the_resolution(kernel, d):
    X = np.rint(np.random.default_rng(d).normal(0, 1.5, size=(400, d)))
    assert loo_bandwidth(X, kernel) * KERNELS[kernel].std(d) >= 1 - 1e-9
    assert loo_bandwidth([1, 1, 2, 2, 4, 4], kernel) > 0.5


@pytest.mark.parametrize("d", [1, 2, 4])
def test_repeated_rows_do_not_collapse_h(d):
    X = np.random.default_rng(d).normal(size=(60, d))
    assert loo_bandwidth(np.vstack([X, X])) > loo_bandwidth(X) / 10


@pytest.mark.parametrize("kernel", literal.KERNELS[1:])
def test_no_candidate_works(kernel):
    with pytest.raises(ValueError, match="no candidate"):
        ParzenDensity("loo", kernel, candidates=[0.5, 1, 3]).fit([0, 1, 10])
    with pytest.raises(ValueError, match="no candidate"):
        ParzenClassifier("loo", kernel, candidates=[3]).fit([0, 1, 10, 20], list("aabb"))


def test_classifier_maximises_the_sum_over_classes():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(41, 2)), np.array([0] * 25 + [1] * 15 + [2])
    X[y == 1] *= 3

    def total(h):
        return sum(literal.loo_log_likelihood(X[y == c], h, "gaussian") for c in (0, 1))

    h = ParzenClassifier("loo").fit(X, y).h_
    assert total(h) >= max(map(total, np.geomspace(0.1, 10, 40)))


@pytest.mark.large
@pytest.mark.parametrize("share", [0.5, 0.95])
@pytest.mark.parametrize("seed", range(10))
def test_mostly_rounded_data_gets_the_h_of_the_unrounded(share, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(70, 10, 2000)
    mostly_rounded = np.where(rng.random(2000) < share, x.round(), x)
    assert loo_bandwidth(mostly_rounded) == pytest.approx(loo_bandwidth(x), rel=0.15)


def test_chance_repeats_and_a_few_spikes_are_not_taken_for_rounding():
    x = np.random.default_rng(0).uniform(0, 100, 400)
    for repeats in x[:6], np.repeat([0, 50, 100], 40):
        assert formulas.rounding_step(np.append(x, repeats)[:, None]) < 0.5


def test_features_of_unlike_units_predict_as_well_as_in_scipy():
    X, folds = FAITHFUL.X, list(KFold(5, shuffle=True, random_state=0).split(FAITHFUL.X))
    peer = np.mean([gaussian_kde(X[a].T).logpdf(X[b].T).mean() for a, b in folds])
    for rule in "silverman", "loo":
        ours = np.mean([ParzenDensity(rule).fit(X[a]).score_samples(X[b]).mean() for a, b in folds])
        assert ours > peer - 0.15 > -4.6


@pytest.mark.parametrize("rule", ["silverman", "loo"])
@pytest.mark.parametrize("kernel", ["gaussian", "epanechnikov"])
def test_rescaling_one_feature_changes_only_the_jacobian(rule, kernel):
    X, units = FAITHFUL.X, np.array([60, 1e-3])
    model, rescaled = (ParzenDensity(rule, kernel).fit(data) for data in (X, X * units))
    assert_allclose(rescaled.h_, model.h_ * units, rtol=1e-5)
    assert_allclose(rescaled.pdf(X * units) * units.prod(), model.pdf(X), rtol=1e-4)


@pytest.mark.parametrize("rule", ["silverman", "loo"])
def test_a_constant_feature_gets_the_geometric_mean_of_the_others(rule):
    h = ParzenDensity(rule).fit(np.column_stack([FAITHFUL.X, np.full(272, 0.1)])).h_
    assert h[2] == pytest.approx(np.sqrt(h[0] * h[1]))


def test_one_rounded_feature_does_not_make_ridges():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(0, 1.5, 600).round(), rng.normal(size=600)])
    between, on = ParzenDensity("loo").fit(X).pdf([[0.5, 0], [0, 0]])
    assert between > 0.85 * on


def test_candidates_are_one_h_for_all_features():
    model = ParzenDensity("loo", candidates=[1, 3, 9]).fit(FAITHFUL.X)
    assert model.h_ == [1, 3, 9][loo_log_likelihood(FAITHFUL.X, [1, 3, 9]).argmax()]


@every_kernel
@pytest.mark.parametrize("n", [40, 900])
def test_an_h_for_each_feature_equals_the_literal_formula(kernel, n):
    (X, queries), h = np.random.default_rng(n).normal(size=(2, n, 2)) * [1, 50], np.array([0.7, 90])
    expected = literal.log_parzen(X / h, queries / h, 1, kernel) - np.log(63)
    assert_allclose(ParzenDensity(h, kernel).fit(X).score_samples(queries), expected, rtol=1e-9)


def test_an_h_for_each_feature_agrees_with_statsmodels():
    peer = KDEMultivariate(FAITHFUL.X, "cc", bw=[0.3, 4], rng=0).pdf(FAITHFUL.X)
    assert_allclose(ParzenDensity([0.3, 4]).fit(FAITHFUL.X).pdf(FAITHFUL.X), peer)


@every_kernel
def test_the_lscv_score_equals_its_definition(kernel):
    X, grid = np.random.default_rng(0).normal(size=(12, 1)), np.linspace(-8, 8, 400_001)
    square = trapezoid(ParzenDensity(0.9, kernel).fit(X).pdf(grid) ** 2, grid)
    others = [literal.log_parzen(np.delete(X, i, 0), X[[i]], 0.9, kernel) for i in range(12)]
    expected = square - 2 * np.exp(others).mean()
    assert formulas.lscv_score(X, 0.9, KERNELS[kernel]) == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize("seed", range(5))
def test_lscv_is_as_good_as_statsmodels_by_its_own_score(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=120) + 5 * rng.integers(2, size=120)
    peer = KDEMultivariate(x, "c", bw="cv_ls", rng=0)
    assert peer.imse(np.array([ParzenDensity("lscv").fit(x).h_])) <= peer.imse(peer.bw) + 1e-10


@pytest.mark.parametrize("kernel", literal.KERNELS[1:])
def test_lscv_is_as_good_as_a_fine_grid(kernel):
    X, window = np.random.default_rng(1).normal(size=(40, 1)), KERNELS[kernel]
    best = min(formulas.lscv_score(X, h, window) for h in np.geomspace(0.3, 20, 100))
    found = formulas.lscv_score(X, ParzenDensity("lscv", kernel).fit(X).h_, window)
    assert found <= best + (3e-3 if kernel == "box" else 1e-4)


@every_kernel
@pytest.mark.parametrize("column", FAITHFUL.features)
def test_lscv_on_rounded_data_finds_the_minimum_that_is_not_a_spike(kernel, column):
    x = FAITHFUL[column]
    peer = KDEMultivariate(x, "c", bw="cv_ls", rng=0).bw[0]  # it walks down from a wide h
    assert ParzenDensity("lscv", kernel).fit(x).h_ * KERNELS[kernel].std() == pytest.approx(
        peer, 0.01
    )


@pytest.mark.parametrize("rule", ["loo", "lscv"])
@pytest.mark.parametrize("seed", range(4))
def test_copied_rows_and_filled_gaps_make_no_spikes(rule, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(70, 10, 400)
    untouched = ParzenDensity(rule).fit(x).h_
    filled = [np.append(x, np.full(count, x.mean())) for count in (20, 100)]
    for data in *filled, np.tile(x, 2), np.append(x, rng.choice(x, 300)):
        assert ParzenDensity(rule).fit(data).h_ > 0.6 * untouched
