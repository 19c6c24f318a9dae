"""How an exercise's results become lines in a plot. ``drawing.py`` draws them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nonparam.formulas.arrays import Array
from nonparam.sandbox import Sketch


@dataclass(frozen=True, eq=False)
class Picture:
    """The answer is called on each of ``cases``, which the statement must allow.

    ``trace`` gets the results, stacked, and returns lines of shape (·, 2). A result that cannot
    be used is NaN. ``axes`` holds the two names, and ``caption`` says in plain text what the input
    is. ``background`` draws the data. With ``any_length``, the one result may be a list of any
    length.
    """

    caption: str
    axes: tuple[str, str]
    cases: Sequence[tuple[Any, ...]]
    trace: Callable[[Array], Sequence[Array]]
    background: Callable[[Sketch], object] = lambda _: None
    filled: bool = False
    any_length: bool = False


def curve(
    caption: str,
    axes: tuple[str, str],
    x: Array,
    cases: Callable[[Any], Sequence[tuple[Any, ...]]],
    heights: Callable[[Array], Array] = np.ravel,
    data: ArrayLike = (),
) -> Picture:
    """``cases`` gets ``x``. ``heights`` turns the results into a row for each x."""

    def trace(results: Array) -> list[Array]:
        return [np.column_stack([x, y]) for y in heights(results).reshape(len(x), -1).T]

    return Picture(caption, axes, cases(x), trace, rug(data))


def bars(
    caption: str,
    axes: tuple[str, str],
    edges: Array,
    cases: Sequence[tuple[Any, ...]],
    data: ArrayLike = (),
) -> Picture:
    """The results, taken together, are one height for each bar."""

    def trace(results: Array) -> list[Array]:
        sides = zip(edges[:-1], edges[1:], results.ravel(), strict=True)
        return [np.array([[a, 0], [a, top], [b, top], [b, 0]]) for a, b, top in sides]

    return Picture(caption, axes, cases, trace, rug(data), filled=True)


def rug(data: ArrayLike) -> Callable[[Sketch], object]:
    """Points on a line, as dots at height 0."""
    return lambda sketch: np.size(data) and sketch.points(data, 0, "data", "muted")


def classes(X: Array, labels: np.ndarray) -> Callable[[Sketch], None]:
    """Points in the plane, of the classes 0 and 1."""

    def draw(sketch: Sketch) -> None:
        for label, color in enumerate(("blue", "orange")):
            x, y = X[labels == label].T
            sketch.points(x, y, f"class {label}", color, marker=label)

    return draw
