"""Readouts that come from an integral or a root, against another way to the same number."""

import re
from itertools import pairwise

import numpy as np
import pytest
from figures import figure, some_settings
from scipy.integrate import quad, quad_vec
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from scipy.special import expit, logsumexp, ndtr
from sklearn.neighbors import KNeighborsClassifier

from nonparam import GaussianClassifier, SoftmaxClassifier, voronoi_cells

# A readout's regular expression, how far its numbers may be past their rounding, and their truth.
TRUTHS = {}


def truth_of(chapter, name, pattern, slack=1e-4):
    def register(function):
        TRUTHS[chapter, name] = pattern, slack, function
        return function

    return register


def roots(function, grid):
    changes = np.flatnonzero(np.diff(function(grid) > 0))
    return [brentq(lambda x: function(np.array([x]))[0], grid[i], grid[i + 1]) for i in changes]


def averaged_softmax(chapter, strength, length):
    """Integrates over the slope and the score at ``length``, where the book takes an intercept."""
    signs, scores = (
        np.where(chapter.eight_species == "Chinstrap", 1, -1),
        np.arange(-600, 600, 0.25),
    )

    def over_scores(slope):
        likelihood = expit(signs * (slope * (chapter.eight_bills - length) + scores[:, None])).prod(
            axis=1
        )
        prior = np.exp(-strength * slope**2 / 4)
        return prior * np.array([likelihood @ expit(scores), likelihood.sum()])

    limit = 8 * np.sqrt(2 / strength)
    chinstrap, total = quad_vec(over_scores, -limit, limit, points=[0], epsrel=1e-6)[0]
    return chinstrap / total


@pytest.mark.parametrize("length", [41, 42, 44, 45])
def test_the_bayesian_curve_is_right_under_the_weakest_prior(length):
    _, chapter = figure("03-bayesian-estimation", "three-classifiers")
    drawn = np.interp(length, chapter.length_grid, chapter.bayesian_softmax(0.01))
    assert drawn == pytest.approx(averaged_softmax(chapter, 0.01, length), abs=2e-4)


@truth_of("03-bayesian-estimation", "three-classifiers", r"Bayes ([\d.]*\d)")
def bayesian_probability(chapter, model, strength):
    if model is SoftmaxClassifier:
        return [averaged_softmax(chapter, strength, 44)]
    gda = GaussianClassifier(estimate="bayes", prior_strength=strength)
    return [gda.fit(chapter.eight_bills, chapter.eight_species).predict_proba(44)[0, 1]]


@truth_of("05-counting-in-a-region", "schedules", r"k = (\d+)")
def typical_count(chapter, schedule, n):
    fixed, rule = schedule
    return [rule(n) if fixed == "k" else np.sum(chapter.distances[:, :n] < rule(n) / 2) / 12]


@truth_of("06-parzen-windows", "parzen-h-and-n", r"is ([\d.]*\d)")
def area_between(chapter, seed, n, h):
    sample = chapter.true_density.sample(10_000, seed)[:n]

    def gap(x):
        bumps = np.exp(-(((x[:, None] - sample) / h) ** 2) / 2) / (h * np.sqrt(2 * np.pi))
        return bumps.mean(axis=1) - chapter.true_density.pdf(x)

    # Between two crossings, the area is a difference of two probabilities.
    cuts = np.array([-np.inf, *roots(gap, np.linspace(-7, 7, 1401)), np.inf])
    excess = ndtr((cuts[:, None] - sample) / h).mean(axis=1) - chapter.true_density.cdf(cuts)
    return [np.abs(np.diff(excess)).sum()]


@truth_of("06-parzen-windows", "parzen-boundary", r"(?:is|gives) ([\d.]*\d)")
def wall_and_leak(chapter, reflect, h):
    def estimate(x):
        return np.exp(-(((x - chapter.waits) / h) ** 2) / 2).mean() / (h * np.sqrt(2 * np.pi))

    return [2 * estimate(0), 0] if reflect else [estimate(0), 100 * quad(estimate, -10 * h, 0)[0]]


