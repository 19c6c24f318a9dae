"""The sandbox on a line, against the library's estimators."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sketches import as_number, curve, knn_cusps, read_out, shows

import nonparam as npm
from nonparam.sandbox import LineSandbox
from nonparam.sandbox.page import run

EVERY_LAYER = dict.fromkeys(["gaussian", "bayes", "histogram", "parzen", "knn"], True)


def answer(sandbox, draft=False):
    return json.loads(
        run(json.dumps({"kind": "line", "state": sandbox.state.as_json(), "draft": draft}))
    )


@given(
    seed=st.integers(0, 2**32 - 1),
    n=st.sampled_from([3, 7, 40, 400]),
    kernel=st.sampled_from(list(npm.KERNELS)),
    unit=st.sampled_from([1, 0.001, 500]),
    draft=st.booleans(),
)
def test_curves_readout_and_working_are_the_librarys(seed, n, kernel, unit, draft):
    rng = np.random.default_rng(seed)
    X = unit * np.append(rng.normal(10, 3, n - 2).round(1), [4, 15])
    x, h, width, sd, prior_sd = unit * rng.uniform([4, 0.5, 0.5, 1, 1], [15, 4, 4, 4, 4]).round(1)
    k = int(rng.integers(1, min(n, 30) + 1))
    settings = {"x": x, "h": h, "kernel": kernel, "width": width, "origin": 0.3 * unit, "k": k}
    prior = {"sd": sd, "prior_mean": 6 * unit, "prior_sd": prior_sd}
    truths = {
        "ML Gaussian": ("gaussian", "blue", npm.GaussianDensity().fit(X)),
        "Bayesian": ("bayes", "green", npm.bayesian_mean(X, **prior).predictive),
        "histogram": ("histogram", None, npm.Histogram(width, 0.3 * unit).fit(X)),
        "Parzen": ("parzen", "estimate", npm.ParzenDensity(h, kernel).fit(X)),
        "kNN": ("knn", "orange", npm.KNNDensity(k).fit(X)),
    }
    for name, (layer, color, model) in truths.items():
        view = answer(LineSandbox(X, **settings, **prior, **{layer: True}), draft)["view"]
        expected = model.pdf([x])[0]
        assert read_out(view["readout"], name) == pytest.approx(expected, rel=6e-3)
        result = re.findall(r"= ([^ <]+)</p>", view["working"])[-1]
        assert as_number(result) == pytest.approx(expected, rel=6e-4)
        assert color is None or shows(view["picture"], color, model.pdf, knn_cusps(X, k))


def test_a_wrong_curve_would_be_noticed():
    picture = answer(LineSandbox([1, 2, 5], h=1))["view"]["picture"]
    assert not shows(picture, "estimate", npm.ParzenDensity(1.05).fit([1, 2, 5]).pdf)


def test_the_bars_are_the_histograms():
    X = [0.1, 0.2, 0.3, 0.3, 0.7, 1.4]
    picture = answer(LineSandbox(X, histogram=True, width=0.2, origin=0.1))["view"]["picture"]
    x, y, units = curve(picture, "muted")
    expected = npm.Histogram(0.2, 0.1).fit(X).pdf(x.reshape(-1, 4).mean(axis=1))
    assert y[1::4] == pytest.approx(expected, abs=2 * units[1])
    assert np.sum(y[1::4] * (x[2::4] - x[1::4])) == pytest.approx(1, abs=0.01)


def test_the_working_of_a_homework_question():
    sandbox = LineSandbox([2, 3, 4, 8, 10, 11, 12], kernel="box", h=4, x=3)
    text = re.sub("<.*?>", " ", answer(sandbox)["view"]["working"])
    assert "2 0.25 1 3 0 1 4 −0.25 1 8 −1.25 0" in " ".join(text.split())
    assert "3 / (7 × 4) = 0.1071" in text


@pytest.mark.parametrize("column", ["eruptions", "waiting"])
def test_the_rules_choose_as_the_library_does(column):
    X = npm.datasets.faithful()[column]
    for name, rule in ("Silverman", "silverman"), ("leave-one-out", "loo"):
        chosen = LineSandbox(
            X, **EVERY_LAYER, h_rule=name, bins_rule="by rule", k_rule="√n"
        ).settings
        assert chosen["h"] == pytest.approx(npm.ParzenDensity(rule).fit(X).h_, rel=1e-5)
    assert (chosen["width"], chosen["k"]) == (npm.Histogram().fit(X).width_, 16)


@pytest.mark.parametrize("rule", ["by hand", "leave-one-out"])
@pytest.mark.parametrize(
    ("X", "said"),
    [
        ([], "Tap the picture to add a point"),
        ([5], "The ML variance is 0"),
        ([0, 0, 0, 0], "kNN ∞"),
        ([1, 2], "kNN needs k = 3 points"),
        ([-1e12, 0, 1e-9, 1e12], "4 points"),
        (np.arange(2000) % 7, "2,000 points"),
    ],
)
def test_few_or_odd_points_get_a_picture_and_a_sentence(X, said, rule):
    view = answer(LineSandbox(X, **EVERY_LAYER, h_rule=rule))["view"]
    assert said in view["readout"]
    assert "nan" not in (view["picture"] + view["readout"] + view["working"])


@given(
    key=st.sampled_from(["x", "h", "width", "origin", "sd", "prior_mean", "prior_sd"]),
    value=st.sampled_from([1e-30, 1e-9, 1e12]),
    kernel=st.sampled_from(["gaussian", "box"]),
)
def test_any_setting_that_a_box_accepts_can_be_drawn(key, value, kernel):
    assert "view" in answer(LineSandbox([1, 2, 4, 4], **EVERY_LAYER, kernel=kernel, **{key: value}))


@pytest.mark.parametrize(
    ("X", "settings", "said"),
    [
        ([1, np.nan], {}, "gaps"),
        (np.ones((3, 2)), {}, r"shape \(n,\)"),
        (range(2001), {}, "up to 2,000 points"),
        ([1], {"h": 0}, "h must be a number"),
        ([1], {"k": 2.5}, "k must be a whole number"),
        ([1], {"kernel": "tophat"}, "kernel must be one of"),
        ([1], {"bandwidth": 1}, "no setting 'bandwidth'"),
    ],
)
def test_bad_arguments(X, settings, said):
    with pytest.raises(ValueError, match=said):
        LineSandbox(X, **settings)
