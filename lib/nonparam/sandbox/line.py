"""The sandbox on a line: its controls, its rules and its picture."""

from typing import Any, ClassVar

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array
from nonparam.formulas.rounding import constant_features
from nonparam.sandbox import line_estimates
from nonparam.sandbox.axes import number, padded, round_step
from nonparam.sandbox.controls import Choice, Control, Number, Toggle, even_stops, ratio_stops
from nonparam.sandbox.kind import Kind, Picture
from nonparam.sandbox.sketch import Sketch
from nonparam.sandbox.state import LARGEST, MOST_POINTS, Setting, State

BY_HAND = "by hand"
# The search asks about every pair of points some forty times, and the page must stay usable.
MOST_POINTS_TO_LEAVE_OUT = 300
LAYERS = {
    "gaussian": ("ML Gaussian", line_estimates.gaussian),
    "bayes": ("Bayesian", line_estimates.predictive),
    "histogram": ("histogram", line_estimates.histogram),
    "parzen": ("Parzen", line_estimates.parzen),
    "knn": ("kNN", line_estimates.knn),
}


class Line(Kind):
    name, dimensions, class_count = "line", 1, 1
    defaults: ClassVar[dict[str, Setting]] = {
        **dict.fromkeys(LAYERS, False),
        **{"x": 0.5, "sd": 1.0, "prior_mean": 0.0, "prior_sd": 1.0},
        **{"width": 0.1, "origin": 0.0, "bins_rule": BY_HAND},
        **{"h": 0.1, "kernel": "gaussian", "h_rule": BY_HAND, "k": 3, "k_rule": BY_HAND},
    }

    def controls(self, state: State) -> list[Control]:
        low, high = state.box[:2].tolist()
        places, sizes = even_stops(low, high, 200), ratio_stops((high - low) / 200, high - low)
        counts = list(range(1, min(max(len(state.points), 2), 100) + 1))

        def of(layer: str, rule: str = "") -> dict[str, Any]:
            also = {rule: BY_HAND} if rule else {}
            return {"group": layer, "shown": state.settings[layer], "also": also}

        def size(key: str, label: str, layer: str, rule: str = "") -> Number:
            return Number(key, label, sizes, 1e-30, 100 * LARGEST, **of(layer, rule))

        return [
            *(Toggle(key, label, group="layers") for key, (label, _) in LAYERS.items()),
            size("sd", "known σ", "bayes"),
            Number("prior_mean", "prior μ₀", places, -LARGEST, LARGEST, **of("bayes")),
            size("prior_sd", "prior σ₀", "bayes"),
            size("width", "width Δ", "histogram", "bins_rule"),
            Number("origin", "origin", places, **of("histogram", "bins_rule")),
            Choice("bins_rule", "choose the bins", [BY_HAND, "by rule"], **of("histogram")),
            size("h", "bandwidth h", "parzen", "h_rule"),
            Choice("kernel", "kernel", list(formulas.KERNELS), **of("parzen")),
            Choice("h_rule", "choose h", [BY_HAND, "Silverman", "leave-one-out"], **of("parzen")),
            Number("k", "neighbours k", counts, 1, MOST_POINTS, whole=True, **of("knn", "k_rule")),
            Choice("k_rule", "choose k", [BY_HAND, "√n"], **of("knn")),
            Number("x", "query x", places, -2 * LARGEST, 2 * LARGEST, along=0, group="query"),
        ]

    def fit_box(self, state: State) -> None:
        state.box = np.array([*padded(state.points[:, 0], 0.3), 0, 1])

    def start_afresh(self, state: State) -> None:
        self.fit_box(state)
        (low, high), is_first = state.box[:2], state.settings == self.defaults
        step = round_step((high - low) / 25)
        middle = float(f"{step * round((low + high) / 2 / step):.14g}")
        places = {"x": middle, "prior_mean": middle, "origin": 0.0}
        sizes = {"h": step, "width": 2 * step, "sd": 2 * step, "prior_sd": 2 * step}
        # A setting that the reader has chosen stays, if it suits the new points.
        suits = dict.fromkeys(places, (low, high)) | {"origin": (-np.inf, np.inf)}
        suits |= dict.fromkeys(sizes, ((high - low) / 100, 2 * (high - low)))
        for key, value in (places | sizes).items():
            (least, most), old = suits[key], state.settings[key]
            if is_first or not least <= old <= most:
                state.settings[key] = value

    def picture(self, state: State, draft: bool) -> Picture:
        if not draft:
            self._show_query_and_prior(state)
        data, (low, high) = np.sort(state.points[:, 0]), state.box[:2].tolist()
        # A rule waits for the end of a drag, so that the drag shows one cause at a time.
        remarks = [] if draft else _apply_rules(state.settings, data[:, None])
        x, chosen = state.settings["x"], [key for key in LAYERS if state.settings[key]]
        found = [LAYERS[key][1](data, state.settings, (low, high), draft) for key in chosen]
        drawn = [estimate for estimate in found if isinstance(estimate, line_estimates.Estimate)]
        remarks += dict.fromkeys(reason for reason in found if isinstance(reason, str))

        top = max([estimate.height for estimate in drawn], default=0) or 1 / (high - low)
        step = round_step(top / 8)
        limits = 0, float(step * np.ceil(1.05 * top / step))
        sketch = Sketch(state.axes[0], "density", (low, high), limits, height=0.5)
        for estimate in drawn:
            estimate.draw(sketch)
        sketch.curve([x, x], limits, "query x", "accent", width=1.2)
        values = ", ".join(f"{e.name} {number(e.at_x)}" for e in drawn)
        count = f"{len(data):,} point{'s' * (len(data) != 1)}"
        readout = f"{count}. The density at x = {number(x, 6)}: {values}." if drawn else f"{count}."
        remarks += [estimate.remark for estimate in drawn if estimate.remark]
        if not chosen:
            remarks.append("Tick an estimate to draw it.")
        alt = f"Density estimates of {count} on a line, with a mark at x = {number(x, 6)}. {values}"
        return Picture([sketch], " ".join([readout, *remarks]), alt, [e.working for e in drawn])

    def _show_query_and_prior(self, state: State) -> None:
        settings, (low, high) = state.settings, state.box[:2]
        places = np.array([settings[key] for key in ["x", *["prior_mean"] * settings["bayes"]]])
        if ((places < low) | (places > high)).any():
            state.box[:2] = padded(np.append(state.points[:, 0], places), 0.3)


