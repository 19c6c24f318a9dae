"""Shortcuts for chapter 12: the risk with two classes, and one trial of a simulation."""

import numpy as np
from scipy.special import bdtrc

from nonparam import formulas
from nonparam.fast.votes import Voters
from nonparam.formulas.arrays import Array, Indices
from nonparam.formulas.piecewise import line_trial_error


def knn_limit_risk(q: Array, k: int) -> Array:
    """For two classes: ε + (1 − 2ε) W, where W is a binomial tail."""
    odd = k - 1 + k % 2  # an even k, with a coin for ties, does exactly as well as k − 1
    epsilon = q.min(axis=1)
    return epsilon + (1 - 2 * epsilon) * bdtrc(odd // 2, odd, epsilon)


def trial_error(X: Array, y: Indices, n: int, k: int) -> float:
    """For draws from a density, whose distances never tie."""
    if k == 1 and X.shape[1] == 1:
        return line_trial_error(X[:, 0], y, n)
    voters, x = Voters(X[:n], y[:n]), X[n:]
    if k > 1:
        answers = voters.nearer_class(formulas.leaders(voters.knn_posterior(x, k)), x)
    else:
        answers = y[voters.nearest(x, 1)[1][:, 0]]
    return np.count_nonzero(answers != y[n:]) / len(x)
