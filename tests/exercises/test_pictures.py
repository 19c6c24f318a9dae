"""The picture in a verdict: what it shows, and that drawing it disturbs nothing."""

import json
import re
import sys
import time
from dataclasses import replace

import numpy as np
import pytest

from nonparam import exercises
from nonparam.exercises import catalogue, page, probing
from nonparam.exercises.checking import check_function
from nonparam.exercises.drawing import picture_html, right_results

from .editions import exercise_or_skip

PICTURED = [exercise for exercise in catalogue.exercises().values() if exercise.picture]
every_picture = pytest.mark.parametrize("exercise", PICTURED, ids=lambda exercise: exercise.name)
# These mistakes are right on ordinary input. They go wrong on extreme or empty input.
LOOK_RIGHT = {"log-likelihood": [0, 1], "posterior-of-mean": [1], "knn-votes": [1, 4]}
# These raise an error, or return another shape.
NOT_DRAWN = {"bayes-rule": [4, 6], "class-covariance": [1], "knn-votes": [6]}


def corners(html, color):
    """Of the line in this colour, in the picture's own units. Its height is about 2,000."""
    panel = html[html.index("figure-panel") :]
    (path,) = re.findall(rf'<path d="([^"]*)" style="fill:none;stroke:var\(--{color}\)', panel)
    return np.array(re.findall(r"-?\d+", path), dtype=float).reshape(-1, 2)


def gap(html):
    yours, right = corners(html, "estimate"), corners(html, "ink")
    return np.abs(yours - right).max() if yours.shape == right.shape else np.inf


@pytest.fixture
def parzen():
    return exercise_or_skip("parzen-formula")


def only_in_the_picture(exercise, act):
    """A right answer, except that on the picture's input it returns ``act(right result)``."""

    def answer(x, data, h):
        right = exercise.solution(x, data, h)
        return act(right) if np.array_equal(x, exercise.picture.cases[0][0]) else right

    return answer


@every_picture
def test_the_solution_lies_on_the_right_result(exercise):
    assert all(exercise.allows(*case) for case in exercise.picture.cases)
    result = exercises.check(exercise.name, exercise.worked_solution)
    assert gap(result.picture) == 0
    assert "They agree." in result.picture
    assert result.picture in result._repr_html_()


@every_picture
def test_each_listed_mistake_is_plain_to_see(exercise):
    for number, mistake in enumerate(exercise.mistakes):
        html = picture_html(exercise, mistake.function, passed=False)
        if number in NOT_DRAWN.get(exercise.name, []):
            assert html == ""
        elif number in LOOK_RIGHT.get(exercise.name, []):
            assert "The mistake shows on others" in html
        else:
            assert gap(html) > 90, f"choose an input that shows this: {mistake.diagnosis}"
            assert "They agree" not in html


@every_picture
def test_the_starter_gets_no_picture(exercise):
    assert exercises.check(exercise.name, exercise.starter).picture == ""


@every_picture
@pytest.mark.filterwarnings("error")
def test_odd_results_are_drawn_or_left_out(exercise):
    for value in None, "text", {}, np.nan, np.inf, 1j, np.ones((2, 3, 4)), [[1], [2, 3]]:
        assert picture_html(exercise, lambda *_, value=value: value, passed=False) == ""
    for factor in 0, -1, 1e-300, 1e300, 1.7e308:

        def scaled(*case, factor=factor):
            return factor * np.array(exercise.solution(*case), dtype=float)

        assert not re.search(r"\b(nan|inf)\b", picture_html(exercise, scaled, passed=False))


def test_a_missing_division_by_h_is_drawn_to_scale(parzen):
    html = exercises.check(parzen.name, lambda x, data, h: parzen.solution(x, data, h) * h).picture
    yours, right = corners(html, "estimate")[:, 1], corners(html, "ink")[:, 1]
    assert np.ptp(yours) / np.ptp(right) == pytest.approx(parzen.picture.cases[0][2], abs=0.01)
    said = re.search(r"yours is ([\d.]+) and the right one is ([\d.]+)\.", html)
    assert float(said[1]) / float(said[2]) == pytest.approx(0.4, abs=0.01)


def test_the_limits_cover_both_unless_the_right_result_would_vanish(parzen):
    larger = picture_html(parzen, lambda *case: 4 * parzen.solution(*case), passed=False)
    assert corners(larger, "estimate")[:, 1].min() > 0
    huge = picture_html(parzen, lambda *case: 1e9 * parzen.solution(*case), passed=False)
    assert np.ptp(corners(huge, "ink")[:, 1]) > 150
    assert "goes outside the picture" in huge


def test_drawing_does_not_repeat_prints(parzen, capsys):
    def noisy(*case):
        print("out")
        print("err", file=sys.stderr)
        return parzen.solution(*case)

    check_function(replace(parzen, picture=None), noisy)
    without = capsys.readouterr()
    assert check_function(parzen, noisy).picture
    assert capsys.readouterr() == without


def test_an_answer_that_changes_its_arguments_leaves_the_next_picture_alone(parzen):
    def spoiling(x, data, h):
        result = parzen.solution(x, data, h)
        x[:], data[:] = 0, 0
        return result

    before = exercises.check(parzen.name, parzen.solution).picture
    assert exercises.check(parzen.name, spoiling).picture == before
    assert exercises.check(parzen.name, parzen.solution).picture == before


def test_an_answer_that_changes_numpy_keeps_its_verdict_and_spoils_no_later_picture(parzen):
    right_results.cache_clear()
    page.run(parzen.name, f"np.pi = 30\n{parzen.worked_solution}", print)
    assert gap(exercises.check(parzen.name, parzen.solution).picture) == 0
    broken = f"np.column_stack = None\n{parzen.worked_solution}"
    assert json.loads(page.run(parzen.name, broken, print))["passed"]


def endless(right):
    while True:
        try:
            right = np.abs(right)
        except Exception:
            continue


def interrupted(_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("act", [endless, interrupted, sys.exit, lambda _: 1 / 0, str])
def test_trouble_while_drawing_costs_only_the_picture(parzen, act, monkeypatch):
    monkeypatch.setattr(probing, "SECONDS_ALLOWED", 0.1)
    tracer, start = sys.gettrace(), time.monotonic()
    result = exercises.check(parzen.name, only_in_the_picture(parzen, act))
    assert result == replace(exercises.check(parzen.name, parzen.solution), picture="")
    assert time.monotonic() - start < 5
    assert sys.gettrace() is tracer
