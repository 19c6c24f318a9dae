"""Chapter 14's comparison, against scikit-learn, scipy and problems whose answer is known."""

import itertools

import numpy as np
import pytest
from scipy.stats import binomtest, fisher_exact
from sklearn.feature_selection import f_classif
from sklearn.impute import SimpleImputer
from sklearn.metrics import balanced_accuracy_score, recall_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nonparam import (
    GaussianClassifier,
    KNNClassifier,
    ParzenClassifier,
    compare_classifiers,
    make_folds,
    split_table,
)
from nonparam.classify import scores, tuning
from nonparam.classify.features import most_separating
from nonparam.classify.methods import EqualPriors, preparation
from nonparam.classify.tuning import widening_search
from nonparam.datasets import Dataset

SEEDS = pytest.mark.parametrize("seed", range(3))


def table(X, y):
    X = np.asarray(X, dtype=float).reshape(len(X), -1)
    return Dataset(X, np.asarray(y), tuple(f"x{j}" for j in range(X.shape[1])))


def gaussians(sizes, distance=2.0, d=2, seed=0):
    """Unit Gaussians, whose centres are ``distance`` apart along the first feature."""
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(seed).normal(size=(len(y), d))
    X[:, 0] += distance * y
    return table(X, y)


def copied(data, times):
    return table(np.tile(data.X, (times, 1)), np.tile(data.y, times))


def with_gaps(data):
    return table(
        np.where(np.random.default_rng(0).random(data.X.shape) < 0.1, np.nan, data.X), data.y
    )


def yes_or_no(n, d):
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(n, d))
    return table(X, X[:, :3].sum(axis=1) + rng.normal(size=n) > 1.5)


def rows(X):
    return {str(row) for row in X.tolist()}


@SEEDS
@pytest.mark.parametrize(
    "data",
    [
        copied(with_gaps(gaussians([40, 25, 7])), 3),
        copied(yes_or_no(60, 12), 9),
        yes_or_no(3500, 11),
    ],
    ids=["copies with gaps", "copied answers", "three folds"],
)
def test_no_row_is_on_both_sides_of_the_split_or_of_a_fold(data, seed):
    train, test = split_table(data, seed)
    assert not rows(train.X) & rows(test.X)
    assert len(train.y) + len(test.y) == len(data.y)
    folds = make_folds(train, seed)
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(len(train.y)))
    for fitted, held in folds:
        assert not rows(train.X[fitted]) & rows(train.X[held])
        assert set(train.y[fitted]) == set(data.y)


def test_each_class_gives_a_third_and_the_order_of_the_rows_does_not_matter():
    data = gaussians([300, 60, 6])
    test = split_table(data)[1]
    assert np.bincount(test.y).tolist() == [100, 20, 2]
    assert rows(split_table(table(data.X[::-1], data.y[::-1]))[1].X) == rows(test.X)
    assert rows(split_table(data, seed=1)[1].X) != rows(test.X)


def test_a_tiny_class_is_left_out_aloud(capsys):
    train, test = split_table(gaussians([30, 30, 5, 1]))
    assert set(train.y) == set(test.y) == {0, 1}
    assert "2 (5), 3 (1)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (gaussians([14, 15]), "needs 30 rows, and this table has 29"),
        (gaussians([100]), "from 2 to 100 classes"),
        (gaussians([100, 5]), r"1 \(5\). Too small: 1"),
        (gaussians([6] * 101), "has 101"),
        (gaussians([50, 50] + [1] * 30), "not a measurement"),
        (copied(gaussians([4, 4]), 25), "12 different rows.*has 8"),
        (table(np.ones((50, 2)), np.arange(50) % 2), "12 different rows.*has 1"),
        (table(np.arange(50), []), "no classes"),
        (gaussians([20, 20], d=1001), "up to 1,000 features"),
    ],
)
def test_a_table_that_cannot_be_compared_gets_one_message(data, said):
    with pytest.raises(ValueError, match=said):
        compare_classifiers(*split_table(data))


@pytest.mark.parametrize(
    ("error_of", "tried"),
    [
        (lambda v: abs(v - 10), range(8, 13)),
        (lambda v: abs(v - 16), range(8, 18)),
        (lambda v: abs(v - 3), range(2, 13)),
        (lambda v: v, range(13)),
        (lambda v: -v, range(8, 21)),
        (lambda v: max(15 - v, 0), range(8, 18)),
        (lambda v: 1, range(8, 13)),
    ],
    ids=["inside", "above", "below", "lower limit", "upper limit", "turns flat", "flat"],
)
def test_a_search_widens_until_the_best_is_inside(error_of, tried):
    found = widening_search(error_of, range(21), slice(8, 13))
    assert list(found.items()) == [(value, error_of(value)) for value in tried]


