import math
import re

import numpy as np
import pytest

from nonparam import exercises
from nonparam.exercises import catalogue
from nonparam.exercises.inputs import cases_of, inputs_of

from .editions import exercise_or_skip


@pytest.fixture(params=exercises.names())
def exercise(request):
    return catalogue.exercise(request.param)


def test_the_solution_passes_as_source_and_as_lists(exercise):
    assert exercises.check(exercise.name, exercises.solution(exercise.name)).passed
    assert exercises.check(
        exercise.name, lambda *a: np.asarray(exercise.solution(*a)).tolist()
    ).passed


def test_the_inputs_are_allowed_and_mostly_small(exercise):
    cases = cases_of(exercise)
    assert all(exercise.allows(*case) for case in cases)
    assert all(np.isfinite(given.expected).all() for given in inputs_of(exercise))
    assert set(exercise.units) <= set(exercise.parameters)
    if exercise.draw is not None:
        assert sum(sum(map(np.size, case)) <= 20 for case in cases) >= 30


def test_the_starter_is_calmly_not_attempted(exercise):
    result = exercises.check(exercise.name, exercise.starter)
    assert (result.passed, result.attempted) == (False, False)
    assert result.message.startswith("Not attempted yet")


def test_no_constant_passes(exercise):
    for constant in 0, 1, 0.5, *(exercise.solution(*case) for case in cases_of(exercise)[:3]):
        assert not exercises.check(exercise.name, lambda *_, value=constant: value).passed


def test_each_likely_mistake_gets_its_own_diagnosis(exercise):
    assert len({mistake.diagnosis for mistake in exercise.mistakes}) == len(exercise.mistakes)
    for mistake in exercise.mistakes:
        result = exercises.check(exercise.name, mistake.function)
        assert not result.passed, mistake.diagnosis
        assert mistake.diagnosis in result.message


def test_hints_come_one_at_a_time(exercise):
    assert exercise.hints
    for number, hint in enumerate(exercise.hints, start=1):
        assert hint in exercises.hint(exercise.name, number)


def test_names_are_unique_since_they_key_stored_work():
    items = [
        i
        for chapter in catalogue.chapters().values()
        for i in (*chapter.exercises, *chapter.questions)
    ]
    assert len({item.name for item in items}) == len(items)


def test_the_numbers_in_the_lesson_on_intrinsic_dimension():
    exercise, rng = exercise_or_skip("intrinsic-dimension"), np.random.default_rng(0)
    many, plane = map(float, re.findall(r"gives? (?:only about )?(\d+(?:\.\d)?)", exercise.lesson))
    assert exercise.solution(rng.normal(size=(500, 64)), 5) == pytest.approx(many, abs=1.5)
    growth = (math.gamma(2.5) / math.gamma(2)) / (math.gamma(1.5) / math.gamma(1))
    assert 1 / math.log2(growth) == pytest.approx(plane, abs=0.05)
    assert exercise.solution(rng.uniform(size=(1500, 2)), 1) == pytest.approx(plane, abs=0.15)
