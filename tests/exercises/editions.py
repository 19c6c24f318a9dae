"""A lecturer may add or drop exercises, so a test that needs a certain one skips without it."""

import pytest

from nonparam.exercises import catalogue


def exercise_or_skip(name):
    if name not in catalogue.exercises():
        pytest.skip(f"this edition has no exercise {name!r}")
    return catalogue.exercise(name)


def entry_or_skip(table, name, file):
    if name not in table:
        pytest.skip(f"{name!r} has no entry in tests/exercises/{file}")
    return table[name]
