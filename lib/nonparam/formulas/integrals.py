"""Integrals on a line of functions with kinks and jumps, to about ten digits."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import legendre

from nonparam.formulas.arrays import Array

_TOLERANCE = 1e-14
_MAX_HALVINGS = 50
_MAX_PANELS = 10**5

# Lobatto's rule includes the ends of a panel, so a kink cannot hide next to one. They are moved
# in by a hair, because a density may be infinite at the end of its support.
_POLYNOMIAL = legendre.Legendre.basis(8)
_NODES = np.concatenate([[-1], _POLYNOMIAL.deriv().roots().real, [1]])  # real, but typed complex
_WEIGHTS = 1 / (8 * 9 * _POLYNOMIAL(_NODES) ** 2)
_PLACES = ((_NODES + 1) / 2).clip(1e-13, 1 - 1e-13)


def integrate(function: Callable[[Array], Array], cuts: Array) -> float:
    """∫ function from the first cut to the last, halving every panel until it stops changing."""

    def rule(left: Array, width: Array) -> Array:
        x = left[:, None] + width[:, None] * _PLACES
        return function(x.ravel()).reshape(x.shape) @ _WEIGHTS * width

    left, width = cuts[:-1], np.diff(cuts)
    coarse, total = rule(left, width), 0.0
    for _ in range(_MAX_HALVINGS):
        left, width = np.concatenate([left, left + width / 2]), np.tile(width / 2, 2)
        halves = rule(left, width)
        unsure = np.tile(np.abs(halves.reshape(2, -1).sum(axis=0) - coarse) > _TOLERANCE, 2)
        total += halves[~unsure].sum()
        left, width, coarse = left[unsure], width[unsure], halves[unsure]
        if not 0 < len(left) < _MAX_PANELS:
            break
    return float(total + coarse.sum())
