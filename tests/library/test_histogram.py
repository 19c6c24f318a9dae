import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from nonparam import Histogram, datasets


@given(seed=st.integers(0, 2**32 - 1), d=st.integers(1, 4), width=st.floats(0.2, 3))
def test_equals_the_literal_formula(seed, d, width):
    rng = np.random.default_rng(seed)
    X, queries, origin = rng.normal(size=(50, d)), rng.normal(size=(20, d)), rng.normal(size=d)
    bins = np.floor((X - origin) / width)
    counts = [(bins == np.floor((q - origin) / width)).all(axis=1).sum() for q in queries]
    assert_allclose(Histogram(width, origin).fit(X).pdf(queries), np.divide(counts, 50 * width**d))


@given(seed=st.integers(0, 2**32 - 1))
def test_unequal_bins_agree_with_numpy(seed):
    rng = np.random.default_rng(seed)
    X = rng.uniform(size=(80, 2))
    edges = [np.sort([X[:, j].min(), *rng.uniform(0.2, 0.8, j + 3), X[:, j].max()]) for j in (0, 1)]
    centres = np.stack(np.meshgrid(*[(e[1:] + e[:-1]) / 2 for e in edges], indexing="ij"), axis=-1)
    expected = np.histogramdd(X, edges, density=True)[0].ravel()
    model = Histogram(edges=edges).fit(X)
    assert_allclose(model.pdf(centres.reshape(-1, 2)), expected)
    assert not model.pdf([[-1, 0.5], [0.5, 2]]).any()


@pytest.mark.parametrize(
    "model", [Histogram(), Histogram(0.3, 0.1), Histogram(edges=[-9, 0, 1, 9])]
)
def test_bars_have_area_one(model):
    heights, edges = model.fit(np.random.default_rng(0).normal(size=300)).bars()
    assert heights @ np.diff(edges) == pytest.approx(1)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("start", [0, -0.5, 1000.3, -7.7])
@pytest.mark.parametrize("step", [0.1, 0.01, 0.3])
def test_decimals_on_bin_edges(dtype, start, step):
    x = np.round(start + step * np.arange(10), 6).astype(dtype)
    for model in Histogram(step, start), Histogram(edges=start + step * np.arange(11)):
        assert_allclose(model.fit(x).bars()[0], np.full(10, 0.1 / step))
        assert_allclose(model.pdf(x), 0.1 / step)


@pytest.mark.parametrize("data", [[0, 1e-12, 2e-12, 3e-12, 1], [*range(100), 1e15]])
@pytest.mark.parametrize("origin", [None, 0.123])
def test_a_clump_and_an_outlier(data, origin):
    assert len(Histogram(origin=origin).fit(data).bars()[0]) <= 1000


@pytest.mark.parametrize(
    ("values", "copies"), [(6, 200), (13, 40), (13, 3), (2, 50), (21, 30), (100, 1)]
)
@pytest.mark.parametrize(
    ("start", "step"), [(1, 1), (18, 0.5), (1000.3, 0.1), (-7, 1 / 3), (0, 2500)]
)
def test_equally_frequent_values_on_a_lattice_look_flat(values, copies, start, step):
    x = np.repeat(start + step * np.arange(values), copies)
    for data in x, x.astype(np.float32):
        assert_allclose(Histogram().fit(data).bars()[0], 1 / (values * step), rtol=1e-3)
    on_both = Histogram().fit(np.column_stack([x, np.random.default_rng(0).normal(size=len(x))]))
    assert on_both.width_[0] / step == pytest.approx(round(on_both.width_[0] / step))


@given(
    seed=st.integers(0, 2**32 - 1),
    n=st.sampled_from([60, 500, 20_000]),
    sd=st.sampled_from([1, 3, 12]),
    step=st.sampled_from([1, 0.1, 0.25, 7]),
)
def test_automatic_bins_hold_equally_many_possible_values(seed, n, sd, step):
    whole = np.random.default_rng(seed).normal(40, sd, n).round()
    edges = Histogram().fit(whole * step).bars()[1]
    possible = np.arange(-100, 200) * step
    assert len(set(np.histogram(possible, edges)[0])) == 1
    assert np.abs(possible - edges[:, None]).min() == pytest.approx(step / 2)


@pytest.mark.parametrize(
    "values",
    [
        (np.arange(18, 31) / 3).round(1),
        ((np.arange(60, 76) - 32) / 1.8).round(1),
        (np.arange(60, 78) * 2.54).round(),
    ],
    ids=["marks out of 10", "°F to °C", "inches to cm"],
)
@pytest.mark.parametrize("copies", [10, 200])
def test_a_lattice_that_was_converted_and_rounded_looks_flat(values, copies):
    heights = Histogram().fit(np.repeat(values, copies)).bars()[0]
    assert_allclose(heights, heights[0])


def test_a_few_unrounded_values_do_not_hide_the_lattice():
    x = np.append(np.repeat(np.arange(18, 31), 40), [21.37, 24.5, 28.21])
    assert_allclose(Histogram().fit(x).bars()[1], np.arange(17.5, 31))


def test_the_bin_that_reaches_past_the_data_is_at_its_thin_end():
    marks = np.repeat(np.arange(18, 31), [1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11])
    assert Histogram().fit(marks).bars()[1][-1] == 30.5
    assert Histogram().fit(-marks).bars()[1][0] == -30.5


def test_unrounded_data_gets_scotts_width_from_its_least_value():
    x = np.random.default_rng(0).uniform(size=500)
    heights, edges = Histogram().fit(x).bars()
    assert_allclose(
        edges, x.min() + 3.5 * x.std(ddof=1) / 500 ** (1 / 3) * np.arange(len(heights) + 1)
    )


def test_a_given_width_starts_at_the_least_value():
    assert Histogram(5).fit(datasets.faithful()["waiting"]).bars()[1][0] == 43


def test_hundreds_of_dimensions():
    X = np.random.default_rng(0).normal(size=(30, 500))
    assert_allclose(Histogram(0.01).fit(X).score_samples(X), -np.log(30) - 500 * np.log(0.01))


def test_edges_must_cover_the_data():
    with pytest.raises(ValueError, match=r"edges must cover.*holds 5"):
        Histogram(edges=[0, 1, 2]).fit([0.5, 5])