@pytest.mark.large
def test_a_real_search_goes_past_its_first_list():
    """Classes that overlap this much want more neighbours than the first list has."""
    search = compare_classifiers(*split_table(gaussians([900, 900], 1, d=10))).searches["kNN"]
    assert 33 < search.best < search.values[-1]


@pytest.mark.parametrize("balanced", [False, True])
def test_the_tuning_curve_is_that_of_a_scikit_learn_pipeline(balanced):
    data = gaussians([150, 50], d=4)
    train, test = split_table(with_gaps(table(data.X * [1, 1000, 0.01, 1], data.y)))
    search = compare_classifiers(train, test, balanced=balanced).searches["kNN"]
    for k, error in zip(search.values.astype(int), search.errors, strict=True):
        model = KNNClassifier(k, priors=[0.5, 0.5]) if balanced else KNeighborsClassifier(k)
        steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model)
        answers = cross_val_predict(steps, train.X, train.y, cv=make_folds(train))
        right = (
            balanced_accuracy_score(train.y, answers) if balanced else np.mean(answers == train.y)
        )
        assert error == pytest.approx(1 - right)


def test_only_long_work_shows_its_progress(monkeypatch, capsys):
    parts = split_table(gaussians([30, 30]))
    for seconds, is_shown in (1000, False), (0, True):
        monkeypatch.setattr(tuning, "_SECONDS_BEFORE_PROGRESS_BAR", seconds)
        compare_classifiers(*parts)
        assert ("Tuning Parzen: value " in capsys.readouterr().out) == is_shown


def test_the_test_set_does_not_affect_any_choice():
    train, test = split_table(with_gaps(gaussians([60, 60])))
    first = compare_classifiers(train, test)
    second = compare_classifiers(train, table(100 * test.X, 1 - test.y))
    assert first.chosen == second.chosen
    for name, search in second.searches.items():
        assert np.array_equal(search.errors, first.searches[name].errors)
        assert np.array_equal(search.model.predict(test.X), first.predictions[name])


def test_only_measurements_are_standardised():
    X = np.array([[10, 0], [30, 0], [np.nan, 0], [20, 1]])
    assert preparation(scale=True).fit_transform(X) == pytest.approx(
        np.array([[-(2**0.5), 0], [2**0.5, 0], [0, 0], [0, 1]])
    )


@pytest.mark.parametrize("model", [GaussianClassifier(), ParzenClassifier(1), KNNClassifier(9)])
def test_equal_priors_for_any_classifier_agree_with_a_classifiers_own(model):
    data = gaussians([80, 15, 30], 1)
    wrapped = EqualPriors(model).fit(data.X, data.y)
    own = type(model)(**model.get_params() | {"priors": [1 / 3] * 3}).fit(data.X, data.y)
    assert wrapped.predict_proba(data.X) == pytest.approx(own.predict_proba(data.X))


@SEEDS
@pytest.mark.large
def test_a_rare_class_is_found_by_default(seed, capsys):
    """With equal priors the Bayes rule finds 77% of each class. With the true ones, under 5%."""
    train, test = split_table(gaussians([3920, 80], 1.5, seed=seed))
    result = compare_classifiers(train, test)
    assert "equal priors" in capsys.readouterr().out
    summary, recalls = result.summary(), result.recalls()
    assert next(iter(summary)) == "balanced error"
    assert (summary["balanced error"]["baseline"], summary["plain error"]["baseline"]) == (
        "50.0%",
        "2.0%",
    )
    for name in result.searches:
        answers = result.predictions[name]
        recall = recall_score(test.y, answers)
        assert recall > 0.5
        assert recalls[name][f"1 ({test.y.sum()})"] == f"{recall:.0%}"
        assert result.errors[name] == pytest.approx(1 - balanced_accuracy_score(test.y, answers))


@SEEDS
def test_copies_give_neither_skill_nor_certainty(seed):
    noise = gaussians([60, 60], distance=0, seed=seed)
    result = compare_classifiers(*split_table(copied(noise, 10)))
    for name in result.searches:
        low, high = result.intervals[name]
        assert result.errors[name] > 0.25  # with copies on both sides, 1-NN would make no mistake
        assert high - low > 0.28  # as for 40 rows; for 400 it would be 0.1