def _apply_rules(settings: dict[str, Any], data: Array) -> list[str]:
    """Let the chosen rules make their settings. Returns what could not be done."""
    remarks, n = [], len(data)
    if settings["knn"] and settings["k_rule"] != BY_HAND:
        settings["k"] = max(1, round(n**0.5))
    wants_bins = settings["histogram"] and settings["bins_rule"] != BY_HAND
    wants_h = settings["parzen"] and settings["h_rule"] != BY_HAND
    if (wants_bins or wants_h) and (n < 2 or constant_features(data).all()):
        return ["A rule needs two different points, so the last setting is kept."] if n else []
    if wants_bins:
        settings["width"], settings["origin"] = (float(v[0]) for v in formulas.automatic_bins(data))
    if wants_h:
        kernel, leave_out = formulas.KERNELS[settings["kernel"]], settings["h_rule"] != "Silverman"
        if leave_out and n > MOST_POINTS_TO_LEAVE_OUT:
            remarks.append(f"Past {MOST_POINTS_TO_LEAVE_OUT} points, this page uses Silverman's h.")
        if leave_out and n <= MOST_POINTS_TO_LEAVE_OUT:
            settings["h"] = formulas.left_out_bandwidth("loo", [data], kernel)
        else:
            settings["h"] = formulas.silverman_rule([data], kernel)
    return remarks


KIND = Line()
