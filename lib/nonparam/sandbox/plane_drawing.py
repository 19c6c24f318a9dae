"""The plane's picture and its sentences: regions, cells, the query and the leave-one-out error."""

from dataclasses import replace
from typing import Any

import numpy as np

from nonparam.formulas import KERNELS
from nonparam.formulas.arrays import Array, distinct_rows
from nonparam.sandbox.axes import number
from nonparam.sandbox.kind import Picture, Working
from nonparam.sandbox.plane_cells import voronoi_cells
from nonparam.sandbox.plane_gda import Gaussians
from nonparam.sandbox.plane_knn import Neighbors
from nonparam.sandbox.plane_model import Model, NoModelError, Sample
from nonparam.sandbox.plane_parzen import Windows
from nonparam.sandbox.plane_regions import outlines
from nonparam.sandbox.plane_units import HEIGHT, distortion, looks_true, scale_of
from nonparam.sandbox.sketch import CLASS_COLORS, Sketch
from nonparam.sandbox.state import LONGEST_NAME, State

# With more points, the cells and the leave-one-out error wait for the end of a drag.
MOST_POINTS_IN_A_DRAFT = 400
# About how many pairs of query and point the regions may cost, in a draft and in the end.
DRAFT_PAIRS, EXACT_PAIRS = 2_000_000, 25_000_000


def sample_of(state: State) -> Sample:
    def by_name(j: int) -> str:
        name = state.classes[j]
        return name.zfill(LONGEST_NAME) if name.isdigit() else name

    # The library sorts the classes, and a tie that nothing else settles goes to the first.
    present, scale = sorted(np.unique(state.labels).tolist(), key=by_name), scale_of(state)
    numbers = np.zeros(len(state.classes), dtype=np.intp)
    numbers[present] = np.arange(len(present))
    names, colors = [state.classes[j] for j in present], [CLASS_COLORS[j] for j in present]
    return Sample(state.points[:, :2] * scale, numbers[state.labels], names, colors, scale)


def draw(state: State, draft: bool) -> Picture:
    settings, sample, n = state.settings, sample_of(state), len(state.points)
    (left, right, bottom, top), box = state.box.tolist(), state.box * sample.scale.repeat(2)
    sketch = Sketch(state.axes[0], state.axes[1], (left, right), (bottom, top), height=HEIGHT)
    if not n:
        return Picture([sketch], "No points. Tap the picture to add one.", "An empty plane.")
    in_a_hurry = draft and n > MOST_POINTS_IN_A_DRAFT
    sites = distinct_rows(sample.X)[0]
    # The regions of 1-NN are made of whole cells, which are exact and quick to find.
    is_one_nn = (settings["method"], settings["k"], settings["metric"]) == ("kNN", 1, "euclidean")
    by_cells = is_one_nn and len(sites) == n and not in_a_hurry
    cells = []
    if by_cells or (settings["cells"] and not in_a_hurry):
        cells = voronoi_cells(sample.X if by_cells else sites, box)

    said, working = [], []
    try:
        model = _fit(sample, settings)
    except NoModelError as problem:
        model, said = None, [str(problem)]
    if model:
        if by_cells:
            classes = range(len(sample.names))
            regions = [[cells[i] for i in np.flatnonzero(sample.labels == j)] for j in classes]
        else:
            budget = _budget(settings, n, draft)
            regions = outlines(model.answers, box, sample.X, len(sample.names), draft, budget)
        for rings, color in zip(regions, sample.colors, strict=True):
            sketch.regions([ring / sample.scale for ring in rings], color=color)
    if settings["cells"]:
        closed = [np.concatenate([cell, cell[:1]]) / sample.scale for cell in cells]
        sketch.lines(closed, "Voronoi cells (Euclidean)", "muted", width=0.5)
    if isinstance(model, Gaussians):
        model.draw(sketch)
    if model and settings["query"]:
        query = np.array([[settings["query_x"], settings["query_y"]]])
        verdict = model.explain(query * sample.scale, box, sketch)
        said.append(f"The query ✕ goes to {sample.names[verdict.winner]}{verdict.reason}.")
        working.append(_with_units(verdict.working, state, sample.scale))
    if model:
        said.append(_left_out_error(model, sample, in_a_hurry))
        said += _remarks(state, sample)

    shown = f"the regions that {settings['method']} gives to each class" if model else "no regions"
    counts = ", ".join(
        f"{n_j} of {name}" for n_j, name in zip(sample.counts, sample.names, strict=True)
    )
    alt = f"Points in the plane of {state.axes[0]} and {state.axes[1]} ({counts}), with {shown}."
    return Picture([sketch], " ".join(said), alt, working)


def _fit(sample: Sample, settings: dict[str, Any]) -> Model:
    if settings["method"] == "GDA":
        return Gaussians(sample, settings["covariance"])
    if settings["method"] == "Parzen":
        return Windows(sample, settings["h"], settings["kernel"])
    k = min(settings["k"], len(sample.X))
    return Neighbors(sample, k, settings["metric"], settings["weights"])


def _budget(settings: dict[str, Any], n: int, draft: bool) -> int:
    """How many queries there is time for. One costs about as much as the points that it needs."""
    needed = {"GDA": 20, "Parzen": n, "kNN": min(n, 250 + 3 * settings["k"])}[settings["method"]]
    return (DRAFT_PAIRS if draft else EXACT_PAIRS) // needed


def _left_out_error(model: Model, sample: Sample, in_a_hurry: bool) -> str:
    if len(sample.names) == 1:
        return "There is only one class, so it wins everywhere. Choose another, and add a point."
    if in_a_hurry:
        return "Leave-one-out error: let go to see it."
    try:
        wrong, n = np.count_nonzero(model.left_out_answers() != sample.labels), len(sample.X)
    except NoModelError as problem:
        return str(problem)
    return f"Leave-one-out error: {wrong:,} of {n:,} ({wrong / n:.1%})."


def _remarks(state: State, sample: Sample) -> list[str]:
    settings, n, remarks = state.settings, len(sample.X), []
    if settings["method"] == "kNN" and settings["k"] > n:
        remarks.append(f"k is larger than the number of points, so k = {n} is used.")
    if settings["method"] == "Parzen" and KERNELS[settings["kernel"]].compact:
        remarks.append("Far from all points the window is empty, and the largest class wins.")
    ignores_units = settings["method"] == "GDA" or (
        settings["method"] == "kNN" and settings["metric"] == "mahalanobis"
    )
    if not (ignores_units or settings["standardise"] or looks_true(state.box, sample.scale, 1.03)):
        ratio = distortion(state.box, sample.scale)
        more, less = state.axes if ratio > 1 else state.axes[::-1]
        remarks.append(
            f"The axes have different scales: in this picture, a step along {more} counts "
            f"{number(max(ratio, 1 / ratio), 2)} times as much as one along {less}. "
            "Tick “standardise” to make them equal."
        )
    return remarks


def _with_units(working: Working, state: State, scale: Array) -> Working:
    """The working is in scaled units, so it must start by saying so."""
    across, up = state.axes
    if state.settings["standardise"]:
        first = (
            f"First divide each feature by its standard deviation: {across} by "
            f"{number(1 / scale[0], 4)}, and {up} by {number(1 / scale[1], 4)}."
        )
    elif scale[0] != 1:
        first = (
            f"First multiply {across} by {number(scale[0], 6)}, in the query and in every point."
        )
    else:
        return working
    return replace(working, before=[first, *working.before])
