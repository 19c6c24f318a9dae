"""The volume of a ball in d dimensions."""

import numpy as np

from nonparam.base.arguments import positive, whole
from nonparam.formulas import log_ball_volume


def ball_volume(d: int, radius: float = 1.0) -> float:
    """The volume c_d r^d of a Euclidean ball, with c_d = π^(d/2) / Γ(d/2 + 1) (chapter 8).

    >>> [round(ball_volume(d), 4) for d in (1, 2, 3)]
    [2.0, 3.1416, 4.1888]
    """
    with np.errstate(over="ignore"):
        return float(np.exp(log_ball_volume(whole("d", d), positive("radius", radius))))
