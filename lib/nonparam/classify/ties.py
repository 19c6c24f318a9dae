"""How the kNN and Parzen classifiers choose between classes that are level."""

import numpy as np

from nonparam import fast, formulas
from nonparam.formulas.arrays import Array


def settle_ties(P: Array, x: Array, voters: fast.Voters) -> Array:
    """The probabilities P, with each tie decided for the class that has the nearer point."""
    level = formulas.leaders(P)
    rows = np.flatnonzero(level.sum(axis=1) > 1)
    if not len(rows):
        return P
    if fast.pays_off(len(rows) * len(voters.points)):
        winners = voters.nearer_class(level[rows], x[rows])
    else:
        data, labels = voters.points, voters.labels
        winners = formulas.nearer_class(level[rows], x[rows], data, labels, voters.metric)
    P[rows] = formulas.favour(P[rows], winners)
    return P
