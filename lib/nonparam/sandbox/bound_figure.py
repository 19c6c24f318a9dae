"""The object that chapter 12 shows, and that hands its shapes and results to the notebook."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nonparam.formulas.arrays import Array
from nonparam.sandbox import bound_records as records
from nonparam.sandbox.bound import KIND
from nonparam.sandbox.bound_shapes import Attempt, attempt_of, handles_of, shapes_of
from nonparam.sandbox.figure import Sandbox
from nonparam.sandbox.state import check_points

CAPTION = (
    "Drag a handle in the first picture, or tap to add one. Each shape is divided by its area, to "
    "make a density, and multiplied by its prior. The band runs from P* to 2P*(1 − P*)."
)


class BoundSandbox(Sandbox):
    """Two class densities that the reader shapes by hand, against the Cover–Hart bound.

    Parameters
    ----------
    shapes : str, or two arrays of shape (m, 2)
        The handles (x, height) of each class. Straight lines join them, and the area is scaled to
        1. Or one of "two hills", "two slopes", "wide and narrow", "block and hill" and "a rare
        class".
    simulate : bool
        Whether it opens with the simulation done.
    name, title, caption : str
        As for an ``Explorer``.
    **settings
        ``prior`` is the first class's. ``challenge`` is "none", "touch the upper edge", "touch
        the lower edge" or "beat 2P*".

    Examples
    --------
    >>> sandbox = BoundSandbox([[(0, 0), (1, 2)], [(0, 2), (1, 0)]], simulate=True)
    >>> sandbox.errors.round(3), sandbox.simulated.shape
    (array([0.25 , 0.333, 0.375]), (10, 3))
    """

    def __init__(
        self,
        shapes: str | Sequence[ArrayLike] = "two hills",
        *,
        simulate: bool = False,
        name: str = "bound-sandbox",
        title: str = "Try to break the bound",
        caption: str = CAPTION,
        **settings: Any,
    ) -> None:
        super().__init__("bound", name=name, title=title, caption=caption)
        self.state.axes, self.state.classes = ["x", "height"], ["C₁", "C₂"]
        if isinstance(shapes, str):
            KIND.start_from(self.state, shapes)
        else:
            self.state.points = check_points(handles_of(_read_shapes(shapes)))
            KIND.fit_box(self.state)
        self._set(settings)
        if simulate:
            attempt = self._attempt()
            records.start_simulation(self.state)
            while records.is_simulating(self.state):
                records.simulate_next_size(self.state, attempt)

    @property
    def shapes(self) -> list[Array]:
        """Each class's handles (x, height) in order of x, shape (m, 2)."""
        return shapes_of(self.state)

    @property
    def errors(self) -> Array:
        """The Bayes error P*, the 1-NN limit P₁ and the bound 2P*(1 − P*)."""
        return np.array(self._attempt().errors)

    @property
    def attempts(self) -> Array:
        """A row (P*, P₁) for each of the last 100 attempts, the oldest first."""
        return records.past_attempts(self.state)

    @property
    def simulated(self) -> Array:
        """A row (n, error, standard error) for each n simulated with the shapes on show."""
        return records.simulated_errors(self.state)

    def _attempt(self) -> Attempt:
        attempt = attempt_of(self.state)
        if isinstance(attempt, str):
            raise ValueError(attempt)
        return attempt


def _read_shapes(shapes: Sequence[ArrayLike]) -> list[Array]:
    wanted = "shapes must be two arrays of shape (m, 2), with a row (x, height) for each handle"
    try:
        arrays = [np.asarray(shape, dtype=float) for shape in shapes]
    except (TypeError, ValueError):
        raise ValueError(wanted) from None
    if len(arrays) != 2 or any(array.size and array.shape[1:] != (2,) for array in arrays):
        raise ValueError(f"{wanted}, got shapes {[array.shape for array in arrays]}")
    return [array.reshape(-1, 2) for array in arrays]
