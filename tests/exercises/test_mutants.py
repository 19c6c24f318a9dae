"""A small edit of a solution passes, or gets a diagnosis, only if fresh inputs bear that out."""

import copy
import warnings

import numpy as np
import pytest

from nonparam import exercises
from nonparam.exercises import catalogue

from .editions import entry_or_skip
from .fresh_inputs import GENERATORS, fresh_inputs
from .mutants import mutants


def result(function, case):
    """NaN stands for every kind of breakdown."""
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            numbers = np.asarray(function(*copy.deepcopy(case)), dtype=float)
    except Exception:
        return np.array(np.nan)
    return numbers.squeeze() if np.isfinite(numbers).all() else np.array(np.nan)


def same_function(source, other, exercise, cases):
    names = {}
    exec(source, names)
    pairs = ((result(names[exercise.function_name], case), result(other, case)) for case in cases)
    return all(
        a.shape == b.shape and np.allclose(a, b, rtol=1e-5, atol=1e-12, equal_nan=True)
        for a, b in pairs
    )


@pytest.mark.parametrize("name", exercises.names())
def test_each_verdict_and_diagnosis_holds_on_fresh_inputs(name):
    entry_or_skip(GENERATORS, name, "fresh_inputs.py")
    exercise = catalogue.exercise(name)
    cases, sources = fresh_inputs(exercise, tries=400), list(mutants(exercise.worked_solution))
    assert len(cases) >= 100
    assert sources
    assert all(np.isfinite(result(exercise.solution, case)).all() for case in cases)
    for source in sources:
        verdict = exercises.check(name, source)
        claims = [m.function for m in exercise.mistakes if m.diagnosis in verdict.message]
        if verdict.passed:
            claims.append(exercise.solution)
        for claim in claims:
            assert same_function(source, claim, exercise, cases), f"{source}\n{verdict}"
