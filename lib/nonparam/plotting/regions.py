"""Shade the plane by the class that a classifier predicts."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from nonparam.formulas.arrays import Array, Indices
from nonparam.plotting.class_grid import SHAPE, class_grid
from nonparam.plotting.model_data import data_of
from nonparam.plotting.outlines import outline
from nonparam.plotting.style import CLASS_COLORS, MUTED, class_color

# The grid reaches past the axes, which hide its own edge. The odd amounts, in grid steps, keep
# its points off round numbers, where rounded data has ties.
_BEFORE, _AFTER = np.sqrt(2), np.sqrt(3)
_STEPS = np.array(SHAPE[::-1]) - 1 - _BEFORE - _AFTER
_GRID_TO_AXES = Affine2D().translate(-_BEFORE, -_BEFORE).scale(*(1 / _STEPS))
_MOST_HINTS = 5000


def decision_regions(
    ax: Axes, model: Any, detail_at: ArrayLike | None = None, colors: Sequence[str] | None = None
) -> "Regions":
    """Shade the axes by the predictions of a classifier that was fitted on two features.

    Borders are right to about a pixel. Axes whose limits you have not set grow to cover the
    model's data, and the shading follows any later change of the limits.

    An island of a few pixels is sure to be found only if it holds a training point that the model
    has kept, or one of the points ``detail_at``, shape (n, 2). ``colors``, one for each class,
    replaces the classes' own.
    """
    if not hasattr(model, "classes_"):
        check_is_fitted(model)
        raise ValueError(f"model must be a classifier, got {model!r}")
    count = len(model.classes_)
    if getattr(model, "n_features_in_", 2) != 2:
        raise ValueError(f"model must be fitted on two features, got {model.n_features_in_}")
    if colors is not None and len(colors) < count:
        raise ValueError(f"colors must have one entry for each of {count} classes, got {colors!r}")
    data = data_of(model)
    if detail_at is not None:
        if np.shape(detail_at)[1:] != (2,):
            raise ValueError(f"detail_at must have shape (n, 2), got {np.shape(detail_at)}")
        data = np.vstack([np.asarray(detail_at, dtype=float), data])
    if len(data) and (ax.get_autoscalex_on() or ax.get_autoscaley_on()):
        ax.update_datalim(data)
        ax.autoscale_view()

    regions = Regions(ax, model, hints=data[:: len(data) // _MOST_HINTS + 1])
    for name, look in zip(model.classes_, _looks(count, colors), strict=True):
        ax.add_artist(_Region(regions, name, lw=0.45, zorder=0.5, snap=False, **look))
    return regions


def _looks(count: int, colors: Sequence[str] | None) -> list[dict[str, Any]]:
    fills = [to_rgba(class_color(i) if colors is None else colors[i]) for i in range(count)]
    different = len(set(fills))
    # Pale tints of many colours look alike.
    tint = 0.2 if different <= len(CLASS_COLORS) else 0.3
    # A faint border lets a thin stripe show its colour. Between equal colours it must be clear.
    border = to_rgba(MUTED, 0.45 if different == count else 1)
    return [{"fc": to_rgba(fill, tint), "ec": border} for fill in fills]


class Regions:
    """The decision regions on one set of axes, as ``decision_regions`` returns them."""

    def __init__(self, ax: Axes, model: Any, hints: Array) -> None:
        # A copy, because the model may be fitted again before the figure is shown.
        self._ax, self._model, self._hints = ax, deepcopy(model), hints
        self._names = np.asarray(model.classes_)
        self._view: tuple[Any, ...] = ()
        self._follow_view()  # now, so that a model that cannot predict fails here

    def __repr__(self) -> str:
        return f"<decision regions of {len(self._names)} classes>"

    def path(self, label: Any) -> Path:
        """The outline of a class's region, in the data's coordinates."""
        self._follow_view()
        return self._paths[self._position(label)]

    def share(self, label: Any, box: ArrayLike | None = None) -> float:
        """The share of the picture that goes to a class, to about three decimals.

        With ``box``, which is (xmin, xmax, ymin, ymax), only the part inside it is counted.
        """
        self._follow_view()
        ends = _GRID_TO_AXES.inverted().transform([(0, 0), (1, 1)])
        if box is not None:
            corners = self._to_data().inverted().transform(np.reshape(box, (2, 2)).T)
            ends = np.sort(corners, axis=0).clip(*ends)
        # Each grid point stands for the cell around it, of which only a part may count.
        widths, heights = (
            np.diff(np.clip(np.arange(size + 1) - 0.5, *limits))
            for size, limits in zip(SHAPE[::-1], ends.T, strict=True)
        )
        return float(heights @ (self._classes == self._position(label)) @ widths / _STEPS.prod())

    def _position(self, label: Any) -> int:
        names = self._names.tolist()
        if label not in names:
            raise ValueError(f"label must be one of the classes {names}, got {label!r}")
        return names.index(label)

    def _to_data(self) -> Transform:
        return _GRID_TO_AXES + (self._ax.transScale + self._ax.transLimits).inverted()

    def _follow_view(self) -> None:
        ax = self._ax
        view = ax.get_xlim(), ax.get_ylim(), ax.get_xscale(), ax.get_yscale()
        if view != self._view:
            self._trace(self._to_data())
            self._view = view

    def _trace(self, to_data: Transform) -> None:
        order = self._names.argsort()

        def classify(rows: Indices, columns: Indices) -> Indices:
            answers = self._model.predict(to_data.transform(np.column_stack([columns, rows])))
            return order[self._names.searchsorted(answers, sorter=order)]

        hints = np.rint(to_data.inverted().transform(self._hints))[:, ::-1]
        in_view = ((hints >= 0) & (hints < SHAPE)).all(axis=1)
        self._classes = class_grid(classify, hints[in_view].astype(np.intp))
        self._paths = [outline(self._classes == i).transformed(to_data) for i in range(len(order))]


class _Region(PathPatch):
    """One class's shading. It asks for its outline when it is drawn, as the limits may change."""

    def __init__(self, regions: Regions, name: Any, **style: Any) -> None:
        super().__init__(regions.path(name), **style)
        self._regions, self._name = regions, name

    def get_path(self) -> Path:
        return self._regions.path(self._name)
