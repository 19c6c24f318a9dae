"""Chapter 9: the Parzen classifier."""

import numpy as np

from nonparam.datasets import penguins
from nonparam.exercises import pictures
from nonparam.exercises.content.ch06_parzen import parzen
from nonparam.exercises.draws import Draw
from nonparam.exercises.model import (
    Case,
    Chapter,
    ChoiceQuestion,
    Exercise,
    Mistake,
    NumberQuestion,
    Question,
)


def parzen_posterior(
    x: float, data: np.ndarray, labels: np.ndarray, h: float, priors: np.ndarray
) -> np.ndarray:
    """P(class | x) for each class, with a Gaussian kernel on a line."""
    windows = np.exp(-(((x - data) / h) ** 2) / 2)  # the constants cancel
    joint = priors * np.array([windows[labels == j].mean() for j in range(len(priors))])
    return joint / joint.sum()


def _posterior_cases(rng: np.random.Generator) -> list[Case]:
    data = penguins()
    species = np.unique(data.y, return_inverse=True)[1]
    return [
        (1.0, np.array([0.0, 0.5, 3]), np.array([0, 0, 1]), 2.0, np.array([0.2, 0.8])),
        (2.0, np.array([1.0, 3, 3, 3]), np.array([1, 0, 0, 0]), 0.5, np.array([0.6, 0.4])),
        (0.2, rng.normal(size=8).round(1), np.arange(8) % 3, 0.7, np.array([0.1, 0.3, 0.6])),
        (45.0, data["bill_length_mm"], species, 1.5, np.array([0.5, 0.25, 0.25])),
        (15.0, np.array([0.0, 0.1]), np.array([0, 1]), 1.0, np.array([0.5, 0.5])),
    ]


def _draw_labelled(draw: Draw) -> Case:
    c = draw.pick(2, 2, 3)
    n = c + draw.count(0, 3)
    return (
        draw.value(reach=3),
        draw.values(n, reach=3),
        draw.labels(n, c),
        draw.width(),
        draw.shares(c),
    )


_SHOWN_DATA = np.array([0, 1, 4, 2.5, 6])
_SHOWN_LABELS = np.array([0, 0, 0, 1, 1])

POSTERIOR = Exercise(
    name="parzen-posterior",
    title="Write the classifier",
    statement=(
        "Write `parzen_posterior(x, data, labels, h, priors)` for a number `x`, points on a line "
        "and a Gaussian kernel. The labels are $0, \\dots, c-1$, and each occurs. The `priors` "
        "are given, and need not match the class sizes. Return the $c$ posterior probabilities. "
        "You may assume that no window rounds to 0."
    ),
    solution=parzen_posterior,
    cases=_posterior_cases,
    draw=_draw_labelled,
    allows=lambda x, data, labels, h, priors: len(set(labels)) == len(priors),
    units=["x", "data", "h"],
    hints=[
        "Estimate each class's density at `x` from `data[labels == j]` alone.",
        "A class density is the *mean* of that class's windows. Multiply by the prior, then "
        "normalise.",
    ],
    mistakes=[
        Mistake(
            lambda x, data, y, h, priors: parzen_posterior(x, data, y, h, priors * np.bincount(y)),
            "This is each class's sum of windows times its prior, normalised, which counts the "
            "class sizes as well. Divide each sum by that class's size.",
        ),
        Mistake(
            lambda x, data, y, h, priors: parzen_posterior(x, data, y, h, np.bincount(y)),
            "This is the result when the priors are the classes' shares. Use the priors that were "
            "given.",
        ),
        Mistake(
            lambda x, data, y, h, priors: parzen_posterior(x, data, y, h, np.ones(len(priors))),
            "These are the class densities, normalised. Multiply each by its prior first.",
        ),
        Mistake(
            lambda x, data, y, h, priors: parzen_posterior(x, data, y, h / 2**0.5, priors),
            "This is what the exponent −u² gives. It is −u²/2.",
        ),
        Mistake(
            lambda x, data, y, h, priors: parzen_posterior(x, data, y, 1, priors),
            "This is the result for h = 1, whatever h is. Divide each distance by h.",
        ),
        Mistake(
            lambda x, data, y, h, priors: (
                priors * [parzen(np.array([x]), data[y == j], h)[0] for j in range(len(priors))]
            ),
            "These are the joint values p(x | C) P(C). Divide them by their sum.",
        ),
    ],
    lesson=(
        "With given priors you can train on a balanced sample and use it where one class is rare."
    ),
    picture=pictures.curve(
        "Class 0 is at 0, 1 and 4, and class 1 at 2.5 and 6. The priors are 0.3 and 0.7, and h = "
        "1.5.",
        ("x", "P(class 0 | x)"),
        np.linspace(-1, 7, 65),
        lambda places: [(x, _SHOWN_DATA, _SHOWN_LABELS, 1.5, np.array([0.3, 0.7])) for x in places],
        heights=lambda posteriors: posteriors[:, 0],
    ),
)


