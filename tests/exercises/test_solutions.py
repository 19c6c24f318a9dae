"""The checks take each worked solution as the truth, so the solutions need a judge of their own."""

import numpy as np
import pytest

from nonparam import exercises
from nonparam.datasets import faithful
from nonparam.exercises import catalogue

from .editions import entry_or_skip, exercise_or_skip
from .fresh_inputs import GENERATORS, fresh_inputs
from .references import REFERENCES


def known_results(name):
    reference = entry_or_skip(REFERENCES, name, "references.py")
    entry_or_skip(GENERATORS, name, "fresh_inputs.py")
    cases = fresh_inputs(catalogue.exercise(name), tries=200)[:30]
    assert len(cases) >= 10
    return [(case, np.asarray(reference(*case), dtype=float)) for case in cases]


def disagreements(source, name, known):
    names = {}
    exec(source, names)  # the text that a student is shown
    function = names[catalogue.exercise(name).function_name]
    results = ((case, np.asarray(function(*case), dtype=float), right) for case, right in known)
    return [
        f"{case} gives {found}, not {right}"
        for case, found, right in results
        if found.shape != right.shape or not np.allclose(found, right, rtol=1e-8, atol=1e-12)
    ]


@pytest.mark.parametrize("name", exercises.names())
def test_the_solution_equals_its_reference(name):
    assert not disagreements(exercises.solution(name), name, known_results(name))


@pytest.mark.parametrize(("column", "h"), [("eruptions", 0.3348), ("waiting", 3.988)])
def test_the_rule_of_thumb_gives_what_r_prints_for_old_faithful(column, h):
    found = exercise_or_skip("rule-of-thumb").solution(faithful()[column])
    assert float(f"{found:.4g}") == h


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("rule-of-thumb", "1.34", "1.43"),
        ("rule-of-thumb", "1.34", "1.349"),
        ("rule-of-thumb", "ddof=1", "ddof=0"),
        ("class-covariance", "len(members)", "(len(members) - 1)"),
        ("predictive-classifier", "sd**2 + doubts**2", "(sd + doubts) ** 2"),
        ("parzen-cube", "<= h / 2", "< h / 2"),
        ("loo-likelihood", "(len(data) - 1)", "len(data)"),
        ("knn-density-formula", "d / 2 + 1", "d / 2"),
        ("knn-rare-class", "rare + 1", "rare - 1"),
        ("sign-test", "2 * tail", "tail"),
    ],
)
def test_a_slip_in_a_solution_is_caught(name, old, new):
    source = exercise_or_skip(name).worked_solution
    assert old in source
    assert disagreements(source.replace(old, new), name, known_results(name))
