"""Each estimate on a line: its curve, its value at x, and the working for that value.

Each function takes the sorted points, the settings, the limits of the picture and whether a draft
will do. It returns an ``Estimate``, or a sentence that says why there is none.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array
from nonparam.formulas.parzen import window_offsets
from nonparam.formulas.rounding import constant_features, distance_slack
from nonparam.sandbox.axes import Limits, number
from nonparam.sandbox.kind import Working
from nonparam.sandbox.sketch import Sketch

Settings = dict[str, Any]
NO_POINTS = "Tap the picture to add a point."
MOST_ROWS = 12


@dataclass(frozen=True)
class Estimate:
    """``height`` is how much room its curve needs."""

    name: str
    at_x: float
    height: float
    draw: Callable[[Sketch], object]
    working: Working
    remark: str = ""


def gaussian(data: Array, settings: Settings, limits: Limits, draft: bool) -> Estimate | str:
    if not len(data):
        return NO_POINTS
    if constant_features(data[:, None]).all():
        return "The ML variance is 0, so there is no Gaussian. Add a different point."
    (mean,), ((variance,),) = formulas.ml_gaussian(data[:, None])
    n, x, squares = len(data), settings["x"], (data - mean) ** 2
    at_x = _normal(x, mean, variance)
    working = Working(
        "ML Gaussian",
        [f"μ = Σxᵢ / n = {_n(data.sum())} / {n} = {_n(mean)}"],
        _table(["xᵢ", "xᵢ − μ", "(xᵢ − μ)²"], data, data - mean, squares),
        [
            f"σ² = Σ(xᵢ − μ)² / n = {_n(squares.sum())} / {n} = {_n(variance)}",
            f"p̂({_x(x)}) = {_normal_in_words(x, mean, variance)}",
        ],
    )
    return _bell("ML Gaussian", mean, variance, limits, at_x, working, "blue", "dashed")


def predictive(data: Array, settings: Settings, limits: Limits, draft: bool) -> Estimate | str:
    n, x, sd, mu_0, sd_0 = len(data), *(settings[k] for k in ("x", "sd", "prior_mean", "prior_sd"))
    mu_n, sd_n = formulas.posterior_of_mean(data, sd, mu_0, sd_0)
    n_0, variance = (sd / sd_0) ** 2, sd**2 + sd_n**2
    steps = [
        f"The prior is worth n₀ points: n₀ = σ² / σ₀² = {_n(sd**2)} / {_n(sd_0**2)} = {_n(n_0)}.",
        f"μₙ = (Σxᵢ + n₀ μ₀) / (n + n₀) = ({_n(data.sum())} + {_n(n_0)} × {_bracketed(mu_0)}) / "
        f"({n} + {_n(n_0)}) = {_n(mu_n)}",
        f"σₙ² = σ² / (n + n₀) = {_n(sd**2)} / {_n(n + n_0)} = {_n(sd_n**2)}",
        f"The predictive variance is σ² + σₙ² = {_n(variance)}.",
        f"p({_x(x)} | D) = {_normal_in_words(x, mu_n, variance)}",
    ]
    working, at_x = Working("Bayesian predictive", steps), _normal(x, mu_n, variance)
    return _bell("Bayesian", mu_n, variance, limits, at_x, working, "green", "dash-dot")


def histogram(data: Array, settings: Settings, limits: Limits, draft: bool) -> Estimate | str:
    n, x, width, origin = len(data), settings["x"], settings["width"], settings["origin"]
    if not n:
        return NO_POINTS
    if max(limits[1] - origin, origin - limits[0]) > 1e12 * width:
        return "These bins are too narrow to be numbered from that origin."
    bins, own = (formulas.equal_bins(np.reshape(v, (-1, 1)), width, origin) for v in (data, x))
    tally, start = formulas.tally_bins(bins), origin + width * own[0, 0]
    heights, at_x = (
        np.exp(formulas.log_histogram_density(where, tally, np.log(width)))
        for where in (tally.bins[:, None], own)
    )
    inside = data[bins[:, 0] == own[0, 0]]
    steps = [
        f"The bin that holds x is [{_x(start)}, {_x(start + width)}). It has {_some(inside)}.",
        f"p̂({_x(x)}) = n(x) / (n Δ) = {len(inside)} / ({n} × {_n(width)}) = {_n(at_x[0])}",
    ]
    lefts = origin + width * tally.bins
    corners = np.column_stack([lefts, lefts, lefts + width, lefts + width])
    bars = np.stack([corners, heights[:, None] * [0, 1, 1, 0]], axis=2)

    def draw(sketch: Sketch) -> None:
        sketch.regions(bars, "histogram", "muted", 0.25).lines(bars, color="muted", width=1)

    return Estimate("histogram", at_x[0], heights.max(), draw, Working("Histogram", steps))


def parzen(data: Array, settings: Settings, limits: Limits, draft: bool) -> Estimate | str:
    n, x, h, kernel = len(data), settings["x"], settings["h"], formulas.KERNELS[settings["kernel"]]
    if not n:
        return NO_POINTS
    # With few points, the grid takes in every window's centre and both sides of its ends.
    corners = data[:, None] + h * np.array([-0.500001, -0.499999, 0, 0.499999, 0.500001])
    has_corners = n <= (30 if draft else 200) and (kernel.compact or h < np.ptp(limits) / 100)
    grid = _grid(limits, n, draft, corners if has_corners else np.empty(0))
    # Where one box ends and another starts, both count. That spike has no width, so step past it.
    grid += 1e-7 * h
    curve = np.exp(formulas.log_parzen_density(grid[:, None], data[:, None], h, kernel))
    u = window_offsets(np.array([[x]]), data[:, None], h, kernel)[0]
    terms = np.exp(kernel.log_phi(u))
    at_x = np.exp(formulas.log_parzen_density(np.array([[x]]), data[:, None], h, kernel))[0]
    shown = np.sort(np.argsort(np.abs(u[:, 0]), kind="stable")[:MOST_ROWS])
    rest = f" The other {n - len(shown):,} points add {_n(np.delete(terms, shown).sum())}."
    working = Working(
        f"Parzen, with the {kernel.name.replace('epa', 'Epa').replace('gau', 'Gau')} kernel",
        [f"For each point, u = (x − xᵢ) / h = ({_x(x)} − xᵢ) / {_n(h)}."],
        _table(["xᵢ", "u", "φ(u)"], data[shown], u[shown, 0], terms[shown]),
        [
            f"Σφ(u) = {_n(terms.sum())}.{rest if n > len(shown) else ''}",
            f"p̂({_x(x)}) = Σφ(u) / (n h) = {_n(terms.sum())} / ({n} × {_n(h)}) = {_n(at_x)}",
        ],
    )
    return Estimate("Parzen", at_x, curve.max(), lambda s: s.curve(grid, curve, "Parzen"), working)


def knn(data: Array, settings: Settings, limits: Limits, draft: bool) -> Estimate | str:
    n, x, k = len(data), settings["x"], settings["k"]
    if k > n:
        return f"kNN needs k = {k} points. Lower k, or add points." if n else NO_POINTS
    # On a line the k nearest points lie side by side. The peaks are at the middles of such runs.
    middles = (data[: n - k + 1] + data[k - 1 :]) / 2
    grid = _grid(limits, 1, draft, np.append(middles[:: 1 + n // 300], x))
    first = np.clip(middles.searchsorted(grid) + np.array([[-1], [0]]), 0, n - k)
    r_k = np.maximum(grid - data[first], data[first + k - 1] - grid).min(axis=0)
    r_k[r_k <= distance_slack(grid[:, None], data[:, None])[:, 0]] = 0
    curve, here = np.exp(formulas.log_knn_density(r_k, k, n, 1)), grid.searchsorted(x)
    nearest = data[np.argsort(np.abs(data - x), kind="stable")[:k]][-MOST_ROWS:]
    working = Working(
        "kNN",
        [f"The nearest points to x = {_x(x)}, up to number k = {k}:"],
        [
            ["rank", "xᵢ", "|x − xᵢ|"],
            *(
                [str(k - len(nearest) + 1 + i), _x(p), _n(abs(x - p))]
                for i, p in enumerate(nearest)
            ),
        ],
        [
            f"The interval around x that holds them has length V = 2 r = {_n(2 * r_k[here])}.",
            f"p̂({_x(x)}) = k / (n V) = {k} / ({n} × {_n(2 * r_k[here])}) = {_n(curve[here])}",
        ],
    )

    def draw(sketch: Sketch) -> None:
        sketch.curve(x + r_k[here] * np.array([-1, 1]), 0, color="orange", width=9)
        sketch.curve(grid, curve, "kNN", "orange", width=1.6)

    # Spikes can be infinitely high, so the highest part of the curve may leave the picture.
    finite = curve[np.isfinite(curve)]
    height = min(finite.max(), 4 * np.quantile(finite, 0.75))
    return Estimate("kNN", curve[here], height, draw, working)


def _grid(limits: Limits, n: int, draft: bool, extra: Array) -> Array:
    count = min(200, 100_000 // n) if draft else 400
    return np.unique(np.append(np.linspace(*limits, count), extra))


def _bell(
    name: str,
    mean: float,
    variance: float,
    limits: Limits,
    at_x: float,
    working: Working,
    *look: str,
) -> Estimate:
    grid = np.union1d(np.linspace(*limits, 100), mean + variance**0.5 * np.linspace(-4, 4, 81))
    curve = np.exp(formulas.log_normal(grid, mean, variance**0.5))
    color, line = look

    def draw(sketch: Sketch) -> None:
        sketch.curve(grid, curve, name, color, line)

    remark = f"{name}: mean {_n(mean)}, variance {_n(variance)}."
    return Estimate(name, at_x, curve.max(), draw, working, remark)


def _normal(x: float, mean: float, variance: float) -> float:
    return float(np.exp(formulas.log_normal(np.array(x), mean, variance**0.5)))


def _normal_in_words(x: float, mean: float, variance: float) -> str:
    return (
        f"exp(−({_x(x)} − {_bracketed(mean)})² / (2 × {_n(variance)})) / √(2π × {_n(variance)}) = "
        f"{_n(_normal(x, mean, variance))}"
    )


def _table(heading: Sequence[str], points: Array, *columns: Array) -> list[Sequence[str]]:
    rows = list(zip(points[:MOST_ROWS], *(column[:MOST_ROWS] for column in columns), strict=True))
    more = [["…"] * len(heading)] if len(points) > MOST_ROWS else []
    return [heading, *([_x(x), *map(_n, others)] for x, *others in rows), *more]


def _some(points: Array) -> str:
    if not len(points):
        return "no points"
    listed = ", ".join(map(_x, points[:MOST_ROWS])) + (", …" if len(points) > MOST_ROWS else "")
    return f"{len(points)} point{'s' * (len(points) > 1)}: {listed}"


def _n(value: float) -> str:
    return number(value, 4)


def _x(place: float) -> str:
    """A place keeps more digits than a result, since places are subtracted from each other."""
    return number(float(f"{place:.12g}") if abs(place) > 1e-14 else 0, 7)


def _bracketed(value: float) -> str:
    return f"({_x(value)})" if value < 0 else _x(value)