@pytest.mark.parametrize("questions", [3, 5])
@pytest.mark.large
def test_equal_answers_to_a_short_survey_are_different_people(questions, capsys):
    """The Bayes error is the mean of Φ(−½) and Φ(−3/2), with weights ¾ and ¼."""
    data = yes_or_no(1500, questions)
    train, test = split_table(data)
    result = compare_classifiers(train, test)
    assert "count as different objects" in capsys.readouterr().out
    low, high = result.intervals[result.chosen]
    assert high - 0.09 < low < 0.2481 < high
    assert result.p_values["baseline"] < 0.001
    assert np.array_equal(
        np.sort(split_table(table(data.X[::-1], data.y[::-1]))[1].X, 0), np.sort(test.X, 0)
    )


def test_the_baselines_balanced_error_is_exact_and_its_p_is_fishers():
    result = compare_classifiers(*split_table(gaussians([200, 60], 0.7)))
    answers, y = result.predictions[result.chosen], result.test.y
    seen = [[np.sum((y == a) & (answers == b)) for b in (0, 1)] for a in (0, 1)]
    assert result.intervals["baseline"] == pytest.approx((0.5, 0.5))
    exact = 2 * fisher_exact(seen, alternative="greater").pvalue
    assert result.p_values["baseline"] == pytest.approx(exact, rel=0.1, abs=0.002)


def test_constant_and_empty_columns_change_nothing():
    train, test = split_table(gaussians([60, 60]))
    padded = [
        table(np.column_stack([part.X, np.full((len(part.y), 2), [7, np.nan])]), part.y)
        for part in (train, test)
    ]
    assert compare_classifiers(*padded).errors == compare_classifiers(train, test).errors
    assert most_separating(padded[0], 2) == ["x0", "x1"]


def test_a_large_training_set_is_cut_but_its_rare_class_is_not(capsys):
    result = compare_classifiers(*split_table(gaussians([1500, 45])), most_rows=200)
    assert "200 of the 1,030 training rows" in capsys.readouterr().out
    assert result.searches["kNN"].model[-1].sizes_.tolist() == [170, 30]
    assert len(result.test.y) == 515


def test_the_features_to_draw_are_ranked_as_by_analysis_of_variance():
    rng, y = np.random.default_rng(0), np.arange(90) % 3
    data = table((rng.normal(size=(90, 6)) + rng.normal(size=(3, 6))[y]) * 10.0 ** np.arange(6), y)
    assert most_separating(data, 6) == [f"x{j}" for j in np.argsort(-f_classif(data.X, y)[0])]


@pytest.mark.parametrize("mistakes", [0, 1, 13, 40])
def test_the_interval_is_the_exact_binomial_one(mistakes):
    wrong, exact = np.arange(40) < mistakes, binomtest(mistakes, 40).proportion_ci()
    assert scores.error_interval(wrong, np.arange(40)) == pytest.approx(exact)
    assert scores.error_interval(np.tile(wrong, 3), np.arange(120) % 40) == pytest.approx(exact)


@pytest.mark.parametrize("truth", [(0.02, 0.5), (0.3, 0.1)])
def test_the_balanced_interval_covers_the_truth_without_being_useless(truth):
    rng, y = np.random.default_rng(0), np.repeat([0, 1], [300, 12])
    lows, highs = np.transpose(
        [
            scores.balanced_interval(rng.random(312) < np.take(truth, y), y, np.arange(312))
            for _ in range(100)
        ]
    )
    assert np.mean((lows <= np.mean(truth)) & (np.mean(truth) <= highs)) >= 0.95
    assert np.mean(highs - lows) < 0.3


def test_p_is_the_sign_tests_when_rows_count_equally():
    a, b = np.repeat([[1, 0, 1, 0], [0, 1, 1, 0]], [3, 11, 5, 30], axis=1).astype(bool)
    weights, groups = np.full(49, 1 / 49), np.arange(49)
    assert scores.paired_p_value(a, b, weights, groups) == pytest.approx(2 * 470 / 2**14)
    assert scores.paired_p_value(a, a, weights, groups) == 1
    copies = [np.tile(part, 4) for part in (a, b, weights / 4, groups)]
    assert scores.paired_p_value(*copies) == pytest.approx(2 * 470 / 2**14)


def test_p_for_a_balanced_error_agrees_with_listing_every_toss():
    y = np.repeat([0, 1], [9, 3])
    a = np.array([1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0], dtype=bool)
    gaps = np.where(a, 1, -1) * np.where(y == 1, 3, 1)
    tosses = np.array(list(itertools.product([-1, 1], repeat=12)))
    exact = np.mean(np.abs(tosses @ gaps) >= abs(gaps.sum()))
    p = scores.paired_p_value(a, ~a, scores.row_weights(y, True), np.arange(12))
    assert p == pytest.approx(exact, abs=0.015)
