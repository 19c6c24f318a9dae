"""The sandbox in the plane, against the library's estimators and scikit-learn."""

import json
import re
from html import unescape

import numpy as np
import pytest
from plane_picture import PlanePicture
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

import nonparam as npm
from nonparam import formulas
from nonparam.formulas.metric import METRIC_NAMES, WEIGHTS
from nonparam.sandbox import PlaneSandbox
from nonparam.sandbox.page import run
from nonparam.sandbox.plane_cells import voronoi_cells
from nonparam.sandbox.plane_presets import PRESETS

CLASSIFIERS = [
    *({"method": "kNN", "metric": m, "weights": w} for m in METRIC_NAMES for w in WEIGHTS),
    *({"method": "Parzen", "kernel": kernel} for kernel in npm.KERNELS),
    *({"method": "GDA", "covariance": covariance} for covariance in ("full", "shared")),
]
every_classifier = pytest.mark.parametrize(
    "choice", CLASSIFIERS, ids=lambda choice: "-".join(choice.values())
)


class Shown:
    """What the front end is sent for a state."""

    def __init__(self, sandbox, draft=False, action=None, **settings):
        state = sandbox.state.as_json()
        state["settings"] |= settings
        request = {"kind": "plane", "state": state, "draft": draft, "action": action}
        self.answer = json.loads(run(json.dumps(request)))
        view, changes = self.answer["view"], self.answer["changes"]
        self.state = state | changes | {"settings": state["settings"] | changes["settings"]}
        self.box = np.array(self.state["box"])
        self.picture = PlanePicture(view["picture"], self.box)
        self.readout, self.working = view["readout"], unescape(view["working"])

    @property
    def winner(self):
        return re.search(r"goes to ([^,]+),", self.readout)[1]

    @property
    def mistakes(self):
        return int(re.search(r"Leave-one-out error: (\d+) of", self.readout)[1])

    @property
    def posterior(self):
        return [float(p) for p in re.findall(r"<p>P\([^<]* = ([\d.]+)</p>", self.working)]

    def column(self, j):
        rows = re.findall(r"<tr>(<td>.*?)</tr>", self.working)
        return [re.findall(r"<td>(.*?)</td>", row)[j] for row in rows]

    def random_places(self, count):
        return np.random.default_rng(0).uniform(self.box[::2], self.box[1::2], (count, 2))

    def shading(self, places):
        names = np.array([*self.state["classes"], "twice", "none"])
        return names[self.picture.shaded(places)]


def estimator(settings):
    if settings["method"] == "kNN":
        return npm.KNNClassifier(settings["k"], settings["metric"], settings["weights"])
    if settings["method"] == "Parzen":
        return npm.ParzenClassifier(settings["h"], settings["kernel"])
    return npm.GaussianClassifier(settings["covariance"])


def random_sandbox(seed, choice, n, decimals=3, **settings):
    """With no decimals there are many repeats and ties."""
    rng = np.random.default_rng([seed, CLASSIFIERS.index(choice)])
    labels = np.arange(n) % rng.integers(2, 5)
    X = (rng.normal(0, 1.5, (n, 2)) + rng.uniform(-3, 3, (4, 2))[labels]).round(decimals)
    x, y = rng.uniform(-2, 2, 2).round(decimals)
    drawn = {
        "k": int(rng.integers(1, 9)),
        "h": rng.choice([0.5, 1, 2, 4]),
        "query_x": x,
        "query_y": y,
    }
    drawn["stretch"] = rng.choice([1, 1, 0.5, 2])
    return PlaneSandbox(X, np.array(list("ABCD"))[labels], **choice, **drawn | settings)


def fitted(sandbox):
    """The library's estimator, the scale of its features, and the query in them."""
    settings = sandbox.settings
    scale = np.array([settings["stretch"], 1])
    query = np.array([[settings["query_x"], settings["query_y"]]]) * scale
    return estimator(settings).fit(sandbox.X * scale, sandbox.y), scale, query


@every_classifier
@pytest.mark.parametrize(
    ("n", "decimals", "draft"), [(30, 3, False), (60, 0, False), (600, 3, False), (40, 3, True)]
)
def test_the_shading_is_the_librarys_answer(choice, n, decimals, draft):
    sandbox = random_sandbox(n, choice, n, decimals)
    shown, (model, scale, _) = Shown(sandbox, draft), fitted(sandbox)
    places = shown.random_places(1000)
    shading = shown.shading(places)
    is_wrong = shading != model.predict(places * scale)
    if draft:
        assert is_wrong.sum() <= 50
    elif is_wrong.any():
        near = shown.picture.around(places[is_wrong], pixels=2).reshape(-1, 2)
        answers = model.predict(near * scale).reshape(is_wrong.sum(), -1)
        is_on_a_border = (answers != answers[:, :1]).any(axis=1)
        # Among many points there are stripes that hold no point, and are too thin for the grid.
        assert np.sum(~is_on_a_border) <= (3 if n > 100 else 0)


