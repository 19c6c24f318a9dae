"""Verdicts and diagnoses for answers that the exercises do not list. All are model-labelled."""

import numpy as np
import pytest

from nonparam import exercises
from nonparam.exercises.checking import check_function
from nonparam.exercises.model import Exercise, Mistake

from .editions import entry_or_skip, exercise_or_skip
from .right_answers import RIGHT
from .wrong_answers import WRONG


def edited(name, old, new):
    source = exercise_or_skip(name).worked_solution
    assert old in source
    return source.replace(old, new)


@pytest.mark.parametrize("name", exercises.names())
def test_other_methods_pass(name):
    for answer in entry_or_skip(RIGHT, name, "right_answers.py"):
        result = exercises.check(name, answer)
        assert result.passed, result.message


@pytest.mark.parametrize(("name", "old", "new", "said"), WRONG)
def test_wrong_answers_fail_and_are_told_why(name, old, new, said):
    message = exercises.check(name, edited(name, old, new)).message
    assert message.startswith("Not yet")
    assert said in message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("knn-loneliest", lambda data, k: 0),
        ("loo-outlier", lambda data: np.ptp(data)),
        ("loo-outlier", lambda data: 2 * np.abs(np.diff(data)).max()),
        ("loo-outlier", lambda data: np.sort(np.abs(data[:, None] - data))[:, 1].mean() * 2),
        ("noise-drowns-neighbours", lambda signal, noise: float(len(signal) < 10)),
        ("noise-drowns-neighbours", lambda signal, noise: 0.0),
        ("knn-rare-class", lambda y: 1),
    ],
)
def test_a_chance_match_names_no_mistake(name, answer):
    mistakes = exercise_or_skip(name).mistakes
    message = exercises.check(name, answer).message
    assert not [m.diagnosis for m in mistakes if m.diagnosis in message]


def largest(data):
    return data.argmax()


@pytest.mark.parametrize(
    ("inputs", "mistakes", "named"),
    [
        (10, [Mistake(np.argmin, "Smallest.")], True),
        (2, [Mistake(np.argmin, "Smallest.")], False),
        (10, [Mistake(np.argmin, "Smallest."), Mistake(lambda data: 0, "First.")], False),
    ],
    ids=["singled-out", "too-few-inputs", "two-fit"],
)
def test_a_mistake_is_named_only_when_singled_out(inputs, mistakes, named):
    cases = [(np.arange(n + 2.0),) for n in range(inputs)]
    exercise = Exercise("largest", "", "", largest, lambda rng: cases, [], mistakes, "")
    message = check_function(exercise, np.argmin).message
    assert ("Smallest." in message, "First." in message) == (named, False)
