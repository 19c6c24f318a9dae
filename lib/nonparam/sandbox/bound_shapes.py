"""From the reader's handles to a problem with two classes, and its errors."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from nonparam import formulas
from nonparam.formulas.arrays import Array
from nonparam.formulas.piecewise import Pieces, average_over_pieces, joint_pieces, shape_area
from nonparam.sandbox.state import State

# Dividing by a smaller area could overflow.
LEAST_AREA = 1e-30
# The handles (x, height) of each class, and the first class's prior. None meets a challenge.
STARTS = {
    "two hills": ([(0.05, 0), (0.35, 2), (0.75, 0)], [(0.25, 0), (0.65, 2), (0.95, 0)], 0.5),
    "two slopes": ([(0, 0), (1, 2)], [(0, 2), (1, 0)], 0.5),
    "wide and narrow": ([(0, 0), (0.5, 1), (1, 0)], [(0.3, 0), (0.5, 2), (0.7, 0)], 0.5),
    "block and hill": ([(0.1, 1), (0.6, 1)], [(0.3, 0), (0.6, 2), (0.9, 0)], 0.5),
    "a rare class": ([(0, 0), (0.4, 2), (0.9, 0)], [(0.45, 0), (0.7, 2), (0.95, 0)], 0.85),
}


@dataclass(frozen=True)
class Attempt:
    """The problem that the reader has drawn. ``limit`` is P₁, the 1-NN error as n → ∞."""

    areas: list[float]
    priors: list[float]
    pieces: Pieces
    bayes_error: float
    limit: float

    @property
    def bound(self) -> float:
        return float(formulas.cover_hart_bound(np.array(self.bayes_error), 2))

    @property
    def errors(self) -> tuple[float, float, float]:
        return self.bayes_error, self.limit, self.bound

    @property
    def place_in_band(self) -> float:
        """0 on the lower edge and 1 on the upper. The band must not be closed."""
        return (self.limit - self.bayes_error) / (self.bound - self.bayes_error)


def shapes_of(state: State) -> list[Array]:
    """Each class's handles (x, height) in order of x, with no height below 0."""
    # A stable sort, so that at a jump the table decides which handle comes first.
    handles = state.points[np.argsort(state.points[:, 0], kind="stable")]
    handles[:, 1] = handles[:, 1].clip(min=0)
    return [handles[handles[:, 2] == j, :2] for j in (0, 1)]


def handles_of(shapes: list[Array]) -> Array:
    """The rows (x, height, class) that a state holds."""
    return np.vstack([np.insert(shape, 2, j, axis=1) for j, shape in enumerate(shapes)])


def attempt_of(state: State) -> Attempt | str:
    """The problem, or a sentence that says why there is none."""
    shapes = shapes_of(state)
    for name, shape in zip(state.classes, shapes, strict=True):
        if len(shape) < 2:
            return f"{name} needs at least two handles. Choose {name} below, then tap the picture."
        if shape_area(shape) < LEAST_AREA:
            advice = "Move its handles apart" if shape[:, 1].any() else "Drag a handle up"
            return f"The shape of {name} has no area, so it cannot become a density. {advice}."
    priors = [state.settings["prior"], 1 - state.settings["prior"]]
    pieces = joint_pieces(shapes, priors)
    bayes_error = average_over_pieces(formulas.bayes_risk, pieces)
    limit = average_over_pieces(partial(formulas.knn_limit_risk, k=1), pieces)
    return Attempt([shape_area(shape) for shape in shapes], priors, pieces, bayes_error, limit)
