"""Try an answer on every input, and mark each result."""

import io
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nonparam.exercises.inputs import Input
from nonparam.exercises.outcomes import Outcome, outcome_of

# A print inside the function would otherwise fill the screen.
_CALLS_THAT_PRINT = 3


@dataclass(frozen=True)
class Trial:
    given: Input
    found: Outcome

    @cached_property
    def right(self) -> bool:
        numbers = self.found.numbers
        return numbers is not None and self.given.close(numbers, self.given.expected)


class _Silence(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def run_trials(answer: Callable[..., Any], inputs: Sequence[Input]) -> list[Trial]:
    trials = []
    for number, given in enumerate(inputs):
        with nullcontext() if number < _CALLS_THAT_PRINT else redirect_stdout(_Silence()):
            trials.append(Trial(given, outcome_of(answer, given.case)))
    return trials


def printed_on(answer: Callable[..., Any], given: Input) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        outcome_of(answer, given.case)
    return printed.getvalue()


def refused_in_place(trials: Sequence[Trial]) -> list[Trial]:
    """The trials in which numpy would not write floats into an argument that holds integers.

    Changing an argument earns a remark and not a failure, and this error is a part of it.
    """
    changed = {position for trial in trials for position in trial.found.changed}
    return [
        trial
        for trial in trials
        if trial.given.is_integer_twin
        and isinstance(trial.found.error, TypeError)
        and "Cannot cast ufunc" in str(trial.found.error)
        and any(np.asarray(trial.given.case[i]).dtype.kind == "i" for i in changed)
    ]
