"""The sandbox in the plane: its controls, its presets and its view."""

from typing import Any, ClassVar

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array
from nonparam.formulas.metric import METRIC_NAMES, WEIGHTS
from nonparam.sandbox.axes import round_step
from nonparam.sandbox.controls import Choice, Control, Menu, Number, Toggle, even_stops, ratio_stops
from nonparam.sandbox.files import use_points
from nonparam.sandbox.kind import Kind, Picture
from nonparam.sandbox.plane_drawing import draw, sample_of
from nonparam.sandbox.plane_presets import PRESETS
from nonparam.sandbox.plane_units import EMPTY_VIEW, box_around, looks_true, scale_of
from nonparam.sandbox.state import LARGEST, MOST_POINTS, Setting, State

BY_HAND, BY_RULE = "by hand", "Silverman"
LEAST_H, MOST_H = 1e-30, 1e30


class Plane(Kind):
    name, dimensions, class_count = "plane", 2, 4
    defaults: ClassVar[dict[str, Setting]] = {
        "method": "kNN",
        **{"k": 3, "metric": "euclidean", "weights": "uniform"},
        **{"h": 1.0, "kernel": "gaussian", "h_rule": BY_RULE, "covariance": "full"},
        **{"cells": False, "standardise": False, "stretch": 1.0},
        **{"query": True, "query_x": 5.0, "query_y": 3.5},
    }

    def controls(self, state: State) -> list[Control]:
        settings, box = state.settings, state.box.tolist()
        size = float(np.max(np.diff(state.box)[::2] * scale_of(state)).clip(1e-25, 1e25))
        sizes, most = ratio_stops(size / 200, size), 4 * LARGEST
        counts = list(range(1, min(max(len(state.points), 2), 50) + 1))

        def of(method: str) -> dict[str, Any]:
            return {"group": method, "shown": settings["method"] == method}

        def place(key: str, label: str, axis: int) -> Number:
            stops, shown = even_stops(box[2 * axis], box[2 * axis + 1], 150), settings["query"]
            return Number(key, label, stops, -most, most, along=axis, group="query", shown=shown)

        stretch: dict[str, Any] = {"group": "view", "shown": not settings["standardise"]}
        return [
            Choice("method", "method", ["kNN", "Parzen", "GDA"], group="start"),
            Menu("preset", "points", list(PRESETS), group="start"),
            Number("k", "neighbours k", counts, 1, MOST_POINTS, whole=True, **of("kNN")),
            Choice("metric", "metric", METRIC_NAMES, **of("kNN")),
            Choice("weights", "weights", WEIGHTS, **of("kNN")),
            Number(
                "h", "bandwidth h", sizes, LEAST_H, MOST_H, also={"h_rule": BY_HAND}, **of("Parzen")
            ),
            Choice("kernel", "kernel", list(formulas.KERNELS), **of("Parzen")),
            Choice("h_rule", "choose h", [BY_HAND, BY_RULE], **of("Parzen")),
            Choice("covariance", "covariance", ["full", "shared"], **of("GDA")),
            Toggle("cells", "Voronoi cells", group="view"),
            # It changes the units of h, so the old h would mean nothing.
            Toggle("standardise", "standardise", group="view", also={"h_rule": BY_RULE}),
            Toggle("query", "query", group="view"),
            Number("stretch", "stretch ↔ by", ratio_stops(0.1, 10), 1e-6, 1e6, **stretch),
            place("query_x", "query ↔", 0),
            place("query_y", "query ↕", 1),
        ]

    def act(self, state: State, key: str, option: str) -> str:
        if option not in PRESETS:
            raise ValueError(
                f"preset must be one of {', '.join(map(repr, PRESETS))}, got {option!r}"
            )
        preset = PRESETS[option]()
        state.axes, state.classes = list(preset.axes), list("ABCD")
        state.settings = dict(self.defaults)
        use_points(self, state, preset.X, preset.y)
        state.settings |= preset.settings
        return preset.hint

    def start_afresh(self, state: State) -> None:
        state.settings |= {"stretch": 1.0, "h_rule": BY_RULE}
        state.box = box_around(state.points[:, :2], scale_of(state))
        for key, (low, high) in zip(("query_x", "query_y"), state.box.reshape(2, 2), strict=True):
            step = round_step((high - low) / 25)
            state.settings[key] = float(f"{step * round((low + high) / 2 / step):.14g}")

    def fit_box(self, state: State) -> None:
        state.box = box_around(_on_show(state), scale_of(state))

    def picture(self, state: State, draft: bool) -> Picture:
        self._adjust_view(state, draft)
        # A rule waits for the end of a drag, so that the drag shows one cause at a time.
        if not draft and (state.settings["method"], state.settings["h_rule"]) == (
            "Parzen",
            BY_RULE,
        ):
            state.settings["h"] = _silverman(state)
        return draw(state, draft)

    def _adjust_view(self, state: State, draft: bool) -> None:
        """Keep the query in sight, and the scales equal. Otherwise the view stays still."""
        settings, scale, points = state.settings, scale_of(state), _on_show(state)
        if ((points < state.box[::2]) | (points > state.box[1::2])).any():
            self.fit_box(state)
        # Every point that moves changes the standard deviations. The view must not chase it.
        tolerance = 1.001 if not settings["standardise"] else np.inf if draft else 1.03
        if not looks_true(state.box, scale, tolerance):
            box = box_around(
                points if len(state.points) else np.vstack([EMPTY_VIEW, points]), scale
            )
            if looks_true(box, scale):
                state.box = box


def _on_show(state: State) -> Array:
    """The points, and the query if there is one."""
    query = [[state.settings["query_x"], state.settings["query_y"]]] * state.settings["query"]
    return np.vstack([state.points[:, :2], *query])


def _silverman(state: State) -> float:
    """Until some class has two different points, a tenth of the picture's height."""
    sample, h = sample_of(state), 0.0
    if len(sample.X) > 1:
        h = formulas.silverman_rule(sample.members(), formulas.KERNELS[state.settings["kernel"]])
    fallback = round_step((state.box[3] - state.box[2]) * sample.scale[1] / 10)
    return float(np.clip(h or fallback, LEAST_H, MOST_H))


KIND = Plane()
