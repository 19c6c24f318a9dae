"""Errors, their intervals, and the test of a difference (chapter 14).

``wrong`` says for each test row whether it was a mistake, and ``y`` holds the true classes. Rows
with the same number in ``groups`` are copies, and together they are one piece of evidence.
"""

import numpy as np
from scipy.stats import beta, binomtest, random_table

from nonparam.formulas.arrays import Array, Indices, Mask

_DRAWS = 20_000


def row_weights(y: np.ndarray, balanced: bool) -> Array:
    """What a mistake on each row adds to the error. If ``balanced``, each class counts equally."""
    if not balanced:
        return np.full(len(y), 1 / len(y))
    _, labels, sizes = np.unique(y, return_inverse=True, return_counts=True)
    return 1 / (len(sizes) * sizes[labels])


def error_interval(wrong: Mask, groups: Indices) -> tuple[float, float]:
    """The exact 95% interval of a binomial share, due to Clopper and Pearson."""
    low, high = _ends(wrong, groups, np.array(0.025), np.array(0.975))
    return float(low), float(high)


def balanced_interval(wrong: Mask, y: np.ndarray, groups: Indices) -> tuple[float, float]:
    """A 95% interval for the mean of the classes' errors.

    Each end of a class's exact interval is a quantile of a beta distribution. We draw from these
    distributions, average over the classes, and take the same quantiles of the average.
    """
    rng = np.random.default_rng(0)
    draws = [
        _ends(wrong[y == name], groups[y == name], *rng.random((2, _DRAWS // 5)))
        for name in np.unique(y)
    ]
    lows, highs = np.mean(draws, axis=0)
    return float(np.quantile(lows, 0.025)), float(np.quantile(highs, 0.975))


def paired_p_value(wrong_a: Mask, wrong_b: Mask, weights: Array, groups: Indices) -> float:
    """The chance of so large a difference, if a fair coin decided each disagreement."""
    gaps = np.bincount(groups, weights * wrong_a - weights * wrong_b)
    gaps = gaps[np.abs(gaps) > 1e-12]
    if not len(gaps):
        return 1.0
    sizes, counts = np.unique(np.abs(gaps).round(12), return_counts=True)
    if len(sizes) == 1:  # all disagreements count equally, so this is the sign test
        return binomtest(int(np.sum(gaps > 0)), len(gaps)).pvalue
    # Otherwise toss the coins, many times. The split that we saw counts as one of them.
    heads = np.random.default_rng(0).binomial(counts, 0.5, size=(_DRAWS, len(sizes)))
    by_luck = np.abs((2 * heads - counts) @ sizes)
    return float(1 + np.sum(by_luck >= abs(gaps.sum()) - 1e-8)) / (1 + _DRAWS)


def p_against_chance(predicted: np.ndarray, y: np.ndarray, groups: Indices) -> float:
    """The chance of a balanced error so far from the baseline's, if answers and classes were paired
    at random. Whatever ignores the features has the balanced error 1 − 1/c."""
    one_of_each = np.unique(groups, return_index=True)[1]
    classes, numbers = np.unique(
        np.append(y[one_of_each], predicted[one_of_each]), return_inverse=True
    )
    c, (truth, answers) = len(classes), numbers.reshape(2, -1)
    seen = np.bincount(truth * c + answers, minlength=c * c).reshape(c, c)
    sizes = seen.sum(axis=1)
    draws = min(_DRAWS, 3 * 10**7 // c**2)
    tables = np.append(
        [seen], random_table.rvs(sizes, seen.sum(axis=0), size=draws, random_state=0), axis=0
    )
    recalls = (np.einsum("tjj->tj", tables) / sizes.clip(min=1)).sum(axis=1)
    return min(
        1.0,
        2
        * float(min(np.mean(recalls >= recalls[0] - 1e-9), np.mean(recalls <= recalls[0] + 1e-9))),
    )


def _ends(wrong: Mask, groups: Indices, low: Array, high: Array) -> tuple[Array, Array]:
    """The exact interval's lower end at the level ``low``, and its upper end at ``high``."""
    m = len(np.unique(groups))
    mistakes = m * wrong.mean()
    lower = beta.ppf(low, mistakes, m - mistakes + 1) if wrong.any() else np.zeros_like(low)
    upper = beta.ppf(high, mistakes + 1, m - mistakes) if not wrong.all() else np.ones_like(high)
    return lower, upper
