"""The second project, on columns whose true density is known."""

import numpy as np
import pytest
from scipy import stats
from scipy.integrate import trapezoid

from nonparam import compare_densities, datasets

SEEDS = pytest.mark.parametrize("seed", range(3))


def mostly_rounded(rng):
    values = rng.normal(70, 10, 1500)
    return np.where(rng.random(1500) < 0.95, values.round(), values)


@SEEDS
@pytest.mark.parametrize(
    ("draw", "truth"),
    [
        (lambda rng: rng.normal(0, 1e-6, 1500), stats.norm(0, 1e-6)),
        (lambda rng: rng.normal(70, 10, 1500).round(), stats.norm(70, 10)),
        (mostly_rounded, stats.norm(70, 10)),
        (lambda rng: rng.integers(1, 7, 1500), stats.randint(1, 7)),
        (lambda rng: rng.poisson(0.5, 1500), stats.poisson(0.5)),
        (lambda rng: rng.exponential(3, 1500), stats.expon(scale=3)),
        (lambda rng: rng.lognormal(0, 1.5, 1500), stats.lognorm(1.5)),
    ],
    ids=["tiny units", "rounded", "mostly rounded", "die", "counts", "positive", "skewed"],
)
@pytest.mark.large
def test_the_best_score_is_near_that_of_the_truth(draw, truth, seed):
    """No density beats the truth on average, so a higher score would be a spike or a leak."""
    values = draw(np.random.default_rng(seed))
    log_truth = truth.logpmf if hasattr(truth, "logpmf") else truth.logpdf
    result = compare_densities(values)
    assert -0.05 < result.log_densities[result.best].mean() - log_truth(values).mean() < 0.02


def test_every_scored_estimate_is_a_density_and_the_parzen_ones_respect_the_bound():
    result = compare_densities(np.random.default_rng(0).lognormal(0, 0.8, 300))
    assert {"Parzen, log scale", "histogram + 1"} <= set(result.log_densities)
    x = np.linspace(-20, 80, 200_001)
    for name in result.log_densities:
        density = np.exp(result.models[name].score_samples(x))
        assert trapezoid(density, x) == pytest.approx(1, abs=0.002)
        assert not (name.startswith("Parzen") and density[x < 0].any())


def test_positive_values_stay_positive_when_their_rounding_is_undone():
    result = compare_densities([0.01] * 3 + list(range(1, 40)) * 5)
    assert result.values.min() > 0
    assert result.models["Parzen, LOO"].pdf([-0.001]) == 0


def test_the_gaussians_scores_and_interval_are_scipys():
    result = compare_densities(datasets.faithful()["eruptions"])
    x, fold = result.values, np.arange(272) % 5
    expected = np.array([stats.norm(*stats.norm.fit(x[fold != i])).logpdf(x) for i in range(5)])
    assert result.log_densities["Gaussian"] == pytest.approx(expected[fold, np.arange(272)])
    gaps = result.log_densities["Gaussian"] - result.log_densities[result.best]
    by_t = stats.ttest_1samp(gaps, 0).confidence_interval()
    assert result.intervals["Gaussian"] == pytest.approx(by_t, abs=0.01)


def test_an_empty_bin_and_knn_are_reported_and_never_ranked(capsys):
    result = compare_densities([*np.linspace(0, 1, 99), 1000])
    scores, remarks = result.summary().values()
    assert scores["histogram"] == "−∞"
    assert remarks["histogram"].startswith("p(x) = 0 for ")
    assert remarks["kNN"] == "not a density"
    assert not {"histogram", "kNN"} & {result.best, *result.intervals}
    assert "One value, 1000, is so far" in capsys.readouterr().out


@pytest.mark.large
def test_gaps_a_heap_and_a_long_column_are_mentioned(capsys):
    values = np.concatenate([np.random.default_rng(0).exponential(size=6000), [0] * 6000, [np.nan]])
    assert len(compare_densities(values).values) == 10_000
    said = capsys.readouterr().out
    for part in "Gaps left out: 1.", "10,000 of the 12,000", "are exactly 0":
        assert part in said


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ([*range(19), np.nan], "needs 20 values, and this column has 19"),
        ([0, 1] * 20, "only 0 and 1"),
        ([2.5] * 40, "only 2.5"),
        (np.ones((30, 2)), "one column"),
    ],
)
def test_a_column_without_a_density_gets_one_message(values, said):
    with pytest.raises(ValueError, match=said):
        compare_densities(values)


@pytest.mark.parametrize("column", ["ore ", 1, -2])
def test_one_column_is_read_whatever_is_wrong_with_the_others(tmp_path, column):
    lines = [f"{'30L' if i == 7 else 18 + i % 12};{i},5;x{i % 3}" for i in range(40)]
    (tmp_path / "marks.csv").write_text("\n".join(["Voto;Ore;Aula", *lines]), "utf-8")
    table = datasets.read_table(tmp_path / "marks.csv", only=column)
    assert table.features == ("Ore",)
    assert sorted(compare_densities(table.X).values) == [i + 0.5 for i in range(40)]


def test_only_a_very_long_tail_gets_a_log_axis():
    z = np.random.default_rng(0).normal(size=300)
    assert [compare_densities(np.exp(sd * z)).needs_log_axis for sd in (0.6, 3)] == [False, True]
