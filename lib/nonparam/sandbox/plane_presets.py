"""Sets of points to start from, each with the settings that show its idea."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nonparam import datasets
from nonparam.formulas.arrays import Array
from nonparam.sandbox.state import Setting


@dataclass(frozen=True)
class Preset:
    """``hint`` says what to try."""

    X: Array
    y: np.ndarray
    settings: dict[str, Setting]
    hint: str
    axes: tuple[str, str] = ("x₁", "x₂")


def penguins() -> Preset:
    data = datasets.penguins()
    return Preset(
        data["flipper_length_mm", "bill_length_mm"][::4],
        data.y[::4],
        {"k": 5, "query_x": 204, "query_y": 48},
        "One in four of the Palmer penguins. Drag the cross to ask about a new penguin.",
        ("flipper length (mm)", "bill length (mm)"),
    )


def two_moons() -> Preset:
    arc = _on_circle(np.linspace(0, np.pi, 40))
    moons = [3 * arc + [3.5, 3.2], -3 * arc + [6.5, 4.5]]
    hint = "kNN follows the curved gap. Can GDA?"
    return Preset(*_scattered(moons, 0.38), {"k": 5, "query_x": 5.5, "query_y": 3.9}, hint)


def rings() -> Preset:
    inner, outer = (_on_circle(np.linspace(0, 2 * np.pi, n, endpoint=False)) for n in (30, 50))
    return Preset(
        *_scattered([1.3 * inner + [5, 4], 3 * outer + [5, 4]], 0.25),
        {"method": "Parzen", "h": 0.5, "h_rule": "by hand", "query_x": 6.5, "query_y": 5.2},
        "No straight line separates these classes. Raise h to 3: the inner one disappears.",
    )


def a_rare_class() -> Preset:
    common = np.random.default_rng(3).uniform([0.5, 0.5], [9.5, 7], (90, 2))
    common = common[np.linalg.norm(common - [6.5, 4.5], axis=1) > 0.9]
    return Preset(
        *_scattered([common, np.tile([6.5, 4.5], (5, 1))], 0.4),
        {"k": 3, "query_x": 6.8, "query_y": 4.2},
        "B has only 5 points. Raise k to 11: B disappears, and the error stays small.",
    )


def one_wrong_label() -> Preset:
    # Seeds in a sunflower: evenly spread, but not in rows. The first is in the middle.
    steps = np.arange(16, dtype=np.float64)
    patch = 0.65 * np.sqrt(steps + (steps > 0))[:, None] * _on_circle(2.4 * steps)
    X, y = _scattered([patch + np.array([3, 3.5]), patch + np.array([8.8, 4.2])], 0.15)
    y[0] = "B"
    settings: dict[str, Setting] = {"k": 1, "cells": True, "query": False}
    return Preset(X, y, settings, "One point among the A's has the label B. Raise k to 3.")


def no_points() -> Preset:
    return Preset(np.empty((0, 2)), np.empty(0, dtype=str), {"k": 1}, "")


def _on_circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _scattered(classes: list[Array], sd: float) -> tuple[Array, np.ndarray]:
    """Two classes with noise added, rounded so that the working is easy to follow."""
    X = np.concatenate(classes)
    X = (X + np.random.default_rng(1).normal(0, sd, X.shape)).round(2)
    return X, np.repeat(["A", "B"], [len(points) for points in classes])


PRESETS: dict[str, Callable[[], Preset]] = {
    "penguins": penguins,
    "two moons": two_moons,
    "rings": rings,
    "a rare class": a_rare_class,
    "one wrong label": one_wrong_label,
    "no points": no_points,
}
