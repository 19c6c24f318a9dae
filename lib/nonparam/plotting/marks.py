"""The marks that recur in the book's figures. Extra keywords go to matplotlib."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from nonparam.formulas.arrays import Array
from nonparam.plotting.style import ACCENT, ESTIMATE, INK, PAPER, class_color, class_marker


def truth(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """A curve that is known to be right: dashed ink."""
    ax.plot(x, y, **{"color": INK, "ls": "--", "lw": 1.5, "label": "truth", "zorder": 3, **style})


def estimate(ax: Axes, x: ArrayLike, y: ArrayLike, fill: bool = True, **style: Any) -> None:
    """A curve made from data: solid, and shaded down to zero unless ``fill`` is false."""
    style = {"color": ESTIMATE, "label": "estimate", **style}
    xs, ys = np.asarray(x), np.minimum(y, 100 * max(ax.get_ylim()))  # +inf leaves by the top
    if fill:
        ax.fill([xs[0], *xs, xs[-1]], [0, *ys, 0], color=style["color"], alpha=0.13, lw=0)
    ax.plot(xs, ys, **style)


def rug(ax: Axes, x: ArrayLike, height: float = 0.02, **style: Any) -> None:
    """One tick for each point on a line, at ``height`` as a share of the axes."""
    weight = {"ms": 13, "mew": 1.8} if np.size(x) < 10 else {"ms": 8, "mew": 1, "alpha": 0.6}
    style = {"color": INK, "zorder": 4, **weight, **style}
    ax.plot(x, np.full(np.shape(x), height), "|", transform=ax.get_xaxis_transform(), **style)


def label(ax: Axes, x: float, y: float, text: str, color: str = INK, **style: Any) -> None:
    """Name a curve beside it."""
    ax.text(x, y, text, color=color, **{"va": "center", "zorder": 6, **style})


def query_point(ax: Axes, x: float, y: float, **style: Any) -> None:
    """The point that a question is about: a cross that lies behind the data and hides none."""
    look = {"color": ACCENT, "ms": 13, "mew": 2.4, "zorder": 1.9, "clip_on": False}
    ax.plot(x, y, "x", **{**look, **style})


def class_points(
    ax: Axes, X: ArrayLike, y: ArrayLike, classes: Sequence[Any] | None = None, **style: Any
) -> None:
    """Points of shape (n, 2), each in its class's colour and marker.

    Give ``classes`` when some may be absent from ``y``, so that the others keep their look.
    """
    points, labels = np.asarray(X), np.asarray(y)
    for i, name in enumerate(np.unique(labels) if classes is None else classes):
        look = {
            "color": class_color(i),
            "marker": class_marker(i),
            "label": name if isinstance(name, str) else f"class {name}",
        }
        members = points[labels == name]
        ax.plot(*members.T, **{"ls": "", "mec": PAPER, "mew": 1, "zorder": 4, **look, **style})


def axes_grid(ax: Axes, columns: int, rows: int) -> tuple[Array, Array, Array]:
    """A grid over the axes: its x values, y values and points, shape (rows, columns, 2)."""
    xs, ys = np.linspace(*ax.get_xlim(), columns), np.linspace(*ax.get_ylim(), rows)
    return xs, ys, np.stack(np.meshgrid(xs, ys), axis=-1)


def density_map(ax: Axes, model: Any, levels: ArrayLike, color: str = ESTIMATE) -> None:
    """Shade a fitted density of two features, one step darker at each of the rising ``levels``."""
    xs, ys, grid = axes_grid(ax, 100, 76)
    density = model.pdf(grid.reshape(-1, 2)).reshape(grid.shape[:2])
    steps = np.asarray(levels, dtype=float)
    shades = [to_rgba(color, alpha) for alpha in np.linspace(0.1, 0.75, len(steps))]
    top = 2 * steps[-1]
    ax.contourf(xs, ys, np.minimum(density, top), [*steps, 2 * top], colors=shades)
