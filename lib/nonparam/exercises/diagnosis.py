"""Name a listed mistake, if the results single it out."""

from collections.abc import Sequence

import numpy as np

from nonparam.exercises.model import Exercise, Mistake
from nonparam.exercises.outcomes import Outcome, outcome_of
from nonparam.exercises.trials import Trial

# Two different mistakes often give the same index, count or share once, and seldom this often.
_ENOUGH_ROUND_RESULTS = 6
# They do not share six digits of a number such as 0.241971 by chance, so fewer will do with one.
_ENOUGH_WITH_A_LONG_RESULT = 2


def likely_mistake(exercise: Exercise, trials: Sequence[Trial]) -> str:
    """The diagnosis of the one mistake that gives the student's result on every input, if any."""
    if not _enough_evidence([trial.found for trial in trials if not trial.right]):
        return ""
    fitting = [mistake for mistake in exercise.mistakes if _fits(mistake, trials)]
    return fitting[0].diagnosis if len(fitting) == 1 else ""


def _enough_evidence(wrong: Sequence[Outcome]) -> bool:
    if any(map(_is_long, wrong)):
        return len(wrong) >= _ENOUGH_WITH_A_LONG_RESULT
    return len(wrong) >= _ENOUGH_ROUND_RESULTS


def _is_long(outcome: Outcome) -> bool:
    """Whether it holds a number that is no simple fraction."""
    if outcome.numbers is None:
        return False
    moderate = outcome.numbers[np.abs(outcome.numbers) < 1e6]  # leaves out inf and NaN too
    multiples = moderate[:, None] * np.arange(1, 101)
    return bool((np.abs(multiples - multiples.round()) > 1e-6).all(axis=1).any())


def _fits(mistake: Mistake, trials: Sequence[Trial]) -> bool:
    return all(_same(trial, outcome_of(mistake.function, trial.given.case)) for trial in trials)


def _same(trial: Trial, other: Outcome) -> bool:
    found = trial.found
    if _breaks_down(found) and _breaks_down(other):
        return True
    if found.numbers is None or other.numbers is None:
        return False
    return trial.given.close(found.numbers, other.numbers)


def _breaks_down(outcome: Outcome) -> bool:
    """Plain Python raises an error where numpy returns inf or NaN."""
    if outcome.numbers is None:
        return isinstance(outcome.error, ArithmeticError | ValueError | IndexError)
    return not np.isfinite(outcome.numbers).all()