@pytest.mark.parametrize(
    "settings", [{"metric": "manhattan", "k": 1}, {"method": "Parzen", "h": 0.02}]
)
def test_an_island_smaller_than_the_first_grid_is_found(settings):
    island = np.array([4.13, 3.31])
    fence = island + 0.09 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    sandbox = PlaneSandbox([island, *fence, [0, 0], [10, 7]], list("BAAAAAA"), **settings)
    assert Shown(sandbox).shading([island, *fence]).tolist() == list("BAAAA")


@every_classifier
@pytest.mark.parametrize(("seed", "decimals"), [(0, 3), (1, 0), (2, 0), (3, 1)])
def test_the_readout_and_the_working_are_the_librarys(choice, seed, decimals):
    sandbox = random_sandbox(seed, choice, 28, decimals)
    shown, (model, scale, query) = Shown(sandbox, draft=True), fitted(sandbox)
    assert shown.winner == model.predict(query)[0]
    assert shown.posterior == pytest.approx(model.predict_proba(query)[0], abs=5.1e-4)
    X, y = sandbox.X * scale, sandbox.y
    if choice["method"] == "kNN":
        assert shown.mistakes == round(model.loo_errors(model.k)[-1] * len(X))
    else:
        without = (model.fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(len(X)))
        assert shown.mistakes == sum(m.predict(X[[i]])[0] != y[i] for i, m in enumerate(without))


@pytest.mark.parametrize("decimals", [0, 3])
@pytest.mark.parametrize("choice", CLASSIFIERS[:10:3])
def test_leave_one_out_among_many_points(choice, decimals):
    sandbox = random_sandbox(0, choice, 700, decimals, k=4)
    assert Shown(sandbox).mistakes == round(fitted(sandbox)[0].loo_errors(4)[-1] * 700)


@pytest.mark.parametrize(
    "settings", [{"method": "Parzen"}, {"method": "GDA", "covariance": "shared"}]
)
def test_a_class_of_one_point_cannot_win_once_it_is_left_out(settings):
    X = [[0, 0], [1, 0], [0, 1], [1, 1], [0.5, 0.4], [9, 9]]
    assert Shown(PlaneSandbox(X, list("AAAAAB"), **settings)).mistakes == 1


@pytest.mark.parametrize("metric", METRIC_NAMES)
def test_the_neighbours_are_listed_joined_to_the_query_and_inside_the_ball(metric):
    sandbox = random_sandbox(5, {"method": "kNN", "metric": metric, "weights": "distance"}, 40, k=5)
    shown, (model, scale, query) = Shown(sandbox), fitted(sandbox)
    (r,), (rows,) = model.neighbors(query)
    assert shown.column(1) == sandbox.y[rows].tolist()
    assert np.array(shown.column(2), dtype=float) == pytest.approx(r, rel=1e-3)
    assert np.array(shown.column(3), dtype=float) == pytest.approx(1 / r, rel=1e-3)
    ends = np.array([spoke[1] for spoke in shown.picture.paths("stroke:var(--ink)")])
    assert ends == pytest.approx(sandbox.X[rows], abs=0.01)
    outline = np.concatenate(shown.picture.paths("stroke:var(--accent)")) * scale
    outline = outline[np.linalg.norm(outline, axis=1) > 2] if metric == "cosine" else outline
    inverse = (
        {"VI": np.linalg.inv(np.cov((sandbox.X * scale).T))} if metric == "mahalanobis" else {}
    )
    radii = cdist(outline, query, metric.replace("manhattan", "cityblock"), **inverse)
    assert radii == pytest.approx(r[-1], rel=0.03)


