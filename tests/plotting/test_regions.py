"""Decision regions on a reader's own axes, models and data."""

import numpy as np
import pytest
from figures import holds, wrongly_shaded
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from nonparam import (
    GaussianClassifier,
    KNNClassifier,
    ParzenClassifier,
    ParzenDensity,
    SoftmaxClassifier,
    datasets,
    voronoi_cells,
)
from nonparam import plotting as plot

PENGUINS = datasets.penguins()
X, Y = PENGUINS["bill_length_mm", "flipper_length_mm"], PENGUINS.y


def axes(**limits):
    return Figure().add_subplot(**limits)


def unit_square():
    return axes(xlim=(0, 1), ylim=(0, 1))


class Rule:
    """A classifier made from a function of x and y."""

    classes_ = np.array([False, True])

    def __init__(self, rule):
        self.rule = rule

    def predict(self, points):
        return self.rule(*points.T)


def assert_covers_the_data(ax, model):
    limits = np.transpose([ax.get_xlim(), ax.get_ylim()])
    assert ((limits[0] <= X) & (limits[1] >= X)).all()
    assert (np.ptp(limits, axis=0) < 3 * np.ptp(X, axis=0)).all()
    assert wrongly_shaded(ax, model, count=3000) < 1e-3


@pytest.mark.parametrize(
    "model",
    [
        KNNClassifier(),
        ParzenClassifier(2),
        GaussianClassifier(),
        SoftmaxClassifier(),
        KNeighborsClassifier(),
        make_pipeline(StandardScaler(), KNNClassifier()),
        make_pipeline(StandardScaler(), PCA(), GaussianClassifier()),
        make_pipeline(FunctionTransformer(lambda X: X * [1, 0.01]), KNNClassifier()),
        make_pipeline(FunctionTransformer(np.log, np.exp), KNNClassifier()),
        make_pipeline(StandardScaler(), LogisticRegression()),
        make_pipeline(MinMaxScaler(), DecisionTreeClassifier(random_state=0)),
        GridSearchCV(KNNClassifier(), {"k": [1, 5]}),
    ],
)
def test_fresh_axes_cover_the_data_of_the_model(model):
    ax = axes()
    plot.decision_regions(ax, model.fit(X, Y))
    assert_covers_the_data(ax, model)


@pytest.mark.parametrize("points_first", [True, False])
def test_fresh_axes_cover_what_is_plotted_when_the_model_keeps_no_data(points_first):
    ax, model = axes(), DecisionTreeClassifier(random_state=0).fit(X, Y)
    steps = [lambda: plot.decision_regions(ax, model), lambda: plot.class_points(ax, X, Y)]
    for step in steps[:: -1 if points_first else 1]:
        step()
    assert_covers_the_data(ax, model)


def test_limits_are_kept_and_followed_and_a_later_fit_changes_nothing():
    ax, model = axes(xlim=(40, 45), ylim=(190, 200)), KNNClassifier().fit(X, Y)
    plot.decision_regions(ax, model)
    assert (ax.get_xlim(), ax.get_ylim()) == ((40, 45), (190, 200))
    model.fit(X, Y[::-1])
    ax.set(xlim=(70, 20), ylim=(150, 250), xscale="log")
    assert wrongly_shaded(ax, KNNClassifier().fit(X, Y)) < 3e-4


@pytest.mark.parametrize("slope", [0, 0.01, 0.4, 1, -3, 1e6])
def test_a_stripe_of_two_pixels_is_followed_across_the_picture(slope):
    def across(x, y):
        return (y - 0.513 - slope * (x - 0.487)) / np.hypot(1, slope)

    ax = unit_square()
    plot.decision_regions(ax, Rule(lambda x, y: np.abs(across(x, y)) < 1 / 450))
    along = np.linspace(-0.45, 0.45, 200)[:, None] * [1, slope] / np.hypot(1, slope)
    assert holds(ax.patches[1].get_path(), along + np.array([0.487, 0.513])).all()


def test_tiny_islands_are_found_at_training_points_and_on_request():
    centres = np.random.default_rng(0).uniform(size=(30, 2))
    model = ParzenClassifier(0.005, "box", priors=[0.9, 0.1])
    model.fit([(9, 9), *centres], [False] + 30 * [True])
    opaque = Rule(lambda x, y: model.predict(np.column_stack([x, y])))
    for classifier, detail_at in (model, None), (opaque, centres):
        ax = unit_square()
        plot.decision_regions(ax, classifier, detail_at)
        assert holds(ax.patches[1].get_path(), centres).all()


def test_the_cells_of_one_neighbour_keep_their_corners_and_their_areas():
    sites = np.random.default_rng(0).uniform(size=(12, 2))
    regions = plot.decision_regions(unit_square(), KNNClassifier(1).fit(sites, np.arange(12)))
    for i, cell in enumerate(voronoi_cells(sites, (0, 1, 0, 1))):
        inwards = cell.mean(axis=0) - cell
        just_inside = cell + inwards / np.linalg.norm(inwards, axis=1, keepdims=True) * 3 / 450
        assert holds(regions.path(i), just_inside).all()
        assert len(regions.path(i)) < 4 * len(cell)  # straight edges, and no staircase
        (x0, y0), (x1, y1) = cell.T, np.roll(cell, -1, axis=0).T
        assert regions.share(i) == pytest.approx(np.sum(x0 * y1 - x1 * y0) / 2, abs=2e-4)


def test_a_share_counts_only_what_is_in_both_the_box_and_the_picture():
    regions = plot.decision_regions(unit_square(), Rule(lambda x, y: y < x))
    assert regions.share(True, (0.5, 7, -1, 0.75)) == pytest.approx(11 / 32, abs=1e-4)
    with pytest.raises(ValueError, match="one of the classes"):
        regions.share("other")


def test_matplotlib_paints_a_hole_as_a_hole():
    ax = unit_square()
    disc = Rule(lambda x, y: np.hypot(x - 0.5, y - 0.5) < 0.2)
    plot.decision_regions(ax, disc, colors=["red", "blue"])
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[::-1]
    spots = ax.transData.transform([(0.5, 0.5), (0.1, 0.1)]).astype(int)
    assert np.allclose(
        pixels[spots[:, 1], spots[:, 0], :3], [[204, 204, 255], [255, 204, 204]], atol=1
    )


@pytest.mark.parametrize(
    ("model", "options", "error", "message"),
    [
        (KNNClassifier(), {}, NotFittedError, "not fitted"),
        (ParzenDensity(1).fit(X), {}, ValueError, "must be a classifier"),
        (KNNClassifier().fit(PENGUINS.X, Y), {}, ValueError, "two features, got 4"),
        (KNNClassifier().fit(X, Y), {"colors": ["red"]}, ValueError, "each of 3 classes"),
        (KNNClassifier().fit(X, Y), {"detail_at": [1, 2]}, ValueError, r"shape \(n, 2\)"),
    ],
)
def test_a_mistake_is_named(model, options, error, message):
    with pytest.raises(error, match=message):
        plot.decision_regions(axes(), model, **options)
