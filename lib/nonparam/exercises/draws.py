"""Random parts for small inputs, which a student can redo by hand."""

import math
import random
from typing import TypeVar

import numpy as np

from nonparam.formulas.arrays import Array, Indices

T = TypeVar("T")


class Draw:
    """Numbers come from a coarse grid, so repeats, zeros and exact ties are common.

    The grid's steps are powers of two. A computer holds those exactly, so a tie is a tie in every
    formula.
    """

    def __init__(self, seed: str) -> None:
        # The one stream that Python promises to keep the same on every version and machine.
        self._uniform = random.Random(seed).random

    def count(self, low: int, high: int) -> int:
        """A whole number from low to high, both included."""
        return low + int(self._uniform() * (high - low + 1))

    def pick(self, *options: T) -> T:
        return options[self.count(0, len(options) - 1)]

    def values(self, *shape: int, reach: int = 5) -> Array:
        """Floats from -reach to reach, in no order. Two arrays in three are whole numbers."""
        parts = self.pick(1, 1, 1, 1, 2, 4)
        steps = [self.count(-reach * parts, reach * parts) for _ in range(math.prod(shape))]
        return np.reshape(steps, shape) / parts

    def value(self, reach: int = 5) -> float:
        return float(self.values(reach=reach))

    def width(self) -> float:
        return self.pick(0.5, 1.0, 1.5, 2.0, 3.0, 4.0)

    def labels(self, n: int, c: int) -> Indices:
        """n labels from 0 to c - 1, of which some may be absent."""
        return np.array([self.count(0, c - 1) for _ in range(n)], dtype=int)

    def shares(self, c: int) -> Array:
        """c probabilities in tenths that add up to 1, of which some may be 0."""
        cuts = sorted(self.count(0, 10) for _ in range(c - 1))
        return np.diff([0, *cuts, 10]) / 10
