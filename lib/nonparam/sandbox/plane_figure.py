"""The sandbox in the plane, as a chapter or a notebook makes it."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from nonparam.sandbox.figure import Sandbox
from nonparam.sandbox.plane import BY_HAND


class PlaneSandbox(Sandbox):
    """Points of up to four classes in the plane, under kNN, Parzen or GDA.

    Parameters
    ----------
    X : array of shape (n, 2)
        Up to 2,000 points.
    y : array of shape (n,), optional
        Their classes.
    preset : str, optional
        In place of X and y: "penguins", "two moons", "rings", "a rare class" or "one wrong label".
        It brings its own settings, which those given here replace.
    axes : two names, optional
    name, title, caption : str
        As for an ``Explorer``.
    opens_files : bool
        Whether the reader can open a CSV file.
    **settings
        ``method`` is "kNN" (with ``k``, ``metric`` and ``weights``), "Parzen" (``h``, ``kernel``
        and ``h_rule``) or "GDA" (``covariance``). ``cells`` draws the Voronoi cells. ``stretch``
        multiplies the first feature; or ``standardise`` divides each by its standard deviation.
        h and the distances are measured after that. ``query`` shows the working at ``query_x``
        and ``query_y``.

    Examples
    --------
    >>> sandbox = PlaneSandbox([[0, 0], [1, 2], [3, 1]], ["a", "a", "b"], k=1, cells=True)
    >>> sandbox.X.shape, sandbox.y.tolist(), sandbox.settings["metric"]
    ((3, 2), ['a', 'a', 'b'], 'euclidean')
    """

    def __init__(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        preset: str | None = None,
        axes: Sequence[str] | None = None,
        name: str = "plane-sandbox",
        title: str = "Your points in the plane",
        caption: str = "",
        opens_files: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__("plane", name=name, title=title, caption=caption, opens_files=opens_files)
        if preset is None:
            self._use(() if X is None else X, y)
        elif X is None and y is None:
            self.kind.act(self.state, "preset", preset)
        else:
            raise ValueError("give either a preset or X and y, not both")
        if axes is not None:
            if isinstance(axes, str) or len(axes) != 2:
                raise ValueError(f"axes must be two names, got {axes!r}")
            self.state.axes = [str(axis) for axis in axes]
        self._set({"h_rule": BY_HAND, **settings} if "h" in settings else settings)
