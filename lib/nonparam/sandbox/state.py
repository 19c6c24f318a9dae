"""All that a sandbox knows. The front end owns it, and sends it with every request."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nonparam.formulas.arrays import Array, Indices

MOST_POINTS = 2000
LARGEST = 1e12
LONGEST_NAME = 40
Setting = float | str | bool


@dataclass
class State:
    """``points`` has a row (x, y, class) for each point; on a line, y and the class are 0.

    ``box`` is the part on show, (xmin, xmax, ymin, ymax). ``axes`` and ``classes`` hold names.
    ``records`` holds tables of numbers that a sandbox wants to remember, such as past attempts.
    """

    points: Array
    box: Array
    axes: list[str]
    classes: list[str]
    settings: dict[str, Any] = field(default_factory=dict)
    records: dict[str, list[list[float]]] = field(default_factory=dict)

    @property
    def labels(self) -> Indices:
        return self.points[:, 2].astype(np.intp)

    def as_json(self) -> dict[str, Any]:
        return {
            "points": self.points.tolist(),
            "box": self.box.tolist(),
            "axes": list(self.axes),
            "classes": list(self.classes),
            "settings": dict(self.settings),
            "records": {name: [list(row) for row in rows] for name, rows in self.records.items()},
        }


def check_points(points: Array) -> Array:
    if len(points) > MOST_POINTS:
        raise ValueError(f"A sandbox takes up to {MOST_POINTS:,} points, and got {len(points):,}.")
    if not np.isfinite(points).all():
        raise ValueError("The points have gaps (NaN) or infinite values. Leave those out.")
    if np.abs(points).max(initial=0) > LARGEST:
        raise ValueError(f"A sandbox takes numbers up to {LARGEST:.0e} in size. Use larger units.")
    return points


def read_state(given: Any, class_count: int) -> State:
    """A state from a link or from storage may be damaged, so nothing in it is trusted."""
    try:
        state = State(
            points=np.array(given["points"], dtype=float).reshape(len(given["points"]), 3),
            box=np.array(given["box"], dtype=float).reshape(4),
            axes=[str(name)[:LONGEST_NAME] for name in given["axes"]],
            classes=[str(name)[:LONGEST_NAME] for name in given["classes"]],
            settings=dict(given["settings"]),
            records={
                str(name): [list(row) for row in np.asarray_chkfinite(rows, dtype=float).tolist()]
                for name, rows in given["records"].items()
            },
        )
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        raise ValueError("These points are damaged.") from None
    check_points(state.points)
    low, high = state.box[::2], state.box[1::2]
    has_room = (high - low > 1e-11 * np.abs(high) + 1e-100) & (high - low < 100 * LARGEST)
    has_names = len(state.axes) == 2 and len(state.classes) == class_count
    if not (has_room.all() and has_names and np.isin(state.points[:, 2], range(class_count)).all()):
        raise ValueError("These points are damaged.")
    return state