def loo_mistakes(X: np.ndarray, y: np.ndarray, h: float) -> int:
    """How many points the other points misclassify, with a Gaussian kernel."""
    squares = np.sum((X[:, None] - X) ** 2, axis=2)
    windows = np.exp(-squares / (2 * h**2))
    np.fill_diagonal(windows, 0)  # no point votes for itself
    votes = np.array([windows[:, y == j].sum(axis=1) for j in range(y.max() + 1)])
    return int(np.sum(votes.argmax(axis=0) != y))


def _loo_cases(rng: np.random.Generator) -> list[Case]:
    data = penguins()
    bills, species = (
        data["bill_length_mm", "bill_depth_mm"],
        np.unique(data.y, return_inverse=True)[1],
    )
    return [
        (np.array([[0.0], [1], [2.2], [3], [6], [7]]), np.array([0, 0, 1, 0, 1, 1]), 0.5),
        (np.array([[0.0], [1], [5.9]]), np.array([0, 1, 1]), 1.0),
        (np.array([[0.0], [1], [2], [3], [5], [6]]), np.array([0, 0, 0, 0, 1, 1]), 10.0),
        (rng.normal(size=(20, 2)).round(2), np.arange(20) % 3, 0.6),
        *((bills[::7], species[::7], h) for h in (1.0, 4.0)),
    ]


def _mistakes_with(X: np.ndarray, y: np.ndarray, h: float, keep: np.ndarray, mean: bool) -> int:
    windows = keep * np.exp(-np.sum((X[:, None] - X) ** 2, axis=2) / (2 * h**2))
    members = np.eye(y.max() + 1)[y]
    return int(np.sum((windows @ members / (keep @ members if mean else 1)).argmax(axis=1) != y))


def _draw_votes(draw: Draw) -> Case:
    n = draw.count(3, 8)
    X = draw.values(n, draw.pick(1, 2, 2), reach=3)
    if draw.pick(True, False, False):
        X[-1] = X[0]
    return X, draw.labels(n, draw.pick(2, 2, 3)), draw.width()


def _votes_are_clear(X: np.ndarray, y: np.ndarray, h: float) -> bool:
    if not 2 <= len(set(y)) == y.max() + 1:
        return False
    u = np.linalg.norm(X[:, None] - X, axis=2) / h
    np.fill_diagonal(u, np.inf)
    votes = np.sort(np.exp(-(u**2) / 2) @ np.eye(y.max() + 1)[y], axis=1)
    return u.min(axis=1).max() <= 5 and bool((votes[:, -2] < 0.999 * votes[:, -1]).all())