def test_standardised_answers_are_scikit_learns():
    data = npm.datasets.penguins()
    X = data["bill_length_mm", "body_mass_g"] + np.random.default_rng(0).normal(0, 0.01, (342, 2))
    sandbox = PlaneSandbox(X, data.y, standardise=True, query_x=44, query_y=4100, k=7, h=0.4)
    scaler = StandardScaler().fit(X)
    Z, query = scaler.transform(X), scaler.transform([[44, 4100]])
    knn = KNeighborsClassifier(7, weights="distance").fit(Z, data.y)
    shown = Shown(sandbox, weights="distance")
    assert shown.posterior == pytest.approx(knn.predict_proba(query)[0], abs=6e-4)
    places = shown.random_places(1000)
    assert np.mean(shown.shading(places) == knn.predict(scaler.transform(places))) > 0.995

    classes = [Z[data.y == name] for name in np.unique(data.y)]
    logs = [KernelDensity(bandwidth=0.4).fit(members).score(query) for members in classes]
    parzen = Shown(sandbox, method="Parzen")
    assert np.array(parzen.column(3), dtype=float) == pytest.approx(np.exp(logs), rel=1e-3)
    sums = np.exp(logs) * [len(members) * 0.4**2 for members in classes]
    assert np.array(parzen.column(1), dtype=float) == pytest.approx(sums, rel=1e-3)

    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(Z, data.y)
    shared = Shown(sandbox, method="GDA", covariance="shared")
    assert shared.posterior == pytest.approx(lda.predict_proba(query)[0], abs=6e-4)
    densities = re.findall(r": (\S+) × ", Shown(sandbox, method="GDA").working)
    normals = [multivariate_normal(Z.mean(axis=0), np.cov(Z.T, ddof=0)) for Z in classes]
    assert np.array(densities, dtype=float) == pytest.approx(
        [N.pdf(query) for N in normals], rel=1e-3
    )


def test_silvermans_h_is_the_librarys():
    sandbox = PlaneSandbox(preset="penguins", method="Parzen", kernel="biweight", stretch=2)
    model = npm.ParzenClassifier("silverman", "biweight").fit(sandbox.X * [2, 1], sandbox.y)
    assert sandbox.settings["h"] == pytest.approx(model.h_)


def area(polygon):
    x, y = polygon.T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


_TURN = np.linspace(0, 2 * np.pi, 80, endpoint=False)


@pytest.mark.parametrize(
    "points",
    [
        np.random.default_rng(0).normal(size=(300, 2)),
        np.argwhere(np.ones((6, 5))) / 10,
        np.outer(np.arange(20), [0.1, 0.2]),
        np.vstack([[0, 0], np.column_stack([np.cos(_TURN), np.sin(_TURN)])]),
        np.ones((1, 2)),
    ],
    ids=["random", "grid", "line", "ring and centre", "one"],
)
def test_the_cells_are_the_formulas(points):
    box = np.array([-5.0, 5, -4, 6])
    expected = [area(cell) for cell in formulas.all_voronoi_cells(points, box)]
    assert [area(cell) for cell in voronoi_cells(points, box)] == pytest.approx(expected)


def test_drawn_cells_follow_the_stretch():
    sandbox = PlaneSandbox(preset="two moons", cells=True, stretch=2)
    cells = Shown(sandbox).picture.paths("stroke:var(--muted)")
    assert len(cells) == len(sandbox.X)
    for cell in cells:  # one point is the nearest to all of a cell's corners
        r = cdist(cell * [2, 1], sandbox.X * [2, 1])
        assert (r - r.min(axis=1, keepdims=True)).max(axis=0).min() < 0.02


@pytest.mark.parametrize(
    ("settings", "changes"),
    [({"method": "kNN"}, True), ({"method": "Parzen", "h": 0.6}, True), ({"method": "GDA"}, False)],
)
def test_a_stretch_changes_knn_and_parzen_but_not_gda(settings, changes):
    sandbox = PlaneSandbox(preset="two moons", **settings)
    before, after = Shown(sandbox), Shown(sandbox, stretch=0.2)
    places = np.random.default_rng(0).uniform(sandbox.X.min(0), sandbox.X.max(0), (1000, 2))
    assert (np.mean(before.shading(places) != after.shading(places)) > 0.03) == changes
    assert after.picture.scale[0] / -after.picture.scale[1] == pytest.approx(0.2, rel=1e-3)


def test_grams_beside_millimetres_fill_the_picture_until_they_are_standardised():
    data = npm.datasets.penguins()
    X = data["bill_length_mm", "body_mass_g"]
    sandbox = PlaneSandbox(X, data.y, axes=["bill", "mass"])
    raw, standard = Shown(sandbox), Shown(sandbox, standardise=True)
    assert (np.ptp(X, axis=0) > 0.8 * np.diff(raw.box)[::2]).all()
    assert re.search(r"along mass counts \d+ times .* along bill.*standardise", raw.readout)
    across, up = np.abs(standard.picture.scale) * X.std(axis=0)
    assert across == pytest.approx(up, rel=1e-3)
    assert "different scales" not in standard.readout
    assert standard.mistakes < raw.mistakes / 2


