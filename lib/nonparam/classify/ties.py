"""How the kNN and Parzen classifiers choose between classes that are tied."""

import numpy as np

from nonparam import fast, formulas
from nonparam.formulas.arrays import Array


def settle_ties(P: Array, x: Array, voters: fast.Voters) -> Array:
    """The probabilities P, with each tie decided for the class that has the nearer point."""
    tied = formulas.leaders(P)
    rows = np.flatnonzero(tied.sum(axis=1) > 1)
    if not len(rows):
        return P
    if fast.pays_off((len(rows) + P.shape[1]) * len(voters.points)):
        winners = voters.nearer_class(tied[rows], x[rows])
    else:
        data, labels = voters.points, voters.labels
        winners = formulas.nearer_class(tied[rows], x[rows], data, labels, voters.metric)
    P[rows] = formulas.break_ties(P[rows], winners)
    return P
