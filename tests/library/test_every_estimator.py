"""What must hold for all estimators alike."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import nonparam as npm

DENSITIES = [
    npm.GaussianDensity(),
    npm.Histogram(),
    npm.ParzenDensity(),
    npm.ParzenDensity("loo"),
    npm.ParzenDensity("loo", "epanechnikov"),
    npm.ParzenDensity(kernel="box"),
    npm.KNNDensity(),
]
CLASSIFIERS = [
    *(npm.GaussianClassifier(c, e) for c in ("full", "shared") for e in ("ml", "map", "bayes")),
    *(npm.SoftmaxClassifier(e) for e in ("ml", "map", "bayes")),
    npm.ParzenClassifier(),
    npm.ParzenClassifier("loo"),
    npm.ParzenClassifier(kernel="box"),
    npm.KNNClassifier(),
    npm.KNNClassifier(4, "manhattan"),
    npm.KNNClassifier(weights="distance"),
    npm.KNNClassifier(metric="mahalanobis", weights="distance"),
]
REGRESSORS = [
    npm.KNNRegressor(),
    npm.KNNRegressor(weights="distance", metric="mahalanobis"),
    npm.KernelRegressor(),
    npm.KernelRegressor(degree=1),
    npm.KernelRegressor(kernel="epanechnikov"),
]
# These measure from the origin, so they are not held to shifting.
COSINE = [npm.KNNClassifier(metric="cosine"), npm.KNNRegressor(weights="distance", metric="cosine")]
RNG = np.random.default_rng(0)
Y = np.arange(90) % 3
X = np.rint(4 * RNG.normal(size=(90, 2)) + 3 * Y[:, None])
QUERIES = np.rint(4 * RNG.normal(size=(60, 2)) + 3)


@pytest.fixture(params=DENSITIES + CLASSIFIERS + REGRESSORS, ids=repr)
def model(request):
    return clone(request.param)


def output(fitted, queries):
    if is_regressor(fitted):
        return fitted.predict(queries)
    return fitted.predict_proba(queries) if is_classifier(fitted) else fitted.score_samples(queries)


def expected_failures(estimator):
    failures = {"check_fit1d": "1-D input is points on a line"}
    gaussian = isinstance(estimator, npm.GaussianDensity | npm.GaussianClassifier)
    if gaussian and getattr(estimator, "estimate", "ml") == "ml":
        failures["check_array_api_input"] = "its data is singular"
    return failures


@parametrize_with_checks(
    DENSITIES + CLASSIFIERS + REGRESSORS + COSINE, expected_failed_checks=expected_failures
)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_dtype_container_and_row_order_do_not_matter(model):
    expected, order = output(model.fit(X, Y), QUERIES), np.random.default_rng(1).permutation(90)
    forms = [
        np.ndarray.tolist,
        np.asfortranarray,
        lambda a: a.astype(np.int8),
        lambda a: a.astype(np.float32),
        lambda a: a.astype(object),
        lambda a: pd.DataFrame(a, columns=["u", "v"], index=range(len(a), 0, -1)),
        lambda a: pd.DataFrame(a, columns=["u", "v"]).astype("Int64"),
    ]
    for form in forms:
        found = output(model.fit(form(X[order]), Y[order]), form(QUERIES))
        assert_allclose(found, expected, rtol=1e-6, atol=1e-6)


def test_one_dimensional_input_is_points_on_a_line(model):
    expected = output(model.fit(X[:, :1], Y), QUERIES[:, :1])
    assert_allclose(output(model.fit(pd.Series(X[:, 0]), Y), list(QUERIES[:, 0])), expected)
    assert_allclose(output(model, QUERIES[0, 0]), expected[:1])


@pytest.mark.parametrize(("shift", "scale"), [(0.7, 0.1), (-1e5, 1), (0, 1e-100), (3e100, 1e100)])
def test_shifting_and_scaling(model, shift, scale):
    moved = clone(model)
    if isinstance(model, npm.SoftmaxClassifier):
        moved.set_params(prior_strength=scale**2)
    found = output(moved.fit(X * scale + shift, Y), QUERIES * scale + shift)
    jacobian = 2 * np.log(scale) if hasattr(model, "pdf") else 0
    assert_allclose(found + jacobian, output(model.fit(X, Y), QUERIES), rtol=1e-5, atol=1e-5)
    if is_classifier(model):
        assert_array_equal(moved.predict(QUERIES * scale + shift), model.predict(QUERIES))


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize("names", [["z", "m", "a"], [10, -1, 3], [2.0, 0.0, 1.0]])
def test_label_names_do_not_matter(model, names):
    expected = np.array(names)[clone(model).fit(X, Y).predict(QUERIES)]
    renamed = np.array(names)[Y]
    for labels in renamed, pd.Series(renamed), pd.Categorical(renamed), renamed.astype(object):
        assert_array_equal(clone(model).fit(X, labels).predict(QUERIES), expected)


def test_pipelines_searches_and_pickles(model):
    table = pd.DataFrame(X + np.random.default_rng(1).normal(size=X.shape), columns=["u", "v"])
    pipeline = make_pipeline(StandardScaler(), model)
    scores = cross_val_score(pipeline, table, Y, cv=3, error_score="raise")
    assert not np.isnan(scores).any()
    assert not is_classifier(model) or scores.mean() > 0.4
    restored = pickle.loads(pickle.dumps(pipeline.fit(table, Y)))
    assert restored.score(table, Y) == pipeline.score(table, Y)


def test_grid_search_finds_a_sensible_setting():
    data = npm.datasets.penguins()
    pipeline = make_pipeline(StandardScaler(), npm.KNNClassifier())
    search = GridSearchCV(pipeline, {"knnclassifier__k": [250, 5]}).fit(data.X, data.y)
    assert search.best_params_ == {"knnclassifier__k": 5}
    search = GridSearchCV(npm.ParzenDensity(), {"h": [0.01, 1.5, 99]}).fit(data["bill_length_mm"])
    assert search.best_params_ == {"h": 1.5}


def test_changing_the_data_after_fit_changes_nothing(model):
    data = X.copy()
    expected = output(model.fit(data, Y), QUERIES)
    data[:] = 0
    assert_array_equal(output(model, QUERIES), expected)


def with_cell(value):
    table = X.astype(object)
    table[7, 1] = value
    return table


BAD_TABLES = [
    (with_cell(np.nan).astype(float), "NaN.*row 7"),
    (with_cell(-np.inf).astype(float), "infinity.*row 7"),
    (with_cell(None), "missing"),
    (pd.DataFrame(with_cell(pd.NA)), "missing"),
    (pd.DataFrame(with_cell(None)).astype("Float64"), "NaN"),
    (np.ma.masked_greater(X, 5), "masked"),
    (pd.DataFrame({"size": X[:, 0], "island": "Dream"}), "column 'island'.*'Dream'"),
    (pd.DataFrame({"size": X[:, 0], "day": pd.Timestamp("2020-01-01")}), "dates"),
    (with_cell("3,5").tolist(), "column 1.*'3,5'"),
    ([[1, 2], [3]], "same number of values"),
    ([], "no rows"),
    (np.empty((0, 2)), "no rows"),
    (np.ones((90, 2, 2)), "dim 3"),
]


def test_bad_tables_name_the_cause_and_leave_the_model_as_it_was(model):
    for table, cause in BAD_TABLES:
        with pytest.raises(ValueError, match=cause):
            model.fit(table, Y)
    with pytest.raises(NotFittedError):
        output(model, QUERIES)
    expected = output(model.fit(X, Y), QUERIES)
    for table, cause in BAD_TABLES:
        with pytest.raises(ValueError, match=cause):
            output(model, table)
        with pytest.raises(ValueError, match=cause):
            model.fit(table, Y)
    assert_array_equal(output(model, QUERIES), expected)
    with pytest.raises(ValueError, match=r"3 features.*expecting 2"):
        output(model, np.ones((4, 3)))


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (Y[1:], "90 rows.*89 labels"),
        ([np.nan, *Y[1:]], "NaN"),
        ([np.nan, *Y[1:].astype(str)], "missing"),
        (pd.Series([None, *Y[1:].astype(str)]), "missing"),
        (["a", *Y[1:]], "mixes"),
        (X[:, 0] / 7, "continuous"),
    ],
)
def test_bad_labels(model, labels, cause):
    model = clone(model)
    with pytest.raises(ValueError, match=cause):
        model.fit(X, labels)
    assert not [name for name in vars(model) if name.endswith("_")]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        *(
            (npm.ParzenDensity(h), f"h.*{h}")
            for h in (0, -1.5, np.nan, np.inf, None, True, "scott")
        ),
        (npm.ParzenDensity([1, 2, 3]), r"h must be.*2 features.*\[1, 2, 3\]"),
        (npm.ParzenDensity([1, -2]), r"h must be.*positive.*-2"),
        (npm.ParzenClassifier([1, 2]), r"h must be.*\[1, 2\]"),
        (npm.ParzenDensity("lscv"), "lscv.*line.*2 features"),
        (npm.ParzenDensity(bounds=(-99, None)), "bounds.*line.*2 features"),
        *(
            (npm.ParzenDensity(bounds=b), "bounds")
            for b in (0, (1, 0), (0,), ("a", 1), (np.nan, 1))
        ),
        (npm.KernelRegressor("silverman"), "h.*'loo'.*'silverman'"),
        (npm.KernelRegressor(0), "h must be a positive"),
        *((npm.KernelRegressor(degree=p), f"degree.*{p}") for p in (2, -1, 0.5)),
        (npm.KNNRegressor(91), "k must be at most.*90.*91"),
        (npm.KNNRegressor(weights="inverse"), "weights.*'distance'.*'inverse'"),
        (npm.KNNClassifier(priors=[1, 1, 1]), "priors must be 3"),
        (npm.ParzenDensity(1, candidates=[1]), "candidates.*loo"),
        (npm.ParzenDensity("loo", candidates=[0, 1]), "candidates.*positive"),
        (npm.ParzenDensity(kernel="tophat"), "kernel.*'gaussian'.*'tophat'"),
        (npm.ParzenClassifier(h=0), "h must be a positive"),
        (npm.ParzenClassifier(priors=[0.5, 0.5]), "priors must be 3"),
        (npm.ParzenClassifier(priors={0: 1.0}), "priors must name"),
        *((npm.KNNClassifier(k), f"k must.*{k}") for k in (0, 2.5, 91, "3", None)),
        (npm.KNNDensity(91), "k must be at most.*90.*91"),
        (npm.KNNClassifier(metric="hamming"), "metric.*'manhattan'.*'hamming'"),
        (npm.Histogram(-1), "width.*-1"),
        (npm.Histogram([1, 2, 3]), "width.*2 features"),
        (npm.Histogram(1e-300), "width.*too small"),
        (npm.Histogram(edges=[3, 2]), "edges.*rising"),
        (npm.Histogram(1, edges=[-99, 99]), "not both"),
        (npm.GaussianClassifier("diagonal"), "covariance.*'shared'.*'diagonal'"),
        (npm.GaussianClassifier(estimate="mle"), "estimate.*'ml'.*'mle'"),
        (npm.SoftmaxClassifier("map", 0), "prior_strength.*0"),
    ],
)
def test_bad_parameters(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, Y)
    assert not [name for name in vars(model) if name.endswith("_")]