@truth_of("08-knn-density", "knn-area", r"is ([\d.]*\d)")
def area_within_a_million(chapter, k):
    data = chapter.eruptions

    def both_sides(distance):
        places = data.mean() + np.array([[distance], [-distance]])
        return np.sum(k / (2 * len(data) * np.sort(np.abs(places - data))[:, k - 1]))

    near = np.linspace(0, 2, 20_001)
    far = [quad(both_sides, *ends)[0] for ends in pairwise(np.geomspace(2, 1e6, 8))]
    return [np.trapezoid([both_sides(distance) for distance in near], near) + sum(far)]


@truth_of("09-parzen-classifier", "parzen-two-species", r"\d+\.\d+")
def crossings(chapter, prior, h):
    def log_joint(x, name, chance):
        own = chapter.two_lengths[chapter.two_species == name]
        return logsumexp(-(((x[:, None] - own) / h) ** 2) / 2, axis=1) + np.log(chance / len(own))

    def lead(x):
        return log_joint(x, "Chinstrap", prior) - log_joint(x, "Adelie", 1 - prior)

    return roots(lead, np.linspace(30, 60, 10_007))


def even_points(count, width=1, height=1):
    """A lattice on which no two points share an x or a y."""
    steps = np.arange(count) + 0.5
    return np.column_stack([steps / count * width, steps * (np.sqrt(5) - 1) / 2 % 1 * height])


# These shares are measured on the picture's own grid, to a twentieth of a percentage point.
@truth_of("11-nearest-neighbor-voronoi", "voronoi-metrics", r"(\d+)%", slack=0.05)
def share_of_the_cell(chapter, metric, n):
    distance = {"manhattan": "cityblock"}.get(metric, metric)
    nearest = cdist(even_points(10**6, 11, 8), chapter.sites[:n], distance).argmin(axis=1)
    return [100 * np.mean(nearest == 0)]


@truth_of("11-nearest-neighbor-voronoi", "label-noise", r"(\d+)%", slack=0.05)
def shares_that_are_wrong(chapter, seed, n, percent):
    X, y = chapter.noisy_square(n, percent / 100, seed)
    exact = 0
    for half, wrong in ((0, 0.5, 0, 1), y), ((0.5, 1, 0, 1), ~y):
        for cell, counts in zip(voronoi_cells(X, half), wrong, strict=True):
            (x0, y0), (x1, y1) = cell.T, np.roll(cell, -1, axis=0).T
            exact += counts * np.sum(x0 * y1 - x1 * y0) / 2
    points = even_points(200_000)
    nine = 1 - KNeighborsClassifier(9).fit(X, y).score(points, points[:, 0] > 0.5)
    return [100 * exact, 100 * nine]


@truth_of("13-curse-of-dimensionality", "intrinsic-dimension-slope", r"\d\.\d\d")
def growth_of_the_radius(chapter, m):
    def ratio(X):
        nearest = KNeighborsClassifier(32, algorithm="brute").fit(X, np.zeros(len(X)))
        radii = nearest.kneighbors()[0].mean(axis=0)
        return radii[-1] / radii[0]

    rng = np.random.default_rng(0)
    rng.normal(size=(64, m))  # the directions, which change no distance
    return [ratio(rng.normal(size=(len(chapter.digits.X), m))), ratio(chapter.digits.X)]


def disagreement(place, positions):
    (scene, chapter), (pattern, slack, truth) = figure(*place), TRUTHS[place]
    readout = scene.frame(positions).readout
    shown, expected = re.findall(pattern, readout), truth(chapter, **scene.arguments(positions))
    if len(shown) == len(expected) and all(
        abs(float(text) - value) <= 0.5 * 10.0 ** -len(text.partition(".")[2]) + slack
        for text, value in zip(shown, expected, strict=True)
    ):
        return None
    return f"at {scene.arguments(positions)}: {readout!r}, but the truth is {expected}"


@pytest.mark.parametrize("place", TRUTHS, ids=lambda place: place[1])
def test_a_readout_is_right_to_its_last_digit(place):
    found = [disagreement(place, positions) for positions in some_settings(figure(*place)[0], 6)]
    assert list(filter(None, found)) == []