@pytest.mark.parametrize("standardise", [False, True])
def test_the_view_stays_still_while_a_point_is_dragged(standardise):
    sandbox = PlaneSandbox(preset="one wrong label", standardise=standardise)
    sandbox.state.points[0, :2] = sandbox.state.box[[0, 2]]
    assert "box" not in Shown(sandbox, draft=True).answer["changes"]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_menu_replaces_the_points_and_all_the_settings(preset):
    other = PlaneSandbox(preset="penguins", method="GDA", stretch=3, standardise=True)
    shown = Shown(other, action={"type": "control", "key": "preset", "option": preset})
    assert shown.state == PlaneSandbox(preset=preset).state.as_json()


def test_the_presets_show_what_their_hints_promise():
    rare, wrong, moons, rings = (
        PlaneSandbox(preset=name)
        for name in ("a rare class", "one wrong label", "two moons", "rings")
    )
    assert Shown(rare).winner == "B"
    assert not Shown(rare, k=11).picture.paths("fill:var(--orange)")
    assert Shown(rare, k=11).mistakes == 5
    assert [Shown(wrong, k=k).shading(wrong.X[:1])[0] for k in (1, 3)] == ["B", "A"]
    assert Shown(wrong, k=3).mistakes == 1 < Shown(wrong).mistakes
    assert Shown(moons).mistakes == 0
    assert Shown(moons, method="GDA").mistakes >= 8
    assert Shown(rings).mistakes == 0
    assert not Shown(rings, h=3).picture.paths("fill:var(--blue)")


LINE = [[0, 0], [1, 1], [2, 2], [3, 3], [4, 4], [5, 5]]


@pytest.mark.parametrize(
    ("X", "y", "settings", "sentence"),
    [
        ([], "", {}, "Tap the picture"),
        ([[1, 2]], "A", {}, "only one class"),
        (LINE, "AAABBB", {"k": 9}, "so k = 6 is used"),
        (LINE, "AAABBB", {"k": 6}, "needs more than k points"),
        (LINE, "AAABBB", {"method": "GDA"}, "class A is singular"),
        (
            LINE,
            "AAABBB",
            {"method": "GDA", "covariance": "shared"},
            "shared covariance is singular",
        ),
        (LINE[:2], "AB", {"metric": "mahalanobis"}, "needs a covariance"),
        (
            LINE,
            "AABBBB",
            {"method": "Parzen", "kernel": "box", "h": 0.1},
            "B, with probability 0.667",
        ),
        ([[1, 1]] * 4, "BABA", {"k": 2}, "goes to A, with 1 of 2 votes (a tie)"),
        ([[0, 0], [1, 0], [0, 1], [5, 5], [6, 5], [5, 7]], "AAABBB", {"method": "GDA"}, "left out"),
    ],
)
def test_awkward_points_get_a_sentence(X, y, settings, sentence):
    assert sentence in Shown(PlaneSandbox(X, list(y), **settings)).readout


@pytest.mark.parametrize("seed", range(200))
def test_any_state_that_a_link_can_carry_is_drawn_and_stays_valid(seed):
    rng = np.random.default_rng(seed)
    n, sizes = rng.choice([0, 1, 2, 3, 5, 12]), [0, 1e-300, 1e-90, 1e-9, 1, 1, 1, 1e6, 1e11]
    X = rng.integers(-3, 4, (n, 2)) * rng.choice(sizes, 2) + rng.choice(sizes, 2)
    if rng.random() < 0.2:
        X[:, 1] = X[:, 0]
    sandbox = PlaneSandbox()
    sandbox.state.points = np.column_stack([X, rng.integers(0, 4, n) // rng.choice([1, 2])])
    sandbox.state.box = np.array([-1, 1, -1, 1]) * rng.choice([1e-90, 1, 10, 4e13], 2).repeat(2)
    settings = CLASSIFIERS[seed % len(CLASSIFIERS)] | {
        "k": int(rng.choice([1, 2, 2000])),
        "h": rng.choice([1e-30, 1, 1e30]),
        "h_rule": rng.choice(["by hand", "Silverman"]),
        "stretch": rng.choice([1e-6, 1, 1, 1e6]),
        **{key: rng.choice([0, 0, 1e-200, 1, -4e12]) for key in ("query_x", "query_y")},
        **{key: bool(rng.integers(2)) for key in ("cells", "standardise", "query")},
    }
    shown = Shown(sandbox, draft=seed % 5 > 0, **settings)
    assert not re.search(r"\b(nan|inf)\b", json.dumps(shown.answer))
    again = json.loads(run(json.dumps({"kind": "plane", "state": shown.state, "draft": True})))
    assert "problem" not in again
    assert "box" not in again["changes"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"preset": "moons"}, "preset must be one of"),
        ({"preset": "rings", "X": LINE}, "not both"),
        ({"X": LINE, "axes": "xy"}, "two names"),
        ({"X": LINE, "metric": "taxi"}, "metric must be one of"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        PlaneSandbox(**arguments)