LOO = Exercise(
    name="parzen-loo-error",
    title="Score a bandwidth by its mistakes",
    statement=(
        "`X` has shape `(n, d)`, and the labels `y` are $0, \\dots, c-1$. Write `loo_mistakes(X, "
        "y, h)`: how many points get the wrong class when each is classified by all the others. "
        "Use a Gaussian kernel, with each class's share of those *other* points as its prior. "
        "Rows may repeat, and a class may have a single point. No vote is tied, and every point "
        "has another within $5h$."
    ),
    solution=loo_mistakes,
    cases=_loo_cases,
    draw=_draw_votes,
    allows=_votes_are_clear,
    units=["X", "h"],
    hints=[
        "With these priors, each class's score is the plain sum of its windows.",
        "`np.sum((X[:, None] - X) ** 2, axis=2)` is the table of squared distances.",
        "Turn it into window values, set the diagonal to 0, and sum the columns of each class.",
    ],
    mistakes=[
        Mistake(
            lambda X, y, h: _mistakes_with(X, y, h, np.ones((len(y), len(y))), mean=False),
            "This is the training error, where each point still votes for itself.",
        ),
        Mistake(
            lambda X, y, h: _mistakes_with(X, y, h, 1 - np.eye(len(y)), mean=True),
            "This is the result for equal priors, as when you average within each class. With the "
            "classes' shares, just sum.",
        ),
        Mistake(
            lambda X, y, h: loo_mistakes(X, y, h) / len(y),
            "This is the share of mistakes. Return their number.",
        ),
        Mistake(
            lambda X, y, h: len(y) - loo_mistakes(X, y, h),
            "This is the number of points that are right. Count the others.",
        ),
        Mistake(
            lambda X, y, h: _mistakes_with(X, y, h, (X[:, None] != X).any(axis=2), mean=False),
            "These results leave out a point's twins too. Leave out by position, not by value.",
        ),
        Mistake(
            lambda X, y, h: loo_mistakes(X, y, h / 2**0.5),
            "This is what the exponent −u² gives. It is −u²/2.",
        ),
        Mistake(
            lambda X, y, h: loo_mistakes(X, y, 1),
            "This is the result for h = 1, whatever h is. Divide each distance by h.",
        ),
    ],
    lesson="Minimising this chooses h for the job that we care about, which is classifying.",
)


def far_posterior(x: float, a: np.ndarray, b: np.ndarray, h: float) -> float:
    """P(class a | x) with a Gaussian kernel, even far from the data."""
    logs = -(((x - np.concatenate([a, b])) / h) ** 2) / 2
    windows = np.exp(logs - logs.max())  # the nearest point now counts 1
    return windows[: len(a)].sum() / windows.sum()


def _far_cases(rng: np.random.Generator) -> list[Case]:
    return [
        (1.0, np.array([0.0]), np.array([3.0]), 2.0),
        (-100.0, np.array([0.0]), np.array([3.0]), 1.0),
        (50.0, np.array([0.0, -0.01]), np.array([0.02]), 1.0),
        (0.5, np.array([0.0, 9.0]), np.array([1.0, 1.0]), 0.001),
        (0.3, rng.normal(size=5).round(1), rng.normal(size=3).round(1), 0.5),
        (2000.0, np.array([0.0]), np.array([0.001]), 1.0),
        (30.0, np.array([0.0]), np.array([0.1]), 1.0),
    ]


def _plain(x: float, a: np.ndarray, b: np.ndarray, h: float, floor: float) -> float:
    first, second = (np.exp(-(((x - points) / h) ** 2) / 2).sum() for points in (a, b))
    return first / (first + second + floor)


def _draw_far(draw: Draw) -> Case:
    a, b = (draw.values(draw.count(1, 3), reach=2) for _ in "ab")
    return draw.value() + draw.pick(0, 0, 200, -200, 5000), a, b, draw.width()


