"""Chapter 14: a fair comparison."""

import math

import numpy as np

from nonparam.exercises import pictures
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


def confusion(truth: np.ndarray, predicted: np.ndarray, c: int) -> np.ndarray:
    """Row: the true class. Column: the predicted class."""
    table = np.zeros((c, c), dtype=int)
    for actual, said in zip(truth, predicted, strict=True):
        table[actual, said] += 1
    return table


def _confusion_cases(rng: np.random.Generator) -> list[Case]:
    return [
        (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2),
        (np.array([0, 0, 1, 1, 1]), np.array([0, 0, 0, 1, 1]), 3),
        (rng.integers(3, size=12), rng.integers(3, size=12), 3),
        (rng.integers(10, size=200), rng.integers(10, size=200), 10),
        (np.arange(900) // 800, np.arange(900) // 700, 2),
    ]


def _draw_labels(draw: Draw) -> Case:
    n, c = draw.count(1, 6), draw.count(1, 4)
    return draw.labels(n, c), draw.labels(n, c), c


CONFUSION = Exercise(
    name="confusion-table",
    title="Tabulate the mistakes",
    statement=(
        "The labels are $0, \\dots, c-1$, though some may not occur. Write `confusion(truth, "
        "predicted, c)`, which returns a `(c, c)` table. The entry in row $a$ and column $b$ "
        "counts the objects of true class $a$ that were called $b$."
    ),
    solution=confusion,
    cases=_confusion_cases,
    draw=_draw_labels,
    hints=[
        "Start from `np.zeros((c, c))`, and go through the pairs of labels.",
        "Add 1 to `table[actual, said]` for each pair. A plain loop is the safest way.",
    ],
    mistakes=[
        Mistake(
            lambda truth, predicted, c: confusion(truth, predicted, c).T,
            "Your table is transposed. Rows are the true classes.",
        ),
        Mistake(
            lambda truth, predicted, c: np.minimum(confusion(truth, predicted, c), 1),
            "No entry of yours is above 1. Note that table[truth, predicted] += 1 counts a "
            "repeated pair only once; use a loop or np.add.at.",
        ),
        Mistake(
            lambda truth, predicted, c: confusion(truth, predicted, max(*truth, *predicted) + 1),
            "Your table stops at the largest label that occurs. It needs c rows and c columns.",
        ),
        Mistake(
            lambda truth, predicted, c: confusion(truth, predicted, c) / len(truth),
            "These are shares of all the objects. Return counts.",
        ),
        Mistake(
            lambda truth, predicted, c: confusion(truth, predicted, c) * (1 - np.eye(c)),
            "Your diagonal is 0. It counts the objects that were called right.",
        ),
    ],
    lesson="Two classifiers with the same error can make very different mistakes.",
)


def sign_test(only_a: int, only_b: int) -> float:
    """The chance of a split at least this uneven, if both are equally good."""
    from math import comb

    m = int(only_a + only_b)
    tail = sum(comb(m, i) for i in range(min(only_a, only_b) + 1)) / 2**m
    return min(1.0, 2 * tail)  # either classifier could have been the lucky one


def _sign_cases(rng: np.random.Generator) -> list[Case]:
    return [
        (1, 4),
        (6, 0),
        (3, 3),
        (0, 0),
        (int(rng.integers(15, 25)), 9),
        (12, 40),
        (35, 0),
        (45, 70),
        (270, 230),
        (1, 1),
        (2, 2),
        (4, 4),
        (5, 5),
        (20, 20),
    ]


def _tail(m: int, upto: int) -> float:
    return sum(math.comb(m, i) for i in range(upto + 1)) / 2**m


SIGN = Exercise(
    name="sign-test",
    title="Decide whether it is luck",
    statement=(
        "Classifier $A$ alone is wrong on `only_a` test points, and $B$ alone on `only_b`. Write "
        "`sign_test(only_a, only_b)`: the probability that fair coin tosses would split that many "
        "points at least as unevenly, in either direction. There may be from 0 to 500 such "
        "points. Do it without scipy, using `from math import comb`."
    ),
    solution=sign_test,
    cases=_sign_cases,
    draw=lambda draw: (draw.count(0, 6), draw.count(0, 6)),
    hints=[
        "With $t$ tosses, the chance of exactly $i$ heads is $\\binom ti / 2^t$.",
        "Add these for $i$ from 0 to the smaller count, and double it. What if the counts are "
        "equal?",
    ],
    mistakes=[
        Mistake(
            lambda a, b: _tail(a + b, min(a, b)),
            "This is the chance in one direction only. Either classifier could have been the "
            "lucky one, so double it.",
        ),
        Mistake(
            lambda a, b: 2 * _tail(a + b, min(a, b)),
            "With equal counts the two tails overlap, and your result is above 1. It must be 1.",
        ),
        Mistake(
            lambda a, b: min(1, 2 * _tail(a + b, min(a, b) - 1)),
            "This leaves out the split that was seen. Include the smaller count in the sum.",
        ),
        Mistake(
            lambda a, b: min(1, 2 * _tail(a + b, a)),
            "This is right only when only_a is not the larger count. Sum up to the smaller of the "
            "two.",
        ),
        Mistake(
            lambda a, b: math.comb(a + b, a) / 2 ** (a + b),
            "This is the chance of exactly this split. Add the more uneven ones, in both "
            "directions.",
        ),
        Mistake(
            lambda a, b: min(1, 2 * math.comb(a + b, a) / 2 ** (a + b)),
            "This is twice the chance of exactly this split. Add the more uneven ones.",
        ),
    ],
    lesson=(
        "Even 5 to 0 gives 0.06. With fewer than six disagreements, no difference can be called."
    ),
    picture=pictures.bars(
        "One bar for each way to split 8 points between only_a and only_b.",
        ("only_a", "p-value"),
        np.linspace(-0.5, 8.5, 10),
        [(a, 8 - a) for a in range(9)],
    ),
)


def optimism(wrong: np.ndarray) -> float:
    """How much better the winner looks on the points that chose it than on the rest."""
    half = wrong.shape[1] // 2
    choosing, fresh = wrong[:, :half].mean(axis=1), wrong[:, half:].mean(axis=1)
    winner = choosing.argmin()
    return fresh[winner] - choosing[winner]


def _optimism_cases(rng: np.random.Generator) -> list[Case]:
    return [
        (np.array([[0, 0, 1, 1], [1, 0, 0, 0]]),),
        (np.array([[1, 1, 0, 0, 0, 1], [0, 1, 0, 1, 1, 0], [1, 1, 1, 0, 0, 0]]),),
        *(((rng.random((models, 100)) < 0.3).astype(int),) for models in (1, 10, 200)),
        *((np.array([[1] * half + [0] * half]),) for half in range(1, 6)),
    ]


def _draw_mistakes(draw: Draw) -> Case:
    rows, columns = draw.count(1, 4), draw.pick(2, 4, 4, 6)
    return (draw.labels(rows * columns, 2).reshape(rows, columns),)


def _gaps(wrong: np.ndarray) -> np.ndarray:
    first, second = np.hsplit(wrong, 2)
    return second.mean(axis=1) - first.mean(axis=1)


OPTIMISM = Exercise(
    name="winners-curse",
    title="Fool yourself",
    statement=(
        "`wrong` has one row for each of several classifiers and an even number of columns, one "
        "for each test point, with 1 for a mistake. Pick the classifier with the least error on "
        "the first half of the points, the first such if several tie. Write `optimism(wrong)`: "
        "its error on the second half minus its error on the first."
    ),
    solution=optimism,
    cases=_optimism_cases,
    draw=_draw_mistakes,
    hints=[
        "Compute each row's mean on each half. Choose the winner from the first half alone.",
        "Use that same winner, found by `argmin`, in both halves.",
    ],
    mistakes=[
        Mistake(lambda wrong: -optimism(wrong), "The sign is reversed: second half minus first."),
        Mistake(
            lambda wrong: np.diff([half.mean(axis=1).min() for half in np.hsplit(wrong, 2)])[0],
            "This is the result for a new winner on the second half. Keep the one that the first "
            "half chose.",
        ),
        Mistake(
            lambda wrong: optimism(wrong) * (wrong.shape[1] // 2),
            "This is a difference of counts. Use error rates.",
        ),
        Mistake(
            lambda wrong: abs(optimism(wrong)),
            "Your results are never negative. The winner may do better on the second half, so "
            "keep the sign.",
        ),
        Mistake(
            lambda wrong: optimism(wrong[::-1]),
            "This is the result for the last of several tied classifiers. Take the first.",
        ),
        Mistake(
            lambda wrong: _gaps(wrong)[wrong.mean(axis=1).argmin()],
            "This is the result for the winner on all the points. Choose it on the first half "
            "alone.",
        ),
        Mistake(
            lambda wrong: -optimism(1 - wrong),
            "This is the result for the classifier with the most mistakes. Take the one with the "
            "fewest.",
        ),
        Mistake(
            lambda wrong: optimism(wrong) / 2,
            "This is half the right value. Each error rate divides by the points in its own half.",
        ),
    ],
    lesson=(
        "Try 200 equally bad classifiers, np.random.default_rng(0).binomial(1, 0.3, size=(200, "
        "100))."
    ),
)

QUESTIONS: list[Question] = [
    NumberQuestion(
        name="error-standard-error",
        prompt=(
            "A classifier makes 40 mistakes on 400 test points. What is the standard error of its "
            "error rate?"
        ),
        answer=math.sqrt(0.1 * 0.9 / 400),
        tolerance=0.0005,
        explanation=(
            "$\\sqrt{0.1 \\cdot 0.9/400} = 0.015$, so the true error is roughly between 7% and 13%."
        ),
        nudge="The number of mistakes is binomial. Give a share, such as 0.02 or 2%.",
        slips={
            0.1: "That is the error rate itself.",
            6: "That is the standard deviation of the count.",
        },
    ),
    ChoiceQuestion(
        name="project-leak",
        prompt="Which of these spoils the test set?",
        right=(
            "Trying ten values of $k$ on it, and reporting the best.",
            "The best of ten is partly the luckiest of ten.",
        ),
        wrong=[
            (
                "Scaling it with the training set's mean and spread.",
                "That is the right way to scale it.",
            ),
            ("Refitting on all the training data once $k$ is chosen.", "That uses no test point."),
            (
                "Looking at its mistakes after reporting the error.",
                "That is harmless, unless you then change the model and test again.",
            ),
        ],
    ),
    ChoiceQuestion(
        name="project-close-call",
        prompt="On 100 test points, $A$ makes 1 mistake and $B$ makes 3. What should you report?",
        right=(
            "The test cannot tell them apart.",
            "The disagreements split 2 to 0 if $B$ shares $A$'s mistake, and 3 to 1 if not. A "
            "fair coin gives such a split, or a more uneven one, at least half the time.",
        ),
        wrong=[
            ("$A$ is three times better.", "Another 100 points could easily reverse the order."),
            (
                "They are equally good.",
                "Failing to show a difference does not show that there is none.",
            ),
        ],
    ),
    ChoiceQuestion(
        name="project-singular",
        prompt="GDA by maximum likelihood refuses the digits. Why?",
        right=(
            "Some pixels never vary within a class.",
            "Their variance is 0, so the covariance has no inverse.",
        ),
        wrong=[
            (
                "There are fewer images in a class than pixels.",
                "Each class has about 380 images, and there are 64 pixels.",
            ),
            (
                "Pixels are not Gaussian.",
                "That makes the model wrong, but would not stop it being fitted.",
            ),
            (
                "There are more than two classes.",
                "GDA fits each class by itself, however many there are.",
            ),
        ],
    ),
    NumberQuestion(
        name="balanced-error-by-hand",
        prompt=(
            "A test set has 20 ill people and 980 healthy ones. A classifier finds 4 of the ill, "
            "and calls nobody else ill. What is its balanced error?"
        ),
        answer=1 - (4 / 20 + 980 / 980) / 2,
        tolerance=0.005,
        explanation=(
            "The recalls are $4/20 = 0.2$ and 1. Their mean is 0.6, so the balanced error is 0.4, "
            "although the plain error is only 1.6%."
        ),
        nudge="Find the recall of each class first. Give a share, such as 0.25 or 25%.",
        slips={
            0.016: "That is the plain error, in which the healthy class counts far more.",
            0.6: "That is the mean of the recalls. Subtract it from 1.",
            0.8: "That is the error on the ill alone. Average it with the error on the healthy.",
        },
    ),
]

CHAPTER = Chapter([SIGN, CONFUSION, OPTIMISM], QUESTIONS)