FAR = Exercise(
    name="parzen-underflow",
    title="Ask from far away",
    statement=(
        "A Gaussian window is never empty on paper. On a computer it is 0 beyond about $39h$. "
        "Write `far_posterior(x, a, b, h)`: the probability of the class whose points are `a`, "
        "against the class whose points are `b`, with their shares as priors. Each class has a "
        "point. It must be right even when `x` is thousands of $h$ away."
    ),
    solution=far_posterior,
    cases=_far_cases,
    draw=_draw_far,
    units=["x", "a", "b", "h"],
    hints=[
        "The answer is the sum of `a`'s windows over the sum of all the windows. What cancels?",
        "Any common factor does. As for the softmax in chapter 1, subtract the largest exponent "
        "from all the exponents, across both classes.",
    ],
    mistakes=[
        Mistake(
            lambda x, a, b, h: _plain(x, a, b, h, 0),
            "This is right near the data, but fails far away, where both sums underflow to 0. "
            "Work with the exponents first.",
        ),
        Mistake(
            lambda x, a, b, h: _plain(x, a, b, h, 1e-12),
            "This is what adding 1e-12 to the denominator gives. It hides the NaN, but far away "
            "the probability is lost. Work with the exponents first.",
        ),
        Mistake(
            lambda x, a, b, h: float(np.abs(x - a).min() <= np.abs(x - b).min()),
            "This is 1 or 0, by the nearest point, which decides only in the limit. Return the "
            "actual probability.",
        ),
        Mistake(
            lambda x, a, b, h: np.nan_to_num(_plain(x, a, b, h, 0), nan=0.5),
            "This is right near the data, but ½ far away, where both sums underflow. The nearer "
            "class should win there. Work with the exponents first.",
        ),
        Mistake(
            lambda x, a, b, h: far_posterior(x, np.repeat(a, len(b)), np.repeat(b, len(a)), h),
            "This is the result for equal priors. With the classes' shares, sum the windows.",
        ),
        Mistake(
            lambda x, a, b, h: far_posterior(x, a, b, h / 2**0.5),
            "This is what the exponent −u² gives. It is −u²/2.",
        ),
        Mistake(
            lambda x, a, b, h: far_posterior(x, b, a, h),
            "This is the probability of b's class. Return that of a's.",
        ),
        Mistake(
            lambda x, a, b, h: np.nan_to_num(_plain(x, a, b, h, 0)),
            "This is right near the data, but 0 far away, where both sums underflow. Work with "
            "the exponents first.",
        ),
    ],
    lesson=(
        "The answer is now right, and very sure of itself, in a place where there is no data at "
        "all."
    ),
    picture=pictures.curve(
        "Class a is at 0 and 0.01, class b is at −0.04, and h = 1.",
        ("x", "P(class a | x)"),
        np.linspace(-80, 80, 81),
        lambda places: [(x, np.array([0, 0.01]), np.array([-0.04]), 1.0) for x in places],
    ),
)

QUESTIONS: list[Question] = [
    NumberQuestion(
        name="parzen-votes",
        prompt=(
            "Class $A$ has 100 training points and class $B$ has 20. A box around $x$ holds 6 of "
            "$A$ and 4 of $B$. With the classes' shares as priors, what is $P(B \\mid x)$?"
        ),
        answer=4 / (6 + 4),
        tolerance=0.005,
        explanation="The class sizes cancel, which leaves $B$'s share of the window: $4/10$.",
        nudge="Multiply each class density $k_j/(n_j V)$ by its prior $n_j/n$.",
        slips={
            (4 / 20) / (4 / 20 + 6 / 100): "That is the answer for equal priors.",
            0.2: "That is $k_B/n_B$.",
        },
    ),
    NumberQuestion(
        name="parzen-votes-equal-priors",
        prompt="In the same situation, what is $P(B \\mid x)$ if the two priors are equal?",
        answer=(4 / 20) / (4 / 20 + 6 / 100),
        tolerance=0.005,
        explanation=(
            "The densities are in the ratio $4/20$ to $6/100$, which gives $10/13 \\approx 0.769$."
        ),
        nudge="The class sizes no longer cancel. Compare $k_j/n_j$.",
        slips={0.4: "That is the answer when the priors are the classes' shares."},
    ),
    ChoiceQuestion(
        name="parzen-h-to-zero",
        prompt="With a Gaussian kernel, what does the classifier become as $h \\to 0$?",
        right=(
            "It copies the label of the nearest point.",
            "That point's window outweighs all the others together.",
        ),
        wrong=[
            (
                "It always names the class with the largest prior.",
                "That is the limit for a large $h$, or for a tiny compact window.",
            ),
            (
                "It becomes the Bayes classifier.",
                "For that, $n$ must grow so that the windows still hold many points.",
            ),
            ("It becomes a straight line.", "A narrower window makes the boundary more intricate."),
        ],
    ),
    ChoiceQuestion(
        name="parzen-cost",
        prompt=(
            "You double the training set. With the plain algorithm, what happens to the time for "
            "one prediction?"
        ),
        right=("It doubles.", "Every training point's window is evaluated for every query."),
        wrong=[
            (
                "It stays the same.",
                "That holds for GDA, which has summed up the data in its parameters.",
            ),
            (
                "It quadruples.",
                "That is the cost of choosing $h$ by leave-one-out, which looks at all pairs.",
            ),
        ],
    ),
]

CHAPTER = Chapter([POSTERIOR, LOO, FAR], QUESTIONS)
